//! From format 1, where a player was one JSON value and a table was known by its number.
//!
//! It works on bare JSON and has its own SQL, so that later changes to the engine's types cannot
//! change what it does. A state that makes no sense is carried over as it is, for the engine to judge.

use rand::rand_core::UnwrapErr;
use rand::rngs::SysRng;
use rusqlite::Connection;
use serde_json::{Map, Value, json};

use crate::engine::TablePassword;
use crate::store::contract::Error;
use crate::store::sqlite::sql::{execute, select, text};
use crate::text::untrusted::Name;

pub fn migrate(db: &Connection) -> Result<(), Error> {
    db.execute_batch(include_str!("2.sql"))?;
    // Format 1 numbered its guests afresh at each start, but hardly past its count of players.
    // A table's first id is its number, under which its journal is already filed.
    db.execute_batch(
        "UPDATE counters SET state = json_set(state,
             '$.guests_named', state ->> 'players_added',
             '$.tables_opened', (SELECT coalesce(max(room), 0) FROM tables_1))",
    )?;
    let mut guests_named =
        select(db, "SELECT state ->> 'guests_named' FROM counters", [], |row| Ok(row.get(0)?))?;
    let guests_named = guests_named.pop().unwrap_or(0);
    each_row(db, "SELECT id, state FROM players_1", |id, state| {
        move_player(db, id, state, guests_named)
    })?;
    each_row(db, "SELECT room, state FROM tables_1", |room, state| move_table(db, room, state))?;
    Ok(db.execute_batch("DROP TABLE players_1; DROP TABLE tables_1")?)
}

fn each_row(
    db: &Connection,
    sql: &str,
    mut visit: impl FnMut(u64, &str) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut statement = db.prepare(sql)?;
    let mut rows = statement.query([])?;
    while let Some(row) = rows.next()? {
        visit(row.get(0)?, text(row, 1)?)?;
    }
    Ok(())
}

fn move_player(db: &Connection, id: u64, state: &str, guests_named: i64) -> Result<(), Error> {
    let insert = "INSERT INTO players VALUES (?1, ?2, ?3, ?4, NULL, ?5, 1, ?6, NULL)";
    let mut profile: Map<String, Value> = serde_json::from_str(state).unwrap_or_default();
    let Some(Value::String(name)) = profile.shift_remove("name") else {
        // It is marked as an account, so that it never expires, and kept as a string, which no profile is.
        execute(db, insert, (id, "", true, false, None::<i64>, json!(state).to_string()))?;
        return Ok(());
    };
    let name = Name::stored(&name);
    let [tokens, standings] =
        ["tokens", "standings"].map(|key| profile.shift_remove(key).unwrap_or_default());
    let profile = Value::Object(profile);
    let is_sanctioned = profile["muted"] == true || profile["account"]["banned"] == true;
    let guest_number = name.guest_number().and_then(|number| i64::try_from(number).ok());
    let guest_number = guest_number.filter(|&number| number > guests_named);
    execute(
        db,
        insert,
        (
            id,
            name.as_str(),
            !profile["account"].is_null(),
            is_sanctioned,
            guest_number,
            profile.to_string(),
        ),
    )?;

    // Two names of format 1 can share the key for shapes. The older keeps it, and each has its other key.
    for key in name.keys() {
        execute(db, "INSERT OR IGNORE INTO names VALUES (?1, ?2)", (key.as_str(), id))?;
    }
    for (position, token) in tokens.as_array().into_iter().flatten().enumerate() {
        let sql = "INSERT OR IGNORE INTO tokens SELECT unhex(?1), ?2, ?3, true, false WHERE length(unhex(?1)) = 32";
        execute(db, sql, (token.as_str(), id, position))?;
    }
    for (game, standing) in standings.as_object().into_iter().flatten() {
        let [mu, sigma] = ["mu", "sigma"].map(|key| standing[key].as_f64());
        let [played, won, unrated] =
            ["played", "won", "unrated"].map(|key| standing[key].as_u64().unwrap_or(0));
        // Format 1 did not keep whom games were against, so each counts as against another account. No player has id 0.
        let rivals = vec![0; played.min(3) as usize];
        let career = json!({
            "mu": mu, "sigma": sigma, "played": played, "won": won, "unrated": unrated, "unrated_won": 0, "rivals": rivals,
        });
        let low_estimate = mu.zip(sigma).map(|(mu, sigma)| mu - 3.0 * sigma);
        let sql = "INSERT OR IGNORE INTO ratings VALUES (?1, ?2, ?3, ?4, ?5, ?6)";
        execute(db, sql, (id, game, played, played >= 10, low_estimate, career.to_string()))?;
    }
    Ok(())
}

fn move_table(db: &Connection, room: u64, state: &str) -> Result<(), Error> {
    let old: Value = serde_json::from_str(state).unwrap_or_default();
    let state = new_table(&old).map_or_else(|| state.to_owned(), |table| table.to_string());
    execute(
        db,
        "INSERT INTO tables (id, number, version, state) VALUES (?1, ?1, 1, ?2)",
        (room, state),
    )?;
    for member in old["members"].as_array().into_iter().flatten() {
        execute(
            db,
            "INSERT OR IGNORE INTO memberships (table_id, player) VALUES (?1, ?2)",
            (room, member["id"].as_i64()),
        )?;
    }
    Ok(())
}

fn new_table(old: &Value) -> Option<Value> {
    let mut options = old["options"].as_object()?.clone();
    let password = options.shift_remove("password");
    let password =
        password.and_then(|it| Some(TablePassword::new(it.as_str()?, &mut UnwrapErr(SysRng))));
    let member = |old: &Value| {
        let mut member = pick(
            old,
            &["id", "registered", "forfeits_at", "timeouts_in_a_row", "auto", "resigned"],
        );
        member["can_return"] = json!(old["mode"] != "bare");
        member["reads_text"] = json!(old["mode"] == "text");
        member
    };
    let members: Vec<_> = old["members"].as_array()?.iter().map(member).collect();
    let mut common = pick(old, &["number", "game", "secret", "games_played", "prompts_issued"]);
    common["id"] = old["number"].clone();
    common["options"] = options.into();
    common["password"] = json!(password);
    // Format 1 kept no address, so its tables count as one opener's.
    common["owner"] = json!("0.0.0.0");
    common["roster"] = json!({"chairs": old["chairs"], "members": members});

    let Some(play) = old["phase"].get("playing") else {
        return Some(json!({"common": common, "phase": old["phase"]}));
    };
    let mut game = pick(play, &["players", "rated", "paused_since"]);
    game["game"] = pick(play, &["game", "log"]);
    game["rules_version"] = json!(1);
    game["deserted"] = json!(!play["paused_since"].is_null());
    game["decision"] = pick(&play["wait"], &["seat", "asked"]);
    game["decision"]["clock"] =
        pick(&play["wait"], &["status", "warns_at", "runs_out_at", "bot_moves_at", "taken_over"]);
    Some(json!({"common": common, "phase": {"playing": game}}))
}

fn pick(object: &Value, keys: &[&str]) -> Value {
    keys.iter().map(|&key| (key, object[key].clone())).collect()
}
