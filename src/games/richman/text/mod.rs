mod about;
mod map;
mod names;
mod questions;
mod story;

use super::bot::Reason;
use super::events::{Event, Illegal};
use super::grammar::{QUERY_PANEL, ROLL};
use super::moves::Move;
use super::rules::Richman;
use super::view::{Phase, View};
use crate::games::contract::{About, Narration, Reader};
use crate::text::{Lang, tr};

impl Narration for Richman {
    const ABOUT: About = about::ABOUT;

    fn narrate(event: &Event, reader: &Reader) -> String {
        story::narrate(event, reader)
    }

    fn describe(view: &View, reader: &Reader) -> String {
        // The question before a roll draws the board itself.
        if view.phase == Phase::Move && reader.you.contains(view.turn) {
            return reader.your_turn();
        }
        let (round, board) = (map::round(view, reader.lang()), map::draw(view, reader, false));
        format!("\n{board}\n{}", reader.and_turn_of(round, view.turn))
    }

    fn panel(name: &str, view: &View, reader: &Reader) -> String {
        if name != QUERY_PANEL {
            return map::draw(view, reader, true);
        }
        let own = reader.you.first().filter(|_| !reader.you.contains(view.turn));
        map::assets(view, own.unwrap_or(view.turn), reader.lang())
    }

    fn ask(view: &View, legal: &[Move], reader: &Reader) -> String {
        questions::ask(view, legal, reader)
    }

    fn explain(illegal: &Illegal, lang: Lang) -> String {
        questions::explain(illegal, lang)
    }

    fn caption(play: &Move, lang: Lang) -> String {
        match *play {
            Move::Roll => ROLL.get(lang).to_owned(),
            Move::Yes => tr!(lang, "yes", "是", "是"),
            Move::No => tr!(lang, "no", "否", "否"),
            Move::Finish => tr!(lang, "done", "完成", "完成"),
            Move::Place(kind, offset) => format!("{} {offset}", names::tool(kind.tool(), lang)),
            Move::Sell(cell) => tr!(lang, "sell {cell}", "卖 {cell}", "賣 {cell}"),
            _ => play.to_string(),
        }
    }

    fn advise(play: &Move, reason: &Reason, lang: Lang) -> String {
        match *reason {
            Reason::NothingBetter => tr!(
                lang,
                "{play}: nothing else looks better over the coming lap.",
                "{play}：往后看一圈，没有更好的走法。",
                "{play}：往後看一圈，沒有更好的走法。"
            ),
            Reason::Bargain { price } => {
                let double = 2 * price;
                tr!(
                    lang,
                    "{play}: it costs {price}, and adds {double} to what the land sells for.",
                    "{play}：花{price}元，这块地就能多卖{double}元。",
                    "{play}：花{price}元，這塊地就能多賣{double}元。"
                )
            }
            Reason::Gains { cash } => tr!(
                lang,
                "{play}: over the coming lap it is worth about {cash} more than the obvious move.",
                "{play}：往后推演一圈，比最顺手的走法多赚约{cash}元。",
                "{play}：往後推演一圈，比最順手的走法多賺約{cash}元。"
            ),
        }
    }

    fn example(_: &View, legal: &[Move], _: Lang) -> String {
        legal[0].to_string()
    }
}
