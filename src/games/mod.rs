//! The games: their contract, their source of chance, and the registry.

mod audit;
mod bluffing;
mod chance;
mod contract;
mod erased;
mod log;
mod odds;
mod options;
mod reader;
mod record;
mod running;
mod search;
mod seat;
#[cfg(test)]
mod suite;

mod cards;
mod dice;
mod duel;
mod richman;

pub use audit::audit;
pub use chance::{Chance, Secret};
pub use contract::{Audience, BotRng, Forfeit, Parsed, Setup, Status};
pub use erased::{Advice, AnyEvent, AnyMove, Explain, Kind, Match, Sight, Thought, Told};
pub use log::{Entry, Log};
pub use options::{Accepts, BadOption, OptionSpec, Options, Value};
pub use reader::{Reader, Sitter};
pub use record::{Archived, Logged, Record, SeatRecord};
pub use seat::{Seat, Seats};

/// Every game, in the order of the menu.
static REGISTRY: &[Kind] = &[
    Kind::of::<dice::Dice>(),
    Kind::of::<cards::Cards>(),
    Kind::of::<richman::Richman>(),
    Kind::of::<duel::Duel>(),
];
