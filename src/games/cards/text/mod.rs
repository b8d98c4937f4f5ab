//! What players of cards read.

mod about;
mod names;
mod story;

use super::bot::Reason;
use super::card::Card;
use super::events::Event;
use super::moves::{Illegal, Move};
use super::rules::Cards;
use super::view::View;
use crate::games::contract::{About, Narration, Reader};
use crate::games::shared::bluffing_grammar::CHALLENGE;
use crate::games::shared::bluffing_text::{boxed, round_heading};
use crate::games::shared::odds::percent;
use crate::text::{Lang, Phrase, Tint, tr};
use names::{claim, standings};

impl Narration for Cards {
    const ABOUT: About = about::ABOUT;

    fn narrate(event: &Event, reader: &Reader) -> String {
        story::narrate(event, reader)
    }

    fn describe(view: &View, reader: &Reader) -> String {
        let (lang, target) = (reader.lang(), view.target);
        let heading = round_heading(view.round, lang);
        let mut lines = vec![
            tr!(
                lang,
                "{heading} Target: [{target}]",
                "{heading} 目标牌：[{target}]",
                "{heading} 目標牌：[{target}]"
            ),
            standings(&view.players, reader),
        ];
        if view.between_rounds {
            return lines.join("\n");
        }
        let living = view.players.iter().filter(|player| player.alive);
        let counts = lang.list(living.map(|p| format!("{} {}", reader.name(p.seat), p.cards)));
        lines.push(tr!(lang, "Cards held: {counts}", "手牌数：{counts}", "手牌數：{counts}"));
        let plays = view
            .plays
            .iter()
            .map(|p| format!("{} {}", reader.name(p.seat), claim(p.count, target, lang)));
        let plays = match lang.list(plays) {
            none if none.is_empty() => {
                tr!(lang, "No play yet.", "还没有人出牌。", "還沒有人出牌。")
            }
            plays => tr!(lang, "Played: {plays}.", "已出：{plays}。", "已出：{plays}。"),
        };
        lines.push(reader.and_turn_of(plays, view.turn));
        if !reader.you.contains(view.turn) {
            lines.extend(own_hand(view, reader));
        }
        lines.join("\n")
    }

    fn ask(view: &View, legal: &[Move], reader: &Reader) -> String {
        let lang = reader.lang();
        let head = lang.then(&reader.your_turn(), &own_hand(view, reader).unwrap_or_default());
        let example = Self::suggest(view, legal, None).unwrap_or_else(|| legal[0].clone());

        let choices = match (
            view.play.filter(|_| legal.contains(&Move::Challenge)),
            view.is_alone(),
        ) {
            (Some(play), false) => {
                let claim = claim(play.count, view.target, lang);
                tr!(
                    lang,
                    "Play 1 to 3 cards (like {example}), or type challenge if {claim} is a lie.",
                    "出1到3张牌（比如“{example}”），不信上家的{claim}就“开”。",
                    "出1到3張牌（例如「{example}」），不信上家的{claim}就「開」。",
                )
            }
            (Some(_), true) => tr!(
                lang,
                "Only you hold cards. Type challenge, or play on (like {example}) and lose the round.",
                "只剩你有牌了。要么“开”，要么出牌（比如“{example}”），但出完就输掉本轮。",
                "只剩你有牌了。可以「開」，也可以出牌（例如「{example}」），但出完就輸掉這一輪。",
            ),
            (None, _) => tr!(
                lang,
                "Put 1 to 3 cards face down, true or not, like {example}.",
                "扣着出1到3张牌，真假随你，比如“{example}”。",
                "蓋著出1到3張牌，真假隨你，例如「{example}」。",
            ),
        };
        let devil = Phrase(
            "\nD is the Devil: play it alone, and a challenge makes everyone else shoot.",
            "\nD是恶魔：只能单独出，被开的话其他人都要挨枪。",
            "\nD是惡魔：只能單獨出，被開的話其他人都要挨槍。",
        );
        let holds_devil = view.hand.iter().flatten().any(|&card| card == Card::Devil);
        format!("{head}\n{choices}{}", if holds_devil { devil.get(lang) } else { "" })
    }

