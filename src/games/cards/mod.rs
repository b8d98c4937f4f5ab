//! Liar's Cards: play cards face down as the target, or call the last play a lie.

mod bot;
mod card;
mod events;
mod grammar;
mod moves;
mod options;
mod rules;
#[cfg(test)]
mod tests;
mod text;
mod view;

pub use rules::Cards;
