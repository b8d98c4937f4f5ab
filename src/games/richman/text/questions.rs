//! What the player to move is asked, and why an answer is refused.

use super::{map, names};
use crate::games::contract::Reader;
use crate::games::richman::board::{Land, MOST_TOOLS, Tool};
use crate::games::richman::landing::{
    BLESSING_TURNS, GIFT_CASH, GIFT_POINTS, LULL, RAISE, TELEPORT,
};
use crate::games::richman::moves::Move;
use crate::games::richman::view::{Phase, Player, View};
use crate::text::{Lang, Phrase, tr};

pub fn ask(view: &View, legal: &[Move], reader: &Reader) -> String {
    let (lang, &Player { cash, points, at: cell, tools, .. }) = (reader.lang(), view.mover());
    let price = cell.price();
    let rows = |between| {
        menu(view, reader).into_iter().map(|(_, row)| row).collect::<Vec<_>>().join(between)
    };
    match view.phase {
        Phase::Move => {
            let first = lang.then(&map::round(view, lang), &before_rolling(view, legal, lang));
            format!("{}\n{first}", map::draw(view, reader, map::Detail::Brief))
        }
        Phase::Buy => tr!(
            lang,
            "You have {cash}. Buy this plot for {price}? (Y/N)",
            "你有{cash}元。花{price}元买下这块空地吗？（Y/N）",
            "你有{cash}元。要花{price}元買下這塊空地嗎？（Y/N）",
        ),
        Phase::Upgrade => {
            let land = view.land_at(cell).map(|land| Land { level: land.level + 1, ..land });
            let (next, toll) =
                land.map(|land| (names::level(land.level, lang), land.toll())).unwrap_or_default();
            tr!(
                lang,
                "You have {cash}. Upgrade to a {next} (toll {toll}) for {price}? (Y/N)",
                "你有{cash}元。花{price}元升级为{next}，把过路费涨到{toll}元吗？（Y/N）",
                "你有{cash}元。要花{price}元升級為{next}，把過路費漲到{toll}元嗎？（Y/N）",
            )
        }
        Phase::Shop => {
            let held = tools.total();
            let welcome = tr!(
                lang,
                "The tool shop. You have {points} points and {held}/{MOST_TOOLS} tools.",
                "欢迎光临道具屋。你有{points}点，道具{held}/{MOST_TOOLS}个。",
                "歡迎光臨道具屋。你有{points}點，道具{held}/{MOST_TOOLS}個。"
            );
            format!("{welcome}\n  {}", rows("   "))
        }
        Phase::Gift => {
            let welcome = tr!(
                lang,
                "The gift house. Choose one; any other answer gives it up.",
                "欢迎光临礼品屋，请挑一件礼品，不挑就算放弃。",
                "歡迎光臨禮品屋，請挑一件禮品，不挑就算放棄。"
            );
            format!("{welcome}\n  {}", rows("   "))
        }
        Phase::Magic => {
            let welcome = tr!(
                lang,
                "The magic house. Cast one spell:",
                "欢迎光临魔法屋，请施展一个魔法：",
                "歡迎光臨魔法屋，請施展一個魔法："
            );
            format!("{welcome}\n  {}", rows("\n  "))
        }
    }
}

pub fn menu(view: &View, reader: &Reader) -> Vec<(Move, String)> {
    let lang = reader.lang();
    let numbered = |(number, row): (u32, String)| (Move::Choose(number), format!("{number} {row}"));
    let leave = Phrase("leave", "离开", "離開").get(lang);
    match view.phase {
        Phase::Move | Phase::Buy | Phase::Upgrade => Vec::new(),
        Phase::Shop => {
            let for_sale = Tool::ALL.into_iter().zip([" #", "", " @"]).map(|(tool, mark)| {
                let (name, price) = (names::tool(tool, lang), tool.price());
                (
                    tool.number(),
                    tr!(
                        lang,
                        "{name}{mark} ({price})",
                        "{name}{mark} {price}点",
                        "{name}{mark} {price}點"
                    ),
                )
            });
            for_sale.map(numbered).chain([(Move::Finish, format!("F {leave}"))]).collect()
        }
        Phase::Gift => {
            let gifts = [
                tr!(lang, "cash ({GIFT_CASH})", "奖金 {GIFT_CASH}元", "獎金 {GIFT_CASH}元"),
                tr!(
                    lang,
                    "points ({GIFT_POINTS})",
                    "点数卡 {GIFT_POINTS}点",
                    "點數卡 {GIFT_POINTS}點"
                ),
                tr!(
                    lang,
                    "blessing (no tolls for {BLESSING_TURNS} turns)",
                    "福神 {BLESSING_TURNS}轮免过路费",
                    "福神 {BLESSING_TURNS}輪免過路費"
                ),
            ];
            (1..).zip(gifts).map(numbered).collect()
        }
        Phase::Magic => {
            let raise = view.land_to_raise().map(|Land { cell, .. }| {
                (
                    RAISE,
                    tr!(
                        lang,
                        "upgrade your land on cell {cell}, free",
                        "免费升级你的{cell}号地",
                        "免費升級你的{cell}號地"
                    ),
                )
            });
            let lull = view.rival_to_lull().map(|seat| reader.character(seat)).map(|rival| {
                (
                    LULL,
                    tr!(
                        lang,
                        "put {rival} to sleep for a turn",
                        "让{rival}昏睡一轮",
                        "讓{rival}昏睡一輪"
                    ),
                )
            });
            let teleport =
                (TELEPORT, tr!(lang, "go to the tool shop", "传送到道具屋", "傳送到道具屋"));
            raise
                .into_iter()
                .chain(lull)
                .chain([teleport, (0, leave.to_owned())])
                .map(numbered)
                .collect()
        }
    }
}

/// Names only what this player can use now.
fn before_rolling(view: &View, legal: &[Move], lang: Lang) -> String {
    let tools = view.mover().tools;
    let can_sell = legal.iter().any(|play| matches!(play, Move::Sell(_)));
    let others = [
        (tools.block > 0, Phrase("block N", "路障 N", "路障 N")),
        (tools.bomb > 0, Phrase("bomb N", "炸弹 N", "炸彈 N")),
        (tools.robot > 0, Phrase("robot", "娃娃", "娃娃")),
        (can_sell, Phrase("sell N", "卖 N", "賣 N")),
        (true, Phrase("query", "查询", "查詢")),
        (true, Phrase("map", "地图", "地圖")),
    ];
    let usable = others.into_iter().filter(|&(usable, _)| usable);
    let others = lang.list(usable.map(|(_, word)| word.get(lang)));
    tr!(
        lang,
        "Type roll (r), or first: {others}",
        "该你“掷骰子”（r）了。还能用：{others}",
        "換你「擲骰子」（r）了。還能用：{others}"
    )
}
