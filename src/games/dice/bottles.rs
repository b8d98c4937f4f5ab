//! How many bottles each player has. The usual number is left out of what is sent and stored.

pub const USUAL_BOTTLES: u8 = 2;

pub fn usual_bottles() -> u8 {
    USUAL_BOTTLES
}

pub fn are_usual(bottles: &u8) -> bool {
    *bottles == USUAL_BOTTLES
}
