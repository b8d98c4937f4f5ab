//! Makes `plain.bin`, `wild.bin` and `bar.bin`, by discounted counterfactual regret minimisation over all cups at once:
//!
//!     cargo test --release solve_dice -- --ignored --nocapture
//!
//! The bot has a short menu of bids, and its opponent has every bid that could matter, so the value
//! of this game bounds the real one. Part of the time the opponent is instead a fixed blend of `normal`
//! and common habits, which makes the result a restricted Nash response.

use std::collections::BTreeMap;

use rand::SeedableRng;

use super::best_response::{exploitability, rounds_won};
use super::showdown::{Showdown, add};
use super::table::{Bid, Table, WHOLE};
use crate::games::contract::BotRng;
use crate::games::dice::bidding::{Bidding, Claim, Style};
use crate::games::dice::bot::cups::{ALL, ByCup, CUPS, times, total};
use crate::games::dice::bot::rival::Answer;
use crate::games::dice::bot::{normal, rival};

const ITERATIONS: u32 = 160;
const HABITUAL_SHARE: f32 = 0.2;
const SAMPLES_OF_NORMAL: u32 = 50;
/// Smaller shares are noise that averaging has left, and would double the table.
const LEAST_SHARE: f32 = 0.02;

/// What the bot may do.
struct Menu {
    bids: usize,
    /// Its later bids are the least raise of its own last face, or of its opponent's.
    free_bids: usize,
    /// The least count that it bids, and the highest that it does not simply challenge; without wilds and with.
    counts: [(u8, u8); 2],
}

const MENU: Menu = Menu { bids: 3, free_bids: 2, counts: [(2, 5), (4, 6)] };
/// With nearly twice the kinds of bid, a third bid would more than double the table, and gain under a point.
const BAR_MENU: Menu = Menu { bids: 2, free_bids: 2, counts: [(2, 4), (3, 6)] };

/// One history. Its choices are its raises, and then any challenge.
struct Node {
    bidding: Bidding,
    is_bots: bool,
    raises: Vec<Node>,
    regrets: Vec<ByCup>,
    /// The bot's strategies so far, summed with more weight for later ones.
    played: Vec<ByCup>,
}

/// How likely the learner's opponent is to be here with each cup: as a free player, and by habit.
struct Reach {
    free: ByCup,
    habitual: Option<ByCup>,
}

struct Pass<'a> {
    showdown: &'a Showdown,
    habits: &'a mut BTreeMap<Bidding, Vec<(Answer, ByCup)>>,
    bot_learns: bool,
    iteration: f32,
}

impl Menu {
    /// `own` is the bot's bids so far.
    fn tree(&self, bidding: Bidding, is_bots: bool, own: &[Claim]) -> Node {
        let bids_left = self.bids - own.len();
        let counts = |claim: Claim| self.counts[usize::from(claim.wild)];
        let is_open = |claim: Claim| claim.count <= counts(claim).1;
        let raises = bidding.least_raises().flat_map(|least| {
            let (first, last) = match (is_bots, bids_left) {
                (true, 0) => (1, 0),
                (true, _) if !bidding.last.is_none_or(is_open) => (1, 0),
                (true, _) if own.len() >= self.free_bids => {
                    let is_in_play =
                        bidding.last.iter().chain(own.last()).any(|it| it.face == least.face);
                    (least.count, if is_in_play { least.count.min(counts(least).1 + 1) } else { 0 })
                }
                (true, _) => {
                    let first = least.count.max(counts(least).0);
                    (first, (first + 1).min(counts(least).1 + 1))
                }
                // Of the bids that the bot is sure to challenge, the least on each face is best.
                (false, 0) => (least.count, least.count),
                (false, _) => (least.count, least.count.max(counts(least).1 + 1)),
            };
            (first..=last.min(bidding.dice_in_play)).map(move |count| Claim { count, ..least })
        });
        let after = |claim| {
            self.tree(
                bidding.after(claim),
                !is_bots,
                &[own, &[claim][..usize::from(is_bots)]].concat(),
            )
        };
        let raises: Vec<_> = raises.map(after).collect();
        let choices =
            if raises.is_empty() { 0 } else { raises.len() + usize::from(bidding.last.is_some()) };
        let none = vec![[0.0; CUPS]; choices];
        Node {
            bidding,
            is_bots,
            raises,
            played: if is_bots { none.clone() } else { Vec::new() },
            regrets: none,
        }
    }
}

