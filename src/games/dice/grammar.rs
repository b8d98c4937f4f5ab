//! How moves are typed.

use super::bidding::Style;
use super::moves::Move;
use super::rules::Dice;
use super::view::View;
use crate::command::{Lexer, Words};
use crate::games::contract::{Grammar, ParsedMove, Typist};
use crate::games::shared::bluffing_grammar::{
    ACCUSATION, CHALLENGE, challenge_in_context, parse_challenge,
};
use crate::text::Phrase;

const BID: Words = Words("bid raise raise_to", "喊 叫 报 加到 han", "報");
const MORE: Words = Words("+", "加", "");
const ONE_MORE: Words = Words("one_more", "加一 再加一 再加一个", "再加一個");
const TIMES: Words = Words("x * of , - /", "个 颗 粒 ge", "個 顆");
const PLURALS: [&str; 6] = ["ones aces", "twos", "threes", "fours", "fives", "sixes"];
const PURE: Words = Words("pure zhai", "斋 栽 摘 宅", "齋");
const WILD: Words = Words("wild fly fei", "飞 破 破斋 不斋", "飛 破齋 不齋");
const DOUBLE: Words = Words("double", "", "");
/// In the standard game it is one more word for a challenge.
const SPLIT: Words = Words("", "劈 pi", "");

/// The challenge, as `legal` spells it.
const AS_LISTED: &str = "challenge";

const NOT_A_BID: Phrase = Phrase(
    "A bid is two numbers: how many dice, then which face.",
    "喊数要两个数：先说几个，再说几点。",
    "喊數要兩個數字：先說幾個，再說幾點。",
);
pub const NOT_BAR_DICE: Phrase = Phrase(
    "That belongs to the dice of Chinese bars (style=bar). This table has plain bids only.",
    "“斋”和“飞”是大话骰的喊法，这一桌只喊几个几。",
    "「齋」和「飛」是大話骰的喊法，這一桌只喊幾個幾。",
);

impl Grammar for Dice {
    const NAME: Words = Words(
        "dice liar\"s_dice liars_dice liar_dice bar_dice dahuashai",
        "骰子 劈骰子 色子 筛子 大话骰 大话色 大话骰子 骗子骰 骗子骰子 touzi shaizi",
        "骰子 劈骰子 大話骰 吹牛 大話骰子 吹牛骰 篩子 騙子骰 騙子骰子",
    );
    const MOVE_WORDS: &'static [Words] =
        &[CHALLENGE, ACCUSATION, BID, ONE_MORE, DOUBLE, PURE, WILD];

    fn parse(line: Lexer) -> ParsedMove<Move> {
        if line.at_digit() {
            return bid(line);
        }
        if line.remaining() == AS_LISTED {
            return ParsedMove::Move(Move::Challenge);
        }
        if line.is_one_of(DOUBLE) {
            return ParsedMove::Move(Move::Double);
        }
        match line.whole(more) {
            Some(dice) => ParsedMove::Move(Move::More(dice)),
            None => parse_challenge(line, Move::Challenge).unwrap_or_else(|| bid(line)),
        }
    }

    fn parse_in_context(view: &View, line: Lexer, typist: &Typist) -> Option<ParsedMove<Move>> {
        // Nearly every line is one of these, and trying each word on them costs a tenth of a move.
        let is_plain_bid =
            line.at_digit() && line.remaining().ends_with(|c: char| c.is_ascii_digit());
        if is_plain_bid || line.remaining() == AS_LISTED {
            return None;
        }
        let is_split = view.style == Style::Bar && line.clone().word(SPLIT);
        let challenge = if is_split { Move::Double } else { Move::Challenge };
        match (Self::parse(line), view.style) {
            (ParsedMove::Move(Move::Marked { count, face, .. }), Style::Standard) => {
                Some(ParsedMove::Malformed(NOT_BAR_DICE, Some(Move::Bid { count, face })))
            }
            (ParsedMove::Move(Move::Challenge), _) if is_split => Some(ParsedMove::Move(challenge)),
            _ => challenge_in_context(line, view.bid.map(|bid| bid.seat), typist, challenge),
        }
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
    let pure_before = if line.at_digit() { None } else { pure(&mut line) };
    let (count, is_measured) = match line.number() {
        Some(count) if line.word(TIMES) || line.at_space() => (count, true),
        // 一对五 is a count too, though it begins with a number.
        Some(1) if line.word(Words("", "对", "對")) => (2, true),
        Some(count) => (count, false),
        None => match line.count() {
            // 对 alone begins many words.
            Some(count @ 2..) if face(&mut line.clone()).is_some() => (count, true),
            _ if announced || (pure_before.is_some() && line.at_end()) => {
                return ParsedMove::Malformed(NOT_A_BID, None);
            }
            _ => return ParsedMove::Foreign,
        },
    };
    if !is_measured && !announced && line.at_letter() {
        return ParsedMove::Foreign;
    }
    let Some(face) = face(&mut line).filter(|_| is_measured) else {
        return ParsedMove::Malformed(NOT_A_BID, Some(Move::Bid { count, face: 0 }));
    };
    let pure_after = if line.at_end() { None } else { pure(&mut line) };
    match (pure_before, pure_after) {
        (None, None) if line.at_end() => ParsedMove::Move(Move::Bid { count, face }),
        (Some(pure), None) | (None, Some(pure)) if line.at_end() => {
            ParsedMove::Move(Move::Marked { count, face, pure })
        }
        _ => ParsedMove::Malformed(NOT_A_BID, Some(Move::Bid { count, face })),
    }
}

/// `false` for a word that makes the bid wild.
fn pure(line: &mut Lexer) -> Option<bool> {
    line.attempt(|line| {
        line.skip_any(" ,");
        line.choice([(PURE, true), (WILD, false)])
    })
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
