//! Cards between two, from the table that `solver.rs` makes and `best_response.rs` measures.

#[cfg(test)]
mod best_response;
mod memory;
#[cfg(test)]
mod round;
#[cfg(test)]
mod solver;

use rand::seq::IndexedRandom;

use super::choices::{CHOICES, Hand};
use crate::games::cards::moves::Move;
use crate::games::cards::view::View;
use crate::games::contract::BotRng;
use memory::{Memory, SHIPPED};

/// `None` at a larger table, or after a play of the player's own that the table would not have made.
pub fn choose(view: &View, rng: &mut BotRng) -> Option<Move> {
    if view.players.iter().filter(|player| player.alive).count() != 2 {
        return None;
    }
    let shares = SHIPPED.get(&Memory::of(view).key())?;
    let choices: [usize; CHOICES] = std::array::from_fn(|choice| choice);
    Hand::of(view).play(*choices.choose_weighted(rng, |&choice| shares[choice]).ok()?, view)
}
