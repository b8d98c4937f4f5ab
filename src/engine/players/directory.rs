//! The players who are in memory, and how to find them.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Index;

use rustc_hash::FxHashMap;

use super::profile::{PROFILE_VERSION, Profile};
use crate::engine::message::{
    Address, Batch, Change, Counters, Identity, Lookup, PlayerId, PlayerRow, Preferences,
    TokenHash, TokenRow,
};
use crate::engine::time::Time;
use crate::limits;
use crate::text::untrusted::{Name, NameKey};

/// A cache over the store. It holds everyone who has a session or an unstored change, so what it
/// says of a player is always true; but a miss proves nothing until the store has been asked.
pub struct Directory {
    /// The quick hash is only for keys that no client chooses.
    players: FxHashMap<PlayerId, Box<Player>>,
    by_name: HashMap<NameKey, PlayerId>,
    by_token: HashMap<TokenHash, PlayerId>,
    /// Those with no session, who leave memory once they are stored.
    idle: BTreeSet<PlayerId>,
    dirty: BTreeSet<PlayerId>,
    /// One for each row that has become dirty, until it is charged.
    payers: Vec<Address>,
    /// Numbers that no guest may be given, with how many have chosen a name that looks like it.
    taken_guest_numbers: BTreeMap<u64, u32>,
    players_added: u64,
    guests_named: u64,
    is_durable: bool,
}

pub struct Player {
    pub name: Name,
    pub profile: Profile,
    /// Oldest first. A guest who has never been shown one has none, and is not stored.
    pub tokens: Vec<TokenRow>,
    /// Set for a guest who has neither a connection nor a seat.
    expires_at: Option<Time>,
    /// Of their latest connection, if addresses are limited.
    address: Option<Address>,
    is_stored: bool,
    /// The profile is a blank. The player keeps their name, and their row is never written.
    pub is_unreadable: bool,
}

impl Directory {
    pub fn new(counters: Counters, guest_numbers: Vec<u64>, is_durable: bool) -> Self {
        let mut taken_guest_numbers = BTreeMap::new();
        for number in guest_numbers {
            *taken_guest_numbers.entry(number).or_default() += 1;
        }
        Directory {
            players: FxHashMap::default(),
            by_name: HashMap::new(),
            by_token: HashMap::new(),
            idle: BTreeSet::new(),
            dirty: BTreeSet::new(),
            payers: Vec::new(),
            taken_guest_numbers,
            players_added: counters.players_added,
            guests_named: counters.guests_named,
            is_durable,
        }
    }

    pub fn add_guest(&mut self) -> PlayerId {
        self.players_added += 1;
        let id = PlayerId(self.players_added);
        let name = self.next_guest_name();
        self.insert(
            id,
            Player {
                name,
                profile: Profile::default(),
                tokens: Vec::new(),
                expires_at: None,
                address: None,
                is_stored: false,
                is_unreadable: false,
            },
        );
        id
    }

    /// What is in memory is newer than any row.
    pub fn load(&mut self, row: PlayerRow, now: Time) {
        let PlayerRow { id, name, tokens, expires_at, left_from: address, .. } = row;
        if self.contains(id) || expires_at.is_some_and(|at| at <= now) {
            return;
        }
        let profile = match serde_json::from_str::<Profile>(&row.state) {
            Ok(profile)
                if row.version <= PROFILE_VERSION
                    && profile.account.is_some() == row.registered =>
            {
                Some(profile)
            }
            _ => None,
        };
        let is_unreadable = profile.is_none();
        if is_unreadable {
            tracing::error!(player = id.0, "a stored player cannot be read");
        }
        let profile = profile.unwrap_or_default();
        self.insert(
            id,
            Player { name, profile, tokens, expires_at, address, is_stored: true, is_unreadable },
        );
        self.idle.insert(id);
    }

    pub fn contains(&self, id: PlayerId) -> bool {
        self.players.contains_key(&id)
    }

    /// Whether the store could add nothing.
    pub fn knows(&self, lookup: &Lookup) -> bool {
        match lookup {
            Lookup::Id(id) => self.contains(*id),
            Lookup::Name(key) => self.by_name.contains_key(key),
            Lookup::Token(hash) => self.by_token.contains_key(hash),
            Lookup::Sanctioned => false,
        }
    }

