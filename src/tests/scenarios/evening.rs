//! A group that gathers once, and stays at one table while people drop, arrive late and misbehave.

use serde_json::{Value, json};

use crate::tests::harness::{Script, Tavern, find, has, kinds};

impl Tavern {
    /// Each seat's name and wins, and then the queue.
    fn company(&mut self, script: &Script) -> String {
        let room = self.look(script);
        let seat = |seat: &Value| format!("{}:{}", seat["name"].as_str().unwrap(), seat["wins"]);
        let seats = room["seats"].as_array().unwrap().iter().map(seat);
        let queue = room["queue"]
            .as_array()
            .unwrap()
            .iter()
            .map(|name| format!("({})", name.as_str().unwrap()));
        seats.chain(queue).collect::<Vec<_>>().join(" ")
    }

    fn state(&mut self, script: &Script) -> String {
        self.look(script)["state"].as_str().unwrap().to_owned()
    }

    fn all_ok(&mut self, lines: &[(&Script, &str)]) {
        for (script, line) in lines {
            self.ok(script, line);
        }
    }
}

#[test]
fn a_host_who_drops_keeps_the_table_for_two_minutes() {
    let mut tavern = Tavern::new();
    let ([mut ann], room) = tavern.seated("duel");
    tavern.hang_up(ann.conn);
    tavern.wait(100.0);
    let bob = tavern.script("bob");
    tavern.refused(&bob, "join", "no_such_room");
    assert_eq!(tavern.ok(&bob, "join ann")[0]["room"], room);
    tavern.wait(19.0);
    let seen = tavern.look(&bob);
    assert_eq!(
        json!([seen["state"], seen["host"], seen["seats"][0]["away"]]),
        json!(["waiting", "ann", true])
    );

    assert_eq!(find(&tavern.resume(&mut ann), "starting")["seconds"], 10);
    tavern.hang_up(ann.conn);
    tavern.wait(120.0);
    assert_eq!(find(&tavern.heard(&bob), "host")["name"], "bob");
    assert_eq!(kinds(&tavern.resume(&mut ann)), ["ok", "left"]);
}

#[test]
fn a_start_goes_ahead_without_the_absent_who_sit_again_afterwards() {
    let mut tavern = Tavern::new();
    let ([ann, mut bob, cy], _) = tavern.seated("dice");
    tavern.hang_up(bob.conn);
    tavern.ok(&ann, "start");
    assert_eq!(find(&tavern.resume(&mut bob), "room")["you"], json!([]));
    assert_eq!(tavern.company(&bob), "ann:0 cy:0 (bob)");
    tavern.ok(&cy, "resign");
    assert_eq!(tavern.company(&bob), "ann:1 cy:0 bob:0");
    tavern.ok(&bob, "hold");
}

#[test]
fn a_drop_leaves_a_quick_match_at_once_and_so_does_becoming_someone_else() {
    let mut tavern = Tavern::new();
    tavern.account("dora");
    let [ann, bob, cy] = ["ann", "bob", "cy"].map(|name| tavern.script(name));
    tavern.all_ok(&[(&ann, "play dice"), (&bob, "play dice"), (&cy, "play dice")]);
    tavern.hang_up(bob.conn);
    tavern.ok(&cy, "login dora plum-wine");
    assert_eq!(tavern.company(&ann), "ann:0");
}

#[test]
fn a_party_keeps_its_number_seats_and_tally_through_every_game() {
    let mut tavern = Tavern::durable(1);
    let ([mut ann, mut bob, mut cy], room) = tavern.seated("dice seats=6 wild=on turn=30");
    tavern.all_ok(&[(&ann, "start"), (&ann, "resign"), (&bob, "resign"), (&ann, "bot 2")]);
    tavern.ok(&ann, "switch duel life=5");
    assert_eq!(tavern.company(&cy), "ann:0 bob:0 (cy)");

    let mut tavern = tavern.crash();
    for script in [&mut ann, &mut bob, &mut cy] {
        tavern.resume(script);
    }
    tavern.all_ok(&[(&ann, "start"), (&bob, "resign"), (&ann, "switch cards")]);
    assert_eq!(tavern.company(&cy), "ann:1 bob:0 cy:1");
    let seen = tavern.look(&cy);
    let options =
        json!({"devil": false, "pace": null, "pause": 15, "rated": null, "seats": 6, "turn": 30});
    assert_eq!(
        json!([seen["room"], seen["game"], seen["options"]]),
        json!([room, "cards", options])
    );
    assert_eq!(tavern.ok(&cy, "rooms")[0]["rooms"][0]["game"], "cards");

    tavern.all_ok(&[(&ann, "leave"), (&ann, "join bob")]);
    assert_eq!(tavern.company(&cy), "bob:0 cy:1 ann:1");
}

