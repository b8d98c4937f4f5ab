//! Larger tables, bar dice and the Devil, from the line that opens them to their records.

use serde_json::json;

use crate::games::audit;
use crate::tests::harness::{Tavern, find};

#[test]
fn each_way_to_ask_opens_the_table_that_was_meant() {
    let cases = [
        ("骰子 6人", "seats", json!(6)),
        ("骰子六个人", "seats", json!(6)),
        ("dice for 8 players", "seats", json!(8)),
        ("单人 扑克 5人", "seats", json!(5)),
        ("rich players 123", "seats", json!(3)),
        ("骰子 3瓶", "bottles", json!(3)),
        ("大话骰", "style", json!("bar")),
        ("吹牛 6人", "bottles", json!(3)),
        ("来一局大話骰", "style", json!("bar")),
        ("单人 大话骰 困难", "style", json!("bar")),
        ("匹配 大话骰", "style", json!("bar")),
        ("bar dice", "style", json!("bar")),
        ("骰子 密码 吹牛", "style", json!("standard")),
        ("扑克 恶魔", "devil", json!(true)),
        ("恶魔扑克", "devil", json!(true)),
    ];
    for (line, key, value) in cases {
        let mut tavern = Tavern::new();
        let ann = tavern.script("ann");
        for line in ["text", line, "json"] {
            tavern.types(ann.conn, line);
        }
        assert_eq!(tavern.look(&ann)["options"][key], value, "{line}");
    }
}

#[test]
fn a_programs_old_names_and_words_keep_their_meaning() {
    let mut tavern = Tavern::new();
    let (scripts, _) = tavern.seated::<2>("大话骰");
    assert_eq!(tavern.look(&scripts[0])["options"]["style"], "standard");
    tavern.ok(&scripts[0], "start");
    let first = tavern.turn(&scripts[0]);
    tavern.refused(&scripts[first], "3个4斋", "bad_argument");
    tavern.ok(&scripts[first], "10x6");
    assert_eq!(find(&tavern.ok(&scripts[1 - first], "劈"), "reveal")["bottles"][first], 1);
}

#[test]
fn bar_dice_has_its_own_words() {
    for (pure, wild, double) in [
        ("3个4斋", "6个4飞", "劈"),
        ("斋3个4", "飞六个四", "劈你"),
        ("3个4栽", "6x4 wild", "double"),
        ("3 4 pure", "6個4飛", "劈了"),
        ("3个4摘", "6个4不斋", "pi"),
    ] {
        let mut tavern = Tavern::new();
        let (scripts, _) = tavern.seated::<2>("dice style=bar");
        tavern.ok(&scripts[0], "start");
        let first = tavern.turn(&scripts[0]);
        assert_eq!(find(&tavern.ok(&scripts[first], pure), "bid")["pure"], true);
        let raised = tavern.ok(&scripts[1 - first], wild);
        assert_eq!(
            (&find(&raised, "bid")["pure"], &find(&raised, "bid")["flies"]),
            (&json!(false), &json!(true))
        );
        assert_eq!(find(&tavern.ok(&scripts[first], double), "reveal")["double"], true);
    }
}

#[test]
fn the_rules_are_those_of_the_variant_that_is_named_or_being_played() {
    let mut tavern = Tavern::new();
    let conn = tavern.person();
    let cases = [
        ("规则 大话骰", true),
        ("大话骰怎么玩", true),
        ("规则 骰子", false),
        ("大话骰\n规则", true),
    ];
    for (lines, is_bar) in cases {
        let screen = lines.lines().map(|line| tavern.types(conn, line)).last().unwrap();
        assert_eq!(screen.contains("豹子"), is_bar, "{lines}");
    }
}

#[test]
fn help_finds_a_variants_words() {
    let mut tavern = Tavern::new();
    let conn = tavern.person();
    let cases = [
        ("帮助 斋", "1点不算"),
        ("帮助 飞", "破斋"),
        ("规则 恶魔", "恶魔扑克"),
        ("规则 恶魔牌", "恶魔扑克"),
        ("大话骰\n帮助 劈", "两瓶"),
    ];
    for (lines, wanted) in cases {
        let screen = lines.lines().map(|line| tavern.types(conn, line)).last().unwrap();
        assert!(screen.contains(wanted), "{lines}: {screen}");
    }
}

#[test]
fn every_variant_is_unrated_and_verifies() {
    let variants =
        ["dice style=bar seats=8", "dice bottles=1", "cards devil=on seats=5", "cards seats=8"];
    for (opening, is_rated) in
        variants.map(|it| (it, false)).into_iter().chain([("dice bottles=2 seats=4", true)])
    {
        let mut tavern = Tavern::new();
        let seats = opening.strip_suffix('8').map_or(4, |_| 8);
        let scripts: Vec<_> = (0..seats).map(|at| tavern.account(&format!("p{at}x"))).collect();
        tavern.ok(&scripts[0], opening);
        scripts[1..].iter().for_each(|script| drop(tavern.ok(script, "join")));
        tavern.ok(&scripts[0], "start");
        tavern.play_out(&scripts);
        tavern.commit();
        let game = tavern.archive().remove(0);
        assert_eq!((audit(&game), game.game.record.rated), (Ok(()), is_rated), "{opening}");
    }
}

#[test]
fn a_table_of_seven_house_bots_and_one_person_fills_and_plays() {
    let mut tavern = Tavern::new();
    let ann = tavern.script("ann");
    for game in ["dice style=bar", "cards devil=on"] {
        let heard = tavern.ok(&ann, &format!("solo {game} seats=8 pause=0"));
        assert_eq!(find(&heard, "room")["seats"][7]["level"], "normal");
        assert!(tavern.play_out(std::slice::from_ref(&ann))["winner"].is_u64());
    }
}
