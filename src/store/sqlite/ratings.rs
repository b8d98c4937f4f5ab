//! Careers, which change in the transaction that archives a game.

use std::borrow::Cow;

use rusqlite::{Connection, Row};

use super::sql::{execute, select, text};
use crate::engine::{Career, Committed, Contestant, Finished, PlayerId};
use crate::games::GameKind;
use crate::store::contract::Error;
use crate::store::ratings;
use crate::store::ratings::DailyCount;

/// Returns the game as it is to be archived, which is unrated if it is over the day's limit.
pub fn admit<'a>(
    db: &Connection,
    finished: &'a Finished,
    now: i64,
    committed: &mut Committed,
) -> Result<Cow<'a, Finished>, Error> {
    let Some(set) = finished.rated_set() else { return Ok(Cow::Borrowed(finished)) };
    execute(db, "DELETE FROM rated_sets WHERE ends_at <= ?1", [now])?;
    let sql = "SELECT games, ends_at FROM rated_sets WHERE key = ?1";
    let read = |row: &Row| Ok(DailyCount { games: row.get(0)?, ends_at: row.get(1)? });
    let mut count = select(db, sql, [set.key()], read)?.pop().unwrap_or_default();
    let admitted = count.admit(finished, now);
    execute(
        db,
        "REPLACE INTO rated_sets VALUES (?1, ?2, ?3)",
        (set.key(), count.games, count.ends_at),
    )?;
    committed.spent_sets.extend(count.wait(now).map(|wait| (set, wait)));
    Ok(admitted)
}

pub fn count(db: &Connection, finished: &Finished, committed: &mut Committed) -> Result<(), Error> {
    let (game, players) = (finished.record.game.name(), finished.ranked_players());
    let mut careers = Vec::new();
    for (player, _) in &players {
        let sql = "SELECT state FROM ratings WHERE player = ?1 AND game = ?2";
        careers.push(select(db, sql, (player.0, game), career)?.pop().unwrap_or_default());
    }
    committed.ratings.extend(ratings::count(finished, &mut careers));
    for ((player, _), career) in players.into_iter().zip(careers) {
        let state = serde_json::to_string(&career)?;
        execute(
            db,
            "REPLACE INTO ratings VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
            (player.0, game, career.played, career.is_established(), career.low_estimate(), state),
        )?;
    }
    Ok(())
}

pub fn of_player(db: &Connection, player: PlayerId) -> Result<Vec<(GameKind, Career)>, Error> {
    let sql = "SELECT state, game FROM ratings WHERE player = ?1";
    let rows = select(db, sql, [player.0], |row| Ok((text(row, 1)?.parse().ok(), career(row)?)))?;
    Ok(rows.into_iter().filter_map(|(game, career)| Some((game?, career))).collect())
}

pub fn top(db: &Connection, game: GameKind, places: usize) -> Result<Vec<Contestant>, Error> {
    let sql = "SELECT ratings.state, name, players.state FROM ratings JOIN players ON id = player
               WHERE game = ?1 AND played > 0 ORDER BY established DESC, low_estimate DESC, player LIMIT ?2";
    select(db, sql, (game.name(), places), |row| {
        Ok(ratings::contestant(text(row, 1)?, text(row, 2)?, career(row)?))
    })
}

fn career(row: &Row) -> Result<Career, Error> {
    Ok(ratings::career(text(row, 0)?))
}
