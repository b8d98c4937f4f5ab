//! The words of the moves, and the short answers that they make.

use super::board::Tool;
use super::moves::Move;
use crate::command::{Lexer, Words};

pub const ROLL: Words = Words(
    "roll r roll_dice roll_the_dice",
    "掷骰子 掷 走 摇 摇骰子 扔 扔骰子 投 投骰子 丢骰子 掷色子 摇色子 扔色子 zou",
    "擲骰子 擲 走 搖 搖骰子 丟骰子",
);
pub const BLOCK: Words = Words("block roadblock", "路障 放路障", "路障 放路障");
pub const BOMB: Words = Words("bomb", "炸弹 放炸弹", "炸彈 放炸彈");
pub const ROBOT: Words = Words("robot", "机器娃娃 娃娃 机器人", "機器娃娃 娃娃 機器人");
pub const SELL: Words = Words("sell", "卖 卖地 卖掉 卖了 出售", "賣 賣地 賣掉 賣了 出售");
pub const SELL_TOOL: Words = Words("selltool", "卖道具 出售道具", "賣道具 出售道具");
pub const QUERY: Words = Words("query assets inventory", "查询 资产 背包 道具", "查詢 資產");
pub const MAP: Words = Words("map board", "地图 ditu", "地圖");
pub const STEP: Words = Words("step", "前进", "前進");
pub const SETUP: Words = Words("setup", "摆局", "擺局");
const FINISH: Words = Words("f done", "完成 买好 买完 够了", "完成 買好 買完 夠了");
const BUY: Words =
    Words("buy upgrade build mai", "买 购买 买下 升级 升 盖", "買 購買 買下 升級 蓋");
const DECLINE: Words =
    Words("pass skip bumai", "不买 不升级 不升 不盖 放弃 跳过 过", "不買 不升級 不蓋 放棄 跳過 過");
pub const USE: Words = Words("use put place", "用 使用 放 放置 摆", "擺");
pub const ONE: Words = Words("a the my", "个 一个 我的", "個 一個");

/// Yes, no, "done", or an item's number.
pub fn answer(line: &mut Lexer) -> Option<Move> {
    if line.word(FINISH) {
        return Some(Move::Finish);
    }
    if line.word(DECLINE) {
        return Some(Move::No);
    }
    if line.word(BUY) {
        let is_of_land = line.word(Words("it", "地 它 这块地", "這塊地"));
        let item = if is_of_land { None } else { line.menu_item(tool) };
        return Some(item.map_or(Move::Yes, Move::Choose));
    }
    match line.yes_or_no() {
        Some(yes) => Some(if yes { Move::Yes } else { Move::No }),
        None => line.menu_item(|_| None).map(Move::Choose),
    }
}

pub fn tool(line: &mut Lexer) -> Option<u32> {
    line.choice([BLOCK, ROBOT, BOMB].into_iter().zip(Tool::ALL)).map(Tool::number)
}
