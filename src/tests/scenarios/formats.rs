//! Every database in `tests/formats/` must open whole, for good.
//!
//! Beside each is what its players were last shown. For a new format, add a pair with
//! `WRITE_FORMAT=N cargo test formats`; never rewrite one that has been released.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use crate::games::audit;
use crate::limits::Limits;
use crate::store::{Location, Retention, Sqlite};
use crate::tests::harness::{Script, Tavern, find, has};

/// Each with the number of phases that a prompt can be in.
const GAMES: [(&str, usize); 4] =
    [("dice", 2), ("cards", 2), ("rich rounds=40 mines=pass", 6), ("duel life=5", 7)];

fn formats() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats")
}

fn open(folder: &Path) -> Tavern {
    let store =
        Sqlite::open(&Location { folder: folder.into(), synced: false }, Retention::default(), 0)
            .unwrap();
    Tavern::start(1, Limits::default(), true, store)
}

fn phase(prompt: &Value) -> String {
    let view = &prompt["view"];
    json!([view["between_rounds"], view["phase"], view["action"], view["value"].is_null()])
        .to_string()
}

/// Leaves a game in a phase that is not yet in `seen`, and returns what to expect of it.
fn stop_in_new_phase(tavern: &mut Tavern, opening: &str, seen: &mut BTreeSet<String>) -> Value {
    let mut rng = ChaCha8Rng::seed_from_u64(seen.len() as u64);
    let scripts = [tavern.guest(), tavern.guest()];
    let room = tavern.ok(&scripts[0], opening)[0]["room"].clone();
    tavern.ok(&scripts[1], &format!("join {room}"));
    tavern.ok(&scripts[1], "salt 盐");
    for script in scripts.iter().cycle() {
        tavern.send(&scripts[0], "start");
        let heard = tavern.ok(script, &format!("resume {}", script.token));
        let Some(prompt) = has(&heard, "prompt").then(|| find(&heard, "prompt")) else { continue };
        if seen.insert(phase(prompt)) {
            let other = scripts.iter().find(|other| other.token != script.token).unwrap();
            return json!({"tokens": [script.token, other.token], "shown": heard});
        }
        let legal = prompt["legal"].as_array().unwrap();
        tavern.ok(
            script,
            [&legal[0], legal.choose(&mut rng).unwrap()]
                .choose(&mut rng)
                .unwrap()
                .as_str()
                .unwrap(),
        );
    }
    unreachable!()
}

fn write(format: &str) {
    let folder = tempfile::tempdir().unwrap();
    let mut tavern = open(folder.path());
    let (ann, bob) = (tavern.account("ann"), tavern.account("小美"));
    tavern.ok(&ann, "ignore 小美");
    let mut tables = Vec::new();
    for (opening, phases) in GAMES {
        tavern.ok(&ann, &format!("create {opening}"));
        tavern.ok(&bob, "join");
        tavern.ok(&ann, "start");
        tavern.play_out(&[ann.clone(), bob.clone()]);
        let mut seen = BTreeSet::new();
        tables.extend((0..phases).map(|_| stop_in_new_phase(&mut tavern, opening, &mut seen)));

        let host = tavern.guest();
        tavern.ok(&host, &format!("{opening} password=p"));
        tavern.ok(&host, "bot easy");
        let shown = tavern.ok(&host, &format!("resume {}", host.token));
        tables.push(json!({"tokens": [host.token], "shown": shown}));
    }
    for is_left_running in [false, true] {
        let entrants = [tavern.guest(), tavern.guest()];
        tavern.ok(&entrants[0], "tournament dice games=1");
        tavern.ok(&entrants[1], "enter");
        tavern.ok(&entrants[0], "start");
        if is_left_running {
            let shown = tavern.ok(&entrants[0], &format!("resume {}", entrants[0].token));
            tables.push(json!({"tokens": entrants.map(|it| it.token), "shown": shown}));
        } else {
            tavern.play_out(&entrants);
        }
    }
    let answers = ["stats", "history", "top dice", "replay", "tournaments", "bracket 1"]
        .map(|line| (line, tavern.ok(&ann, line)));
    drop(tavern);
    let db = rusqlite::Connection::open(folder.path().join("tavern.db")).unwrap();
    db.execute_batch("VACUUM").unwrap();
    drop(db);
    fs::copy(folder.path().join("tavern.db"), formats().join(format!("{format}.db"))).unwrap();
    let expected = json!({"tables": tables, "answers": answers});
    fs::write(formats().join(format!("{format}.json")), format!("{expected}\n")).unwrap();
}

