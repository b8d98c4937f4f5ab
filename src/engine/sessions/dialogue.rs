//! The questions that text mode asks outside a game's own prompts.

use crate::command::Setting;
use crate::games::GameKind;

/// The next line may answer it. It ends when the table that it was asked at changes its state.
#[derive(Clone, Debug, PartialEq)]
pub enum Dialogue {
    ConfirmLeave,
    /// The next of a game's set-up questions, after those already answered.
    SetUp {
        game: GameKind,
        answers: Vec<Setting>,
    },
}
