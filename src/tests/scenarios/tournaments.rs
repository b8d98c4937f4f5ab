//! Tournaments, from opening to the champion.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::limits::Limits;
use crate::tests::harness::{Script, Tavern, find, has, kinds};
use crate::text::width;

/// `p0` opens it, and the others enter.
fn field(tavern: &mut Tavern, count: usize, opening: &str) -> Vec<Script> {
    let scripts: Vec<_> = (0..count).map(|at| tavern.script(&format!("p{at}"))).collect();
    let number = tavern.ok(&scripts[0], &format!("tournament {opening}"))[0]["tournament"].clone();
    for script in &scripts[1..] {
        tavern.ok(script, &format!("enter {number}"));
    }
    scripts
}

/// The last in the list resigns first, so at each table the earliest wins. Returns all that the first heard.
fn play_round(tavern: &mut Tavern, scripts: &[Script]) -> Vec<Value> {
    for script in scripts[1..].iter().rev() {
        tavern.send(script, "resign");
    }
    tavern.heard(&scripts[0])
}

fn standings(tavern: &mut Tavern, asker: &Script) -> Value {
    tavern.ok(asker, "standings").remove(0)
}

fn column(board: &Value, key: &str) -> Value {
    board["standings"].as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

fn row<'a>(board: &'a Value, name: &str) -> &'a Value {
    board["standings"].as_array().unwrap().iter().find(|row| row["name"] == name).unwrap()
}

#[test]
fn twelve_are_seated_round_after_round_and_one_is_champion() {
    let tavern = &mut Tavern::new();
    let scripts = field(tavern, 12, "cards");
    let heard = tavern.ok(&scripts[0], "start");
    assert_eq!(kinds(&heard)[..4], ["ok", "tournament", "room", "started"]);
    assert_eq!((&heard[1]["state"], &heard[1]["round"]), (&json!("running"), &json!(1)));
    assert_eq!((&heard[2]["tournament"], &heard[2]["seats"][3]["bot"]), (&json!(1), &json!(false)));
    for round in 1..=2 {
        let heard = play_round(tavern, &scripts);
        assert_eq!(find(&heard, "left")["reason"], "closed");
        assert_eq!(row(find(&heard, "tournament"), "p0")["points"], 10 * round);
        tavern.wait(14.0);
        assert!(tavern.heard(&scripts[0]).is_empty());
        tavern.wait(1.5);
        assert_eq!(find(&tavern.heard(&scripts[0]), "tournament")["round"], round + 1);
    }
    let heard = play_round(tavern, &scripts);
    let last = find(&heard, "tournament");
    assert_eq!((&last["state"], &last["champion"]), (&json!("finished"), &json!("p0")));
    let points = column(last, "points");
    assert_eq!(points.as_array().unwrap().iter().filter_map(Value::as_u64).sum::<u64>(), 9 * 20);

    let later = tavern.guest();
    assert_eq!(tavern.ok(&later, "standings 1")[0]["standings"], last["standings"]);
    assert_eq!(tavern.ok(&later, "tournaments")[0]["tournaments"][0]["champion"], "p0");
    let bracket = tavern.ok(&later, "bracket 1").remove(0);
    assert_eq!(
        (&bracket["total"], &bracket["games"][8]["points"]),
        (&json!(9), &json!([10, 7, 3, 0]))
    );
    tavern.ok(&later, &format!("replay {}", bracket["games"][8]["id"].as_str().unwrap()));
    tavern.refused(&later, "enter 1", "no_such_room");
    assert_eq!(tavern.ok(&scripts[3], "tournament duel")[0]["tournament"], 2);
}

#[test]
fn every_game_and_variant_comes_to_a_champion_in_both_formats() {
    for opening in ["dice seats=8", "bar dice", "cards seats=3", "devil cards", "rich", "duel"] {
        for format in ["swiss", "knockout"] {
            let tavern = &mut Tavern::new();
            let scripts = field(tavern, 9, &format!("{opening} format={format} pause=0"));
            tavern.ok(&scripts[0], "start");
            for _ in 0..5 {
                play_round(tavern, &scripts);
                tavern.wait(0.5);
            }
            let board = standings(tavern, &scripts[0]);
            assert_eq!(
                (&board["state"], &board["format"]),
                (&json!("finished"), &json!(format)),
                "{opening}"
            );
            assert_eq!(board["champion"], board["standings"][0]["name"]);
        }
    }
}

