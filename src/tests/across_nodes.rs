//! What players do works the same when they are on different nodes, and is paid for the same.

use std::collections::BTreeSet;

use super::cluster::Cluster;
use super::failures::{seated, three_nodes};
use super::harness::{find, has};
use super::scenarios::ssh::login;
use crate::limits::{self, Limits};
use crate::wire::Dialect;

#[test]
fn names_are_one_set() {
    let cluster = &mut three_nodes();
    let [ann, bob, cy] = [0, 1, 2].map(|at| cluster.visitor(at));
    [&ann, &bob].iter().for_each(|it| cluster.feed(it, "name Kim"));
    cluster.settle();
    assert_eq!(cluster.heard(&ann)[0]["name"], "Kim");
    assert_eq!(cluster.heard(&bob)[0]["code"], "name_taken");
    assert_eq!(cluster.send(&cy, "name guest130")[0]["code"], "name_taken");

    cluster.hang_up(&ann);
    cluster.ok(&bob, "register kim secret");
    let name = cluster.ok(&cy, &format!("resume {}", ann.token))[0]["name"].clone();
    assert!(name.as_str().unwrap().starts_with("guest"));
    assert_eq!(cluster.ok(&bob, "who")[0]["total"], 2);
}

#[test]
fn a_tell_finds_a_guest_who_has_typed_nothing_and_respects_ignore() {
    let cluster = &mut three_nodes();
    let (silent, ann, bob) =
        (cluster.connect(1, Dialect::Main), cluster.visitor(0), cluster.visitor(2));
    let name = cluster.screen(&silent).split(['@', '!']).nth(1).unwrap().to_owned();
    cluster.ok(&ann, &format!("tell {name} psst"));
    assert!(cluster.screen(&silent).contains("psst"));

    cluster.ok(&ann, "name ann");
    cluster.ok(&bob, "name bob");
    cluster.ok(&bob, "ignore ann");
    cluster.ok(&ann, "dice");
    for line in ["tell bob hi", "invite bob"] {
        cluster.ok(&ann, line);
    }
    assert!(cluster.heard(&bob).is_empty());
    assert!(cluster.screen(&silent).contains("@ann"), "the new table was not announced");
}

#[test]
fn those_who_ask_for_any_table_at_once_fill_tables() {
    let cluster = &mut three_nodes();
    let seekers: Vec<_> = (0..8).map(|at| cluster.visitor(at % 3)).collect();
    seekers.iter().for_each(|seeker| cluster.feed(seeker, "play dice"));
    cluster.settle();
    let rooms: BTreeSet<_> =
        seekers.iter().map(|it| cluster.heard(it)[0]["room"].as_u64().unwrap()).collect();
    assert_eq!((rooms.len(), cluster.database.data().tables.len()), (2, 2));
}

#[test]
fn two_duel_clients_that_pick_one_number_at_once_meet() {
    let cluster = &mut three_nodes();
    let clients = [1, 2].map(|at| cluster.connect(at, Dialect::Duel));
    for line in ["3", "777"] {
        clients.iter().for_each(|client| cluster.feed(client, line));
        cluster.settle();
    }
    assert!(clients.iter().all(|client| cluster.screen(client).contains("firstAttack")));
}

#[test]
fn a_line_is_not_refused_for_what_its_node_has_yet_to_hear() {
    let cluster = &mut three_nodes();
    let ([ann, bob], _) = seated(cluster, [0, 1], "dice");
    cluster.is_bus_down = true;
    cluster.ok(&ann, "start");
    cluster.feed(&bob, "resign");
    cluster.is_bus_down = false;
    cluster.wait(1.0);
    assert_eq!(find(&cluster.heard(&ann), "over")["winner"], 0);
}

#[test]
fn reports_from_another_node_do_not_wait_for_this_ones_commits() {
    let cluster = &mut three_nodes();
    let ([ann, bob], _) = seated(cluster, [0, 1], "dice");
    cluster.heard(&bob);
    cluster.connect(1, Dialect::Main);
    cluster.advance_commit(1);
    cluster.feed(&ann, "start");
    while cluster.advance_commit(0) {}
    cluster.send_packets(0);
    for (_, to, packet) in std::mem::take(&mut cluster.packets) {
        cluster.deliver(to, packet);
    }
    assert!(has(&cluster.heard(&bob), "started"));
}

#[test]
fn an_addresses_tables_are_counted_on_all_nodes() {
    let limits = Limits { max_per_address: 2, ..Limits::default() };
    let cluster = &mut Cluster::new(3, 1, limits);
    for at in 0..limits.tables_per_address() {
        seated(cluster, [at % 3], "dice");
    }
    let visitor = cluster.visitor(0);
    assert_eq!(cluster.send(&visitor, "dice")[0]["code"], "server_full");
}

#[test]
fn an_address_pays_at_the_tables_node_for_what_it_asks_from_another() {
    let cluster = &mut three_nodes();
    let ([ann], room) = seated(cluster, [0], "rich");
    cluster.origin.address = [192, 0, 2, 66].into();
    let greedy = cluster.visitor(1);
    cluster.ok(&greedy, &format!("join {room}"));
    cluster.ok(&ann, "start");
    let most = limits::DISK_BYTES_FROM_ADDRESS;
    let most = most.credit.div_duration_f64(most.cost) as usize / limits::LETTER_BYTES;
    assert!(
        (0..most).any(|_| cluster.send(&greedy, "look").is_empty()),
        "it was never made to wait"
    );
    cluster.ok(&ann, "look");
    cluster.wait(1.0);
    assert_eq!(cluster.heard(&greedy)[0]["type"], "ok");
}

#[test]
fn an_ssh_key_is_known_on_every_node() {
    let cluster = &mut three_nodes();
    let arrive = |cluster: &mut Cluster, at, key| {
        let visitor = cluster.connect(at, Dialect::Ssh);
        let (node, now) = cluster.node(at);
        node.receive(visitor.conn, &login("robin", Some(key), false), now);
        cluster.settle();
        (cluster.screen(&visitor), visitor)
    };
    let types = |cluster: &mut Cluster, visitor, line| {
        cluster.feed(visitor, line);
        cluster.settle();
        cluster.screen(visitor)
    };
    let (shown, first) = arrive(cluster, 0, 1);
    assert!(shown.contains("Welcome, @robin!"), "{shown}");
    types(cluster, &first, "solo dice turn=0");
    let (shown, second) = arrive(cluster, 1, 1);
    assert!(shown.contains("connected elsewhere") && !cluster.screen(&first).contains("Goodbye"));
    assert!(types(cluster, &second, "keys add").contains("still connected"));
    cluster.hang_up(&first);
    let (shown, third) = arrive(cluster, 2, 1);
    assert!(shown.contains("Welcome back, @robin. You are at table"), "{shown}");
    types(cluster, &third, "resign");
    types(cluster, &third, "leave");
    cluster.hang_up(&third);

    let (shown, other) = arrive(cluster, 0, 2);
    assert!(shown.contains("Welcome, @guest"), "{shown}");
    types(cluster, &other, "register Kim plum-wine");
    types(cluster, &second, "login Kim plum-wine");
    assert!(types(cluster, &second, "keys add").contains("  2  SHA256:"));
    cluster.hang_up(&second);
    assert!(arrive(cluster, 2, 1).0.contains("Welcome back, @Kim."));
}
