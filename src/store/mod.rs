//! Where the engine's batches go: the contract, and SQLite and PostgreSQL behind it.

mod absent;
mod answers;
mod contract;
mod games;
mod guesses;
mod logs;
mod postgres;
mod ratings;
mod sqlite;
#[cfg(test)]
pub mod tests;
mod tournaments;

pub use answers::answer;
pub use contract::{Error, Retention, Selection, Store};
pub use postgres::{Postgres, PostgresUrl, import};
#[cfg(test)]
pub use sqlite::FORMAT;
pub use sqlite::{Location, Sqlite};