#[test]
fn the_better_half_goes_on_and_the_rest_may_watch_or_enter_another() {
    let tavern = &mut Tavern::new();
    let scripts = field(tavern, 6, "dice knockout");
    tavern.ok(&scripts[0], "start");
    play_round(tavern, &scripts);
    tavern.wait(16.0);
    let board = standings(tavern, &scripts[5]);
    assert_eq!(column(&board, "status"), json!(["in", "in", "in", "in", "out", "out"]));
    tavern.ok(&scripts[5], &format!("watch {}", board["playing"][0]["room"]));
    tavern.heard(&scripts[0]);
    tavern.ok(&scripts[5], "shout he is bluffing");
    assert!(tavern.heard(&scripts[0]).is_empty(), "a spectator was heard at the table");
    tavern.ok(&scripts[5], "tournament duel");
    assert_eq!(find(&play_round(tavern, &scripts), "tournament")["champion"], "p0");
    assert_eq!(standings(tavern, &scripts[5])["tournament"], 2);
}

#[test]
fn its_tables_take_nobody_else_and_give_no_help() {
    let tavern = &mut Tavern::new();
    let scripts = field(tavern, 3, "rich turn=0");
    let heard = tavern.ok(&scripts[0], "start");
    let (room, outsider) = (find(&heard, "room"), tavern.script("out"));
    assert_eq!((&room["options"]["rounds"], &room["options"]["turn"]), (&json!(30), &json!(600)));
    for script in &scripts {
        for line in ["hint", "auto", "bot", "kick p1", "invite out", "mute p1", "start"] {
            tavern.refused(script, line, "not_allowed");
        }
    }
    for verb in ["join", "queue"] {
        tavern.refused(&outsider, &format!("{verb} {}", room["room"]), "not_allowed");
    }
    tavern.ok(&outsider, &format!("watch {}", room["room"]));
}

#[test]
fn bad_lines_are_refused_and_change_nothing() {
    let tavern = &mut Tavern::new();
    let [ann, bob] = ["ann", "bob"].map(|name| tavern.script(name));
    for options in [
        "",
        "chess",
        "dice games=0",
        "dice games=21",
        "dice format=league",
        "rich practice",
        "rich players=12",
        "duel character=1",
    ] {
        tavern.refused(&ann, &format!("tournament {options}"), "bad_argument");
    }
    for line in ["enter", "enter 0", "enter 4294967295", "standings", "standings 7", "bracket 7"] {
        tavern.refused(&ann, line, "no_such_room");
    }
    for line in ["withdraw", "shout hi", "cancel tournament", "start"] {
        tavern.refused(&ann, line, "not_allowed");
    }
    tavern.ok(&ann, "tournament dice password=fig");
    for line in ["start", "enter 1", "tournament dice", "kick ann"] {
        tavern.refused(&ann, line, "not_allowed");
    }
    for line in ["enter", "enter 1", "enter 1 password=date"] {
        tavern.refused(&bob, line, "wrong_password");
    }
    tavern.ok(&bob, "enter 1 password=fig");
    for line in ["start", "kick ann", "host bob", "cancel tournament"] {
        tavern.refused(&bob, line, "not_host");
    }
    assert_eq!(column(&standings(tavern, &bob), "name"), json!(["ann", "bob"]));
    assert!(!tavern.sql::<String>("SELECT state FROM tables").contains("fig"));
}

#[test]
fn someone_in_another_game_misses_the_round_and_two_misses_withdraw() {
    let tavern = &mut Tavern::new();
    let mut scripts = field(tavern, 5, "dice games=4");
    let room = tavern.ok(&scripts[3], "solo duel")[0]["room"].clone();
    tavern.hang_up(scripts[4].conn);
    tavern.ok(&scripts[2], "cards");
    tavern.ok(&scripts[0], "start");
    assert_eq!(kinds(&tavern.heard(&scripts[2]))[..3], ["tournament", "left", "room"]);
    assert_eq!(tavern.look(&scripts[3])["room"], room);
    play_round(tavern, &scripts[..3]);
    tavern.ok(&scripts[3], "leave");
    tavern.wait(16.0);
    play_round(tavern, &scripts[..4]);
    let board = standings(tavern, &scripts[0]);
    assert_eq!((&row(&board, "p3")["status"], &board["entrants"]), (&json!("in"), &json!(4)));
    assert_eq!(find(&tavern.resume(&mut scripts[4]), "withdrew")["reason"], "absent");
}

