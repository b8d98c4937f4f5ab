//! Each node's clock is its own, so shared times are stored as Unix milliseconds.

use crate::engine::Time;

/// One moment, by the node's clock and in milliseconds since 1970.
#[derive(Clone, Copy)]
pub struct Moment {
    pub node: Time,
    pub unix: i64,
}

impl Moment {
    pub fn to_unix(self, at: Time) -> i64 {
        self.unix + at.millis() as i64 - self.node.millis() as i64
    }

    pub fn to_node(self, unix: i64) -> Time {
        Time::from_millis(self.node.millis().saturating_add_signed(unix - self.unix))
    }
}
