//! These need a server, so they run only with `--ignored`, and its URL in `TEST_POSTGRES`.
//! `scripts/check-cluster` does that. Each makes a database of its own there.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use super::db::Db;
use super::{Postgres, PostgresUrl};
use crate::engine::{Change, TableId};
use crate::store::contract::{Error, Retention, Store};
use crate::store::tests::cluster::{LEASE, Shared, serves_a_cluster};
use crate::store::tests::contract::keeps_the_contract;
use crate::store::tests::{ENTRY, commit, export, finished};

fn new_database() -> PostgresUrl {
    let mut url = PostgresUrl::parse(&std::env::var("TEST_POSTGRES").unwrap()).unwrap();
    let name = format!("test_{:x}", rand::random::<u64>());
    Db::connect(&url).unwrap().run(&format!("CREATE DATABASE {name}")).unwrap();
    url.config().dbname(name);
    url
}

fn joined(url: &PostgresUrl, retention: Retention) -> Postgres {
    let mut store = Postgres::open(url, retention, LEASE).unwrap();
    store.snapshot().unwrap();
    store
}

impl Shared for PostgresUrl {
    type Store = Postgres;

    fn connect(&self) -> Postgres {
        Postgres::open(self, Retention::default(), LEASE).unwrap()
    }

    fn let_pass(&self, time: Duration) {
        let ago = format!("interval '{} seconds'", time.as_secs());
        let sql = format!(
            "UPDATE nodes SET renewed_at = renewed_at - {ago}, steady_since = steady_since - {ago},
                hearing_since = hearing_since - {ago}"
        );
        Db::connect(self).unwrap().run(&sql).unwrap();
    }
}

keeps_the_contract!(|retention| joined(&new_database(), retention), #[ignore = "needs PostgreSQL"]);
serves_a_cluster!(new_database(), #[ignore = "needs PostgreSQL"]);

#[test]
#[ignore = "needs PostgreSQL"]
fn nodes_that_start_together_make_one_schema_and_refuse_a_later_one() {
    let url = new_database();
    thread::scope(|scope| {
        (0..4).for_each(|_| drop(scope.spawn(|| joined(&url, Retention::default()))))
    });
    Db::connect(&url).unwrap().run("INSERT INTO migrations VALUES (999)").unwrap();
    assert!(matches!(Postgres::open(&url, Retention::default(), LEASE), Err(Error::Newer(999))));
}

/// Passes connections on. While `cuts` is set, it hangs up on the first client that sends a commit.
fn relay(upstream: u16, cuts: Arc<AtomicBool>) -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            let mut server = TcpStream::connect(("127.0.0.1", upstream)).unwrap();
            let (mut from, mut to) = (server.try_clone().unwrap(), client.try_clone().unwrap());
            thread::spawn(move || std::io::copy(&mut from, &mut to));
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = client.read(&mut buffer) {
                if buffer[..length].ends_with(b"COMMIT\0") && cuts.swap(false, Ordering::SeqCst) {
                    client.shutdown(Shutdown::Both).unwrap();
                }
                server.write_all(&buffer[..length]).unwrap();
            }
        }
    });
    port
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_commit_whose_reply_is_lost_counts_once_and_gives_its_results() {
    let (mut url, cuts) = (new_database(), Arc::new(AtomicBool::new(false)));
    let config = url.config();
    let (user, database) = (config.get_user().unwrap(), config.get_dbname().unwrap());
    let password = str::from_utf8(config.get_password().unwrap()).unwrap();
    let port = relay(config.get_ports()[0], cuts.clone());
    let relayed = format!("postgres://{user}:{password}@127.0.0.1:{port}/{database}");
    let store = &mut joined(&PostgresUrl::parse(&relayed).unwrap(), Retention::default());

    cuts.store(true, Ordering::SeqCst);
    commit(store, 0, vec![Change::Logged(TableId(1), ENTRY.into())]);
    assert!(!cuts.swap(true, Ordering::SeqCst));
    assert_eq!(commit(store, 0, vec![finished(0, ENTRY)]).ratings.len(), 2);
    assert_eq!(export(store).0[0].log.len(), 2);
}
