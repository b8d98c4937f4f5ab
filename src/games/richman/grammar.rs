//! How moves are typed.

use super::board::{Tool, Trap};
use super::moves::Move;
use super::rules::Richman;
use super::view::{Phase, View};
use crate::command::{Lexer, Verb, Words};
use crate::games::contract::{Grammar, ParsedMove, Typist};
use crate::text::Phrase;

pub const ROLL: Words = Words(
    "roll r roll_dice roll_the_dice",
    "掷骰子 掷 走 摇 摇骰子 扔 扔骰子 投 投骰子 丢骰子 掷色子 摇色子 扔色子 zou",
    "擲骰子 擲 走 搖 搖骰子 丟骰子",
);
const BLOCK: Words = Words("block roadblock", "路障 放路障", "路障 放路障");
const BOMB: Words = Words("bomb", "炸弹 放炸弹", "炸彈 放炸彈");
const ROBOT: Words = Words("robot", "机器娃娃 娃娃 机器人", "機器娃娃 娃娃 機器人");
pub const SELL: Words = Words("sell", "卖 卖地 卖掉 卖了 出售", "賣 賣地 賣掉 賣了 出售");
pub const SELL_TOOL: Words = Words("selltool", "卖道具 出售道具", "賣道具 出售道具");
const QUERY: Words = Words("query assets inventory", "查询 资产 背包 道具", "查詢 資產");
const MAP: Words = Words("map board", "地图 ditu", "地圖");
const STEP: Words = Words("step", "前进", "前進");
const SETUP: Words = Words("setup", "摆局", "擺局");
const FINISH: Words = Words("f done", "完成 买好 买完 够了", "完成 買好 買完 夠了");
const BUY: Words = Words("buy upgrade build", "买 购买 买下 升级 升 盖", "買 購買 買下 升級 蓋");
const DECLINE: Words =
    Words("pass skip", "不买 不升级 不升 不盖 放弃 跳过 过", "不買 不升級 不蓋 放棄 跳過 過");
const USE: Words = Words("use put place", "用 使用 放 放置 摆", "擺");
const ONE: Words = Words("a the my", "个 一个 我的", "個 一個");

/// In the order of their numbers, from 1.
const GIFTS: [Words; 3] = [
    Words("cash bonus money", "奖金 现金 钱", "獎金 現金 錢"),
    Words("points", "点数卡 点数 点卡", "點數卡 點數 點卡"),
    Words("blessing bless", "福神 财神", "福神 財神"),
];
const SPELLS: [Words; 3] = [
    Words("upgrade raise", "升级 免费升级", "升級 免費升級"),
    Words("sleep", "催眠 昏睡", "催眠 昏睡"),
    Words("teleport shop tool_shop", "传送 道具屋 去道具屋", "傳送"),
];

/// A panel's name is one of these; the last two are followed by whose, or which.
pub const MAP_PANEL: &str = "map";
pub const QUERY_PANEL: &str = "query ";
pub const CELL_PANEL: &str = "cell ";

const NEEDS_DISTANCE: Phrase = Phrase(
    "Add how many cells away, from -10 to 10.",
    "还要说放在几格远的地方：-10到10，负数是身后。",
    "還要說放在幾格遠的地方：-10到10，負數是身後。",
);
const NEEDS_CELL: Phrase = Phrase(
    "Add the cell's number. Type query to see your land.",
    "还要说卖几号地。“查询”可以看到你的地。",
    "還要說賣幾號地。「查詢」可以看到你的地。",
);
const NEEDS_TOOL: Phrase = Phrase(
    "Add which tool: 1 roadblock, 2 robot or 3 bomb.",
    "还要说卖哪个道具：1路障，2机器娃娃，3炸弹。",
    "還要說賣哪個道具：1路障，2機器娃娃，3炸彈。",
);
const NEEDS_STEPS: Phrase = Phrase("Add how many cells.", "还要说走几步。", "還要說走幾步。");
const NEEDS_POSITION: Phrase = Phrase(
    r#"Add JSON in the shape of the view, as in setup {"players":[{"seat":0,"at":27}]}"#,
    r#"后面要跟与 view 结构相同的 JSON，比如 setup {"players":[{"seat":0,"at":27}]}"#,
    r#"後面要接與 view 結構相同的 JSON，例如 setup {"players":[{"seat":0,"at":27}]}"#,
);
const TAKES_NOTHING: Phrase =
    Phrase("That takes nothing after it.", "这个命令后面不用加别的。", "這個指令後面不用加別的。");
const ONE_GIFT: Phrase = Phrase(
    "Name just one gift, or its number.",
    "只能挑一件，写编号或名字都行。",
    "只能挑一件，寫編號或名稱都行。",
);

