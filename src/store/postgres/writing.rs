//! Stores one batch's changes and mail, in a few statements over arrays.

use super::db::Db;
use super::moment::Moment;
use super::{archive, players, ratings, tables, tournaments};
use crate::engine::{Batch, Change, Committed, StoredReports};
use crate::limits;
use crate::store::contract::{Error, Retention};

pub fn write(
    db: &mut Db,
    own: i64,
    batch: &Batch,
    retention: Retention,
    now: Moment,
) -> Result<Committed, Error> {
    let (seconds, mut rows) = (now.unix / 1000, Vec::new());
    for change in &batch.changes {
        match change {
            Change::Player(row) => rows.push(row.as_ref()),
            Change::Tournament(row) => tournaments::write(db, row, seconds)?,
            Change::Ban(address) => db.execute(
                "INSERT INTO bans VALUES ($1) ON CONFLICT DO NOTHING",
                &[&address.to_string()],
            )?,
            Change::Unban(address) => {
                db.execute("DELETE FROM bans WHERE address = $1", &[&address.to_string()])?
            }
            _ => {}
        }
    }
    let superseded = players::write(db, rows, now)?;
    write_mail(db, own, &batch.mail)?;
    let finished = tables::write(db, own, &batch.changes, seconds)?;
    let mut committed =
        Committed { superseded, bytes_written: size(batch), ..Committed::default() };
    let (games, logs): (Vec<_>, Vec<_>) = archive::keep_new(db, finished)?.into_iter().unzip();
    if !games.is_empty() {
        let games = ratings::admit(db, &games, seconds, &mut committed)?;
        archive::write(db, &games, &logs, seconds)?;
        archive::forget_old(db, retention, seconds, games.len())?;
        // Other nodes may wait for these rows, so they are locked last.
        ratings::count(db, &games, &mut committed)?;
    }
    Ok(committed)
}

fn write_mail(db: &mut Db, own: i64, mail: &[StoredReports]) -> Result<(), Error> {
    if mail.is_empty() {
        return Ok(());
    }
    let (receivers, starts): (Vec<_>, Vec<_>) =
        mail.iter().map(|it| (it.node.0 as i64, it.offset as i64)).unzip();
    let bytes: Vec<_> = mail.iter().map(|it| &it.bytes[..]).collect();
    let sql = "INSERT INTO mail SELECT $1, * FROM unnest($2::bigint[], $3::bigint[], $4::bytea[])";
    db.execute(sql, &[&own, &receivers, &starts, &bytes])
}

/// About what it adds to the write-ahead log, which PostgreSQL does not tell of one transaction.
fn size(batch: &Batch) -> usize {
    let changes = batch.changes.iter().map(|change| match change {
        Change::Player(_) => limits::PLAYER_ROW_BYTES,
        Change::Table(row) => row.state.len(),
        Change::Logged(_, log) => log.len(),
        Change::Finished(game) => game.log_bytes,
        _ => 0,
    });
    changes.chain(batch.mail.iter().map(|mail| mail.bytes.len())).sum()
}
