//! What waits for a commit, and what comes back after a crash.

use crate::engine::Policy;
use crate::limits::Limits;
use crate::server::outbox::ConnState;
use crate::store::Store;
use crate::tests::harness::{Tavern, UNIX_SECONDS, find, has};
use crate::wire::{Dialect, Frame};

#[test]
fn output_waits_for_the_batch_that_it_follows() {
    let mut tavern = Tavern::durable(1);
    let ([ann, bob], _) = tavern.seated("dice");
    let shown = |tavern: &mut Tavern| String::from_utf8(tavern.node.take_output(ann.conn)).unwrap();
    tavern.feed(ann.conn, &Frame::Line("start".into()));
    assert_eq!(shown(&mut tavern), "");

    let first = tavern.node.take_batch(tavern.now);
    tavern.feed(bob.conn, &Frame::Line("resign".into()));
    tavern.feed(ann.conn, &Frame::Line("quit".into()));
    assert_eq!((shown(&mut tavern), tavern.node.state(ann.conn)), (String::new(), ConnState::Open));

    let committed = tavern.store.commit(&first, UNIX_SECONDS).unwrap();
    tavern.node.batch_stored(committed, tavern.now);
    let start = shown(&mut tavern);
    assert!(start.contains("dealt") && !start.contains("forfeit"), "{start}");
    assert!(has(&tavern.heard(&ann), "over"));
    assert_eq!(tavern.node.state(ann.conn), ConnState::Closing);
}

#[test]
fn a_task_whose_output_all_waits_is_handed_no_buffer() {
    let mut tavern = Tavern::durable(1);
    let ([ann, _], _) = tavern.seated("dice");
    tavern.heard(&ann);
    tavern.feed(ann.conn, &Frame::Line("start".into()));
    assert_eq!(tavern.node.take_output(ann.conn).capacity(), 0);
}

#[test]
fn clocks_resume_with_the_time_left_and_a_grace() {
    let mut tavern = Tavern::durable(1);
    let (mut scripts, _) = tavern.seated::<2>("dice");
    tavern.ok(&scripts[0], "start");
    let turn = tavern.turn(&scripts[0]);
    tavern.wait(20.0);
    tavern.guest();

    let mut tavern = tavern.crash();
    tavern.wait(1000.0);
    tavern.guest();

    let mut tavern = tavern.crash();
    assert_eq!(find(&tavern.resume(&mut scripts[turn]), "prompt")["seconds"], 40 + 2 * 30);
    tavern.wait(179.0);
    assert!(!has(&tavern.heard(&scripts[turn]), "forfeit"));
    tavern.wait(1.0);
    assert_eq!(find(&tavern.heard(&scripts[turn]), "forfeit")["seat"], 1 - turn);
}

#[test]
fn a_waiting_table_keeps_its_seats_for_a_while_and_does_not_start_without_them() {
    let mut tavern = Tavern::durable(1);
    let ([mut ann, _], room) = tavern.seated("duel password=p");
    let mut before = tavern.look(&ann);
    before["seats"][1]["away"] = true.into();

    let mut tavern = tavern.crash();
    assert_eq!(tavern.resume(&mut ann)[0]["room"], room);
    tavern.refused(&ann, "start", "not_allowed");
    tavern.wait(149.0);
    assert_eq!(tavern.look(&ann), before);
    tavern.wait(1.0);
    assert_eq!(find(&tavern.heard(&ann), "departed")["name"], "bob");
    let stranger = tavern.guest();
    tavern.refused(&stranger, &format!("join {room}"), "wrong_password");
}

#[test]
fn a_table_that_nobody_can_return_to_ends() {
    let mut tavern = Tavern::durable(1);
    for _ in 0..2 {
        let conn = tavern.connect(Dialect::Duel);
        tavern.types(conn, "1");
        tavern.types(conn, "7");
    }
    let mut tavern = tavern.crash();
    tavern.commit();
    assert_eq!(tavern.node.engine().table_count(), 0);
    assert_eq!(tavern.archive()[0].game.record.winner, None);
}

