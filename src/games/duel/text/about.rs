//! The duel's entry in the menu, and what each card does.

use crate::games::contract::About;
use crate::games::duel::card::Card;
use crate::games::duel::options::{CHARACTER, CHARACTERS, LIFE};
use crate::text::Phrase;

const RULES: Phrase = Phrase(
    "Each has 20 life, a deck of 50 and three cards in hand. On your turn you draw\n\
     one card, suffer your poison, and play one card or pass. You lose at 0 life,\n\
     or when you must draw from an empty deck.\n\
     A strike (attack, surprise, sweep) can be answered: defend cancels it, aware\n\
     cancels it and draws a card, and counter turns it on the attacker.\n\
     Aware also stops a robbery.",
    "双方各有20点生命、一副50张的牌组和3张手牌。轮到你时先抽一张牌，结算中毒，\n\
     再出一张牌或不出。生命归零，或该抽牌时牌组已空，就输了。\n\
     攻击、奇袭、扫射可以应对：防御能挡下，洞悉能挡下并抽一张，反制能反弹给对手。\n\
     洞悉还能挡下强夺。",
    "雙方各有20點生命、一副50張的牌組和3張手牌。輪到你時先抽一張牌，結算中毒，\n\
     再出一張牌或不出。生命歸零，或該抽牌時牌組已空，就輸了。\n\
     攻擊、奇襲、掃射可以應對：防禦能擋下，洞悉能擋下並抽一張，反制能反彈給對手。\n\
     洞悉還能擋下強奪。",
);

pub const ABOUT: About = About {
    title: Phrase("Duel", "对决", "對決"),
    pitch: Phrase(
        "a card fight for two, to the last point of life",
        "双人卡牌对战，打到最后一滴血",
        "雙人卡牌對戰，打到最後一滴血",
    ),
    rules: RULES,
    moves: &[
        (Phrase("1 attack", "1 攻击", "1 攻擊"), effect(Card::Attack)),
        (Phrase("2 defend", "2 防御", "2 防禦"), effect(Card::Defend)),
        (Phrase("3 heal", "3 治愈", "3 治癒"), effect(Card::Heal)),
        (Phrase("4 supply", "4 补给", "4 補給"), effect(Card::Supply)),
        (Phrase("5 rob", "5 强夺", "5 強奪"), effect(Card::Rob)),
        (Phrase("6 surprise", "6 奇袭", "6 奇襲"), effect(Card::Surprise)),
        (Phrase("7 trade", "7 交易", "7 交易"), effect(Card::Trade)),
        (Phrase("8 aware", "8 洞悉", "8 洞悉"), effect(Card::Aware)),
        (Phrase("9 plan", "9 妙策", "9 妙策"), effect(Card::Plan)),
        (Phrase("10 bless", "10 加护", "10 加護"), effect(Card::Bless)),
        (Phrase("11 sweep", "11 扫射", "11 掃射"), effect(Card::Sweep)),
        (Phrase("12 poison", "12 剧毒", "12 劇毒"), effect(Card::Poison)),
        (Phrase("13 curse", "13 诅咒", "13 詛咒"), effect(Card::Curse)),
        (Phrase("14 counter", "14 反制", "14 反制"), effect(Card::Counter)),
        (Phrase("15 chaos", "15 狂乱", "15 狂亂"), effect(Card::Chaos)),
        (Phrase("16 reverse", "16 逆转", "16 逆轉"), effect(Card::Reverse)),
        (Phrase("0 pass", "0 过", "0 過"), Phrase("play nothing", "不出牌", "不出牌")),
    ],
    options: &[LIFE, CHARACTER],
    variants: &[],
    bounded: &[],
    unbounded_note: None,
    in_tournaments: &[],
    practice: None,
    characters: &CHARACTERS,
    questions: &[],
    redraws: false,
    pauses: false,
};

pub const fn effect(card: Card) -> Phrase {
    match card {
        Card::Attack => Phrase("strike for 2", "造成2点伤害", "造成2點傷害"),
        Card::Defend => Phrase(
            "gain 1 life, or keep it to block a strike",
            "回复1点生命；留着可以挡一次",
            "回復1點生命；留著可以擋一次",
        ),
        Card::Heal => Phrase("gain 2 life", "回复2点生命", "回復2點生命"),
        Card::Supply => Phrase("draw 2", "抽2张牌", "抽2張牌"),
        Card::Rob => Phrase(
            "see the enemy's hand and take a card",
            "看对手的手牌并抢一张",
            "看對手的手牌並搶一張",
        ),
        Card::Surprise => Phrase(
            "strike for 1; the enemy drops a card",
            "造成1点伤害，对手掉一张牌",
            "造成1點傷害，對手掉一張牌",
        ),
        Card::Trade => Phrase("swap a card with the enemy", "和对手互换一张牌", "和對手互換一張牌"),
        Card::Aware => Phrase(
            "draw 3, or keep it to foil a strike or robbery",
            "抽3张牌；留着可以挡伤害或强夺",
            "抽3張牌；留著可以擋傷害或強奪",
        ),
        Card::Plan => Phrase(
            "take one of 3 cards from your deck",
            "从牌组的3张里挑一张",
            "從牌組的3張裡挑一張",
        ),
        Card::Bless => Phrase(
            "cure poison, gain 3 life, draw 2",
            "解毒，回复3点生命，抽2张牌",
            "解毒，回復3點生命，抽2張牌",
        ),
        Card::Sweep => {
            Phrase("strike for a random 0 to 5", "随机造成0到5点伤害", "隨機造成0到5點傷害")
        }
        Card::Poison => Phrase(
            "the enemy loses 1 more life every turn",
            "对手每回合多失去1点生命",
            "對手每回合多失去1點生命",
        ),
        Card::Curse => Phrase(
            "the enemy loses 4 life and drops a card",
            "对手失去4点生命，掉一张牌",
            "對手失去4點生命，掉一張牌",
        ),
        Card::Counter => Phrase(
            "halve the enemy's life, or keep it to return a strike",
            "对手生命减半；留着可以反弹伤害",
            "對手生命減半；留著可以反彈傷害",
        ),
        Card::Chaos => Phrase(
            "gain 3 life; the enemy loses 3",
            "回复3点生命，对手失去3点",
            "回復3點生命，對手失去3點",
        ),
        Card::Reverse => Phrase("swap life totals", "双方生命互换", "雙方生命互換"),
    }
}

pub fn as_answer(card: Card) -> Phrase {
    match card {
        Card::Aware => Phrase("stop it, and draw 1", "挡下，并抽1张牌", "擋下，並抽1張牌"),
        Card::Counter => Phrase("turn it on the attacker", "反弹给对手", "反彈給對手"),
        _ => Phrase("stop it", "挡下", "擋下"),
    }
}
