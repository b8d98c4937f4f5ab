//! The tables as they last reported themselves, in the orders that the lobby needs.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use indexmap::IndexMap;
use rand::{Rng, RngExt};

use crate::engine::holdings::Holdings;
use crate::engine::message::{
    Address, Listing, NodeId, Page, PlayerId, State, TableId, TableNumber,
};
use crate::games::GameKind;
use crate::limits;

/// A listing may be out of date, so it only chooses a table. The table has the last word.
#[derive(Default)]
pub struct Listings {
    waiting: IndexMap<TableNumber, Rc<Listing>>,
    playing: IndexMap<TableNumber, Rc<Listing>>,
    /// A table's position is fixed when it begins to wait. `open` holds those that anyone may join, oldest first.
    positions: HashMap<TableNumber, u64>,
    positions_issued: u64,
    open: BTreeMap<u64, TableNumber>,
    games: HashMap<&'static str, GameTables>,
    invitations: HashMap<PlayerId, TableNumber>,
    owned: HashMap<Address, usize>,
    /// Those of other nodes.
    elsewhere: HashMap<TableNumber, NodeId>,
    /// One that is taken from here is not offered again.
    pub deserted: Holdings<TableId>,
}

#[derive(Default)]
struct GameTables {
    open: BTreeMap<u64, TableNumber>,
    quick: BTreeMap<u64, TableNumber>,
}

impl Listings {
    pub fn get(&self, number: TableNumber) -> Option<&Rc<Listing>> {
        self.playing.get(&number).or_else(|| self.waiting.get(&number))
    }

    pub fn get_own(&self, number: TableNumber) -> Option<&Rc<Listing>> {
        self.get(number).filter(|_| self.node_of(number).is_none())
    }

    /// `None` for one of this node's.
    pub fn node_of(&self, number: TableNumber) -> Option<NodeId> {
        self.elsewhere.get(&number).copied()
    }

    pub fn own(&self) -> impl Iterator<Item = &Rc<Listing>> {
        let all = self.waiting.values().chain(self.playing.values());
        all.filter(|listing| self.node_of(listing.number).is_none())
    }

    pub fn list_copy(&mut self, node: NodeId, listing: Rc<Listing>) {
        let number = listing.number;
        if self.get_own(number).is_none() {
            self.list(listing);
            self.elsewhere.insert(number, node);
        }
    }

    pub fn forget_node(&mut self, node: NodeId) {
        let theirs = self.elsewhere.iter().filter(|&(_, &owner)| owner == node);
        for number in theirs.map(|(&number, _)| number).collect::<BTreeSet<_>>() {
            self.unlist(number);
        }
    }

    pub fn list(&mut self, listing: Rc<Listing>) {
        let number = listing.number;
        self.elsewhere.remove(&number);
        match self.get(number).cloned() {
            Some(old)
                if (old.id, old.state, old.game) != (listing.id, listing.state, listing.game) =>
            {
                self.unlist(number)
            }
            Some(old) => self.forget(&old),
            None => {}
        }
        *self.owned.entry(listing.owner).or_default() += 1;
        for &guest in &listing.people.expected {
            self.invitations.entry(guest).or_insert(number);
        }
        if listing.deserted {
            self.deserted.insert(listing.owner, listing.id);
        }
        let of_game = self.games.entry(listing.game.name()).or_default();
        if listing.state == State::Playing {
            self.playing.insert(number, listing);
            return;
        }
        self.positions_issued += 1;
        let position = *self.positions.entry(number).or_insert(self.positions_issued);
        let is_open = listing.has_free_seat() && !listing.locked && !listing.deserted;
        for (index, belongs) in [
            (&mut self.open, is_open),
            (&mut of_game.open, is_open),
            (&mut of_game.quick, is_open && listing.quick),
        ] {
            if belongs {
                index.insert(position, number)
            } else {
                index.remove(&position)
            };
        }
        self.waiting.insert(number, listing);
    }

    pub fn unlist(&mut self, number: TableNumber) {
        let listing =
            self.waiting.swap_remove(&number).or_else(|| self.playing.swap_remove(&number));
        let Some(listing) = listing else { return };
        self.forget(&listing);
        self.elsewhere.remove(&number);
        let of_game = self.games.entry(listing.game.name()).or_default();
        if let Some(position) = self.positions.remove(&number) {
            self.open.remove(&position);
            of_game.open.remove(&position);
            of_game.quick.remove(&position);
        }
    }

    /// Waiting tables come first.
    pub fn page(&self, page: u32) -> Page<Rc<Listing>> {
        Page::of(self.count(), page, |row| {
            let waiting = self.waiting.get_index(row);
            let entry = waiting.or_else(|| self.playing.get_index(row - self.waiting.len()));
            entry.map(|(_, listing)| listing.clone())
        })
    }

    pub fn count(&self) -> usize {
        self.waiting.len() + self.playing.len()
    }

    /// The range grows so that at least half of it is free, which keeps the search short.
    pub fn free_number(&self, entropy: &mut dyn Rng) -> TableNumber {
        let highest = limits::TABLE_NUMBERS.max(self.count() as u32 * 2);
        loop {
            let number = TableNumber(entropy.random_range(1..=highest));
            if self.get(number).is_none() {
                return number;
            }
        }
    }

    pub fn is_open(&self, number: TableNumber) -> bool {
        self.positions.get(&number).is_some_and(|position| self.open.contains_key(position))
    }

    /// Oldest first.
    pub fn open(&self) -> impl Iterator<Item = TableNumber> {
        self.open.values().copied()
    }

    pub fn open_of(&self, game: GameKind) -> impl Iterator<Item = TableNumber> {
        self.games.get(game.name()).into_iter().flat_map(|tables| tables.open.values().copied())
    }

    /// Those with a free seat, oldest first.
    pub fn quick_matches(&self, game: GameKind) -> impl Iterator<Item = &Rc<Listing>> {
        let numbers =
            self.games.get(game.name()).into_iter().flat_map(|tables| tables.quick.values());
        numbers.filter_map(|&number| self.get(number))
    }

    /// The latest table that expects the player.
    pub fn invitation(&self, id: PlayerId) -> Option<TableNumber> {
        self.invitations.get(&id).copied()
    }

    pub fn note_invitation(&mut self, id: PlayerId, number: TableNumber) {
        if self.get(number).is_some_and(|listing| listing.people.expected.contains(&id)) {
            self.invitations.insert(id, number);
        }
    }

    pub fn count_owned_by(&self, owner: Address) -> usize {
        self.owned.get(&owner).copied().unwrap_or(0)
    }

    fn forget(&mut self, listing: &Listing) {
        self.deserted.remove(listing.owner, listing.id);
        for &guest in &listing.people.expected {
            if self.invitation(guest) == Some(listing.number) {
                self.invitations.remove(&guest);
            }
        }
        if let Entry::Occupied(mut owned) = self.owned.entry(listing.owner) {
            *owned.get_mut() -= 1;
            if *owned.get() == 0 {
                owned.remove();
            }
        }
    }
}
