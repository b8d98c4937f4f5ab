//! How moves are typed.

use super::card::{Card, HAND};
use super::moves::Move;
use super::rules::Cards;
use super::view::View;
use crate::command::{Lexer, Words};
use crate::games::contract::{Grammar, ParsedMove, Typist};
use crate::games::shared::bluffing_grammar::{
    ACCUSATION, CHALLENGE, challenge_in_context, parse_challenge,
};
use crate::text::Phrase;

const PLAY: Words = Words("play put_down", "出 出牌 打 chu", "出 出牌 打");
const NAMES: [(Words, Card); 5] = [
    (Words("queen queens", "圈 皮蛋 皇后", ""), Card::Queen),
    (Words("king kings", "老k 国王", "國王"), Card::King),
    (Words("ace aces", "尖 尖儿 老a", "尖兒"), Card::Ace),
    (Words("joker jokers", "小丑 小丑牌 王 大王 小王 鬼 大鬼 小鬼 癞子", "鬼牌"), Card::Joker),
    (Words("devil the_devil", "恶魔 恶魔牌 魔鬼", "惡魔 惡魔牌"), Card::Devil),
];

const NOT_CARDS: Phrase = Phrase(
    "Type the very cards that you put down: Q, K, A, or * for a joker.",
    "请直接写出要打的牌：Q、K、A，小丑是*。",
    "請直接寫出要打的牌：Q、K、A，鬼牌是*。",
);

const ACE_OR_ARTICLE: Phrase = Phrase(
    "That a could be an ace. Type just the cards, as in K for one or AK for two.",
    "分不清这个 a 是不是一张牌。请只写牌：一张写 K，两张写 AK。",
    "分不清這個 a 是不是一張牌。請只寫牌：一張寫 K，兩張寫 AK。",
);

impl Grammar for Cards {
    const NAME: Words = Words(
        "cards card poker liar\"s_cards liars_cards devil_cards",
        "扑克 扑克牌 劈扑克 骗子牌 骗子扑克 纸牌 恶魔扑克 恶魔牌 puke",
        "撲克 撲克牌 劈撲克 騙子牌 騙子撲克 紙牌 惡魔撲克 惡魔牌",
    );
    const MOVE_WORDS: &'static [Words] = &[CHALLENGE, ACCUSATION, PLAY];

    fn parse(mut line: Lexer) -> ParsedMove<Move> {
        if let Some(parsed) = parse_challenge(line, Move::Challenge) {
            return parsed;
        }
        let announced = line.word(PLAY);
        let mut cards = Vec::new();
        while let Some((card, copies)) = line.attempt(|line| group(line, cards.is_empty())) {
            cards.extend(std::iter::repeat_n(card, copies.min(HAND as u32) as usize));
        }
        line.skip_any("] ");
        // `add` and `dad` are words, and there is only one Devil.
        let devils = cards.iter().filter(|&&card| card == Card::Devil).count();
        if !cards.is_empty() && devils <= 1 && line.at_end() {
            cards.sort_unstable();
            return ParsedMove::Move(Move::Play(cards));
        }
        // `kick`, `auto`, `join` and `quit` begin as cards do; `K7` and `3张` are no words.
        let is_counted = line.clone().number().is_some() && line.count().is_some();
        if announced || line.at_digit() || is_counted {
            ParsedMove::Malformed(NOT_CARDS, None)
        } else {
            ParsedMove::Foreign
        }
    }

    fn parse_in_context(view: &View, line: Lexer, typist: &Typist) -> Option<ParsedMove<Move>> {
        if typist.reads_text && line.whole(a_and_a_letter).is_some() {
            return Some(ParsedMove::Malformed(ACE_OR_ARTICLE, None));
        }
        challenge_in_context(line, view.play.map(|play| play.seat), typist, Move::Challenge)
    }
}

/// `play a k`
fn a_and_a_letter(line: &mut Lexer) -> Option<()> {
    let has_article =
        line.word(Words("play put_down", "", "")) && line.remaining().starts_with(" a ");
    (has_article && line.symbol('a') && line.word(Words("q k a j", "", ""))).then_some(())
}

/// A card with how many of it. A count that could belong to either neighbour, as in `K2Q`, is not taken.
fn group(line: &mut Lexer, is_first: bool) -> Option<(Card, u32)> {
    line.skip_any(" ,/+[]");
    let is_joined = line.word(Words("and", "和 加 带", "帶"));
    let article = |line: &mut Lexer| {
        (line.word(Words("a an", "", "")) && line.clone().choice(NAMES).is_some()).then_some(1)
    };
    let before = line.count().or_else(|| line.attempt(article));
    let before = before.or_else(|| if is_first || is_joined { line.number() } else { None });
    let card = card(line)?;
    line.skip_any("]");
    let after = line.attempt(|line| match line.symbol('x') {
        true => line.number(),
        false => line.count().filter(|_| is_first && line.at_end()),
    });
    match (before, after) {
        (Some(_), Some(_)) | (Some(0), _) | (_, Some(0)) => None,
        _ => Some((card, before.or(after).unwrap_or(1))),
    }
}

fn card(line: &mut Lexer) -> Option<Card> {
    line.skip_any(" [");
    line.choice(NAMES).or_else(|| match line.next_char()? {
        'q' => Some(Card::Queen),
        'k' => Some(Card::King),
        'a' => Some(Card::Ace),
        '*' | 'j' => Some(Card::Joker),
        'd' => Some(Card::Devil),
        _ => None,
    })
}
