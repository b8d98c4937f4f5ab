//! How moves are typed.

use super::card::Card;
use super::moves::Move;
use super::rules::Duel;
use crate::command::{Lexer, Words};
use crate::games::contract::{Grammar, ParsedMove};
use crate::text::Phrase;

const PLAY: Words =
    Words("play use take give", "出 用 使用 选 打 打出 给 抢 换", "出 用 使用 選 給 搶 換");
const PASS: Words = Words(
    "pass skip none done end_turn end_my_turn let_it_happen",
    "过 不出 不出牌 跳过 结束 结束回合 回合结束 不抵挡 不挡 不防",
    "過 不出 跳過 結束 結束回合 回合結束 不抵擋 不擋",
);

/// The cards' names in the order of their ids, then the other words.
pub const WORDS: &[Words] = &[
    Words("attack", "攻击 gongji", "攻擊"),
    Words("defend", "防御 防守 fangyu", "防禦"),
    Words("heal", "治愈 治疗 回血", "治癒 治療"),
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

    fn parse(line: Lexer) -> ParsedMove<Move> {
        let by_name = |line: &mut Lexer| {
            line.choice(WORDS.iter().copied().zip(Card::all().map(Card::id).chain([0])))
        };
        let mut after_verb = line;
        let announced = !line.at_digit() && after_verb.word(PLAY);
        match line
            .whole(|line| line.menu_item(by_name))
            .or_else(|| after_verb.whole(|line| line.menu_item(by_name)))
        {
            Some(0) => ParsedMove::Move(Move::Pass),
            Some(id) => ParsedMove::Move(Move::Card(id)),
            None if line.at_digit() => ParsedMove::Malformed(ONE_CARD, None),
            None if (announced || by_name(&mut after_verb).is_some())
                && !after_verb.at_letter() =>
            {
                ParsedMove::Malformed(ONE_CARD, None)
            }
            None => ParsedMove::Foreign,
        }
    }
}
