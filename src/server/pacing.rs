//! How long a busy node of a cluster lets its work gather.
//!
//! A commit and a packet each cost several moves' worth of CPU, however little they hold. So after
//! one that held many things, the next waits for more. One that held a single thing delays nothing.

use std::time::Duration;

const GAP_PER_ITEM: Duration = Duration::from_millis(2);
const LONGEST_COMMIT_GAP: Duration = Duration::from_millis(30);
const LONGEST_PACKET_GAP: Duration = Duration::from_millis(8);

pub async fn after_commit(tables: usize, took: Duration) {
    rest(gap(tables).min(LONGEST_COMMIT_GAP).saturating_sub(took)).await;
}

pub async fn after_packets(requests: usize) {
    rest(gap(requests).min(LONGEST_PACKET_GAP)).await;
}

fn gap(items: usize) -> Duration {
    GAP_PER_ITEM * items.saturating_sub(1) as u32
}

/// A sleep of no length would still wait for the timer's next millisecond.
async fn rest(span: Duration) {
    if !span.is_zero() {
        tokio::time::sleep(span).await;
    }
}
