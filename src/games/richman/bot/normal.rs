//! The two bots that are quick enough for the game loop.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::games::contract::BotRng;
use crate::games::richman::board::{Cell, Ground, Land, TOP_LEVEL, Tool, Trap};
use crate::games::richman::landing::{GIFT_CASH, LULL, RAISE};
use crate::games::richman::moves::Move;
use crate::games::richman::view::{Phase, Player, View};

const EASY_BUY_RATE: f64 = 0.6;
const LONGEST_ROLL: i64 = 6;
/// The least gain, in cash, for which a roadblock is spent.
const WORTH_A_BLOCK: i64 = 400;

pub fn easy(view: &View, legal: &[Move], rng: &mut BotRng) -> Move {
    let wanted = match view.phase {
        Phase::Move | Phase::Shop => None,
        Phase::Buy | Phase::Upgrade => (!rng.random_bool(EASY_BUY_RATE)).then_some(Move::No),
        Phase::Gift | Phase::Magic => legal.choose(rng).cloned(),
    };
    wanted.unwrap_or_else(|| legal[0].clone())
}

pub fn normal(view: &View, legal: &[Move], _: &mut BotRng) -> Move {
    let wanted = match view.phase {
        Phase::Move => before_rolling(view, legal),
        Phase::Buy | Phase::Upgrade => (!can_spare_the_price(view)).then_some(Move::No),
        Phase::Shop => shop(view, legal),
        Phase::Gift => Some(Move::Choose(gift(view))),
        Phase::Magic => {
            [RAISE, LULL].map(Move::Choose).into_iter().find(|spell| legal.contains(spell))
        }
    };
    wanted.unwrap_or_else(|| legal[0].clone())
}

fn before_rolling(view: &View, legal: &[Move]) -> Option<Move> {
    let me = view.mover();
    let harms = |cell| {
        view.hazard_at(cell).is_some_and(|h| h.kind == Trap::Bomb || toll(view, me, cell) > 0)
    };
    if me.tools.robot > 0 && ahead(me.at).any(harms) {
        return Some(Move::Robot);
    }
    let gain = |play: &Move| match *play {
        Move::Place(Trap::Block, offset) => block_gain(view, me.at.offset(offset)),
        Move::Place(Trap::Bomb, offset) => bomb_gain(view, me.at.offset(offset)),
        _ => 0,
    };
    let trap =
        legal.iter().filter(|play| gain(play) >= WORTH_A_BLOCK).max_by_key(|play| gain(play));
    trap.cloned().or_else(|| raise_cash(view))
}

/// Sells only when the coming roll could bankrupt it, and then the land that earns least.
fn raise_cash(view: &View) -> Option<Move> {
    let me = view.mover();
    let cheapest = view.land_of(me.seat).min_by_key(|land| land.toll())?;
    (me.cash < worst_toll_ahead(view)).then_some(Move::Sell(cheapest.cell.0.into()))
}

/// What stopping the next walker on `cell` would bring.
fn block_gain(view: &View, cell: Cell) -> i64 {
    let me = view.mover();
    if is_within_a_roll(me, cell) {
        let builds =
            view.land_at(cell).is_none_or(|land| land.owner == me.seat && land.level < TOP_LEVEL);
        return match cell.ground() {
            _ if ahead(me.at).any(|cell| view.hazard_at(cell).is_some()) => 0,
            Ground::Gifts if me.at.steps_to(cell) <= 2 => GIFT_CASH,
            // Stopping short is also a way to step around a heavy toll.
            Ground::Land { price } if builds && me.at.steps_to(cell) == 1 => {
                price + worst_toll_ahead(view) / 3
            }
            _ => 0,
        };
    }
    let own = view.land_at(cell).filter(|land| land.owner == me.seat);
    let comes = |rival: &&Player| rival.at.steps_to(cell) < me.at.steps_to(cell);
    own.and_then(|_| view.rivals().filter(comes).map(|rival| toll(view, rival, cell)).max())
        .unwrap_or(0)
}

/// An owner in hospital collects nothing, so a bomb is for a rival who is about to walk onto it.
fn bomb_gain(view: &View, cell: Cell) -> i64 {
    let me = view.mover();
    let victims =
        view.rivals().filter(|rival| is_within_a_roll(rival, cell) && !is_within_a_roll(me, cell));
    let gain = |rival: &Player| {
        WORTH_A_BLOCK + view.worth(rival.seat) / 100 + LONGEST_ROLL - rival.at.steps_to(cell)
    };
    victims.map(gain).max().unwrap_or(0)
}

/// The reserve may be land, since land can be sold before the next roll.
fn can_spare_the_price(view: &View) -> bool {
    let me = view.mover();
    view.worth(me.seat) - me.at.price() >= worst_toll_ahead(view)
}

fn shop(view: &View, legal: &[Move]) -> Option<Move> {
    let tools = view.mover().tools;
    let wanted = [(Tool::Block, 1), (Tool::Bomb, 1), (Tool::Robot, 1), (Tool::Block, 6)];
    let lacking = wanted.into_iter().filter(|&(tool, enough)| tools.count(tool) < enough);
    lacking.map(|(tool, _)| Move::Choose(tool.number())).find(|buy| legal.contains(buy))
}

/// The blessing, when five average walks would cost more than the cash gift.
fn gift(view: &View) -> u32 {
    let me = view.mover();
    let stretch = (1..=18).filter_map(|steps| view.land_at(me.at.offset(steps)));
    let tolls: i64 = stretch.filter(|land| land.owner != me.seat).map(Land::toll).sum();
    if tolls * 5 / 18 > GIFT_CASH { 3 } else { 1 }
}

pub fn ahead(from: Cell) -> impl Iterator<Item = Cell> {
    (1..=LONGEST_ROLL).map(move |steps| from.offset(steps))
}

fn is_within_a_roll(walker: &Player, cell: Cell) -> bool {
    ahead(walker.at).any(|reached| reached == cell)
}

pub fn toll(view: &View, walker: &Player, cell: Cell) -> i64 {
    let due =
        |land: &Land| land.owner != walker.seat && view.exemption(walker.seat, *land).is_none();
    view.land_at(cell).filter(due).map_or(0, Land::toll)
}

fn worst_toll_ahead(view: &View) -> i64 {
    ahead(view.mover().at).map(|cell| toll(view, view.mover(), cell)).max().unwrap_or(0)
}
