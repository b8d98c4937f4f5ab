//! Bytes to lines, and messages to text or JSON.

mod codec;
mod json;
mod narration;
mod screen;

pub use codec::{Frame, LineCodec};
pub use screen::Screen;