    fn explain(illegal: &Illegal, lang: Lang) -> String {
        match illegal {
            Illegal::TooMany => {
                tr!(lang, "A play is 3 cards at most.", "一次最多出3张。", "一次最多出3張。")
            }
            Illegal::DevilNotAlone => tr!(
                lang,
                "The Devil (D) can only be played alone.",
                "恶魔（D）只能单独出。",
                "惡魔（D）只能單獨出。"
            ),
            Illegal::NotInHand { hand } => {
                let hand = boxed(hand);
                tr!(
                    lang,
                    "You hold {hand}. Type the cards that you really put down; the others only hear how many.",
                    "你手里是{hand}。请写你真正要出的牌，别人只知道张数。",
                    "你手上是{hand}。請寫你真正要出的牌，別人只會知道張數。",
                )
            }
            Illegal::NoPlayYet => tr!(
                lang,
                "Nobody has played yet: you open this round.",
                "还没有人出牌，这一轮由你先出。",
                "還沒有人出牌，這一輪由你先出。",
            ),
            Illegal::OwnPlay => tr!(
                lang,
                "You cannot challenge your own play.",
                "不能质疑自己出的牌。",
                "不能質疑自己出的牌。"
            ),
        }
    }

    fn caption(play: &Move, lang: Lang) -> String {
        match play {
            Move::Play(_) => play.to_string(),
            Move::Challenge => CHALLENGE.get(lang).to_owned(),
        }
    }

    fn advise(play: &Move, reason: &Reason, lang: Lang) -> String {
        match *reason {
            Reason::Devil => tr!(
                lang,
                "{play}: the Devil is true, and if it is challenged everyone else shoots.",
                "{play}：恶魔算真牌，一旦被开，其他人都要挨枪。",
                "{play}：惡魔算真牌，一旦被開，其他人都要挨槍。"
            ),
            Reason::Truth => tr!(
                lang,
                "{play}: it is the truth, so whoever challenges it shoots.",
                "{play}：都是真牌，谁开谁挨枪。",
                "{play}：都是真牌，誰開誰挨槍。"
            ),
            Reason::Bluff { true_cards_kept: true } => tr!(
                lang,
                "{play}: a bluff, made while it may still be believed.",
                "{play}：趁现在还有人信，先诈一手。",
                "{play}：趁現在還有人信，先詐一手。"
            ),
            Reason::Bluff { true_cards_kept: false } => tr!(
                lang,
                "{play}: with no true card, a bluff is your best chance.",
                "{play}：手里没有真牌，诈一手最划算。",
                "{play}：手上沒有真牌，詐一手最划算。"
            ),
            Reason::WeakHand => tr!(
                lang,
                "challenge: it may well be true, but with your hand playing on is riskier.",
                "开：对方未必说谎，但凭你这手牌，接着出更危险。",
                "開：對方未必說謊，但憑你這手牌，繼續出更危險。"
            ),
            Reason::LastHolder => tr!(
                lang,
                "challenge: only you hold cards, and whoever plays the last one shoots.",
                "开：只剩你有牌了，最后出完的人要挨枪。",
                "開：只剩你有牌了，最後出完的人要挨槍。"
            ),
            Reason::Doubt { claimed, odds } => {
                let percent = percent(odds);
                tr!(
                    lang,
                    "challenge: they have claimed {claimed} true, and {percent}% of deals give them that many.",
                    "开：对方一共报了{claimed}张真牌，摸到这么多的可能是{percent}%。",
                    "開：對方一共報了{claimed}張真牌，拿到這麼多的機率是{percent}%。"
                )
            }
        }
    }

    /// Newcomers type the example, so it is a true play where the hand has one.
    fn suggest(view: &View, legal: &[Move], tried: Option<&Move>) -> Option<Move> {
        let is_true = |play: &&Move| matches!(play, Move::Play(cards) if cards.len() <= 2 && cards.iter().all(|card| card.matches(view.target)));
        match tried {
            // Other cards would be another play.
            Some(Move::Play(_)) => None,
            _ => legal.iter().rfind(is_true).or(legal.first()).cloned(),
        }
    }
}

fn own_hand(view: &View, reader: &Reader) -> Option<String> {
    let hand = view.hand.as_ref().filter(|hand| !hand.is_empty())?;
    let (hand, target) = (reader.paint(Tint::Cyan, boxed(hand)), view.target);
    Some(tr!(
        reader.lang(),
        "Your hand: {hand}, target: [{target}]",
        "手牌：{hand}，目标牌：[{target}]",
        "手牌：{hand}，目標牌：[{target}]",
    ))
}
