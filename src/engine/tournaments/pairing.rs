//! Who sits with whom in a round, as a pure function of the standings and the rounds before.

use std::ops::Range;

use rand::Rng;
use rand::seq::SliceRandom;
use rustc_hash::FxHashMap;

use crate::command::Format;
use crate::engine::message::{PlayerId, Round};

/// How far apart in the standings two may be, to change places.
const REACH: usize = 24;
const PASSES: usize = 6;
/// In a small field the best exchange of two can be a dead end, so it is tried from other starts too.
const SMALL_FIELD: usize = 32;
const FRESH_STARTS: usize = 40;
/// The difference in points that is as bad as meeting again. At a large table some repeats cannot
/// be avoided, and matter less; head to head they are worse than any difference.
const REPEAT: u32 = 10;
const REPEAT_HEAD_TO_HEAD: u32 = 1000;

#[derive(Clone, Copy)]
pub struct Contender {
    pub id: PlayerId,
    pub points: u32,
}

pub struct Pairing {
    /// Each by seat.
    pub tables: Vec<Vec<PlayerId>>,
    pub bye: Option<PlayerId>,
}

/// `field` is those who are present, best first.
pub fn pair(
    format: Format,
    mut field: Vec<Contender>,
    seats: usize,
    earlier: &[Round],
    rng: &mut dyn Rng,
) -> Pairing {
    let needs_bye = field.len() == 1 || (seats == 2 && field.len() % 2 == 1);
    let bye = needs_bye.then(|| field.remove(next_bye(format, &field, earlier)).id);
    let count = field.len().div_ceil(seats);
    let places = match format {
        Format::Swiss => like_with_like(&field, count, seats, earlier, rng),
        Format::Knockout => spread_out(field.len(), count),
    };
    let seat = |places: Vec<usize>| {
        let mut players: Vec<_> = places.into_iter().map(|place| field[place].id).collect();
        players.shuffle(rng);
        players
    };
    Pairing { tables: places.into_iter().map(seat).collect(), bye }
}

/// Among those who have had fewest, it consoles the last in a Swiss, and rewards the first in a knock-out.
fn next_bye(format: Format, field: &[Contender], earlier: &[Round]) -> usize {
    let byes =
        |&place: &usize| earlier.iter().filter(|it| it.byes.contains(&field[place].id)).count();
    let chosen = match format {
        Format::Swiss => (0..field.len()).rev().min_by_key(byes),
        Format::Knockout => (0..field.len()).min_by_key(byes),
    };
    chosen.unwrap_or(0)
}

/// Deals to and fro across the tables, so that the best meet last.
fn spread_out(players: usize, count: usize) -> Vec<Vec<usize>> {
    let mut tables = vec![Vec::new(); count];
    for place in 0..players {
        let (lap, step) = (place / count, place % count);
        tables[if lap % 2 == 0 { step } else { count - 1 - step }].push(place);
    }
    tables
}

/// Seats the field in order, and then exchanges two at a time for as long as that is better.
fn like_with_like(
    field: &[Contender],
    count: usize,
    seats: usize,
    earlier: &[Round],
    rng: &mut dyn Rng,
) -> Vec<Vec<usize>> {
    let bound = |table: usize| (table * field.len()).div_ceil(count);
    let tables: Vec<_> = (0..count).map(|table| bound(table)..bound(table + 1)).collect();
    let costs = Costs::new(field, if seats == 2 { REPEAT_HEAD_TO_HEAD } else { REPEAT }, earlier);
    let mut order: Vec<_> = (0..field.len()).collect();
    costs.improve(&mut order, &tables);
    for _ in 0..if field.len() <= SMALL_FIELD && !earlier.is_empty() { FRESH_STARTS } else { 0 } {
        let mut other = order.clone();
        other.shuffle(rng);
        costs.improve(&mut other, &tables);
        if costs.of_all(&other, &tables) < costs.of_all(&order, &tables) {
            order = other;
        }
    }
    tables.into_iter().map(|table| order[table].to_vec()).collect()
}

/// How bad it is for each two of the field to share a table.
struct Costs(Vec<Vec<u32>>);

impl Costs {
    fn new(field: &[Contender], repeat: u32, earlier: &[Round]) -> Self {
        let gaps =
            |one: &Contender| field.iter().map(|it| it.points.abs_diff(one.points)).collect();
        let mut costs: Vec<Vec<u32>> = field.iter().map(gaps).collect();
        let places: FxHashMap<_, _> = field.iter().map(|it| it.id).zip(0..).collect();
        for fixture in earlier.iter().flat_map(|round| &round.fixtures) {
            let met: Vec<usize> =
                fixture.players.iter().filter_map(|id| places.get(id)).copied().collect();
            for &one in &met {
                met.iter()
                    .filter(|&&other| other != one)
                    .for_each(|&other| costs[one][other] += repeat);
            }
        }
        Costs(costs)
    }

    fn of_joining(&self, place: usize, table: &[usize]) -> u32 {
        table.iter().map(|&other| self.0[place][other]).sum()
    }

    fn of_all(&self, order: &[usize], tables: &[Range<usize>]) -> u32 {
        let of_table =
            |table: &[usize]| table.iter().map(|&it| self.of_joining(it, table)).sum::<u32>();
        tables.iter().map(|table| of_table(&order[table.clone()])).sum()
    }

