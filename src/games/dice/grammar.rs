//! How moves are typed.

use super::rules::{Dice, Move};
use crate::command::{Lexer, Words};
use crate::games::contract::{Grammar, ParsedMove};
use crate::games::shared::bluffing::CHALLENGE;
use crate::text::Phrase;

const BID: Words = Words("bid raise", "喊 叫", "喊 叫");
const ONE_MORE: Words = Words("+1 +一", "加一 加1 加一个 加1个", "加一 加1 加一個 加1個");
const TIMES: Words = Words("x * of", "个 颗 粒", "個 顆 粒");
const PLURALS: [&str; 6] = ["ones aces", "twos", "threes", "fours", "fives", "sixes"];

const NOT_A_BID: Phrase = Phrase(
    "A bid is two numbers: how many dice, then which face.",
    "喊数要两个数：先说几个，再说几点。",
    "喊數要兩個數字：先說幾個，再說幾點。",
);

impl Grammar for Dice {
    const NAME: Words = Words("dice", "骰子 劈骰子 色子 大话骰", "骰子 劈骰子 大話骰 吹牛");
    const MOVE_WORDS: &'static [Words] = &[CHALLENGE, BID, ONE_MORE];

    fn parse(mut line: Lexer) -> ParsedMove<Move> {
        if let Some(play) = line.choice([(CHALLENGE, Move::Challenge), (ONE_MORE, Move::OneMore)]) {
            return if line.at_end() { ParsedMove::Move(play) } else { ParsedMove::Foreign };
        }
        let announced = line.word(BID);
        let Some(count) = line.number() else {
            return if announced { ParsedMove::Malformed(NOT_A_BID) } else { ParsedMove::Foreign };
        };
        match face(&mut line) {
            Some(face) if line.at_end() => ParsedMove::Move(Move::Bid { count, face }),
            _ => ParsedMove::Malformed(NOT_A_BID),
        }
    }
}

fn face(line: &mut Lexer) -> Option<u32> {
    if !(line.word(TIMES) || line.at_space()) {
        return None;
    }
    let plural = line.choice(PLURALS.into_iter().map(|word| Words(word, "", "")).zip(1..));
    let face = plural.or_else(|| line.number())?;
    line.word(Words("s \"s", "点", "點"));
    Some(face)
}
