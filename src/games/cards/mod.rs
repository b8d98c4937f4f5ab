//! Liar's Bar cards: play cards face down as the target, or call the last play a lie.

mod bot;
mod hard;
mod moves;
mod rules;
#[cfg(test)]
mod solver;
#[cfg(test)]
mod tests;
mod text;

pub use rules::Cards;
