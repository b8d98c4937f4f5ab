use serde_json::json;
use sha2::{Digest, Sha256};

use crate::tests::harness::{Tavern, find, has, kinds};

#[test]
fn the_longest_seated_becomes_host_and_the_last_out_closes_the_table() {
    let mut tavern = Tavern::new();
    let ([ann, bob, cy], room) = tavern.seated("dice");
    for line in ["start", "bot", "kick cy"] {
        tavern.refused(&bob, line, "not_host");
    }
    tavern.ok(&ann, "bot");
    assert_eq!(
        tavern.ok(&ann, "leave")[1],
        json!({"type": "left", "room": room, "reason": "left"})
    );
    let heard = tavern.heard(&bob);
    assert_eq!(
        (&find(&heard, "room")["host"], &find(&heard, "room")["you"]),
        (&json!("bob"), &json!([0]))
    );
    tavern.hang_up(bob.conn);
    tavern.wait(120.0);
    assert_eq!(find(&tavern.heard(&cy), "host")["name"], "cy");
    tavern.ok(&cy, "leave");
    tavern.refused(&ann, &format!("join {room}"), "no_such_room");
}

#[test]
fn the_host_kicks_people_and_bots() {
    let mut tavern = Tavern::new();
    let ([ann, bob], _) = tavern.seated("cards");
    tavern.ok(&ann, "bot easy");
    tavern.refused(&ann, "kick ann", "not_allowed");
    tavern.refused(&ann, "kick nobody", "bad_argument");
    tavern.ok(&ann, "kick @BOB");
    assert_eq!(find(&tavern.heard(&bob), "left")["reason"], "kicked");
    assert_eq!(tavern.ok(&ann, "kick fox")[1]["seats"].as_array().unwrap().len(), 1);
    tavern.refused(&ann, "start", "not_allowed");
}

#[test]
fn a_password_guards_seats_and_watching_and_is_never_shown() {
    let mut tavern = Tavern::new();
    let ([ann, _], room) = tavern.seated("dice password=Sesame!");
    let eve = tavern.script("eve");
    tavern.refused(&eve, "join", "no_such_room");
    for line in
        [format!("join {room}"), format!("join {room} password=sesame"), format!("watch {room}")]
    {
        tavern.refused(&eve, &line, "wrong_password");
    }
    let seen = [tavern.ok(&eve, "rooms"), tavern.ok(&ann, "look")];
    assert!(!format!("{seen:?}").contains("Sesame"));
    tavern.ok(&eve, &format!("watch {room} password=Sesame!"));
    assert_eq!(tavern.ok(&eve, "join")[0]["seat"], 2);
}

#[test]
fn a_refused_move_to_another_table_keeps_the_old_seat() {
    let mut tavern = Tavern::new();
    let (_, full) = tavern.seated::<4>("dice");
    let (eve, fay) = (tavern.script("eve"), tavern.script("fay"));
    let own = tavern.ok(&eve, "dice")[0]["room"].clone();
    tavern.refused(&eve, &format!("join {full}"), "room_full");
    tavern.refused(&eve, "dice", "not_allowed");
    tavern.refused(&eve, "cards turn=601", "bad_argument");
    assert_eq!(tavern.look(&eve)["room"], own);
    tavern.ok(&fay, "cards");
    assert_eq!(kinds(&tavern.ok(&eve, "join")), ["ok", "left", "room", "joined"]);
    assert_eq!(tavern.ok(&eve, "rooms")[0]["total"], 2);
}

#[test]
fn errors_come_in_the_documented_order_and_leave_the_prompt_open() {
    let mut tavern = Tavern::new();
    let (players, _) = tavern.seated::<2>("dice");
    tavern.refused(&players[0], "@1 1x1", "not_allowed");
    tavern.refused(&players[0], "@1 continue", "not_allowed");
    tavern.ok(&players[0], "start");
    let turn = tavern.turn(&players[0]);
    let (mover, other) = (&players[turn], &players[1 - turn]);
    tavern.refused(other, "@9 frobnicate", "unknown_command");
    tavern.refused(other, "@9 45", "bad_argument");
    tavern.refused(other, "@9 99x1", "stale_prompt");
    tavern.refused(other, "@1 99x1", "not_your_turn");
    tavern.refused(mover, "@1 99x1", "illegal_move");
    tavern.refused(mover, "@1 say hi", "bad_argument");
    tavern.refused(mover, "continue", "not_allowed");
    tavern.refused(mover, "create cards", "not_allowed");
    tavern.ok(mover, "@1 1x1");
    tavern.refused(mover, "@1 1x1", "stale_prompt");
}

#[test]
fn a_rematch_keeps_seats_and_score_and_has_a_new_secret() {
    let mut tavern = Tavern::new();
    let ([ann, bob], _) = tavern.seated("dice");
    for wins in 1..=2 {
        let commitment = tavern.ok(&ann, "start")[1]["commitment"].clone();
        let heard = tavern.ok(&bob, "resign");
        assert_eq!(kinds(&heard), ["ok", "forfeit", "over", "room", "waiting"]);
        assert_eq!((&heard[2]["winner"], &heard[2]["ranking"]), (&json!(0), &json!([0, 1])));
        let secret = hex::decode(heard[2]["secret"].as_str().unwrap()).unwrap();
        assert_eq!(commitment, hex::encode(Sha256::digest(secret)));
        assert_ne!(heard[3]["commitment"], commitment);
        assert_eq!(
            (&heard[3]["state"], &heard[3]["seats"][0]["wins"]),
            (&json!("waiting"), &json!(wins))
        );
    }
}

