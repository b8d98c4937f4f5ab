//! What a peer sends, cut into units.

use crate::engine::SshLogin;

#[derive(Debug, PartialEq, Eq)]
pub enum Frame {
    Line(Vec<u8>),
    /// Given once for each line over the limit, whose bytes are discarded.
    TooLong,
    Telnet(Telnet),
    /// Traffic that is no line, such as a WebSocket ping.
    Noise,
    /// The rest come only by ssh.
    SshLogin(Box<SshLogin>),
    Keys(Vec<u8>),
    Window(WindowSize),
    /// A second has passed.
    Tick,
}

/// A client says 0 for what it does not know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WindowSize {
    columns: u32,
    rows: u32,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Telnet {
    Negotiate {
        verb: u8,
        option: u8,
    },
    /// The option, then its data. Empty if it was too long to keep.
    Sub(Vec<u8>),
    Command(u8),
}

impl Frame {
    /// Whether it counts toward the limit on lines. Keys pay only for the time that they take.
    pub fn counts_as_line(&self) -> bool {
        match self {
            Frame::Keys(keys) => matches!(keys.last(), Some(b'\r' | b'\n')),
            Frame::Window(_) | Frame::Tick => false,
            _ => true,
        }
    }
}

impl WindowSize {
    pub fn new(columns: u32, rows: u32) -> Self {
        WindowSize { columns, rows }
    }

    pub fn columns(self) -> usize {
        if self.columns == 0 { 80 } else { self.columns.max(8) as usize }
    }

    pub fn rows(self) -> usize {
        if self.rows == 0 { 24 } else { self.rows as usize }
    }
}
