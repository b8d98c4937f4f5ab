//! A game's log, its record once it is over, and the check that the one follows from the other.

mod audit;
mod log;
mod positions;
mod record;

pub use audit::{audit, review};
pub use log::{Entry, Log};
pub use positions::{Position, positions};
pub use record::{Archived, Logged, Record, SeatRecord};
