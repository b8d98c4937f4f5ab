//! Languages, names, display width, colour, and JSON that is written in pieces.

mod charset;
mod json_object;
mod language;
mod layout;
pub mod untrusted;
mod voice;

pub use charset::Charset;
pub use json_object::ObjectWriter;
pub(crate) use language::tr;
pub use language::{Lang, Phrase, Translated, sentence};
pub use layout::{pad, width, wrap};
pub use voice::{Tint, Voice};
