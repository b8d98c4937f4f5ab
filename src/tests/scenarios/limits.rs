use crate::limits::{CHAT_BURST, Limits};
use crate::server::outbox::ConnState;
use crate::tests::harness::{Tavern, find, has};
use crate::wire::Frame;

#[test]
fn chat_has_a_burst_and_then_a_rate() {
    let mut tavern = Tavern::new();
    let ([ann, bob], _) = tavern.seated("dice");
    for _ in 0..CHAT_BURST {
        tavern.ok(&ann, "say hi");
    }
    for line in ["say hi", "tell bob hi", "name anna"] {
        tavern.refused(&ann, line, "rate_limited");
    }
    tavern.ok(&bob, "say hi");
    tavern.wait(0.5);
    tavern.ok(&ann, "say hi");
    tavern.refused(&ann, "say hi", "rate_limited");
}

#[test]
fn a_crowded_lobby_can_afford_only_so_much_chat() {
    let mut tavern = Tavern::limited(1, Limits { max_per_address: 0, ..Limits::default() });
    let crowd: Vec<_> = (0..500).map(|_| tavern.person()).collect();
    let said = crowd[..150]
        .iter()
        .filter(|&&conn| !tavern.types(conn, "say hi").contains("Too much talk"))
        .count();
    assert_eq!(said, 101);
}

#[test]
fn tables_run_out_but_seats_can_still_be_taken() {
    let mut tavern = Tavern::limited(1, Limits { max_tables: 1, ..Limits::default() });
    let (ann, bob) = (tavern.script("ann"), tavern.script("bob"));
    tavern.ok(&ann, "dice");
    tavern.refused(&bob, "solo cards", "server_full");
    tavern.ok(&bob, "join");
}

#[test]
fn silence_ends_a_connection_in_the_lobby_and_not_at_a_table() {
    let mut tavern = Tavern::limited(1, Limits { max_idle_seconds: 100, ..Limits::default() });
    let (ann, bob) = (tavern.script("ann"), tavern.script("bob"));
    tavern.ok(&bob, "solo dice");
    tavern.wait(99.0);
    tavern.ok(&ann, "ping");
    tavern.wait(99.0);
    assert!(tavern.heard(&ann).is_empty());
    tavern.wait(1.0);
    assert_eq!(find(&tavern.heard(&ann), "bye")["reason"], "idle");
    assert!(!has(&tavern.heard(&bob), "bye"));
}

#[test]
fn a_reader_that_falls_behind_is_dropped_and_keeps_its_seat() {
    let mut tavern = Tavern::limited(1, Limits { max_unsent_bytes: 5000, ..Limits::default() });
    let ([ann, bob], room) = tavern.seated("dice");
    tavern.ok(&ann, "start");
    let ask_for_much = |tavern: &mut Tavern| {
        (0..12).for_each(|_| tavern.feed(bob.conn, &Frame::Line("look".into())));
    };
    ask_for_much(&mut tavern);
    assert!(tavern.screen(bob.conn).len() > 5000, "what was never offered is not unread");
    tavern.stop_reading(bob.conn);
    ask_for_much(&mut tavern);
    assert_eq!(
        (tavern.node.state(bob.conn), tavern.screen(bob.conn)),
        (ConnState::Dropped, String::new())
    );
    tavern.hang_up(bob.conn);
    let back = tavern.script("back");
    assert_eq!(tavern.ok(&back, &format!("resume {}", bob.token))[0]["room"], room);
}

#[test]
fn a_full_server_gives_up_the_deserted_games_of_whoever_has_most() {
    let mut tavern =
        Tavern::start(1, Limits { max_tables: 5, ..Limits::default() }, true, Tavern::new().store);
    let desert = |tavern: &mut Tavern| {
        let guest = tavern.guest();
        tavern.ok(&guest, "solo dice");
        tavern.hang_up(guest.conn);
        guest
    };
    let mut honest = desert(&mut tavern);
    tavern.origin.address = [192, 0, 2, 66].into();
    for _ in 0..20 {
        desert(&mut tavern);
    }
    tavern.commit();

    let mut tavern = tavern.crash();
    let newcomer = tavern.guest();
    tavern.ok(&newcomer, "dice");
    assert!(has(&tavern.resume(&mut honest), "prompt"));
    assert_eq!((tavern.node.engine().table_count(), tavern.archive().len()), (5, 17));
}

#[test]
fn a_rated_game_and_one_that_a_restart_paused_are_never_given_up() {
    let mut tavern =
        Tavern::start(1, Limits { max_tables: 2, ..Limits::default() }, true, Tavern::new().store);
    let [ann, bob, cy] = ["ann", "bob", "cy"].map(|name| tavern.account(name));
    for (script, line) in [(&ann, "dice"), (&bob, "join"), (&ann, "start"), (&cy, "solo dice")] {
        tavern.ok(script, line);
    }
    tavern.hang_up(ann.conn);
    tavern.hang_up(bob.conn);
    tavern.commit();
    let mut tavern = tavern.crash().crash();
    let newcomer = tavern.guest();
    tavern.refused(&newcomer, "dice", "server_full");
}
