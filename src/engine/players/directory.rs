//! The players who are in memory, and how to find them.

use std::collections::{BTreeSet, HashMap};
use std::ops::Index;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::guest_names::GuestNames;
use super::player::Player;
use super::profile::{PROFILE_VERSION, Profile};
use crate::engine::message::{
    Address, Batch, Change, ConnId, Identity, Lookup, NodeId, PlayerId, PlayerRow, Preferences,
    Snapshot, SshKey, TokenHash, TokenRow,
};
use crate::engine::time::Time;
use crate::limits;
use crate::text::untrusted::{Name, NameKey};

/// A cache over the store. It holds everyone who has a session or an unstored change, so what it
/// says of a player is always true; but a miss proves nothing until the store has been asked.
///
/// In a cluster that holds only for this node's own players. Any other is a copy for one task.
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
    guest_names: GuestNames,
    players_added: u64,
    is_durable: bool,
    /// This one, in a cluster.
    node: Option<NodeId>,
}

impl Directory {
    pub fn new(stored: &mut Snapshot, is_durable: bool) -> Self {
        let node = Some(stored.node).filter(|&node| node != NodeId::ALONE);
        let step = if node.is_some() { limits::NODES + 1 } else { 1 };
        let taken = std::mem::take(&mut stored.guest_numbers);
        Directory {
            players: FxHashMap::default(),
            by_name: HashMap::new(),
            by_token: HashMap::new(),
            idle: BTreeSet::new(),
            dirty: BTreeSet::new(),
            payers: Vec::new(),
            guest_names: GuestNames::new(stored.counters.guests_named, step, taken),
            players_added: stored.counters.players_added,
            is_durable,
            node,
        }
    }

    /// Whether other nodes use the same store.
    pub fn is_shared(&self) -> bool {
        self.node.is_some()
    }

    pub fn add_guest(&mut self) -> PlayerId {
        self.players_added += 1;
        let id = PlayerId(self.players_added);
        let name = self.guest_names.next();
        self.insert(id, Player::guest(name, self.node));
        id
    }

    /// What is in memory is newer than any row of the same epoch.
    pub fn load(&mut self, row: PlayerRow, now: Time) {
        let id = row.id;
        let held = self.players.get(&id);
        if held.is_some_and(|held| held.epoch >= row.epoch)
            || row.expires_at.is_some_and(|at| at <= now)
        {
            return;
        }
        let has_session = held.is_some() && !self.idle.contains(&id);
        let player = Player { is_lost: has_session, ..Player::read(row) };
        self.remove(id);
        self.insert(id, player);
        if !has_session {
            self.idle.insert(id);
        }
    }

    /// For a row that this node has claimed. Returns false if the player was here already.
    pub fn take(&mut self, row: PlayerRow, now: Time) -> bool {
        let (id, node) = (row.id, self.node);
        let is_new = !self.contains(id) || self[id].epoch != row.epoch;
        self.load(PlayerRow { expires_at: None, ..row }, now);
        let player = self.player_mut(id);
        (player.node, player.is_lost) = (node, false);
        self.set_active(id);
        is_new
    }

    /// For a player whom another node has claimed. Returns whether they had changes, which are lost.
    pub fn give_up(&mut self, id: PlayerId) -> bool {
        self.release_keys_and_tokens(id);
        let player = self.player_mut(id);
        (player.node, player.is_lost) = (None, true);
        self.dirty.remove(&id)
    }

    /// The store has given the player this name's keys, so any other holder here is out of date.
    /// The player's next row gives them back, unless they have been renamed by then.
    pub fn reserve_name(&mut self, id: PlayerId, name: &Name) {
        for key in name.keys() {
            if self.by_name.get(&key) != Some(&id) {
                self.by_name.remove(&key);
            }
        }
        self.mark_dirty(id);
    }

    pub fn contains(&self, id: PlayerId) -> bool {
        self.players.contains_key(&id)
    }

    /// Whether the store could add nothing.
    pub fn knows(&self, lookup: &Lookup) -> bool {
        let id = match lookup {
            Lookup::Id(id) => Some(id),
            Lookup::Name(key) => self.by_name.get(key),
            Lookup::Token(hash) => self.by_token.get(hash),
            Lookup::Sanctioned => None,
        };
        id.and_then(|id| self.players.get(id)).is_some_and(|player| player.node == self.node)
    }

    pub fn named(&self, name: &str) -> Option<PlayerId> {
        self.holders(name).next()
    }

    pub fn holding(&self, token: TokenHash) -> Option<PlayerId> {
        self.by_token.get(&token).copied().filter(|_| self.holding_key(SshKey(token)).is_none())
    }

    pub fn holding_key(&self, key: SshKey) -> Option<PlayerId> {
        self.by_token.get(&key.0).copied().filter(|&id| self[id].ssh_keys().any(|held| held == key))
    }

