//! All that passes between this node and one other.

use std::collections::VecDeque;
use std::time::Duration;

use super::encoding::{self, ReportCodec};
use super::packet::{HEADER_BYTES, Segment};
use super::stream::{Incoming, Outgoing};
use crate::engine::{Letter, News, NodeId, PlayerId, Report, StoredReports, Time};
use crate::limits;

/// With nothing else to send, a node acknowledges and shows that it is there this often.
const PING_GAP: Duration = Duration::from_millis(200);

/// Reports are sent once they are stored. All other letters go at once, in a stream of their own.
pub struct Link {
    reports: Outgoing,
    others: Outgoing,
    reports_in: Incoming,
    others_in: Incoming,
    encoder: ReportCodec,
    decoder: ReportCodec,
    /// How much of `reports` is in the batches that have been taken.
    in_batches: u64,
    /// How games ended, until the other node has it. Each is with the end of its letter in `reports`.
    news: VecDeque<(u64, PlayerId, News)>,
    heard_at: Time,
    sent_at: Option<Time>,
    pub was_reachable: bool,
}

impl Link {
    pub fn new(now: Time) -> Self {
        Link {
            reports: Outgoing::default(),
            others: Outgoing::default(),
            reports_in: Incoming::default(),
            others_in: Incoming::default(),
            encoder: ReportCodec::default(),
            decoder: ReportCodec::default(),
            in_batches: 0,
            news: VecDeque::new(),
            heard_at: now,
            sent_at: None,
            was_reachable: true,
        }
    }

    pub fn post(&mut self, letter: Letter) {
        let Letter::Reports(reports) = letter else {
            self.others.push(&encoding::line(&letter));
            return self.others.release(self.others.end());
        };
        let news = reports.reports.iter().filter_map(|report| match report {
            Report::Player(player, report) => Some((*player, News::of(report)?)),
            Report::Listed(_) | Report::Closed(_) => None,
        });
        let news: Vec<_> = news.collect();
        self.reports.push(&self.encoder.encode(reports));
        self.news.extend(news.into_iter().map(|(player, news)| (self.reports.end(), player, news)));
    }

    pub fn has_unstored(&self) -> bool {
        self.in_batches < self.reports.end()
    }

    pub fn take_unstored(&mut self, node: NodeId) -> Option<StoredReports> {
        let offset = std::mem::replace(&mut self.in_batches, self.reports.end());
        let bytes = self.reports.copy(offset, self.in_batches);
        (!bytes.is_empty()).then_some(StoredReports { node, offset, bytes })
    }

    pub fn batch_stored(&mut self) {
        self.reports.release(self.in_batches);
    }

    pub fn reports_delivered(&self) -> u64 {
        self.reports.acknowledged()
    }

    pub fn unacknowledged_bytes(&self) -> u64 {
        [&self.reports, &self.others].iter().map(|it| it.end() - it.acknowledged()).sum()
    }

    pub fn into_undelivered(self) -> impl Iterator<Item = (PlayerId, News)> {
        self.news.into_iter().map(|(_, player, news)| (player, news))
    }

    /// Whether it has lately been heard, and has heard this node.
    pub fn is_reachable(&self, now: Time) -> bool {
        now - self.heard_at < limits::OUT_OF_REACH
            && !self.reports.is_stalled(now)
            && !self.others.is_stalled(now)
    }

    pub fn ping_now(&mut self) {
        self.sent_at = None;
    }

    pub fn has_packet(&self, now: Time) -> bool {
        self.reports.can_send()
            || self.others.can_send()
            || self.sent_at.is_none_or(|at| now - at >= PING_GAP)
    }

    pub fn take_segments(&mut self, packet_bytes: usize, now: Time) -> [Segment; 2] {
        self.sent_at = Some(now);
        let mut room = packet_bytes - HEADER_BYTES;
        let mut segment = |outgoing: &mut Outgoing, incoming: &Incoming| {
            let (offset, bytes) = outgoing.take(room, now);
            room -= bytes.len();
            Segment { received: incoming.received(), offset, bytes }
        };
        [segment(&mut self.reports, &self.reports_in), segment(&mut self.others, &self.others_in)]
    }

    /// Returns the letters that are now whole, and whether anything is to be sent again.
    pub fn receive(&mut self, [reports, others]: [Segment; 2], now: Time) -> (Vec<Letter>, bool) {
        self.heard_at = now;
        let resends = self.reports.acknowledge(reports.received, now)
            | self.others.acknowledge(others.received, now);
        let delivered = self.news.partition_point(|&(end, ..)| end <= self.reports.acknowledged());
        self.news.drain(..delivered);

        let whole = self.others_in.accept(others.offset, &others.bytes);
        let mut letters: Vec<_> = lines(&whole).filter_map(encoding::parse).collect();
        letters.extend(self.receive_reports(reports.offset, &reports.bytes));
        (letters, resends)
    }

    /// From a packet, or from the store once the other node has died.
    pub fn receive_reports(&mut self, offset: u64, bytes: &[u8]) -> Vec<Letter> {
        let whole = self.reports_in.accept(offset, bytes);
        lines(&whole).filter_map(|line| self.decoder.decode(line)).collect()
    }
}

fn lines(whole: &[u8]) -> impl Iterator<Item = &[u8]> {
    whole.split_inclusive(|&byte| byte == b'\n')
}
