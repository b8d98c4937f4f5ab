//! A node's row: joining, the lease, and the fence that each of its transactions must pass.

use std::time::Duration;

use super::db::Db;
use crate::engine::{Counters, Hearing, NodeId, Snapshot};
use crate::limits;
use crate::store::contract::Error;

const RETRY_GAP: Duration = Duration::from_millis(200);

pub struct Fence {
    pub node: NodeId,
    lease: Duration,
    /// The number of the last transaction that is known to be committed.
    last_batch: i64,
    /// A break says nothing of the other nodes, since the database may have been down for them too.
    has_reconnected: bool,
}

impl Fence {
    /// Makes this a node of the cluster.
    pub fn join(db: &mut Db, lease: Duration) -> Result<(Fence, Snapshot), Error> {
        db.run("BEGIN")?;
        let generation = next_generation(db)?;
        let sql = "INSERT INTO nodes (slot, guests_named, lease, joined_in)
                   SELECT slot, (greatest(cluster.guests_named, (SELECT max(guests_named) FROM nodes)) + $1) / ($1 + 1) * ($1 + 1) + slot,
                          make_interval(secs => $2), $3
                   FROM cluster, generate_series(1, $1::bigint) AS slot
                   WHERE slot NOT IN (SELECT slot FROM nodes WHERE fenced_in IS NULL)
                   ORDER BY slot LIMIT 1 RETURNING id, guests_named";
        let joined =
            db.query(sql, &[&(limits::NODES as i64), &lease.as_secs_f64(), &generation])?;
        let joined = joined.first().ok_or(Error::TooManyNodes)?;
        let (node, guests_named) =
            (NodeId(joined.get::<_, i64>(0) as u64), joined.get::<_, i64>(1));
        let taken: Vec<i64> = db
            .column("SELECT guest_number FROM players WHERE guest_number > $1", &[&guests_named])?;
        db.run("COMMIT")?;

        let fence = Fence { node, lease, last_batch: 0, has_reconnected: false };
        fence.set_up_session(db)?;
        let guest_numbers = taken.into_iter().map(|number| number as u64).collect();
        Ok((fence, Snapshot { guest_numbers, ..Snapshot::of_new_node(node, guests_named as u64) }))
    }

    pub fn id(&self) -> i64 {
        self.node.0 as i64
    }

    /// Commits `work` once, behind the fence, however long the database is away.
    pub fn transact<T>(
        &mut self,
        db: &mut Db,
        counters: Counters,
        work: impl Fn(&mut Db) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut result = None;
        for attempt in 0u64.. {
            match self.attempt(db, counters, attempt > 0, &work, &mut result) {
                Err(Error::Unavailable(error)) if attempt == 0 => {
                    tracing::warn!(
                        error,
                        "a commit to PostgreSQL failed; play waits until one succeeds"
                    )
                }
                Err(Error::Unavailable(_)) => std::thread::sleep(RETRY_GAP),
                Err(error) => return Err(error),
                Ok(()) if attempt == 0 => break,
                Ok(()) => {
                    tracing::info!("PostgreSQL takes commits again");
                    break;
                }
            }
        }
        self.last_batch += 1;
        result.ok_or(Error::LostCommits)
    }

    /// `result` is that of the latest attempt to get as far as its commit.
    fn attempt<T>(
        &mut self,
        db: &mut Db,
        counters: Counters,
        is_retry: bool,
        work: impl Fn(&mut Db) -> Result<T, Error>,
        result: &mut Option<T>,
    ) -> Result<(), Error> {
        if is_retry && db.run("ROLLBACK").is_err() {
            db.reconnect()?;
            self.has_reconnected = true;
        }
        if is_retry {
            self.set_up_session(db)?;
        }
        db.run("BEGIN")?;
        let sql = "UPDATE nodes SET last_batch = last_batch + 1, time = $2, guests_named = greatest(guests_named, $3), renewed_at = now(),
                   steady_since = CASE WHEN $4 OR now() > renewed_at + lease * 0.75 THEN now() ELSE steady_since END
                   WHERE id = $1 AND fenced_in IS NULL RETURNING last_batch - 1";
        let (time, guests_named) = (counters.now.millis() as i64, counters.guests_named as i64);
        let found =
            db.column::<i64>(sql, &[&self.id(), &time, &guests_named, &self.has_reconnected]);
        match found?.pop() {
            None => Err(Error::Fenced),
            Some(last) if last == self.last_batch => {
                *result = Some(work(db)?);
                db.run("COMMIT")?;
                self.has_reconnected = false;
                Ok(())
            }
            // Only the reply to the commit was lost.
            Some(last) if last == self.last_batch + 1 => db.run("ROLLBACK"),
            Some(_) => Err(Error::LostCommits),
        }
    }

