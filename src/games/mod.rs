//! The games: their contract, their records, a folder for each, and the registry.

mod contract;
mod records;
mod registry;
mod shared;

mod cards;
mod dice;
mod duel;
#[cfg(test)]
mod faulty;
mod richman;

pub use contract::{
    Accepts, Advice, AnyEvent, AnyMove, Audience, BadOption, BotRng, BotTask, Chance, Emitted,
    Forfeit, GameKind, IllegalMove, Match, Occupant, OptionSpec, Options, ParsedMove, Reader, Seat,
    SeatView, Seats, Secret, Setup, Status, Typist, Value, Variant, VariantPage, table_options,
    tournament_options,
};
pub use records::{
    Archived, Entry, Log, Logged, Position, Record, SeatRecord, audit, positions, review,
};
pub use registry::{is_some_move, is_understood};
