//! Where a password or a token begins in a line that may be only half typed.

use super::heads::{Head, heads};
use super::{GameWords, Lexer, Verb, Words, near_misses, readings};
use crate::text::Lang;

const TAKE_SECRETS: [Verb; 4] = [Verb::Register, Verb::Login, Verb::Password, Verb::Resume];

/// How many bytes at the end of the line are not to be shown. `password` is a table's option.
pub fn secret_ending<G: GameWords>(line: &str, password: Words) -> usize {
    let head =
        readings(line).find_map(|mut reading| Some((reading.choice(heads::<G>())?, reading)));
    let secret = match head.or_else(|| misspelled_head::<G>(Lexer::new(line))) {
        Some((Head::Verb(Verb::Say | Verb::Tell | Verb::Reply | Verb::Shout), _)) => None,
        Some((Head::Verb(Verb::Register | Verb::Login), mut rest)) => {
            rest.skip_any(" :@");
            rest.token().map(|_| rest)
        }
        Some((Head::Verb(Verb::Password | Verb::Resume), rest)) => Some(rest),
        _ => after_option(Lexer::new(line), password),
    };
    // A reading may have left out the end of the line, so its length does not tell where it starts.
    let end = line.as_bytes().as_ptr_range().end.addr();
    secret.map_or(0, |rest| end - rest.remaining().as_ptr().addr())
}

fn misspelled_head<G: GameWords>(mut line: Lexer) -> Option<(Head<G>, Lexer)> {
    let misses = near_misses::<G>(&line.letters(), None, Lang::Zh);
    let was_meant = |verb: &Verb| {
        verb.spec().words.spellings().any(|(word, _)| misses.iter().any(|miss| miss.word == word))
    };
    Some((Head::Verb(TAKE_SECRETS.into_iter().find(was_meant)?), line))
}

fn after_option(mut line: Lexer, option: Words) -> Option<Lexer> {
    while !line.word(option) {
        line.next_char()?;
    }
    line.symbol('=');
    Some(line)
}
