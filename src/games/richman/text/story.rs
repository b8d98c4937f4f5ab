//! Events, a line each.

use super::names;
use crate::games::contract::{Reader, Seat};
use crate::games::richman::events::{Event, Gift, Worth};
use crate::games::richman::landing::{BLESSING_TURNS, GIFT_CASH, GIFT_POINTS};
use crate::games::richman::view::{Exemption, Phase};
use crate::text::{Phrase, Tint, tr};

pub fn narrate(event: &Event, reader: &Reader) -> String {
    let lang = reader.lang();
    let who = actor(event).map(|seat| reader.character(seat)).unwrap_or_default();
    match *event {
        Event::Rolled { steps, to, .. } => match names::ground(to.ground(), lang) {
            Some(place) => tr!(
                lang,
                "{who} rolls {steps} and reaches {place} (cell {to}).",
                "{who}掷出{steps}点，来到{place}（{to}号）。",
                "{who}擲出{steps}點，來到{place}（{to}號）。",
            ),
            None => tr!(
                lang,
                "{who} rolls {steps} and reaches cell {to}.",
                "{who}掷出{steps}点，来到{to}号地。",
                "{who}擲出{steps}點，來到{to}號地。"
            ),
        },
        Event::Stepped { steps, .. } => tr!(
            lang,
            "Practice: {who} chooses to roll {steps}.",
            "练习：{who}指定走{steps}步。",
            "練習：{who}指定走{steps}步。"
        ),
        Event::Blocked { .. } => tr!(
            lang,
            "  A roadblock stops {who} there.",
            "  {who}被路障拦了下来。",
            "  {who}被路障攔了下來。"
        ),
        Event::Bombed { turns, .. } => {
            let boom = reader.paint(Tint::Red, Phrase("BOOM!", "轰！", "轟！").get(lang));
            tr!(
                lang,
                "  {boom} A bomb sends {who} to hospital for {turns} turns.",
                "  {boom}{who}踩到炸弹，被送进医院，住院{turns}轮。",
                "  {boom}{who}踩到炸彈，被送進醫院，住院{turns}輪。",
            )
        }
        Event::Mined { points, .. } => tr!(
            lang,
            "  {who} digs up {points} points.",
            "  {who}挖到{points}点。",
            "  {who}挖到{points}點。"
        ),
        Event::Jailed { turns, .. } => tr!(
            lang,
            "  {who} is locked up for {turns} turns.",
            "  {who}被关了起来，要坐{turns}轮牢。",
            "  {who}被關了起來，要坐{turns}輪牢。"
        ),
        Event::Missed { held_in, left: 0, .. } => {
            let hold = names::hold(held_in, lang);
            tr!(
                lang,
                "{who} is {hold} and misses one last turn.",
                "{who}正在{hold}，下一轮恢复行动。",
                "{who}正在{hold}，下一輪恢復行動。"
            )
        }
        Event::Missed { held_in, left, .. } => {
            let hold = names::hold(held_in, lang);
            tr!(
                lang,
                "{who} is {hold} and misses a turn ({left} more).",
                "{who}正在{hold}，轮空（还剩{left}轮）。",
                "{who}正在{hold}，暫停一次（還剩{left}輪）。"
            )
        }
        Event::Bought { cell, price, .. } => {
            tr!(
                lang,
                "  {who} buys cell {cell} for {price}.",
                "  {who}花{price}元买下{cell}号地。",
                "  {who}花{price}元買下{cell}號地。"
            )
        }
        Event::Upgraded { cell, level, price, .. } => {
            let built = names::level(level, lang);
            tr!(
                lang,
                "  {who} builds a {built} on cell {cell} for {price}.",
                "  {who}花{price}元把{cell}号地升级为{built}。",
                "  {who}花{price}元把{cell}號地升級為{built}。"
            )
        }
        Event::Declined { .. } => tr!(
            lang,
            "  {who} keeps the money.",
            "  {who}决定不花这笔钱。",
            "  {who}決定不花這筆錢。"
        ),
        Event::CannotAfford { price, .. } => {
            tr!(
                lang,
                "  {who} lacks the {price} to buy or build here.",
                "  这里要{price}元，{who}的钱不够。",
                "  這裡要{price}元，{who}的錢不夠。"
            )
        }
        Event::Sold { cell, price, .. } => tr!(
            lang,
            "{who} sells cell {cell} for {price}.",
            "{who}卖掉{cell}号地，得到{price}元。",
            "{who}賣掉{cell}號地，得到{price}元。"
        ),
        Event::Toll { owner, amount, .. } => {
            let owner = reader.character(owner);
            tr!(
                lang,
                "  {who} pays {owner} a toll of {amount}.",
                "  {who}付给{owner}过路费{amount}元。",
                "  {who}付給{owner}過路費{amount}元。"
            )
        }
        Event::TollWaived { owner, reason, .. } => match (reader.character(owner), reason) {
            (_, Exemption::Blessing) => tr!(
                lang,
                "  {who} is blessed, and pays no toll.",
                "  {who}有福神附身，不用交过路费。",
                "  {who}有福神附身，不用付過路費。"
            ),
            (owner, Exemption::Hospital) => tr!(
                lang,
                "  No toll: {owner} is in hospital.",
                "  {owner}在医院，免过路费。",
                "  {owner}在醫院，免過路費。"
            ),
            (owner, Exemption::Prison) => tr!(
                lang,
                "  No toll: {owner} is in prison.",
                "  {owner}在监狱，免过路费。",
                "  {owner}在監獄，免過路費。"
            ),
        },
        Event::Bankrupt { owed, .. } => reader.paint(
            Tint::Red,
            tr!(
                lang,
                "  The toll was {owed}. {who} is bankrupt!",
                "  过路费要{owed}元，{who}付不起，破产了！",
                "  過路費要{owed}元，{who}付不起，破產了！"
            ),
        ),
        Event::LandFreed { .. } => tr!(
            lang,
            "  All of {who}'s land is for sale again.",
            "  {who}的地产全部变回空地。",
            "  {who}的地產全部變回空地。"
        ),
        Event::ToolBought { tool, points, .. } => {
            let tool = names::tool(tool, lang);
            tr!(
                lang,
                "  {who} buys a {tool} for {points} points.",
                "  {who}花{points}点买了{tool}。",
                "  {who}花{points}點買了{tool}。"
            )
        }
        Event::ToolSold { tool, points, .. } => {
            let tool = names::tool(tool, lang);
            tr!(
                lang,
                "{who} sells a {tool} for {points} points.",
                "{who}卖掉{tool}，得到{points}点。",
                "{who}賣掉{tool}，得到{points}點。"
            )
        }
        Event::ShopClosed { points, .. } => tr!(
            lang,
            "  {points} points buy nothing, so {who} leaves the shop.",
            "  {who}只有{points}点，什么也买不起，离开了道具屋。",
            "  {who}只有{points}點，什麼也買不起，離開了道具屋。",
        ),
        Event::LeftHouse { house: Phase::Gift, .. } => {
            tr!(lang, "  {who} gives up the gift.", "  {who}放弃了礼品。", "  {who}放棄了禮品。")
        }
        Event::LeftHouse { house: Phase::Shop, .. } => {
            tr!(lang, "  {who} leaves the shop.", "  {who}离开了道具屋。", "  {who}離開了道具屋。")
        }
        Event::LeftHouse { .. } => tr!(
            lang,
            "  {who} casts no spell.",
            "  {who}没有施法就走了。",
            "  {who}沒有施法就走了。"
        ),
        Event::Placed { kind, cell, .. } => {
            let tool = names::tool(kind.tool(), lang);
            tr!(
                lang,
                "{who} puts a {tool} on cell {cell}.",
                "{who}在{cell}号格放了{tool}。",
                "{who}在{cell}號格放了{tool}。"
            )
        }
        Event::Swept { ref hazards, .. } if hazards.is_empty() => {
            tr!(
                lang,
                "{who}'s robot finds the road clear.",
                "{who}派出机器娃娃，前方什么也没有。",
                "{who}派出機器娃娃，前方什麼也沒有。"
            )
        }
        Event::Swept { ref hazards, .. } => {
            let found = lang.list(
                hazards.iter().map(|h| format!("{}({})", names::tool(h.kind.tool(), lang), h.cell)),
            );
            tr!(
                lang,
                "{who}'s robot clears: {found}.",
                "{who}派出机器娃娃，清掉了{found}。",
                "{who}派出機器娃娃，清掉了{found}。"
            )
        }
        Event::Gift { gift: Gift::Cash, .. } => tr!(
            lang,
            "  {who} takes {GIFT_CASH} in cash.",
            "  {who}领到奖金{GIFT_CASH}元。",
            "  {who}領到獎金{GIFT_CASH}元。"
        ),
        Event::Gift { gift: Gift::Points, .. } => tr!(
            lang,
            "  {who} takes {GIFT_POINTS} points.",
            "  {who}领到{GIFT_POINTS}点的点数卡。",
            "  {who}領到{GIFT_POINTS}點的點數卡。"
        ),
        Event::Gift { gift: Gift::Blessing, .. } => tr!(
            lang,
            "  {who} is blessed: no tolls for {BLESSING_TURNS} turns.",
            "  福神附身！{who}{BLESSING_TURNS}轮内免过路费。",
            "  福神附身！{who}{BLESSING_TURNS}輪內免過路費。",
        ),
        Event::BlessingEnded { .. } => {
            tr!(lang, "  {who}'s blessing runs out.", "  福神离开了{who}。", "  福神離開了{who}。")
        }
        Event::Raised { cell, level, .. } => {
            let built = names::level(level, lang);
            tr!(
                lang,
                "  {who} conjures a {built} on cell {cell}.",
                "  {who}施法，{cell}号地变成了{built}。",
                "  {who}施法，{cell}號地變成了{built}。"
            )
        }
        Event::Lulled { sleeper, .. } => {
            let sleeper = reader.character(sleeper);
            tr!(
                lang,
                "  {who} puts {sleeper} to sleep for a turn.",
                "  {who}施法，{sleeper}要昏睡一轮。",
                "  {who}施法，{sleeper}要昏睡一輪。"
            )
        }
        Event::Teleported { .. } => tr!(
            lang,
            "  {who} vanishes, and appears at the tool shop.",
            "  {who}施法，一转眼到了道具屋。",
            "  {who}施法，一轉眼到了道具屋。"
        ),
        Event::TimeUp { rounds, ref worth } => {
            let row = |&Worth { seat, worth }| format!("\n  {worth:>6} {}", reader.character(seat));
            let rows: String = worth.iter().map(row).collect();
            tr!(
                lang,
                "Round {rounds} was the last. Cash and land come to:{rows}",
                "{rounds}轮打满，各人身家（资金加地产）：{rows}",
                "{rounds}輪打滿，各人身家（資金加地產）：{rows}"
            )
        }
        Event::Setup => tr!(
            lang,
            "Practice: the host has loaded a position.",
            "练习：房主载入了新的局面。",
            "練習：房主載入了新的局面。"
        ),
    }
}

fn actor(event: &Event) -> Option<Seat> {
    use Event::*;
    match *event {
        Rolled { seat, .. }
        | Stepped { seat, .. }
        | Blocked { seat, .. }
        | Bombed { seat, .. }
        | Mined { seat, .. }
        | Jailed { seat, .. }
        | Missed { seat, .. }
        | Bought { seat, .. }
        | Upgraded { seat, .. }
        | Declined { seat, .. }
        | CannotAfford { seat, .. }
        | Sold { seat, .. }
        | Toll { seat, .. }
        | TollWaived { seat, .. }
        | Bankrupt { seat, .. }
        | LandFreed { seat, .. }
        | ToolBought { seat, .. }
        | ToolSold { seat, .. }
        | ShopClosed { seat, .. }
        | LeftHouse { seat, .. }
        | Placed { seat, .. }
        | Swept { seat, .. }
        | Gift { seat, .. }
        | BlessingEnded { seat }
        | Raised { seat, .. }
        | Lulled { seat, .. }
        | Teleported { seat, .. } => Some(seat),
        TimeUp { .. } | Setup => None,
    }
}
