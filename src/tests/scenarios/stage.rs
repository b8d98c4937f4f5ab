//! Puts a typist at a named place, with a bystander.

use std::collections::BTreeMap;
use std::sync::Mutex;

use crate::tests::harness::{Script, Tavern, find, has};

pub const GAMES: [&str; 4] = ["dice", "cards", "rich", "duel"];

/// By place, since the search for one is slow.
static GOOD_SEEDS: Mutex<BTreeMap<String, u64>> = Mutex::new(BTreeMap::new());

pub struct Stage {
    pub tavern: Tavern,
    /// Named ann. In a game it is her turn.
    pub typist: Script,
    pub bystander: Script,
    pub room: u64,
}

impl Stage {
    /// The typist has chosen English, whatever she goes on to type.
    pub fn at(place: &str, reads_text: bool) -> Stage {
        let first = GOOD_SEEDS.lock().unwrap().get(place).copied().unwrap_or(1);
        let (seed, mut stage) =
            (first..500).find_map(|seed| Some((seed, Stage::seeded(place, seed)?))).unwrap();
        GOOD_SEEDS.lock().unwrap().insert(place.to_owned(), seed);
        stage.types("en");
        if reads_text {
            stage.types("text");
        }
        match place {
            "after the menu" => drop(stage.types("bar")),
            "asked which game" => drop(stage.types("solo")),
            "asked for a password" => drop(stage.types(&format!("join {}", stage.room))),
            _ => {}
        }
        stage.tavern.heard(&stage.bystander);
        stage
    }

    pub fn types(&mut self, line: &str) -> String {
        self.tavern.types(self.typist.conn, line)
    }

    /// `None` if the seed deals what the place cannot use.
    fn seeded(place: &str, seed: u64) -> Option<Stage> {
        let mut tavern = Tavern::seeded(seed);
        let (typist, bystander, room) = match place {
            "lobby" | "after the menu" | "asked which game" | "asked for a password" => {
                let (ann, bob) = (tavern.script("ann"), tavern.script("bob"));
                let is_locked = place == "asked for a password";
                let opening = if is_locked { "cards password=sesame" } else { "cards" };
                let room = tavern.ok(&bob, opening)[0]["room"].as_u64().unwrap();
                (ann, bob, room)
            }
            "alone" => {
                let ([ann], room) = tavern.seated("dice");
                let bob = tavern.script("bob");
                tavern.ok(&bob, &format!("watch {room}"));
                (ann, bob, room)
            }
            "waiting" | "after a game" => {
                let ([ann, bob], room) = tavern.seated("dice");
                if place == "after a game" {
                    tavern.ok(&ann, "start");
                    tavern.ok(&bob, "resign");
                }
                (ann, bob, room)
            }
            "duel" => {
                let ([ann, bob], room) = tavern.seated("duel");
                let started = tavern.ok(&ann, "start");
                let legal = has(&started, "prompt").then(|| &find(&started, "prompt")["legal"])?;
                let can_play = |card: &str| legal.as_array().unwrap().contains(&card.into());
                (can_play("1") && can_play("3")).then_some((ann, bob, room))?
            }
            "dice" | "cards" | "between rounds" => bluffing(&mut tavern, place)?,
            _ => richman(&mut tavern, place),
        };
        Some(Stage { tavern, typist, bystander, room })
    }
}

/// Di has bid 1x2, or has put down a card while ann holds `AKKQ*`.
fn bluffing(tavern: &mut Tavern, place: &str) -> Option<(Script, Script, u64)> {
    let ([ann, bob, _, di], room) = tavern.seated(if place == "cards" { place } else { "dice" });
    let hand = find(&tavern.ok(&ann, "start"), "dealt")["hand"].to_string();
    let is_dealt = ['A', 'K', 'Q', '*'].map(|card| hand.matches(card).count()) == [1, 2, 1, 1];
    if tavern.turn(&ann) != 3 || (place == "cards" && !is_dealt) {
        return None;
    }
    let heard = tavern.heard(&di);
    tavern.ok(&di, find(&heard, "prompt")["legal"][1].as_str().unwrap());
    if place == "between rounds" {
        tavern.ok(&ann, "challenge");
    }
    Some((ann, bob, room))
}

fn richman(tavern: &mut Tavern, place: &str) -> (Script, Script, u64) {
    let ([ann, bob], room) = tavern.seated("rich practice=on");
    tavern.ok(&ann, "start");
    let player = r#"{"seat":0,"points":99,"tools":{"block":1,"robot":1,"bomb":1}}"#;
    let land = r#"{"cell":5,"owner":0,"level":0}"#;
    tavern.ok(&ann, &format!(r#"setup {{"players":[{player}],"land":[{land}]}}"#));
    let steps = match place {
        "rich" => return (ann, bob, room),
        "rich offer" => 1,
        "rich shop" => 28,
        "rich gift" => 35,
        "rich magic" => 63,
        _ => panic!("no such place: {place}"),
    };
    tavern.ok(&ann, &format!("step {steps}"));
    (ann, bob, room)
}