#[test]
fn a_table_that_cannot_be_read_is_set_aside_and_the_rest_start() {
    let damages: [fn(&str) -> String; 3] = [
        |state| state[..state.len() / 2].to_owned(),
        |state| state.replace(r#""cups":["#, r#""cups":[],"was":["#),
        |state| state.replace(r#""members":[{"id":"#, r#""members":[{"id":99"#),
    ];
    for damage in damages {
        let mut tavern = Tavern::durable(1);
        let (mut unlucky, mut lucky) = (tavern.guest(), tavern.guest());
        tavern.ok(&unlucky, "solo dice");
        tavern.ok(&lucky, "solo cards");
        let state: String = tavern.sql("SELECT state FROM tables WHERE id = 1");
        tavern
            .store
            .db()
            .execute("UPDATE tables SET state = ?1 WHERE id = 1", [damage(&state)])
            .unwrap();

        let mut tavern = tavern.crash();
        assert!(tavern.resume(&mut unlucky)[0]["room"].is_null());
        assert!(has(&tavern.resume(&mut lucky), "prompt"));
        assert_eq!(tavern.sql::<u8>("SELECT count(*) FROM tables"), 1);
    }
}

#[test]
fn guests_are_stored_once_they_hold_a_token_and_until_they_are_forgotten() {
    let mut tavern = Tavern::durable(1);
    let passer_by = tavern.person();
    tavern.types(passer_by, "name cy");
    let mut ann = tavern.script("ann");
    assert_eq!(tavern.sql::<u8>("SELECT count(*) FROM players"), 1);

    let mut tavern = tavern.crash();
    assert_eq!(tavern.resume(&mut ann)[0]["name"], "ann");
    tavern.hang_up(ann.conn);
    tavern.commit();
    tavern.wait(3600.0);
    tavern.commit_once();
    assert_eq!(tavern.sql::<u8>("SELECT count(*) FROM players"), 0);
}

#[test]
fn a_game_that_nobody_comes_back_to_is_still_recorded() {
    let mut tavern = Tavern::durable(1);
    let ann = tavern.guest();
    tavern.ok(&ann, "solo dice");
    tavern.hang_up(ann.conn);
    tavern.wait(3600.0);
    tavern.commit();
    assert_eq!(tavern.archive()[0].game.record.winner, None);
}

#[test]
fn no_clock_runs_against_a_prompt_that_waits_for_the_disk() {
    let mut tavern = Tavern::durable(1);
    let ([ann, bob], _) = tavern.seated("dice turn=3");
    tavern.feed(ann.conn, &Frame::Line("start".into()));
    let batch = tavern.node.take_batch(tavern.now);
    tavern.wait(5.0);
    tavern.node.tick(tavern.now);
    let committed = tavern.store.commit(&batch, UNIX_SECONDS).unwrap();
    tavern.node.batch_stored(committed, tavern.now);

    tavern.wait(2.7);
    let heard = [tavern.heard(&ann), tavern.heard(&bob)].concat();
    assert!(has(&heard, "prompt") && !has(&heard, "timeout"));
    tavern.wait(0.1);
    assert!(has(&tavern.heard(&ann), "timeout"));
}

#[test]
fn many_unreadable_rows_or_one_newer_row_stop_the_start_and_are_left_alone() {
    let damages = [
        ("UPDATE players SET state = '[1]'", "3 of 3 players", true),
        ("UPDATE tables SET state = '{}'", "3 of 3 tables", true),
        ("UPDATE players SET version = 99 WHERE id = 1", "later version", false),
        ("UPDATE tables SET version = 99 WHERE id = 1", "later version", false),
    ];
    for (damage, complaint, can_be_skipped) in damages {
        let start = |skips_unreadable| {
            let mut tavern = Tavern::durable(1);
            for name in ["ann", "bob", "cy"] {
                let script = tavern.account(name);
                tavern.ok(&script, "solo dice");
            }
            tavern.store.db().execute(damage, []).unwrap();
            let policy = Policy { durable: true, skips_unreadable, ..Policy::default() };
            Tavern::try_start(1, Limits::default(), policy, tavern.store)
        };
        assert!(start(false).err().unwrap().to_string().contains(complaint), "{damage}");
        assert_eq!(start(true).is_ok(), can_be_skipped, "{damage}");
    }
}

#[test]
fn many_unreadable_tournaments_stop_the_start() {
    let mut tavern = Tavern::durable(1);
    for name in ["ann", "bob", "cy"] {
        let script = tavern.script(name);
        tavern.ok(&script, "tournament dice");
    }
    tavern.store.db().execute("UPDATE tables SET state = '{}'", []).unwrap();
    let policy = Policy { durable: true, ..Policy::default() };
    let started = Tavern::try_start(1, Limits::default(), policy, tavern.store);
    assert!(started.err().unwrap().to_string().contains("3 of 3 tournaments"));
}
