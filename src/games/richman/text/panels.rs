//! What `query` shows of a player, or of a cell.

use super::names;
use crate::command::{Lexer, Words};
use crate::games::contract::{Reader, Seat};
use crate::games::richman::board::{Cell, Land, Tool};
use crate::games::richman::view::{Player, View};
use crate::text::{Lang, pad, tr};

const LAND_PER_LINE: usize = 3;

/// `whose` is a character, its letter or its player's name; or empty, for the reader's own.
pub fn assets(view: &View, whose: &str, reader: &Reader) -> String {
    let lang = reader.lang();
    let typed = Lexer::new(whose);
    let character = typed.whole(|typed| {
        let character = typed.character(reader.characters)?;
        typed.word(Words("", "的资产", "的資產"));
        Some(character as usize - 1)
    });
    let name = whose.trim_start_matches('@');
    let named = view.players.iter().find(|player| {
        let occupant = &reader.occupants[player.seat.index()].name;
        character == Some(player.character())
            || typed.is_exactly(&player.symbol.to_string())
            || occupant.answers_to(name)
    });
    match named {
        Some(player) => {
            let is_own = reader.you.contains(player.seat);
            format!("{}\n{}", reader.name(player.seat), holdings(view, player.seat, lang, is_own))
        }
        None if whose.is_empty() => {
            let own = reader.you.first().filter(|_| !reader.you.contains(view.turn));
            holdings(view, own.unwrap_or(view.turn), lang, reader.you.first().is_some())
        }
        None => {
            let all = lang.list(view.players.iter().map(|player| reader.character(player.seat)));
            tr!(lang, "You can ask about: {all}", "可以查询：{all}", "可以查詢：{all}")
        }
    }
}

pub fn cell(view: &View, number: u32, reader: &Reader) -> String {
    let lang = reader.lang();
    let Some(cell) = Cell::numbered(number) else {
        return tr!(
            lang,
            "Cells are numbered 0 to 69.",
            "格子的编号是0到69。",
            "格子的編號是0到69。"
        );
    };
    match (view.land_at(cell), names::ground(cell.ground(), lang)) {
        (Some(land), _) => {
            let (owner, level, toll) =
                (reader.character(land.owner), names::level(land.level, lang), land.toll());
            tr!(
                lang,
                "Cell {cell}: {owner}'s {level}, with a toll of {toll}.",
                "{cell}号：{owner}的{level}，过路费{toll}元。",
                "{cell}號：{owner}的{level}，過路費{toll}元。"
            )
        }
        (None, Some(place)) => {
            tr!(lang, "Cell {cell}: {place}.", "{cell}号：{place}。", "{cell}號：{place}。")
        }
        (None, None) => {
            let price = cell.price();
            tr!(
                lang,
                "Cell {cell}: nobody owns it, and it costs {price}.",
                "{cell}号：还没有主人，售价{price}元。",
                "{cell}號：還沒有主人，售價{price}元。"
            )
        }
    }
}

fn holdings(view: &View, seat: Seat, lang: Lang, is_own: bool) -> String {
    let &Player { cash, points, tools, .. } = view.player(seat);
    let land: Vec<Land> = view.land_of(seat).collect();
    let [plots, huts, houses, towers] =
        [0, 1, 2, 3].map(|level| land.iter().filter(|l| l.level == level).count());
    let [blocks, robots, bombs] = Tool::ALL.map(|tool| tools.count(tool));
    let mut lines = vec![tr!(
        lang,
        "Cash: {cash}\nPoints: {points}\n\
         Land: plots {plots}; huts {huts}; houses {houses}; skyscrapers {towers}.\n\
         Tools: roadblocks {blocks}; bombs {bombs}; robots {robots}",
        "资金：{cash}元\n点数：{points}点\n\
         地产：空地{plots}处；茅屋{huts}处；洋房{houses}处；摩天楼{towers}处。\n\
         道具：路障{blocks}个；炸弹{bombs}个；机器娃娃{robots}个",
        "資金：{cash}元\n點數：{points}點\n\
         地產：空地{plots}處；茅屋{huts}處；洋房{houses}處；摩天樓{towers}處。\n\
         道具：路障{blocks}個；炸彈{bombs}個；機器娃娃{robots}個",
    )];
    let entry = |land: &Land| {
        let (cell, level, price) = (land.cell, names::level(land.level, lang), land.sale_price());
        if !is_own {
            return pad(
                &tr!(lang, "  cell {cell}: {level}", "  {cell}号：{level}", "  {cell}號：{level}"),
                26,
            );
        }
        pad(
            &tr!(
                lang,
                "  sell {cell}: {level} {price}",
                "  卖 {cell}：{level} {price}元",
                "  賣 {cell}：{level} {price}元"
            ),
            26,
        )
    };
    lines.extend(
        land.chunks(LAND_PER_LINE)
            .map(|row| row.iter().map(entry).collect::<String>().trim_end().to_owned()),
    );
    lines.join("\n")
}
