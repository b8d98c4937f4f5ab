//! The contract's tests, which every store joins.

use std::time::Duration;

use serde_json::json;

use super::{ENTRY, account, commit, export, find, finished, token, write};
use crate::engine::{
    Batch, Change, Counters, Lookup, PlayerId, PlayerRow, Query, RollCallRequest, Rows, TableId,
    Time, TokenRow,
};
use crate::limits;
use crate::store::contract::{Error, Retention, Store};
use crate::text::untrusted::NameKey;

const DAY: i64 = 24 * 3600;

macro_rules! keeps_the_contract {
    ($open:expr $(, #[$attribute:meta])?) => {
        crate::store::tests::each!(
            [$(#[$attribute])?] contract, $open => a_player_is_found_by_every_key_and_token_until_they_change,
            guests_with_keys_crowd_out_no_others, an_ssh_key_moves_and_the_host_key_stays,
            guests_expire_by_time_and_by_number, a_game_is_archived_and_rated_once,
            the_same_accounts_have_ten_rated_games_a_day,
            old_games_go_by_age_and_ratings_stay, an_unreadable_game_is_named_and_the_rest_are_exported,
            a_replays_page_is_bounded_in_entries_and_in_bytes
        );
    };
}
pub(crate) use keeps_the_contract;

/// At that many seconds, by both clocks.
fn tidy_up(store: &mut impl Store, now: i64) {
    let counters = Counters { now: Time::from_millis(now as u64 * 1000), ..Counters::default() };
    let roll_call = Some(RollCallRequest::default());
    store.commit(&Batch { counters, roll_call, ..Batch::default() }, now).unwrap();
}

fn played(store: &mut impl Store) -> Vec<(String, u32)> {
    let Ok(Rows::Top(best)) =
        store.query(&Query::Top { games: vec!["dice".parse().unwrap()], places: 9 })
    else {
        panic!()
    };
    best[0].1.iter().map(|it| (it.name.to_string(), it.career.played)).collect()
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
    tidy_up(store, 2);
    assert_eq!(kept(store), [false, false, true]);
}

pub fn guests_with_keys_crowd_out_no_others<S: Store>(open: fn(Retention) -> S) {
    let store = &mut open(Retention::default());
    let guest = |id, kept| PlayerRow {
        registered: false,
        expires_at: Some(Time::EPOCH + kept),
        left_from: "192.0.2.1".parse().ok(),
        ..account(id, &format!("g{id}"))
    };
    write(store, [guest(1, limits::ABSENT_PLAYER_KEPT)]);
    let with_keys = 2..=limits::ABSENT_PLAYERS_PER_ADDRESS as u64 + 2;
    write(store, with_keys.map(|id| guest(id, limits::ABSENT_PLAYER_WITH_KEY_KEPT)));
    let kept = [1, 2, 3].map(|id| find(store, Lookup::Token(token(id))).is_some());
    assert_eq!(kept, [true, false, true]);
}

pub fn an_ssh_key_moves_and_the_host_key_stays<S: Store>(open: fn(Retention) -> S) {
    let store = &mut open(Retention::default());
    let key = TokenRow { hash: token(9), exposed: false, is_ssh_key: true };
    for (id, name) in [(1, "ann"), (2, "bob")] {
        write(store, [PlayerRow { tokens: vec![key], ..account(id, name) }]);
    }
    let lookups = vec![Lookup::Id(PlayerId(1)), Lookup::Token(key.hash)];
    let mut found = store.commit(&Batch { lookups, ..Batch::default() }, 0).unwrap().found;
    found.sort_by_key(|row| row.id);
    let keys = |row: &PlayerRow| row.tokens.iter().filter(|it| it.is_ssh_key).count();
    assert_eq!(found.iter().map(keys).collect::<Vec<_>>(), [0, 1]);
    assert_eq!(["first", "second"].map(|fresh| store.host_key(fresh).unwrap()), ["first"; 2]);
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
    tidy_up(store, 3 * DAY + 1);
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
            let query =
                Query::Replay { id: None, reader: PlayerId(1), page, with_positions: false };
            let Ok(Rows::Replay(Some(replay))) = store.query(&query) else { panic!() };
            assert_eq!((replay.logged.log.len(), replay.pages), (*size, sizes.len()));
        }
        assert_eq!(export(store).0[id as usize].log.len(), sizes.iter().sum::<usize>());
    }
}

pub fn the_same_accounts_have_ten_rated_games_a_day<S: Store>(open: fn(Retention) -> S) {
    let store = &mut open(Retention::default());
    write(store, [account(1, "ann"), account(2, "bob")]);
    let committed = commit(store, 0, (0..12).map(|id| finished(id, "")).collect());
    assert_eq!((committed.ratings.len(), committed.spent_sets[0].1.as_secs() as i64), (20, DAY));
    assert!(commit(store, DAY - 1, vec![finished(12, "")]).ratings.is_empty());
    assert_eq!(commit(store, DAY, vec![finished(13, "")]).ratings.len(), 2);
    assert_eq!(export(store).0.iter().filter(|it| it.game.record.rated).count(), 11);
    assert_eq!(played(store), [("ann".into(), 11), ("bob".into(), 11)]);
}