impl Pass<'_> {
    /// For each of the learner's cups, the weight of the other's against which it wins.
    fn walk(&mut self, node: &mut Node, reach: &Reach) -> ByCup {
        let (mut all, mut wins) = (reach.free, [0.0; CUPS]);
        reach.habitual.iter().for_each(|habitual| add(&mut all, habitual));
        let is_learners = node.is_bots == self.bot_learns;
        let challenge =
            node.bidding.last.filter(|_| is_learners).map(|last| self.showdown.fails(last, &all));
        match node.bidding.last {
            Some(last) if node.raises.is_empty() => {
                return challenge.unwrap_or_else(|| self.showdown.holds(last, &all));
            }
            _ if total(&all) < 1e-9 => return wins,
            _ => {}
        }
        let strategy = shares(&node.regrets);
        if is_learners {
            let raises = node.raises.iter_mut().map(|after| self.walk(after, reach));
            let by_choice: Vec<_> = raises.chain(challenge).collect();
            by_choice
                .iter()
                .zip(&strategy)
                .for_each(|(won, share)| add(&mut wins, &times(won, share)));
            let kept = 1.0 - 1.0 / (self.iteration.powf(1.5) + 1.0);
            for (regrets, won) in node.regrets.iter_mut().zip(&by_choice) {
                for cup in 0..CUPS {
                    let regret = regrets[cup] + won[cup] - wins[cup];
                    regrets[cup] = if regret > 0.0 { regret * kept } else { regret * 0.5 };
                }
            }
            return wins;
        }
        let habits = reach.habitual.map(|habitual| (habitual, self.habits_at(node)));
        for (choice, share) in strategy.iter().enumerate() {
            let mut free = times(&reach.free, share);
            let habitual =
                habits.as_ref().map(|(habitual, habits)| times(habitual, &habits[choice]));
            if let Some(played) = node.played.get_mut(choice) {
                add(played, &free.map(|weight| weight * self.iteration.powi(3)));
            }
            match (node.raises.get_mut(choice), node.bidding.last) {
                (Some(after), _) => add(&mut wins, &self.walk(after, &Reach { free, habitual })),
                (None, last) => {
                    habitual.iter().for_each(|habitual| add(&mut free, habitual));
                    add(&mut wins, &self.showdown.holds(last.unwrap(), &free));
                }
            }
        }
        wins
    }

    /// By choice. A bid that the node lacks counts as its highest on that face.
    fn habits_at(&mut self, node: &Node) -> Vec<ByCup> {
        let mut shares = vec![[0.0; CUPS]; node.regrets.len()];
        for (claim, share) in
            self.habits.entry(node.bidding).or_insert_with(|| habits(node.bidding))
        {
            let stands_for = |after: &Node| {
                after.bidding.last.zip(*claim).is_some_and(|(it, claim)| {
                    (it.face, it.wild) == (claim.face, claim.wild) && it.count <= claim.count
                })
            };
            add(
                &mut shares[node.raises.iter().rposition(stands_for).unwrap_or(node.raises.len())],
                share,
            );
        }
        shares
    }
}

/// Half is `normal`, and half the styles that `rival.rs` blends.
fn habits(bidding: Bidding) -> Vec<(Answer, ByCup)> {
    let (answers, rng) = (rival::answers(bidding), &mut BotRng::seed_from_u64(0));
    let raises = answers.raises.iter().map(|&(claim, shares)| (Some(claim), shares));
    let challenge = bidding.last.map(|_| (None, answers.challenge));
    let mut habits: BTreeMap<_, _> =
        raises.chain(challenge).map(|(it, shares)| (it, shares.map(|it| it / 2.0))).collect();
    for (at, &cup) in ALL.0.iter().enumerate() {
        for _ in 0..SAMPLES_OF_NORMAL {
            habits.entry(normal::raise(bidding, cup, rng).ok()).or_insert([0.0; CUPS])[at] +=
                0.5 / SAMPLES_OF_NORMAL as f32;
        }
    }
    habits.into_iter().collect()
}

