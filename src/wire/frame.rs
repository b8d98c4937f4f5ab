//! What a peer sends, cut into units.

#[derive(Debug, PartialEq, Eq)]
pub enum Frame {
    Line(Vec<u8>),
    /// Given once for each line over the limit, whose bytes are discarded.
    TooLong,
    Telnet(Telnet),
    /// Traffic that is no line, such as a WebSocket ping.
    Noise,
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
