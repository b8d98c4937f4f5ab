//! Who sits where, and which deal they play, in each game of a run.

/// It is prime, so its multiples meet every order; and large, so that a short run sees unlike ones.
const STRIDE: u64 = 2741;

pub struct Sitting {
    /// Games with the same one have the same secret.
    pub deal: u64,
    /// By seat, a place in the arena's list.
    pub entrants: Vec<usize>,
}

/// Each deal is played once from each seat, and has the players in another order round the table.
pub fn sitting(game: u64, players: usize) -> Sitting {
    let deal = game / players as u64;
    let (mut unseated, mut entrants) = (Vec::from_iter(1..players), vec![0]);
    let mut order = deal * STRIDE;
    while !unseated.is_empty() {
        let choices = unseated.len() as u64;
        entrants.push(unseated.remove((order % choices) as usize));
        order /= choices;
    }
    entrants.rotate_left((game % players as u64) as usize);
    Sitting { deal, entrants }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_order_comes_once_and_each_deal_from_each_seat() {
        for (players, orders) in [(2, 2), (3, 6), (4, 24), (8, 40_320)] {
            let all: Vec<_> = (0..orders).map(|game| sitting(game, players)).collect();
            assert_eq!(
                all.iter().map(|it| &it.entrants).collect::<BTreeSet<_>>().len() as u64,
                orders
            );
            for games in all.chunks(players) {
                assert!(games.iter().all(|it| it.deal == games[0].deal));
                assert_eq!(
                    games.iter().map(|it| it.entrants[0]).collect::<BTreeSet<_>>().len(),
                    players
                );
            }
        }
    }
}
