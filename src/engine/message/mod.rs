//! The data that passes into the engine, out of it, and among its parts. It has no behaviour to speak of.

mod admin;
mod chat;
mod credentials;
mod ids;
mod input;
mod job;
mod mail;
mod origin;
mod output;
mod paging;
mod records;
mod refusal;
mod reply;
mod storage;
mod table_info;
mod table_protocol;
mod update;

pub use crate::command::Arrival;
pub use admin::*;
pub use chat::*;
pub use credentials::*;
pub use ids::*;
pub use input::*;
pub use job::*;
pub use mail::*;
pub use origin::*;
pub use output::*;
pub use paging::*;
pub use records::*;
pub use refusal::*;
pub use reply::*;
pub use storage::*;
pub use table_info::*;
pub use table_protocol::*;
pub use update::*;
