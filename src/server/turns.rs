//! Whose turn it is on the loop.

use std::task::Waker;
use std::time::Duration;

use super::fair_queue::{FairQueue, Payer};
use crate::engine::{Address, TableId, Time};
use crate::limits;

pub enum Turn {
    /// One poll of a connection's task: its reading, its lines and its writing.
    Connection(Waker),
    /// All that is due at a table.
    Table(TableId),
}

/// While the loop keeps up, a connection's work is done as it arrives. Once it is busy, all work
/// waits here, and sockets are looked at between any two turns.
#[derive(Default)]
pub struct Turns {
    queue: FairQueue<Turn>,
    /// Since the last time that no turn was ready.
    spent: Duration,
}

impl Turns {
    pub fn may_skip_queue(&self, address: Address) -> bool {
        self.spent < limits::TURN && !self.queue.has_waiting(address)
    }

    pub fn wait(&mut self, payer: Payer, turn: Turn) {
        self.queue.push(payer, turn);
    }

    /// `None` says that no turn is ready, so the loop is no longer busy.
    pub fn next_of(&mut self, address: Option<Address>) -> Option<(Payer, Turn)> {
        self.spent = if address.is_some() { limits::TURN } else { Duration::ZERO };
        self.queue.pop_of(address?)
    }

    pub fn charge(&mut self, payer: Payer, spent: Duration, now: Time) {
        self.spent += spent;
        self.queue.charge(payer, spent, now - Time::EPOCH);
    }

    /// Least used first.
    pub fn waiting_addresses(&self) -> impl Iterator<Item = Address> {
        self.queue.addresses()
    }

    pub fn waiting(&self) -> usize {
        self.queue.len()
    }
}
