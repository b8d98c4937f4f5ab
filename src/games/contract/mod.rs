//! What a game must provide and may use, and the same with its types erased for the engine.

mod about;
mod adapter;
mod chance;
mod encoding;
mod erased;
#[cfg(test)]
pub mod habits;
mod options;
mod parsed;
mod reader;
mod seat;
mod step;
#[cfg(test)]
pub mod suite;
pub mod table_options;
pub mod tournament_options;
mod traits;

pub use about::*;
pub use chance::{Chance, Draws, Secret};
pub use erased::{
    Advice, AnyEvent, AnyMove, BotTask, Emitted, GameKind, IllegalMove, Match, SeatView,
};
pub use options::{Accepts, BadOption, OptionSpec, Options, Value};
pub use parsed::*;
pub use reader::{Occupant, Reader};
pub use seat::{Seat, Seats, Survivors};
pub use step::*;
pub use traits::*;
