//! What more than one game uses.

pub mod bluffing;
pub mod bluffing_words;
pub mod characters;
#[cfg(test)]
pub mod exploitability;
pub mod odds;
pub mod search;
