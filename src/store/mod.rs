//! Where the engine's batches go: the contract, and SQLite behind it.

mod contract;
mod sqlite;
#[cfg(test)]
mod tests;

pub use contract::{Error, Retention, Selection, Store};
#[cfg(test)]
pub use sqlite::FORMAT;
pub use sqlite::{Location, Sqlite};
