//! What is SQLite's own: its files, formats and lock.

use std::fs;
use std::path::Path;
use std::time::Duration;

use rusqlite::Connection;

use super::folder::DATABASE;
use super::migrations::{self, Migration};
use super::{Location, Sqlite};
use crate::engine::{Batch, Change, Counters, Lookup, PlayerId, Query, Rows, TableId, Time};
use crate::games::BotRng;
use crate::limits;
use crate::store::contract::{Error, Retention, Selection, Store};
use crate::store::tests::{ENTRY, account, commit, export, find, finished, table, write};
use crate::text::untrusted::NameKey;
use rand::{RngExt, SeedableRng};

fn open(folder: &Path) -> Result<Sqlite, Error> {
    Sqlite::open(&Location { folder: folder.into(), synced: true }, Retention::default(), 0)
}

fn ask<T: rusqlite::types::FromSql>(db: &Connection, sql: &str) -> T {
    db.query_one(sql, [], |row| row.get(0)).unwrap()
}

crate::store::tests::contract::keeps_the_contract!(
    |retention| Sqlite::in_memory(retention).unwrap()
);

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
    // Random digits take half their length, once compressed.
    let mut rng = BotRng::seed_from_u64(1);
    let log = hex::encode((0..10_000).map(|_| rng.random()).collect::<Vec<u8>>());
    for at in 0..300 {
        commit(&mut store, at, vec![finished(at, &log)]);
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

#[test]
fn an_export_that_is_left_open_does_not_hold_the_log() {
    let folder = tempfile::tempdir().unwrap();
    let mut writer = open(folder.path()).unwrap();
    commit(&mut writer, 0, vec![finished(0, ENTRY), finished(1, ENTRY)]);
    let mut visit = |_| {
        let written = commit(&mut writer, 0, vec![table(1, &"x".repeat(100_000))]).bytes_written;
        assert!(written < 140_000, "{written}");
        writer.db.busy_timeout(std::time::Duration::ZERO).unwrap();
        assert!(!ask::<bool>(&writer.db, "PRAGMA wal_checkpoint(RESTART)"), "it is busy");
        Ok(())
    };
    Sqlite::open_to_read(folder.path()).unwrap().export(&Selection::default(), &mut visit).unwrap();
}

#[test]
fn a_commit_says_how_much_it_wrote() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = open(folder.path()).unwrap();
    for (id, bytes) in [(1, 100_000), (2, 10)] {
        let written = commit(&mut store, 0, vec![table(id, &"x".repeat(bytes))]).bytes_written;
        assert!((bytes + 8000..bytes + 30_000).contains(&written), "{written}");
    }
}

/// Players 1 to 200, as many finished games, and a running one at table 1 with as many entries.
fn populate(folder: &Path) {
    let mut store = open(folder).unwrap();
    write(&mut store, (1..=200).map(|id| account(id, &format!("player-{id}-x"))));
    let mut changes: Vec<_> = (0..200).map(|id| finished(id, ENTRY)).collect();
    changes.push(finished(200, &ENTRY.repeat(3500)));
    changes.extend((0..200).map(|_| Change::Logged(TableId(1), ENTRY.repeat(4))));
    changes.push(table(1, "running"));
    commit(&mut store, 0, changes);
    store.close().unwrap();
}

#[test]
fn any_zeroed_page_costs_its_own_rows_and_no_more() {
    let (sound, folder) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    populate(sound.path());
    let bytes = fs::read(sound.path().join(DATABASE)).unwrap();
    // A page that holds others, or the schema, takes more with it.
    let sql = "SELECT pageno, name FROM dbstat WHERE pagetype = 'leaf' AND name != 'sqlite_schema'
               GROUP BY name, path > '/001/'";
    let pages = super::sql::select(&open(sound.path()).unwrap().db, sql, [], |row| {
        Ok(<(usize, String)>::try_from(row)?)
    });
    for (page, name) in pages.unwrap() {
        fs::write(folder.path().join(DATABASE), &bytes).unwrap();
        zero_page(folder.path(), page);

        let mut store = open(folder.path()).unwrap();
        assert!(store.snapshot().is_ok(), "{name}");
        let Change::Finished(mut last) = finished(201, "") else { unreachable!() };
        last.log_bytes = 800 * ENTRY.len();
        commit(&mut store, 0, vec![Change::Finished(last), Change::TableClosed(TableId(1))]);
        write(&mut store, [account(201, "newcomer")]);
        let by_name = |id| Lookup::Name(NameKey::all_of(&format!("player-{id}-x"))[0].clone());
        let players = (1..=200).filter_map(|id| find(&mut store, by_name(id))).count();
        let games = export(&mut store).0;
        let last = games.last().unwrap();

        assert!(players == 200 || name == "players" && players > 20, "{name}: {players}");
        assert!(
            games.len() == 202
                || name.contains("games") && games.len() > 180
                || name.contains("log_pages") && games.len() == 201,
            "{name}"
        );
        assert!(last.log.len() == 800 || name == "journal" && last.log.len() > 600, "{name}");
        assert_eq!(last.game.record.whole, name != "journal", "{name}");
    }
}

