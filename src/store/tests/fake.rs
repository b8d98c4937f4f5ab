//! A cluster's database in memory, for the simulation. `cluster.rs` holds it and PostgreSQL to the same tests.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use crate::engine::{
    Address, Adopted, Batch, Change, Claim, Committed, Hearing, Home, Lookup, NodeId, NumberClaim,
    PlayerId, PlayerRow, Query, RateLimit, RollCall, RollCallRequest, Rows, Snapshot,
    StoredReports, TableClock, TableId, TableLocation, TableRow, Time, TournamentNumber, Verdict,
};
use crate::games::Logged;
use crate::limits;
use crate::store::contract::{Error, Retention, Selection, Store};
use crate::store::{Sqlite, guesses};
use crate::text::untrusted::{Name, NameKey};

#[derive(Clone)]
pub struct FakeDatabase(Arc<Mutex<Data>>);

pub struct FakeStore {
    database: FakeDatabase,
    node: NodeId,
}

/// Guests never expire here. Logs, finished games, ratings and looking up tournaments are left to SQLite.
pub struct Data {
    pub now: Time,
    pub tables: BTreeMap<TableId, (Option<NodeId>, TableRow)>,
    pub archive: Sqlite,
    lease: Duration,
    generation: u64,
    nodes: BTreeMap<NodeId, NodeRow>,
    players: BTreeMap<PlayerId, PlayerRow>,
    names: HashMap<NameKey, PlayerId>,
    memberships: Vec<(TableId, PlayerId)>,
    /// Each with its sender.
    mail: Vec<(NodeId, StoredReports)>,
    /// Each with the node that they were claimed from.
    taken: Vec<(NodeId, PlayerId, Home)>,
    banned: BTreeSet<Address>,
    guesses: HashMap<(PlayerId, Option<Address>), RateLimit>,
    orphaned_at: Time,
    guests_named: u64,
    tournaments_opened: u32,
}

#[derive(Clone, Copy)]
struct NodeRow {
    slot: u64,
    renewed_at: Time,
    steady_since: Time,
    hearing: (Hearing, Time),
    time: Time,
    fenced_in: Option<u64>,
}

const STEP: u64 = limits::NODES + 1;

impl FakeDatabase {
    pub fn new(lease: Duration) -> Self {
        FakeDatabase(Arc::new(Mutex::new(Data {
            now: Time::EPOCH,
            tables: BTreeMap::new(),
            archive: Sqlite::in_memory(Retention::default()).unwrap(),
            lease,
            generation: 0,
            nodes: BTreeMap::new(),
            players: BTreeMap::new(),
            names: HashMap::new(),
            memberships: Vec::new(),
            mail: Vec::new(),
            taken: Vec::new(),
            banned: BTreeSet::new(),
            guesses: HashMap::new(),
            orphaned_at: Time::EPOCH,
            guests_named: 0,
            tournaments_opened: 0,
        })))
    }

    pub fn data(&self) -> MutexGuard<'_, Data> {
        self.0.lock().unwrap()
    }

    pub fn connect(&self) -> FakeStore {
        FakeStore { database: self.clone(), node: NodeId::ALONE }
    }
}

impl Store for FakeStore {
    fn snapshot(&mut self) -> Result<Snapshot, Error> {
        let data = &mut *self.database.data();
        let is_free = |slot: &u64| data.living().all(|node| data.nodes[&node].slot != *slot);
        let slot = (1..=limits::NODES).find(is_free).ok_or(Error::TooManyNodes)?;
        self.node = NodeId(data.nodes.len() as u64 + 1);
        let (renewed_at, steady_since) = (data.now, data.now);
        let row = NodeRow {
            slot,
            renewed_at,
            steady_since,
            hearing: (Hearing::Peers, data.now),
            time: Time::EPOCH,
            fenced_in: None,
        };
        data.nodes.insert(self.node, row);
        data.generation += 1;
        Ok(Snapshot::of_new_node(self.node, data.guests_named.next_multiple_of(STEP) + slot))
    }

    fn host_key(&mut self, fresh: &str) -> Result<String, Error> {
        self.database.data().archive.host_key(fresh)
    }

