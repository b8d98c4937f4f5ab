//! What players of the duel read.

mod about;
mod names;
mod story;

use super::bot::Reason;
use super::card::{Card, Threat};
use super::events::Event;
use super::moves::{Illegal, Move};
use super::rules::Duel;
use super::view::{Question, View};
use crate::games::contract::{About, Audience, Narration, Reader};
use crate::games::shared::odds::percent;
use crate::text::{Lang, Phrase, Tint, pad, tr};
use names::{glance, name, names};

impl Narration for Duel {
    const ABOUT: About = about::ABOUT;

    fn narrate(event: &Event, reader: &Reader) -> String {
        story::narrate(event, reader)
    }

    fn is_redundant(event: &Event, audience: Audience) -> bool {
        match event {
            Event::State { .. } => audience != Audience::Spectators,
            Event::FirstAttack { hand, .. } => hand.is_none(),
            _ => matches!(event, Event::Left { .. } | Event::DrawEne { .. }),
        }
    }

    fn describe(view: &View, reader: &Reader) -> String {
        let (lang, turn) = (reader.lang(), reader.character(view.turn));
        let mut lines =
            vec![tr!(lang, "It is {turn}'s turn.", "现在是{turn}的回合。", "現在是{turn}的回合。")];
        lines.push(glance(view.seat, &view.player, &view.enemy, reader));
        if !view.player.hand.cards().is_empty() {
            let hand = names(view.player.hand.cards(), lang);
            lines.push(tr!(lang, "Your hand: {hand}", "你的手牌：{hand}", "你的手牌：{hand}"));
        }
        lines.join("\n")
    }

    fn ask(view: &View, legal: &[Move], reader: &Reader) -> String {
        let mut lines = vec![reader.paint(Tint::Yellow, question(view, reader.lang()))];
        lines.extend(Self::menu(view, legal, reader).into_iter().map(|(_, row)| row));
        lines.join("\n")
    }

    fn menu(view: &View, legal: &[Move], reader: &Reader) -> Vec<(Move, String)> {
        let (lang, hand) = (reader.lang(), view.player.hand.cards());
        let (cards, threat) = match &view.request {
            Some(Question::Rob { enemy_card: cards } | Question::Add { cards }) => {
                (&cards[..], None)
            }
            Some(Question::Defend { strike, .. }) => (hand, Some(*strike)),
            Some(Question::BeRobbed) => (hand, Some(Threat::Rob)),
            _ => (hand, None),
        };
        let mut rows = Vec::new();
        for card in Card::all().filter(|&card| legal.contains(&card.into())) {
            let copies = match cards.iter().filter(|&&held| held == card).count() {
                1 => String::new(),
                copies => format!(" x{copies}"),
            };
            let effect =
                if threat.is_some() { about::as_answer(card) } else { about::effect(card) };
            rows.push((
                card.into(),
                row(card.id(), &format!("{}{copies}", name(card, lang)), effect.get(lang)),
            ));
        }
        if legal.contains(&Move::Pass) {
            let none = if threat.is_some() {
                Phrase("let it happen", "不抵挡", "不抵擋")
            } else {
                Phrase("pass", "不出牌", "不出牌")
            };
            rows.push((Move::Pass, row(0, none.get(lang), "")));
        }
        rows
    }

    fn pieces(lang: Lang) -> serde_json::Value {
        let card = |card: Card| {
            let answer = card.answers(Threat::Attack).then(|| about::as_answer(card).get(lang));
            serde_json::json!({"id": card, "name": name(card, lang), "effect": about::effect(card).get(lang), "answer": answer})
        };
        serde_json::json!({"cards": Card::all().map(card).collect::<Vec<_>>()})
    }

    fn explain(illegal: &Illegal, lang: Lang) -> String {
        match *illegal {
            Illegal::NoSuchCard => {
                tr!(lang, "Cards are numbered 1 to 16.", "牌的编号是1到16。", "牌的編號是1到16。")
            }
            Illegal::NotInHand(card) => {
                let card = names(&[card], lang);
                tr!(lang, "You hold no {card}.", "你手里没有{card}。", "你手上沒有{card}。")
            }
            Illegal::NoAnswer(card) => {
                let card = names(&[card], lang);
                tr!(
                    lang,
                    "{card} is no answer to this.",
                    "{card}挡不住这一招。",
                    "{card}擋不住這一招。"
                )
            }
            Illegal::NotAmongThem(card) => {
                let card = names(&[card], lang);
                tr!(
                    lang,
                    "{card} is not among those cards.",
                    "这些牌里没有{card}。",
                    "這些牌裡沒有{card}。"
                )
            }
            Illegal::MustChoose => tr!(
                lang,
                "You must choose a card here.",
                "这里必须选一张牌。",
                "這裡必須選一張牌。"
            ),
        }
    }

    fn caption(play: &Move, lang: Lang) -> String {
        let card = match *play {
            Move::Card(id) => Card::with_id(id),
            Move::Pass => None,
        };
        match card {
            Some(card) => format!("{play} {}", name(card, lang)),
            None => tr!(lang, "0 none", "0 不出", "0 不出"),
        }
    }

    fn advise(play: &Move, reason: &Reason, lang: Lang) -> String {
        let play = Self::caption(play, lang);
        let percent = percent(reason.wins);
        tr!(
            lang,
            "{play}: you win {percent}% of the games that were played out from it.",
            "{play}：从这一步往后推演，你能赢下{percent}%的对局。",
            "{play}：從這一步往後推演，你能贏下{percent}%的對局。"
        )
    }

    /// Any other card would be another play, and the menu lists them all.
    fn suggest(_: &View, _: &[Move], _: Option<&Move>) -> Option<Move> {
        None
    }
}

fn question(view: &View, lang: Lang) -> String {
    let life = view.player.life;
    match view.request {
        None => tr!(
            lang,
            "Play a card, by its number or name:",
            "出一张牌，写编号或牌名都行：",
            "出一張牌，寫編號或牌名都行："
        ),
        Some(Question::Defend { damage, .. }) => tr!(
            lang,
            "You have {life} life, and stand to lose {damage}. Your answer?",
            "你还有{life}点生命，将受到{damage}点伤害。要怎么应对？",
            "你還有{life}點生命，將受到{damage}點傷害。要怎麼應對？",
        ),
        Some(Question::Rob { .. }) => tr!(
            lang,
            "This is the enemy's hand. Take which?",
            "这是对手的手牌，要抢哪一张？",
            "這是對手的手牌，要搶哪一張？"
        ),
        Some(Question::BeRobbed) => tr!(
            lang,
            "You are about to lose a card. Your answer?",
            "你的一张牌要被抢走了。要怎么应对？",
            "你的一張牌要被搶走了。要怎麼應對？"
        ),
        Some(Question::Offer { .. } | Question::GiveBack) => {
            tr!(lang, "Which card will you give?", "要把哪一张换给对手？", "要把哪一張換給對手？")
        }
        Some(Question::Add { .. }) => tr!(
            lang,
            "These are from your deck. Take which?",
            "这些来自你的牌组，要拿哪一张？",
            "這些來自你的牌組，要拿哪一張？"
        ),
    }
}

fn row(number: u32, name: &str, effect: &str) -> String {
    format!("  {number:>2} {} {effect}", pad(name, 12)).trim_end().to_owned()
}
