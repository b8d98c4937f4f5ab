//! The contract's tests, which every store joins.

use std::time::Duration;

use serde_json::json;

use super::contract::{Error, Retention, Selection, Store};
use crate::engine::{
    Batch, Change, Committed, Counters, Finished, Lookup, PlayerId, PlayerRow, Query, Rows,
    TableId, TableNumber, TableRow, Time, TokenHash, TokenRow,
};
use crate::games::Logged;
use crate::limits;
use crate::text::untrusted::{Name, NameKey};

const DAY: i64 = 24 * 3600;
pub const ENTRY: &str = "{\"type\":\"next_round\"}\n";

macro_rules! keeps_the_contract {
    ($open:expr) => {
        crate::store::tests::keeps_the_contract!(
            $open => a_player_is_found_by_every_key_and_token_until_they_change, guests_expire_by_time_and_by_number,
            a_start_reads_the_seated_and_not_every_account, a_game_is_archived_and_rated_once,
            old_games_go_by_age_and_ratings_stay, an_unreadable_game_is_named_and_the_rest_are_exported,
            a_replays_page_is_bounded_in_entries_and_in_bytes, a_start_finds_the_last_batchs_counters
        );
    };
    ($open:expr => $($test:ident),*) => {
        $(#[test] fn $test() { crate::store::tests::$test($open); })*
    };
}
pub(super) use keeps_the_contract;

pub fn commit(store: &mut impl Store, now: i64, changes: Vec<Change>) -> Committed {
    store.commit(&Batch { changes, ..Batch::default() }, now).unwrap()
}

pub fn table(id: u64, state: &str) -> Change {
    Change::Table(TableRow {
        id: TableId(id),
        number: TableNumber(1),
        version: 1,
        state: state.into(),
    })
}

/// A rated game at table 1, which player 1 won from player 2.
pub fn finished(id: i64, rest_of_log: &str) -> Change {
    let record = json!({
        "id": id.to_string(), "game": "dice", "options": {}, "locked": false, "rated": true, "seats": [],
        "winner": 0, "ranking": [0, 1], "commitment": format!("c{id}"), "secret": "00".repeat(32), "whole": true,
    });
    let record = serde_json::from_value(record).unwrap();
    let (players, rest_of_log) =
        (vec![Some(PlayerId(1)), Some(PlayerId(2))], rest_of_log.to_owned());
    Change::Finished(Box::new(Finished {
        table: TableId(1),
        record,
        players,
        log_bytes: rest_of_log.len(),
        rest_of_log,
    }))
}

fn token(id: u64) -> TokenHash {
    crate::engine::Token(id.to_string()).hash()
}

pub fn account(id: u64, name: &str) -> PlayerRow {
    PlayerRow {
        id: PlayerId(id),
        name: Name::stored(name),
        registered: true,
        sanctioned: false,
        expires_at: None,
        left_from: None,
        guest_number: None,
        tokens: vec![TokenRow { hash: token(id), exposed: false }],
        version: 1,
        state: "{}".into(),
    }
}

pub fn write(store: &mut impl Store, rows: impl IntoIterator<Item = PlayerRow>) {
    commit(store, 0, rows.into_iter().map(|row| Change::Player(Box::new(row))).collect());
}

pub fn find(store: &mut impl Store, lookup: Lookup) -> Option<u64> {
    let found =
        store.commit(&Batch { lookups: vec![lookup], ..Batch::default() }, 0).unwrap().found;
    found.first().map(|row| row.id.0)
}

pub fn export(store: &mut impl Store) -> (Vec<Logged>, Result<(), Error>) {
    let mut games = Vec::new();
    let result = store.export(&Selection::default(), &mut |game| {
        games.push(game);
        Ok(())
    });
    (games, result)
}

fn played(store: &mut impl Store) -> Vec<(String, u32)> {
    let Ok(Rows::Top(best)) =
        store.query(&Query::Top { games: vec!["dice".parse().unwrap()], places: 9 })
    else {
        panic!()
    };
    best[0].1.iter().map(|(name, standing)| (name.to_string(), standing.played)).collect()
}

pub fn a_player_is_found_by_every_key_and_token_until_they_change<S: Store>(
    open: fn(Retention) -> S,
) {
    let store = &mut open(Retention::default());
    let holders =
        |store: &mut S, name| NameKey::all_of(name).map(|key| find(store, Lookup::Name(key)));
    write(store, [account(2, "Ann"), PlayerRow { sanctioned: true, ..account(3, "cy") }]);
    assert_eq!((holders(store, "Ann"), holders(store, "ANN")), ([Some(2); 2], [Some(2), None]));
    assert_eq!(
        (find(store, Lookup::Token(token(2))), find(store, Lookup::Sanctioned)),
        (Some(2), Some(3))
    );

    // The name's new holder is written before its old one.
    write(store, [account(1, "Ann"), PlayerRow { tokens: Vec::new(), ..account(2, "bob") }]);
    assert_eq!((holders(store, "Ann"), holders(store, "bob")), ([Some(1); 2], [Some(2); 2]));
    assert_eq!(find(store, Lookup::Token(token(2))), None);

    write(store, [account(4, "ANN")]);
    assert_eq!(holders(store, "ANN"), [Some(1), Some(4)], "an account lost its key");
}

pub fn guests_expire_by_time_and_by_number<S: Store>(open: fn(Retention) -> S) {
    let store = &mut open(Retention::default());
    let at = |id| Time::EPOCH + Duration::from_secs(id);
    let guest = |id| PlayerRow {
        registered: false,
        expires_at: Some(at(id)),
        ..account(id, &format!("g{id}"))
    };
    write(store, (1..=limits::ABSENT_PLAYERS as u64 + 1).map(guest));
    let kept = |store: &mut S| [1, 2, 3].map(|id| find(store, Lookup::Token(token(id))).is_some());
    assert_eq!(kept(store), [false, true, true]);
    let counters = Counters { now: at(2), ..Counters::default() };
    store.commit(&Batch { counters, ..Batch::default() }, 0).unwrap();
    assert_eq!(kept(store), [false, false, true]);
}

pub fn a_start_reads_the_seated_and_not_every_account<S: Store>(open: fn(Retention) -> S) {
    let store = &mut open(Retention::default());
    write(store, (1..=500).map(|id| account(id, &format!("p{id}"))));
    let seated = |table, player| Change::Seated(TableId(table), PlayerId(player));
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
    commit(
        store,
        0,
        vec![Change::Unseated(TableId(1), PlayerId(8)), Change::TableClosed(TableId(3))],
    );
    let snapshot = store.snapshot().unwrap();
    assert_eq!(snapshot.memberships, [(TableId(2), PlayerId(7)), (TableId(1), PlayerId(7))]);
    assert_eq!((snapshot.accounts, snapshot.players.len()), (500, 1 + limits::ACCOUNTS_SAMPLED));
}

pub fn a_game_is_archived_and_rated_once<S: Store>(open: fn(Retention) -> S) {
    let store = &mut open(Retention::default());
    write(store, [account(1, "ann"), account(2, "bob")]);
    let logged = |table| Change::Logged(TableId(table), ENTRY.into());
    commit(store, 0, vec![logged(1), logged(2)]);
    let ratings = commit(store, 0, vec![logged(1), finished(0, ENTRY)]).ratings;
    assert_eq!(ratings.iter().map(|(.., new)| new.rating).collect::<Vec<_>>(), [1105, 895]);
    assert!(commit(store, 0, vec![finished(0, ENTRY)]).ratings.is_empty());
    assert_eq!(export(store).0.iter().map(|game| game.log.len()).collect::<Vec<_>>(), [3]);
    assert_eq!(played(store), [("ann".into(), 1), ("bob".into(), 1)]);
}

pub fn old_games_go_by_age_and_ratings_stay<S: Store>(open: fn(Retention) -> S) {
    let store =
        &mut open(Retention { age: Some(Duration::from_secs(2 * DAY as u64)), bytes: None });
    write(store, [account(1, "ann")]);
    for day in 0..3 {
        commit(store, day * DAY, vec![finished(day, "")]);
    }
    commit(store, 3 * DAY + 1, Vec::new());
    let Ok(Rows::History(page)) = store.query(&Query::History { player: PlayerId(1), page: 1 })
    else {
        panic!()
    };
    assert_eq!((page.total, page.rows[0].game.ended_at), (1, 2 * DAY));
    assert_eq!(played(store), [("ann".into(), 3)]);
}

pub fn an_unreadable_game_is_named_and_the_rest_are_exported<S: Store>(open: fn(Retention) -> S) {
    let store = &mut open(Retention::default());
    commit(store, 0, vec![finished(0, "not JSON"), finished(1, "")]);
    let (games, result) = export(store);
    assert!(games.len() == 1 && matches!(result, Err(Error::Unreadable(ids)) if ids == ["0"]));
}

pub fn a_replays_page_is_bounded_in_entries_and_in_bytes<S: Store>(open: fn(Retention) -> S) {
    let store = &mut open(Retention::default());
    let large = format!("{}\n", json!({"type": "move", "seat": 0, "move": "x".repeat(40_000)}));
    let logs = [
        (ENTRY.repeat(250), vec![100, 100, 50]),
        (large.repeat(5) + ENTRY, vec![2, 2, 2]),
        (String::new(), vec![0]),
    ];
    for (id, (log, sizes)) in (0..).zip(logs) {
        commit(store, 0, vec![finished(id, &log)]);
        for (page, size) in (1..).zip(sizes.iter().chain(sizes.last())) {
            let query = Query::Replay { id: None, reader: PlayerId(1), page };
            let Ok(Rows::Replay(Some(replay))) = store.query(&query) else { panic!() };
            assert_eq!((replay.logged.log.len(), replay.pages), (*size, sizes.len()));
        }
        assert_eq!(export(store).0[id as usize].log.len(), sizes.iter().sum::<usize>());
    }
}

pub fn a_start_finds_the_last_batchs_counters<S: Store>(open: fn(Retention) -> S) {
    let store = &mut open(Retention::default());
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
