//! Tournaments, as people read of them.

mod course;
mod lists;
mod refusals;
mod standings;
mod title;

pub use course::{announcement, bulletin, entered, position, summoned, withdrawn};
pub use lists::{bracket, tournaments};
pub use refusals::refuse;