#[test]
fn a_refused_change_changes_nothing() {
    let mut tavern = Tavern::new();
    let ([ann, bob, _], _) = tavern.seated("dice");
    let before = tavern.look(&ann);
    let refusals = [
        (&bob, "set turn=5", "not_host"),
        (&bob, "switch cards", "not_host"),
        (&ann, "set turn=5 seats=9", "bad_argument"),
        (&ann, "set password=p devil=on", "bad_argument"),
        (&ann, "switch duel seats=3", "bad_argument"),
        (&ann, "switch rich players=12 seats=3", "bad_argument"),
        (&ann, "switch dice", "not_allowed"),
        (&ann, "set", "bad_argument"),
    ];
    for (script, line, code) in refusals {
        tavern.refused(script, line, code);
        assert_eq!(tavern.look(&ann), before, "{line}");
    }
}

#[test]
fn a_password_can_be_set_and_taken_away() {
    let mut tavern = Tavern::new();
    let ([ann], room) = tavern.seated("dice");
    let bob = tavern.script("bob");
    for unlock in
        ["set password=", "set password=OFF", "设置 密码 关", "set no password", "不要密码"]
    {
        tavern.ok(&ann, "password=sesame turn=9");
        tavern.refused(&bob, &format!("watch {room}"), "wrong_password");
        tavern.ok(&ann, unlock);
        tavern.all_ok(&[(&bob, &format!("watch {room}")), (&bob, "leave")]);
    }
}

#[test]
fn in_text_a_games_name_switches_for_the_host_and_asks_anyone_else() {
    let mut tavern = Tavern::new();
    let ([ann, bob, cy], room) = tavern.seated("dice");
    for script in [&ann, &bob] {
        tavern.types(script.conn, "text");
    }
    for (line, game) in
        [("扑克", "cards"), ("rich", "rich"), ("bar\n1", "dice"), ("换\n2", "cards")]
    {
        line.lines().for_each(|line| drop(tavern.types(ann.conn, line)));
        assert_eq!(
            (tavern.look(&cy)["game"].as_str(), tavern.company(&cy).len()),
            (Some(game), 16)
        );
    }
    assert!(tavern.types(bob.conn, "duel").contains("(Y/N)"));
    tavern.types(bob.conn, "n");
    assert_eq!(tavern.company(&cy), "ann:0 bob:0 cy:0");
    for line in ["duel", "y"] {
        tavern.types(bob.conn, line);
    }
    assert_eq!(tavern.company(&cy), "ann:0 cy:0");
    assert_ne!(tavern.ok(&cy, "duel")[0]["room"], room);
}

#[test]
fn no_everyday_line_takes_someone_from_their_company_unasked() {
    let mut tavern = Tavern::new();
    let ([ann, bob, cy], _) = tavern.seated("dice");
    let stranger = tavern.script("dee");
    tavern.ok(&stranger, "cards");
    for script in [&ann, &bob] {
        tavern.types(script.conn, "text");
    }
    let asked = [
        (&bob, "let's play cards"),
        (&bob, "I want to play dice"),
        (&bob, "join"),
        (&ann, "加入"),
        (&ann, "play cards"),
    ];
    for (script, line) in asked {
        assert!(tavern.types(script.conn, line).contains("Y/N"), "{line}");
        tavern.types(script.conn, "n");
    }
    for (line, game) in
        [("let's play cards", "cards"), ("来玩骰子", "dice"), ("改成大富翁", "rich")]
    {
        tavern.types(ann.conn, line);
        assert_eq!(tavern.look(&cy)["game"], game);
    }
    assert_eq!(tavern.company(&cy), "ann:0 bob:0 cy:0");
    for line in ["join", "y"] {
        tavern.types(bob.conn, line);
    }
    assert_eq!(tavern.company(&stranger), "dee:0 bob:0");
}

#[test]
fn a_host_who_ignores_the_asker_is_still_warned() {
    let mut tavern = Tavern::new();
    let ([ann, bob], _) = tavern.seated("dice");
    tavern.ok(&ann, "ignore bob");
    tavern.refused(&bob, "start", "not_host");
    assert!(has(&tavern.heard(&ann), "start_asked"));
}

