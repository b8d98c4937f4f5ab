//! Events, a line each.

use super::names::{glance, name, names};
use crate::games::contract::{Reader, Seat};
use crate::games::duel::events::Event;
use crate::games::duel::rules::other;
use crate::text::{Tint, tr};

/// Below this a deck is worth a warning, since drawing from an empty one loses.
const LOW_DECK: usize = 6;

pub fn narrate(event: &Event, reader: &Reader) -> String {
    let lang = reader.lang();
    // Every sentence is about one side, and may name the other.
    macro_rules! say {
        ($seat:expr, $who:ident $($foe:ident)?: $en:literal, $zh:literal, $tw:literal) => {{
            let seat: Seat = $seat;
            let $who = reader.character(seat);
            $(let $foe = reader.character(other(seat));)?
            tr!(lang, $en, $zh, $tw)
        }};
    }
    let cards = |cards: &[_]| reader.paint(Tint::Cyan, names(cards, lang));
    match *event {
        Event::FirstAttack { seat, ref hand } => {
            let first = say!(seat, who: "{who} goes first.", "{who}先手。", "{who}先攻。");
            match hand.as_deref().map(cards) {
                Some(hand) => tr!(
                    lang,
                    "{first} Your hand: {hand}",
                    "{first}你的手牌：{hand}",
                    "{first}你的手牌：{hand}"
                ),
                None => first,
            }
        }
        Event::TurnNumber { seat, turn } => {
            say!(seat, who: "\n-- {who}, turn {turn} --", "\n-- {who}的第{turn}回合 --", "\n-- {who}的第{turn}回合 --")
        }
        Event::Draw { card, .. } => {
            let card = cards(&[card]);
            tr!(lang, "You draw {card}.", "你抽到{card}。", "你抽到{card}。")
        }
        Event::Left { cards: LOW_DECK.., .. } => String::new(),
        Event::Left { cards, .. } => {
            tr!(lang, "Your deck is down to {cards}.", "牌组还剩{cards}张。", "牌組還剩{cards}張。")
        }
        Event::DrawEne { seat } => {
            say!(seat, who: "{who} draws a card, and thinks.", "{who}抽了一张牌，正在考虑。", "{who}抽了一張牌，正在考慮。")
        }
        Event::PoisonDamaged { seat, damage } => {
            say!(seat, who: "The poison bites: {who} loses {damage}.", "毒性发作，{who}失去{damage}点生命。", "毒性發作，{who}失去{damage}點生命。")
        }
        Event::State { seat, ref player, ref enemy, .. } => glance(seat, player, enemy, reader),
        Event::Use { seat, card } => {
            let card = names(&[card], lang);
            say!(seat, who: "{who} plays {card}.", "{who}打出{card}。", "{who}打出{card}。")
        }
        Event::Pass { seat } => {
            say!(seat, who: "{who} plays nothing.", "{who}没有出牌。", "{who}沒有出牌。")
        }
        Event::Gained { cards: ref gained, .. } => {
            let gained = cards(gained);
            tr!(lang, "  You get {gained}.", "  你得到{gained}。", "  你得到{gained}。")
        }
        Event::Dropped { card, .. } => {
            let card = cards(&[card]);
            tr!(lang, "  You lose {card}.", "  你失去了{card}。", "  你失去了{card}。")
        }

        Event::Attack { seat, .. } => {
            say!(seat, who foe: "  {who} lunges at {foe}!", "  {who}向{foe}猛扑过去！", "  {who}向{foe}猛撲過去！")
        }
        Event::Surprise { seat } => {
            say!(seat, who: "  {who} springs from the shadows!", "  {who}从暗处杀出！", "  {who}從暗處殺出！")
        }
        Event::Sweep { seat, damage, .. } => {
            say!(seat, who foe: "  {who} opens fire on {foe}, for {damage}!", "  {who}朝{foe}一通扫射，威力{damage}！", "  {who}朝{foe}一陣掃射，威力{damage}！")
        }
        Event::Damaged { seat, damage: 0 } => {
            say!(seat, who: "  Every shot misses {who}.", "  全打偏了，{who}毫发无伤。", "  全打偏了，{who}毫髮無傷。")
        }
        Event::Damaged { seat, damage } => {
            say!(seat, who: "  {who} is hit, and loses {damage}.", "  {who}中招，失去{damage}点生命。", "  {who}中招，失去{damage}點生命。")
        }
        Event::Surprised { seat, damage } => {
            say!(seat, who: "  Caught off guard, {who} loses {damage} and drops a card.", "  {who}措手不及，失去{damage}点生命和一张牌。", "  {who}措手不及，失去{damage}點生命和一張牌。")
        }
        Event::SurNoCard { seat, damage } => {
            say!(seat, who: "  {who} loses {damage}, but has no card to drop.", "  {who}失去{damage}点生命，好在没牌可掉。", "  {who}失去{damage}點生命，好在沒牌可掉。")
        }
        Event::Defended { seat } => {
            say!(seat, who: "  {who} blocks it.", "  {who}稳稳挡下。", "  {who}穩穩擋下。")
        }
        Event::Awared { seat, against, .. } => {
            let threat = name(against.card(), lang);
            say!(seat, who foe: "  {who} sees through {foe}'s {threat} card, and draws a card.", "  {who}看穿了{foe}的{threat}，还顺手抽了一张牌。", "  {who}看穿了{foe}的{threat}，還順手抽了一張牌。")
        }
        Event::Countered { seat, damage, .. } => {
            say!(seat, who foe: "  {who} turns it back: {foe} loses {damage}!", "  {who}借力打力，{foe}反失{damage}点生命！", "  {who}借力使力，{foe}反失{damage}點生命！")
        }
        Event::CounteredSur { seat, damage, .. } => {
            say!(seat, who foe: "  {who} turns it back: {foe} loses {damage} and drops a card!", "  {who}借力打力，{foe}反失{damage}点生命和一张牌！", "  {who}借力使力，{foe}反失{damage}點生命和一張牌！")
        }

        Event::Rob { seat, .. } => {
            say!(seat, who foe: "  {who} goes through {foe}'s hand.", "  {who}翻看了{foe}的手牌。", "  {who}翻看了{foe}的手牌。")
        }
        Event::CantRob { seat } => {
            say!(seat, who: "  {who} finds nothing to take.", "  {who}扑了个空，没牌可抢。", "  {who}撲了個空，沒牌可搶。")
        }
        Event::Robbed { seat, card } => {
            let card = names(&[card], lang);
            say!(seat, who: "  {who} makes off with {card}.", "  {who}抢走了{card}。", "  {who}搶走了{card}。")
        }
        Event::Trade { seat, .. } => {
            say!(seat, who foe: "  {who} proposes a swap to {foe}.", "  {who}要和{foe}换一张牌。", "  {who}要和{foe}換一張牌。")
        }
        Event::TradeChoose { seat, card } => {
            let card = names(&[card], lang);
            say!(seat, who: "  {who} gives {card}.", "  {who}拿出{card}。", "  {who}拿出{card}。")
        }
        Event::TradeNoCard { seat } => {
            say!(seat, who: "  {who} has no card, so there is no deal.", "  {who}两手空空，交易告吹。", "  {who}兩手空空，交易告吹。")
        }
        Event::Plan { seat } => {
            say!(seat, who: "  {who} has an idea, and searches the deck.", "  {who}灵机一动，在牌组里找牌。", "  {who}靈機一動，在牌組裡找牌。")
        }

        Event::Defend { seat } => {
            say!(seat, who: "  With nothing to block, {who} rests and gains 1.", "  无招可挡，{who}喘了口气，回复1点生命。", "  無招可擋，{who}喘了口氣，回復1點生命。")
        }
        Event::Heal { seat } => {
            say!(seat, who: "  {who} gains 2 life.", "  {who}包扎伤口，回复2点生命。", "  {who}包紮傷口，回復2點生命。")
        }
        Event::Supply { seat } => {
            say!(seat, who: "  {who} reaches for two more cards.", "  补给到了，{who}抽两张牌。", "  補給到了，{who}抽兩張牌。")
        }
        Event::Aware { seat } => {
            say!(seat, who: "  {who} reaches for three more cards.", "  {who}看清局势，抽三张牌。", "  {who}看清局勢，抽三張牌。")
        }
        Event::Bless { seat } => {
            say!(seat, who: "  {who} is blessed: 3 more life, two more cards, and no poison.", "  {who}得到加护：回复3点生命，抽两张牌，身上不留毒。", "  {who}得到加護：回復3點生命，抽兩張牌，身上不留毒。")
        }
        Event::Poison { seat, .. } => {
            say!(seat, who foe: "  {who} laces {foe}'s supper. {foe} is poisoned!", "  {who}在饭菜里动了手脚，{foe}中毒了！", "  {who}在飯菜裡動了手腳，{foe}中毒了！")
        }
        Event::Curse { seat, .. } => {
            say!(seat, who foe: "  Under {who}'s curse, {foe} loses 4 and drops a card.", "  {who}念起咒语，{foe}失去4点生命和一张牌。", "  {who}唸起咒語，{foe}失去4點生命和一張牌。")
        }
        Event::CurseNoCard { seat, .. } => {
            say!(seat, who foe: "  Under {who}'s curse, {foe} loses 4, but has no card to drop.", "  {who}念起咒语，{foe}失去4点生命，好在没牌可掉。", "  {who}唸起咒語，{foe}失去4點生命，好在沒牌可掉。")
        }
        Event::Counter { seat, .. } => {
            say!(seat, who foe: "  {who} cuts {foe}'s life in half!", "  {who}一记重手，{foe}的生命只剩一半！", "  {who}一記重手，{foe}的生命只剩一半！")
        }
        Event::Chaos { seat, .. } => {
            say!(seat, who foe: "  In a frenzy, {who} gains 3 and {foe} loses 3.", "  {who}杀红了眼，回复3点生命，{foe}失去3点。", "  {who}殺紅了眼，回復3點生命，{foe}失去3點。")
        }
        Event::Reverse { seat } => {
            say!(seat, who: "  {who} turns the tables: the life totals are swapped!", "  {who}扭转乾坤，双方生命互换！", "  {who}扭轉乾坤，雙方生命互換！")
        }

        Event::NoCard { seat } => {
            say!(seat, who: "The deck is empty: {who} draws Death.", "牌组空了，死神找上了{who}。", "牌組空了，死神找上了{who}。")
        }
        Event::Surrender { seat } => {
            say!(seat, who: "{who} lays down arms.", "{who}放下了武器。", "{who}放下了武器。")
        }
        Event::Win { seat } => {
            say!(seat, who: "{who} is the last one standing.", "胜负已分，{who}获胜。", "勝負已分，{who}獲勝。")
        }
        Event::EneDisconn { seat } => {
            say!(seat, who: "The enemy is gone, and leaves {who} the field.", "对手断线，{who}不战而胜。", "對手斷線，{who}不戰而勝。")
        }
    }
}
