//! Liar's Cards: play cards face down as the target, or call the last play a lie.

mod bot;
mod grammar;
mod options;
mod rules;
#[cfg(test)]
mod tests;
mod text;

pub use rules::Cards;