#[test]
fn someone_whom_a_start_left_out_learns_their_place_on_returning() {
    let mut tavern = Tavern::new();
    let ([ann, _bob, cy], _) = tavern.seated("dice");
    tavern.hang_up(cy.conn);
    tavern.ok(&ann, "start");
    let conn = tavern.person();
    let screen = tavern.types(conn, &format!("resume {}", cy.token));
    assert!(screen.contains("number 1 in the queue"), "{screen}");
}

#[test]
fn the_hosts_role_passes_from_one_who_ignores_a_start() {
    let mut tavern = Tavern::new();
    let ([ann, bob, cy], _) = tavern.seated("dice");
    tavern.refused(&cy, "start", "not_host");
    assert_eq!(find(&tavern.heard(&ann), "start_asked")["seat"], 2);
    tavern.wait(29.0);
    tavern.ok(&ann, "say one moment");
    tavern.refused(&cy, "start", "not_host");
    tavern.wait(29.0);
    assert_eq!(tavern.look(&ann)["host"], "ann");
    tavern.wait(1.0);
    assert_eq!(find(&tavern.heard(&cy), "host")["name"], "bob");
    tavern.all_ok(&[(&bob, "host cy"), (&cy, "leave")]);
    assert_eq!(tavern.look(&bob)["host"], "ann");
}

#[test]
fn the_hosts_role_passes_after_two_timeouts() {
    let mut tavern = Tavern::new();
    let ([ann, bob], _) = tavern.seated("rich turn=5");
    tavern.ok(&ann, "start");
    let mut timeouts = 0;
    while tavern.look(&bob)["host"] == "ann" {
        assert!(timeouts < 2);
        let heard = tavern.ok(&bob, &format!("resume {}", bob.token));
        if has(&heard, "prompt") {
            tavern.ok(&bob, find(&heard, "prompt")["legal"][0].as_str().unwrap());
        } else {
            tavern.wait(5.0);
            timeouts += usize::from(has(&tavern.heard(&bob), "timeout"));
        }
    }
    assert_eq!(timeouts, 2);
}

#[test]
fn nobody_waits_for_a_continue_from_a_host_who_is_not_there() {
    for goes in ["drop", "auto", "host bob"] {
        let mut tavern = Tavern::new();
        let (scripts, _) = tavern.seated::<2>("dice");
        let [ann, bob] = &scripts;
        tavern.ok(ann, "start");
        let first = tavern.turn(ann);
        tavern.all_ok(&[(&scripts[first], "10x6"), (&scripts[1 - first], "challenge")]);
        tavern.heard(bob);
        if goes == "drop" {
            tavern.hang_up(ann.conn)
        } else {
            drop(tavern.ok(ann, goes))
        }
        let heard = tavern.heard(bob);
        assert!(
            has(&heard, "round") || find(&heard, "prompt")["legal"] == json!(["continue"]),
            "{goes}"
        );
    }
}

#[test]
fn a_hold_stops_the_countdown_until_ready_or_for_two_minutes() {
    for ending in ["ready", "time", "start"] {
        let mut tavern = Tavern::durable(1);
        let ([mut ann, mut bob], _) = tavern.seated("duel");
        tavern.all_ok(&[(&bob, "hold"), (&ann, "ready")]);
        let mut tavern = tavern.crash();
        for script in [&mut ann, &mut bob] {
            tavern.resume(script);
        }
        tavern.wait(145.0);
        assert_eq!(tavern.state(&ann), "waiting");
        match ending {
            "ready" => assert!(has(&tavern.ok(&bob, "ready"), "starting")),
            "start" => drop(tavern.ok(&ann, "start")),
            _ => tavern.wait(5.0),
        }
        tavern.wait(10.0);
        assert_eq!(tavern.state(&ann), "playing", "{ending}");
    }
}

