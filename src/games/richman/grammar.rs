//! How moves are typed.

use super::board::{Tool, Trap};
use super::moves::Move;
use super::rules::Richman;
use super::view::{Phase, View};
use crate::command::{Lexer, Verb, Words};
use crate::games::contract::{Grammar, ParsedMove};
use crate::text::Phrase;

pub const ROLL: Words = Words("roll r", "掷骰子 掷 走 摇骰子 扔骰子", "擲骰子 擲 走 搖骰子 丟骰子");
const BLOCK: Words = Words("block roadblock", "路障 放路障", "路障 放路障");
const BOMB: Words = Words("bomb", "炸弹 放炸弹", "炸彈 放炸彈");
const ROBOT: Words = Words("robot", "机器娃娃 娃娃", "機器娃娃 娃娃");
const SELL: Words = Words("sell", "卖 卖地 出售", "賣 賣地 出售");
const SELL_TOOL: Words = Words("selltool", "卖道具 出售道具", "賣道具 出售道具");
const QUERY: Words = Words("query", "查询 资产", "查詢 資產");
const MAP: Words = Words("map board", "地图", "地圖");
const STEP: Words = Words("step", "前进", "前進");
const SETUP: Words = Words("setup", "摆局", "擺局");
const FINISH: Words = Words("f done", "完成 买好了", "完成 買好了");
const BUY: Words = Words("buy upgrade", "买 购买 升级", "買 購買 升級");
const DECLINE: Words = Words("", "不买 不升级 不升", "不買 不升級 不升");

pub const QUERY_PANEL: &str = "query";
const MAP_PANEL: &str = "map";

const NEEDS_DISTANCE: Phrase = Phrase(
    "Add how many cells away, from -10 to 10, as in block 3 or bomb -2.",
    "后面要跟相对距离，-10到10，比如“路障 3”“炸弹 -2”。",
    "後面要接相對距離，-10到10，例如「路障 3」「炸彈 -2」。",
);
const NEEDS_CELL: Phrase = Phrase(
    "Add the cell's number, as in sell 5. Type query to see your land.",
    "后面要跟地块编号，比如“卖 5”。“查询”可以看到你的地。",
    "後面要接土地編號，例如「賣 5」。「查詢」可以看到你的地。",
);
const NEEDS_TOOL: Phrase = Phrase(
    "Add the tool's number: 1 roadblock, 2 robot, 3 bomb, as in selltool 1.",
    "后面要跟道具编号：1路障，2机器娃娃，3炸弹，比如“卖道具 1”。",
    "後面要接道具編號：1路障，2機器娃娃，3炸彈，例如「賣道具 1」。",
);
const NEEDS_STEPS: Phrase = Phrase(
    "Add how many cells, as in step 3.",
    "后面要跟步数，比如“前进 3”。",
    "後面要接步數，例如「前進 3」。",
);
const NEEDS_POSITION: Phrase = Phrase(
    r#"Add JSON in the shape of the view, as in setup {"players":[{"seat":0,"at":27}]}"#,
    r#"后面要跟与 view 结构相同的 JSON，比如 setup {"players":[{"seat":0,"at":27}]}"#,
    r#"後面要接與 view 結構相同的 JSON，例如 setup {"players":[{"seat":0,"at":27}]}"#,
);
const TAKES_NOTHING: Phrase =
    Phrase("That takes nothing after it.", "这个命令后面不用加别的。", "這個指令後面不用加別的。");

#[derive(Clone, Copy)]
enum Head {
    Roll,
    Place(Trap),
    Robot,
    Sell,
    SellTool,
    Show(&'static str),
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
    (QUERY, Head::Show(QUERY_PANEL)),
    (MAP, Head::Show(MAP_PANEL)),
    (STEP, Head::Step),
    (SETUP, Head::Setup),
];

impl Grammar for Richman {
    const NAME: Words = Words("rich richman", "大富翁", "大富翁");
    const MOVE_WORDS: &'static [Words] =
        &[ROLL, BLOCK, BOMB, ROBOT, SELL, SELL_TOOL, QUERY, MAP, STEP, SETUP];

    fn parse(mut line: Lexer) -> ParsedMove<Move> {
        let Some(head) = line.choice(HEADS) else {
            return answer(&mut line)
                .filter(|_| line.at_end())
                .map_or(ParsedMove::Foreign, ParsedMove::Move);
        };
        let (play, wanted) = match head {
            Head::Show(panel) if line.at_end() => return ParsedMove::Show(panel),
            Head::Show(_) => (None, TAKES_NOTHING),
            Head::Roll => (Some(Move::Roll), TAKES_NOTHING),
            Head::Robot => (Some(Move::Robot), TAKES_NOTHING),
            Head::Place(kind) => {
                (distance(&mut line).map(|offset| Move::Place(kind, offset)), NEEDS_DISTANCE)
            }
            Head::Sell if !line.word(Words("tool", "道具", "道具")) => {
                line.symbol('#');
                let cell = line.number().map(Move::Sell);
                line.word(Words("", "号 号地", "號 號地"));
                (cell.or_else(|| tool(&mut line).map(Move::SellTool)), NEEDS_CELL)
            }
            Head::Sell | Head::SellTool => {
                (line.number().or_else(|| tool(&mut line)).map(Move::SellTool), NEEDS_TOOL)
            }
            Head::Step => (line.number().map(Move::Step), NEEDS_STEPS),
            Head::Setup => {
                let json = Some(line.rest()).filter(|json| json.starts_with('{'));
                let position = json.and_then(|json| serde_json::from_str(json).ok());
                return position.map_or(ParsedMove::Malformed(NEEDS_POSITION), |p| {
                    ParsedMove::Directive(Move::Setup(p))
                });
            }
        };
        play.filter(|_| line.at_end()).map_or(ParsedMove::Malformed(wanted), ParsedMove::Move)
    }

    fn answer_in_context(view: &View, line: Lexer, is_stray: &dyn Fn() -> bool) -> Option<Move> {
        let mut rest = line;
        let leaves = rest.word(Verb::Leave.spec().words) && rest.at_end();
        match (view.phase, Self::parse(line)) {
            (Phase::Shop, _) if leaves => Some(Move::Finish),
            (Phase::Gift | Phase::Magic, _) if leaves => Some(Move::Choose(0)),
            (
                Phase::Gift,
                ParsedMove::Move(Move::Choose(1..=3))
                | ParsedMove::Show(_)
                | ParsedMove::Directive(_),
            ) => None,
            (Phase::Gift, _) if is_stray() => Some(Move::Choose(0)),
            _ => None,
        }
    }
}

fn answer(line: &mut Lexer) -> Option<Move> {
    if let Some(finished) = line.choice([(FINISH, None), (BUY, Some(true)), (DECLINE, Some(false))])
    {
        return Some(match finished {
            None => Move::Finish,
            Some(true) => line.number().or_else(|| tool(line)).map_or(Move::Yes, Move::Choose),
            Some(false) => Move::No,
        });
    }
    let offer = line.yes_or_no().map(|yes| if yes { Move::Yes } else { Move::No });
    offer.or_else(|| line.number().map(Move::Choose))
}

fn distance(line: &mut Lexer) -> Option<i64> {
    let signs = [(Words("-", "负 后", "負 後"), -1), (Words("+", "前", "前"), 1)];
    Some(line.choice(signs).unwrap_or(1) * i64::from(line.number()?))
}

fn tool(line: &mut Lexer) -> Option<u32> {
    line.choice([BLOCK, ROBOT, BOMB].into_iter().zip(Tool::ALL)).map(Tool::number)
}
