//! What only bar dice has to say.

use super::names::spell;
use crate::command::Words;
use crate::games::contract::{Variant, VariantPage};
use crate::games::dice::bidding::{Bidding, Claim, Cup, MOST_WORTH, Style};
use crate::text::{Lang, Phrase, tr};

const RULES: Phrase = Phrase(
    "Everyone has five hidden dice and three bottles. Faces rank 2 3 4 5 6 1.\n\
     Bid on all the dice together. A bid is wild (ones count as its face) or pure\n\
     (they do not). A bid on ones is pure.\n\
     Open pure with at least one die for each player, or wild with one more.\n\
     A plain raise keeps the last bid's kind: more dice, or a higher face.\n\
     After a wild bid, any pure one of at least that count may follow.\n\
     After a pure bid, a wild one needs twice the count.\n\
     A cup of five different faces counts 0. One whose dice all count is worth 6,\n\
     or 7 if they all show the face.\n\
     Whoever loses a challenge drinks a bottle, or two after a double.\n\
     The last one with a bottle left wins.",
    "每人五颗骰子、三瓶毒药。点数从小到大是 2 3 4 5 6 1。\n\
     轮流喊全场有几个几，1点万能；喊“斋”则1点不算，喊1点本身就是斋。\n\
     起喊：斋至少是在场人数，不斋要再多一个。\n\
     不说斋也不说飞，就跟着上家的喊法：个数更多，或者点数更大。\n\
     上家没斋，你可以用同样的个数喊斋，点数随意。\n\
     上家斋了，想让1点重新万能就得“飞”，个数至少翻倍。\n\
     五颗都不一样是顺子，算0个。五颗全算上是豹子，算6个；不靠1点的纯豹算7个。\n\
     “开”，输的人喝一瓶；“劈”，输的人喝两瓶。\n\
     喝完出局，留到最后的人获胜。",
    "每人五顆骰子、三瓶毒藥。點數由小到大是 2 3 4 5 6 1。\n\
     輪流喊全場有幾個幾，1點萬用；喊「齋」則1點不算，喊1點本身就是齋。\n\
     起喊：齋至少是在場人數，不齋要再多一個。\n\
     不說齋也不說飛，就跟著上家的喊法：個數更多，或是點數更大。\n\
     上家沒齋，你可以用同樣的個數喊齋，點數隨意。\n\
     上家齋了，想讓1點重新萬用就得「飛」，個數至少加倍。\n\
     五顆都不一樣是順子，算0個。五顆全算上是豹子，算6個；不靠1點的純豹算7個。\n\
     「開」，輸的人喝一瓶；「劈」，輸的人喝兩瓶。\n\
     喝完出局，撐到最後的人獲勝。",
);

const MOVES: &[(Phrase, Phrase)] = &[
    (
        Phrase("4x5", "4个5", "4個5"),
        Phrase(
            "bid four 5s, of the last bid's kind",
            "喊四个5，斋不斋跟上家",
            "喊四個5，齋不齋跟上家",
        ),
    ),
    (Phrase("4x5 pure", "4个5斋", "4個5齋"), Phrase("ones do not count", "1点不算", "1點不算")),
    (
        Phrase("8x5 wild", "8个5飞", "8個5飛"),
        Phrase("ones count again", "破斋，1点重新万能", "破齋，1點重新萬用"),
    ),
    (
        Phrase("+1", "加一", "加一"),
        Phrase("bid one more of the same", "点数不变，多喊一个", "點數不變，多喊一個"),
    ),
    (Phrase("challenge", "开", "開"), Phrase("call the last bid a lie", "质疑上家", "質疑上家")),
    (
        Phrase("double", "劈", "劈"),
        Phrase("the same, for two bottles", "质疑上家，赌两瓶", "質疑上家，賭兩瓶"),
    ),
];

pub const VARIANT: Variant = Variant {
    name: Words("bar_dice dahuashai", "大话骰 大话色 大话骰子", "大話骰 吹牛 大話骰子 吹牛骰"),
    setting: ("style", "bar"),
    title: Phrase("Bar Dice", "大话骰", "大話骰"),
    page: VariantPage::Own { rules: RULES, moves: MOVES, ignored_option: "wild" },
};

/// Why the claim cannot follow, and the least that could.
pub fn too_low(claim: Claim, bidding: Bidding, lang: Lang) -> String {
    let least = bidding.least_count(claim.face, claim.wild);
    let Some(last) = bidding.last else {
        let pure = bidding.least_count(claim.face, false);
        let wild = pure + 1;
        return tr!(
            lang,
            "An opening bid is at least {wild} dice, or {pure} if it is pure.",
            "起喊至少{wild}个，喊斋至少{pure}个。",
            "起喊至少{wild}個，喊齋至少{pure}個。"
        );
    };
    match (spell(last, Style::Bar, lang), last.wild, claim.wild) {
        (last, true, false) => tr!(
            lang,
            "After {last}, a pure bid needs at least {least} dice.",
            "上家是{last}，喊斋至少要{least}个。",
            "上家是{last}，喊齋至少要{least}個。"
        ),
        (last, false, true) => tr!(
            lang,
            "After {last}, a wild bid needs twice the count: {least} dice.",
            "上家是{last}，飞要翻倍，至少{least}个。",
            "上家是{last}，飛要加倍，至少{least}個。"
        ),
        (last, ..) => tr!(
            lang,
            "You must beat {last}: more dice, or as many with a higher face (1 is highest).",
            "必须比{last}大：个数更多，或者个数相同、点数更大（1点最大）。",
            "必須比{last}大：個數更多，或是個數相同、點數更大（1點最大）。",
        ),
    }
}

/// What a cup counts for, with the reason if it is not just its dice.
pub fn worth(cup: Cup, worth: u8, lang: Lang) -> String {
    match worth {
        _ if cup.is_straight() => tr!(lang, "0 (a straight)", "0个（顺子）", "0個（順子）"),
        MOST_WORTH => tr!(lang, "7 (five of the face)", "7个（纯豹）", "7個（純豹）"),
        6 => tr!(lang, "6 (all five count)", "6个（豹子）", "6個（豹子）"),
        _ => tr!(lang, "{worth}", "{worth}个", "{worth}個"),
    }
}
