//! What Richman asks of a table: one terminal for several seats, questions, and the host's `setup`.

use serde_json::json;

use crate::tests::harness::{Tavern, find, has, kinds};

const TOP_ROW: &str = "0000000000000H0000000000000T";

#[test]
fn a_bare_rich_asks_in_both_languages_and_plays_in_chinese() {
    let mut tavern = Tavern::new();
    let conn = tavern.person();
    let question = tavern.types(conn, "rich");
    assert!(
        question.contains("初始资金")
            && question.contains("Starting cash")
            && question.contains("solo rich")
    );
    assert!(tavern.types(conn, "help").ends_with("Press Enter for 10000.\r\n"));
    tavern.types(conn, "");
    let screen = tavern.types(conn, "31");
    assert!(
        screen.contains(&format!("\r\nS{TOP_ROW}\r\n")) && screen.ends_with("孙小美>"),
        "{screen}"
    );
    tavern.types(conn, "roll");
    assert!(tavern.types(conn, "n").ends_with("钱夫人>"));
    tavern.types(conn, "quit");
    let eve = tavern.script("eve");
    assert_eq!(tavern.ok(&eve, "rooms")[0]["total"], 0);
}

#[test]
fn the_questions_can_be_cancelled_or_left_for_another_game() {
    let mut tavern = Tavern::new();
    let conn = tavern.person();
    tavern.types(conn, "rich");
    assert!(tavern.types(conn, "退出").contains("已取消"));
    assert!(!tavern.types(conn, "5000").contains("1.钱夫人"));
    tavern.types(conn, "rich");
    assert!(!tavern.types(conn, "solo rich").contains("Starting cash"));
    assert!(tavern.types(conn, "roll").contains("Madam Qian rolls"));
}

#[test]
fn the_host_plays_the_free_seats_of_a_lineup_and_forfeits_them_all() {
    let mut tavern = Tavern::new();
    let ([ann, bob], _) = tavern.seated("rich players=314");
    let heard = tavern.ok(&ann, "start");
    assert_eq!(find(&heard, "room")["you"], json!([0, 2]));
    assert_eq!(find(&heard, "prompt")["view"]["players"][0]["symbol"], "S");
    assert_eq!(find(&tavern.heard(&bob), "lent")["seats"], json!([2]));
    tavern.ok(&ann, "quit");
    assert_eq!(find(&tavern.heard(&bob), "over")["winner"], 1);
}

#[test]
fn resigning_every_seat_leaves_no_winner() {
    let mut tavern = Tavern::new();
    let ([ann], _) = tavern.seated("rich players=12");
    tavern.ok(&ann, "start");
    assert_eq!(find(&tavern.ok(&ann, "resign"), "over")["winner"], json!(null));
}

