//! The store that the nodes of a cluster share.

mod archive;
mod claims;
mod db;
mod fence;
mod import;
mod migrations;
mod moment;
mod players;
mod ratings;
mod roll_call;
mod tables;
#[cfg(test)]
mod tests;
mod tournaments;
mod writing;

use std::time::Duration;

pub use db::PostgresUrl;
pub use import::import;

use super::contract::{Error, Retention, Selection, Store};
use crate::engine::{Batch, Committed, Counters, NodeId, Query, Rows, Snapshot};
use crate::games::Logged;
use crate::limits;
use db::Db;
use fence::Fence;
use moment::Moment;

pub struct Postgres {
    db: Db,
    retention: Retention,
    lease: Duration,
    /// Set once this is a node's connection.
    fence: Option<Fence>,
    /// Of the last batch.
    last: (Counters, i64),
}

impl Postgres {
    /// The first to come makes the schema. [`Store::snapshot`] then joins the cluster.
    pub fn open(url: &PostgresUrl, retention: Retention, lease: Duration) -> Result<Self, Error> {
        let mut db = Db::connect(&url.clone().for_writing())?;
        migrations::run(&mut db)?;
        Ok(Postgres { db, retention, lease, fence: None, last: Default::default() })
    }

    /// A standby may lag, so even this goes to the primary.
    pub fn open_to_read(url: &PostgresUrl) -> Result<Self, Error> {
        let mut db = Db::connect(&url.clone().for_writing())?;
        migrations::check(&mut db)?;
        let (retention, lease, last) = Default::default();
        Ok(Postgres { db, retention, lease, fence: None, last })
    }

    /// It tells this tavern from any other on the same bus.
    pub fn tavern_id(&mut self) -> Result<String, Error> {
        self.db.one("SELECT id::text FROM cluster", &[])
    }

    /// Those whose leases have not run out.
    pub fn living_nodes(&mut self) -> Result<Vec<NodeId>, Error> {
        let sql = "SELECT id FROM nodes WHERE fenced_in IS NULL AND renewed_at + lease > now() ORDER BY id";
        Ok(self.db.column::<i64>(sql, &[])?.into_iter().map(|id| NodeId(id as u64)).collect())
    }

    fn read(&mut self, query: &Query) -> Result<Rows, Error> {
        let db = &mut self.db;
        match query {
            &Query::Careers(player) => ratings::of_player(db, player).map(Rows::Careers),
            Query::Top { games, places } => {
                let top = |&game| Ok((game, ratings::top(db, game, *places)?));
                games.iter().map(top).collect::<Result<_, _>>().map(Rows::Top)
            }
            &Query::History { player, page } => {
                archive::history(db, player, page).map(Rows::History)
            }
            &Query::Tournaments { page } => tournaments::list(db, page).map(Rows::Tournaments),
            &Query::Tournament(number) => tournaments::find(db, number).map(Rows::Tournament),
            Query::Replay { id, reader, page, .. } => {
                archive::replay(db, id.as_deref(), *reader, *page).map(Rows::Replay)
            }
        }
    }
}

impl Store for Postgres {
    fn snapshot(&mut self) -> Result<Snapshot, Error> {
        let (fence, snapshot) = Fence::join(&mut self.db, self.lease)?;
        self.fence = Some(fence);
        Ok(snapshot)
    }

    fn host_key(&mut self, fresh: &str) -> Result<String, Error> {
        self.db
            .execute("INSERT INTO ssh_host_key VALUES ($1) ON CONFLICT DO NOTHING", &[&fresh])?;
        self.db.one("SELECT pem FROM ssh_host_key", &[])
    }

    /// The changes are committed first. Claims compete with other nodes', so they have a transaction of their own.
    fn commit(&mut self, batch: &Batch, now: i64) -> Result<Committed, Error> {
        let (db, fence) = (&mut self.db, self.fence.as_mut().ok_or(Error::Fenced)?);
        let (own, retention, counters) = (fence.id(), self.retention, batch.counters);
        let moment = Moment { node: counters.now, unix: now * 1000 };
        self.last = (counters, now);

        let mut committed = Committed::default();
        if !batch.changes.is_empty() || !batch.mail.is_empty() {
            committed = fence
                .transact(db, counters, |db| writing::write(db, own, batch, retention, moment))?;
        }
        if batch.tournaments_to_number > 0 {
            committed.tournament_numbers = fence.transact(db, counters, |db| {
                tournaments::next_numbers(db, batch.tournaments_to_number)
            })?;
        }
        if batch.claims.is_empty() && batch.roll_call.is_none() && batch.lookups.is_empty() {
            return Ok(committed);
        }
        (committed.verdicts, committed.found, committed.roll_call) =
            fence.transact(db, counters, |db| {
                let verdicts = claims::decide(db, own, &batch.claims, moment)?;
                let found = players::find(db, &batch.lookups, moment)?;
                let Some(request) = &batch.roll_call else { return Ok((verdicts, found, None)) };
                players::forget_expired(db, moment)?;
                claims::forget_paid_guesses(db, moment)?;
                ratings::forget_past_days(db, now)?;
                tournaments::forget_old(db)?;
                archive::forget_old(db, retention, now, limits::GAMES_FORGOTTEN_AT_ONCE)?;
                Ok((verdicts, found, Some(roll_call::call(db, own, request, now)?)))
            })?;
        Ok(committed)
    }

    fn query(&mut self, query: &Query) -> Result<Rows, Error> {
        match self.read(query) {
            Err(Error::Unavailable(_)) => self.db.reconnect().and_then(|()| self.read(query)),
            rows => rows,
        }
    }

    fn export(
        &mut self,
        selection: &Selection,
        visit: &mut dyn FnMut(Logged) -> Result<(), Error>,
    ) -> Result<(), Error> {
        archive::export(&mut self.db, selection, visit)
    }

    fn mend(&mut self) -> Result<bool, Error> {
        Ok(false)
    }

    /// The node fences itself, so that its tables are adopted without waiting for its lease.
    fn close(&mut self) -> Result<(), Error> {
        let (Some(mut own), (counters, now)) = (self.fence.take(), self.last) else {
            return Ok(());
        };
        let node = own.id();
        match own.transact(&mut self.db, counters, |db| fence::fence(db, node, now)) {
            Err(Error::Fenced) => Ok(()),
            closed => closed,
        }
    }
}
