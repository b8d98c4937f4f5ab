//! What more than one game uses.

pub mod bluffing;
pub mod odds;
pub mod search;
