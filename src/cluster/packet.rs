//! One message on the bus. It may be lost, late or repeated.

use bytes::{Buf, BufMut, Bytes, BytesMut};

use crate::engine::NodeId;

/// Raise it when an earlier tavern could not read a packet.
const VERSION: u8 = 1;

/// All of a packet but its segments' bytes.
pub const HEADER_BYTES: usize = 1 + 2 * 8 + 2 * 3 * 8;

pub struct Packet {
    pub from: NodeId,
    /// Of the sender's last roll call.
    pub generation: u64,
    /// For the stream of reports, and for that of all other letters.
    pub segments: [Segment; 2],
}

pub struct Segment {
    /// How much the sender has of the stream that runs the other way.
    pub received: u64,
    pub offset: u64,
    pub bytes: Bytes,
}

impl Packet {
    pub fn encode(&self) -> Bytes {
        let length: usize = self.segments.iter().map(|segment| segment.bytes.len()).sum();
        let mut out = BytesMut::with_capacity(HEADER_BYTES + length);
        out.put_u8(VERSION);
        out.put_u64(self.from.0);
        out.put_u64(self.generation);
        for Segment { received, offset, bytes } in &self.segments {
            out.put_u64(*received);
            out.put_u64(*offset);
            out.put_u64(bytes.len() as u64);
            out.put_slice(bytes);
        }
        out.freeze()
    }

    pub fn decode(mut bytes: Bytes) -> Option<Packet> {
        if bytes.try_get_u8().ok()? != VERSION {
            return None;
        }
        let (from, generation) = (NodeId(bytes.try_get_u64().ok()?), bytes.try_get_u64().ok()?);
        let mut segment = || {
            let (received, offset) = (bytes.try_get_u64().ok()?, bytes.try_get_u64().ok()?);
            let length = usize::try_from(bytes.try_get_u64().ok()?).ok()?;
            (length <= bytes.len()).then(|| Segment {
                received,
                offset,
                bytes: bytes.split_to(length),
            })
        };
        Some(Packet { from, generation, segments: [segment()?, segment()?] })
    }
}