#[test]
fn only_the_host_of_a_practice_table_loads_a_position() {
    let mut tavern = Tavern::new();
    let ([ann, bob], _) = tavern.seated("rich practice=on");
    tavern.ok(&ann, "start");
    tavern.refused(&bob, "setup {}", "not_host");
    tavern.refused(&ann, "setup {", "bad_argument");
    tavern.ok(&ann, r#"setup {"turn":1}"#);
    assert_eq!(kinds(&tavern.heard(&bob)), ["setup", "prompt"]);
    let view = tavern.ok(&ann, "query").remove(0)["view"].take();
    tavern.ok(&ann, &format!("setup {view}"));
    assert_eq!(find(&tavern.heard(&bob), "prompt")["view"], view);
}

#[test]
fn a_wrong_answer_gives_up_the_gift_only_in_text_mode() {
    let mut tavern = Tavern::new();
    let ([ann], _) = tavern.seated("rich players=12 practice=on");
    tavern.ok(&ann, "start");
    let to_the_gifts = [r#"setup {"turn":0,"players":[{"seat":0,"at":34}]}"#, "step 1"];
    to_the_gifts.iter().for_each(|line| drop(tavern.ok(&ann, line)));
    tavern.refused(&ann, "4", "illegal_move");
    tavern.refused(&ann, "banana", "unknown_command");
    assert!(has(&tavern.ok(&ann, "leave"), "left_house"));

    tavern.types(ann.conn, "text");
    for wrong in ["4", "banana", "roll", "退出"] {
        to_the_gifts.iter().for_each(|line| drop(tavern.types(ann.conn, line)));
        for harmless in ["help", "query", "map", "say hi", "say", ""] {
            assert!(!tavern.types(ann.conn, harmless).contains("gives up"), "{harmless}");
        }
        assert!(tavern.types(ann.conn, wrong).contains("gives up the gift"), "{wrong}");
    }
}

#[test]
fn selling_does_not_reset_the_clock_and_the_bot_finishes_the_whole_turn() {
    let mut tavern = Tavern::new();
    let ([ann, bob], _) = tavern.seated("rich practice=on");
    tavern.ok(&ann, "start");
    tavern.ok(&ann, r#"setup {"land":[{"cell":40,"owner":0,"level":0}]}"#);
    tavern.wait(30.0);
    assert_eq!(find(&tavern.ok(&ann, "sell 40"), "prompt")["seconds"], 30);
    tavern.wait(30.0);
    assert_eq!(kinds(&tavern.heard(&ann)), ["clock_warning", "timeout", "rolled", "bought"]);
    assert_eq!(find(&tavern.heard(&bob), "prompt")["seconds"], 60);
}

#[test]
fn a_round_with_three_bots_draws_the_board_once_and_fits_on_one_screen() {
    let mut tavern = Tavern::new();
    let conn = tavern.person();
    tavern.types(conn, "solo rich");
    let mut screen = tavern.types(conn, "roll") + &tavern.types(conn, "y");
    tavern.wait(10.0);
    screen += &tavern.screen(conn);
    assert_eq!(
        (screen.matches(" rolls ").count(), screen.matches("0000G").count()),
        (4, 1),
        "{screen}"
    );
    assert!(screen.lines().count() <= 24, "{screen}");
}

#[test]
fn the_questions_end_when_a_game_starts() {
    let mut tavern = Tavern::new();
    let ([ann], room) = tavern.seated("dice");
    let conn = tavern.person();
    tavern.types(conn, &format!("join {room}"));
    tavern.types(conn, "rich");
    assert!(tavern.types(conn, "y").contains("Starting cash"));
    tavern.ok(&ann, "start");
    if tavern.turn(&ann) == 0 {
        tavern.ok(&ann, "1x1");
    }
    assert!(tavern.types(conn, "2x3").contains("bids 2x3"));
    for line in ["5000", "12"] {
        tavern.types(conn, line);
    }
    assert_eq!(tavern.look(&ann)["state"], "playing");
}

#[test]
fn no_seat_that_is_given_up_can_win_on_the_way() {
    let mut tavern = Tavern::new();
    let ([ann, bob], _) = tavern.seated("rich players=123 rounds=1 practice=on");
    tavern.ok(&ann, "start");
    tavern.ok(&ann, r#"setup {"players":[{"seat":1,"held":2},{"seat":2,"held":2,"cash":99999}]}"#);
    assert_eq!(find(&tavern.ok(&ann, "resign"), "over")["winner"], 1);
    assert_eq!(tavern.look(&bob)["state"], "waiting");
    assert_eq!(crate::games::audit(&tavern.archive()[0]), Ok(()));
}

#[test]
fn lent_seats_come_back_with_their_wins_when_the_game_ends() {
    let mut tavern = Tavern::new();
    let ([ann], room) = tavern.seated("rich players=12 rounds=1 practice=on");
    tavern.ok(&ann, "start");
    tavern.ok(&ann, r#"setup {"turn":1,"players":[{"seat":1,"cash":99999}]}"#);
    let heard = tavern.ok(&ann, "step 14");
    assert_eq!(find(&heard, "over")["winner"], 1);
    assert_eq!(
        find(&heard, "room")["seats"],
        json!([{"seat": 0, "name": "ann", "bot": false, "wins": 1, "away": false, "auto": false, "level": null, "character": null}])
    );
    let bob = tavern.script("bob");
    assert_eq!(tavern.ok(&bob, &format!("join {room}"))[0]["seat"], 1);
}