    fn commit(&mut self, batch: &Batch, now: i64) -> Result<Committed, Error> {
        let (data, own) = (&mut *self.database.data(), self.node);
        let node =
            data.nodes.get_mut(&own).filter(|it| it.fenced_in.is_none()).ok_or(Error::Fenced)?;
        if data.now - node.renewed_at > data.lease * 3 / 4 {
            node.steady_since = data.now;
        }
        (node.renewed_at, node.time) = (data.now, batch.counters.now);
        data.guests_named = data.guests_named.max(batch.counters.guests_named);

        let mut committed = data.archive.commit(&for_archive(batch), now)?;
        for change in &batch.changes {
            committed.superseded.extend(data.apply(own, change));
        }
        data.mail.extend(batch.mail.iter().map(|mail| (own, mail.clone())));
        let (claims, verdicts) = (&batch.claims, &mut committed.verdicts);
        verdicts.players = claims.players.iter().map(|claim| data.decide(own, claim)).collect();
        verdicts.numbers = claims.numbers.iter().map(|&it| data.claim_number(own, it)).collect();
        verdicts.tables = claims.tables.iter().map(|&table| data.owner(table)).collect();
        committed.tournament_numbers = (0..batch.tournaments_to_number)
            .map(|_| {
                data.tournaments_opened += 1;
                TournamentNumber(data.tournaments_opened)
            })
            .collect();
        committed.found = batch.lookups.iter().flat_map(|lookup| data.find(lookup)).collect();
        committed.roll_call = batch.roll_call.as_ref().map(|request| data.call_roll(own, request));
        Ok(committed)
    }

    fn query(&mut self, query: &Query) -> Result<Rows, Error> {
        self.database.data().archive.query(query)
    }

    fn export(
        &mut self,
        selection: &Selection,
        visit: &mut dyn FnMut(Logged) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.database.data().archive.export(selection, visit)
    }

    fn mend(&mut self) -> Result<bool, Error> {
        Ok(false)
    }

    fn close(&mut self) -> Result<(), Error> {
        self.database.data().fence(self.node);
        Ok(())
    }
}

fn for_archive(batch: &Batch) -> Batch {
    let changes = batch.changes.iter().filter_map(|change| match change {
        Change::Tournament(row) => Some(Change::Tournament(row.clone())),
        Change::Table(row) if row.number.is_none() => Some(Change::Table(row.clone())),
        Change::Logged(table, log) => Some(Change::Logged(*table, log.clone())),
        Change::Finished(game) => Some(Change::Finished(game.clone())),
        Change::TableClosed(table) => Some(Change::TableClosed(*table)),
        Change::Player(row) if row.registered => Some(Change::Player(row.clone())),
        _ => None,
    });
    Batch { changes: changes.collect(), ..Batch::default() }
}

impl Data {
    fn living(&self) -> impl Iterator<Item = NodeId> {
        self.nodes.iter().filter(|(_, row)| row.fenced_in.is_none()).map(|(&node, _)| node)
    }

    /// Returns a player who was superseded.
    fn apply(&mut self, own: NodeId, change: &Change) -> Option<PlayerId> {
        let owned = |table: &TableId| {
            let owner = self.tables.get(table).map(|(owner, _)| *owner);
            assert_eq!(owner, Some(Some(own)), "a node wrote to a table that is not its own");
        };
        match change {
            Change::Player(row)
                if self.players.get(&row.id).is_some_and(|it| it.epoch != row.epoch) =>
            {
                return Some(row.id);
            }
            Change::Player(row) => self.write_player(PlayerRow::clone(row)),
            Change::Tournament(_) => {}
            Change::Table(row) => {
                // A tournament claims no number first.
                if row.number.is_some() || self.tables.contains_key(&row.id) {
                    owned(&row.id);
                }
                self.tables.insert(row.id, (Some(own), row.clone()));
            }
            Change::Logged(table, _) => owned(table),
            Change::Finished(game) => owned(&game.table),
            &Change::Joined(table, player) | &Change::Left(table, player) => {
                owned(&table);
                self.memberships.retain(|&pair| pair != (table, player));
                self.memberships
                    .extend(matches!(change, Change::Joined(..)).then_some((table, player)));
            }
            Change::TableClosed(table) | Change::TableSetAside { table, .. } => {
                owned(table);
                self.tables.remove(table);
                self.memberships.retain(|(at, _)| at != table);
            }
            &Change::Ban(address) => drop(self.banned.insert(address)),
            Change::Unban(address) => drop(self.banned.remove(address)),
        }
        None
    }