#[test]
fn the_queue_takes_free_seats_in_order_and_outlasts_a_restart() {
    let mut tavern = Tavern::durable(1);
    let ([mut ann, mut bob], room) = tavern.seated("duel");
    let [mut cy, mut di, mut eve] = ["cy", "di", "eve"].map(|name| tavern.script(name));
    assert_eq!(tavern.ok(&cy, &format!("queue {room}"))[0]["seat"], Value::Null);
    tavern.all_ok(&[(&di, "watch ann"), (&di, "queue"), (&eve, "watch @bob")]);
    tavern.refused(&di, "queue", "not_allowed");

    let mut tavern = tavern.crash();
    for script in [&mut ann, &mut bob, &mut di, &mut eve] {
        assert_eq!(tavern.resume(script)[0]["room"], room);
    }
    tavern.ok(&bob, "leave");
    assert_eq!(tavern.company(&eve), "ann:0 di:0 (cy)");
    tavern.resume(&mut cy);
    tavern.all_ok(&[(&ann, "leave"), (&di, "leave")]);
    assert_eq!(
        (tavern.company(&eve), tavern.look(&eve)["host"].as_str()),
        ("cy:0".into(), Some("cy"))
    );
}

#[test]
fn a_spectator_who_stays_away_loses_their_place() {
    let mut tavern = Tavern::new();
    let ([ann], _) = tavern.seated("duel");
    tavern.all_ok(&[(&ann, "bot"), (&ann, "start")]);
    let mut bob = tavern.script("bob");
    tavern.ok(&bob, "queue ann");
    tavern.hang_up(bob.conn);
    assert_eq!(tavern.look(&ann)["spectators"], 0);
    tavern.wait(120.0);
    assert_eq!(tavern.look(&ann)["queue"], json!([]));
    assert_eq!(find(&tavern.resume(&mut bob), "left")["reason"], "dropped");
}

#[test]
fn the_kicked_stay_out_until_the_host_invites_them() {
    let mut tavern = Tavern::durable(1);
    let ([mut ann, mut bob, mut cy], room) = tavern.seated("dice password=p");
    tavern.ok(&ann, "kick bob");
    let mut tavern = tavern.crash();
    for script in [&mut ann, &mut bob, &mut cy] {
        tavern.resume(script);
    }
    for verb in ["join", "watch", "queue"] {
        tavern.refused(&bob, &format!("{verb} {room} password=p"), "not_allowed");
    }
    tavern.refused(&cy, "invite bob", "not_host");
    tavern.ok(&ann, "invite bob");
    let invitation = json!({"type": "invitation", "from": "ann", "room": room, "game": "dice"});
    assert_eq!(tavern.heard(&bob), [invitation]);

    let mut tavern = tavern.crash();
    tavern.resume(&mut bob);
    assert_eq!(tavern.ok(&bob, "join")[0]["room"], room);
}

#[test]
fn a_bare_join_takes_the_latest_invitation_once() {
    let mut tavern = Tavern::new();
    let [ann, bob, cy] = ["ann", "bob", "cy"].map(|name| tavern.script(name));
    tavern.all_ok(&[(&ann, "dice password=a"), (&bob, "cards password=b")]);
    tavern.all_ok(&[(&ann, "invite cy"), (&bob, "invite cy"), (&ann, "invite cy"), (&bob, "bot")]);
    assert_eq!(find(&tavern.ok(&cy, "join"), "room")["host"], "ann");
    tavern.ok(&cy, "leave");
    assert!(tavern.send(&cy, "join")[0]["room"] != tavern.look(&ann)["room"]);
    tavern.ok(&cy, "join ann");
}

#[test]
fn play_keeps_apart_the_kicked_the_ignored_and_other_options() {
    let mut tavern = Tavern::new();
    let [ann, bob, cy, di, eve] = ["ann", "bob", "cy", "di", "eve"].map(|name| tavern.script(name));
    tavern.all_ok(&[
        (&ann, "play dice"),
        (&bob, "play dice"),
        (&ann, "kick bob"),
        (&ann, "ignore cy"),
    ]);
    tavern.all_ok(&[(&di, "ignore ann"), (&eve, "play dice seats=6")]);
    tavern.all_ok(&[(&bob, "play dice"), (&cy, "play dice"), (&di, "play dice")]);
    let tables = [&ann, &bob, &eve].map(|script| tavern.company(script));
    assert_eq!(tables, ["ann:0", "bob:0 cy:0 di:0", "eve:0"]);
}

#[test]
fn the_muted_stay_silent_though_they_leave_and_return() {
    let mut tavern = Tavern::new();
    let ([ann, bob], _) = tavern.seated("dice");
    tavern.refused(&bob, "mute ann", "not_host");
    tavern.all_ok(&[(&ann, "mute bob"), (&bob, "leave"), (&bob, "join")]);
    for line in ["say hi", "nudge", "salt hi"] {
        tavern.refused(&bob, line, "not_allowed");
    }
    tavern.all_ok(&[(&ann, "unmute bob"), (&bob, "say hi")]);
}

