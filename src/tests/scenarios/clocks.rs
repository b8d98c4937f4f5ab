use serde_json::json;

use crate::tests::harness::{Tavern, find, has, kinds};

#[test]
fn a_waiting_table_closes_ten_minutes_after_its_last_new_player() {
    let mut tavern = Tavern::new();
    let ([ann], _) = tavern.seated("dice");
    tavern.wait(599.0);
    let bob = tavern.script("bob");
    tavern.ok(&bob, "join");
    tavern.wait(599.0);
    assert!(!has(&tavern.heard(&ann), "left"));
    tavern.wait(1.0);
    assert_eq!(find(&tavern.heard(&ann), "left")["reason"], "expired");
    assert_eq!(tavern.ok(&ann, "rooms")[0]["total"], 0);
}

#[test]
fn a_full_table_starts_after_ten_seconds_unless_someone_leaves() {
    let mut tavern = Tavern::new();
    let ([ann, _, _, di], _) = tavern.seated("dice");
    tavern.wait(9.0);
    tavern.ok(&di, "leave");
    tavern.wait(20.0);
    tavern.ok(&di, "join");
    tavern.wait(9.9);
    assert!(!has(&tavern.heard(&ann), "started"));
    tavern.wait(0.1);
    assert!(has(&tavern.heard(&ann), "started"));
}

#[test]
fn a_turn_has_one_clock_and_one_warning_and_then_a_bot_moves() {
    let mut tavern = Tavern::new();
    let (players, _) = tavern.seated::<2>("dice");
    tavern.ok(&players[0], "start");
    let slow = &players[tavern.turn(&players[0])];
    tavern.wait(44.0);
    tavern.refused(slow, "99x1", "illegal_move");
    tavern.wait(15.9);
    assert_eq!(kinds(&tavern.heard(slow)), ["clock_warning"]);
    tavern.wait(0.1);
    assert_eq!(kinds(&tavern.heard(slow)), ["timeout", "bid"]);
}

#[test]
fn after_two_timeouts_the_bot_keeps_the_seat_until_its_player_moves() {
    let mut tavern = Tavern::new();
    let ([ann], _) = tavern.seated("dice turn=20 pause=0");
    tavern.ok(&ann, "bot");
    tavern.ok(&ann, "bot");
    tavern.ok(&ann, "start");
    tavern.wait(20.0);
    assert!(!has(&tavern.heard(&ann), "auto"));
    tavern.wait(20.0);
    let heard = tavern.heard(&ann);
    assert_eq!(
        (&find(&heard, "auto")["on"], &find(&heard, "prompt")["seconds"]),
        (&json!(true), &json!(5))
    );
    tavern.wait(4.9);
    assert!(tavern.heard(&ann).is_empty());
    tavern.wait(0.1);
    let heard = tavern.heard(&ann);
    assert!(!has(&heard, "timeout"));
    let heard = tavern.ok(&ann, find(&heard, "prompt")["legal"][0].as_str().unwrap());
    assert_eq!(
        (&find(&heard, "auto")["on"], &find(&heard, "prompt")["seconds"]),
        (&json!(false), &json!(20))
    );
}

#[test]
fn auto_off_gives_back_the_open_turn() {
    let mut tavern = Tavern::new();
    let ann = tavern.script("ann");
    assert_eq!(find(&tavern.ok(&ann, "solo cards pause=0"), "prompt")["seconds"], json!(null));
    assert_eq!(find(&tavern.ok(&ann, "auto"), "prompt")["seconds"], 5);
    tavern.ok(&ann, "auto off");
    tavern.wait(3000.0);
    assert!(tavern.heard(&ann).is_empty(), "one person has no clock");
}

#[test]
fn the_host_is_asked_to_continue_until_the_pause_runs_out() {
    let mut tavern = Tavern::new();
    let (players, _) = tavern.seated::<3>("dice");
    tavern.ok(&players[0], "start");
    let end_round = |tavern: &mut Tavern| {
        let turn = tavern.turn(&players[1]);
        tavern.ok(&players[turn], "15x6");
        tavern.types(players[(turn + 1) % 3].conn, "challenge");
    };
    end_round(&mut tavern);
    tavern.refused(&players[1], "continue", "not_host");
    tavern.wait(14.9);
    assert_eq!(tavern.look(&players[1])["view"]["round"], 1);
    tavern.wait(0.1);
    assert_eq!(tavern.look(&players[1])["view"]["round"], 2);
}

#[test]
fn a_new_host_is_asked_to_continue_in_the_time_that_is_left() {
    let mut tavern = Tavern::new();
    let (players, _) = tavern.seated::<3>("dice");
    tavern.ok(&players[0], "start");
    let turn = tavern.turn(&players[0]);
    tavern.ok(&players[turn], "15x6");
    tavern.ok(&players[(turn + 1) % 3], "challenge");
    tavern.wait(5.0);
    tavern.ok(&players[0], "leave");
    let heard = tavern.heard(&players[1]);
    let prompt = find(&heard, "prompt");
    assert_eq!((&prompt["legal"], &prompt["seconds"]), (&json!(["continue"]), &json!(10)));
    assert!(has(&tavern.ok(&players[1], &format!("@{} continue", prompt["id"])), "round"));
}

