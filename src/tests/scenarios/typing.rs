//! The rows of `tests/cases/typing.tsv`: a typed form must do just what its plain form does.
//!
//! A row is tried in JSON and in text mode, or in text mode alone if its place begins with `text`.

use super::stage::{GAMES, Stage};
use crate::tests::harness::Tavern;

const ROWS: &str = include_str!("../../../tests/cases/typing.tsv");

/// What the typist and the bystander read, and then what the bystander sees of the table.
fn outcome(place: &str, reads_text: bool, lines: &str) -> [String; 3] {
    let mut stage = Stage::at(place, reads_text);
    let lines = lines.replace("ROOM", &stage.room.to_string());
    let read = lines.split(" ; ").map(|line| stage.types(line)).collect();
    let overheard = stage.tavern.screen(stage.bystander.conn);
    [read, overheard, stage.tavern.types(stage.bystander.conn, "look")]
}

fn check(place: &str, reads_text: bool, typed: &str, means: &str) -> Result<(), String> {
    let outcome = |lines| outcome(place, reads_text, lines);
    let found = outcome(typed);
    let [read, overheard, table] = &found;
    let changed_nothing = overheard.is_empty() && *table == outcome("ping")[2];
    let is_error = read.starts_with(r#"{"type":"error""#);
    let holds = if let Some(detail) = means.strip_prefix("refused") {
        let mut parts = detail.strip_prefix(": ").unwrap_or("").split(", naming ");
        let says_why = is_error && parts.all(|part| read.to_lowercase().contains(part));
        changed_nothing && (reads_text || says_why)
    } else if let Some(shown) = means.strip_prefix("shows: ") {
        changed_nothing && read.contains(shown)
    } else if means == "no move" {
        changed_nothing && !read.contains("(Y/N)")
    } else if means == "asks first" {
        changed_nothing && read.contains("(Y/N)")
    } else if means.contains(" ; ") {
        outcome(means)[1..] == found[1..]
    } else {
        outcome(means) == found && (!is_error || read.contains("no_such_room"))
    };
    if holds { Ok(()) } else { Err(format!("{place}: {typed} is not {means}: {read}")) }
}

#[test]
fn every_row_means_what_it_says() {
    let mut faults = Vec::new();
    for row in ROWS.lines().skip(1) {
        let [place, typed, means] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let (place, modes) = match place.strip_prefix("text ") {
            Some(place) => (place, &[true][..]),
            None => (place, &[true, false][..]),
        };
        let places = match place {
            "rich cash" | "rich characters" => continue,
            "any game" => &GAMES[..],
            _ => &[place],
        };
        for place in places {
            faults.extend(modes.iter().find_map(|&text| check(place, text, typed, means).err()));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_room_number_is_read_in_any_form() {
    let (_, room) = Tavern::new().seated::<1>("dice");
    let wide: String =
        room.to_string().chars().map(|c| char::from_u32(c as u32 + 0xfee0).unwrap()).collect();
    for line in [
        format!("加入{room}"),
        format!("加入 {wide}"),
        format!("join #{room}"),
        format!("加入{room}号房间"),
    ] {
        let mut tavern = Tavern::new();
        tavern.seated::<1>("dice");
        let bob = tavern.script("bob");
        assert_eq!(tavern.ok(&bob, &line)[0]["room"], room);
    }
}

#[test]
fn the_set_up_questions_read_every_row() {
    for row in ROWS.lines() {
        let [place, typed, means] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let (before, after, question) = match place {
            "rich cash" => (&["rich"][..], &["12"][..], "1000~50000"),
            "rich characters" => (&["rich", ""][..], &[][..], "1.钱夫人"),
            _ => continue,
        };
        let screen = |answer: &str, after: &[&str]| {
            let mut tavern = Tavern::new();
            let conn = tavern.person();
            before.iter().for_each(|line| drop(tavern.types(conn, line)));
            [answer].iter().chain(after).map(|line| tavern.types(conn, line)).collect::<String>()
        };
        if means.starts_with("refused") {
            assert!(screen(typed, &[]).contains(question), "{row}");
        } else {
            assert!(screen(typed, after).ends_with('>'), "{row}");
            assert_eq!(screen(typed, after), screen(means, after), "{row}");
        }
    }
}