/// For each cup, in proportion to the positive weights. With none, the last choice has it all.
fn shares(weights: &[ByCup]) -> Vec<ByCup> {
    let mut shares: Vec<_> = weights.iter().map(|it| it.map(|weight| weight.max(0.0))).collect();
    shares.last_mut().into_iter().for_each(|last| add(last, &[1e-20; CUPS]));
    let mut totals = [0.0; CUPS];
    shares.iter().for_each(|share| add(&mut totals, share));
    let scale = totals.map(f32::recip);
    shares.iter().map(|share| times(share, &scale)).collect()
}

/// Leaves out the cups that never get here.
fn pack(node: &Node, history: &[u8], gets_here: [bool; CUPS], table: &mut Vec<u8>) {
    let mut played = shares(&node.played);
    played
        .iter_mut()
        .flatten()
        .filter(|share| **share < LEAST_SHARE)
        .for_each(|share| *share = 0.0);
    let (played, mut so_far) = (shares(&played), [0.0; CUPS]);
    for (choice, after) in node.raises.iter().enumerate() {
        let claim = after.bidding.last.unwrap();
        let (bid, mut goes_on) = (Bid::of(claim, node.bidding).0, gets_here);
        if node.is_bots {
            // Rounding the running sums keeps the weights from adding up to more or less than the whole.
            let rounded = |sums: &ByCup| sums.map(|sum| (sum * f32::from(WHOLE)).round() as u8);
            let before = rounded(&so_far);
            add(&mut so_far, &played[choice]);
            let weights: Vec<_> =
                rounded(&so_far).iter().zip(before).map(|(now, before)| now - before).collect();
            goes_on = std::array::from_fn(|cup| gets_here[cup] && weights[cup] > 0);
            let pairs: Vec<_> = (0..CUPS)
                .filter(|&cup| goes_on[cup])
                .flat_map(|cup| [cup as u8, weights[cup]])
                .collect();
            if pairs.is_empty() {
                continue;
            }
            table.extend(
                [&[history.len() as u8], history, &[bid, (pairs.len() / 2) as u8], &pairs].concat(),
            );
        }
        pack(after, &[history, &[bid]].concat(), goes_on, table);
    }
}

fn solve(showdown: &Showdown, menu: &Menu, habitual_share: f32, iterations: u32) -> Vec<u8> {
    let (mut table, mut habits) = (Vec::new(), BTreeMap::new());
    let scaled = |share: f32| showdown.chances.map(|chance| chance * share);
    for bot_opens in [true, false] {
        let mut root = menu.tree(showdown.opening, bot_opens, &[]);
        for iteration in 1..=iterations {
            let habitual = (habitual_share > 0.0).then(|| scaled(habitual_share));
            let opponent = Reach { free: scaled(1.0 - habitual_share), habitual };
            for (bot_learns, reach) in
                [(true, opponent), (false, Reach { free: scaled(1.0), habitual: None })]
            {
                Pass { showdown, habits: &mut habits, bot_learns, iteration: iteration as f32 }
                    .walk(&mut root, &reach);
            }
        }
        pack(&root, &[], showdown.chances.map(|chance| chance > 0.0), &mut table);
    }
    table
}

#[test]
fn with_one_die_each_the_opener_is_worth_minus_a_ninth() {
    let showdown = Showdown::of_one_die();
    let table = solve(&showdown, &Menu { bids: 6, free_bids: 6, counts: [(1, 2); 2] }, 0.0, 60);
    let [opening, answering] =
        rounds_won(&Table::read(&table), &showdown, true).map(|won| 2.0 * won - 1.0);
    assert!(
        (opening + 1.0 / 9.0).abs() < 0.01 && (answering - 1.0 / 9.0).abs() < 0.01,
        "{opening} {answering}"
    );
}

#[test]
#[ignore = "it takes minutes, and rewrites the tables"]
fn solve_dice() {
    for (style, wild, menu, name) in [
        (Style::Bar, true, BAR_MENU, "bar.bin"),
        (Style::Standard, true, MENU, "wild.bin"),
        (Style::Standard, false, MENU, "plain.bin"),
    ] {
        let showdown = Showdown::of_whole_cups(style, wild);
        let table = solve(&showdown, &menu, HABITUAL_SHARE, ITERATIONS);
        println!(
            "{name}: {} bytes, {:?}",
            table.len(),
            exploitability(&Table::read(&table), &showdown)
        );
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/games/dice/bot/heads_up");
        std::fs::write(format!("{folder}/{name}"), table).unwrap();
    }
}
