//! What players of dice read.

mod about;
mod bar;
mod names;
mod reveal;
mod story;

use super::bidding::{Bidding, Claim, Style};
use super::bot::Reason;
use super::events::Event;
use super::grammar::NOT_BAR_DICE;
use super::moves::{Illegal, Move};
use super::rules::Dice;
use super::view::View;
use crate::games::contract::{About, Narration, Reader};
use crate::games::shared::bluffing_grammar::CHALLENGE;
use crate::games::shared::bluffing_text::{boxed, round_heading};
use crate::games::shared::odds::percent;
use crate::text::{Lang, Tint, tr};
use names::{caption, in_play, spell};

/// A hint calls a bid that is less likely than this a bluff.
const BLUFF: f32 = 0.3;

impl Narration for Dice {
    const ABOUT: About = about::ABOUT;

    fn narrate(event: &Event, reader: &Reader) -> String {
        story::narrate(event, reader)
    }

    fn describe(view: &View, reader: &Reader) -> String {
        let lang = reader.lang();
        let heading = round_heading(view.round, lang);
        let mut lines = vec![format!("{heading} {}", in_play(view.dice_in_play, view.wild, lang))];
        lines.push(reveal::standings(
            view.players.iter().map(|player| player.bottles),
            view.bottles_each,
            reader,
        ));
        if view.between_rounds {
            return lines.join("\n");
        }
        let bids = view.bids.iter().map(|bid| {
            format!("{} {}", reader.name(bid.seat), spell(bid.claim(view.wild), view.style, lang))
        });
        let bids = match lang.list(bids) {
            none if none.is_empty() => tr!(lang, "No bid yet.", "还没有人喊数。", "還沒有人喊數。"),
            bids => tr!(lang, "Bids: {bids}.", "已喊：{bids}。", "已喊：{bids}。"),
        };
        lines.push(reader.and_turn_of(bids, view.turn));
        if !reader.you.contains(view.turn) {
            lines.extend(own_dice(view, reader));
        }
        lines.join("\n")
    }

    fn ask(view: &View, legal: &[Move], reader: &Reader) -> String {
        let lang = reader.lang();
        let head = lang.then(&reader.your_turn(), &own_dice(view, reader).unwrap_or_default());
        let example = Self::caption(&Self::suggest(view, legal, None).unwrap_or(legal[0]), lang);
        let choices = match view.bid.map(|bid| spell(bid.claim(view.wild), view.style, lang)) {
            None => tr!(
                lang,
                "Bid how many of one face the whole table holds, like {example} (count x face).",
                "猜猜全场至少有几个几，比如“{example}”。",
                "猜猜全場至少有幾個幾，例如「{example}」。",
            ),
            Some(bid) if legal[0] == Move::Challenge => tr!(
                lang,
                "Nothing beats {bid}. Type challenge.",
                "{bid}已经到顶，只能“开”了。",
                "{bid}已經到頂，只能「開」了。",
            ),
            Some(bid) => tr!(
                lang,
                "Beat {bid} (like {example}), or type challenge if it is a lie.",
                "喊得比{bid}大（比如“{example}”），不信就“开”。",
                "喊得比{bid}大（例如「{example}」），不信就「開」。",
            ),
        };
        format!("{head}\n{choices}{}", bar_choices(view, lang).unwrap_or_default())
    }

    fn explain(illegal: &Illegal, lang: Lang) -> String {
        match *illegal {
            Illegal::NoSuchFace => {
                tr!(lang, "A die shows 1 to 6.", "骰子只有1到6点。", "骰子只有1到6點。")
            }
            Illegal::Count { dice_in_play: dice } => tr!(
                lang,
                "There are {dice} dice in play, so the count is from 1 to {dice}.",
                "场上共{dice}颗骰子，个数只能是1到{dice}。",
                "場上共{dice}顆骰子，個數只能是1到{dice}。",
            ),
            Illegal::WildOnes => tr!(
                lang,
                "A bid on ones is always pure.",
                "喊1点就是斋，不能飞。",
                "喊1點就是齋，不能飛。"
            ),
            Illegal::NotBarDice => NOT_BAR_DICE.get(lang).to_owned(),
            Illegal::TooLow(_, Bidding { style: Style::Standard, last: Some(last), .. }) => {
                let last = spell(last, Style::Standard, lang);
                tr!(
                    lang,
                    "You must beat {last}: more dice, or as many with a higher face.",
                    "必须比{last}大：个数更多，或者个数相同、点数更大。",
                    "必須比{last}大：個數更多，或是個數相同、點數更大。",
                )
            }
            Illegal::TooLow(claim, bidding) => bar::too_low(claim, bidding, lang),
            Illegal::NoBidYet => tr!(
                lang,
                "Nobody has bid yet: you open this round.",
                "还没有人喊数，这一轮由你先喊。",
                "還沒有人喊數，這一輪由你先喊。",
            ),
        }
    }

