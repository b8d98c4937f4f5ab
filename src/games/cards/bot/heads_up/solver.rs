//! Makes `strategy.txt`, by CFR+ over the whole round with perfect recall:
//!
//!     cargo test --release solve_cards_for_two -- --ignored --nocapture
//!
//! Part of the time the opponent is `normal` or a casual player, which makes the result a restricted Nash response.

use std::collections::BTreeMap;

use rand::SeedableRng;

use super::best_response::exploitability;
use super::memory::{Memory, read};
use super::round::chance_of_deal;
use crate::games::cards::Cards;
use crate::games::cards::bot::casual::Casual;
use crate::games::cards::bot::choices::{CHOICES, Hand};
use crate::games::cards::card::HAND;
use crate::games::cards::moves::{MOST_PLAYED, Move};
use crate::games::contract::suite::Rig;
use crate::games::contract::{BotRng, HouseBot, Rules};

const ITERATIONS: u32 = 1500;
/// Past 0.45 it gives up safety altogether, and a best response wins 60%.
const HABITUAL_SHARE: f64 = 0.42;
const ROUNDS_OBSERVED: u64 = 200_000;
const BOT: usize = 0;

type ByChoice = [f64; CHOICES];

#[derive(Clone, Default)]
struct Knowledge {
    regrets: ByChoice,
    played: ByChoice,
    /// How often habitual players were seen to make each choice.
    habits: ByChoice,
}

/// One history of one deal.
struct Node {
    mover: usize,
    knowledge: usize,
    /// Whether the mover's challenge would win. `None` at the opening.
    challenge: Option<bool>,
    plays: Vec<(usize, Node)>,
}

#[derive(Default)]
struct Solver {
    places: BTreeMap<(usize, String), usize>,
    knowledge: Vec<Knowledge>,
    /// Those of the pass that is under way.
    strategies: Vec<ByChoice>,
}

impl Solver {
    fn place(&mut self, player: usize, memory: &Memory) -> usize {
        *self.places.entry((player, memory.key())).or_insert_with(|| {
            self.knowledge.push(Knowledge::default());
            self.knowledge.len() - 1
        })
    }

    fn tree(&mut self, mover: usize, own: &Memory, other: &Memory) -> Node {
        let plays = (0..CHOICES).filter_map(|choice| {
            let (count, good) = own.play(choice)?;
            Some((
                choice,
                self.tree(1 - mover, &other.after(count, None), &own.after(count, Some(good))),
            ))
        });
        let plays = plays.collect();
        let challenge = (!own.plays.is_empty()).then(|| !other.told_the_truth());
        Node { mover, knowledge: self.place(mover, own), challenge, plays }
    }

    /// They never challenge each other here, so that they are seen late in a round too.
    fn observe_habits(&mut self) {
        let rng = &mut BotRng::seed_from_u64(0);
        for round in 0..ROUNDS_OBSERVED {
            let (mut rig, casual) = (Rig::<Cards>::new(2, "", round).0, Casual::draw(rng));
            while let Some(seat) = rig.decider() {
                let (view, legal) = (rig.game.view(Some(seat)), rig.game.legal());
                let play = if round % 2 == 0 {
                    Cards::normal(&view, &legal, rng)
                } else {
                    casual.play(&view, rng)
                };
                let choice = match &play {
                    Move::Challenge => 0,
                    Move::Play(cards) if cards.iter().all(|card| card.matches(view.target)) => {
                        cards.len()
                    }
                    Move::Play(cards) => MOST_PLAYED + cards.len(),
                };
                let place = self.place(1 - BOT, &Memory::of(&view));
                self.knowledge[place].habits[choice] += 1.0;
                let goes_on = [choice.max(1), 1 + MOST_PLAYED]
                    .into_iter()
                    .find_map(|it| Hand::of(&view).play(it, &view));
                rig.act(&goes_on.filter(|_| !view.is_alone()).unwrap_or(Move::Challenge)).unwrap();
            }
        }
    }

