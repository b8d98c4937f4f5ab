//! All that any client was ever shown, and how it must agree with the archive.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::{Value, json};
use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

use crate::games::{Entry, Logged, Seat, Seats, audit};

#[derive(Default)]
pub struct Shown {
    prompts: BTreeMap<(String, u64), Value>,
    sittings: Vec<Sitting>,
    results: BTreeMap<String, Value>,
    boards: Vec<Value>,
    trace: DefaultHasher,
}

/// What one connection saw of one game, without a break.
struct Sitting {
    game: String,
    you: Seats,
    events: Vec<Value>,
}

impl Shown {
    pub fn add_to_trace(&mut self, line: &str) {
        line.hash(&mut self.trace);
    }

    pub fn trace(&self) -> u64 {
        self.trace.finish()
    }

    /// The one that a `room` message goes on with, or begins.
    pub fn sitting(&mut self, known: Option<usize>, room: &Value) -> usize {
        let game = room["commitment"].as_str().unwrap()[..12].to_owned();
        let you = serde_json::from_value(room["you"].clone()).unwrap();
        known.filter(|&at| self.sittings[at].game == game).unwrap_or_else(|| {
            self.sittings.push(Sitting { game, you, events: Vec::new() });
            self.sittings.len() - 1
        })
    }

    pub fn prompt(&mut self, sitting: usize, prompt: &Value) {
        let Sitting { game, you, .. } = &self.sittings[sitting];
        assert!(you.contains(Seat(prompt["seat"].as_u64().unwrap() as u8)), "another's {prompt}");
        let asked = json!([prompt["seat"], prompt["legal"], prompt["view"]]);
        let key = (game.clone(), prompt["id"].as_u64().unwrap());
        assert_eq!(*self.prompts.entry(key).or_insert(asked.clone()), asked);
    }

    pub fn event(&mut self, sitting: usize, mut event: Value) {
        event.as_object_mut().unwrap().remove("type");
        self.sittings[sitting].events.push(event);
    }

    pub fn over(&mut self, over: Value) {
        self.results.insert(over["id"].as_str().unwrap().into(), over);
    }

    pub fn board(&mut self, board: Value) {
        self.boards.push(board);
    }

    /// Each tournament must have ended, and counted each of its games once, and no point that was shown
    /// may be lost. Returns how many had a champion.
    pub fn check_tournaments(
        &self,
        archive: &[Logged],
        mut ask: impl FnMut(String) -> Value,
    ) -> usize {
        let running = self.boards.iter().filter(|board| board["round"] != 0);
        let mut by_number = BTreeMap::<_, Vec<_>>::new();
        running.for_each(|board| {
            by_number.entry(board["tournament"].to_string()).or_default().push(board)
        });
        let (mut games, mut champions) = (BTreeSet::new(), 0);
        for (number, boards) in by_number {
            let (last, bracket) =
                (ask(format!("standings {number}")), ask(format!("bracket {number}")));
            assert_eq!(last["state"], "finished");
            champions += usize::from(last["champion"].is_string());
            let mut earned = BTreeMap::<_, u64>::new();
            for game in bracket["games"].as_array().unwrap() {
                if let Some(id) = game["id"].as_str() {
                    assert!(
                        games.insert(id.to_owned())
                            && archive.iter().any(|it| it.game.record.id == id)
                    );
                }
                for (at, name) in game["players"].as_array().unwrap().iter().enumerate() {
                    *earned.entry(name.to_string()).or_default() +=
                        game["points"][at].as_u64().unwrap();
                }
            }
            let earned = |row: &Value| earned.get(&row["name"].to_string()).copied().unwrap_or(0);
            assert!(
                last["standings"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .all(|row| row["points"] == earned(row))
            );
            for board in boards {
                // A guest may have registered since.
                let mut rows = board["standings"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .filter(|row| row["name"].as_str().unwrap().starts_with('p'));
                assert!(
                    rows.all(|row| row["points"].as_u64() <= Some(earned(row))),
                    "{board}\n{last}"
                );
                assert!(board["state"] != "finished" || board["standings"] == last["standings"]);
            }
        }
        champions
    }

    /// Each sitting must be a stretch of what its seats may know: nothing lost, repeated or leaked.
    pub fn check(&self, archive: &[Logged]) {
        let by_id: BTreeMap<_, _> = archive.iter().map(|it| (&it.game.record.id, it)).collect();
        assert_eq!(by_id.len(), archive.len(), "a game was archived twice");
        archive.iter().for_each(|game| assert_eq!(audit(game), Ok(())));
        for (id, over) in &self.results {
            let record = json!(by_id[id].game.record);
            assert!(["winner", "ranking", "secret"].iter().all(|key| over[key] == record[key]));
        }
        for Sitting { game, you, events } in &self.sittings {
            let Logged { game: archived, log } = by_id[game];
            let readable = log.iter().filter_map(|entry| match entry {
                Entry::Event { to, event } if to.includes(*you) => Some(event),
                _ => None,
            });
            let readable: Vec<_> = readable.collect();
            let seen: Vec<_> =
                events.iter().filter(|it| archived.record.game.event(it).is_some()).collect();
            let is_stretch = seen.is_empty() || readable.windows(seen.len()).any(|it| it == seen);
            assert!(
                is_stretch,
                "{game}, seats {you:?}:\n{}\nis not in\n{}",
                json!(seen),
                json!(readable)
            );
        }
    }
}

/// Works the ratings out again from the archive, each game once. Returns how many games were rated.
pub fn check_ratings(archive: &[Logged], mut stats_of: impl FnMut(&str) -> Value) -> usize {
    let mut skills = BTreeMap::<(&str, &str), (WengLinRating, u32)>::new();
    let rated: Vec<_> = archive.iter().map(|it| &it.game.record).filter(|it| it.rated).collect();
    for record in &rated {
        let key = |seat: &Seat| (record.seats[seat.index()].name.as_str(), record.game.name());
        let keys: Vec<_> = record.ranking.iter().map(key).collect();
        let widened = |skill: WengLinRating| WengLinRating {
            uncertainty: skill.uncertainty.hypot(25.0 / 300.0),
            ..skill
        };
        let teams: Vec<_> =
            keys.iter().map(|&key| [widened(skills.entry(key).or_default().0)]).collect();
        let places: Vec<_> =
            teams.iter().map(|it| &it[..]).zip((1..).map(MultiTeamOutcome::new)).collect();
        for (key, team) in keys.into_iter().zip(weng_lin_multi_team(&places, &WengLinConfig::new()))
        {
            skills.insert(key, (team[0], skills[&key].1 + 1));
        }
    }
    for ((name, game), (skill, played)) in skills {
        let score = stats_of(name)["games"][game].take();
        assert_eq!(
            (&score["rating"], &score["played"]),
            (&json!((skill.rating * 40.0).round() as i32), &json!(played))
        );
    }
    rated.len()
}
