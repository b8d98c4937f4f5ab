//! What cards are called, and both sides at a glance.

use crate::games::contract::{Reader, Seat};
use crate::games::duel::card::Card;
use crate::games::duel::grammar::WORDS;
use crate::games::duel::rules::other;
use crate::games::duel::view::Side;
use crate::text::{Lang, Tint, pad, tr, width};

pub fn name(card: Card, lang: Lang) -> &'static str {
    WORDS[card as usize].get(lang)
}

/// With their numbers, as in `[1 attack][3 heal]`.
pub fn names(cards: &[Card], lang: Lang) -> String {
    cards.iter().map(|&card| format!("[{} {}]", card.id(), name(card, lang))).collect()
}

/// Both sides, a line each.
pub fn glance(seat: Seat, player: &Side, enemy: &Side, reader: &Reader) -> String {
    let (lang, sides) = (reader.lang(), [(seat, player), (other(seat), enemy)]);
    let columns = sides.map(|(seat, _)| width(&reader.name(seat))).into_iter().max().unwrap_or(0);
    let line = |(seat, side): (Seat, &Side)| {
        let (name, hand) = (pad(&reader.name(seat), columns), side.hand.count());
        let (life, &Side { deck_left: deck, poison, .. }) = (side.life.max(0), side);
        let poison = match poison {
            0 => String::new(),
            _ => reader.paint(
                Tint::Red,
                tr!(lang, "  poison {poison}", "  中毒 {poison}", "  中毒 {poison}"),
            ),
        };
        tr!(
            lang,
            "  {name}  life {life:>2}  hand {hand}  deck {deck}{poison}",
            "  {name}  生命 {life:>2}  手牌 {hand}  牌组 {deck}{poison}",
            "  {name}  生命 {life:>2}  手牌 {hand}  牌組 {deck}{poison}",
        )
    };
    sides.map(line).join("\n")
}