    fn write_player(&mut self, row: PlayerRow) {
        self.names.retain(|_, holder| *holder != row.id);
        for key in row.name.keys() {
            assert_eq!(self.names.insert(key, row.id), None, "two players are named {}", row.name);
        }
        for key in row.tokens.iter().filter(|token| token.is_ssh_key) {
            for other in self.players.values_mut() {
                other.tokens.retain(|held| held.hash != key.hash);
            }
        }
        self.players.insert(row.id, row);
    }

    fn is_absent_guest(&self, id: PlayerId) -> bool {
        self.players[&id].expires_at.is_some() && self.memberships.iter().all(|it| it.1 != id)
    }

    fn find(&self, lookup: &Lookup) -> Vec<PlayerRow> {
        let is_wanted = |row: &&PlayerRow| match lookup {
            Lookup::Id(id) => row.id == *id,
            Lookup::Name(key) => self.names.get(key) == Some(&row.id),
            Lookup::Token(hash) => row.tokens.iter().any(|token| token.hash == *hash),
            Lookup::Sanctioned => row.sanctioned,
        };
        let never = Time::from_millis(1 << 50);
        let read = |row: &PlayerRow| PlayerRow {
            expires_at: self.is_absent_guest(row.id).then_some(never),
            table: self
                .memberships
                .iter()
                .rev()
                .filter(|it| it.1 == row.id)
                .find_map(|it| self.tables[&it.0].1.number),
            ..row.clone()
        };
        self.players.values().filter(is_wanted).map(read).collect()
    }

    fn decide(&mut self, own: NodeId, claim: &Claim) -> Verdict {
        match claim {
            Claim::Player(id) => {
                let Some(row) = self.players.get_mut(id) else { return Verdict::Denied };
                let last = row.node.replace(own);
                row.epoch += u64::from(last != Some(own));
                let home = Home { node: own, epoch: row.epoch };
                self.taken.extend(last.filter(|&last| last != own).map(|last| (last, *id, home)));
                row.expires_at = None;
                let seats = self.memberships.iter().filter(|it| it.1 == *id);
                Verdict::Player(
                    row.clone().into(),
                    seats.map(|it| self.tables[&it.0].1.clone()).collect(),
                )
            }
            Claim::Name(id, name) => {
                let keys = name.keys();
                let holders =
                    keys.iter().filter_map(|key| self.names.get(key)).filter(|&it| it != id);
                let holders: BTreeSet<_> = holders.copied().collect();
                if self.players[id].node != Some(own)
                    || !holders.iter().all(|&it| self.is_absent_guest(it))
                {
                    return Verdict::Denied;
                }
                for guest in holders {
                    self.guests_named = (self.guests_named + 1).next_multiple_of(STEP);
                    let (row, name) =
                        (self.players[&guest].clone(), Name::guest(self.guests_named));
                    self.write_player(PlayerRow { name, epoch: row.epoch + 1, ..row });
                }
                self.names.extend(keys.map(|key| (key, *id)));
                Verdict::Granted
            }
            &Claim::Guess(guess) => {
                let keys = [(guess.account, None), (guess.account, Some(guess.from))];
                let mut debts = keys.map(|key| self.guesses.get(&key).copied().unwrap_or_default());
                let verdict = guesses::judge(guess, &mut debts, self.now);
                self.guesses.extend(keys.into_iter().zip(debts));
                verdict
            }
        }
    }

    fn claim_number(
        &mut self,
        own: NodeId,
        NumberClaim { number, table }: NumberClaim,
    ) -> Option<TableLocation> {
        let holder = self.tables.values().find(|(_, row)| row.number == Some(number));
        let id = holder.map(|(_, row)| row.id).or(table)?;
        let row = TableRow {
            id,
            number: Some(number),
            version: 0,
            state: String::new(),
            clock: TableClock::default(),
        };
        self.tables.entry(id).or_insert((Some(own), row));
        self.owner(id)
    }