    /// A node that is paused in a transaction must not keep its locks from the others for long.
    fn set_up_session(&self, db: &mut Db) -> Result<(), Error> {
        db.run(&format!(
            "SET application_name = 'tavern node {}'; SET idle_in_transaction_session_timeout = {}",
            self.id(),
            (self.lease / 2).as_millis()
        ))
    }
}

/// Fences those whose leases have run out while this node could reach the database.
pub fn fence_the_silent(db: &mut Db, own: i64, now: i64) -> Result<(), Error> {
    let sql = "SELECT id FROM nodes WHERE fenced_in IS NULL AND id <> $1
               AND greatest(renewed_at, (SELECT steady_since FROM nodes WHERE id = $1)) + lease < now()";
    for node in db.column::<i64>(sql, &[&own])? {
        let sql = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database()
                   AND usename = current_user AND application_name = 'tavern node ' || $1::bigint";
        db.execute(sql, &[&node])?;
        let sql =
            "SELECT FROM nodes WHERE id = $1 AND fenced_in IS NULL AND renewed_at + lease < now()
                   FOR UPDATE SKIP LOCKED";
        if !db.query(sql, &[&node])?.is_empty() {
            tracing::warn!(node, "a node's lease has run out, so it is fenced");
            fence(db, node, now)?;
        }
    }
    Ok(())
}

/// Fences those who have heard less from the bus than this node has, for a whole lease.
pub fn fence_the_deaf(db: &mut Db, own: i64, hearing: Hearing, now: i64) -> Result<(), Error> {
    let sql =
        "UPDATE nodes SET hearing = $2, hearing_since = now() WHERE id = $1 AND hearing <> $2";
    db.execute(sql, &[&own, &(hearing as i16)])?;
    let sql = "SELECT other.id FROM nodes AS other, nodes AS own
        WHERE own.id = $1 AND other.fenced_in IS NULL AND other.hearing < own.hearing
            AND greatest(other.hearing_since, other.steady_since, own.hearing_since, own.steady_since)
                + other.lease < now()
        FOR UPDATE OF other SKIP LOCKED";
    for node in db.column::<i64>(sql, &[&own])? {
        tracing::warn!(node, "a node is cut off from the bus, so it is fenced");
        fence(db, node, now)?;
    }
    Ok(())
}

/// The node can commit no more. Its tables wait to be adopted, with their clocks where it left them.
pub fn fence(db: &mut Db, node: i64, now: i64) -> Result<(), Error> {
    let generation = next_generation(db)?;
    db.execute("UPDATE nodes SET fenced_in = $2 WHERE id = $1", &[&node, &generation])?;
    db.execute("DELETE FROM tables WHERE node = $1 AND state IS NULL", &[&node])?;
    db.execute("DELETE FROM taken WHERE from_node = $1", &[&node])?;
    let sql = "UPDATE tables SET node = NULL, orphaned_at = now(),
               stopped_at = coalesce(stopped_at, (SELECT time FROM nodes WHERE id = $1) - behind) WHERE node = $1";
    db.execute(sql, &[&node])?;
    let sql = "UPDATE players SET node = NULL, expires_at = CASE
                   WHEN registered THEN NULL
                   WHEN EXISTS (SELECT FROM tokens WHERE player = id AND is_ssh_key) THEN $2::bigint + $4
                   WHEN EXISTS (SELECT FROM tokens WHERE player = id) THEN $2::bigint + $3
                   ELSE $2 END
               WHERE id IN (SELECT id FROM players WHERE node = $1 ORDER BY id FOR UPDATE)";
    let [kept, kept_with_key] = [limits::ABSENT_PLAYER_KEPT, limits::ABSENT_PLAYER_WITH_KEY_KEPT]
        .map(|it| it.as_millis() as i64);
    db.execute(sql, &[&node, &(now * 1000), &kept, &kept_with_key])?;
    let sql = "DELETE FROM mail WHERE sender IN (SELECT id FROM nodes WHERE fenced_in IS NOT NULL)
               AND receiver NOT IN (SELECT id FROM nodes WHERE fenced_in IS NULL)";
    db.execute(sql, &[])
}

/// It also makes joins and fences take turns.
fn next_generation(db: &mut Db) -> Result<i64, Error> {
    db.one("UPDATE cluster SET generation = generation + 1 RETURNING generation", &[])
}
