//! The rules, the moves and the options, as `rules` and `help` show them.

use super::bar;
use crate::games::contract::About;
use crate::games::dice::options::{BOTTLES, STYLE, WILD};
use crate::text::Phrase;

const RULES: Phrase = Phrase(
    "Everyone has five hidden dice and two bottles of poison.\n\
     In turn, bid on all the dice together: 4x5 means \"at least four 5s\".\n\
     Each bid must be higher: more dice, or as many with a higher face.\n\
     Don't believe the last bid? Challenge it, and all dice are shown.\n\
     If the bid holds, the challenger drinks; if not, the bidder does.\n\
     The second bottle puts you out. The last one in wins.",
    "每人五颗骰子，只有自己看得到；面前还有两瓶毒药。\n\
     大家轮流喊数，“4个5”就是说全场至少有四颗5点。\n\
     必须比上家大：个数更多，或者个数相同、点数更大。\n\
     不信上家就“开”，所有人亮出骰子。\n\
     数够了，开的人喝一瓶；不够，喊的人喝一瓶。\n\
     喝完两瓶出局，留到最后的人获胜。",
    "每人五顆骰子，只有自己看得到；面前還有兩瓶毒藥。\n\
     大家輪流喊數，「4個5」就是說全場至少有四顆5點。\n\
     必須比上家大：個數更多，或是個數相同、點數更大。\n\
     不相信上家就「開」，所有人亮出骰子。\n\
     數量夠，開的人喝一瓶；不夠，喊的人喝一瓶。\n\
     喝完兩瓶出局，撐到最後的人獲勝。",
);

pub const ABOUT: About = About {
    title: Phrase("Liar's Dice", "骰子", "骰子"),
    pitch: Phrase(
        "bluff about hidden dice; the loser drinks poison",
        "摇骰喊数，输了喝毒药",
        "搖骰喊數，輸了喝毒藥",
    ),
    rules: RULES,
    moves: &[
        (
            Phrase("4x5", "4个5", "4個5"),
            Phrase(
                "bid: the table holds at least four 5s",
                "喊数：全场至少四颗5点",
                "喊數：全場至少四顆5點",
            ),
        ),
        (
            Phrase("+1", "加一", "加一"),
            Phrase("bid one more of the same face", "点数不变，多喊一个", "點數不變，多喊一個"),
        ),
        (
            Phrase("challenge", "开", "開"),
            Phrase("call the last bid a lie", "质疑上家", "質疑上家"),
        ),
    ],
    options: &[WILD, STYLE, BOTTLES],
    variants: &[bar::VARIANT],
    bounded: &[],
    unbounded_note: None,
    in_tournaments: &[],
    practice: None,
    characters: &[],
    questions: &[],
    redraws: false,
    pauses: true,
};
