//! Duel: two decks of 50, one card a turn, until one life runs out.

mod bot;
mod card;
mod effects;
mod events;
mod grammar;
mod moves;
mod options;
mod rules;
#[cfg(test)]
mod tests;
mod text;
mod view;

pub use rules::Duel;
