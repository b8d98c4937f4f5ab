//! Chooses a move by playing out sampled futures.

use crate::games::contract::{BotRng, Chance, Rules, Seat, Secret, Step};

/// Each stage spends the same share of the budget, and then drops the worse half of the moves.
const STAGES: usize = 3;
/// Standard errors by which a move must beat the first candidate.
const DOUBT: f64 = 1.0;

/// A game that a bot can play in its head.
pub trait Simulate: Rules {
    /// Moves played out for one decision, in all.
    const BUDGET: usize;

    /// A whole position that fits the view, with a guess at all that is hidden.
    fn guess(view: &Self::View, rng: &mut BotRng) -> Self;

    /// A quick move for whoever must decide. `None` once the future has run far enough from `start`.
    fn rollout_move(&self, start: &Self::View) -> Option<Self::Move>;

    fn score(&self, seat: Seat) -> f64;
}

pub struct Finding<M> {
    pub play: M,
    /// Its mean score, and how much that is above the first candidate's.
    pub score: f64,
    pub gain: f64,
}

#[derive(Default)]
struct Tally {
    scores: Vec<f64>,
}

/// The first candidate is kept unless another beats it by more than luck explains.
pub fn search<G: Simulate>(
    view: &G::View,
    seat: Seat,
    candidates: &[G::Move],
    rng: &mut BotRng,
) -> Finding<G::Move> {
    let mut field: Vec<(&G::Move, Tally)> =
        candidates.iter().map(|play| (play, Tally::default())).collect();
    for _ in 0..STAGES {
        let mut moves_played = 0;
        while moves_played < G::BUDGET / STAGES {
            // Every candidate meets the same hands and dice, so that luck cancels out.
            let (world, luck) = (G::guess(view, rng), Secret::draw(rng));
            for (play, tally) in &mut field {
                tally
                    .scores
                    .push(play_out(world.clone(), play, view, luck, &mut moves_played).score(seat));
            }
        }
        field[1..].sort_by(|(_, a), (_, b)| b.mean().total_cmp(&a.mean()));
        field.truncate(1 + field.len() / 2);
    }
    let first = &field[0];
    let rival = field.get(1).filter(|(_, tally)| tally.beats(&first.1));
    let (play, tally) = rival.unwrap_or(first);
    Finding { play: (*play).clone(), score: tally.mean(), gain: tally.mean() - first.1.mean() }
}

fn play_out<G: Simulate>(
    mut game: G,
    first: &G::Move,
    start: &G::View,
    luck: Secret,
    moves_played: &mut usize,
) -> G {
    let mut chance = Chance::new(luck, []);
    let mut step = Step { is_simulated: true, ..Step::new(chance.draws()) };
    let mut next = Some(first.clone());
    while let Some(play) = next {
        *moves_played += 1;
        let goes_on = game.act(&play, &mut step).is_ok() && game.survivors().winner().is_none();
        next = goes_on.then(|| game.rollout_move(start)).flatten();
    }
    // Setting a future up costs about as much as this many moves.
    *moves_played += 10;
    game
}

impl Tally {
    fn mean(&self) -> f64 {
        self.scores.iter().sum::<f64>() / self.scores.len() as f64
    }

    fn beats(&self, other: &Tally) -> bool {
        let (lead, samples) = (self.mean() - other.mean(), self.scores.len() as f64);
        let pairs = self.scores.iter().zip(&other.scores);
        let spread: f64 = pairs.map(|(own, other)| (own - other - lead).powi(2)).sum();
        lead > DOUBT * spread.sqrt() / samples
    }
}