#[test]
fn chat_keeps_a_table_open_and_it_warns_before_it_closes() {
    let mut tavern = Tavern::new();
    let ([ann], _) = tavern.seated("dice");
    for _ in 0..2 {
        tavern.wait(539.0);
        assert!(tavern.heard(&ann).is_empty());
        tavern.wait(1.0);
        assert_eq!(find(&tavern.heard(&ann), "closing")["seconds"], 60);
        tavern.wait(59.0);
        tavern.ok(&ann, "say still here");
    }
    tavern.wait(600.0);
    assert_eq!(find(&tavern.heard(&ann), "left")["reason"], "expired");
}

#[test]
fn the_ignored_cannot_invite_nudge_or_be_noticed() {
    let mut tavern = Tavern::new();
    let [ann, bob] = ["ann", "bob"].map(|name| tavern.script(name));
    tavern.all_ok(&[(&ann, "ignore bob"), (&bob, "dice password=p"), (&bob, "invite ann")]);
    assert!(tavern.heard(&ann).is_empty());
    tavern.refused(&ann, "join", "no_such_room");
    tavern.ok(&ann, "cards");
    for line in ["join ann", "nudge", "hold", "salt x", "name rob", "leave"] {
        tavern.ok(&bob, line);
    }
    assert!(kinds(&tavern.heard(&ann)).iter().all(|&kind| kind == "room"));
}

#[test]
fn a_reply_goes_to_the_last_teller_under_any_name_and_after_a_restart() {
    let mut tavern = Tavern::durable(1);
    let [mut ann, mut bob] = ["ann", "bob"].map(|name| tavern.script(name));
    tavern.refused(&ann, "reply hi", "not_allowed");
    tavern.all_ok(&[(&bob, "tell ann hi"), (&bob, "name rob")]);
    let mut tavern = tavern.crash();
    tavern.resume(&mut ann);
    tavern.resume(&mut bob);
    tavern.ok(&ann, "回复 你好");
    let told =
        json!({"type": "chat", "from": "ann", "to": "rob", "scope": "private", "text": "你好"});
    assert_eq!(tavern.heard(&bob), [told]);
}

#[test]
fn the_bell_rings_after_a_long_wait_and_for_a_nudge_unless_it_is_off() {
    let mut tavern = Tavern::new();
    let (scripts, _) = tavern.seated::<2>("dice turn=0");
    tavern.ok(&scripts[0], "start");
    let first = tavern.turn(&scripts[0]);
    let (mover, person) = (&scripts[first], scripts[1 - first].conn);
    tavern.types(person, "text");
    tavern.refused(mover, "nudge", "not_allowed");
    for (count, line, seconds, rings) in
        [(1, "look", 2.0, 0), (2, "look", 20.0, 1), (3, "bell off", 20.0, 0)]
    {
        tavern.types(person, line);
        tavern.wait(seconds);
        tavern.ok(mover, &format!("{count}x1"));
        assert_eq!(tavern.screen(person).matches('\x07').count(), rings);
        tavern.ok(mover, "nudge");
        tavern.refused(mover, "nudge", "rate_limited");
        assert_eq!(tavern.screen(person).contains('\x07'), line == "look");
        tavern.types(person, &format!("{count}x2"));
    }
}

#[test]
fn a_chosen_character_is_kept_and_in_richman_is_one_players_alone() {
    let mut tavern = Tavern::new();
    let ([ann], room) = tavern.seated("rich");
    let [bob, cy] = ["bob", "cy"].map(|name| tavern.script(name));
    tavern.ok(&bob, &format!("join {room} 角色 钱夫人"));
    tavern.refused(&cy, &format!("join {room} character=1"), "bad_argument");
    tavern.all_ok(&[(&cy, "join"), (&cy, "set character=2"), (&ann, "start")]);
    let seats = tavern.look(&ann)["seats"].clone();
    assert_eq!([0, 1, 2].map(|seat| seats[seat]["character"].clone()), [2, 0, 1]);
    tavern.all_ok(&[(&ann, "resign"), (&bob, "resign")]);
    assert_eq!(crate::games::audit(&tavern.archive()[0]), Ok(()));
}