    fn caption(play: &Move, lang: Lang) -> String {
        match *play {
            Move::Bid { count, face } => caption(count, face, None, lang),
            Move::Marked { count, face, pure } => caption(count, face, Some(pure), lang),
            Move::Double => tr!(lang, "double", "劈", "劈"),
            Move::More(_) => play.to_string(),
            Move::Challenge => CHALLENGE.get(lang).to_owned(),
        }
    }

    fn advise(play: &Move, reason: &Reason, lang: Lang) -> String {
        let percent = percent(reason.holds);
        let bid = match play {
            Move::Challenge | Move::Double => spell(reason.claim, reason.style, lang),
            bid => Self::caption(bid, lang),
        };
        match play {
            Move::Double if reason.is_on_last_bottle => tr!(
                lang,
                "double: {bid} holds {percent}% of the time, and with one bottle left you risk no more than by a challenge.",
                "劈：{bid}有{percent}%的可能成立；你只剩一瓶，劈不比开更亏。",
                "劈：{bid}有{percent}%的機會成立；你只剩一瓶，劈不比開更虧。"
            ),
            Move::Double => tr!(
                lang,
                "double: given your dice and the bidding, {bid} holds only {percent}% of the time.",
                "劈：从你的骰子和大家喊的来看，{bid}只有{percent}%的可能成立。",
                "劈：從你的骰子和大家喊的來看，{bid}只有{percent}%的機會成立。"
            ),
            Move::Challenge => tr!(
                lang,
                "challenge: given your dice and the bidding, {bid} holds {percent}% of the time, and raising is no better.",
                "开：从你的骰子和大家喊的来看，{bid}有{percent}%的可能成立，再往上喊也讨不到好。",
                "開：從你的骰子和大家喊的來看，{bid}有{percent}%的機會成立，再往上喊也討不到便宜。"
            ),
            _ if reason.holds < BLUFF => tr!(
                lang,
                "{bid}: a bluff. It holds {percent}% of the time, but always bidding what you hold gives your cup away.",
                "{bid}：这是诈一把，只有{percent}%的可能成立；总照实喊会被人摸透。",
                "{bid}：這是詐一把，只有{percent}%的機會成立；總照實喊會被人摸透。"
            ),
            _ => tr!(
                lang,
                "{bid}: it holds {percent}% of the time, given your dice and the bidding.",
                "{bid}：从你的骰子和大家喊的来看，有{percent}%的可能成立。",
                "{bid}：從你的骰子和大家喊的來看，有{percent}%的機會成立。"
            ),
        }
    }

    /// Newcomers type the example, so it is a fair bid: the least on the face they hold most of.
    fn suggest(view: &View, legal: &[Move], tried: Option<&Move>) -> Option<Move> {
        let (bidding, held) = (view.bidding(), |claim| view.cup().worth(claim, view.style));
        let meant = match tried {
            Some(bid @ Move::Bid { .. }) if legal.contains(bid) => return Some(*bid),
            Some(&Move::Bid { face, .. }) => Some((face, bidding.wild && face != 1)),
            Some(&Move::Marked { face, pure, .. }) => Some((face, !pure)),
            _ => None,
        };
        let of_that_kind =
            bidding.least_raises().find(|it| Some((it.face.into(), it.wild)) == meant);
        let plain = bidding.least_raises().filter(|it| *it == bidding.plain(it.count, it.face));
        let fair = plain.map(|least| Claim { count: least.count.max(held(least)), ..least });
        let claim = of_that_kind.or(fair.max_by_key(|&claim| held(claim)))?;
        Some(Move::bidding(claim, bidding))
    }
}

/// The other kind of bid and the double, which a newcomer to bar dice would not think of.
fn bar_choices(view: &View, lang: Lang) -> Option<String> {
    let bidding = view.bidding();
    let marked = bidding.least_raises().filter(|it| *it != bidding.plain(it.count, it.face));
    let best = marked.max_by_key(|&claim| view.cup().worth(claim, view.style));
    let other_kind = best.map(|claim| {
        let bid = Dice::caption(&Move::bidding(claim, bidding), lang);
        match claim.wild {
            true => tr!(lang, "{bid} (ones count)", "“{bid}”（1点万能）", "「{bid}」（1點萬用）"),
            false => {
                tr!(lang, "{bid} (ones do not count)", "“{bid}”（1点不算）", "「{bid}」（1點不算）")
            }
        }
    });
    let double = bidding
        .last
        .map(|_| tr!(lang, "double (two bottles)", "“劈”（赌两瓶）", "「劈」（賭兩瓶）"));
    let choices = lang.list(other_kind.into_iter().chain(double));
    (view.style == Style::Bar && !choices.is_empty())
        .then(|| tr!(lang, "\nAlso: {choices}.", "\n还可以{choices}。", "\n也可以{choices}。"))
}

fn own_dice(view: &View, reader: &Reader) -> Option<String> {
    let own = view.dice.as_ref().filter(|dice| !dice.is_empty())?;
    let own = reader.paint(Tint::Cyan, boxed(own));
    let all = in_play(view.dice_in_play, view.wild, reader.lang());
    Some(tr!(
        reader.lang(),
        "Your dice: {own} ({all})",
        "你的骰子：{own}（{all}）",
        "你的骰子：{own}（{all}）"
    ))
}
