//! Who is alive, what the dead had left to say, and this node's share of their tables.

use super::db::Db;
use super::{fence, tables};
use crate::engine::{
    Adopted, Home, NodeId, PlayerId, RollCall, RollCallRequest, StoredReports, TableId,
};
use crate::limits;
use crate::store::contract::Error;
use crate::text::untrusted::Name;

pub fn call(db: &mut Db, own: i64, request: &RollCallRequest, now: i64) -> Result<RollCall, Error> {
    fence::fence_the_silent(db, own, now)?;
    fence::fence_the_deaf(db, own, request.hearing, now)?;
    let adopted = adopt(db, own, request.table_version)?;
    // Others may fence meanwhile, so all the rest is as of this generation, which covers what was adopted.
    let sql = "SELECT generation, (SELECT count FROM accounts), (SELECT count(*) FROM tables WHERE node IS NULL),
               ARRAY(SELECT id FROM nodes WHERE fenced_in IS NULL), ARRAY(SELECT address FROM bans) FROM cluster";
    let state = db.query(sql, &[])?.pop().ok_or(Error::Damaged)?;
    let (generation, nodes): (i64, Vec<i64>) = (state.get(0), state.get(3));
    let known = request.generation as i64;
    forget_delivered(db, own, request, &nodes)?;
    Ok(RollCall {
        generation: generation as u64,
        mail: if generation > known { last_mail(db, own, known, generation)? } else { Vec::new() },
        nodes: nodes.into_iter().map(|id| NodeId(id as u64)).collect(),
        adopted,
        taken: taken(db, own)?,
        accounts: state.get::<_, i64>(1) as usize,
        orphans: state.get::<_, i64>(2) as usize,
        banned: state.get::<_, Vec<&str>>(4).iter().filter_map(|it| it.parse().ok()).collect(),
    })
}

/// Each of the living has a share by the table's id. What one does not soon take, any may.
/// A tournament's tables go with it, unless it is gone.
fn adopt(db: &mut Db, own: i64, version: u32) -> Result<Vec<Adopted>, Error> {
    let sql = "WITH living AS (SELECT count(*) AS count, count(*) FILTER (WHERE id < $1) AS rank FROM nodes WHERE fenced_in IS NULL)
               UPDATE tables SET node = $1, orphaned_at = NULL WHERE id = ANY (ARRAY(
                   SELECT id FROM tables, living WHERE node IS NULL AND version <= $2
                   AND NOT EXISTS (SELECT FROM tables AS tournament WHERE tables.id > $4 AND tables.id % $5 > 0
                                   AND tournament.id = tables.id - tables.id % $5)
                   AND ((id + id / $5) % count = rank OR orphaned_at < now() - interval '2 seconds')
                   LIMIT $3 FOR UPDATE OF tables SKIP LOCKED
               )) RETURNING id, number, version, state, behind, stopped_at";
    let (first, span) = (TableId::FIRST_OF_TOURNAMENTS as i64, TableId::PER_TOURNAMENT as i64);
    let most = limits::ADOPTIONS_AT_ONCE as i64;
    let mut rows = db.query(sql, &[&own, &(version as i32), &most, &first, &span])?;
    let ids: Vec<i64> = rows.iter().map(|row| row.get(0)).collect();
    for id in ids.into_iter().filter(|&id| TableId(id as u64).as_tournament().is_some()) {
        let sql = "UPDATE tables SET node = $1, orphaned_at = NULL WHERE id > $2 AND id < $3
                   RETURNING id, number, version, state, behind, stopped_at";
        rows.extend(db.query(sql, &[&own, &id, &(id + span)])?);
    }
    let mut adopted = Vec::new();
    for row in rows.iter().map(tables::row) {
        let sql = "SELECT player, coalesce(name, ''), node, epoch FROM memberships LEFT JOIN players ON id = player
                   WHERE table_id = $1 ORDER BY seq";
        let people = db.query(sql, &[&(row.id.0 as i64)])?.into_iter().map(|person| {
            let home = person.get::<_, Option<i64>>(2).map(|node| Home {
                node: NodeId(node as u64),
                epoch: person.get::<_, i64>(3) as u64,
            });
            (PlayerId(person.get::<_, i64>(0) as u64), Name::stored(person.get(1)), home)
        });
        adopted.push(Adopted { people: people.collect(), row });
    }
    Ok(adopted)
}

fn taken(db: &mut Db, own: i64) -> Result<Vec<(PlayerId, Home)>, Error> {
    let rows =
        db.query("DELETE FROM taken WHERE from_node = $1 RETURNING player, node, epoch", &[&own])?;
    let read = |row: &tokio_postgres::Row| {
        let [player, node, epoch] = [0, 1, 2].map(|column| row.get::<_, i64>(column) as u64);
        (PlayerId(player), Home { node: NodeId(node), epoch })
    };
    Ok(rows.iter().map(read).collect())
}

fn last_mail(
    db: &mut Db,
    own: i64,
    known: i64,
    generation: i64,
) -> Result<Vec<StoredReports>, Error> {
    let sql = "SELECT sender, start, bytes FROM nodes JOIN mail ON sender = id AND receiver = $1
               WHERE fenced_in > $2 AND fenced_in <= $3 ORDER BY fenced_in, start";
    let mail = db.query(sql, &[&own, &known, &generation])?.into_iter().map(|row| StoredReports {
        node: NodeId(row.get::<_, i64>(0) as u64),
        offset: row.get::<_, i64>(1) as u64,
        bytes: row.get::<_, Vec<u8>>(2).into(),
    });
    Ok(mail.collect())
}

/// Mail goes once its receiver has it, or is dead.
fn forget_delivered(
    db: &mut Db,
    own: i64,
    request: &RollCallRequest,
    alive: &[i64],
) -> Result<(), Error> {
    let delivered = request.delivered.iter().map(|&(node, bytes)| {
        let node = node.0 as i64;
        (node, if alive.contains(&node) { bytes as i64 } else { i64::MAX })
    });
    let (receivers, bytes): (Vec<_>, Vec<_>) = delivered.unzip();
    let sql = "WITH sent AS (
                   DELETE FROM mail USING unnest($2::bigint[], $3::bigint[]) AS delivered (node, up_to)
                   WHERE sender = $1 AND receiver = node AND start < up_to AND start + length(bytes) <= up_to
               ) DELETE FROM mail WHERE receiver = $1 AND sender IN (
                   SELECT id FROM nodes WHERE fenced_in <= $4 AND fenced_in > (SELECT joined_in FROM nodes WHERE id = $1)
               )";
    db.execute(sql, &[&own, &receivers, &bytes, &(request.generation as i64)])
}
