//! Cuts what a terminal sends into frames, each of which is little work and ends at most one line.

use std::io;

use bytes::BytesMut;
use tokio_util::codec::Decoder;

use crate::wire::frame::Frame;

const FRAME_BYTES: usize = 256;

/// After each of these the next key may depend on what has become of the line.
const LAST_IN_FRAME: &[u8] = b"\r\n\x04";

/// Tab and the keys that erase words each take a look at the whole line.
const COSTLY: &[u8] = b"\t\x0b\x15\x17\x19\x1b";
const COSTLY_IN_FRAME: usize = 4;

pub struct KeyCodec;

impl Decoder for KeyCodec {
    type Item = Frame;
    type Error = io::Error;

    fn decode(&mut self, input: &mut BytesMut) -> io::Result<Option<Frame>> {
        let mut costly = 0;
        let mut length = 0;
        for byte in input.iter() {
            costly += usize::from(COSTLY.contains(byte));
            // A frame that ended in a tab or an escape would look like that key alone.
            let is_full = length >= FRAME_BYTES || costly > COSTLY_IN_FRAME;
            if is_full && (!COSTLY.contains(&input[length - 1]) || costly > 2 * COSTLY_IN_FRAME) {
                break;
            }
            length += 1;
            if LAST_IN_FRAME.contains(byte) {
                break;
            }
        }
        Ok((length > 0).then(|| Frame::Keys(input.split_to(length).to_vec())))
    }
}
