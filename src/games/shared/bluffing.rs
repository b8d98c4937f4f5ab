//! What the two Liar's Bar games share.

use crate::command::Words;
use crate::games::contract::{Seat, Survivors};
use crate::text::{Lang, tr};

pub const CHALLENGE: Words = Words(
    "challenge liar call bluff doubt",
    "开 劈 质疑 说谎 不信 开盅 开牌 开你",
    "開 劈 質疑 說謊 不信 開盅 開牌 開你 抓",
);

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

pub fn round_heading(round: u32, lang: Lang) -> String {
    tr!(lang, "-- Round {round} --", "-- 第{round}轮 --", "-- 第{round}輪 --")
}

pub fn round_void(lang: Lang) -> String {
    tr!(lang, "This round does not count.", "本轮作废，重新来过。", "這一輪作廢，重新來過。")
}

/// Dice or cards, as in `[3][6][1]`.
pub fn boxed(items: &[impl std::fmt::Display]) -> String {
    items.iter().map(|item| format!("[{item}]")).collect()
}
