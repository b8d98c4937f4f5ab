//! What text mode shows, and what it leaves out.

use super::stage::Stage;
use crate::tests::harness::Tavern;

/// The place, the lines typed, what the last one shows, and what it must not show.
const SCREENS: &[(&str, &str, &str, &str)] = &[
    ("cards", "手牌", "Your hand", "Did you mean"),
    ("cards", "两张A", "really", "Try"),
    ("rich", "sell 6", "Try: sell 5", "roll"),
    ("rich", "bomb 11", "Try: bomb", "roll"),
    ("rich", "block 0", "Try: block", "roll"),
    ("rich", "map", "\nQ0000", "\nA0000"),
    ("dice", "zh ; 3个4斋", "大话骰", "\0"),
    ("lobby", "zh ; 大富翁", "rounds=", "cash="),
    ("lobby", "zh ; 大富翁 cash=5000 ; 电脑 困难", "困难", "hard"),
    ("lobby", "zh ; 骰子 wild=on turn=30", "30秒", "wild="),
    ("lobby", "register ann plum-wine ; dice", "login", "resume"),
    ("lobby", "rules duel", "10 Yukimura", "\0"),
    ("lobby", "help", "register", "\0"),
    ("waiting", "look", "fingerprint", "commitment"),
    ("asked for a password", "salt-beef", "wrong", "\0"),
];

#[test]
fn each_screen_shows_what_it_should() {
    for (place, lines, shown, hidden) in SCREENS {
        let mut stage = Stage::at(place, true);
        let screen = lines.split(" ; ").map(|line| stage.types(line)).last().unwrap();
        assert!(screen.contains(shown) && !screen.contains(hidden), "{lines}: {screen}");
    }
}

#[test]
fn the_whole_fingerprint_is_shown_only_on_request() {
    let mut stage = Stage::at("waiting", true);
    let whole = stage.tavern.look(&stage.bystander)["commitment"].as_str().unwrap().to_owned();
    let look = stage.types("look");
    assert!(look.contains(&whole[..8]) && !look.contains(&whole), "{look}");
    assert!(stage.types("fingerprint").contains(&whole));
}

#[test]
fn a_locked_game_names_the_line_that_works() {
    let mut tavern = Tavern::new();
    let ([ann, _], room) = tavern.seated("dice password=sesame");
    tavern.ok(&ann, "start");
    let conn = tavern.person();
    let refusal = tavern.types(conn, &format!("join {room}"));
    assert!(refusal.contains(&format!("watch {room} password=")), "{refusal}");
    assert!(!tavern.types(conn, &format!("watch {room}")).contains("join"));
    let screen = tavern.types(conn, "sesame");
    assert!(screen.contains("正在旁观"), "{screen}");
}

#[test]
fn a_solo_player_who_is_out_is_marked_and_can_skip_to_the_result() {
    let mut tavern = Tavern::new();
    let conn = tavern.person();
    let mut screen = tavern.types(conn, "solo dice");
    for _ in 0..200 {
        if screen.contains("type result") {
            break;
        }
        tavern.wait(5.0);
        screen = ["20x6", "challenge", "continue"].map(|line| tavern.types(conn, line)).concat();
        assert!(!screen.contains("wins"), "{screen}");
    }
    assert!(tavern.types(conn, "look").contains("out"));
    assert!(tavern.types(conn, "result").contains("wins"));
}

#[test]
fn a_bid_that_cannot_hold_holds_no_percent() {
    let mut tavern = Tavern::new();
    let (scripts, _) = tavern.seated::<2>("dice");
    tavern.ok(&scripts[0], "start");
    let first = tavern.turn(&scripts[0]);
    tavern.ok(&scripts[first], "10x6");
    let hint = tavern.ok(&scripts[1 - first], "hint")[0].to_string();
    assert!(hint.contains(" 0%"), "{hint}");
}
