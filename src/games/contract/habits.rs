//! Searches a family of simple habits for the one that does best against a table of `hard` bots:
//!
//!     cargo test --release habits_against_hard -- --ignored --nocapture
//!
//! `TABLES='dice 3,dice 4 style=bar'` picks the tables, and `EFFORT=4` plays four times the games.

use rand::{RngExt, SeedableRng};

use super::suite::Rig;
use super::{BotRng, Game, Seat};
use crate::text::Lang;

/// Each generation keeps the best few, adds their mutants, and plays more games with each.
const GENERATIONS: [(usize, u64); 5] = [(64, 1), (48, 2), (32, 3), (8, 8), (3, 20)];
const SURVIVORS: usize = 8;
/// The winner is measured on games that it was not chosen by, in the same unit.
const HELD_OUT: u64 = 60;

/// One setting for each of a family's knobs.
pub type Habit = Vec<usize>;

pub trait Habits: Game {
    /// Each knob's name, and how many settings it has.
    const KNOBS: &[(&str, usize)];
    /// Seats and options.
    const TABLES: &[(usize, &str)];
    /// How many games make one unit in `GENERATIONS` and `HELD_OUT`.
    const GAMES: u64;
    /// Where `hard` is slow, all generations but the last two play `normal`, and many times the games.
    const IS_SCREENED: bool = false;

    fn by_habit(
        habit: &[usize],
        view: &Self::View,
        legal: &[Self::Move],
        rng: &mut BotRng,
    ) -> Self::Move;
}

/// The habit takes each seat in turn.
pub fn share_won<G: Habits>(
    habit: &[usize],
    (seats, options): (usize, &str),
    seeds: std::ops::Range<u64>,
    is_hard: bool,
) -> f64 {
    let wins = seeds.clone().filter(|&seed| {
        let (mut rig, own) =
            (Rig::<G>::new(seats, options, seed).0, Seat((seed % seats as u64) as u8));
        let rng = &mut BotRng::seed_from_u64(!seed);
        while rig.game.survivors().contains(own) && rig.game.survivors().winner().is_none() {
            let Some(seat) = rig.decider() else {
                rig.step(G::next_round);
                continue;
            };
            let (view, legal) = (rig.game.view(Some(seat)), rig.game.legal());
            let play = match (seat == own, is_hard) {
                (true, _) => G::by_habit(habit, &view, &legal, rng),
                (false, true) => G::hard(&view, &legal, rng).0,
                (false, false) => G::normal(&view, &legal, rng),
            };
            assert!(rig.act(&play).is_ok(), "{play} by {habit:?}");
        }
        rig.game.survivors().contains(own)
    });
    wins.count() as f64 / seeds.count() as f64
}

pub fn search<G: Habits>() {
    let unit = G::GAMES * std::env::var("EFFORT").map_or(1, |it| it.parse().unwrap());
    for &table @ (seats, options) in G::TABLES {
        let title = format!("{} {seats} {options}", G::NAME.get(Lang::En)).trim().to_owned();
        if std::env::var("TABLES").is_ok_and(|wanted| !wanted.split(',').any(|it| it == title)) {
            continue;
        }
        let (best, games) = (evolve::<G>(table, unit), HELD_OUT * unit);
        let (won, share) =
            (100.0 * share_won::<G>(&best, table, 0..games, true), 100.0 / seats as f64);
        let error = 1.96 * (won * (100.0 - won) / games as f64).sqrt();
        let knobs: Vec<_> =
            G::KNOBS.iter().zip(&best).map(|((name, _), at)| format!("{name}={at}")).collect();
        println!(
            "{title}: {won:.1}% ± {error:.1} of {games}, for a share of {share:.1}%: {}",
            knobs.join(" ")
        );
    }
}

fn evolve<G: Habits>(table: (usize, &str), unit: u64) -> Habit {
    let (rng, mut field) = (&mut BotRng::seed_from_u64(0), Vec::<Habit>::new());
    for (generation, (size, units)) in (1..).zip(GENERATIONS) {
        field.truncate(size.min(SURVIVORS));
        let parents = field.clone();
        while field.len() < size {
            let parent = parents.get(field.len() % SURVIVORS);
            let setting = |(at, &(_, settings)): (usize, &(&str, usize))| match parent {
                Some(parent) if rng.random_bool(0.75) => parent[at],
                _ => rng.random_range(0..settings),
            };
            field.push(G::KNOBS.iter().enumerate().map(setting).collect());
        }
        let is_hard = !G::IS_SCREENED || size <= SURVIVORS;
        let seeds =
            generation << 32..(generation << 32) + units * unit * if is_hard { 1 } else { 100 };
        field.sort_by_cached_key(|habit| {
            (-1e6 * share_won::<G>(habit, table, seeds.clone(), is_hard)) as i64
        });
    }
    field.swap_remove(0)
}