    pub fn named(&self, name: &str) -> Option<PlayerId> {
        self.holders(name).next()
    }

    pub fn holding(&self, token: TokenHash) -> Option<PlayerId> {
        self.by_token.get(&token).copied()
    }

    /// For the operator only: no player's command may go through everyone.
    pub fn all(&self) -> impl Iterator<Item = &Player> {
        self.players.values().map(Box::as_ref)
    }

    pub fn identity(&self, id: PlayerId) -> Identity {
        let Player { name, profile, .. } = &self[id];
        Identity {
            player: id,
            name: name.clone(),
            registered: profile.account.is_some(),
            muted: profile.muted,
            ignored: profile.ignored.clone(),
            last_teller: profile.last_teller,
        }
    }

    pub fn preferences(&self, id: PlayerId) -> Preferences {
        let Profile { lang, color, bell, .. } = self[id].profile;
        Preferences { lang, color, bell }
    }

    pub fn edit(&mut self, id: PlayerId) -> &mut Profile {
        self.mark_dirty(id);
        &mut self.player_mut(id).profile
    }

    /// For a change that someone else has caused.
    pub fn edit_for(&mut self, id: PlayerId, payer: Address) -> &mut Profile {
        self.mark_dirty_for(id, payer);
        &mut self.player_mut(id).profile
    }

    /// An absent guest has no hold on a name.
    pub fn is_free_for(&self, id: PlayerId, name: &Name) -> bool {
        let can_be_displaced =
            |player: &Player| player.expires_at.is_some() && !player.is_unreadable;
        self.holders(name.as_str()).all(|holder| holder == id || can_be_displaced(&self[holder]))
    }

    /// The name must be free for them.
    pub fn rename(&mut self, id: PlayerId, name: Name) {
        let displaced: BTreeSet<_> = self.holders(name.as_str()).filter(|&it| it != id).collect();
        for holder in displaced {
            let guest = self.next_guest_name();
            self.set_name(holder, guest);
        }
        self.set_name(id, name);
    }

    /// Beyond the limit it ends the oldest. A token that they hold already can only become exposed.
    pub fn add_token(&mut self, id: PlayerId, token: TokenRow) {
        let tokens = &mut self.player_mut(id).tokens;
        if let Some(held) = tokens.iter_mut().find(|held| held.hash == token.hash) {
            if token.exposed && !held.exposed {
                held.exposed = true;
                self.mark_dirty(id);
            }
            return;
        }
        // Nearly everyone has just the one.
        tokens.reserve_exact(1);
        tokens.push(token);
        if tokens.len() > limits::TOKENS {
            let oldest = tokens.remove(0);
            self.by_token.remove(&oldest.hash);
        }
        self.by_token.insert(token.hash, id);
        self.mark_dirty(id);
    }

    pub fn revoke_tokens(&mut self, id: PlayerId, is_revoked: impl Fn(&TokenRow) -> bool) {
        self.mark_dirty(id);
        let gone: Vec<_> =
            self.player_mut(id).tokens.extract_if(.., |held| is_revoked(held)).collect();
        for token in gone {
            self.by_token.remove(&token.hash);
        }
    }

    pub fn set_address(&mut self, id: PlayerId, address: Address) {
        self.player_mut(id).address = Some(address);
    }

    pub fn take_payers(&mut self) -> impl Iterator<Item = Address> {
        self.payers.drain(..)
    }

    pub fn set_active(&mut self, id: PlayerId) {
        self.idle.remove(&id);
        if self.player_mut(id).expires_at.take().is_some() {
            self.mark_dirty(id);
        }
    }

    /// A guest begins to expire. One who has no token could never come back, and goes at once.
    pub fn set_inactive(&mut self, id: PlayerId, now: Time) {
        self.idle.insert(id);
        if self[id].profile.account.is_some() {
            return;
        }
        if self[id].tokens.is_empty() && !self[id].is_stored {
            self.release_guest_number(self[id].name.guest_number());
            self.remove(id);
        } else {
            self.player_mut(id).expires_at = Some(now + limits::ABSENT_PLAYER_KEPT);
            self.mark_dirty(id);
        }
    }

    pub fn has_changes(&self) -> bool {
        !self.dirty.is_empty()
    }

