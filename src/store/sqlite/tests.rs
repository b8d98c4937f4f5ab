//! What is SQLite's own: its files, formats and lock.

use std::fs;
use std::path::Path;

use rusqlite::Connection;

use super::folder::DATABASE;
use super::migrations::{self, Migration};
use super::{Location, Sqlite};
use crate::engine::{Change, TableId};
use crate::store::contract::{Error, Retention, Store};
use crate::store::tests::{commit, finished, table};

fn open(folder: &Path) -> Result<Sqlite, Error> {
    Sqlite::open(&Location { folder: folder.into(), synced: true }, Retention::default(), 0)
}

fn ask<T: rusqlite::types::FromSql>(db: &Connection, sql: &str) -> T {
    db.query_one(sql, [], |row| row.get(0)).unwrap()
}

crate::store::tests::keeps_the_contract!(|retention| Sqlite::in_memory(retention).unwrap());

#[test]
fn an_upgrade_runs_after_a_backup_and_a_failed_one_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    commit(&mut open(folder.path()).unwrap(), 0, vec![table(7, "old")]);
    let with = |steps: &[Migration]| [migrations::ALL, steps].concat();
    let rewrite: Migration = |db| Ok(db.execute_batch("UPDATE tables SET state = 'new'")?);

    assert!(migrations::open(folder.path(), &with(&[rewrite, |_| Err(Error::Foreign)])).is_err());
    assert_eq!(open(folder.path()).unwrap().snapshot().unwrap().tables[0].state, "old");

    let upgraded = migrations::open(folder.path(), &with(&[rewrite])).unwrap();
    assert_eq!(ask::<String>(&upgraded, "SELECT state FROM tables"), "new");
    let backup = folder.path().join(format!("format-{}.backup.db", super::FORMAT));
    let restored = tempfile::tempdir().unwrap();
    fs::copy(backup, restored.path().join(DATABASE)).unwrap();
    assert_eq!(open(restored.path()).unwrap().snapshot().unwrap().tables[0].state, "old");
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
fn a_set_aside_table_keeps_its_state_and_log() {
    let mut store = Sqlite::in_memory(Retention::default()).unwrap();
    commit(&mut store, 0, vec![Change::Logged(TableId(2), "x".into()), table(2, "?")]);
    commit(
        &mut store,
        0,
        vec![Change::TableSetAside { table: TableId(2), rest_of_log: "y".into() }],
    );
    assert_eq!(ask::<String>(&store.db, "SELECT state || log FROM set_aside"), "?xy");
    assert_eq!(ask::<u8>(&store.db, "SELECT count(*) FROM journal"), 0);
}

#[test]
fn in_memory_old_games_go_by_size() {
    let mut store = Sqlite::in_memory(Retention { age: None, bytes: Some(1 << 20) }).unwrap();
    for at in 0..300 {
        commit(&mut store, at, vec![finished(at, &"x".repeat(10_000))]);
    }
    assert!((50..105).contains(&ask::<i64>(&store.db, "SELECT count(*) FROM games")));
    assert!(ask::<i64>(&store.db, "SELECT min(ended_at) FROM games") > 190);
}

#[test]
fn a_backup_touches_no_other_file() {
    let (folder, backups) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    open(folder.path()).unwrap();
    let neighbour = backups.path().join("nightly.partial");
    fs::write(&neighbour, "mine").unwrap();
    Sqlite::back_up(folder.path(), &backups.path().join("nightly.db")).unwrap();
    assert_eq!(fs::read_to_string(neighbour).unwrap(), "mine");
    assert_eq!(fs::read_dir(backups.path()).unwrap().count(), 2);
}
