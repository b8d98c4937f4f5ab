//! What things on the board are called.

use crate::games::richman::board::{Ground, Tool};
use crate::games::richman::view::Hold;
use crate::text::{Lang, Phrase};

pub fn level(level: u8, lang: Lang) -> &'static str {
    let name = match level {
        0 => Phrase("plot", "空地", "空地"),
        1 => Phrase("hut", "茅屋", "茅屋"),
        2 => Phrase("house", "洋房", "洋房"),
        _ => Phrase("skyscraper", "摩天楼", "摩天樓"),
    };
    name.get(lang)
}

pub fn tool(tool: Tool, lang: Lang) -> &'static str {
    let name = match tool {
        Tool::Block => Phrase("roadblock", "路障", "路障"),
        Tool::Robot => Phrase("robot", "机器娃娃", "機器娃娃"),
        Tool::Bomb => Phrase("bomb", "炸弹", "炸彈"),
    };
    name.get(lang)
}

pub fn hold(hold: Hold, lang: Lang) -> &'static str {
    let name = match hold {
        Hold::Hospital => Phrase("in hospital", "住院", "住院"),
        Hold::Prison => Phrase("in prison", "坐牢", "坐牢"),
        Hold::Sleep => Phrase("asleep", "昏睡", "昏睡"),
    };
    name.get(lang)
}

/// Plain land has no name.
pub fn ground(ground: Ground, lang: Lang) -> Option<&'static str> {
    let name = match ground {
        Ground::Land { .. } => return None,
        Ground::Start => Phrase("the start", "起点", "起點"),
        Ground::Hospital => Phrase("the hospital", "医院", "醫院"),
        Ground::Shop => Phrase("the tool shop", "道具屋", "道具屋"),
        Ground::Gifts => Phrase("the gift house", "礼品屋", "禮品屋"),
        Ground::Prison => Phrase("the prison", "监狱", "監獄"),
        Ground::Magic => Phrase("the magic house", "魔法屋", "魔法屋"),
        Ground::Mine { .. } => Phrase("a mine", "矿地", "礦地"),
    };
    Some(name.get(lang))
}
