//! Bytes to lines, and messages to text or JSON.

mod codec;
mod duel;
mod editing;
mod json;
mod narration;
mod page;
mod screen;
mod session;
mod telnet;
mod terminal;

pub use codec::{Frame, LineCodec};
pub use session::{Dialect, Session};
pub use telnet::Census;
