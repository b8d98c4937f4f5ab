//! How moves are typed.

use super::card::Card;
use super::moves::Move;
use super::rules::Duel;
use crate::command::{Lexer, Words};
use crate::games::contract::{Grammar, ParsedMove};
use crate::text::Phrase;

const PLAY: Words = Words("play use take", "出 用 使用 选", "出 用 使用 選");
const PASS: Words = Words("pass skip", "过 不出 跳过", "過 不出 跳過");

/// The cards' names in the order of their ids, then the other words.
pub const WORDS: &[Words] = &[
    Words("attack", "攻击", "攻擊"),
    Words("defend", "防御", "防禦"),
    Words("heal", "治愈", "治癒"),
    Words("supply", "补给", "補給"),
    Words("rob", "强夺 抢夺", "強奪 搶奪"),
    Words("surprise", "奇袭", "奇襲"),
    Words("trade", "交易", "交易"),
    Words("aware", "洞悉", "洞悉"),
    Words("plan", "妙策", "妙策"),
    Words("bless", "加护", "加護"),
    Words("sweep", "扫射", "掃射"),
    Words("poison", "剧毒", "劇毒"),
    Words("curse", "诅咒", "詛咒"),
    Words("counter", "反制", "反制"),
    Words("chaos", "狂乱", "狂亂"),
    Words("reverse", "逆转", "逆轉"),
    PASS,
    PLAY,
];

const ONE_CARD: Phrase = Phrase(
    "Name one card, by its number or its name; 0 is none.",
    "一次选一张牌，写编号或牌名都行；0是不出。",
    "一次選一張牌，寫編號或牌名都行；0是不出。",
);

impl Grammar for Duel {
    const NAME: Words = Words("duel", "对决 决斗", "對決 決鬥");
    const MOVE_WORDS: &'static [Words] = WORDS;

    fn parse(mut line: Lexer) -> ParsedMove<Move> {
        let announced = line.word(PLAY);
        let names = WORDS.iter().copied().zip(Card::all().map(Move::from).chain([Move::Pass]));
        let numbered = |id| if id == 0 { Move::Pass } else { Move::Card(id) };
        match line.choice(names).or_else(|| line.number().map(numbered)) {
            Some(play) if line.at_end() => ParsedMove::Move(play),
            None if !announced => ParsedMove::Foreign,
            _ => ParsedMove::Malformed(ONE_CARD),
        }
    }
}