#[derive(Clone, Copy)]
enum Head {
    Roll,
    Place(Trap),
    Robot,
    Sell,
    SellTool,
    Query,
    Map,
    Step,
    Setup,
}

const HEADS: [(Words, Head); 10] = [
    (ROLL, Head::Roll),
    (BLOCK, Head::Place(Trap::Block)),
    (BOMB, Head::Place(Trap::Bomb)),
    (ROBOT, Head::Robot),
    (SELL, Head::Sell),
    (SELL_TOOL, Head::SellTool),
    (QUERY, Head::Query),
    (MAP, Head::Map),
    (STEP, Head::Step),
    (SETUP, Head::Setup),
];

impl Grammar for Richman {
    const NAME: Words = Words("rich richman", "大富翁 dafuweng", "大富翁");
    const MOVE_WORDS: &'static [Words] =
        &[ROLL, BLOCK, BOMB, ROBOT, SELL, SELL_TOOL, QUERY, MAP, STEP, SETUP];

    fn parse(line: Lexer) -> ParsedMove<Move> {
        let headed = headed(line);
        if !matches!(headed, ParsedMove::Malformed(..) | ParsedMove::Foreign) {
            return headed;
        }
        if let Some(play) = line
            .whole(answer)
            .or_else(|| line.whole(use_of_a_tool))
            .or_else(|| line.whole(object_first_sale))
        {
            return ParsedMove::Move(play);
        }
        match line.whole(|line| line.word(Verb::Look.spec().words).then(|| cell(line))?) {
            Some(number) => ParsedMove::Show(format!("{CELL_PANEL}{number}")),
            None => headed,
        }
    }

    fn parse_in_context(view: &View, line: Lexer, typist: &Typist) -> Option<ParsedMove<Move>> {
        let is = |words| line.whole(|line| line.word(words).then_some(())).is_some();
        let leaves = || {
            is(Verb::Leave.spec().words)
                || matches!(line.whole(answer), Some(Move::No | Move::Finish))
                || (typist.reads_text && is(Words("exit", "出去", "")))
        };
        let item = |labels: [Words; 3]| {
            line.whole(|line| line.menu_item(|line| line.choice(labels.into_iter().zip(1..))))
        };
        let play = match view.phase {
            Phase::Move if typist.reads_text && is(Words("dice", "骰子 色子", "")) => {
                Move::Roll
            }
            Phase::Move | Phase::Buy | Phase::Upgrade => return None,
            Phase::Shop if leaves() => Move::Finish,
            Phase::Gift | Phase::Magic if leaves() => Move::Choose(0),
            Phase::Shop => Move::Choose(item([BLOCK, ROBOT, BOMB])?),
            Phase::Magic => Move::Choose(item(SPELLS)?),
            Phase::Gift => match item(GIFTS) {
                Some(number @ 1..=3) => Move::Choose(number),
                _ if typist.reads_text && matches!(Self::parse(line), ParsedMove::Move(_)) => {
                    Move::Choose(0)
                }
                number => Move::Choose(number?),
            },
        };
        Some(ParsedMove::Move(play))
    }

    /// By the game's rules a wrong answer gives up the gift. A line that names one is not wrong, only unclear.
    fn parse_stray(view: &View, mut line: Lexer) -> Option<ParsedMove<Move>> {
        if view.phase != Phase::Gift {
            return None;
        }
        while !line.at_end() {
            if GIFTS.into_iter().any(|gift| line.word(gift)) || matches!(line.number(), Some(1..=3))
            {
                return Some(ParsedMove::Malformed(ONE_GIFT, None));
            }
            line.skip_word();
        }
        Some(ParsedMove::Move(Move::Choose(0)))
    }
}

