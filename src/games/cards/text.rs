use super::bot::Reason;
use super::options::DEVIL;
use super::rules::{CHAMBERS, Card, Cards, Event, Illegal, Move, PlayerView, View};
use crate::command::Words;
use crate::games::contract::{About, Narration, Reader, Seat, Variant, VariantPage};
use crate::games::shared::bluffing_words::{CHALLENGE, boxed, round_heading, round_void};
use crate::games::shared::odds::percent;
use crate::text::{Lang, Phrase, Tint, tr};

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

impl Narration for Cards {
    const ABOUT: About = About {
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
                Phrase(
                    "put these 1 to 3 cards face down",
                    "扣着打出这1到3张牌",
                    "蓋著打出這1到3張牌",
                ),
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

    fn narrate(event: &Event, reader: &Reader) -> String {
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

fn claim(count: usize, target: Card, lang: Lang) -> String {
    tr!(lang, "{count}x[{target}]", "{count}张[{target}]", "{count}張[{target}]")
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

fn standings(players: &[PlayerView], reader: &Reader) -> String {
    let lang = reader.lang();
    let entry = |player: &PlayerView| {
        let out = if player.alive { "" } else { Phrase(" out", "出局", "出局").get(lang) };
        format!("{}({}/{CHAMBERS}){out}", reader.name(player.seat), player.shots)
    };
    let all = lang.list(players.iter().map(entry));
    tr!(lang, "Shots taken: {all}", "已开枪数：{all}", "已開槍數：{all}")
}
