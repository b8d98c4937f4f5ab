//! The rules, the moves and the options, as `rules` and `help` show them.

use crate::command::Words;
use crate::games::cards::options::DEVIL;
use crate::games::contract::{About, Variant, VariantPage};
use crate::text::Phrase;

const RULES: Phrase = Phrase(
    "The deck is six Qs, six Ks, six As and two jokers (*). You get five cards.\n\
     Five or six players have nine of each and three jokers; more, twelve and four.\n\
     Each round has a target card. A joker matches any target.\n\
     In turn, put 1 to 3 cards face down. You always claim they are the target.\n\
     Don't believe the last play? Challenge it, and those cards are shown.\n\
     If any is false, its player takes the revolver; if not, the challenger does.\n\
     Whoever puts down the round's very last card takes it too.\n\
     Each revolver has one bullet in six chambers. The last one alive wins.",
    "Q、K、A各六张，加两张小丑（*），每人发五张。\n\
     五六个人玩是各九张加三张小丑，七八个人是各十二张加四张。\n\
     每轮有一张目标牌，小丑可以当任何牌。\n\
     大家轮流扣着出1到3张牌，一律声称是目标牌。\n\
     不信上家就“开”，翻开那几张牌。\n\
     有假牌，出牌的人朝自己开一枪；全是真的，开的人来一枪。\n\
     全场最后一张牌出完还没人开，出这张牌的人来一枪。\n\
     每人一把左轮，六个弹巢一发子弹。活到最后的人获胜。",
    "Q、K、A各六張，加兩張鬼牌（*），每人發五張。\n\
     五六個人玩是各九張加三張鬼牌，七八個人是各十二張加四張。\n\
     每輪有一張目標牌，鬼牌可以當任何牌。\n\
     大家輪流蓋著出1到3張牌，一律宣稱是目標牌。\n\
     不相信上家就「開」，翻開那幾張牌。\n\
     有假牌，出牌的人朝自己開一槍；全是真的，開的人來一槍。\n\
     全場最後一張牌出完還沒人開，出這張牌的人來一槍。\n\
     每人一把左輪，六個彈巢一發子彈。活到最後的人獲勝。",
);

const DEVIL_CARDS: Variant = Variant {
    name: Words("devil_cards", "恶魔扑克 恶魔牌", "惡魔撲克 惡魔牌"),
    setting: ("devil", "on"),
    title: Phrase("Devil Cards", "恶魔扑克", "惡魔撲克"),
    page: VariantPage::Addition(Phrase(
        "While three or more are alive, one card of the target's rank is the Devil (D).\n\
         It counts as the target, and is played alone. If it is challenged, everyone\n\
         else takes the revolver, and its player opens the next round.",
        "场上还有三人以上时，发出的目标牌里有一张是恶魔（D）。\n\
         它算真牌，只能单独出。它一旦被开，其他人每人来一枪，下一轮由出它的人先出。",
        "場上還有三人以上時，發出的目標牌裡有一張是惡魔（D）。\n\
         它算真牌，只能單獨出。它一旦被開，其他人每人來一槍，下一輪由出它的人先出。",
    )),
};

pub const ABOUT: About = About {
    title: Phrase("Liar's Cards", "扑克", "撲克"),
    pitch: Phrase(
        "lie about your cards; the loser faces the revolver",
        "扣牌唬人，输了玩左轮",
        "蓋牌唬人，輸了玩左輪",
    ),
    rules: RULES,
    moves: &[
        (
            Phrase::same("KK*"),
            Phrase("put these 1 to 3 cards face down", "扣着打出这1到3张牌", "蓋著打出這1到3張牌"),
        ),
        (
            Phrase("challenge", "开", "開"),
            Phrase("call the last play a lie", "质疑上家", "質疑上家"),
        ),
    ],
    options: &[DEVIL],
    variants: &[DEVIL_CARDS],
    bounded: &[],
    unbounded_note: None,
    in_tournaments: &[],
    practice: None,
    characters: &[],
    questions: &[],
    redraws: false,
    pauses: true,
};
