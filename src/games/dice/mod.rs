//! Liar's Dice: bid on what all the cups hold, or call the last bid a lie.

mod bidding;
mod bot;
mod bottles;
mod events;
mod grammar;
mod moves;
mod options;
mod rules;
#[cfg(test)]
mod tests;
mod text;
mod view;

pub use rules::Dice;