#[test]
fn latecomers_enter_until_half_the_rounds_have_begun() {
    let tavern = &mut Tavern::new();
    let mut scripts = field(tavern, 2, "duel games=3");
    tavern.ok(&scripts[0], "start");
    scripts.push(tavern.script("late"));
    tavern.ok(&scripts[2], "enter");
    play_round(tavern, &scripts);
    tavern.wait(16.0);
    let later = tavern.guest();
    tavern.refused(&later, "enter 1", "not_allowed");
    assert_eq!(tavern.ok(&later, "bracket")[0]["games"][2]["points"], json!([10]));
}

#[test]
fn those_who_drop_or_say_nothing_cannot_stall_it() {
    let tavern = &mut Tavern::new();
    let scripts = field(tavern, 8, "duel games=4");
    tavern.ok(&scripts[0], "start");
    scripts[2..].iter().for_each(|script| tavern.hang_up(script.conn));
    tavern.wait(1500.0);
    assert_eq!(find(&tavern.heard(&scripts[0]), "tournament")["state"], "finished");
    assert_eq!(tavern.node.engine().table_count(), 0);
}

#[test]
fn a_table_with_no_result_is_played_again() {
    let tavern = &mut Tavern::new();
    let mut scripts = field(tavern, 2, "duel games=1");
    let first = find(&tavern.ok(&scripts[0], "start"), "room")["commitment"].clone();
    scripts.iter().for_each(|script| tavern.hang_up(script.conn));
    tavern.wait(200.0);
    tavern.resume(&mut scripts[0]);
    tavern.resume(&mut scripts[1]);
    assert_eq!(tavern.look(&scripts[0])["commitment"], first, "it waits while nobody else does");
    let room = tavern.look(&scripts[0])["room"].as_u64().unwrap();
    tavern.close_table(room);
    tavern.wait(2.0);
    assert_ne!(tavern.look(&scripts[0])["commitment"], first);
    assert_eq!(find(&play_round(tavern, &scripts), "tournament")["champion"], "p0");
}

#[test]
fn the_organiser_removes_hands_over_and_cancels() {
    let tavern = &mut Tavern::new();
    let scripts = field(tavern, 6, "duel");
    tavern.ok(&scripts[0], "kick p5");
    assert_eq!(find(&tavern.heard(&scripts[5]), "withdrew")["reason"], "removed");
    tavern.refused(&scripts[5], "enter 1", "not_allowed");
    assert_eq!(find(&tavern.ok(&scripts[0], "host p2"), "organiser")["name"], "p2");
    assert_eq!(tavern.ok(&scripts[2], "withdraw")[0]["tournament"], 1);
    tavern.hang_up(scripts[0].conn);
    tavern.refused(&scripts[1], "start", "not_host");
    tavern.wait(31.0);
    tavern.ok(&scripts[1], "start");
    assert_eq!(find(&tavern.ok(&scripts[3], "shout gl"), "chat")["scope"], "tournament");
    let heard = tavern.ok(&scripts[1], "cancel tournament");
    assert_eq!(
        (&find(&heard, "tournament")["cancelled"], &find(&heard, "tournament")["champion"]),
        (&json!(true), &Value::Null)
    );
    assert_eq!(tavern.node.engine().table_count(), 0);
}

#[test]
fn withdrawing_forfeits_the_game_and_keeps_the_points() {
    let tavern = &mut Tavern::new();
    let scripts = field(tavern, 3, "dice");
    tavern.ok(&scripts[0], "start");
    play_round(tavern, &scripts);
    tavern.wait(16.0);
    assert!(has(&tavern.ok(&scripts[1], "withdraw"), "left"));
    let board = standings(tavern, &scripts[0]);
    assert_eq!(
        (&row(&board, "p1")["points"], &row(&board, "p1")["status"]),
        (&json!(5), &json!("withdrawn"))
    );
    tavern.ok(&scripts[2], "quit");
    assert_eq!(find(&tavern.heard(&scripts[0]), "tournament")["champion"], "p0");
}

