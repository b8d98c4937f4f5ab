//! Who an ssh client is, by its key and its user name.

use crate::engine::{AdminCommand, ConnId, Moderation, SshKey, SshLogin, TokenHash};
use crate::limits;
use crate::tests::harness::{Script, Tavern};
use crate::wire::{Dialect, Frame};

pub fn login(user: &str, key: Option<u8>, has_terminal: bool) -> Frame {
    let key = key.map(|byte| SshKey(TokenHash([byte; 32])));
    Frame::SshLogin(Box::new(SshLogin { key, user: user.into(), has_terminal }))
}

/// Returns the connection, and what it was greeted with.
fn arrive(tavern: &mut Tavern, user: &str, key: Option<u8>) -> (ConnId, String) {
    tavern.origin.encrypted = true;
    let conn = tavern.connect(Dialect::Ssh);
    tavern.feed(conn, &login(user, key, false));
    (conn, tavern.screen(conn))
}

fn greeting(tavern: &mut Tavern, user: &str, key: u8) -> String {
    let (conn, greeting) = arrive(tavern, user, Some(key));
    tavern.hang_up(conn);
    tavern.commit();
    greeting
}

#[test]
fn a_key_brings_back_the_same_player_after_days_and_a_crash() {
    let mut tavern = Tavern::durable(1);
    let first = greeting(&mut tavern, "robin", 1);
    assert!(first.contains("Welcome, @robin!") && first.contains("will bring you back"), "{first}");
    assert_eq!(first.matches("Welcome").count(), 1);
    tavern.wait(3.0 * 24.0 * 3600.0);
    let tavern = &mut tavern.crash();
    let second = greeting(tavern, "other", 1);
    assert!(second.contains("Welcome back, @robin.") && !second.contains("Welcome,"), "{second}");

    tavern.wait(limits::ABSENT_PLAYER_WITH_KEY_KEPT.as_secs_f64());
    assert!(greeting(tavern, "other", 1).contains("Welcome, @other!"));
}

#[test]
fn a_key_needs_no_token_at_a_table_or_in_a_tournament() {
    for line in ["dice", "tournament dice"] {
        let tavern = &mut Tavern::durable(1);
        let (conn, _) = arrive(tavern, "robin", Some(1));
        let shown = tavern.types(conn, line);
        assert!(shown.contains("ssh") && !shown.contains("resume"), "{shown}");
    }
}

#[test]
fn a_name_that_cannot_be_had_costs_no_error() {
    let tavern = &mut Tavern::durable(1);
    greeting(tavern, "ubuntu", 1);
    tavern.script("kim");
    for (key, user) in (2..).zip(["ubuntu", "KIM", "", "a b", "\x1b[2J", &"x".repeat(999)]) {
        let shown = greeting(tavern, user, key);
        assert!(shown.starts_with("欢迎光临") && shown.contains("Welcome, @guest"), "{shown}");
    }
    assert!(greeting(tavern, "ubuntu", 1).contains("Welcome back, @ubuntu."));
    let taker = tavern.script("ubuntu");
    assert!(greeting(tavern, "ubuntu", 1).contains("The name ubuntu is taken"));
    tavern.hang_up(taker.conn);
    assert!(greeting(tavern, "ubuntu", 1).contains("You are now @ubuntu."));
    let (_, keyless) = arrive(tavern, "小明", None);
    assert!(keyless.contains("@小明!") && keyless.contains("guest for this visit"), "{keyless}");
}

#[test]
fn a_second_session_takes_the_seat_only_when_told_to() {
    let tavern = &mut Tavern::durable(1);
    let (first, _) = arrive(tavern, "robin", Some(1));
    let seated = tavern.types(first, "solo dice turn=0");
    assert!(seated.contains("same ssh command") && !seated.contains("resume"), "{seated}");

    let (second, shown) = arrive(tavern, "robin", Some(1));
    assert!(shown.contains("@guest") && shown.contains("connected elsewhere"), "{shown}");
    assert!(tavern.types(second, "keys add").contains("still connected"));
    assert!(!tavern.screen(first).contains("Goodbye"));
    assert!(tavern.types(second, "resume").contains("You are at table"));
    assert!(tavern.screen(first).contains("connected from elsewhere"));

    tavern.hang_up(second);
    assert!(arrive(tavern, "robin", Some(1)).1.contains("You are at table"));
}

