//! What bids and the dice in play are called.

use crate::games::dice::bidding::{Claim, Style};
use crate::text::{Lang, Phrase, tr};

/// In bar dice a bid is wild unless it says otherwise.
pub fn spell(Claim { count, face, wild }: Claim, style: Style, lang: Lang) -> String {
    let is_marked = style == Style::Bar && !wild && face != 1;
    caption(count.into(), face.into(), is_marked.then_some(true), lang)
}

pub fn caption(count: u32, face: u32, pure: Option<bool>, lang: Lang) -> String {
    let mark = match pure {
        Some(true) => Phrase(" pure", "斋", "齋").get(lang),
        Some(false) => Phrase(" wild", "飞", "飛").get(lang),
        None => "",
    };
    tr!(lang, "{count}x{face}{mark}", "{count}个{face}{mark}", "{count}個{face}{mark}")
}

pub fn in_play(dice: u8, wild: bool, lang: Lang) -> String {
    if wild {
        tr!(
            lang,
            "{dice} dice in play, ones wild",
            "全场{dice}颗骰子，1点万能",
            "全場{dice}顆骰子，1點萬用"
        )
    } else {
        tr!(lang, "{dice} dice in play", "全场{dice}颗骰子", "全場{dice}顆骰子")
    }
}
