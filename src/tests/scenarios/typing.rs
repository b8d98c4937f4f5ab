//! The rows of `tests/cases/typing.tsv`: a typed form must do just what its plain form does.

use serde_json::Value;

use crate::tests::harness::{Script, Tavern, find, has};

const ROWS: &str = include_str!("../../../tests/cases/typing.tsv");

/// A tavern in which the first script stands at the named place, with a bystander.
fn stage(place: &str) -> Option<(Tavern, Script, Script)> {
    (1..).find_map(|seed| {
        let mut tavern = Tavern::seeded(seed);
        if place == "lobby" {
            let (typist, bystander) = (tavern.script("ann"), tavern.script("bob"));
            return Some(Some((tavern, typist, bystander)));
        }
        if let Some(question) = place.strip_prefix("rich") {
            let ([ann, bob], _) = tavern.seated("rich practice=on");
            tavern.ok(&ann, "start");
            let tools = r#"{"seat":0,"points":99,"tools":{"block":1,"robot":1,"bomb":1}}"#;
            tavern.ok(
                &ann,
                &format!(
                    r#"setup {{"players":[{tools}],"land":[{{"cell":5,"owner":0,"level":0}}]}}"#
                ),
            );
            match question {
                "" => {}
                " offer" => drop(tavern.ok(&ann, "step 1")),
                " shop" => drop(tavern.ok(&ann, "step 28")),
                _ => return Some(None),
            }
            return Some(Some((tavern, ann, bob)));
        }
        if place == "duel" {
            let ([ann, bob], _) = tavern.seated("duel");
            let started = tavern.ok(&ann, "start");
            return (has(&started, "prompt") && find(&started, "prompt")["legal"][0] == "1")
                .then_some(Some((tavern, ann, bob)));
        }
        let game = match place {
            "waiting" => "dice",
            "dice" | "cards" => place,
            _ => return Some(None),
        };
        let ([ann, bob, _, di], _) = tavern.seated(game);
        if place != "waiting" {
            let started = tavern.ok(&ann, "start");
            let hand = find(&started, "dealt")["hand"].to_string();
            if tavern.turn(&ann) != 3
                || (place == "cards" && !(hand.contains(r#""K","K""#) && hand.contains('*')))
            {
                return None;
            }
            let heard = tavern.heard(&di);
            tavern.ok(&di, find(&heard, "prompt")["legal"][1].as_str().unwrap());
        }
        Some(Some((tavern, ann, bob)))
    })?
}

/// What the typist and the bystander hear.
fn outcome(place: &str, line: &str) -> Option<(Vec<Value>, Vec<Value>)> {
    let (mut tavern, typist, bystander) = stage(place)?;
    tavern.heard(&bystander);
    Some((tavern.send(&typist, line), tavern.heard(&bystander)))
}

#[test]
fn every_row_means_what_it_says() {
    for row in ROWS.lines().skip(1) {
        let [place, typed, means] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let Some((heard, overheard)) = outcome(place, typed) else {
            assert!(matches!(place, "rich cash" | "rich characters"), "{row}");
            continue;
        };
        if means.starts_with("refused") {
            assert_eq!(
                (heard.len(), &heard[0]["type"], overheard.len()),
                (1, &"error".into(), 0),
                "{row}"
            );
            let detail = means.strip_prefix("refused: ").unwrap_or_default();
            let (code, named) = detail.split_once(", naming ").unwrap_or((detail, ""));
            assert!(!code.contains('_') || heard[0]["code"] == code, "{row}: {}", heard[0]);
            let named = if code.contains('_') { named } else { code };
            assert!(
                heard[0]["text"].as_str().unwrap().to_lowercase().contains(named),
                "{row}: {}",
                heard[0]
            );
            continue;
        }
        let plain = if means == "the last bid's face, one more" { "2x2" } else { means };
        let expected = outcome(place, plain).unwrap();
        assert!(expected.0[0]["type"] == "ok" || expected.0[0]["code"] == "no_such_room", "{row}");
        assert_eq!((heard, overheard), expected, "{row}");
    }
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