    pub fn fill(&mut self, batch: &mut Batch) {
        for id in std::mem::take(&mut self.dirty) {
            self.player_mut(id).is_stored = true;
            batch.changes.push(Change::Player(Box::new(self.row(id))));
        }
        batch.counters.players_added = self.players_added;
        batch.counters.guests_named = self.guests_named;
    }

    /// To be called only while no batch is being committed.
    pub fn evict_idle(&mut self) {
        for id in self.idle.difference(&self.dirty).copied().collect::<Vec<_>>() {
            self.remove(id);
        }
    }

    fn row(&self, id: PlayerId) -> PlayerRow {
        let Player { name, profile, tokens, expires_at, address, .. } = &self[id];
        PlayerRow {
            id,
            name: name.clone(),
            registered: profile.account.is_some(),
            sanctioned: profile.muted || profile.is_banned(),
            expires_at: *expires_at,
            left_from: expires_at.and(*address),
            guest_number: self.future_guest_number(name),
            tokens: tokens.clone(),
            version: PROFILE_VERSION,
            state: serde_json::to_string(profile).expect("a profile has no map"),
        }
    }

    fn mark_dirty(&mut self, id: PlayerId) {
        self.mark_dirty_for(id, self[id].address.unwrap_or_default());
    }

    /// A connected guest needs a row only so as to come back after a restart.
    fn mark_dirty_for(&mut self, id: PlayerId, payer: Address) {
        let player = &self[id];
        let needs_row = player.is_stored
            || player.profile.account.is_some()
            || player.expires_at.is_some()
            || (self.is_durable && !player.tokens.is_empty());
        if needs_row && !player.is_unreadable && self.dirty.insert(id) {
            self.payers.push(payer);
        }
    }

    fn holders(&self, name: &str) -> impl Iterator<Item = PlayerId> {
        NameKey::all_of(name).into_iter().filter_map(|key| self.by_name.get(&key).copied())
    }

    fn set_name(&mut self, id: PlayerId, name: Name) {
        let old = std::mem::replace(&mut self.player_mut(id).name, name.clone());
        self.release_keys(id, &old);
        self.release_guest_number(old.guest_number());
        if let Some(number) = self.future_guest_number(&name) {
            *self.taken_guest_numbers.entry(number).or_default() += 1;
        }
        self.by_name.extend(name.keys().map(|key| (key, id)));
        self.mark_dirty(id);
    }

    fn next_guest_name(&mut self) -> Name {
        loop {
            self.guests_named += 1;
            if self.taken_guest_numbers.remove(&self.guests_named).is_none() {
                return Name::guest(self.guests_named);
            }
        }
    }

    fn release_guest_number(&mut self, number: Option<u64>) {
        if let Some(Entry::Occupied(mut holders)) =
            number.map(|it| self.taken_guest_numbers.entry(it))
        {
            *holders.get_mut() -= 1;
            if *holders.get() == 0 {
                holders.remove();
            }
        }
    }

    fn future_guest_number(&self, name: &Name) -> Option<u64> {
        name.guest_number().filter(|&number| number > self.guests_named)
    }

    fn insert(&mut self, id: PlayerId, player: Player) {
        // Accounts that are older than a key may share it.
        for key in player.name.keys() {
            self.by_name.entry(key).or_insert(id);
        }
        self.by_token.extend(player.tokens.iter().map(|token| (token.hash, id)));
        self.players.insert(id, Box::new(player));
    }

    fn remove(&mut self, id: PlayerId) {
        let Some(player) = self.players.remove(&id) else { return };
        self.idle.remove(&id);
        self.release_keys(id, &player.name);
        for token in &player.tokens {
            self.by_token.remove(&token.hash);
        }
    }

    fn release_keys(&mut self, id: PlayerId, name: &Name) {
        for key in name.keys() {
            if self.by_name.get(&key) == Some(&id) {
                self.by_name.remove(&key);
            }
        }
    }

    fn player_mut(&mut self, id: PlayerId) -> &mut Player {
        self.players.get_mut(&id).expect("a player is loaded before they are changed")
    }
}

impl Index<PlayerId> for Directory {
    type Output = Player;

    fn index(&self, id: PlayerId) -> &Player {
        &self.players[&id]
    }
}
