//! Ratings, history, replays, salts, and checking a deal.

use serde_json::{Value, json};

use crate::command::GameWords;
use crate::games::{GameKind, Logged, audit};
use crate::tests::harness::{Script, Tavern, find, has, kinds};
use crate::wire::Frame;

impl Tavern {
    fn accounts<const N: usize>(&mut self, opening: &str) -> [Script; N] {
        let (mut scripts, _) = self.seated::<N>(opening);
        for (script, name) in scripts.iter_mut().zip(["ann", "bob", "cy", "di"]) {
            self.register(script, name);
        }
        scripts
    }

    fn score(&mut self, asker: &Script, name: &str) -> Value {
        self.ok(asker, &format!("stats {name}"))[0]["games"]["dice"].clone()
    }

    /// Two scripts play a whole game. Returns them and its id.
    fn finished(&mut self, opening: &str) -> ([Script; 2], String) {
        let (scripts, _) = self.seated(opening);
        self.ok(&scripts[1], "salt 好运来");
        self.ok(&scripts[0], "start");
        let id = self.play_out(&scripts)["id"].as_str().unwrap().to_owned();
        (scripts, id)
    }
}

#[test]
fn a_rated_game_moves_ratings_by_rank_and_allows_no_help() {
    let mut tavern = Tavern::new();
    let [ann, bob, cy] = tavern.accounts("dice password=p turn=60");
    assert_eq!(find(&tavern.ok(&ann, "start"), "room")["rated"], true);
    tavern.refused(&ann, "auto", "not_allowed");
    tavern.ok(&cy, "leave");
    let heard = tavern.ok(&ann, "resign");
    assert_eq!(find(&heard, "rated")["change"], 0);
    assert_eq!(find(&tavern.heard(&cy), "rated")["rating"], 789);

    // Weng-Lin's Bradley-Terry model moves two newcomers' means by 2.635 for each pair.
    assert_eq!(
        tavern.score(&ann, "bob"),
        json!({"played": 1, "won": 1, "rating": 1211, "unrated": 0, "unrated_won": 0, "deviation": 312, "provisional": true})
    );
    let top = tavern.ok(&bob, "top").remove(0);
    let names: Vec<_> = top["players"].as_array().unwrap().iter().map(|it| &it["name"]).collect();
    assert_eq!(names, ["bob", "ann", "cy"]);
    assert_eq!(tavern.ok(&bob, "top cards")[0]["total"], 0);
}

#[test]
fn a_guest_a_bot_a_shared_keyboard_or_an_option_makes_a_game_unrated() {
    let cases = [
        ("dice wild=on", None),
        ("dice turn=30", None),
        ("dice", Some("bot")),
        ("rich players=123", None),
        ("dice", Some("guest")),
    ];
    for (opening, third) in cases {
        let mut tavern = Tavern::new();
        let [ann, _] = tavern.accounts(opening);
        match third {
            Some("guest") => {
                let guest = tavern.guest();
                tavern.ok(&guest, "join");
            }
            Some(line) => drop(tavern.ok(&ann, line)),
            None => {}
        }
        assert_eq!(find(&tavern.ok(&ann, "start"), "room")["rated"], false, "{opening} {third:?}");
    }
    let mut tavern = Tavern::new();
    let [ann, _] = tavern.accounts("dice wild=on");
    tavern.ok(&ann, "start");
    assert!(!has(&tavern.ok(&ann, "resign"), "rated"));
    assert_eq!(
        tavern.score(&ann, "bob"),
        json!({"played": 0, "won": 0, "rating": 1000, "unrated": 1, "unrated_won": 1, "deviation": 333, "provisional": true})
    );
}

#[test]
fn a_replay_exists_only_after_the_game_and_shows_every_secret() {
    let mut tavern = Tavern::new();
    let (scripts, _) = tavern.seated::<2>("cards");
    let commitment = find(&tavern.ok(&scripts[0], "start"), "room")["commitment"].clone();
    let replay = format!("replay {}", &commitment.as_str().unwrap()[..12]);
    let stranger = tavern.guest();
    tavern.refused(&stranger, &replay, "bad_argument");
    let over = tavern.play_out(&scripts);

    let ok = tavern.ok(&stranger, &replay).remove(0);
    assert_eq!((&ok["secret"], &ok["commitment"]), (&over["secret"], &commitment));
    let log = ok["log"].as_array().unwrap();
    assert!(log.iter().any(|it| it["to"] == json!({"only": 1}) && it["event"]["hand"].is_array()));
    assert_eq!(tavern.ok(&scripts[0], "replay")[0]["id"], over["id"]);
    assert_eq!(tavern.ok(&scripts[1], "history")[0]["games"][0]["seat"], 1);
    assert_eq!(tavern.ok(&stranger, "history")[0]["total"], 0);

    let reader = tavern.person();
    let screen = tavern.types(reader, &replay);
    assert!(
        screen.contains("(to @bob) You are dealt") && screen.contains("@ann's bullet"),
        "{screen}"
    );
}

#[test]
fn a_password_tables_replay_is_for_its_players() {
    let mut tavern = Tavern::new();
    let ([_, bob], id) = tavern.finished("dice password=sesame");
    assert!(!tavern.ok(&bob, &format!("replay {id}"))[0].to_string().contains("sesame"));
    let stranger = tavern.guest();
    tavern.refused(&stranger, &format!("replay {id}"), "not_allowed");
}

