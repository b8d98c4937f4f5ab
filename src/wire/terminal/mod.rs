//! A person's terminal: lines out of bytes, telnet, charsets, and what stands on the screen.

mod capabilities;
mod editing;
mod line_codec;
mod screen;
mod telnet;

pub use capabilities::Terminal;
pub use line_codec::LineCodec;
pub use screen::{BELL, Screen, indent_of};
pub use telnet::MsspStatus;
