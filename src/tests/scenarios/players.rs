//! Players who are in the store alone, and are loaded when they are needed.

use crate::engine::{AdminCommand, AdminReply, Moderation};
use crate::limits::{ABSENT_PLAYERS, IGNORED_PLAYERS};
use crate::store::Store;
use crate::tests::harness::{Tavern, UNIX_SECONDS, find};
use crate::wire::{Dialect, Frame};

impl Tavern {
    fn absent_account(&mut self, name: &str) {
        let account = self.account(name);
        self.hang_up(account.conn);
        self.commit_once();
    }

    fn moderate(&mut self, command: Moderation) -> AdminReply {
        let id = self.node.admin(AdminCommand::Moderate(command), self.now);
        self.commit();
        self.node.take_admin_result(id).unwrap().ok().unwrap()
    }
}

#[test]
fn an_unreadable_account_keeps_its_name_and_its_row() {
    let mut tavern = Tavern::durable(1);
    tavern.absent_account("ann");
    let whole: String = tavern.sql("SELECT state FROM players");
    tavern.store.db().execute("UPDATE players SET state = '{\"ignored\":7}'", []).unwrap();

    let mut tavern = tavern.crash();
    let stranger = tavern.guest();
    tavern.refused(&stranger, "register ann other-wine", "name_taken");
    tavern.refused(&stranger, "name ANN", "name_taken");
    tavern.refused(&stranger, "login ann plum-wine", "server_fault");
    tavern.store.db().execute("UPDATE players SET state = ?1 WHERE name = 'ann'", [whole]).unwrap();
    tavern.login("ann");
}

#[test]
fn connections_that_never_had_a_token_push_nobody_out() {
    let mut tavern = Tavern::new();
    let ann = tavern.script("ann");
    tavern.hang_up(ann.conn);
    for _ in 0..ABSENT_PLAYERS + 10 {
        let conn = tavern.connect(Dialect::Main);
        tavern.hang_up(conn);
    }
    assert!(tavern.token_works(&ann));
}

#[test]
fn no_guest_is_given_a_name_that_an_absent_account_has() {
    let mut tavern = Tavern::durable(1);
    tavern.absent_account("Guest4");
    tavern.absent_account("guestlO");
    let mut tavern = tavern.crash();
    let guests: Vec<_> = (0..7).map(|_| tavern.guest()).collect();
    let names: Vec<_> =
        guests.iter().map(|guest| tavern.ok(guest, "stats")[0]["name"].clone()).collect();
    assert_eq!(names, [3, 5, 6, 7, 8, 9, 11].map(|number| format!("guest{number}")));
}

#[test]
fn a_guests_name_stays_taken_until_its_last_lookalike_gives_it_up() {
    let mut tavern = Tavern::durable(1);
    tavern.absent_account("GUEST10");
    let (other, mut absent) = (tavern.guest(), tavern.guest());
    for name in ["guestI0", "guest010", "bob"] {
        tavern.ok(&other, &format!("name {name}"));
    }
    tavern.ok(&absent, "name guest11");
    tavern.hang_up(absent.conn);
    let guests: Vec<_> = (0..7).map(|_| tavern.guest()).collect();
    assert_eq!(tavern.ok(&guests[6], "stats")[0]["name"], "guest12");
    assert_eq!(tavern.resume(&mut absent)[0]["name"], "guest11");
}

#[test]
fn of_two_claims_to_a_name_that_are_looked_up_together_or_in_turn_one_wins() {
    for in_turn in [false, true] {
        let mut tavern = Tavern::durable(1);
        let guests = [tavern.guest(), tavern.guest()];
        let claim = |tavern: &mut Tavern, at: usize| {
            tavern.node.receive(guests[at].conn, &Frame::Line("name ann".into()), tavern.now)
        };
        claim(&mut tavern, 0);
        let batch = in_turn.then(|| tavern.node.take_batch(tavern.now));
        claim(&mut tavern, 1);
        if let Some(batch) = batch {
            tavern
                .node
                .batch_stored(tavern.store.commit(&batch, UNIX_SECONDS).unwrap(), tavern.now);
        }
        assert_eq!(tavern.heard(&guests[0])[0]["name"], "ann");
        assert_eq!(tavern.heard(&guests[1])[0]["code"], "name_taken");
    }
}

#[test]
fn the_operator_reaches_those_who_are_not_in_memory() {
    let mut tavern = Tavern::new();
    tavern.absent_account("troll");
    tavern.moderate(Moderation::Ban { target: "@TROLL".into(), on: true });
    let AdminReply::Sanctions { banned, .. } = tavern.moderate(Moderation::Bans) else { panic!() };
    assert_eq!(banned[0].as_str(), "troll");
    let guest = tavern.guest();
    tavern.refused(&guest, "login troll plum-wine", "not_allowed");
}

#[test]
fn a_full_ignore_list_makes_room_only_when_a_guest_on_it_has_expired() {
    let mut tavern = Tavern::new();
    let ann = tavern.account("ann");
    for number in 0..IGNORED_PLAYERS {
        let pest = tavern.script(&format!("pest{number}"));
        tavern.ok(&ann, &format!("ignore pest{number}"));
        tavern.hang_up(pest.conn);
    }
    tavern.script("last");
    tavern.refused(&ann, "ignore last", "not_allowed");
    tavern.wait(3600.0);
    tavern.ok(&ann, "ignore last");
}

#[test]
fn a_program_is_marked_in_every_list_and_can_be_invited() {
    let tavern = &mut Tavern::new();
    let [ann, mut robin] = ["ann", "robin"].map(|name| tavern.account(name));
    assert_eq!(tavern.ok(&ann, "bots")[0]["total"], 0);
    tavern.refused(&robin, "json bot=maybe", "bad_argument");
    tavern.ok(&robin, "json bot=on text=off");
    tavern.hang_up(robin.conn);
    robin = tavern.login("robin");
    assert_eq!(
        tavern.ok(&ann, "bots")[0]["players"],
        serde_json::json!([{"name": "robin", "room": null, "bot": true}])
    );
    let marks = |rows: &serde_json::Value| {
        rows.as_array().unwrap().iter().map(|row| row["bot"] == true).collect::<Vec<_>>()
    };
    assert_eq!(marks(&tavern.ok(&ann, "who")[0]["players"]), [false, true]);

    tavern.ok(&ann, "duel");
    tavern.ok(&ann, "invite robin");
    assert_eq!(marks(&find(&tavern.ok(&robin, "join"), "room")["seats"]), [false, true]);
    assert_eq!(tavern.ok(&ann, "bots")[0]["total"], 0);
    tavern.ok(&ann, "start");
    tavern.ok(&ann, "resign");
    assert_eq!(marks(&tavern.ok(&ann, "top duel")[0]["players"]), [true, false]);
    assert_eq!(
        marks(&find(&tavern.ok(&robin, "tournament dice"), "tournament")["standings"]),
        [true]
    );
    assert_eq!(marks(&find(&tavern.ok(&robin, "json bot=off"), "room")["seats"]), [false, false]);
}
