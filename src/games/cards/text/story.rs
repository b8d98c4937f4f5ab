//! What happened, event by event.

use super::names::{claim, standings};
use crate::games::cards::card::Card;
use crate::games::cards::events::Event;
use crate::games::cards::rules::CHAMBERS;
use crate::games::contract::{Reader, Seat};
use crate::games::shared::bluffing_text::{boxed, round_heading, round_void};
use crate::text::{Phrase, Tint, tr};

fn kept(played: &[Card], hand: &[Card], reader: &Reader) -> String {
    let played = boxed(played);
    if hand.is_empty() {
        return tr!(
            reader.lang(),
            "(Really {played}. Your hand is empty.)",
            "（实际是{played}，你的牌出完了）",
            "（其實是{played}，你的牌出完了）",
        );
    }
    let hand = reader.paint(Tint::Cyan, boxed(hand));
    tr!(
        reader.lang(),
        "(Really {played}. You keep {hand})",
        "（实际是{played}，你还剩{hand}）",
        "（其實是{played}，你還剩{hand}）",
    )
}

fn reveal(challenger: Seat, player: Seat, cards: &[Card], target: Card, reader: &Reader) -> String {
    let lang = reader.lang();
    let (challenger, player) = (reader.name(challenger), reader.name(player));
    let claim = claim(cards.len(), target, lang);
    let (tint, verdict) = if cards == [Card::Devil] {
        (
            Tint::Red,
            Phrase(
                "The Devil! Everyone else must shoot.",
                "是恶魔！其他人每人一枪。",
                "是惡魔！其他人每人一槍。",
            ),
        )
    } else if cards.iter().all(|card| card.matches(target)) {
        (Tint::Green, Phrase("All true!", "全是真的，质疑失败！", "全是真的，質疑失敗！"))
    } else {
        (Tint::Red, Phrase("It was a lie!", "有假牌，质疑成功！", "有假牌，質疑成功！"))
    };
    let (cards, verdict) = (reader.paint(tint, boxed(cards)), verdict.get(lang));
    tr!(
        lang,
        "{challenger} challenges {player}'s {claim}!\nThe cards turn over: {cards} {verdict}",
        "{challenger}质疑{player}出的{claim}！\n开牌：{cards} {verdict}",
        "{challenger}質疑{player}出的{claim}！\n開牌：{cards} {verdict}",
    )
}

fn shot(seat: Seat, shots: u8, dead: bool, reader: &Reader) -> String {
    let (lang, name) = (reader.lang(), reader.name(seat));
    let result = if dead {
        reader.paint(Tint::Red, tr!(lang, "BANG! Out!", "嘭！出局！", "砰！出局！"))
    } else {
        tr!(lang, "click. Empty.", "咔哒，空枪。", "喀嚓，空槍。")
    };
    tr!(
        lang,
        "{name} lifts the revolver and squeezes... {result} ({shots}/{CHAMBERS})",
        "{name}举起左轮，扣下扳机……{result}({shots}/{CHAMBERS})",
        "{name}舉起左輪，扣下扳機……{result}({shots}/{CHAMBERS})",
    )
}

pub fn narrate(event: &Event, reader: &Reader) -> String {
    let lang = reader.lang();
    match *event {
        Event::Round { round, opener, target, .. } => {
            let (heading, opener) = (round_heading(round, lang), reader.name(opener));
            tr!(
                lang,
                "\n{heading} The target is [{target}]. {opener} opens.",
                "\n{heading} 目标牌是[{target}]，由{opener}先出。",
                "\n{heading} 目標牌是[{target}]，由{opener}先出。",
            )
        }
        Event::Dealt { ref hand, .. } => {
            let hand = reader.paint(Tint::Cyan, boxed(hand));
            tr!(lang, "You are dealt {hand}", "你摸到了{hand}", "你拿到了{hand}")
        }
        Event::Played { seat, count, left, target, next } => {
            let (name, claim) = (reader.name(seat), claim(count, target, lang));
            let said = tr!(
                lang,
                "{name} puts down {claim}, with {left} left.",
                "{name}出了{claim}，还剩{left}张。",
                "{name}出了{claim}，還剩{left}張。",
            );
            match next {
                Some(next) => reader.and_turn_of(said, next),
                None => said,
            }
        }
        Event::Kept { ref played, ref hand, .. } => kept(played, hand, reader),
        Event::Skipped { .. } => tr!(
            lang,
            "You have no cards left, so your turn is skipped.",
            "你已经没有手牌，跳过。",
            "你已經沒有手牌，跳過。",
        ),
        Event::Reveal { challenger, player, ref cards, target, .. } => {
            reveal(challenger, player, cards, target, reader)
        }
        Event::LastCard { seat } => {
            let name = reader.name(seat);
            tr!(
                lang,
                "That was the last card, and nobody can challenge it. {name} loses the round.",
                "所有牌都出完了，没人质疑，最后出牌的{name}输掉本轮。",
                "所有牌都出完了，沒人質疑，最後出牌的{name}輸掉這一輪。",
            )
        }
        Event::Shot { seat, shots, dead, ref players } => {
            format!("{}\n{}", shot(seat, shots, dead, reader), standings(players, reader))
        }
        Event::Loaded { seat, bullet } => {
            let name = reader.name(seat);
            tr!(
                lang,
                "{name}'s bullet waits in chamber {bullet}.",
                "{name}的子弹在第{bullet}个弹巢。",
                "{name}的子彈在第{bullet}個彈巢。"
            )
        }
        Event::RoundVoid => round_void(lang),
    }
}
