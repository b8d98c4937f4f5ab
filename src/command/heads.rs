//! The words that a line can begin with, which are also what `help` can be asked about.

use super::{COMMANDS, GameWords, Lexer, Topic, Verb, Words};

pub const ALL: Words = Words("all everywhere", "全部 所有", "全部 所有");

#[derive(Clone, Copy)]
pub enum Head<G> {
    Verb(Verb),
    Game(G),
    Move(G, Words),
}

pub fn heads<G: GameWords>() -> impl Iterator<Item = (Words, Head<G>)> {
    let verbs = COMMANDS.iter().map(|spec| (spec.words, Head::Verb(spec.verb)));
    let games = G::all().iter().map(|&game| (*game.name_words(), Head::Game(game)));
    let moves = G::all().iter().flat_map(|&game| {
        game.move_words().iter().map(move |&words| (words, Head::Move(game, words)))
    });
    verbs.chain(games).chain(moves)
}

pub fn topic<G: GameWords>(lexer: &mut Lexer) -> Topic<G> {
    if lexer.word(ALL) {
        return Topic::All;
    }
    match lexer.choice(heads()) {
        Some(Head::Verb(verb)) => Topic::Command(verb),
        Some(Head::Game(game)) => Topic::Game(game),
        Some(Head::Move(game, words)) => Topic::Move(game, words),
        None => Topic::Here,
    }
}
