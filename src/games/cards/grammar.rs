//! How moves are typed.

use super::rules::{Card, Cards, Move};
use crate::command::{Lexer, Words};
use crate::games::contract::{Grammar, ParsedMove};
use crate::games::shared::bluffing::CHALLENGE;
use crate::text::Phrase;

const PLAY: Words = Words("play", "出 出牌 打", "出 出牌 打");
const JOKER: Words = Words("joker", "小丑 王 鬼 癞子", "小丑 王 鬼 鬼牌");

const NOT_CARDS: Phrase = Phrase(
    "Type the very cards that you put down: Q, K, A, or * for a joker.",
    "请直接写出要打的牌：Q、K、A，小丑是*。",
    "請直接寫出要打的牌：Q、K、A，鬼牌是*。",
);

impl Grammar for Cards {
    const NAME: Words = Words("cards card poker", "扑克 扑克牌 劈扑克", "撲克 撲克牌 劈撲克");
    const MOVE_WORDS: &'static [Words] = &[CHALLENGE, PLAY];

    fn parse(mut line: Lexer) -> ParsedMove<Move> {
        if line.word(CHALLENGE) {
            return if line.at_end() {
                ParsedMove::Move(Move::Challenge)
            } else {
                ParsedMove::Foreign
            };
        }
        let announced = line.word(PLAY);
        let mut cards: Vec<Card> = std::iter::from_fn(|| line.attempt(card)).collect();
        line.skip_any("] ");
        if !cards.is_empty() && line.at_end() {
            cards.sort_unstable();
            return ParsedMove::Move(Move::Play(cards));
        }
        // `kick`, `auto`, `join` and `quit` begin as cards do; `K7` and `3张K` are no words.
        if announced || line.number().is_some() {
            ParsedMove::Malformed(NOT_CARDS)
        } else {
            ParsedMove::Foreign
        }
    }
}

fn card(line: &mut Lexer) -> Option<Card> {
    line.skip_any(" ,/+[]");
    if line.word(JOKER) {
        return Some(Card::Joker);
    }
    match line.next_char()? {
        'q' => Some(Card::Queen),
        'k' => Some(Card::King),
        'a' => Some(Card::Ace),
        '*' | 'j' => Some(Card::Joker),
        _ => None,
    }
}