    fn improve(&self, order: &mut [usize], tables: &[Range<usize>]) {
        let table_at: Vec<_> =
            tables.iter().flat_map(|table| table.clone().map(move |_| table)).collect();
        for _ in 0..PASSES {
            let mut has_changed = false;
            for near in 0..order.len() {
                for far in table_at[near].end..order.len().min(near + REACH) {
                    let (here, there) =
                        (&order[table_at[near].clone()], &order[table_at[far].clone()]);
                    let (one, other) = (order[near], order[far]);
                    let now = self.of_joining(one, here) + self.of_joining(other, there);
                    let exchanged = self.of_joining(one, there) + self.of_joining(other, here)
                        - 2 * self.0[one][other];
                    if exchanged < now {
                        order.swap(near, far);
                        has_changed = true;
                    }
                }
            }
            if !has_changed {
                return;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;
    use std::collections::BTreeSet;

    use rand::SeedableRng;
    use rand::rngs::ChaCha8Rng;

    use super::*;
    use crate::engine::message::{Fixture, Progress};
    use crate::engine::tournaments::scoring::{places_that_go_on, points};

    /// The seats are shuffled, so their order serves as the result.
    struct Trial {
        field: Vec<Contender>,
        rounds: Vec<Round>,
        rng: ChaCha8Rng,
    }

    impl Trial {
        fn new(entrants: usize, seed: usize) -> Self {
            let field = (0..entrants as u64).map(|id| Contender { id: PlayerId(id), points: 0 });
            Trial {
                field: field.collect(),
                rounds: Vec::new(),
                rng: ChaCha8Rng::seed_from_u64(seed as u64),
            }
        }

        fn play(&mut self, format: Format, seats: usize) -> &Round {
            let Pairing { tables, bye } =
                pair(format, self.field.clone(), seats, &self.rounds, &mut self.rng);
            let sizes: BTreeSet<_> = tables.iter().map(Vec::len).collect();
            let (least, most) = (*sizes.first().unwrap(), *sizes.last().unwrap());
            assert!(least >= 2 && most <= seats && most - least <= 1, "{sizes:?} of {seats}");
            assert_eq!(bye.is_some(), seats == 2 && self.field.len() % 2 == 1);
            let byes = |id| self.rounds.iter().filter(|round| round.byes.contains(&id)).count();
            assert!(bye.is_none_or(|bye| self.field.iter().all(|it| byes(bye) <= byes(it.id))));
            let mut seated: Vec<_> = tables.iter().flatten().copied().chain(bye).collect();
            let mut present: Vec<_> = self.field.iter().map(|it| it.id).collect();
            seated.sort();
            present.sort();
            assert_eq!(seated, present);

            let won: FxHashMap<_, _> = tables
                .iter()
                .flat_map(|table| {
                    table.iter().enumerate().map(|(place, &id)| (id, points(place, table.len())))
                })
                .collect();
            self.field.iter_mut().for_each(|it| it.points += won.get(&it.id).unwrap_or(&10));
            self.field.sort_by_key(|it| Reverse(it.points));
            let fixture =
                |players| Fixture { players, progress: Progress::Decided(None), attempts: 1 };
            self.rounds.push(Round {
                fixtures: tables.into_iter().map(fixture).collect(),
                byes: Vec::from_iter(bye),
                is_final: false,
            });
            self.rounds.last().unwrap()
        }
    }

    #[test]
    fn a_swiss_round_seats_everyone_once_at_even_tables() {
        for entrants in 2..=256 {
            for seats in 2..=8 {
                let mut trial = Trial::new(entrants, entrants * seats);
                trial.play(Format::Swiss, seats);
                trial.play(Format::Swiss, seats);
            }
        }
    }

    #[test]
    fn nobody_has_a_second_bye_before_everyone_has_had_one() {
        for entrants in [3, 5, 7, 9] {
            let mut trial = Trial::new(entrants, 1);
            let byes: Vec<_> =
                (0..2 * entrants).map(|_| trial.play(Format::Swiss, 2).byes[0]).collect();
            assert!(byes.chunks(entrants).all(|lap| BTreeSet::from_iter(lap).len() == entrants));
        }
    }

    #[test]
    fn head_to_head_nobody_meets_again_while_there_are_others_to_meet() {
        for (entrants, rounds) in [(4, 3), (6, 3), (8, 4), (12, 5), (31, 8), (33, 8), (256, 12)] {
            for seed in 0..3 {
                let (mut trial, mut met) = (Trial::new(entrants, seed), BTreeSet::new());
                for _ in 0..rounds {
                    for Fixture { players, .. } in &trial.play(Format::Swiss, 2).fixtures {
                        assert!(
                            met.insert(BTreeSet::from_iter(players.clone())),
                            "{entrants}, seed {seed}"
                        );
                    }
                }
            }
        }
    }

    #[test]
    fn like_scores_sit_together() {
        let mut trial = Trial::new(16, 1);
        let first = trial.play(Format::Swiss, 4).clone();
        let place =
            |id| first.fixtures.iter().find_map(|it| it.players.iter().position(|&it| it == id));
        for Fixture { players, .. } in &trial.play(Format::Swiss, 4).fixtures {
            assert!(players.iter().all(|&id| place(id) == place(players[0])));
        }
    }

    #[test]
    fn a_knock_out_comes_down_to_one_table() {
        for entrants in 2..=256 {
            for seats in 2..=8 {
                let mut trial = Trial::new(entrants, entrants * seats);
                while let round = trial.play(Format::Knockout, seats)
                    && round.fixtures.len() + round.byes.len() > 1
                {
                    let better = round
                        .fixtures
                        .iter()
                        .flat_map(|it| &it.players[..places_that_go_on(it.players.len())]);
                    let going_on: BTreeSet<_> = better.chain(&round.byes).copied().collect();
                    trial.field.retain(|it| going_on.contains(&it.id));
                    assert!(trial.rounds.len() < 12);
                }
            }
        }
    }
}