#[test]
fn house_bots_take_a_second_only_where_someone_reads_text() {
    let mut tavern = Tavern::new();
    let ann = tavern.script("ann");
    tavern.ok(&ann, "solo dice");
    let bid = format!("{}x6", tavern.look(&ann)["view"]["bid"]["count"].as_u64().unwrap_or(0) + 1);
    tavern.types(ann.conn, "text");
    assert!(!tavern.types(ann.conn, &bid).contains("@Fox[bot] bids"));
    tavern.wait(0.9);
    assert_eq!(tavern.screen(ann.conn), "");
    tavern.wait(0.1);
    assert!(tavern.screen(ann.conn).contains("@Fox[bot]"));
}

#[test]
fn resume_returns_the_same_prompt_and_closes_the_older_connection() {
    let mut tavern = Tavern::new();
    let (players, room) = tavern.seated::<2>("cards");
    let first = tavern.ok(&players[0], "start");
    let heard = [first, tavern.heard(&players[1])];
    let turn = tavern.turn(&players[0]);
    let mut prompt = find(&heard[turn], "prompt").clone();
    tavern.hang_up(players[turn].conn);
    tavern.wait(10.0);
    prompt["seconds"] = json!(50);

    let returns = [tavern.script("second"), tavern.script("third")];
    tavern.refused(&returns[0], "resume 00000000000000000000", "bad_argument");
    for script in &returns {
        let heard = tavern.ok(script, &format!("resume {}", players[turn].token));
        assert_eq!(kinds(&heard), ["ok", "room", "prompt"]);
        assert_eq!((&heard[0]["room"], &heard[2]), (&json!(room), &prompt));
    }
    assert_eq!(tavern.heard(&returns[0]), [json!({"type": "bye", "reason": "replaced"})]);
    tavern.wait(200.0);
    assert!(!has(&tavern.heard(&returns[1]), "forfeit"));
}

#[test]
fn a_dropped_player_forfeits_after_two_minutes() {
    let mut tavern = Tavern::new();
    let ([ann, bob], _) = tavern.seated("dice turn=0");
    tavern.ok(&ann, "start");
    tavern.hang_up(ann.conn);
    tavern.wait(119.9);
    assert!(!has(&tavern.heard(&bob), "forfeit"));
    tavern.wait(0.1);
    assert_eq!(find(&tavern.heard(&bob), "over")["winner"], 1);
    let back = tavern.script("back");
    let heard = tavern.ok(&back, &format!("resume {}", ann.token));
    assert_eq!(heard[0], json!({"type": "ok", "name": "ann", "room": null}));
    assert_eq!((kinds(&heard), &heard[1]["reason"]), (vec!["ok", "left"], &json!("dropped")));
}

#[test]
fn a_player_who_won_while_away_hears_of_it() {
    let mut tavern = Tavern::new();
    let ([ann, bob], _) = tavern.seated("dice");
    tavern.ok(&ann, "start");
    tavern.hang_up(bob.conn);
    tavern.ok(&ann, "resign");
    let back = tavern.script("back");
    let heard = tavern.ok(&back, &format!("resume {}", bob.token));
    assert_eq!((kinds(&heard), &heard[1]["winner"]), (vec!["ok", "over", "room"], &json!(1)));
}

#[test]
fn auto_off_does_not_forgive_a_timeout() {
    let mut tavern = Tavern::new();
    let ann = tavern.script("ann");
    tavern.ok(&ann, "solo rich turn=10");
    tavern.wait(10.0);
    tavern.ok(&ann, "auto off");
    tavern.wait(10.0);
    assert_eq!(find(&tavern.heard(&ann), "auto")["on"], true);
}

#[test]
fn a_deserted_game_pauses_for_an_hour() {
    let mut tavern = Tavern::new();
    let (players, _) = tavern.seated::<2>("dice");
    tavern.ok(&players[0], "start");
    let mover = &players[tavern.turn(&players[0])];
    tavern.wait(20.0);
    players.iter().for_each(|player| tavern.hang_up(player.conn));
    tavern.wait(3599.0);
    let back = tavern.script("back");
    assert_eq!(
        find(&tavern.ok(&back, &format!("resume {}", mover.token)), "prompt")["seconds"],
        40
    );
    tavern.wait(39.0);
    assert!(!has(&tavern.heard(&back), "forfeit"));

    tavern.hang_up(back.conn);
    let eve = tavern.script("eve");
    tavern.wait(3599.0);
    assert_eq!(tavern.ok(&eve, "rooms")[0]["total"], 1);
    tavern.wait(1.0);
    assert_eq!(tavern.ok(&eve, "rooms")[0]["total"], 0);
    tavern.wait(3600.0);
    tavern.refused(&eve, &format!("resume {}", mover.token), "bad_argument");
}
