//! Splits a byte stream into lines and telnet commands, in bounded memory and linear time.

use std::io;

use bytes::{Buf, BytesMut};
use tokio_util::codec::Decoder;

use super::telnet::codes::*;
use crate::limits;
use crate::wire::frame::{Frame, Telnet};

const DELETE: u8 = 0x7f;
const NAWS_BYTES: usize = 4;

#[derive(Default)]
pub struct LineCodec {
    state: State,
    line: Vec<u8>,
    discarding: bool,
    after_cr: bool,
    /// The subnegotiation so far, cut off one byte past the limit.
    sub: Vec<u8>,
}

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Data,
    Command,
    Option {
        verb: u8,
    },
    Sub,
    SubCommand,
}

impl LineCodec {
    fn push(&mut self, byte: u8) -> Option<Frame> {
        match (std::mem::take(&mut self.state), byte) {
            (State::Data, IAC) => self.state = State::Command,
            (State::Data, _) | (State::Command, IAC) => return self.data(byte),
            (State::Command, WILL..=DONT) => self.state = State::Option { verb: byte },
            (State::Command, SB) => self.state = State::Sub,
            (State::Command, ERASE_CHARACTER) => return self.data(DELETE),
            (State::Command, END_OF_FILE..) => {
                if matches!(byte, INTERRUPT | ERASE_LINE) {
                    self.line.clear();
                }
                return Some(Frame::Telnet(Telnet::Command(byte)));
            }
            // No telnet at all, but a stray byte, for which the line will be refused.
            (State::Command, _) => return self.data(IAC).or(self.data(byte)),
            (State::Option { verb }, option) => {
                return Some(Frame::Telnet(Telnet::Negotiate { verb, option }));
            }
            (State::Sub, IAC) => self.state = State::SubCommand,
            // busybox does not double a 255 in a window size, so a last one swallows the closing IAC.
            (State::Sub, SE) if self.sub.first() == Some(&NAWS) && self.sub.len() > NAWS_BYTES => {
                return self.end_sub();
            }
            (State::SubCommand, SE) => return self.end_sub(),
            (State::Sub, _) | (State::SubCommand, IAC) => self.keep(&[byte]),
            (State::SubCommand, _) => self.keep(&[IAC, byte]),
        }
        None
    }

    fn data(&mut self, byte: u8) -> Option<Frame> {
        let after_cr = std::mem::replace(&mut self.after_cr, byte == b'\r');
        match byte {
            b'\n' if after_cr => None,
            b'\r' | b'\n' if std::mem::take(&mut self.discarding) => None,
            b'\r' | b'\n' => Some(Frame::Line(std::mem::take(&mut self.line))),
            0 => None,
            _ if self.discarding => None,
            _ if self.line.len() == limits::LINE_BYTES => {
                (self.line, self.discarding) = (Vec::new(), true);
                Some(Frame::TooLong)
            }
            _ => {
                self.line.push(byte);
                None
            }
        }
    }

    fn keep(&mut self, bytes: &[u8]) {
        self.state = State::Sub;
        if self.sub.len() <= limits::SUBNEGOTIATION_BYTES {
            self.sub.extend_from_slice(bytes);
        }
    }

    fn end_sub(&mut self) -> Option<Frame> {
        let sub = std::mem::take(&mut self.sub);
        let is_whole = sub.len() <= limits::SUBNEGOTIATION_BYTES;
        Some(Frame::Telnet(Telnet::Sub(if is_whole { sub } else { Vec::new() })))
    }
}

impl Decoder for LineCodec {
    type Item = Frame;
    type Error = io::Error;

    fn decode(&mut self, input: &mut BytesMut) -> io::Result<Option<Frame>> {
        let found = input.iter().enumerate().find_map(|(at, &byte)| Some((at, self.push(byte)?)));
        input.advance(found.as_ref().map_or(input.len(), |(at, _)| at + 1));
        Ok(found.map(|(_, frame)| frame))
    }

    fn decode_eof(&mut self, input: &mut BytesMut) -> io::Result<Option<Frame>> {
        let frame = self.decode(input)?;
        Ok(frame.or_else(|| if self.line.is_empty() { None } else { self.data(b'\n') }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endless_input_is_not_kept() {
        for opening in [&b""[..], b"\xff\xfa\x18", b"\xff\xfa\x1f"] {
            let mut codec = LineCodec::default();
            let mut input = BytesMut::from(&[opening, &b"A\xffA".repeat(100_000)].concat()[..]);
            while codec.decode(&mut input).unwrap().is_some() {}
            assert!(
                input.is_empty()
                    && codec.line.capacity() + codec.sub.capacity() <= 2 * limits::LINE_BYTES
            );
        }
    }
}
