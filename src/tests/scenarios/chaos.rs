//! Any line, at any moment, from anyone.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::command::{COMMANDS, GameWords};
use crate::games::GameKind;
use crate::tests::harness::{Script, Tavern, has};
use crate::text::Lang;

const STRAY: [&str; 12] =
    ["challenge", "+1", "KK*", "Q", "y", "0", "1", "@3 1x1", " ", "十万个５", "kick fox", "auto"];

const ABOUT_OTHERS: [&str; 7] = ["invite", "host", "mute", "unmute", "kick", "queue", "join"];

fn any_line(rng: &mut ChaCha8Rng, scripts: &[Script], rooms: &[u64]) -> String {
    let (spec, game) = (COMMANDS.choose(rng).unwrap(), GameKind::all().choose(rng).unwrap().name());
    let options = ["", "turn=5", "pause=0", "pace=500"].choose(rng).unwrap();
    match rng.random_range(0..14) {
        12 => format!("{} p{}", ABOUT_OTHERS.choose(rng).unwrap(), rng.random_range(0..5)),
        13 => format!("switch {game} seats={}", rng.random_range(2..5)),
        0 => format!("create {game} {options}"),
        1 => format!("solo {game} {options}"),
        2 => format!("watch {}", rooms.last().unwrap_or(&1)),
        3 => format!("resume {}", scripts.choose(rng).unwrap().token),
        4..=6 => (*["join", "start", "bot"].choose(rng).unwrap()).to_owned(),
        7 | 8 => (*STRAY.choose(rng).unwrap()).to_owned(),
        _ if matches!(spec.words.get(Lang::En), "text" | "telnet" | "register") => {
            "json text=on".to_owned()
        }
        _ => spec.example(*Lang::ALL.choose(rng).unwrap()),
    }
}

#[test]
fn every_line_gets_one_reply_and_a_refusal_reaches_nobody_else() {
    let mut games_finished = 0;
    for seed in 0..12 {
        let (mut tavern, mut rng) = (Tavern::seeded(seed), ChaCha8Rng::seed_from_u64(seed));
        let mut scripts: Vec<Script> = (0..5).map(|n| tavern.script(&format!("p{n}"))).collect();
        let mut prompts = vec![Value::Null; scripts.len()];
        let mut rooms = Vec::new();
        for step in 0..1500 {
            let at = rng.random_range(0..scripts.len());
            let line = match prompts[at].take()["legal"].as_array() {
                Some(legal) => legal.choose(&mut rng).unwrap().as_str().unwrap().to_owned(),
                None => any_line(&mut rng, &scripts, &rooms),
            };
            tavern.feed(scripts[at].conn, &crate::wire::Frame::Line(line.clone().into()));
            let mut heard: Vec<Vec<Value>> =
                scripts.iter().map(|script| tavern.heard(script)).collect();
            let is_reply = |message: &&Value| message["type"] == "ok" || message["type"] == "error";
            assert!(is_reply(&&heard[at][0]), "seed {seed}: {line}");
            assert_eq!(heard.iter().flatten().filter(is_reply).count(), 1, "seed {seed}: {line}");
            if heard[at][0]["type"] == "error" {
                // A `start` that is refused still asks the host.
                let others = heard.iter().flatten().filter(|it| it["event"] != "start_asked");
                assert_eq!(others.count(), 1, "seed {seed}: {line}");
            }
            rooms.extend(heard[at][0]["room"].as_u64());

            tavern.wait(*[0.0, 0.0, 0.0, 0.5, 0.5, 6.0, 40.0].choose(&mut rng).unwrap());
            for (at, heard) in heard.iter_mut().enumerate() {
                if has(heard, "bye") || rng.random_bool(0.004) {
                    tavern.hang_up(scripts[at].conn);
                    let token = scripts[at].token.clone();
                    scripts[at] = tavern.script(&format!("p{at}s{step}"));
                    if rng.random_bool(0.3) {
                        scripts[at].token = token;
                    }
                }
            }
            for (at, mut heard) in heard.into_iter().enumerate() {
                heard.extend(tavern.heard(&scripts[at]));
                games_finished += usize::from(has(&heard, "over"));
                for message in heard {
                    assert!(
                        message["reason"] != "fault" && message["code"] != "server_fault",
                        "seed {seed}: {line}"
                    );
                    if message["type"] == "prompt" {
                        prompts[at] = message;
                    }
                }
            }
        }
        scripts.iter().for_each(|script| tavern.hang_up(script.conn));
        tavern.wait(7201.0);
        assert_eq!(tavern.node.engine().deadline(), None, "seed {seed} left something behind");
    }
    assert!(games_finished > 100, "only {games_finished} games finished");
}
