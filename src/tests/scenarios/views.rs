//! What `views=on` adds, for clients that draw the game.

use serde_json::{Value, json};

use crate::tests::harness::{Tavern, find, has};

fn last_view(messages: &[Value]) -> &Value {
    messages.iter().rfind(|message| message["type"] == "view").expect("a view")
}

#[test]
fn a_view_follows_every_move_and_shows_each_reader_only_their_own() {
    for game in ["dice", "cards", "rich rounds=10", "duel"] {
        let mut tavern = Tavern::new();
        let (players, room) = tavern.seated::<2>(game);
        let spectator = tavern.script("sam");
        tavern.ok(&spectator, &format!("watch {room}"));
        let readers = [&players[0], &spectator];
        readers.iter().for_each(|reader| drop(tavern.ok(reader, "json views=on")));
        let mut heard = vec![tavern.ok(&players[0], "start"), tavern.heard(&players[1])];
        for _ in 0..8 {
            let mover = heard.iter().position(|messages| has(messages, "prompt")).unwrap();
            let prompt = find(&heard[mover], "prompt").clone();
            let seen = [last_view(&heard[0]).clone(), last_view(&tavern.heard(&spectator)).clone()];
            assert!(!has(&heard[1], "view"));
            for (reader, seen) in readers.iter().zip(&seen) {
                assert_eq!(seen["view"], tavern.look(reader)["view"], "{game}");
                assert_eq!(seen["deciding"], prompt["seat"]);
            }
            assert_eq!(
                seen[0]["prompt"],
                if mover == 0 { prompt["id"].clone() } else { json!(null) }
            );
            assert_eq!(seen[1]["prompt"], json!(null));
            let own = tavern.ok(&players[mover], prompt["legal"][0].as_str().unwrap());
            heard = vec![tavern.heard(&players[1 - mover])];
            heard.insert(mover, own);
            if has(&heard[0], "reveal") {
                break;
            }
        }
    }
}

#[test]
fn views_go_on_after_a_restart() {
    let mut tavern = Tavern::durable(1);
    let mut ann = tavern.script("ann");
    tavern.ok(&ann, "solo dice");
    let dice = tavern.look(&ann)["view"]["dice"].clone();
    let mut tavern = tavern.crash();
    tavern.resume(&mut ann);
    assert_eq!(last_view(&tavern.ok(&ann, "json views=on"))["view"]["dice"], dice);
}

#[test]
fn the_rules_describe_a_game_in_the_readers_language() {
    let mut tavern = Tavern::new();
    let ann = tavern.script("ann");
    assert!(tavern.ok(&ann, "rules rich")[0].get("about").is_none());
    tavern.ok(&ann, "json views=on");
    assert_eq!(tavern.ok(&ann, "tw")[0]["lang"], "tw");
    let about = &tavern.ok(&ann, "rules rich")[0]["about"];
    assert_eq!((&about["title"], &about["seats"]), (&json!("大富翁"), &json!([2, 4])));
    assert_eq!(about["pieces"]["cells"][1]["tolls"], json!([100, 200, 400, 800]));
    assert_eq!(tavern.ok(&ann, "rules duel")[0]["about"]["pieces"]["cards"][0]["name"], "攻擊");
}

#[test]
fn a_replay_has_a_step_for_every_move_with_nothing_hidden() {
    let mut tavern = Tavern::new();
    let (players, _) = tavern.seated::<2>("dice pause=0");
    tavern.ok(&players[0], "start");
    let dice = tavern.look(&players[1])["view"]["dice"].clone();
    tavern.play_out(&players);
    tavern.ok(&players[0], "json views=on");
    let replay = &tavern.ok(&players[0], "replay")[0];
    let steps = replay["steps"].as_array().unwrap();
    let covered: u64 = steps.iter().map(|step| step["entries"].as_u64().unwrap()).sum();
    assert_eq!(covered, replay["log"].as_array().unwrap().len() as u64);
    assert_eq!((&steps[0]["own"][1]["dice"], &steps[0]["view"]["dice"]), (&dice, &json!(null)));
}
