//! Where a password or a token begins in a line that may be only half typed.

use super::heads::{Head, heads};
use super::{GameWords, Lexer, Verb, Words, near_misses, readings};
use crate::text::Lang;

const TAKE_SECRETS: [Verb; 4] = [Verb::Register, Verb::Login, Verb::Password, Verb::Resume];

/// `None` if the line has no place for one. `password` is a table's option.
pub fn secret_start<G: GameWords>(line: &str, password: Words) -> Option<usize> {
    let head =
        readings(line).find_map(|mut reading| Some((reading.choice(heads::<G>())?, reading)));
    let secret = match head.or_else(|| misspelled_head::<G>(Lexer::new(line))) {
        Some((Head::Verb(Verb::Say | Verb::Tell | Verb::Reply | Verb::Shout), _)) => None,
        Some((Head::Verb(Verb::Register | Verb::Login), mut rest)) => {
            rest.skip_any(" :@");
            rest.token();
            Some(rest)
        }
        Some((Head::Verb(Verb::Password | Verb::Resume), rest)) => Some(rest),
        _ => after_option(Lexer::new(line), password),
    };
    // A reading may have left out the end of the line, so its length does not tell where it starts.
    secret.map(|rest| rest.remaining().as_ptr().addr() - line.as_ptr().addr())
}

fn misspelled_head<G: GameWords>(mut line: Lexer) -> Option<(Head<G>, Lexer)> {
    let typed = line.letters();
    let misses: Vec<_> = [Lang::Zh, Lang::Tw]
        .into_iter()
        .flat_map(|lang| near_misses::<G>(&typed, None, lang))
        .collect();
    let was_meant = |verb: &Verb| {
        verb.spec().words.spellings().any(|(word, _)| misses.iter().any(|miss| miss.word == word))
    };
    Some((Head::Verb(TAKE_SECRETS.into_iter().find(was_meant)?), line))
}

fn after_option(mut line: Lexer, option: Words) -> Option<Lexer> {
    let misspelled =
        |line: &mut Lexer| (line.letters().starts_with("pas") && line.symbol('=')).then_some(());
    while !line.word(option) && line.attempt(misspelled).is_none() {
        line.next_char()?;
    }
    line.symbol('=');
    Some(line)
}
