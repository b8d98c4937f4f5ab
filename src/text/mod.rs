//! Languages, names, display width and colour.

mod language;
mod layout;
pub mod untrusted;
mod voice;

pub(crate) use language::tr;
pub use language::{Lang, Phrase};
pub use layout::{pad, width};
pub use voice::{Tint, Voice};
