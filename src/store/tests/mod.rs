//! The suites that stores share, and the rows that they use.

pub mod cluster;
pub mod contract;
pub mod fake;

use serde_json::json;

use super::contract::{Error, Selection, Store};
use crate::engine::{
    Batch, Change, Committed, Finished, Lookup, PlayerId, PlayerRow, TableClock, TableId,
    TableNumber, TableRow, TokenHash, TokenRow,
};
use crate::games::Logged;
use crate::text::untrusted::Name;

pub const ENTRY: &str = "{\"type\":\"next_round\"}\n";

/// One test for each function of the module, with those attributes.
macro_rules! each {
    ($attributes:tt $module:ident, $open:expr => $($test:ident),*) => {
        $(crate::store::tests::each!(@one $attributes $module, $open, $test);)*
    };
    (@one [$($attribute:tt)*] $module:ident, $open:expr, $test:ident) => {
        #[test] $($attribute)* fn $test() { crate::store::tests::$module::$test($open); }
    };
}
pub(crate) use each;

pub fn commit(store: &mut impl Store, now: i64, changes: Vec<Change>) -> Committed {
    store.commit(&Batch { changes, ..Batch::default() }, now).unwrap()
}

pub fn table(id: u64, state: &str) -> Change {
    Change::Table(TableRow {
        id: TableId(id),
        number: Some(TableNumber(1)),
        version: 1,
        state: state.into(),
        clock: TableClock::default(),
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
        table: None,
        guest_number: None,
        tokens: vec![TokenRow { hash: token(id), exposed: false, is_ssh_key: false }],
        version: 1,
        state: "{}".into(),
        node: None,
        epoch: 0,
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
