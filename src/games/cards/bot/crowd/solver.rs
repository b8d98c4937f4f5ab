//! Makes `strategy.txt`, by Monte Carlo counterfactual regret minimisation with external sampling:
//!
//!     cargo test --release solve_cards_for_a_crowd -- --ignored
//!
//! In some rounds the rivals are `normal`, or casual players of random habits. That gives up a
//! little safety against a perfect player, for a strategy that punishes common habits.

use std::collections::BTreeMap;
use std::fmt::Write;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{FEW, Situation, situation};
use crate::games::cards::bot::casual::Casual;
use crate::games::cards::bot::choices::{CHOICES, Hand};
use crate::games::cards::moves::Move;
use crate::games::cards::rules::Cards;
use crate::games::cards::view::View;
use crate::games::contract::suite::Rig;
use crate::games::contract::{BotRng, HouseBot, Rules, Seat};

const ROUNDS: u64 = 3_500_000;
/// Each round draws its number of players from these.
const SEATS: [usize; 12] = [2, 3, 3, 3, 4, 4, 4, 5, 6, 7, 8, 8];
const NORMAL_SHARE: f64 = 0.04;
/// Left to itself, a larger table settles on everyone lying and nobody calling, which loses to anyone who calls.
const NORMAL_SHARE_OF_MANY: f64 = 0.25;
const CASUAL_SHARE: f64 = 0.06;
/// Situations met less often than this are left to `normal`.
const LEAST_VISITS: u32 = 50;

/// Any seat will do, since the opener is random.
const LEARNER: Seat = Seat(0);

type ByChoice = [f64; CHOICES];

#[derive(Default)]
struct Node {
    regret: ByChoice,
    /// The strategies played here, summed with more weight for later ones.
    played: ByChoice,
    visits: u32,
}

struct Solver {
    nodes: BTreeMap<Situation, Node>,
    rng: BotRng,
    weight: f64,
    rivals: Rivals,
}

#[derive(Clone, Copy)]
enum Rivals {
    Itself,
    Normal,
    Casual(Casual),
}

impl Solver {
    /// The learner's payoff for the rest of the round. It tries every choice; the others sample one.
    fn walk(&mut self, rig: &Rig<Cards>, reach: f64) -> f64 {
        let Some(seat) = rig.decider() else {
            let shots = |seat: Seat| rig.game.players[seat.index()].shots;
            return if shots(LEARNER) > 0 {
                -1.0
            } else {
                1.0 / (rig.game.players.len() - 1) as f64
            };
        };
        let view = rig.game.view(Some(seat));
        let hand = Hand::of(&view);
        let plays: [Option<Move>; CHOICES] = std::array::from_fn(|choice| hand.play(choice, &view));
        let situation = situation(&hand, &view);
        let strategy = self.nodes.entry(situation).or_default().strategy(&plays);
        if seat != LEARNER {
            let play = self.rival_move(rig, &view, &plays, &strategy);
            return self.walk(&after(rig, &play), reach);
        }
        let payoffs: ByChoice = std::array::from_fn(|choice| {
            plays[choice]
                .as_ref()
                .map_or(0.0, |play| self.walk(&after(rig, play), reach * strategy[choice]))
        });
        let expected: f64 =
            strategy.iter().zip(payoffs).map(|(share, payoff)| share * payoff).sum();
        let node = self.nodes.entry(situation).or_default();
        node.visits += 1;
        for choice in (0..CHOICES).filter(|&choice| plays[choice].is_some()) {
            node.regret[choice] += self.weight * (payoffs[choice] - expected);
            // The small floor gives a strategy for situations that only a hint's user reaches.
            node.played[choice] += self.weight * (reach + 1e-6) * strategy[choice];
        }
        expected
    }

    fn rival_move(
        &mut self,
        rig: &Rig<Cards>,
        view: &View,
        plays: &[Option<Move>],
        strategy: &ByChoice,
    ) -> Move {
        match self.rivals {
            Rivals::Normal => Cards::normal(view, &rig.game.legal(), &mut self.rng),
            Rivals::Casual(casual) => casual.play(view, &mut self.rng),
            Rivals::Itself => {
                let weighted: Vec<_> = plays.iter().zip(strategy).collect();
                weighted.choose_weighted(&mut self.rng, |it| *it.1).unwrap().0.clone().unwrap()
            }
        }
    }
}

impl Node {
    /// In proportion to positive regret.
    fn strategy(&self, plays: &[Option<Move>]) -> ByChoice {
        shares(std::array::from_fn(|at| {
            if plays[at].is_some() { self.regret[at].max(1e-12) } else { 0.0 }
        }))
    }
}

fn shares(weights: ByChoice) -> ByChoice {
    let total: f64 = weights.iter().sum();
    weights.map(|weight| weight / total)
}

fn after(rig: &Rig<Cards>, play: &Move) -> Rig<Cards> {
    let mut rig = rig.clone();
    rig.act(play).unwrap();
    rig
}

#[test]
#[ignore = "it takes minutes, and rewrites strategy.txt"]
fn solve_cards_for_a_crowd() {
    let rng = BotRng::seed_from_u64(0);
    let mut solver = Solver { nodes: BTreeMap::new(), rng, weight: 0.0, rivals: Rivals::Itself };
    for round in 0..ROUNDS {
        let seats = *SEATS.choose(&mut solver.rng).unwrap();
        let (rig, _) = Rig::<Cards>::new(seats, "", round);
        let normal_share = if seats > FEW { NORMAL_SHARE_OF_MANY } else { NORMAL_SHARE };
        solver.weight = round as f64 + 1.0;
        let rng = &mut solver.rng;
        solver.rivals = match rng.random::<f64>() {
            draw if draw < normal_share => Rivals::Normal,
            draw if draw < normal_share + CASUAL_SHARE => Rivals::Casual(Casual::draw(rng)),
            _ => Rivals::Itself,
        };
        solver.walk(&rig, 1.0);
    }
    let mut table = String::from(
        "# Made by solver.rs. A situation, then each choice's share in percent: see mod.rs.\n",
    );
    for (situation, node) in solver.nodes.iter().filter(|(_, node)| node.visits >= LEAST_VISITS) {
        table.extend(situation.iter().map(u8::to_string));
        shares(node.played)
            .iter()
            .for_each(|share| write!(table, " {:.0}", share * 100.0).unwrap());
        table.push('\n');
    }
    std::fs::write(
        concat!(env!("CARGO_MANIFEST_DIR"), "/src/games/cards/bot/crowd/strategy.txt"),
        table,
    )
    .unwrap();
}