#[test]
fn every_games_pages_add_up_to_its_log_in_every_language() {
    for game in GameKind::all() {
        let mut tavern = Tavern::new();
        let ([ann, _], id) = tavern.finished(game.name());
        let pages = tavern.ok(&ann, &format!("replay {id}"))[0]["pages"].as_u64().unwrap();
        let reader = tavern.person();
        let mut log = Vec::new();
        for (page, lang) in (1..=pages).zip(["en", "zh", "tw"].iter().cycle()) {
            let line = format!("replay {id} {page}");
            log.extend(tavern.ok(&ann, &line)[0]["log"].as_array().unwrap().clone());
            tavern.types(reader, lang);
            let screen = tavern.types(reader, &line);
            assert_eq!(screen.contains("好运来"), page == pages, "{screen}");
        }
        assert_eq!(json!(log), json!(tavern.archive()[0].log));
    }
}

#[test]
fn a_salt_changes_the_deal_and_is_used_once() {
    let first_dice = |salt: Option<&str>| {
        let mut tavern = Tavern::new();
        let ([ann, bob], _) = tavern.seated("dice");
        if let Some(salt) = salt {
            tavern.ok(&bob, &format!("salt {salt}"));
            assert_eq!(find(&tavern.heard(&ann), "salted")["salt"], salt);
            assert_eq!(tavern.look(&ann)["seats"][1]["salt"], salt);
        }
        let heard = tavern.ok(&ann, "start");
        tavern.refused(&bob, "salt late", "not_allowed");
        tavern.ok(&ann, "resign");
        tavern.refused(&bob, "salt \u{202e}", "bad_argument");
        tavern.ok(&ann, "start");
        tavern.ok(&ann, "resign");
        assert!(tavern.archive()[1].game.record.seats[1].salt.is_none());
        (find(&heard, "room")["commitment"].clone(), find(&heard, "dealt")["dice"].clone())
    };
    let [plain, one, other] = [None, Some("one"), Some("other")].map(first_dice);
    assert!(plain.0 == one.0 && plain.1 != one.1 && one.1 != other.1);
}

/// The place of every number and text under `value`.
fn leaves(value: &Value, path: String, found: &mut Vec<String>) {
    match value {
        Value::Object(it) => {
            it.iter().for_each(|(key, it)| leaves(it, format!("{path}/{key}"), found))
        }
        Value::Array(it) => {
            (0..).zip(it).for_each(|(at, it)| leaves(it, format!("{path}/{at}"), found))
        }
        Value::Null => {}
        _ => found.push(path),
    }
}

#[test]
fn every_game_passes_the_audit_and_fails_it_if_anything_told_is_changed() {
    for opening in ["dice wild=on", "cards", "rich rounds=4 players=42", "duel life=4 character=3"]
    {
        let mut tavern = Tavern::new();
        tavern.finished(opening);
        let honest = json!(tavern.archive()[0]);
        let passes =
            |game: Value| serde_json::from_value::<Logged>(game).is_ok_and(|it| audit(&it).is_ok());
        assert!(passes(honest.clone()), "{opening}");

        let mut paths = ["/id", "/secret", "/commitment", "/winner", "/seats/1/salt"]
            .map(String::from)
            .to_vec();
        for (at, entry) in honest["log"].as_array().unwrap().iter().enumerate().take(25) {
            leaves(&entry["event"], format!("/log/{at}/event"), &mut paths);
        }
        for path in paths {
            let mut forged = honest.clone();
            let leaf = forged.pointer_mut(&path).unwrap();
            *leaf = match &*leaf {
                Value::Number(number) => json!(number.as_i64().unwrap() ^ 1),
                Value::Bool(is) => json!(!is),
                text => json!("0".repeat(text.as_str().unwrap().len())),
            };
            assert!(!passes(forged), "{opening}: {path}");
        }
        let mut excused = honest.clone();
        (excused["whole"], excused["winner"]) = (json!(false), json!(null));
        assert!(!passes(excused), "{opening}");
        let mut cut = honest.clone();
        cut["log"].as_array_mut().unwrap().pop();
        assert!(!passes(cut), "{opening}");
    }
}

#[test]
fn a_practice_game_passes_the_audit() {
    let mut tavern = Tavern::new();
    let ann = tavern.guest();
    let setup = r#"setup {"players":[{"seat":1,"cash":0}],"land":[{"cell":3,"owner":0,"level":1}],"turn":1}"#;
    for line in ["rich players=12 practice=on", "start", setup, "step 3"] {
        tavern.ok(&ann, line);
    }
    assert_eq!(audit(&tavern.archive()[0]), Ok(()));
}

#[test]
fn a_new_rating_comes_before_the_reply_to_the_next_line() {
    let mut tavern = Tavern::new();
    let [ann, _] = tavern.accounts("dice");
    tavern.ok(&ann, "start");
    for line in ["resign", "ping"] {
        tavern.node.receive(ann.conn, &Frame::Line(line.into()), tavern.now);
    }
    assert_eq!(
        kinds(&tavern.heard(&ann)),
        ["ok", "forfeit", "over", "room", "waiting", "rated", "ok"]
    );
}

#[test]
fn a_record_names_its_rules_and_every_option() {
    let mut tavern = Tavern::new();
    tavern.finished("rich rounds=2");
    let mut game = json!(tavern.archive()[0]);
    let options =
        json!({"cash": 10000, "magic": true, "mines": "stop", "practice": false, "rounds": 2});
    assert_eq!((&game["rules_version"], &game["options"]), (&json!(1), &options));
    game["rules_version"] = json!(2);
    let flaw = audit(&serde_json::from_value(game).unwrap()).unwrap_err();
    assert!(flaw.to_string().contains("version 2 of the rules"));
}
