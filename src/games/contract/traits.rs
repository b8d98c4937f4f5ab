//! What a game must provide. Each of the five traits has a file in the game's folder.

use std::fmt::{Display, Write};
use std::ops::RangeInclusive;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::about::About;
use super::parsed::{ParsedMove, Typist};
use super::step::{Audience, Forfeit, Setup, Status, Step};
use super::{Options, Reader, Seat, Survivors};
use crate::command::{Lexer, Words};
use crate::text::Lang;

pub trait Game: Configure + Grammar + Narration + HouseBot {}
impl<G: Configure + Grammar + Narration + HouseBot> Game for G {}

pub type LegalFromView<R> = fn(&<R as Rules>::View) -> Vec<<R as Rules>::Move>;

/// The state of a game and how it changes. No prose, names, sockets or clocks.
pub trait Rules: Clone + Serialize + DeserializeOwned + 'static {
    const SEATS: RangeInclusive<usize>;
    /// Raise it when the same secret, options and moves would give another game. Records name it.
    const VERSION: u32 = 1;
    /// For a game with so many legal moves that another node should work them out, and not be sent them.
    const LEGAL_FROM_VIEW: Option<LegalFromView<Self>> = None;

    type Config;
    /// Displays as its spelling in `legal`, where it must need no escaping in JSON.
    type Move: Clone + PartialEq + Display + Send + Sync + Serialize + DeserializeOwned;
    type Illegal;
    /// Serializes as an object whose `event` field names it.
    type Event: Serialize + DeserializeOwned;
    type View: Clone + Send + Serialize + DeserializeOwned;

    fn start(config: &Self::Config, setup: &Setup, step: &mut Step<Self::Event>) -> Self;

    /// Plays a move for the seat that must decide. An illegal one changes nothing.
    fn act(&mut self, play: &Self::Move, step: &mut Step<Self::Event>)
    -> Result<(), Self::Illegal>;

    /// Takes a living seat out, whoever's turn it is.
    fn forfeit(&mut self, seat: Seat, cause: Forfeit, step: &mut Step<Self::Event>);

    /// Ends a [`Status::Intermission`]. Games that have none leave this out.
    fn next_round(&mut self, _step: &mut Step<Self::Event>) {}

    /// The game is over when one survivor is left.
    fn survivors(&self) -> &Survivors;

    /// By seat, as places in [`About::characters`]. Games that have none leave this out.
    fn characters(&self) -> Vec<usize> {
        Vec::new()
    }

    /// What the game waits for, while it is not over.
    fn status(&self) -> Status;

    /// Every move open to the seat that must decide. The first moves the turn along.
    fn legal(&self) -> Vec<Self::Move>;

    /// The same as displaying it. A game whose prompts list very many moves can do it faster.
    fn spell(play: &Self::Move, out: &mut String) {
        let _ = write!(out, "{play}");
    }

    /// Built up from what `viewer` may know; a spectator is `None`.
    fn view(&self, viewer: Option<Seat>) -> Self::View;
}

/// Turns a table's options, which have been checked one by one, into what the rules take.
pub trait Configure: Rules {
    fn config(options: &Options) -> Self::Config;

    /// Writes out each option whose default goes by another.
    fn imply(_options: &mut Options) {}
}

/// How a game's moves are typed. `parse` knows nothing of the position.
pub trait Grammar: Rules {
    /// The first English word is the game's name on the wire.
    const NAME: Words;
    /// The words that begin a move.
    const MOVE_WORDS: &'static [Words];

    fn parse(line: Lexer) -> ParsedMove<Self::Move>;

    /// Lets an open prompt claim a line that would otherwise mean something else, or nothing.
    fn parse_in_context(
        _view: &Self::View,
        _line: Lexer,
        _typist: &Typist,
    ) -> Option<ParsedMove<Self::Move>> {
        None
    }

    /// The last word on a line, typed in text mode at an open prompt, that nothing has understood.
    fn parse_stray(_view: &Self::View, _line: Lexer) -> Option<ParsedMove<Self::Move>> {
        None
    }
}

/// Everything that players read. Lines are separated by `\n`.
pub trait Narration: HouseBot {
    const ABOUT: About;

    fn narrate(event: &Self::Event, reader: &Reader) -> String;

    /// Whether a replay in words leaves it out, as saying again what another event says.
    fn is_redundant(_event: &Self::Event, _audience: Audience) -> bool {
        false
    }

    /// The position, for `look`.
    fn describe(view: &Self::View, reader: &Reader) -> String;

    /// What [`ParsedMove::Show`] named.
    fn panel(_name: &str, view: &Self::View, reader: &Reader) -> String {
        Self::describe(view, reader)
    }

    /// The question to the seat that must decide, with all that it needs to answer.
    fn ask(view: &Self::View, legal: &[Self::Move], reader: &Reader) -> String;

    fn explain(illegal: &Self::Illegal, lang: Lang) -> String;

    /// The move as someone would type it in `lang`, for hints, suggestions and completion.
    fn caption(play: &Self::Move, _lang: Lang) -> String {
        play.to_string()
    }

    /// A hint: the move, with its reason, in one line.
    fn advise(play: &Self::Move, reason: &Self::Reason, lang: Lang) -> String;

    /// A legal move of the kind that was `tried`, or of any kind if none was. It is never a challenge.
    fn suggest(
        view: &Self::View,
        legal: &[Self::Move],
        tried: Option<&Self::Move>,
    ) -> Option<Self::Move>;

    /// What a client needs to draw the game that is the same at every table, such as its board.
    fn pieces(_lang: Lang) -> serde_json::Value {
        serde_json::Value::Null
    }

    /// The rows of the open prompt's menu, as `ask` shows them. Whoever types one back has chosen it.
    fn menu(
        _view: &Self::View,
        _legal: &[Self::Move],
        _reader: &Reader,
    ) -> Vec<(Self::Move, String)> {
        Vec::new()
    }
}

/// A house bot. It is given its seat's view, and so cannot see more than a player would.
pub trait HouseBot: Rules {
    /// Why the hard bot likes its move.
    type Reason: Send;

    /// `easy` and `normal` are quick enough for the game loop.
    fn easy(view: &Self::View, legal: &[Self::Move], rng: &mut BotRng) -> Self::Move;

    fn normal(view: &Self::View, legal: &[Self::Move], rng: &mut BotRng) -> Self::Move;

    /// Runs off the loop. Its work is counted, not timed, so that a seed repeats its move.
    fn hard(
        view: &Self::View,
        legal: &[Self::Move],
        rng: &mut BotRng,
    ) -> (Self::Move, Self::Reason);
}

/// Bots never draw from the generator that deals.
pub type BotRng = rand::rngs::ChaCha8Rng;
