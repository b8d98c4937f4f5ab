//! Why a move is not allowed.

use super::names;
use crate::games::richman::board::MOST_TOOLS;
use crate::games::richman::changes::BadSetup;
use crate::games::richman::moves::Illegal;
use crate::games::richman::rules::MOST_STEPS;
use crate::games::richman::view::Phase;
use crate::text::{Lang, Phrase, tr};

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
