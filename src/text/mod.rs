//! Languages, names, display width and colour.

mod charset;
mod language;
mod layout;
pub mod untrusted;
mod voice;

pub use charset::Charset;
pub(crate) use language::tr;
pub use language::{Lang, Phrase};
pub use layout::{pad, width, wrap};
pub use voice::{Tint, Voice};
