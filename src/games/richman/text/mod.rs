//! What players of Richman read.

mod about;
mod map;
mod names;
mod panels;
mod pieces;
mod questions;
mod refusals;
mod story;

use super::board::Tool;
use super::bot::Reason;
use super::events::Event;
use super::grammar::{CELL_PANEL, QUERY_PANEL};
use super::moves::{Illegal, Move};
use super::rules::Richman;
use super::view::{Phase, View};
use super::words::{ROLL, SELL, SELL_TOOL};
use crate::games::contract::{About, Narration, Reader};
use crate::text::{Lang, tr};
use map::Detail;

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
        let (round, board) =
            (map::round(view, reader.lang()), map::draw(view, reader, Detail::Brief));
        format!("\n{board}\n{}", reader.and_turn_of(round, view.turn))
    }

    fn panel(name: &str, view: &View, reader: &Reader) -> String {
        if let Some(whose) = name.strip_prefix(QUERY_PANEL) {
            panels::assets(view, whose, reader)
        } else if let Some(number) = name.strip_prefix(CELL_PANEL).and_then(|it| it.parse().ok()) {
            panels::cell(view, number, reader)
        } else {
            map::draw(view, reader, Detail::Full)
        }
    }

    fn pieces(lang: Lang) -> serde_json::Value {
        pieces::pieces(lang)
    }

    fn menu(view: &View, _: &[Move], reader: &Reader) -> Vec<(Move, String)> {
        questions::menu(view, reader)
    }

    fn ask(view: &View, legal: &[Move], reader: &Reader) -> String {
        questions::ask(view, legal, reader)
    }

    fn explain(illegal: &Illegal, lang: Lang) -> String {
        refusals::explain(illegal, lang)
    }

    fn caption(play: &Move, lang: Lang) -> String {
        match *play {
            Move::Roll => ROLL.get(lang).to_owned(),
            Move::Yes => tr!(lang, "yes", "是", "是"),
            Move::No => tr!(lang, "no", "否", "否"),
            Move::Finish => tr!(lang, "done", "完成", "完成"),
            Move::Place(kind, offset) if lang != Lang::En => {
                format!("{} {offset}", names::tool(kind.tool(), lang))
            }
            Move::Robot => names::tool(Tool::Robot, lang).to_owned(),
            Move::SellTool(tool) => format!("{} {tool}", SELL_TOOL.get(lang)),
            Move::Sell(cell) => format!("{} {cell}", SELL.get(lang)),
            _ => play.to_string(),
        }
    }

    fn advise(play: &Move, reason: &Reason, lang: Lang) -> String {
        let play = Self::caption(play, lang);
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

    fn suggest(_: &View, legal: &[Move], tried: Option<&Move>) -> Option<Move> {
        let Some(tried) = tried else {
            return legal.first().filter(|&play| *play == Move::Roll).cloned();
        };
        let distance = |play: &Move| match (play, tried) {
            (Move::Place(kind, offset), Move::Place(wanted, near)) if kind == wanted => {
                Some(offset.abs_diff(*near))
            }
            (&Move::Sell(number), &Move::Sell(near))
            | (&Move::SellTool(number), &Move::SellTool(near)) => {
                Some(number.abs_diff(near).into())
            }
            _ => (play == tried).then_some(0),
        };
        let of_the_kind = legal.iter().filter_map(|play| Some((distance(play)?, play)));
        of_the_kind.min_by_key(|&(distance, _)| distance).map(|(_, play)| play.clone())
    }
}
