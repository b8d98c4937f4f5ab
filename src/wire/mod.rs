//! Bytes to lines, and messages to text or JSON.

mod codec;
mod console;
mod duel;
mod frame;
mod json;
mod narration;

mod terminal;

pub use codec::{Codec, Dialect};
pub use console::KeyCodec;
pub use frame::{Frame, WindowSize};
pub use narration::{TurnedAway, retell_with_advice};
pub use terminal::{LineCodec, MsspStatus};
