//! Bytes to lines, and messages to text or JSON.

mod codec;
mod duel;
mod json;
mod narration;
mod screen;
mod session;

pub use codec::{Frame, LineCodec};
pub use session::{Dialect, Session};
