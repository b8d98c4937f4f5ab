//! The questions that text mode asks outside a game's own prompts.

use crate::command::{Arrival, Setting};
use crate::engine::message::{Exit, Question, TableNumber};
use crate::games::GameKind;

/// The next line may answer it. It never outlives the state of the table that it was asked at.
#[derive(Clone, Debug, PartialEq)]
pub enum Dialogue {
    /// It also ends when a prompt opens or closes, since a `y` would then have two meanings.
    Confirm(Exit),
    /// The next of a game's set-up questions, after those already answered.
    SetUp {
        game: GameKind,
        answers: Vec<Setting>,
    },
    /// The line that would take its typist from the others at a waiting table.
    LeaveCompany(String),
    /// The line that lacked a game's name.
    WhichGame(String),
    Password {
        number: TableNumber,
        arrival: Arrival,
    },
    /// The menu has been shown. It asks nothing, but its numbers can be typed.
    Menu,
}

impl Dialogue {
    pub fn question(&self) -> Option<Question> {
        match self {
            &Dialogue::Confirm(exit) => Some(Question::Confirm(exit)),
            Dialogue::SetUp { game, answers } => {
                Some(Question::SetUp(game.about().questions[answers.len()].1))
            }
            Dialogue::LeaveCompany(_) => Some(Question::LeaveCompany),
            Dialogue::WhichGame(_) => Some(Question::WhichGame),
            Dialogue::Password { .. } => Some(Question::Password),
            Dialogue::Menu => None,
        }
    }

    /// Whether it is still open after a line that does not answer it.
    pub fn outlasts_other_lines(&self) -> bool {
        matches!(self, Dialogue::SetUp { .. } | Dialogue::Menu)
    }
}
