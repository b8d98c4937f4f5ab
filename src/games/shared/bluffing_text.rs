//! What players of both bluffing games read.

use std::fmt::{Display, Write};

use crate::text::{Lang, tr};

pub fn round_heading(round: u32, lang: Lang) -> String {
    tr!(lang, "-- Round {round} --", "-- 第{round}轮 --", "-- 第{round}輪 --")
}

pub fn round_void(lang: Lang) -> String {
    tr!(lang, "This round does not count.", "本轮作废，重新来过。", "這一輪作廢，重新來過。")
}

/// Dice or cards, as in `[3][6][1]`.
pub fn boxed(items: &[impl Display]) -> String {
    let mut boxes = String::with_capacity("[6]".len() * items.len());
    for item in items {
        write!(boxes, "[{item}]").expect("a string takes anything");
    }
    boxes
}
