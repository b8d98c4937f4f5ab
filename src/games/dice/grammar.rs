//! How moves are typed.

use super::rules::{Dice, Move, View};
use crate::command::{Lexer, Words};
use crate::games::contract::{Grammar, ParsedMove, Typist};
use crate::games::shared::bluffing_words::{
    ACCUSATION, CHALLENGE, challenge_in_context, parse_challenge,
};
use crate::text::Phrase;

const BID: Words = Words("bid raise raise_to", "喊 叫 报 加到 han", "報");
const MORE: Words = Words("+", "加", "");
const ONE_MORE: Words = Words("one_more", "加一 再加一 再加一个", "再加一個");
const TIMES: Words = Words("x * of , - /", "个 颗 粒 ge", "個 顆");
const PLURALS: [&str; 6] = ["ones aces", "twos", "threes", "fours", "fives", "sixes"];
const BAR_BID: Words = Words("pure", "斋 栽 摘 飞 zhai", "齋 飛");

const NOT_A_BID: Phrase = Phrase(
    "A bid is two numbers: how many dice, then which face.",
    "喊数要两个数：先说几个，再说几点。",
    "喊數要兩個數字：先說幾個，再說幾點。",
);
const NOT_BAR_DICE: Phrase = Phrase(
    "Pure and wild bids belong to the dice game of Chinese bars. This table has plain bids only.",
    "“斋”和“飞”是大话骰的喊法，这一桌只喊几个几。",
    "「齋」和「飛」是大話骰的喊法，這一桌只喊幾個幾。",
);

impl Grammar for Dice {
    const NAME: Words = Words(
        "dice liar\"s_dice liars_dice liar_dice",
        "骰子 劈骰子 色子 筛子 大话骰 骗子骰 骗子骰子 touzi shaizi",
        "骰子 劈骰子 大話骰 吹牛 篩子 騙子骰 騙子骰子",
    );
    const MOVE_WORDS: &'static [Words] = &[CHALLENGE, ACCUSATION, BID, ONE_MORE];

    fn parse(line: Lexer) -> ParsedMove<Move> {
        if line.at_digit() {
            return bid(line);
        }
        match line.whole(more) {
            Some(dice) => ParsedMove::Move(Move::More(dice)),
            None => parse_challenge(line, Move::Challenge).unwrap_or_else(|| bid(line)),
        }
    }

    fn parse_in_context(view: &View, line: Lexer, typist: &Typist) -> Option<ParsedMove<Move>> {
        if line.at_digit() {
            return None;
        }
        challenge_in_context(line, view.bid.map(|bid| bid.seat), typist, Move::Challenge)
    }
}

fn more(line: &mut Lexer) -> Option<u32> {
    match line.choice([(ONE_MORE, true), (MORE, false)])? {
        true => {
            line.word(Words("", "个", "個"));
            Some(1)
        }
        false => line.count().or_else(|| line.number()),
    }
}

fn bid(mut line: Lexer) -> ParsedMove<Move> {
    let announced = !line.at_digit() && line.word(BID);
    let is_bar_bid = !line.at_digit() && line.word(BAR_BID);
    let (count, is_measured) = match line.number() {
        Some(count) if line.word(TIMES) || line.at_space() => (count, true),
        // 一对五 is a count too, though it begins with a number.
        Some(1) if line.word(Words("", "对", "對")) => (2, true),
        Some(count) => (count, false),
        None => match line.count() {
            // 对 alone begins many words.
            Some(count @ 2..) if face(&mut line.clone()).is_some() => (count, true),
            _ if announced => return ParsedMove::Malformed(NOT_A_BID, None),
            _ => return ParsedMove::Foreign,
        },
    };
    if !is_measured && !announced && line.at_letter() {
        return ParsedMove::Foreign;
    }
    let Some(face) = face(&mut line).filter(|_| is_measured) else {
        return ParsedMove::Malformed(NOT_A_BID, Some(Move::Bid { count, face: 0 }));
    };
    let bid = Move::Bid { count, face };
    if line.at_end() && !is_bar_bid {
        ParsedMove::Move(bid)
    } else if is_bar_bid || line.word(BAR_BID) {
        ParsedMove::Malformed(NOT_BAR_DICE, Some(bid))
    } else {
        ParsedMove::Malformed(NOT_A_BID, Some(bid))
    }
}

fn face(line: &mut Lexer) -> Option<u32> {
    let face = line
        .number()
        .or_else(|| line.choice(PLURALS.into_iter().map(|word| Words(word, "", "")).zip(1..)))?;
    if !line.at_end() {
        line.word(Words("s \"s", "点", "點"));
    }
    Some(face)
}
