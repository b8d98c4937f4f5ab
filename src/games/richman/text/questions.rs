//! What the player to move is asked, and why an answer is refused.

use super::{map, names};
use crate::games::contract::Reader;
use crate::games::richman::board::{Land, MOST_TOOLS, Tool};
use crate::games::richman::events::Illegal;
use crate::games::richman::landing::{
    BLESSING_TURNS, GIFT_CASH, GIFT_POINTS, LULL, RAISE, TELEPORT,
};
use crate::games::richman::moves::Move;
use crate::games::richman::position::BadSetup;
use crate::games::richman::rules::MOST_STEPS;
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

pub fn explain(illegal: &Illegal, lang: Lang) -> String {
    match *illegal {
        Illegal::Expected(phase) => expected(phase).get(lang).to_owned(),
        Illegal::NoTool(tool) => {
            let tool = names::tool(tool, lang);
            tr!(
                lang,
                "You have no {tool}; the shop at T sells them.",
                "你没有{tool}，道具屋（T）有卖。",
                "你沒有{tool}，道具屋（T）有賣。"
            )
        }
        Illegal::NoSuchTool => tr!(
            lang,
            "The tools are 1 roadblock, 2 robot and 3 bomb.",
            "道具编号是：1路障，2机器娃娃，3炸弹。",
            "道具編號是：1路障，2機器娃娃，3炸彈。",
        ),
        Illegal::OutOfReach => tr!(
            lang,
            "You can reach from -10 to 10 cells.",
            "只能放在前后10步以内。",
            "只能放在前後10步以內。"
        ),
        Illegal::PlayerThere(cell) => tr!(
            lang,
            "A player is standing on cell {cell}.",
            "{cell}号格上有人，不能放。",
            "{cell}號格上有人，不能放。"
        ),
        Illegal::HazardThere(cell) => tr!(
            lang,
            "Cell {cell} already holds a tool.",
            "{cell}号格上已经有道具了。",
            "{cell}號格上已經有道具了。"
        ),
        Illegal::NoSuchCell => tr!(
            lang,
            "Cells are numbered 0 to 69; query lists yours.",
            "编号是0到69，“查询”可以看到你的地。",
            "編號是0到69，「查詢」可以看到你的地。"
        ),
        Illegal::NotYourLand(cell) => tr!(
            lang,
            "Cell {cell} is not your land; query lists yours.",
            "{cell}号不是你的地，“查询”可以看到你的地。",
            "{cell}號不是你的地，「查詢」可以看到你的地。",
        ),
        Illegal::TooFewPoints { tool, points } => {
            let tool = names::tool(tool, lang);
            tr!(
                lang,
                "You have {points} points, too few for a {tool}.",
                "你只剩{points}点，不够买{tool}。",
                "你只剩{points}點，不夠買{tool}。"
            )
        }
        Illegal::ToolsFull => tr!(
            lang,
            "You can carry {MOST_TOOLS} tools at most.",
            "道具最多带{MOST_TOOLS}个。",
            "道具最多帶{MOST_TOOLS}個。"
        ),
        Illegal::NothingToCastOn => tr!(
            lang,
            "That spell has nothing to act on.",
            "这个魔法现在没有目标。",
            "這個魔法現在沒有目標。"
        ),
        Illegal::PracticeOnly => tr!(
            lang,
            "That works only at a table with practice=on.",
            "只有练习房（practice=on）能这么做。",
            "只有練習房（practice=on）能這麼做。"
        ),
        Illegal::Steps => tr!(
            lang,
            "A step is from 1 to {MOST_STEPS} cells.",
            "步数只能是1到{MOST_STEPS}。",
            "步數只能是1到{MOST_STEPS}。"
        ),
        Illegal::Setup(fault) => {
            let fault = bad_setup(fault).get(lang);
            tr!(
                lang,
                "Nothing was loaded: {fault}.",
                "局面没有载入：{fault}。",
                "局面沒有載入：{fault}。"
            )
        }
    }
}

fn expected(phase: Phase) -> Phrase {
    match phase {
        Phase::Move => Phrase(
            "Nothing is on offer: it is time to roll.",
            "现在没有要回答的问题，该掷骰子了。",
            "現在沒有要回答的問題，該擲骰子了。",
        ),
        Phase::Buy | Phase::Upgrade => {
            Phrase("Answer the offer first, with Y or N.", "请先回答 Y 或 N。", "請先回答 Y 或 N。")
        }
        Phase::Shop => Phrase(
            "Buy with 1, 2 or 3, or leave the shop with F.",
            "用1、2、3选购，F 离开道具屋。",
            "用1、2、3選購，F 離開道具屋。",
        ),
        Phase::Gift => Phrase(
            "Choose a gift with 1, 2 or 3, or 0 for none.",
            "用1、2、3挑礼品，0放弃。",
            "用1、2、3挑禮品，0放棄。",
        ),
        Phase::Magic => Phrase(
            "Choose a spell by its number, or 0 to leave.",
            "请按编号选魔法，0离开。",
            "請依編號選魔法，0離開。",
        ),
    }
}

fn bad_setup(fault: BadSetup) -> Phrase {
    match fault {
        BadSetup::NoSuchSeat => {
            Phrase("it names a seat that does not exist", "有不存在的座位", "有不存在的座位")
        }
        BadSetup::NoSuchCell => {
            Phrase("cells are numbered 0 to 69", "格子编号只能是0到69", "格子編號只能是0到69")
        }
        BadSetup::NotLand => {
            Phrase("a special cell cannot be owned", "特殊格子不能当地产", "特殊格子不能當地產")
        }
        BadSetup::DeadOwner => {
            Phrase("a player who is out owns land", "出局的玩家不能有地", "出局的玩家不能有地")
        }
        BadSetup::Level => Phrase("the highest level is 3", "地产最高3级", "地產最高3級"),
        BadSetup::CellTwice => {
            Phrase("a cell is listed twice", "同一格出现了两次", "同一格出現了兩次")
        }
        BadSetup::TooManyTools => {
            Phrase("a player has over 10 tools", "道具不能超过10个", "道具不能超過10個")
        }
        BadSetup::NegativeCash => Phrase(
            "a living player has negative cash",
            "在场玩家的资金不能为负",
            "在場玩家的資金不能為負",
        ),
        BadSetup::DeadTurn => Phrase(
            "the turn is with a player who is out",
            "不能轮到已出局的玩家",
            "不能輪到已出局的玩家",
        ),
        BadSetup::TooFewAlive => Phrase(
            "at least two players must be in",
            "至少要有两名玩家在场",
            "至少要有兩名玩家在場",
        ),
    }
}