fn headed(mut line: Lexer) -> ParsedMove<Move> {
    let Some(head) = line.choice(HEADS) else { return ParsedMove::Foreign };
    let runs_on = line.at_letter();
    let (play, wanted, like) = match head {
        Head::Map if line.at_end() => return ParsedMove::Show(MAP_PANEL.to_owned()),
        Head::Query if line.at_end() => return ParsedMove::Show(QUERY_PANEL.to_owned()),
        Head::Query => {
            return ParsedMove::Show(match line.whole(cell) {
                Some(number) => format!("{CELL_PANEL}{number}"),
                None => format!("{QUERY_PANEL}{}", line.rest()),
            });
        }
        Head::Map => (None, TAKES_NOTHING, None),
        Head::Roll => (Some(Move::Roll), TAKES_NOTHING, Some(Move::Roll)),
        Head::Robot => (Some(Move::Robot), TAKES_NOTHING, Some(Move::Robot)),
        Head::Place(kind) => {
            line.word(USE);
            (
                distance(&mut line).map(|offset| Move::Place(kind, offset)),
                NEEDS_DISTANCE,
                Some(Move::Place(kind, 3)),
            )
        }
        Head::Sell if !line.word(Words("tool", "道具", "道具")) => {
            (for_sale(&mut line), NEEDS_CELL, Some(Move::Sell(0)))
        }
        Head::Sell | Head::SellTool => {
            (line.menu_item(tool).map(Move::SellTool), NEEDS_TOOL, Some(Move::SellTool(0)))
        }
        Head::Step => (line.number().map(Move::Step), NEEDS_STEPS, None),
        Head::Setup => {
            let json = Some(line.rest()).filter(|json| json.starts_with('{'));
            return match json.and_then(|json| serde_json::from_str(json).ok()) {
                Some(position) => ParsedMove::Directive(Move::Setup(position)),
                None => ParsedMove::Malformed(NEEDS_POSITION, None),
            };
        }
    };
    match play {
        Some(play) if line.at_end() => ParsedMove::Move(play),
        // 投降 and 走着瞧 only begin as moves do.
        _ if runs_on => ParsedMove::Foreign,
        _ => ParsedMove::Malformed(wanted, like),
    }
}

fn answer(line: &mut Lexer) -> Option<Move> {
    match line
        .choice(
            [(FINISH, Move::Finish), (BUY, Move::Yes), (DECLINE, Move::No)]
                .each_ref()
                .map(|(words, play)| (*words, play)),
        )
        .cloned()
    {
        Some(Move::Yes) if line.word(Words("it", "地 它 这块地", "這塊地")) => {
            Some(Move::Yes)
        }
        Some(Move::Yes) => Some(line.menu_item(tool).map_or(Move::Yes, Move::Choose)),
        Some(play) => Some(play),
        None => match line.yes_or_no() {
            Some(yes) => Some(if yes { Move::Yes } else { Move::No }),
            None => line.menu_item(|_| None).map(Move::Choose),
        },
    }
}

/// `用炸弹 3`, `在前面3格放路障`, `put a block 2 behind`.
fn use_of_a_tool(line: &mut Lexer) -> Option<Move> {
    // A bare number before a tool is its number in the shop.
    let is_a_place = !line.at_digit()
        || line.clone().attempt(|line| line.number().filter(|_| line.word(CELLS))).is_some();
    let offset_before = if is_a_place { line.attempt(distance) } else { None };
    let has_verb = line.word(USE);
    line.word(ONE);
    let kind = match Tool::numbered(tool(line)?)? {
        Tool::Robot => return (has_verb && offset_before.is_none()).then_some(Move::Robot),
        Tool::Block => Trap::Block,
        Tool::Bomb => Trap::Bomb,
    };
    Some(Move::Place(kind, offset_before.or_else(|| distance(line))?))
}

/// `把5号地卖了`
fn object_first_sale(line: &mut Lexer) -> Option<Move> {
    let sale = line.symbol('把').then(|| for_sale(line))??;
    line.word(SELL).then_some(sale)
}

fn for_sale(line: &mut Lexer) -> Option<Move> {
    let one_tool = |line: &mut Lexer| {
        line.word(ONE);
        tool(line)
    };
    line.attempt(one_tool).map(Move::SellTool).or_else(|| cell(line).map(Move::Sell))
}

fn cell(line: &mut Lexer) -> Option<u32> {
    line.word(Words("# cell", "第", ""));
    let number = line.number()?;
    line.word(Words("", "号 号地 号格 格", "號 號地 號格"));
    Some(number)
}

const CELLS: Words = Words("cell cells step steps", "格 步", "");

/// A direction may stand before or after the number, but not both.
fn distance(line: &mut Lexer) -> Option<i64> {
    let signs = [
        (Words("- back behind", "负 后 后面 后方 身后", "負 後 後面 後方 身後"), -1),
        (Words("+ ahead forward", "前 前面 前方", ""), 1),
    ];
    line.word(Words("", "在 往 向 到", ""));
    let before = line.choice(signs);
    line.symbol('第');
    let cells = i64::from(line.number()?);
    line.word(CELLS);
    // 3格后 is three cells on, as 3天后 is three days on, so only English may end in a direction.
    let after = || {
        line.choice([
            (Words("back behind", "", ""), -1),
            (Words("ahead forward away", "处", "處"), 1),
        ])
    };
    Some(before.or_else(after).unwrap_or(1) * cells)
}

fn tool(line: &mut Lexer) -> Option<u32> {
    line.choice([BLOCK, ROBOT, BOMB].into_iter().zip(Tool::ALL)).map(Tool::number)
}