#[test]
fn an_account_keeps_lists_and_ends_its_keys() {
    let tavern = &mut Tavern::durable(1);
    let (conn, _) = arrive(tavern, "robin", Some(1));
    tavern.types(conn, "register Robin plum-wine");
    tavern.hang_up(conn);

    let (conn, _) = arrive(tavern, "laptop", Some(2));
    assert!(tavern.types(conn, "login Robin plum-wine").contains("keys add"));
    let listed = tavern.types(conn, "keys add");
    assert!(listed.contains("  2  SHA256:AgICAgICAgICAgICAgICAgICAgICAgICAgICAgICAgI"), "{listed}");
    tavern.hang_up(conn);
    for _ in 0..=limits::TOKENS {
        let script = tavern.guest();
        tavern.ok(&script, "login Robin plum-wine");
        tavern.hang_up(script.conn);
    }
    assert!([1, 2].iter().all(|&key| greeting(tavern, "x", key).contains("back, @Robin")));

    let script = Script { conn: arrive(tavern, "x", Some(2)).0, token: String::new() };
    tavern.types(script.conn, "json");
    tavern.refused(&script, "keys remove 3", "bad_argument");
    let keys = tavern.ok(&script, "keys remove 1")[0]["keys"].clone();
    assert_eq!((keys.as_array().unwrap().len(), &keys[0]["current"]), (1, &true.into()));
    assert!(greeting(tavern, "x", 1).contains("Welcome, @x!"));

    let elsewhere = tavern.guest();
    tavern.refused(&elsewhere, "keys add", "not_allowed");
    tavern.refused(&elsewhere, "resume", "bad_argument");
    tavern.ok(&elsewhere, "login Robin plum-wine");
    tavern.ok(&elsewhere, "logout all");
    assert!(greeting(tavern, "y", 2).contains("Welcome, @y!"));
}

#[test]
fn a_new_password_or_account_ends_every_key_but_the_one_in_use() {
    for (before, change) in [
        ("ping", "register Robin plum-wine"),
        ("register Robin plum-wine", "password plum-wine rice-wine"),
    ] {
        let tavern = &mut Tavern::durable(1);
        let (thief, _) = arrive(tavern, "robin", Some(1));
        tavern.types(thief, before);
        let hello: serde_json::Value = serde_json::from_str(&tavern.types(thief, "json")).unwrap();
        let (owner, _) = arrive(tavern, "x", Some(2));
        tavern.types(owner, &format!("resume {}", hello["token"].as_str().unwrap()));
        assert!(tavern.types(owner, "keys add").contains("  2  "));
        tavern.types(owner, change);
        tavern.hang_up(owner);
        assert!(greeting(tavern, "y", 1).contains("Welcome, @y!"), "{change}");
        assert!(greeting(tavern, "y", 2).contains("back, @Robin"), "{change}");
    }
}

#[test]
fn a_banned_accounts_key_opens_nothing_and_stays_the_accounts() {
    let tavern = &mut Tavern::durable(1);
    let (conn, _) = arrive(tavern, "robin", Some(1));
    tavern.types(conn, "register Robin plum-wine");
    for on in [true, false] {
        let ban = AdminCommand::Moderate(Moderation::Ban { target: "Robin".into(), on });
        tavern.node.admin(ban, tavern.now);
        tavern.settle();
        let (conn, shown) = arrive(tavern, "robin", Some(1));
        tavern.types(conn, "keys add");
        tavern.hang_up(conn);
        assert_eq!(
            [shown.contains("banned"), shown.contains("back, @Robin")],
            [on, !on],
            "{shown}"
        );
    }
}
