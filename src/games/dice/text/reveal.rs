//! The cups go up, and someone drinks.

use super::bar;
use super::names::spell;
use crate::games::contract::{Reader, Seat};
use crate::games::dice::bidding::{Claim, Cup, Style};
use crate::games::dice::events::Reveal;
use crate::text::{Tint, pad, sentence, tr, width};

const BOXED: [&str; 6] = ["[1]", "[2]", "[3]", "[4]", "[5]", "[6]"];

pub fn narrate(reveal: &Reveal, reader: &Reader) -> String {
    let bottles = standings(reveal.bottles.iter().copied(), reveal.bottles_each, reader);
    [
        call(reveal, reader),
        cups(reveal, reader),
        verdict(reveal, reader),
        drink(reveal, reader),
        bottles,
    ]
    .join("\n")
}

pub fn standings(bottles: impl Iterator<Item = u8>, each: u8, reader: &Reader) -> String {
    let entry = |(seat, left)| match (reader.name(seat), left) {
        (name, 0) => tr!(reader.lang(), "{name}(out)", "{name}(出局)", "{name}(出局)"),
        (name, left) => sentence(format_args!("{name}({left}/{each})")),
    };
    let all = reader.lang().list(Seat::all().zip(bottles).map(entry));
    tr!(reader.lang(), "Bottles left: {all}", "剩余毒药：{all}", "剩餘毒藥：{all}")
}

fn call(reveal: &Reveal, reader: &Reader) -> String {
    let lang = reader.lang();
    let (challenger, bidder) = (reader.name(reveal.challenger), reader.name(reveal.bidder));
    let bid = spell(reveal.claim(), reveal.style(), lang);
    if reveal.bar.as_ref().is_some_and(|bar| bar.double) {
        return tr!(
            lang,
            "{challenger} doubles {bidder}'s {bid}, for two bottles! Cups up:",
            "{challenger}大喝一声，劈{bidder}喊的{bid}，赌两瓶！开盅：",
            "{challenger}大喝一聲，劈{bidder}喊的{bid}，賭兩瓶！開盅：",
        );
    }
    tr!(
        lang,
        "{challenger} slams the table and challenges {bidder}'s {bid}! Cups up:",
        "{challenger}一拍桌子，质疑{bidder}喊的{bid}！开盅：",
        "{challenger}一拍桌子，質疑{bidder}喊的{bid}！開盅：",
    )
}

fn cups(reveal: &Reveal, reader: &Reader) -> String {
    let cups = Seat::all().zip(&reveal.dice).filter(|(_, dice)| !dice.is_empty());
    let cups: Vec<_> = cups.map(|(seat, dice)| (seat, reader.name(seat), dice)).collect();
    let columns = cups.iter().map(|(_, name, _)| width(name)).max().unwrap_or(0);
    let mut rows = Vec::new();
    for (seat, name, dice) in cups {
        let worth = reveal.bar.as_ref().map(|bar| bar.counts[seat.index()]);
        let mut row = sentence(format_args!("  {} ", pad(&name, columns)));
        for &die in dice {
            let shown = BOXED[usize::from(die - 1)];
            if reveal.claim().is_met_by(die) && worth != Some(0) {
                row += &reader.paint(Tint::Yellow, shown);
            } else {
                row += shown;
            }
        }
        if let Some(worth) = worth {
            row = row + "  " + &bar::worth(Cup::of(dice), worth, reader.lang());
        }
        rows.push(row);
    }
    rows.join("\n")
}

fn verdict(reveal: &Reveal, reader: &Reader) -> String {
    let lang = reader.lang();
    let total = spell(Claim { count: reveal.found, ..reveal.claim() }, Style::Standard, lang);
    let is_straight = |dice: &[u8]| reveal.bar.is_some() && Cup::of(dice).is_straight();
    let has_ones = reveal.dice.iter().any(|dice| dice.contains(&1) && !is_straight(dice));
    let total = match reveal.wild && has_ones {
        true => {
            tr!(lang, "{total} with the wild ones", "{total}（含万能的1）", "{total}（含萬用的1）")
        }
        false => total,
    };
    if reveal.found >= reveal.count {
        tr!(
            lang,
            "That makes {total}. The bid holds!",
            "一共{total}，质疑失败！",
            "一共{total}，質疑失敗！"
        )
    } else {
        tr!(
            lang,
            "That makes {total}. It was a lie!",
            "一共{total}，质疑成功！",
            "一共{total}，質疑成功！"
        )
    }
}

fn drink(reveal: &Reveal, reader: &Reader) -> String {
    let (lang, loser) = (reader.lang(), reader.name(reveal.loser));
    let left = match reveal.bottles[reveal.loser.index()] {
        0 => {
            let out = reader.paint(Tint::Red, tr!(lang, "Out!", "出局！", "出局！"));
            return tr!(
                lang,
                "{loser} drinks the last bottle, and slides under the table. {out}",
                "{loser}喝下最后一瓶毒药，一头栽倒。{out}",
                "{loser}喝下最後一瓶毒藥，應聲倒地。{out}",
            );
        }
        1 => tr!(lang, "One bottle left", "还剩一瓶", "還剩一瓶"),
        left => tr!(lang, "{left} bottles left", "还剩{left}瓶", "還剩{left}瓶"),
    };
    let drunk = match reveal.bar.as_ref().is_some_and(|bar| bar.double) {
        true => tr!(lang, "two bottles", "两瓶", "兩瓶"),
        false => tr!(lang, "a bottle", "一瓶", "一瓶"),
    };
    tr!(
        lang,
        "{loser} drinks {drunk} of poison, and sways. {left}.",
        "{loser}灌下{drunk}毒药，晃了晃，{left}。",
        "{loser}灌下{drunk}毒藥，晃了晃，{left}。",
    )
}