/// Later releases may add fields. Clocks have gained the grace, and the others are not back yet.
fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => then.iter().all(|(key, then)| {
            ["seconds", "away"].contains(&key.as_str())
                || now.get(key).is_some_and(|now| holds(now, then))
        }),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| holds(now, then))
        }
        _ => now == then,
    }
}

fn check(database: &Path) {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(database, folder.path().join("tavern.db")).unwrap();
    let expected: Value =
        serde_json::from_slice(&fs::read(database.with_extension("json")).unwrap()).unwrap();
    let mut tavern = open(folder.path());
    let ann = tavern.login("ann");
    for answer in expected["answers"].as_array().unwrap() {
        let heard = json!(tavern.ok(&ann, answer[0].as_str().unwrap()));
        assert!(holds(&heard, &answer[1]), "{heard} is not {answer}");
    }
    for table in expected["tables"].as_array().unwrap() {
        let script =
            |token: &Value| Script { token: token.as_str().unwrap().into(), ..ann.clone() };
        let mut scripts: Vec<_> = table["tokens"].as_array().unwrap().iter().map(script).collect();
        let mut heard: Vec<_> = scripts.iter_mut().map(|script| tavern.resume(script)).collect();
        // A full table's countdown begins again.
        heard[0].retain(|message| message["event"] != "starting");
        assert!(holds(&json!(heard[0]), &table["shown"]), "{} is not {table}", json!(heard[0]));
        tavern.send(&scripts[0], "start");
        tavern.play_out(&scripts);
    }
    for game in tavern.archive() {
        assert_eq!(audit(&game), Ok(()));
    }
}

#[test]
fn every_stored_format_opens_whole_and_its_games_play_on() {
    if let Ok(format) = std::env::var("WRITE_FORMAT") {
        write(&format);
    }
    for format in 1..=crate::store::FORMAT {
        check(&formats().join(format!("{format}.db")));
    }
}

#[test]
fn an_export_of_format_1_still_verifies() {
    let export = fs::read_to_string(formats().join("1.jsonl")).unwrap();
    let flaws: Vec<_> =
        export.lines().map(|line| audit(&serde_json::from_str(line).unwrap())).collect();
    assert!(flaws.len() >= GAMES.len() && flaws.iter().all(Result::is_ok), "{flaws:?}");
}

#[test]
fn format_1_keeps_its_sanctions_and_lookalike_accounts_and_loses_its_clear_passwords() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tavern.db");
    fs::copy(formats().join("1.db"), &path).unwrap();
    let copy_of_ann = |id, change| {
        format!(
            "INSERT INTO players SELECT {id}, json_set(state, '$.tokens', json('[]'), {change}) FROM players WHERE id = 1;"
        )
    };
    let edits = [
        copy_of_ann(901, "'$.name', 'Tony'"),
        copy_of_ann(902, "'$.name', '\u{422}ony'"),
        copy_of_ann(903, "'$.name', 'troll', '$.account.banned', json('true')"),
        copy_of_ann(904, "'$.name', 'damaged', '$.ignored', 7"),
        "UPDATE players SET state = json_remove(state, '$.muted');
         UPDATE counters SET state = json_set(state, '$.players_added', 904);
         INSERT INTO bans VALUES ('192.0.2.9');
         PRAGMA secure_delete = ON;
         UPDATE tables SET state = json_replace(state, '$.options.password', 'open-sesame');"
            .to_owned(),
    ];
    rusqlite::Connection::open(&path).unwrap().execute_batch(&edits.concat()).unwrap();

    let mut tavern = open(folder.path());
    for name in ["Tony", "\u{422}ony", "Tony"] {
        let account = tavern.login(name);
        assert_eq!(tavern.ok(&account, "stats")[0]["name"], name);
    }
    let guest = tavern.guest();
    tavern.refused(&guest, "login troll plum-wine", "not_allowed");
    tavern.refused(&guest, "register damaged plum-wine", "name_taken");
    assert!(tavern.node.engine().is_banned([192, 0, 2, 9].into()));
    let locked: u32 =
        tavern.sql("SELECT min(number) FROM tables WHERE state ->> '$.common.password' NOT NULL");
    tavern.refused(&guest, &format!("watch {locked} password=p"), "wrong_password");
    tavern.ok(&guest, &format!("watch {locked} password=open-sesame"));
    let holds_password = |file| {
        String::from_utf8_lossy(&fs::read(folder.path().join(file)).unwrap())
            .contains("open-sesame")
    };
    assert!(holds_password("format-1.backup.db") && !holds_password("tavern.db"));
    assert!(!holds_password("tavern.db-wal"));
}
