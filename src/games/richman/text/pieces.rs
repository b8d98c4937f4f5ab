//! The board and the tools, for a client that draws them.

use serde_json::{Value, json};

use super::names;
use crate::games::contract::Seat;
use crate::games::richman::board::{CELLS, Cell, Ground, Land, TOP_LEVEL, Tool};
use crate::games::richman::view::Hold;
use crate::text::{Lang, Phrase};

pub fn pieces(lang: Lang) -> Value {
    let tool = |tool: Tool| json!({"tool": tool, "number": tool.number(), "name": names::tool(tool, lang), "effect": effect(tool).get(lang), "price": tool.price()});
    let hold = |hold: Hold| json!({"held_in": hold, "name": names::hold(hold, lang)});
    json!({
        "cells": (0..CELLS).map(|number| cell(Cell(number), lang)).collect::<Vec<_>>(),
        "levels": (0..=TOP_LEVEL).map(|level| names::level(level, lang)).collect::<Vec<_>>(),
        "tools": Tool::ALL.map(tool),
        "holds": ([Hold::Hospital, Hold::Prison, Hold::Sleep].map(hold)),
    })
}

fn effect(tool: Tool) -> Phrase {
    match tool {
        Tool::Block => Phrase("stops whoever steps on it", "拦住走到这里的人", "攔住走到這裡的人"),
        Tool::Robot => {
            Phrase("clears the road ahead", "清除前方的路障和炸弹", "清除前方的路障和炸彈")
        }
        Tool::Bomb => Phrase("sends them to hospital", "踩到的人要住院", "踩到的人要住院"),
    }
}

fn cell(cell: Cell, lang: Lang) -> Value {
    let by_level = |amount: fn(Land) -> i64| {
        (0..=TOP_LEVEL)
            .map(|level| amount(Land { cell, owner: Seat(0), level }))
            .collect::<Vec<_>>()
    };
    let name = names::ground(cell.ground(), lang);
    let kind = match cell.ground() {
        Ground::Land { price } => {
            return json!({"kind": "land", "price": price, "tolls": by_level(Land::toll), "sale_prices": by_level(Land::sale_price)});
        }
        Ground::Mine { points } => return json!({"kind": "mine", "name": name, "points": points}),
        Ground::Start => "start",
        Ground::Hospital => "hospital",
        Ground::Shop => "shop",
        Ground::Gifts => "gifts",
        Ground::Prison => "prison",
        Ground::Magic => "magic",
    };
    json!({"kind": kind, "name": name})
}
