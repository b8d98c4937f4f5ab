use serde_json::json;

use crate::command::COMMANDS;
use crate::limits::PAGE_ROWS;
use crate::tests::harness::{Tavern, find, has};
use crate::text::Lang;

#[test]
fn the_first_plain_command_chooses_the_language() {
    let mut tavern = Tavern::new();
    for (first, later) in
        [("骗子酒吧", "共1人在线"), ("騙子酒吧", "共1人在線上"), ("bar", "Online: 1")]
    {
        let conn = tavern.person();
        let help = tavern.types(conn, "help");
        assert!(help.contains("现在可以发送") && help.contains("Here you can type"));
        assert!(tavern.types(conn, first).contains(" tw") || first.starts_with('騙'));
        assert!(tavern.types(conn, "who").starts_with(later));
        tavern.hang_up(conn);
    }
}

#[test]
fn every_example_in_help_parses_as_its_own_command() {
    for (spec, lang) in COMMANDS.iter().flat_map(|spec| Lang::ALL.map(|lang| (spec, lang))) {
        let example = spec.example(lang);
        let parsed = crate::command::parse::<crate::games::GameKind>(&example);
        assert_eq!(parsed.map(|parsed| parsed.verb), Ok(spec.verb), "{example}");
    }
}

#[test]
fn a_bare_join_takes_the_table_last_announced_or_else_the_oldest() {
    let mut tavern = Tavern::new();
    let listener = tavern.person();
    let hosts = ["ann", "bob", "cy"].map(|name| tavern.script(name));
    let oldest = tavern.ok(&hosts[0], "dice")[0]["room"].clone();
    let announced = tavern.ok(&hosts[1], "cards")[0]["room"].clone();
    tavern.ok(&hosts[2], "dice password=x");
    assert!(tavern.types(listener, "join").contains(&format!("You sit at table {announced}")));
    let late = tavern.script("late");
    assert_eq!(tavern.ok(&late, "join")[0]["room"], oldest);
}

#[test]
fn announcements_are_bounded_and_the_newest_table_is_still_heard_of() {
    let mut tavern = Tavern::new();
    let listener = tavern.person();
    tavern.types(listener, "en");
    for number in 0..50 {
        let host = tavern.script(&format!("host{number}"));
        tavern.ok(&host, "dice");
    }
    // The milliseconds that a bus takes pay for one more.
    assert_eq!(tavern.screen(listener).lines().count(), 5 + usize::from(tavern.bus.is_some()));
    tavern.wait(2.0);
    assert!(tavern.screen(listener).starts_with("@host49 opened"));

    let reader = tavern.script("reader");
    let mut rows =
        |page| tavern.ok(&reader, &format!("rooms {page}"))[0]["rooms"].as_array().unwrap().len();
    assert_eq!([rows(1), rows(3), rows(99)], [PAGE_ROWS, 10, 10]);
}

#[test]
fn names_are_unique_among_those_present() {
    let mut tavern = Tavern::new();
    let (ann, bob) = (tavern.script("ann"), tavern.script("bob"));
    tavern.refused(&bob, "name ANN", "name_taken");
    tavern.refused(&bob, "name two words", "bad_argument");
    tavern.ok(&ann, "name Ann");
    tavern.hang_up(ann.conn);
    tavern.ok(&bob, "name ann");
    let back = tavern.script("back");
    let name = tavern.ok(&back, &format!("resume {}", ann.token))[0]["name"].clone();
    assert!(name.as_str().unwrap().starts_with("guest"));
}

#[test]
fn chat_reaches_its_scope_and_not_those_who_ignore_it() {
    let mut tavern = Tavern::new();
    let ([ann], _) = tavern.seated("dice");
    let (eve, fay) = (tavern.script("eve"), tavern.script("fay"));
    tavern.ok(&eve, "说４个５？");
    assert_eq!(
        tavern.heard(&fay),
        [json!({"type": "chat", "from": "eve", "scope": "lobby", "text": "４个５？"})]
    );
    assert!(tavern.heard(&ann).is_empty());
    tavern.ok(&eve, "tell ann hi");
    assert_eq!(find(&tavern.heard(&ann), "chat")["scope"], "private");
    assert!(tavern.heard(&fay).is_empty());

    tavern.ok(&fay, "ignore eve");
    for line in ["name eva", "say hello", "tell fay hello"] {
        tavern.ok(&eve, line);
    }
    assert!(tavern.heard(&fay).is_empty());
    tavern.ok(&fay, "unignore eva");
    for line in ["KK*", "说谎", "说谎吧", "hunter2"] {
        assert_eq!(tavern.send(&eve, line)[0]["type"], "error");
    }
    assert!(tavern.heard(&fay).is_empty());
    tavern.ok(&eve, "say hello");
    assert!(has(&tavern.heard(&fay), "chat"));
}

#[test]
fn text_on_narrates_every_event_and_prompt_without_colour() {
    let mut tavern = Tavern::new();
    let ann = tavern.script("ann");
    tavern.ok(&ann, "color on");
    tavern.ok(&ann, "json text=on");
    let heard = tavern.ok(&ann, "solo dice");
    for message in heard.iter().filter(|message| message["type"] != "room") {
        let text = message["text"].as_str().unwrap();
        assert!(!text.is_empty() && !text.contains('\x1b'), "{message}");
    }
    assert!(has(&heard, "prompt"));
}

#[test]
fn a_refused_command_does_not_choose_the_language() {
    let mut tavern = Tavern::new();
    let conn = tavern.person();
    for refused in ["开始", "加入 5", "join 5"] {
        let screen = tavern.types(conn, refused);
        assert!(screen.lines().count() == 2 && !screen.contains(" tw"), "{screen}");
    }
}

#[test]
fn the_list_of_tables_suggests_only_a_seat_that_is_free() {
    let mut tavern = Tavern::new();
    let ([ann, _], running) = tavern.seated("dice");
    tavern.ok(&ann, "start");
    let conn = tavern.person();
    let screen = tavern.types(conn, "rooms");
    assert!(screen.contains(&format!("watch {running}")) && !screen.contains("join"), "{screen}");
    let eve = tavern.script("eve");
    let waiting = &tavern.ok(&eve, "cards")[0]["room"];
    assert!(tavern.types(conn, "rooms").contains(&format!("Type join {waiting} to sit down")));
}

#[test]
fn pause_is_mentioned_only_for_games_that_have_one() {
    let mut tavern = Tavern::new();
    for (game, pauses) in [("dice", true), ("duel", false)] {
        let conn = tavern.person();
        assert_eq!(tavern.types(conn, &format!("rules {game}")).contains("pause="), pauses);
        let seated = tavern.types(conn, &format!("create {game} pause=3"));
        assert_eq!(seated.contains("pause"), pauses, "{seated}");
    }
}
