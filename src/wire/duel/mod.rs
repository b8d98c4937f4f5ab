//! The duel's own wire: a thin adapter over the events that every other client gets.

mod elegy;
mod inbound;
mod outbound;
#[cfg(test)]
mod tests;

pub use inbound::DuelInput;
pub use outbound::DuelOutput;
