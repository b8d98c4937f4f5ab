//! Careers, which change in the transaction that archives a game.
//!
//! Games that end on two nodes at once can share rows. So each kind of row is first locked, in order,
//! by a write that changes nothing.

use std::borrow::Cow;
use std::collections::BTreeMap;

use tokio_postgres::Row;

use super::db::Db;
use crate::engine::{Career, Committed, Contestant, Finished, PlayerId, RatedSet};
use crate::games::GameKind;
use crate::store::contract::Error;
use crate::store::ratings;
use crate::store::ratings::DailyCount;

/// Returns the games as they are to be archived: those over their day's limit are unrated.
pub fn admit<'a>(
    db: &mut Db,
    finished: &[&'a Finished],
    now: i64,
    committed: &mut Committed,
) -> Result<Vec<Cow<'a, Finished>>, Error> {
    let sets = finished.iter().filter_map(|game| game.rated_set());
    let mut counts: BTreeMap<_, _> = sets.map(|set| (set, DailyCount::default())).collect();
    if counts.is_empty() {
        return Ok(finished.iter().copied().map(Cow::Borrowed).collect());
    }
    let sql = "INSERT INTO rated_sets SELECT * FROM unnest($1::text[], $2::bigint[], $3::bigint[])
               ON CONFLICT (key) DO UPDATE SET games = rated_sets.games RETURNING games, ends_at";
    let stored = write_counts(db, sql, &counts)?;
    for (count, row) in counts.values_mut().zip(stored) {
        *count = DailyCount { games: row.get(0), ends_at: row.get(1) };
    }
    let admit = |&game: &&'a Finished| match game.rated_set() {
        Some(set) => counts.entry(set).or_default().admit(game, now),
        None => Cow::Borrowed(game),
    };
    let admitted = finished.iter().map(admit).collect();
    let sql = "INSERT INTO rated_sets SELECT * FROM unnest($1::text[], $2::bigint[], $3::bigint[])
               ON CONFLICT (key) DO UPDATE SET games = excluded.games, ends_at = excluded.ends_at";
    write_counts(db, sql, &counts)?;
    committed.spent_sets =
        counts.into_iter().filter_map(|(set, count)| Some((set, count.wait(now)?))).collect();
    Ok(admitted)
}

pub fn count(
    db: &mut Db,
    finished: &[Cow<Finished>],
    committed: &mut Committed,
) -> Result<(), Error> {
    let keys = |game: &Finished| {
        let name = game.record.game.name();
        game.ranked_players().into_iter().map(move |(player, _)| (player.0 as i64, name))
    };
    let all = finished.iter().flat_map(|game| keys(game));
    let mut careers: BTreeMap<_, _> = all.map(|key| (key, Career::default())).collect();
    if careers.is_empty() {
        return Ok(());
    }
    let sql = "INSERT INTO ratings SELECT * FROM unnest($1::bigint[], $2::text[], $3::integer[], $4::boolean[], $5::float8[], $6::text[])
               ON CONFLICT (player, game) DO UPDATE SET played = ratings.played RETURNING state";
    let stored = write_careers(db, sql, &careers)?;
    careers.values_mut().zip(&stored).for_each(|(held, row)| *held = career(row));
    for game in finished {
        let mut theirs: Vec<_> = keys(game).map(|key| careers[&key].clone()).collect();
        committed.ratings.extend(ratings::count(game, &mut theirs));
        careers.extend(keys(game).zip(theirs));
    }
    let sql = "INSERT INTO ratings SELECT * FROM unnest($1::bigint[], $2::text[], $3::integer[], $4::boolean[], $5::float8[], $6::text[])
               ON CONFLICT (player, game) DO UPDATE SET played = excluded.played, established = excluded.established,
                   low_estimate = excluded.low_estimate, state = excluded.state";
    write_careers(db, sql, &careers).map(drop)
}

pub fn forget_past_days(db: &mut Db, now: i64) -> Result<(), Error> {
    let sql = "DELETE FROM rated_sets WHERE key = ANY (ARRAY(SELECT key FROM rated_sets WHERE ends_at <= $1 FOR UPDATE SKIP LOCKED))";
    db.execute(sql, &[&now])
}

pub fn of_player(db: &mut Db, player: PlayerId) -> Result<Vec<(GameKind, Career)>, Error> {
    let rows =
        db.query("SELECT state, game FROM ratings WHERE player = $1", &[&(player.0 as i64)])?;
    Ok(rows
        .iter()
        .filter_map(|row| Some((row.get::<_, &str>(1).parse().ok()?, career(row))))
        .collect())
}

pub fn top(db: &mut Db, game: GameKind, places: usize) -> Result<Vec<Contestant>, Error> {
    let sql = "SELECT ratings.state, name, players.state FROM ratings JOIN players ON id = player
               WHERE game = $1 AND played > 0 ORDER BY established DESC, low_estimate DESC, player LIMIT $2";
    let rows = db.query(sql, &[&game.name(), &(places as i64)])?;
    Ok(rows.iter().map(|row| ratings::contestant(row.get(1), row.get(2), career(row))).collect())
}

/// `sql` takes each column of the table as an array.
fn write_counts(
    db: &mut Db,
    sql: &'static str,
    counts: &BTreeMap<RatedSet, DailyCount>,
) -> Result<Vec<Row>, Error> {
    let keys: Vec<_> = counts.keys().map(RatedSet::key).collect();
    let (games, ends): (Vec<_>, Vec<_>) = counts.values().map(|it| (it.games, it.ends_at)).unzip();
    db.query(sql, &[&keys, &games, &ends])
}

/// The same.
fn write_careers(
    db: &mut Db,
    sql: &'static str,
    careers: &BTreeMap<(i64, &'static str), Career>,
) -> Result<Vec<Row>, Error> {
    let (players, games): (Vec<_>, Vec<_>) = careers.keys().copied().unzip();
    let played: Vec<_> = careers.values().map(|it| it.played as i32).collect();
    let established: Vec<_> = careers.values().map(Career::is_established).collect();
    let estimates: Vec<_> = careers.values().map(Career::low_estimate).collect();
    let states: Vec<_> = careers.values().map(serde_json::to_string).collect::<Result<_, _>>()?;
    db.query(sql, &[&players, &games, &played, &established, &estimates, &states])
}

fn career(row: &Row) -> Career {
    ratings::career(row.get(0))
}
