//! How a challenge is typed, in both bluffing games.

use crate::command::{Lead, Lexer, Words};
use crate::games::contract::{ParsedMove, Seat, Typist};
use crate::text::Phrase;

pub const CHALLENGE: Words = Words(
    "challenge call doubt",
    "开 劈 质疑 不信 开盅 开蛊 开牌 抓 kai pi buxin",
    "開 劈 質疑 不信 開盅 開蠱 開牌 抓",
);
/// These challenge when said of another, and not after "I".
pub const ACCUSATION: Words =
    Words("liar bluff lie lying bluffing bullshit", "说谎 撒谎 骗人", "說謊 撒謊 騙人");
/// It is also a name for dice, which a program may have sent to mean `look`.
const BOAST: Words = Words("", "吹牛", "");
const YOU_ARE: Words =
    Words("you you\"re you\"re_a you_are that\"s_a", "你 他 她 你在 他在 她在", "妳");
const YOU: Words = Words("you it him her your_bluff bs bullshit", "你 他 她 上家", "妳");
const PASS: Words = Words("pass", "过 不要 要不起 不出 不跟", "過");

const NO_PASS: Phrase = Phrase(
    "There is no pass in this game: on your turn you must move.",
    "这个游戏不能过，轮到你就得出手。",
    "這個遊戲不能過，輪到你就得出手。",
);
const NOT_THE_LAST: Phrase = Phrase(
    "You can challenge only the player just before you, on your turn.",
    "只能在轮到你时质疑上家。",
    "只能在輪到你時質疑上家。",
);

/// A challenge, or a try at passing. `None` for any other line.
pub fn parse_challenge<M>(mut line: Lexer, challenge: M) -> Option<ParsedMove<M>> {
    if line.is_one_of(PASS) {
        return Some(ParsedMove::Malformed(NO_PASS, None));
    }
    if line.word(CHALLENGE) {
        line.word(YOU);
        if line.symbol('@') {
            return Some(ParsedMove::Malformed(NOT_THE_LAST, None));
        }
    } else {
        let is_of_another = line.word(YOU_ARE);
        let accuses = line.word(ACCUSATION) || (is_of_another && line.word(BOAST));
        if !accuses || (!is_of_another && line.lead() == Lead::Intent) {
            return None;
        }
    }
    line.at_end().then_some(ParsedMove::Move(challenge))
}

/// A challenge that takes knowing the table: one that names the last to move, or a bare 吹牛.
pub fn challenge_in_context<M>(
    mut line: Lexer,
    last: Option<Seat>,
    typist: &Typist,
    challenge: M,
) -> Option<ParsedMove<M>> {
    let last = &typist.occupants.get(last?.index())?.name;
    let is_meant = if line.choice([(CHALLENGE, true), (BOAST, false)])? {
        line.symbol('@');
        let named = line.rest().trim_end_matches(['!', '！', '。']);
        !named.is_empty() && last.answers_to(named)
    } else {
        typist.reads_text && line.lead() != Lead::Intent && line.at_end()
    };
    is_meant.then_some(ParsedMove::Move(challenge))
}
