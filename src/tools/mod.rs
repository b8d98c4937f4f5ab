//! The subcommands that measure bots and servers.

pub mod arena;
pub mod bench;
