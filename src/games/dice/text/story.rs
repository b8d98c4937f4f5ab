//! What happened, event by event.

use super::names::{caption, in_play};
use super::reveal;
use crate::games::contract::Reader;
use crate::games::dice::events::Event;
use crate::games::shared::bluffing_text::{boxed, round_heading, round_void};
use crate::text::{Tint, tr};

pub fn narrate(event: &Event, reader: &Reader) -> String {
    let lang = reader.lang();
    match *event {
        Event::Round { round, opener, dice_in_play, wild, .. } => {
            let (heading, opener) = (round_heading(round, lang), reader.name(opener));
            let dice = in_play(dice_in_play, wild, lang);
            tr!(
                lang,
                "\n{heading} {dice}. {opener} opens.",
                "\n{heading} {dice}，由{opener}先喊。",
                "\n{heading} {dice}，由{opener}先喊。",
            )
        }
        Event::Dealt { ref dice, .. } => {
            let dice = reader.paint(Tint::Cyan, boxed(dice));
            tr!(lang, "You rolled {dice}", "你摇出了{dice}", "你搖出了{dice}")
        }
        Event::Bid { seat, count, face, pure, flies, next } => {
            let mark = pure.filter(|&pure| flies || (pure && face != 1));
            let (name, bid) = (reader.name(seat), caption(count.into(), face.into(), mark, lang));
            let said = tr!(lang, "{name} bids {bid}.", "{name}喊了{bid}。", "{name}喊了{bid}。");
            reader.and_turn_of(said, next)
        }
        Event::WildEnded => tr!(
            lang,
            "Ones have been bid, so they are no longer wild this round.",
            "有人喊了1，本轮1点不再万能。",
            "有人喊了1，這一輪1點不再萬用。",
        ),
        Event::Reveal(ref shown) => reveal::narrate(shown, reader),
        Event::RoundVoid => round_void(lang),
    }
}
