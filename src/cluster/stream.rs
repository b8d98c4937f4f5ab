//! Lines from one node to another, which arrive once and in order however their packets fare.
//!
//! Bytes are numbered, and the sender keeps them until they are acknowledged. A line may span any
//! number of packets, so none is too large for the bus.

use std::time::Duration;

use bytes::{Buf, Bytes, BytesMut};

use crate::engine::Time;
use crate::limits;

/// What has not been acknowledged by then is sent again. It allows for the gap between two pings.
const RESEND_AFTER: Duration = Duration::from_millis(400);

/// `acknowledged <= sent <= released <= end`.
#[derive(Default)]
pub struct Outgoing {
    /// From `acknowledged` on.
    bytes: BytesMut,
    acknowledged: u64,
    sent: u64,
    released: u64,
    /// While something that was sent is unacknowledged: when there was last progress, and when it was last sent.
    waiting: Option<(Time, Time)>,
}

#[derive(Default)]
pub struct Incoming {
    received: u64,
    /// The start of a line that has not ended.
    partial: BytesMut,
}

impl Outgoing {
    pub fn push(&mut self, line: &[u8]) {
        self.bytes.extend_from_slice(line);
    }

    pub fn end(&self) -> u64 {
        self.acknowledged + self.bytes.len() as u64
    }

    pub fn acknowledged(&self) -> u64 {
        self.acknowledged
    }

    /// Allows all up to there to be sent.
    pub fn release(&mut self, up_to: u64) {
        self.released = up_to;
    }

    pub fn copy(&self, from: u64, to: u64) -> Bytes {
        let range = (from - self.acknowledged) as usize..(to - self.acknowledged) as usize;
        Bytes::copy_from_slice(&self.bytes[range])
    }

    pub fn can_send(&self) -> bool {
        self.sent < self.sendable()
    }

    /// The next bytes to send, with their offset.
    pub fn take(&mut self, at_most: usize, now: Time) -> (u64, Bytes) {
        let from = self.sent;
        self.sent = self.sendable().min(from + at_most as u64);
        if self.sent > from {
            self.waiting.get_or_insert((now, now));
        }
        (from, self.copy(from, self.sent))
    }

    /// Returns whether the rest is now to be sent again.
    pub fn acknowledge(&mut self, received: u64, now: Time) -> bool {
        if (self.acknowledged + 1..=self.released).contains(&received) {
            self.bytes.advance((received - self.acknowledged) as usize);
            (self.acknowledged, self.sent) = (received, self.sent.max(received));
            self.waiting = (self.sent > received).then_some((now, now));
        } else if let Some((_, sent_at)) = &mut self.waiting
            && now - *sent_at >= RESEND_AFTER
        {
            (self.sent, *sent_at) = (self.acknowledged, now);
            return true;
        }
        false
    }

    pub fn is_stalled(&self, now: Time) -> bool {
        self.waiting.is_some_and(|(since, _)| now - since >= limits::OUT_OF_REACH)
    }

    fn sendable(&self) -> u64 {
        self.released.min(self.acknowledged + limits::STREAM_WINDOW_BYTES)
    }
}

impl Incoming {
    pub fn received(&self) -> u64 {
        self.received
    }

    /// Returns the lines that are now whole. Bytes beyond a gap are dropped, and will come again.
    pub fn accept(&mut self, offset: u64, bytes: &[u8]) -> BytesMut {
        let known = self.received.checked_sub(offset);
        let new = known.and_then(|known| bytes.get(known as usize..)).unwrap_or_default();
        self.received += new.len() as u64;
        let last_end = new.iter().rposition(|&byte| byte == b'\n');
        let whole = last_end.map_or(0, |end| self.partial.len() + end + 1);
        self.partial.extend_from_slice(new);
        self.partial.split_to(whole)
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn lines_arrive_once_and_in_order_through_loss_repeats_and_small_packets() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let text: String = (0..300).map(|line| format!("{}\n", "x".repeat(line % 70))).collect();
        let (mut sender, mut receiver) = (Outgoing::default(), Incoming::default());
        sender.push(text.as_bytes());
        sender.release(sender.end());
        let (mut now, mut under_way, mut read) = (Time::EPOCH, Vec::new(), Vec::new());
        while sender.acknowledged() < sender.end() {
            now += Duration::from_millis(100);
            under_way.push(sender.take(rng.random_range(1..50), now));
            let (offset, bytes) =
                &under_way[under_way.len().saturating_sub(rng.random_range(1..3))];
            if rng.random_bool(0.8) {
                let lines = receiver.accept(*offset, bytes);
                assert!(lines.is_empty() || lines.ends_with(b"\n"));
                read.extend(lines);
            }
            sender.acknowledge(receiver.received(), now);
        }
        assert_eq!(read, text.as_bytes());
    }
}
