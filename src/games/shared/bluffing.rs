//! What Liar's Dice and Liar's Cards share in their rules.

use crate::games::contract::{Seat, Survivors};

/// Takes the seat out and passes the turn on. Returns whether that voids a round in progress.
pub fn forfeit(
    seat: Seat,
    survivors: &mut Survivors,
    turn: &mut Seat,
    between_rounds: bool,
) -> bool {
    survivors.eliminate(seat);
    let is_void = !between_rounds && survivors.winner().is_none();
    *turn = if is_void { survivors.next(seat) } else { survivors.from(*turn) };
    is_void
}