#[test]
fn tournaments_count_against_their_openers_limits() {
    let tavern = &mut Tavern::limited(1, Limits { max_tables: 2, ..Limits::default() });
    let scripts = field(tavern, 6, "duel");
    let [ann, bob] = ["ann", "bob"].map(|name| tavern.script(name));
    tavern.ok(&ann, "dice");
    tavern.refused(&bob, "tournament dice", "server_full");
    tavern.refused(&bob, "dice", "server_full");
    tavern.ok(&scripts[0], "start");
    assert_eq!(tavern.node.engine().table_count(), 4);

    let tavern = &mut Tavern::new();
    let openers: Vec<_> = (0..9).map(|_| tavern.guest()).collect();
    openers[..8].iter().for_each(|opener| drop(tavern.ok(opener, "tournament dice")));
    tavern.refused(&openers[8], "tournament dice", "server_full");
    tavern.hang_up(openers[3].conn);
    tavern.ok(&openers[8], "tournament dice");
    assert_eq!(tavern.ok(&openers[8], "tournaments")[0]["total"], 8);
    tavern.wait(3700.0);
    assert_eq!(tavern.ok(&openers[8], "tournaments")[0]["total"], 0);
}

#[test]
fn two_hundred_and_fifty_six_go_on_after_a_crash_in_mid_round() {
    let mut tavern = Tavern::start(
        1,
        Limits { max_per_address: 0, ..Limits::default() },
        true,
        crate::store::Sqlite::in_memory(Default::default()).unwrap(),
    );
    let mut scripts = field(&mut tavern, 256, "dice games=2");
    let extra = tavern.guest();
    tavern.refused(&extra, "enter 1", "room_full");
    tavern.ok(&scripts[0], "start");
    play_round(&mut tavern, &scripts[100..]);
    let before = standings(&mut tavern, &scripts[0]);
    tavern = tavern.crash();
    for script in &mut scripts {
        assert_eq!(find(&tavern.resume(script), "tournament")["standings"], before["standings"]);
    }
    play_round(&mut tavern, &scripts);

    // After a crash between rounds, the first to be back waits for the others.
    tavern = tavern.crash();
    for script in &mut scripts {
        tavern.resume(script);
        tavern.wait(0.1);
    }
    tavern.wait(1.0);
    let board = standings(&mut tavern, &scripts[0]);
    let tables = board["playing"].as_array().unwrap();
    let seated: BTreeSet<_> = tables
        .iter()
        .flat_map(|it| it["players"].as_array().unwrap())
        .map(Value::to_string)
        .collect();
    assert_eq!((tables.len(), seated.len()), (64, 256));
    let heard = play_round(&mut tavern, &scripts);
    let last = find(&heard, "tournament");
    assert_eq!((&last["state"], &row(last, "p0")["points"]), (&json!("finished"), &json!(20)));
    assert_eq!(tavern.archive().len(), 128);
}

#[test]
fn people_need_no_number_and_every_screen_fits_eighty_columns() {
    let lines = [
        ("比赛 扑克 8人 12局", "报名", "开始", "认输"),
        ("撲克比賽 8人 12局", "報名", "開始", "認輸"),
        ("cards tournament 8 players 12 games", "enter", "start", "resign"),
    ];
    for (opening, enter, start, resign) in lines {
        let tavern = &mut Tavern::new();
        let people: Vec<_> = (0..18).map(|_| tavern.person()).collect();
        tavern.types(people[1], "name 名字特别特别特别特别特别长的选手");
        tavern.types(people[0], opening);
        assert!(tavern.screen(people[2]).contains("发送“报名”参加"));
        people[1..].iter().for_each(|&person| drop(tavern.types(person, enter)));
        tavern.types(people[0], start);
        let mut screens = String::new();
        for _ in 0..12 {
            for &person in people[2..].iter().chain(&people[..1]) {
                tavern.types(person, resign);
                screens +=
                    &tavern.types(people[1], if person == people[9] { "standings" } else { "" });
            }
            tavern.wait(16.0);
        }
        for line in ["bracket", "tournaments", "standings"] {
            screens += &tavern.types(people[1], line);
        }
        assert!(
            ["@名字特别特别特别特别特别长的选手!", "选手夺得冠军", "选手奪得冠軍"]
                .iter()
                .any(|it| screens.contains(it))
        );
        let tables = screens.lines().filter(|line| line.starts_with(' '));
        assert_eq!(tables.filter(|line| width(line) > 80).collect::<Vec<_>>(), [""; 0]);
    }
}

