//! What happens while a request to a table is still on its way.

use crate::engine::ConnId;
use crate::tests::harness::{Tavern, find, has, kinds};
use crate::wire::Frame;

impl Tavern {
    /// Nothing crosses the bus meanwhile.
    fn post(&mut self, conn: ConnId, line: &str) {
        self.node.receive(conn, &Frame::Line(line.into()), self.now);
    }
}

#[test]
fn the_table_checks_its_own_phase() {
    let late_lines = [
        ("start", "bot"),
        ("start", "kick bob"),
        ("start", "salt x"),
        ("resign", "1x1"),
        ("resign", "auto"),
    ];
    for (first, late) in late_lines {
        let mut tavern = Tavern::new().with_remote_tables();
        let ([ann, bob], _) = tavern.seated("dice");
        if first == "resign" {
            tavern.ok(&ann, "start");
        }
        tavern.heard(&bob);
        tavern.post(ann.conn, first);
        tavern.post(bob.conn, late);
        assert_eq!(find(&tavern.heard(&bob), "error")["code"], "not_allowed", "{late}");
    }
}

#[test]
fn lines_sent_together_are_answered_in_order() {
    let mut tavern = Tavern::new().with_remote_tables();
    let ann = tavern.script("ann");
    for line in ["dice", "ping", "json text=on", "ping", "leave", "look"] {
        tavern.post(ann.conn, line);
    }
    assert_eq!(
        kinds(&tavern.heard(&ann)),
        ["ok", "room", "opened", "ok", "ok", "room", "ok", "ok", "left", "ok"]
    );
}

#[test]
fn quick_matches_that_are_asked_for_together_share_a_table() {
    let mut tavern = Tavern::new().with_remote_tables();
    let scripts = ["ann", "bob"].map(|name| tavern.script(name));
    scripts.iter().for_each(|script| tavern.post(script.conn, "play duel"));
    assert!(scripts.iter().all(|script| has(&tavern.heard(script), "started")));
}

#[test]
fn a_seat_that_is_granted_after_its_connection_has_gone_is_not_left_haunted() {
    let mut tavern = Tavern::new().with_remote_tables();
    let ([ann], _) = tavern.seated("dice");
    let (bob, cy, second) = (tavern.script("bob"), tavern.script("cy"), tavern.guest());
    tavern.post(bob.conn, "join");
    tavern.node.disconnect(bob.conn, tavern.now);
    tavern.post(cy.conn, "join");
    tavern.post(second.conn, &format!("resume {}", cy.token));

    let heard = tavern.heard(&second);
    assert_eq!(kinds(&heard).iter().filter(|&&kind| kind == "ok").count(), 1);
    assert_eq!(tavern.look(&second)["you"], serde_json::json!([2]));
    assert_eq!(tavern.look(&ann)["seats"][1]["away"], true);
    tavern.wait(120.0);
    assert_eq!(tavern.look(&ann)["seats"].as_array().unwrap().len(), 2);
}

#[test]
fn a_request_to_a_table_that_has_closed_is_still_answered() {
    let mut tavern = Tavern::new().with_remote_tables();
    let ([ann], room) = tavern.seated("duel");
    let bob = tavern.script("bob");
    tavern.post(ann.conn, "leave");
    tavern.post(bob.conn, &format!("join {room}"));
    assert_eq!(tavern.heard(&bob)[0]["code"], "no_such_room");
}

#[test]
fn a_crash_between_two_tables_leaves_the_player_at_the_later() {
    let mut tavern = Tavern::durable(1).with_remote_tables();
    let ([mut ann, mut bob], _) = tavern.seated("dice");
    let cy = tavern.script("cy");
    let later = tavern.ok(&cy, "cards")[0]["room"].clone();
    tavern.post(bob.conn, &format!("join {later}"));
    tavern.bus.as_mut().unwrap().deliver_one(&mut tavern.node, tavern.now);
    tavern.commit_once();

    let mut tavern = tavern.crash();
    assert_eq!(tavern.resume(&mut bob)[0]["room"], later);
    assert_eq!(find(&tavern.resume(&mut ann), "room")["seats"].as_array().unwrap().len(), 1);
}
