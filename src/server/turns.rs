//! Whose turn it is on the loop.

use std::task::Waker;
use std::time::Duration;

use super::fair_queue::{FairQueue, Payer};
use crate::engine::{Address, PlayerId, TableId, Time};
use crate::limits;

pub enum Turn {
    /// One poll of a connection's task: its reading, its lines and its writing.
    Connection(Waker),
    /// All that is due at a table.
    Table(TableId),
    /// What a player on another node has asked of this one.
    Requests(PlayerId),
}

/// While the loop keeps up, a connection's work is done as it arrives. Once it is busy, all work
/// waits here, and sockets are looked at between any two turns.
///
/// Games have a queue of their own, which gets every other turn. In a single one, a crowd of
/// newcomers would all go before a player, since none of them has used anything yet.
#[derive(Default)]
pub struct Turns {
    games: FairQueue<Turn>,
    others: FairQueue<Turn>,
    was_last_for_a_game: bool,
    /// Since the last time that no turn was ready.
    spent: Duration,
}

impl Turns {
    pub fn may_skip_queue(&self, address: Address) -> bool {
        self.spent < limits::TURN
            && !self.games.has_waiting(address)
            && !self.others.has_waiting(address)
    }

    pub fn wait(&mut self, payer: Payer, turn: Turn, is_for_a_game: bool) {
        self.queue(is_for_a_game).push(payer, turn);
    }

    /// Passes over the addresses that may not go.
    pub fn next(&mut self, may_go: impl Fn(Address) -> bool) -> Option<(Payer, Turn)> {
        for is_for_a_game in [!self.was_last_for_a_game, self.was_last_for_a_game] {
            let address = self.queue(is_for_a_game).addresses().find(|&address| may_go(address));
            if let Some(address) = address {
                self.was_last_for_a_game = is_for_a_game;
                self.spent = limits::TURN;
                return self.queue(is_for_a_game).pop_of(address);
            }
        }
        self.spent = Duration::ZERO;
        None
    }

    pub fn charge(&mut self, payer: Payer, spent: Duration, now: Time) {
        self.spent += spent;
        self.games.charge(payer, spent, now - Time::EPOCH);
        self.others.charge(payer, spent, now - Time::EPOCH);
    }

    pub fn waiting_addresses(&self) -> impl Iterator<Item = Address> {
        self.games.addresses().chain(self.others.addresses())
    }

    pub fn waiting(&self) -> usize {
        self.games.len() + self.others.len()
    }

    fn queue(&mut self, is_for_a_game: bool) -> &mut FairQueue<Turn> {
        if is_for_a_game { &mut self.games } else { &mut self.others }
    }
}
