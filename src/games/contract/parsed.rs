//! What a grammar knows of the typist, and what it makes of a line.

use super::Occupant;
use crate::text::Phrase;

pub struct Typist<'a> {
    pub reads_text: bool,
    /// By seat.
    pub occupants: &'a [Occupant],
}

#[derive(Debug, PartialEq)]
pub enum ParsedMove<M> {
    Move(M),
    /// A move of the host's, whoever's turn it is. It is not listed in `legal`.
    Directive(M),
    /// Asks to see something, at any time.
    Show(String),
    /// Plainly meant as a move, with what is wrong with it, and any move of the kind that was meant.
    Malformed(Phrase, Option<M>),
    /// Not in this game's words.
    Foreign,
}
