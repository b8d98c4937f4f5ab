//! The hand-written parser: a lexer, and the catalog of general commands.
//!
//! Each game has a grammar of its own, built on the same [`Lexer`].

mod catalog;
mod heads;
mod lexer;
mod numerals;
mod parser;
mod phrases;
mod quantity;
mod reading;
mod secrets;
mod settings;
mod spec;
mod spelling;
mod syntax;
mod tournament;
mod verb;
mod words;

pub use catalog::COMMANDS;
pub use heads::ALL;
pub use lexer::{Lead, Lexer};
pub use parser::{ParseError, ParsedCommand, parse, parse_reading, room};
pub use reading::readings;
pub use secrets::secret_start;
pub use settings::settings;
pub use spec::Spec;
pub use spelling::near_misses;
pub use syntax::{
    Arrival, Bots, Command, Format, GameWords, KeysCommand, Level, OptionShape, Setting, TableName,
    Topic, TournamentCommand,
};
pub use verb::{Place, Verb};
pub use words::Words;
