use std::array::from_fn;
use std::fmt;
use std::sync::LazyLock;

use super::rules::{Claim, Dice};
use crate::command::{Lexer, Words};
use crate::games::Parsed;
use crate::games::bluffing::CHALLENGE;
use crate::games::contract::Grammar;
use crate::text::Phrase;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    Bid {
        count: u32,
        face: u32,
    },
    /// The last bid's face, one more.
    OneMore,
    Challenge,
}

const BID: Words = Words("bid raise", "喊 叫", "喊 叫");
const ONE_MORE: Words = Words("+1 +一", "加一 加1 加一个 加1个", "加一 加1 加一個 加1個");
const TIMES: Words = Words("x * of", "个 颗 粒", "個 顆 粒");
const PLURALS: [&str; 6] = ["ones aces", "twos", "threes", "fours", "fives", "sixes"];

static SPELLINGS: LazyLock<[[String; 7]; 21]> =
    LazyLock::new(|| from_fn(|count| from_fn(|face| format!("{count}x{face}"))));

const NOT_A_BID: Phrase = Phrase(
    "A bid is two numbers: how many dice, then which face.",
    "喊数要两个数：先说几个，再说几点。",
    "喊數要兩個數字：先說幾個，再說幾點。",
);

impl Grammar for Dice {
    const NAME: Words = Words("dice", "骰子 劈骰子 色子 大话骰", "骰子 劈骰子 大話骰 吹牛");
    const MOVE_WORDS: &'static [Words] = &[CHALLENGE, BID, ONE_MORE];

    fn parse(mut line: Lexer) -> Parsed<Move> {
        if let Some(play) = line.choice([(CHALLENGE, Move::Challenge), (ONE_MORE, Move::OneMore)]) {
            return if line.at_end() { Parsed::Move(play) } else { Parsed::Foreign };
        }
        let announced = line.word(BID);
        let Some(count) = line.number() else {
            return if announced { Parsed::Malformed(NOT_A_BID) } else { Parsed::Foreign };
        };
        match face(&mut line) {
            Some(face) if line.at_end() => Parsed::Move(Move::Bid { count, face }),
            _ => Parsed::Malformed(NOT_A_BID),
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

impl From<Claim> for Move {
    fn from(claim: Claim) -> Move {
        Move::Bid { count: claim.count.into(), face: claim.face.into() }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            // A prompt lists up to 120 of these, and formatting their numbers was a tenth of a move's cost.
            &Move::Bid { count, face } => {
                match SPELLINGS.get(count as usize).and_then(|it| it.get(face as usize)) {
                    Some(spelling) => f.write_str(spelling),
                    None => write!(f, "{count}x{face}"),
                }
            }
            Move::OneMore => f.write_str("+1"),
            Move::Challenge => f.write_str("challenge"),
        }
    }
}
