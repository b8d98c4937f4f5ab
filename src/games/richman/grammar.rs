//! How moves are typed.

use super::board::{Tool, Trap};
use super::choices;
use super::moves::Move;
use super::options::CHARACTERS;
use super::rules::Richman;
use super::view::{Phase, View};
use super::words::{
    BLOCK, BOMB, MAP, ONE, QUERY, ROBOT, ROLL, SELL, SELL_TOOL, SETUP, STEP, USE, answer, tool,
};
use crate::command::{Lexer, Verb, Words};
use crate::games::contract::{Grammar, ParsedMove, Typist};
use crate::text::Phrase;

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
        match line.whole(panel_to_look_at) {
            Some(panel) => ParsedMove::Show(panel),
            None => unclear_placing(line).unwrap_or(headed),
        }
    }

    fn parse_in_context(view: &View, line: Lexer, typist: &Typist) -> Option<ParsedMove<Move>> {
        choices::parse(view, line, typist.reads_text, || {
            matches!(Self::parse(line), ParsedMove::Move(_))
        })
    }

    fn parse_stray(view: &View, line: Lexer) -> Option<ParsedMove<Move>> {
        (view.phase == Phase::Gift).then(|| choices::wrong_answer_for_a_gift(line))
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
        _ => ParsedMove::Malformed(wanted, play.or(like)),
    }
}

/// `查看 5`, `查阿土伯`.
fn panel_to_look_at(line: &mut Lexer) -> Option<String> {
    line.choice([(Verb::Look.spec().words, ()), (Words("", "查", ""), ())])?;
    if line.whole(|line| line.character(&CHARACTERS)).is_some() {
        return Some(format!("{QUERY_PANEL}{}", line.rest()));
    }
    cell(line).map(|number| format!("{CELL_PANEL}{number}"))
}

/// It begins as a placing does and names a trap, as `在25号放炸弹` does, but gives no distance.
fn unclear_placing(mut line: Lexer) -> Option<ParsedMove<Move>> {
    line.choice([(USE, ()), (Words("", "在", ""), ())])?;
    while !line.at_end() {
        if let Some(kind) = line.choice([(BLOCK, Trap::Block), (BOMB, Trap::Bomb)]) {
            return Some(ParsedMove::Malformed(NEEDS_DISTANCE, Some(Move::Place(kind, 3))));
        }
        line.skip_word();
    }
    None
}

/// `用炸弹 3`, `在前面3格放路障`, `put a block 2 behind`.
fn use_of_a_tool(line: &mut Lexer) -> Option<Move> {
    // A bare number before a tool is its number in the shop.
    let is_a_place = !line.at_digit()
        || line.clone().attempt(|line| line.number().filter(|_| line.word(CELL_WORDS))).is_some();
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
    line.word(Words("my", "我的", ""));
    line.word(Words("# cell", "第", ""));
    let number = line.number()?;
    line.word(Words("", "号 号地 号格 格", "號 號地 號格"));
    Some(number)
}

const CELL_WORDS: Words = Words("cell cells step steps", "格 步", "");

/// A direction may stand before or after the number, but not both.
fn distance(line: &mut Lexer) -> Option<i64> {
    let signs = [
        (Words("- back behind", "负 后 后面 后方 身后", "負 後 後面 後方 身後"), -1),
        (Words("+ ahead forward", "前 前面 前方", ""), 1),
    ];
    line.word(Words("", "在 往 向 到", ""));
    let before = line.choice(signs);
    // With no direction, 第3格 may be the cell of that number.
    if line.symbol('第') && before.is_none() {
        return None;
    }
    let cells = i64::from(line.number()?);
    line.word(CELL_WORDS);
    // 3格后 is three cells on, as 3天后 is three days on, so only English may end in a direction.
    let after = || {
        line.choice([
            (Words("back behind", "", ""), -1),
            (Words("ahead forward away", "处", "處"), 1),
        ])
    };
    Some(before.or_else(after).unwrap_or(1) * cells)
}
