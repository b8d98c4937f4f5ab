//! Which games are rated, and what the ladder makes of them.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::limits::Limits;
use crate::tests::harness::{Script, Tavern, find, has, kinds};

fn tavern() -> Tavern {
    Tavern::limited(1, Limits { max_per_address: 0, ..Limits::default() })
}

/// Returns what the first hears as it starts.
fn start(tavern: &mut Tavern, players: &[&Script], opening: &str) -> Vec<Value> {
    let room = tavern.ok(players[0], opening)[0]["room"].clone();
    for player in &players[1..] {
        tavern.ok(player, &format!("join {room}"));
    }
    tavern.ok(players[0], "start")
}

/// They finish in that order. Returns whether the game was rated.
fn play(tavern: &mut Tavern, ranking: &[&Script]) -> bool {
    start(tavern, ranking, "dice");
    for loser in ranking[1..].iter().rev() {
        tavern.ok(loser, "resign");
    }
    let is_rated = has(&tavern.heard(ranking[0]), "rated");
    for player in ranking {
        tavern.ok(player, "leave");
    }
    is_rated
}

#[test]
fn two_accounts_stay_provisional_and_run_out_of_rated_games() {
    let tavern = &mut tavern();
    let [ann, bob, cy, di] = ["ann", "bob", "cy", "di"].map(|name| tavern.account(name));
    assert_eq!((0..15).filter(|_| play(tavern, &[&ann, &bob])).count(), 10);
    let score = |tavern: &mut Tavern| tavern.ok(&ann, "stats")[0]["games"]["dice"].take();
    let found = score(tavern);
    assert_eq!(
        ["played", "unrated", "unrated_won", "provisional"].map(|key| found[key].clone()),
        [json!(10), json!(5), json!(5), json!(true)]
    );

    assert!(play(tavern, &[&ann, &cy]));
    assert_eq!(score(tavern)["provisional"], true);
    assert!(play(tavern, &[&ann, &di]));
    assert_eq!(score(tavern)["provisional"], false);
    assert_eq!(find(&start(tavern, &[&bob, &ann], "dice"), "unrated")["reason"], "daily_limit");
}

#[test]
fn options_decide_whether_a_game_is_rated() {
    let cases = [
        ("dice", true),
        ("dice turn=30", false),
        ("dice rated=off", false),
        ("dice rated=on turn=10 pause=0 pace=0 seats=6", true),
        ("dice rated=on turn=9", false),
        ("dice rated=on turn=0", false),
        ("dice rated=on wild=on", false),
        ("rich rounds=60", false),
        ("骰子 计分 限时30", true),
    ];
    for (opening, is_rated) in cases {
        let tavern = &mut tavern();
        let [ann, bob] = ["ann", "bob"].map(|name| tavern.account(name));
        assert_eq!(
            find(&start(tavern, &[&ann, &bob], opening), "room")["rated"],
            is_rated,
            "{opening}"
        );
    }
    let tavern = &mut tavern();
    let players = ["ann", "bob", "cy", "di"].map(|name| tavern.account(name));
    let heard = players.map(|player| tavern.ok(&player, "play rich"));
    assert_eq!(find(&heard[3], "room")["rated"], true);
}

#[test]
fn no_house_bot_wins_a_rating_for_someone_who_is_absent() {
    let tavern = &mut tavern();
    let [ann, bob] = ["ann", "bob"].map(|name| tavern.account(name));
    start(tavern, &[&ann, &bob], "duel");
    tavern.wait(200.0);
    let heard = tavern.heard(&ann);
    let last: Vec<_> = kinds(&heard)
        .into_iter()
        .filter(|it| ["timeout", "auto", "forfeit", "rated"].contains(it))
        .collect();
    assert_eq!(last, ["timeout", "timeout", "timeout", "forfeit", "rated"]);
    assert_eq!(find(&heard, "timeout")["forfeits"], true);
}

#[test]
fn the_top_ten_are_regulars_and_not_lucky_visitors() {
    let (tavern, rng) = (&mut tavern(), &mut ChaCha8Rng::seed_from_u64(3));
    let regulars: Vec<_> =
        (0..12).map(|at| (tavern.account(&format!("regular{at}")), f64::from(at) / 12.0)).collect();
    for visit in 0..100 {
        let visitor = (tavern.account(&format!("visitor{visit}")), rng.random());
        let table = regulars.sample(rng, 3).chain([&visitor]);
        let mut form: Vec<_> =
            table.map(|(player, skill)| (player, skill + 3.0 * rng.random::<f64>())).collect();
        form.sort_by(|one, other| other.1.total_cmp(&one.1));
        assert!(play(tavern, &form.iter().map(|it| it.0).collect::<Vec<_>>()));
    }
    let top = tavern.ok(&regulars[0].0, "top dice")[0]["players"].take();
    let rows = top.as_array().unwrap();
    assert!(
        rows[..12].iter().all(|row| row["name"].as_str().unwrap().starts_with("regular")
            && row["provisional"] == false),
        "{top}"
    );
    assert!(
        rows[12]["rating"].as_i64() > rows[0]["rating"].as_i64(),
        "no visitor was lucky: {top}"
    );
}
