//! The duel's own wire at a table: rooms, errors, endings, and opponents on the main port.

use serde_json::{Value, json};

use crate::server::outbox::ConnState;
use crate::tests::harness::{Script, Tavern, find};
use crate::wire::Dialect;

fn client(tavern: &mut Tavern, character: &str) -> Script {
    let client = Script { conn: tavern.connect(Dialect::Duel), token: String::new() };
    assert_eq!(tavern.types(client.conn, character), "");
    client
}

/// Two clients of one character at a running table: first the one to move, with what each heard.
fn duel(tavern: &mut Tavern) -> [(Script, Vec<Value>); 2] {
    let pair = [client(tavern, "1"), client(tavern, "\"1\"")];
    assert_eq!(tavern.send(&pair[0], "00042"), [json!(42)]);
    let heard = tavern.send(&pair[1], "\"42\"");
    assert_eq!(heard[0], json!({"room": 42, "cur": "安2", "ene": "安"}));
    let [first, second] = pair;
    let mut sides = [(first.clone(), tavern.heard(&first)), (second, heard)];
    sides.sort_by_key(|(_, heard)| heard.last().unwrap()["now"] != "player");
    sides
}

fn keys(messages: &[Value]) -> Vec<&str> {
    let key = |message: &'_ Value| if message.get("error").is_some() { "error" } else { "state" };
    messages.iter().map(|message| message["msg"].as_str().unwrap_or(key(message))).collect()
}

#[test]
fn a_refused_character_or_room_can_be_tried_again() {
    let mut tavern = Tavern::new();
    duel(&mut tavern);
    let (_, dice) = tavern.seated::<1>("dice");
    let host = tavern.script("host");
    let locked = tavern.ok(&host, "duel password=x")[0]["room"].clone();
    let late = client(&mut tavern, "");
    for bad in ["0", "11", "n", "help"] {
        assert_eq!(keys(&tavern.send(&late, bad)), ["error"], "{bad}");
    }
    tavern.send(&late, "10");
    for bad in ["42", "0", "100000", "quit", &dice.to_string(), &locked.to_string()] {
        assert_eq!(keys(&tavern.send(&late, bad)), ["error"], "{bad}");
    }
    assert!(tavern.send(&late, "n")[0].is_u64());
    assert_eq!(keys(&tavern.send(&late, "1")), ["error"]);
    tavern.wait(600.0);
    assert_eq!(
        (keys(&tavern.heard(&late)), tavern.node.state(late.conn)),
        (vec!["error"], ConnState::Closing)
    );
}

#[test]
fn a_bad_line_repeats_the_request_to_the_one_who_is_to_move() {
    let mut tavern = Tavern::new();
    let [(mover, heard), (other, overheard)] = duel(&mut tavern);
    assert_eq!(keys(&heard[1..]), ["firstAttack", "draw", "state"]);
    assert_eq!(keys(&overheard[1..]), ["firstAttack", "state", "drawEne"]);
    assert_eq!(overheard[1]["hand"].as_array().unwrap().len(), 3);
    for bad in ["17", "leave", "{}"] {
        assert_eq!(tavern.send(&mover, bad)[1..], heard[3..], "{bad}");
    }
    assert_eq!(keys(&tavern.send(&other, "0")), ["error"]);
    assert_eq!(keys(&tavern.send(&mover, "0")), ["state", "drawEne"]);
}

#[test]
fn a_surrender_ends_the_game_and_both_connections() {
    let mut tavern = Tavern::new();
    let [(mover, _), (other, _)] = duel(&mut tavern);
    assert_eq!(tavern.send(&other, "surrender")[2], json!({"msg": "win", "data": ["enemy"]}));
    let heard = tavern.heard(&mover);
    assert_eq!((keys(&heard), heard[1].get("now")), (vec!["surrender", "state", "win"], None));
    assert_eq!(
        [mover.conn, other.conn].map(|conn| tavern.node.state(conn)),
        [ConnState::Closing; 2]
    );
    duel(&mut tavern);
}

#[test]
fn a_drop_is_an_immediate_loss() {
    let mut tavern = Tavern::new();
    let [(mover, heard), (other, _)] = duel(&mut tavern);
    tavern.hang_up(other.conn);
    assert_eq!(tavern.heard(&mover), [json!({"msg": "eneDisconn", "data": [heard[0]["cur"]]})]);
    assert_eq!(tavern.node.state(mover.conn), ConnState::Closing);
}

#[test]
fn a_main_port_opponent_keeps_the_seat_for_two_minutes() {
    let mut tavern = Tavern::new();
    let wire = client(&mut tavern, "5");
    let room = tavern.send(&wire, "n").remove(0);
    let ann = tavern.script("ann");
    assert_eq!(find(&tavern.ok(&ann, "join character=4"), "room")["state"], "playing");
    assert_eq!(tavern.heard(&wire)[0], json!({"room": room, "cur": "銀", "ene": "小兔"}));
    tavern.hang_up(ann.conn);
    tavern.wait(119.0);
    assert!(!keys(&tavern.heard(&wire)).contains(&"eneDisconn"));
    tavern.wait(1.0);
    assert_eq!(tavern.heard(&wire).pop(), Some(json!({"msg": "eneDisconn", "data": ["銀"]})));
}

fn elegy(tavern: &mut Tavern) -> Script {
    let client = Script { conn: tavern.connect(Dialect::Elegy), token: String::new() };
    assert_eq!(tavern.types(client.conn, "1"), "");
    client
}

#[test]
fn elegy_is_seated_only_where_the_clock_outlasts_its_own() {
    for (turn, is_seated) in [(5, false), (30, true), (0, true)] {
        for line in ["n", "0"] {
            let mut tavern = Tavern::new();
            let (_, room) = tavern.seated::<1>(&format!("duel turn={turn}"));
            let client = elegy(&mut tavern);
            let first = tavern.send(&client, line).remove(0);
            assert_eq!(first == room || first["room"] == room, is_seated, "{turn}: {first}");
        }
    }
}

#[test]
fn elegys_last_state_names_a_turn_only_for_one_who_died_of_poison() {
    let mut endings = Vec::new();
    for seed in 0..60 {
        let mut tavern = Tavern::seeded(seed);
        let client = elegy(&mut tavern);
        let room = tavern.send(&client, "n").remove(0);
        let rival = tavern.script("rival");
        tavern.ok(&rival, &format!("join {room} character=5"));
        tavern.send(&rival, "auto");
        let mut heard = tavern.heard(&client);
        tavern.wait(3600.0);
        heard.extend(tavern.heard(&client));
        let [.., cause, state, win] = &heard[..] else { panic!("{heard:?}") };
        let is_poison = cause["msg"] == "poisonDamaged";
        assert_eq!(state["now"].is_string(), is_poison, "{cause} {state}");
        assert_ne!(state["now"], win["data"][0]);
        endings.push(is_poison);
    }
    assert!(endings.contains(&true) && endings.contains(&false));
}
