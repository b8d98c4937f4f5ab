//! Liar's Dice: bid on what all the cups hold, or call the last bid a lie.

mod bidding;
mod bot;
mod grammar;
mod options;
mod rules;
#[cfg(test)]
mod tests;
mod text;

pub use rules::Dice;