    fn owner(&self, table: TableId) -> Option<TableLocation> {
        self.tables.get(&table).map(|&(node, _)| TableLocation { table, node })
    }

    fn fence(&mut self, node: NodeId) {
        self.generation += 1;
        let row = self.nodes.get_mut(&node).unwrap();
        row.fenced_in = Some(self.generation);
        self.orphaned_at = self.now;
        self.tables.retain(|_, (owner, table)| *owner != Some(node) || !table.state.is_empty());
        for (owner, table) in self.tables.values_mut().filter(|(owner, _)| *owner == Some(node)) {
            *owner = None;
            table.clock.set_stopped(true, row.time);
        }
        for player in self.players.values_mut().filter(|player| player.node == Some(node)) {
            (player.node, player.expires_at) = (None, (!player.registered).then_some(self.now));
        }
    }

    fn call_roll(&mut self, own: NodeId, request: &RollCallRequest) -> RollCall {
        let row = self.nodes.get_mut(&own).unwrap();
        if row.hearing.0 != request.hearing {
            row.hearing = (request.hearing, self.now);
        }
        let row = *row;
        for node in self.living().filter(|&node| node != own).collect::<Vec<_>>() {
            let other = self.nodes[&node];
            let is_past = |since: Time| since.max(row.steady_since) + self.lease < self.now;
            let is_deaf = other.hearing.0 < row.hearing.0
                && is_past(other.hearing.1.max(row.hearing.1).max(other.steady_since));
            if is_past(other.renewed_at) || is_deaf {
                self.fence(node);
            }
        }
        let nodes: Vec<_> = self.living().collect();
        let is_overdue = self.now - self.orphaned_at > Duration::from_secs(2);
        let mut adopted = Vec::new();
        let mut tournaments = BTreeMap::new();
        for (id, (owner, row)) in &mut self.tables {
            let share = (id.0 + id.0 / TableId::PER_TOURNAMENT) as usize % nodes.len();
            let mut is_share = is_overdue || nodes[share] == own;
            if let Some(number) = id.as_tournament() {
                tournaments.insert(number, is_share);
            }
            if let Some(&with_its_tournament) = id.tournament().and_then(|it| tournaments.get(&it))
            {
                is_share = with_its_tournament;
            }
            if owner.is_none() && row.version <= request.table_version && is_share {
                *owner = Some(own);
                let people =
                    self.memberships.iter().filter(|it| it.0 == *id).map(|&(_, player)| {
                        let row = self.players.get(&player);
                        let home =
                            row.and_then(|it| Some(Home { node: it.node?, epoch: it.epoch }));
                        (player, row.map_or(Name::stored(""), |it| it.name.clone()), home)
                    });
                adopted.push(Adopted { row: row.clone(), people: people.collect() });
            }
        }
        self.mail.retain(|(sender, mail)| {
            let end = mail.offset + mail.bytes.len() as u64;
            let has_it = |&(node, bytes): &(NodeId, u64)| node == mail.node && end <= bytes;
            nodes.contains(&mail.node) && !(*sender == own && request.delivered.iter().any(has_it))
        });
        let fenced_in = |node: &NodeId| self.nodes[node].fenced_in;
        let for_this = self.mail.iter().filter(|(sender, mail)| {
            mail.node == own && fenced_in(sender).is_some_and(|it| it > request.generation)
        });
        let mut mail: Vec<_> =
            for_this.map(|(node, it)| StoredReports { node: *node, ..it.clone() }).collect();
        mail.sort_by_key(|mail| fenced_in(&mail.node));
        RollCall {
            generation: self.generation,
            nodes,
            mail,
            adopted,
            taken: self.taken.extract_if(.., |it| it.0 == own).map(|it| (it.1, it.2)).collect(),
            orphans: self.tables.values().filter(|(owner, _)| owner.is_none()).count(),
            banned: self.banned.clone(),
            accounts: self.players.values().filter(|player| player.registered).count(),
        }
    }
}