    pub fn has_session_anywhere(&self, id: PlayerId) -> bool {
        !self.idle.contains(&id) || self[id].node.is_some()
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
            ssh_keys: self[id].ssh_keys().collect(),
        }
    }

    pub fn preferences(&self, id: PlayerId) -> Preferences {
        let Profile { lang, color, bell, is_program, .. } = self[id].profile;
        Preferences { lang, color, bell, is_program }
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
            let guest = self.guest_names.next();
            self.set_name(holder, guest);
        }
        self.set_name(id, name);
    }

    /// Beyond the limit it ends the oldest. A token that they hold already can only become exposed.
    /// An ssh key leaves any other player, as it will in the store.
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
        if tokens.iter().filter(|it| !it.is_ssh_key).count() > limits::TOKENS
            && let Some(oldest) = tokens.iter().position(|it| !it.is_ssh_key)
        {
            let oldest = tokens.remove(oldest);
            self.by_token.remove(&oldest.hash);
        }
        if let Some(other) = self.by_token.insert(token.hash, id) {
            self.player_mut(other).tokens.retain(|held| held.hash != token.hash);
        }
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

    /// In a cluster even a guest with no token is stored, so that other nodes can find them by name.
    pub fn set_connection(&mut self, id: PlayerId, conn: ConnId, address: Option<Address>) {
        let player = self.player_mut(id);
        (player.conn, player.address) = (Some(conn), address);
        if self.is_shared() && !self[id].is_stored {
            self.mark_dirty(id);
        }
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
        if self[id].is_lost {
            return;
        }
        if self.player_mut(id).node.take().is_some() {
            self.mark_dirty(id);
        }
        let Player { name, profile, tokens, is_stored, .. } = &*self.players[&id];
        if profile.account.is_some() {
            return;
        }
        if tokens.is_empty() && !is_stored {
            self.guest_names.release(name);
            self.dirty.remove(&id);
            self.remove(id);
        } else {
            let kept = if tokens.is_empty() {
                Duration::ZERO
            } else if tokens.iter().any(|token| token.is_ssh_key) {
                limits::ABSENT_PLAYER_WITH_KEY_KEPT
            } else {
                limits::ABSENT_PLAYER_KEPT
            };
            self.player_mut(id).expires_at = Some(now + kept);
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
        batch.counters.guests_named = self.guest_names.latest;
    }

    /// To be called only while no batch is being committed.
    pub fn evict_idle(&mut self) {
        for id in self.idle.difference(&self.dirty).copied().collect::<Vec<_>>() {
            self.remove(id);
        }
    }

    fn row(&self, id: PlayerId) -> PlayerRow {
        let Player { name, profile, tokens, expires_at, address, node, epoch, .. } = &self[id];
        PlayerRow {
            id,
            name: name.clone(),
            registered: profile.account.is_some(),
            sanctioned: profile.muted || profile.is_banned(),
            expires_at: *expires_at,
            left_from: expires_at.and(*address),
            guest_number: self.guest_names.future_number(name),
            node: *node,
            epoch: *epoch,
            table: None,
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
            || (self.is_durable && !player.tokens.is_empty())
            || self.is_shared();
        if needs_row && !player.is_unreadable && !player.is_lost && self.dirty.insert(id) {
            self.payers.push(payer);
        }
    }

    fn holders(&self, name: &str) -> impl Iterator<Item = PlayerId> {
        NameKey::all_of(name).into_iter().filter_map(|key| self.by_name.get(&key).copied())
    }

    fn set_name(&mut self, id: PlayerId, name: Name) {
        let old = std::mem::replace(&mut self.player_mut(id).name, name.clone());
        self.release_keys(id, &old);
        self.guest_names.release(&old);
        self.guest_names.take(&name);
        self.by_name.extend(name.keys().map(|key| (key, id)));
        self.mark_dirty(id);
    }

    fn insert(&mut self, id: PlayerId, mut player: Player) {
        // Accounts that are older than a key may share it.
        for key in player.name.keys() {
            self.by_name.entry(key).or_insert(id);
        }
        // An ssh key may have moved since the row was read.
        player.tokens.retain(|token| *self.by_token.entry(token.hash).or_insert(id) == id);
        self.players.insert(id, Box::new(player));
    }

    fn remove(&mut self, id: PlayerId) {
        self.release_keys_and_tokens(id);
        self.players.remove(&id);
        self.idle.remove(&id);
    }

    fn release_keys_and_tokens(&mut self, id: PlayerId) {
        let Some(player) = self.players.get(&id) else { return };
        for token in &player.tokens {
            if self.by_token.get(&token.hash) == Some(&id) {
                self.by_token.remove(&token.hash);
            }
        }
        self.release_keys(id, &player.name.clone());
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
