//! What a line means at the open prompt: in the shop and the two houses, a thing's name chooses it.

use super::landing::{BLESSING_TURNS, GIFT_CASH, GIFT_POINTS, LULL};
use super::moves::Move;
use super::options::CHARACTERS;
use super::view::{Phase, View};
use super::words::{BLOCK, BOMB, ROBOT, answer};
use crate::command::{Lexer, Verb, Words};
use crate::games::contract::ParsedMove;
use crate::text::Phrase;

/// Each list is in the order of its numbers, from 1.
const TOOLS: [Words; 3] = [BLOCK, ROBOT, BOMB];
const GIFT_WORDS: [Words; 3] = [
    Words("cash bonus money", "奖金 现金 钱 jiangjin", "獎金 現金 錢"),
    Words("points", "点数卡 点数 点卡 dianshu", "點數卡 點數 點卡"),
    Words("blessing bless no_tolls", "福神 财神 免过路费 fushen", "福神 財神 免過路費"),
];
const SPELLS: [Words; 3] = [
    Words("upgrade raise", "升级 免费升级", "升級 免費升級"),
    Words("sleep to_sleep", "催眠 昏睡 睡觉", "催眠 昏睡 睡覺"),
    Words("teleport shop tool_shop", "传送 道具屋 去道具屋", "傳送"),
];
/// A line that holds one of these is still making up its mind.
const DOUBT: Words = Words("? which what how wait", "吗 呢 哪 什么 啥 怎么 等", "嗎 什麼 怎麼");

const ONE_GIFT: Phrase = Phrase(
    "Name just one gift, or its number.",
    "只能挑一件，写编号或名字都行。",
    "只能挑一件，寫編號或名稱都行。",
);

const ONE_TOOL: Phrase =
    Phrase("Buy one tool at a time.", "道具请一个一个买。", "道具請一個一個買。");

pub fn parse(
    view: &View,
    line: Lexer,
    reads_text: bool,
    is_a_move: impl Fn() -> bool,
) -> Option<ParsedMove<Move>> {
    let is = |words| line.is_one_of(words);
    let is_going = || reads_text && is(Words("", "走了", ""));
    let leaves = || {
        is(Verb::Leave.spec().words)
            || matches!(line.whole(answer), Some(Move::No | Move::Finish))
            || (reads_text && is(Words("exit", "出去", "")))
            || is_going()
    };
    let item = |labels: [Words; 3]| {
        line.whole(|line| line.menu_item(|line| line.choice(labels.into_iter().zip(1..))))
    };
    let play = match view.phase {
        Phase::Move if reads_text && is(Words("dice go", "骰子 色子", "")) => Move::Roll,
        // It is as likely a goodbye as a roll.
        Phase::Move if is_going() => return Some(ParsedMove::Foreign),
        Phase::Move | Phase::Buy | Phase::Upgrade => return None,
        Phase::Shop if leaves() => Move::Finish,
        Phase::Gift | Phase::Magic if leaves() => Move::Choose(0),
        Phase::Shop if line.whole(several_tools).is_some() => {
            return Some(ParsedMove::Malformed(ONE_TOOL, None));
        }
        Phase::Shop => Move::Choose(item(TOOLS).or_else(|| line.whole(tool_by_its_mark))?),
        Phase::Magic => Move::Choose(
            item(SPELLS).or_else(|| line.whole(|line| line.menu_item(|line| lull(view, line))))?,
        ),
        Phase::Gift => match line.whole(gift_by_its_worth).or_else(|| item(GIFT_WORDS)) {
            Some(number @ 1..=3) => Move::Choose(number),
            _ if reads_text && is_a_move() => Move::Choose(0),
            number => Move::Choose(number?),
        },
    };
    Some(ParsedMove::Move(play))
}

/// Any other answer gives up the gift, unless it is a question or nearly names one: then the player is asked
/// again.
pub fn wrong_answer_for_a_gift(mut line: Lexer) -> ParsedMove<Move> {
    let mut names = GIFT_WORDS.into_iter().flat_map(Words::spellings);
    let letters = line.clone().letters();
    let mut is_unclear = names
        .any(|(name, _)| name.chars().count() > 1 && strsim::osa_distance(&letters, name) == 1);
    while !is_unclear && !line.at_end() {
        is_unclear = GIFT_WORDS.into_iter().chain([DOUBT]).any(|words| line.word(words))
            || line.attempt(gift_by_its_worth).is_some()
            || matches!(line.number(), Some(1..=3));
        line.skip_word();
    }
    match is_unclear || line.is_question() {
        true => ParsedMove::Malformed(ONE_GIFT, None),
        false => ParsedMove::Move(Move::Choose(0)),
    }
}

/// `2000元`, `200 points`, `5轮免过路费`.
fn gift_by_its_worth(line: &mut Lexer) -> Option<u32> {
    let amount = line.amount()?;
    let named = line.choice(GIFT_WORDS.into_iter().zip(1..));
    match named {
        None | Some(1) if i64::from(amount) == GIFT_CASH => Some(1),
        None | Some(2) if u64::from(amount) == GIFT_POINTS => Some(2),
        Some(3) if amount == u32::from(BLESSING_TURNS) => Some(3),
        _ => None,
    }
}

fn tool_by_its_mark(line: &mut Lexer) -> Option<u32> {
    line.choice([(Words("#", "", ""), 1), (Words("@", "", ""), 3)])
}

fn several_tools(line: &mut Lexer) -> Option<()> {
    line.word(Words("buy", "买 要 来", "買 來"));
    line.count().filter(|&count| count > 1)?;
    line.choice(TOOLS.map(|words| (words, ())))
}

/// The rival's name, as in `让阿土伯昏睡` and `sleep Ah Tu`.
fn lull(view: &View, line: &mut Lexer) -> Option<u32> {
    let (sleep, rival) = (SPELLS[LULL as usize - 1], view.player(view.rival_to_lull()?));
    line.attempt(|line| {
        line.choice([(sleep, ()), (Words("put", "让", "讓"), ())]);
        let named = line.character(&CHARACTERS)?;
        line.word(sleep);
        (named as usize == rival.character() + 1).then_some(LULL)
    })
}
