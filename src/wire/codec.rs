//! Splits a byte stream into lines.

use std::io;

use bytes::{Buf, BytesMut};
use tokio_util::codec::Decoder;

use crate::limits;

#[derive(Debug, PartialEq, Eq)]
pub enum Frame {
    Line(Vec<u8>),
    /// Given once for each line over the limit, whose bytes are discarded.
    TooLong,
}

#[derive(Default)]
pub struct LineCodec {
    line: Vec<u8>,
    discarding: bool,
    after_cr: bool,
}

impl LineCodec {
    fn push(&mut self, byte: u8) -> Option<Frame> {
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
        Ok(frame.or_else(|| if self.line.is_empty() { None } else { self.push(b'\n') }))
    }
}
