//! The hand-written parser: a lexer, and the catalog of general commands.
//!
//! Each game has a grammar of its own, built on the same [`Lexer`].

mod catalog;
mod lexer;
mod numerals;
mod parser;
mod spec;
mod syntax;
mod words;

pub use catalog::COMMANDS;
pub use lexer::Lexer;
pub use parser::{ParseError, ParsedCommand, nearest, parse};
pub use spec::{Place, Spec, Verb};
pub use syntax::{Command, GameWords, Level, Setting, Topic};
pub use words::Words;