fn zero_page(folder: &Path, page: usize) {
    let mut bytes = fs::read(folder.join(DATABASE)).unwrap();
    bytes[(page - 1) * super::PAGE_BYTES..][..super::PAGE_BYTES].fill(0);
    fs::write(folder.join(DATABASE), bytes).unwrap();
}

fn zero_root_page(folder: &Path, name: &str) {
    let sql = format!("SELECT rootpage FROM sqlite_schema WHERE name = '{name}'");
    let root = ask(&open(folder).unwrap().db, &sql);
    zero_page(folder, root);
}

#[test]
fn a_damaged_list_of_free_pages_costs_nothing() {
    let folder = tempfile::tempdir().unwrap();
    populate(folder.path());
    commit(&mut open(folder.path()).unwrap(), 0, vec![Change::TableClosed(TableId(1))]);
    let header = fs::read(folder.path().join(DATABASE)).unwrap();
    zero_page(folder.path(), u32::from_be_bytes(header[32..36].try_into().unwrap()) as usize);
    let mut store = open(folder.path()).unwrap();
    commit(&mut store, 0, vec![table(2, &"x".repeat(100_000))]);
    assert_eq!(export(&mut store).0.len(), 201);
}

#[test]
fn damage_that_only_a_query_meets_can_be_mended() {
    let folder = tempfile::tempdir().unwrap();
    populate(folder.path());
    zero_root_page(folder.path(), "ratings_by_rank");
    let (mut writer, mut reader) =
        (open(folder.path()).unwrap(), Sqlite::open_to_read(folder.path()).unwrap());
    let top = Query::Top { games: vec!["dice".parse().unwrap()], places: 9 };
    assert!(matches!(reader.query(&top), Err(Error::Damaged)));
    assert!(writer.mend().unwrap() && !writer.mend().unwrap());
    assert!(matches!(reader.query(&top), Ok(Rows::Top(ladders)) if ladders[0].1.len() == 2));
}

#[test]
fn a_page_that_held_most_players_stops_the_start() {
    let folder = tempfile::tempdir().unwrap();
    write(&mut open(folder.path()).unwrap(), (1..=600).map(|id| account(id, &format!("p{id}x"))));
    zero_root_page(folder.path(), "players");
    let mut store = open(folder.path()).unwrap();
    assert!(matches!(store.snapshot(), Err(Error::Damaged)));
    assert_eq!(ask::<u32>(&store.db, "SELECT count(*) FROM tokens"), 600);
}

#[test]
fn a_start_reads_the_seated_and_not_every_account() {
    let store = &mut Sqlite::in_memory(Retention::default()).unwrap();
    write(store, (1..=500).map(|id| account(id, &format!("p{id}"))));
    let seated = |table, player| Change::Joined(TableId(table), PlayerId(player));
    commit(
        store,
        0,
        vec![
            table(1, ""),
            table(2, ""),
            table(3, ""),
            seated(2, 7),
            seated(1, 7),
            seated(1, 8),
            seated(3, 9),
        ],
    );
    commit(store, 0, vec![Change::Left(TableId(1), PlayerId(8)), Change::TableClosed(TableId(3))]);
    let snapshot = store.snapshot().unwrap();
    assert_eq!(snapshot.memberships, [(TableId(2), PlayerId(7)), (TableId(1), PlayerId(7))]);
    assert_eq!((snapshot.accounts, snapshot.players.len()), (500, 1 + limits::ACCOUNTS_SAMPLED));
}

#[test]
fn a_start_finds_the_last_batchs_counters() {
    let store = &mut Sqlite::in_memory(Retention::default()).unwrap();
    let steps = [
        (table(1, ""), 1),
        (table(1, ""), 1),
        (table(1, ""), 2),
        (Change::TableClosed(TableId(1)), 2),
    ];
    for (seconds, (change, guests_named)) in (1..).zip(steps) {
        let now = Time::EPOCH + Duration::from_secs(seconds);
        let counters = Counters { now, guests_named, ..Counters::default() };
        store.commit(&Batch { changes: vec![change], counters, ..Batch::default() }, 0).unwrap();
        let found = store.snapshot().unwrap().counters;
        assert_eq!((found.now, found.guests_named), (now, guests_named));
    }
}
