//! Standings, which change in the transaction that archives a game.

use std::collections::{BTreeMap, BTreeSet};

use tokio_postgres::Row;

use super::db::Db;
use crate::engine::{Finished, NewRating, PlayerId, Standing, TableId};
use crate::games::GameKind;
use crate::store::contract::Error;
use crate::store::games::{self, GameResult};
use crate::text::untrusted::Name;

/// Returns the new ratings of those games that were rated.
pub fn count(
    db: &mut Db,
    finished: &[&Finished],
) -> Result<Vec<(TableId, PlayerId, NewRating)>, Error> {
    let keys = |game: &Finished| {
        let name = game.record.game.name();
        game.ranked_players().into_iter().map(move |(player, _)| (player.0 as i64, name))
    };
    let all: BTreeSet<_> = finished.iter().flat_map(|game| keys(game)).collect();
    let mut standings: BTreeMap<_, _> =
        all.into_iter().map(|it| (it, Standing::default())).collect();
    if standings.is_empty() {
        return Ok(Vec::new());
    }
    // A player can end games on two nodes at once, so the rows are locked, in order.
    let sql = "INSERT INTO ratings SELECT * FROM unnest($1::bigint[], $2::text[], $3::float8[], $4::float8[],
                   $5::integer[], $6::integer[], $7::integer[], $8::integer[])
               ON CONFLICT (player, game) DO UPDATE SET unrated = ratings.unrated
               RETURNING mu, sigma, played, won, unrated";
    let stored = write(db, sql, &standings)?;
    standings.values_mut().zip(&stored).for_each(|(held, row)| *held = standing(row));

    let mut ratings = Vec::new();
    for game in finished {
        let before: Vec<_> = keys(game).map(|key| standings[&key]).collect();
        for (key, GameResult { player, standing, rating }) in
            keys(game).zip(games::results(game, &before))
        {
            standings.insert(key, standing);
            ratings.extend(rating.map(|rating| (game.table, player, rating)));
        }
    }
    let sql = "INSERT INTO ratings SELECT * FROM unnest($1::bigint[], $2::text[], $3::float8[], $4::float8[],
                   $5::integer[], $6::integer[], $7::integer[], $8::integer[])
               ON CONFLICT (player, game) DO UPDATE SET mu = excluded.mu, sigma = excluded.sigma,
                   rating = excluded.rating, played = excluded.played, won = excluded.won, unrated = excluded.unrated";
    write(db, sql, &standings)?;
    Ok(ratings)
}

pub fn of_player(db: &mut Db, player: PlayerId) -> Result<Vec<(GameKind, Standing)>, Error> {
    let sql = "SELECT mu, sigma, played, won, unrated, game FROM ratings WHERE player = $1";
    let rows = db.query(sql, &[&(player.0 as i64)])?;
    Ok(rows
        .iter()
        .filter_map(|row| Some((row.get::<_, &str>(5).parse().ok()?, standing(row))))
        .collect())
}

pub fn top(db: &mut Db, game: GameKind, places: usize) -> Result<Vec<(Name, Standing)>, Error> {
    let sql =
        "SELECT mu, sigma, played, won, unrated, name FROM ratings JOIN players ON id = player
               WHERE game = $1 AND played > 0 ORDER BY rating DESC, player LIMIT $2";
    let rows = db.query(sql, &[&game.name(), &(places as i64)])?;
    Ok(rows.iter().map(|row| (Name::stored(row.get(5)), standing(row))).collect())
}

/// `sql` takes each column of the table as an array.
fn write(
    db: &mut Db,
    sql: &'static str,
    standings: &BTreeMap<(i64, &'static str), Standing>,
) -> Result<Vec<Row>, Error> {
    let (players, games): (Vec<_>, Vec<_>) = standings.keys().copied().unzip();
    let (mu, sigma): (Vec<_>, Vec<_>) = standings.values().map(|it| (it.mu, it.sigma)).unzip();
    let counts: [fn(&Standing) -> i32; 4] =
        [|it| it.score().rating, |it| it.played as i32, |it| it.won as i32, |it| it.unrated as i32];
    let [rating, played, won, unrated] =
        counts.map(|of| standings.values().map(of).collect::<Vec<_>>());
    db.query(sql, &[&players, &games, &mu, &sigma, &rating, &played, &won, &unrated])
}

/// From a row that begins `mu, sigma, played, won, unrated`.
fn standing(row: &Row) -> Standing {
    let [played, won, unrated] = [2, 3, 4].map(|column| row.get::<_, i32>(column) as u32);
    Standing { mu: row.get(0), sigma: row.get(1), played, won, unrated }
}