    /// The learner's wins, weighted by the chance of the other's getting here: freely, and by habit.
    fn walk(&mut self, node: &Node, learner: usize, [free, habitual]: [f64; 2], own: f64) -> f64 {
        let is_open = |choice| {
            (choice == 0 && node.challenge.is_some()) || node.plays.iter().any(|it| it.0 == choice)
        };
        let strategy = shares(self.strategies[node.knowledge], is_open);
        let mut wins = [0.0; CHOICES];
        if node.mover != learner {
            let habits = shares(self.knowledge[node.knowledge].habits, is_open);
            let reach = |choice: usize| [free * strategy[choice], habitual * habits[choice]];
            let challenged =
                f64::from(node.challenge == Some(false)) * reach(0).iter().sum::<f64>();
            let plays = node
                .plays
                .iter()
                .map(|(choice, after)| self.walk(after, learner, reach(*choice), own));
            return challenged + plays.sum::<f64>();
        }
        wins[0] = f64::from(node.challenge == Some(true)) * (free + habitual);
        for (choice, after) in &node.plays {
            wins[*choice] = self.walk(after, learner, [free, habitual], own * strategy[*choice]);
        }
        let expected: f64 = wins.iter().zip(strategy).map(|(won, share)| won * share).sum();
        let knowledge = &mut self.knowledge[node.knowledge];
        for choice in (0..CHOICES).filter(|&choice| is_open(choice)) {
            knowledge.regrets[choice] += wins[choice] - expected;
            // The small floor gives a strategy for what only a hint's user reaches.
            knowledge.played[choice] += (own + 1e-9) * strategy[choice];
        }
        expected
    }

    fn table(&self) -> String {
        let rows = self.places.iter().filter(|((player, _), _)| *player == BOT).map(
            |((_, key), &place)| {
                let weights = shares(self.knowledge[place].played, |_| true)
                    .map(|share| format!("{:.0}", 1000.0 * share));
                format!("{key} {}\n", weights.join(" "))
            },
        );
        "# Made by solver.rs. A memory, then each choice's weight: see memory.rs and choices.rs.\n"
            .to_owned()
            + &rows.collect::<String>()
    }
}

fn shares(weights: ByChoice, is_open: impl Fn(usize) -> bool) -> ByChoice {
    let weights: ByChoice =
        std::array::from_fn(|at| if is_open(at) { weights[at].max(1e-30) } else { 0.0 });
    let total: f64 = weights.iter().sum();
    weights.map(|weight| weight / total)
}

fn solve(habitual_share: f64, iterations: u32) -> String {
    let (mut solver, mut deals) = (Solver::default(), Vec::new());
    for (one, other) in (0..=HAND).flat_map(|one| (0..=HAND).map(move |other| (one, other))) {
        for opener in [0, 1] {
            let root = solver.tree(opener, &Memory::dealt(one), &Memory::dealt(other));
            deals.push((chance_of_deal(2, one, other), root));
        }
    }
    if habitual_share > 0.0 {
        solver.observe_habits();
    }
    for iteration in 1..=iterations {
        for (learner, habitual) in [(BOT, habitual_share), (1 - BOT, 0.0)] {
            let regrets = solver.knowledge.iter_mut().flat_map(|it| &mut it.regrets);
            regrets.for_each(|regret| *regret = regret.max(0.0));
            solver.strategies = solver.knowledge.iter().map(|it| it.regrets).collect();
            for (chance, root) in &deals {
                solver.walk(
                    root,
                    learner,
                    [chance * (1.0 - habitual), chance * habitual],
                    f64::from(iteration).powi(2),
                );
            }
        }
    }
    solver.table()
}

#[test]
fn solving_for_longer_leaves_less_to_exploit() {
    let [rough, finer] =
        [1, 40].map(|iterations| exploitability(&read(&solve(0.0, iterations)), 2));
    assert!(rough > 0.8 && finer < 0.55, "{rough} {finer}");
}

#[test]
#[ignore = "it rewrites strategy.txt"]
fn solve_cards_for_two() {
    let table = solve(HABITUAL_SHARE, ITERATIONS);
    println!("a best response wins {:.3}", exploitability(&read(&table), 2));
    std::fs::write(
        concat!(env!("CARGO_MANIFEST_DIR"), "/src/games/cards/bot/heads_up/strategy.txt"),
        table,
    )
    .unwrap();
}
