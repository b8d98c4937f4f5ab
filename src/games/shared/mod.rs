//! What more than one game uses.

pub mod bluffing;
pub mod bluffing_grammar;
pub mod bluffing_text;
pub mod characters;
#[cfg(test)]
pub mod exploitability;
pub mod odds;
pub mod search;
