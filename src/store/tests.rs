use std::fs;
use std::path::Path;
use std::time::Duration;

use rusqlite::Connection;
use serde_json::json;

use super::folder::DATABASE;
use super::{Error, Location, Store, migrations};
use crate::engine::{Batch, Change, Finished, PlayerId};

const DAY: i64 = 24 * 3600;

fn open(folder: &Path) -> Result<Store, Error> {
    Store::open(&Location { folder: folder.into(), synced: true }, None)
}

fn commit(store: &mut Store, now: i64, changes: Vec<Change>) {
    store.commit(&Batch { changes, counters: Default::default() }, now).unwrap();
}

fn finished(rest_of_log: &str) -> Change {
    let record = json!({
        "id": "0", "game": "dice", "options": {}, "locked": false, "rated": false, "seats": [],
        "winner": 0, "ranking": [0], "commitment": "", "secret": "00".repeat(32), "whole": true,
    });
    let record = serde_json::from_value(record).unwrap();
    let (players, rest_of_log) = (vec![Some(PlayerId(1))], rest_of_log.to_owned());
    Change::Finished(Box::new(Finished { room: 1, record, players, rest_of_log }))
}

fn ask<T: rusqlite::types::FromSql>(db: &Connection, sql: &str) -> T {
    db.query_one(sql, [], |row| row.get(0)).unwrap()
}

#[test]
fn an_upgrade_runs_after_a_backup_and_a_failed_one_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    commit(&mut open(folder.path()).unwrap(), 0, vec![Change::Table(7, "old".into())]);
    let with = |steps: &[&'static str]| [migrations::ALL, steps].concat();
    let rewrite = "UPDATE tables SET state = 'new'";

    assert!(migrations::open(folder.path(), &with(&[rewrite, "nonsense"])).is_err());
    assert_eq!(open(folder.path()).unwrap().snapshot().unwrap().tables[0].1, "old");

    let upgraded = migrations::open(folder.path(), &with(&[rewrite])).unwrap();
    assert_eq!(ask::<String>(&upgraded, "SELECT state FROM tables"), "new");
    let backup = folder.path().join(format!("format-{}.backup.db", super::FORMAT));
    let restored = tempfile::tempdir().unwrap();
    fs::copy(backup, restored.path().join(DATABASE)).unwrap();
    assert_eq!(open(restored.path()).unwrap().snapshot().unwrap().tables[0].1, "old");
}

#[test]
fn a_newer_format_or_another_file_is_refused_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(DATABASE);
    let refusal = || {
        let before = fs::read(&path).unwrap();
        let error = open(folder.path()).err().unwrap();
        assert_eq!(fs::read(&path).unwrap(), before);
        error
    };
    open(folder.path()).unwrap().db.pragma_update(None, "user_version", 99).unwrap();
    assert!(matches!(refusal(), Error::Newer(99)));
    Connection::open(&path).unwrap().pragma_update(None, "application_id", 0).unwrap();
    assert!(matches!(refusal(), Error::Foreign));
    fs::write(&path, "a shopping list ".repeat(100)).unwrap();
    assert!(matches!(refusal(), Error::Foreign));
}

#[test]
fn commits_are_synced_and_the_folder_is_for_one_server() {
    let folder = tempfile::tempdir().unwrap();
    let first = open(folder.path()).unwrap();
    assert_eq!(ask::<u8>(&first.db, "PRAGMA synchronous"), 2);
    assert!(matches!(open(folder.path()), Err(Error::Locked)));
    drop(first);
    assert!(open(folder.path()).is_ok());
}

#[test]
fn a_games_log_is_put_together_and_a_set_aside_table_keeps_its_own() {
    let mut store = Store::in_memory(None, None).unwrap();
    let logged = |room, entries: &str| Change::Logged(room, entries.into());
    commit(&mut store, 0, vec![logged(1, "a"), logged(2, "x"), Change::Table(2, "?".into())]);
    commit(&mut store, 0, vec![logged(1, "b"), finished("c"), Change::TableSetAside(2)]);
    assert_eq!(ask::<String>(&store.db, "SELECT log FROM games"), "abc");
    assert_eq!(ask::<String>(&store.db, "SELECT state || log FROM set_aside"), "?x");
    assert_eq!(ask::<u8>(&store.db, "SELECT count(*) FROM journal"), 0);
}

#[test]
fn old_games_go_by_age_and_in_memory_by_size() {
    let mut store = Store::in_memory(Some(Duration::from_secs(2 * DAY as u64)), None).unwrap();
    (0..3).for_each(|day| commit(&mut store, day * DAY, vec![finished("")]));
    commit(&mut store, 3 * DAY + 1, Vec::new());
    assert_eq!(ask::<i64>(&store.db, "SELECT ended_at FROM games"), 2 * DAY);
    assert_eq!(ask::<u8>(&store.db, "SELECT count(*) FROM seats"), 1);

    let mut store = Store::in_memory(None, Some(1 << 20)).unwrap();
    (0..300).for_each(|at| commit(&mut store, at, vec![finished(&"x".repeat(10_000))]));
    assert!((50..105).contains(&ask::<i64>(&store.db, "SELECT count(*) FROM games")));
    assert!(ask::<i64>(&store.db, "SELECT min(ended_at) FROM games") > 190);
}

#[test]
fn an_unreadable_game_is_named_and_the_rest_are_exported() {
    let mut store = Store::in_memory(None, None).unwrap();
    commit(&mut store, 0, vec![finished("not JSON"), finished("")]);
    let mut games = 0;
    let count = |_| {
        games += 1;
        Ok(())
    };
    assert!(
        matches!(store.archive().each(&Default::default(), count), Err(Error::Unreadable(ids)) if ids == ["0"])
    );
    assert_eq!(games, 1);
}