#[test]
fn each_way_to_ask_opens_the_tournament_that_was_meant() {
    let cases = [
        ("比赛 扑克", "cards swiss 3"),
        ("比赛扑克", "cards swiss 3"),
        ("来一场骰子比赛吧", "dice swiss 3"),
        ("扑克淘汰赛", "cards knockout null"),
        ("比賽 淘汰賽 骰子", "dice knockout null"),
        ("比赛 骰子 5轮", "dice swiss 5"),
        ("比赛 大富翁 5轮", "rich swiss 3"),
        ("比赛 对决 赛制=淘汰 限时30", "duel knockout null"),
        ("Tournament Dice, knockout!", "dice knockout null"),
        ("tournament dice rounds=4", "dice swiss 4"),
    ];
    for (line, meant) in cases {
        let tavern = &mut Tavern::new();
        let opener = tavern.guest();
        let board = find(&tavern.ok(&opener, line), "tournament").clone();
        let found = format!("{} {} {}", board["game"], board["format"], board["games"]);
        assert_eq!(found.replace('"', ""), meant, "{line}");
    }
}

#[test]
fn an_organiser_can_neither_void_nor_decide_a_rated_game() {
    let tavern = &mut Tavern::new();
    let [ann, bob, cy, di] = ["ann", "bob", "cy", "di"].map(|name| tavern.account(name));
    tavern.ok(&ann, "tournament dice");
    [&bob, &cy, &di].into_iter().for_each(|it| drop(tavern.ok(it, "enter")));
    for line in ["start", "leave", "kick bob", "cancel tournament"] {
        tavern.ok(&ann, line);
    }
    assert_eq!(tavern.look(&bob)["state"], "playing");
    [&cy, &di].into_iter().for_each(|it| drop(tavern.ok(it, "resign")));
    assert!(find(&tavern.heard(&ann), "rated")["change"].as_i64() < Some(0));
    assert!(find(&tavern.heard(&bob), "rated")["change"].as_i64() > Some(0));
}

#[test]
fn a_final_is_played_even_if_the_other_table_is_abandoned() {
    let tavern = &mut Tavern::new();
    let scripts = field(tavern, 8, "dice knockout");
    tavern.ok(&scripts[0], "start");
    let own = tavern.look(&scripts[0])["room"].clone();
    let (here, gone): (Vec<_>, Vec<_>) =
        scripts.into_iter().partition(|it| tavern.look(it)["room"] == own);
    gone.iter().for_each(|it| tavern.hang_up(it.conn));
    play_round(tavern, &here);
    tavern.wait(175.0);
    assert_eq!(tavern.look(&here[0])["seats"].as_array().unwrap().len(), 2);
    let heard = play_round(tavern, &here);
    assert_eq!(
        column(find(&heard, "tournament"), "status").as_array().unwrap()[..2],
        ["in", "out"]
    );
}

#[test]
fn nobody_is_champion_by_leaving_removing_or_a_short_drop() {
    let after_first_round = || {
        let mut tavern = Tavern::new();
        let scripts = field(&mut tavern, 2, "duel games=5 pause=1");
        tavern.ok(&scripts[0], "start");
        tavern.ok(&scripts[0], "resign");
        (tavern, scripts)
    };
    let (mut tavern, scripts) = after_first_round();
    assert_eq!(kinds(&tavern.ok(&scripts[1], "quit")), ["ok", "withdrew", "bye"]);
    assert_eq!(standings(&mut tavern, &scripts[0])["champion"], "p0");

    let (mut tavern, scripts) = after_first_round();
    assert_eq!(find(&tavern.ok(&scripts[0], "kick p1"), "tournament")["cancelled"], true);

    let (mut tavern, mut scripts) = after_first_round();
    tavern.hang_up(scripts[1].conn);
    tavern.wait(20.0);
    tavern.resume(&mut scripts[1]);
    tavern.wait(0.1);
    assert_eq!(find(&tavern.heard(&scripts[1]), "tournament")["round"], 2);
}