#[test]
fn the_others_play_on_after_a_forfeit_and_rank_by_how_long_they_lasted() {
    let mut tavern = Tavern::new();
    let ([ann, bob, cy, di], _) = tavern.seated("cards");
    tavern.ok(&ann, "start");
    assert_eq!(kinds(&tavern.ok(&cy, "quit")), ["ok", "bye"]);
    assert_eq!(kinds(&tavern.ok(&ann, "leave")), ["ok", "left"]);
    assert_eq!(tavern.look(&bob)["view"]["round"], 3);
    let heard = tavern.ok(&di, "resign");
    assert_eq!(find(&heard, "over")["ranking"], json!([1, 3, 0, 2]));
    assert_eq!(find(&heard, "room")["seats"].as_array().unwrap().len(), 2);
}

#[test]
fn in_text_mode_leaving_a_game_asks_first() {
    let mut tavern = Tavern::new();
    let ann = tavern.person();
    tavern.types(ann, "单人 骰子");
    for (answer, then) in [("不", "接着玩"), ("查看", "第1轮"), ("y", "你离开了")] {
        assert!(tavern.types(ann, "退出").contains("（Y/N）"));
        assert!(tavern.types(ann, answer).contains(then), "{answer}");
    }
    assert!(tavern.types(ann, "房间").contains("还没有房间"));
}

#[test]
fn house_bots_play_on_only_while_someone_watches() {
    let mut tavern = Tavern::new();
    let (ann, eve) = (tavern.script("ann"), tavern.script("eve"));
    let room = tavern.ok(&ann, "solo dice pace=1000")[0]["room"].clone();
    assert_eq!(find(&tavern.ok(&ann, "resign"), "over")["winner"], json!(null));

    tavern.ok(&ann, "start");
    tavern.ok(&eve, &format!("watch {room}"));
    tavern.ok(&ann, "leave");
    tavern.wait(600.0);
    let heard = tavern.heard(&eve);
    assert!(find(&heard, "over")["winner"].is_u64());
    assert_eq!(find(&heard, "left")["reason"], "closed");
}

#[test]
fn spectators_neither_move_nor_reach_the_players() {
    let mut tavern = Tavern::new();
    let ([ann, _], room) = tavern.seated("dice");
    let (eve, fay) = (tavern.script("eve"), tavern.script("fay"));
    tavern.ok(&eve, &format!("watch {room}"));
    tavern.ok(&fay, &format!("watch {room}"));
    tavern.ok(&eve, "say good luck");
    assert!(has(&tavern.heard(&ann), "chat"));

    tavern.ok(&ann, "start");
    for line in ["1x1", "resign", "auto", "continue", "tell ann psst", "join", "cards turn=5"] {
        tavern.refused(&eve, line, "not_allowed");
    }
    tavern.ok(&eve, "say a bluff");
    assert!(!has(&tavern.heard(&ann), "chat"));
    assert_eq!(find(&tavern.heard(&fay), "chat")["text"], "a bluff");
    tavern.ok(&ann, "say hello");
    assert_eq!(find(&tavern.heard(&fay), "chat")["from"], "ann");
    assert!(tavern.look(&eve)["view"].get("dice").is_none());
}

#[test]
fn a_deal_is_told_only_to_its_owner() {
    for game in ["dice", "cards"] {
        let mut tavern = Tavern::new();
        let ([ann, bob], room) = tavern.seated(game);
        let eve = tavern.script("eve");
        tavern.ok(&eve, &format!("watch {room}"));
        tavern.ok(&ann, "start");
        assert_eq!(kinds(&tavern.heard(&eve)), ["room", "started", "round"]);
        let heard = tavern.heard(&bob);
        assert_eq!(kinds(&heard)[..4], ["room", "started", "round", "dealt"]);
        assert!(heard[3..].iter().all(|message| message["seat"] == 1));
    }
}

#[test]
fn a_spectators_output_gathers_and_is_then_sent_unasked() {
    let mut tavern = Tavern::new();
    let ([ann, _], room) = tavern.seated("dice turn=0");
    let write_handle = std::rc::Rc::<crate::server::write_handle::WriteHandle>::default();
    let conn = tavern.node.connect(
        crate::wire::Dialect::Main,
        tavern.origin,
        write_handle.clone(),
        tavern.now,
    );
    tavern.types(conn, &format!("watch {room}"));
    let has_rung =
        || futures_util::FutureExt::now_or_never(write_handle.notify.notified()).is_some();
    assert!(has_rung());
    tavern.ok(&ann, "start");
    assert!(!has_rung());
    tavern.wait(0.001);
    assert!(has_rung() && tavern.screen(conn).contains("Round 1"));
}

#[test]
fn spectators_of_one_table_each_read_in_their_own_language() {
    let mut tavern = Tavern::new();
    let (scripts, room) = tavern.seated::<2>("dice");
    tavern.ok(&scripts[0], "start");
    let watchers =
        [("en", "bids 1x2"), ("zh", "喊了1个2"), ("en", "bids 1x2")].map(|(lang, wanted)| {
            let conn = tavern.person();
            tavern.types(conn, lang);
            tavern.types(conn, &format!("watch {room}"));
            (conn, wanted)
        });
    let turn = tavern.turn(&scripts[0]);
    tavern.ok(&scripts[turn], "1x2");
    for (conn, wanted) in watchers {
        assert!(tavern.screen(conn).contains(wanted), "{wanted}");
    }
}
