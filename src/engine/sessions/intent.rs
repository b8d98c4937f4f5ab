//! What a line can mean, and all that its meaning depends on.

use super::dialogue::Dialogue;
use crate::command::{Command, Place, Setting};
use crate::engine::message::{Action, Exit, Prompt, Refusal, TableView};
use crate::games::{GameKind, Occupant};
use crate::text::Lang;

#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub place: Place,
    /// The game that is running where they sit or watch.
    pub running: Option<GameKind>,
    pub table: Option<&'a TableView>,
    pub occupants: &'a [Occupant],
    pub prompt: Option<&'a Prompt>,
    pub dialogue: Option<&'a Dialogue>,
    /// The last line that was refused as unknown.
    pub unknown_line: Option<&'a str>,
    /// `start`, `kick` and `host` would be about their tournament.
    pub is_with_tournament: bool,
    pub reads_text: bool,
    pub lang: Option<Lang>,
}

pub enum Intent {
    /// A blank line, which shows any open question again and changes nothing.
    Blank,
    /// A client's keep-alive, which leaves any dialogue as it is.
    KeepAlive,
    Table(Action),
    /// With the language that the line shows its typist to read.
    Command(Command<GameKind>, Option<Lang>),
    /// It may forfeit a game, and is not so plain that it can be done unasked.
    Exit(Exit),
    Confirmed(Exit),
    /// A game's set-up questions begin, or have one more answer.
    SetUp {
        game: GameKind,
        answers: Vec<Setting>,
    },
    Ask(Dialogue, Option<Lang>),
    Cancel,
    Stay,
    Refused(Refusal),
}

impl Situation<'_> {
    pub fn is_asked_to_continue(&self) -> bool {
        self.prompt.is_some_and(|prompt| prompt.between_rounds)
    }
}
