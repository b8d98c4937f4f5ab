//! Plays out the next lap after each move that is worth a thought.
//!
//! In its rollouts it turns points into roadblocks, which stop it at the gift house and rivals on its land.

use super::normal::{ahead, toll};
use crate::games::contract::{BotRng, Seat, Survivors};
use crate::games::richman::board::{
    CELLS, Cell, GIFT_HOUSE, Ground, Land, MOST_TOOLS, REACH, SHOP, TOP_LEVEL, Tool, Trap,
};
use crate::games::richman::landing::{RAISE, TELEPORT};
use crate::games::richman::moves::Move;
use crate::games::richman::rules::Richman;
use crate::games::richman::view::{Phase, Player, View};
use crate::games::shared::search::{Simulate, search};

const ROUNDS_AHEAD: u32 = 20;
const ROUNDS_PER_LAP: f64 = CELLS as f64 / 3.5;
/// Rounds that a game with no cap is taken to have left, and the most that are counted in any.
const LONG_RUN: u32 = 100;
/// In cash, with a long run ahead.
const BLOCK_WORTH: f64 = 500.0;
const POINT_WORTH: f64 = 3.0;
const HIGHEST_TOLL: i64 = 2000;
const BANKRUPTCY: f64 = -20_000.0;
/// The least toll for which a roadblock is laid for a rival. The last is kept for the gift house.
const TOLL_FOR_A_BLOCK: i64 = 400;
const TOLL_FOR_THE_LAST_BLOCK: i64 = 1200;
const ROUNDS_FOR_POINTS_TO_PAY: u32 = 60;

pub enum Reason {
    NothingBetter,
    /// What buying or upgrading costs, and adds to the land's sale price.
    Bargain {
        price: i64,
    },
    /// What it gains in the futures sampled, over the plainest move.
    Gains {
        cash: i64,
    },
}

pub fn choose(view: &View, legal: &[Move], rng: &mut BotRng) -> (Move, Reason) {
    let usual = rollout_move(view);
    let others = legal.iter().filter(|&play| *play != usual && is_worth_a_thought(play, view));
    let candidates: Vec<Move> = [usual.clone()].into_iter().chain(others.cloned()).collect();
    match usual {
        Move::Yes => (usual, Reason::Bargain { price: view.mover().at.price() }),
        _ if candidates.len() == 1 => (usual, Reason::NothingBetter),
        _ => match search::<Richman>(view, view.turn, &candidates, rng) {
            found if found.play == usual => (usual, Reason::NothingBetter),
            found => (found.play, Reason::Gains { cash: found.gain as i64 }),
        },
    }
}

fn is_worth_a_thought(play: &Move, view: &View) -> bool {
    let me = view.mover();
    let is_near = |from: Cell, cell| ahead(from).any(|near| near == cell);
    match *play {
        Move::Place(Trap::Block, offset) => {
            let cell = me.at.offset(offset);
            let traps_rival = view.rivals().any(|rival| {
                comes_first(rival, me, cell)
                    && (cell.ground() == Ground::Prison
                        || (view.land_at(cell).is_some_and(|land| land.owner == me.seat)
                            && toll(view, rival, cell) >= TOLL_FOR_A_BLOCK))
            });
            let is_in_danger = ahead(me.at).map(|cell| toll(view, me, cell)).sum::<i64>() >= 900;
            let suits_me = match cell.ground() {
                Ground::Land { price } => {
                    (price > 300 || is_in_danger)
                        && view
                            .land_at(cell)
                            .is_none_or(|land| land.owner == me.seat && land.level < TOP_LEVEL)
                }
                Ground::Mine { points } => points >= 80,
                ground => matches!(ground, Ground::Shop | Ground::Gifts | Ground::Magic),
            };
            traps_rival || (suits_me && is_near(me.at, cell))
        }
        Move::Place(Trap::Bomb, offset) => {
            view.rivals().any(|rival| rival.at.offset(1) == me.at.offset(offset))
        }
        Move::Robot => !view.hazards.is_empty(),
        Move::Sell(_) | Move::SellTool(_) | Move::Choose(0) => false,
        _ => true,
    }
}

fn rollout_move(view: &View) -> Move {
    let me = view.mover();
    let can_shop = me.points >= Tool::Block.price() && me.tools.total() < MOST_TOOLS;
    match view.phase {
        Phase::Move => {
            let stop = |cell: Cell| {
                let steps = me.at.steps_to(cell);
                (me.tools.block > 0 && (1..=6).contains(&steps) && is_clear(view, cell))
                    .then_some(Move::Place(Trap::Block, steps))
            };
            let shop = || stop(SHOP).filter(|_| me.points >= Tool::Block.price());
            let harms = |cell| {
                view.hazard_at(cell).is_some_and(|it| {
                    it.kind == Trap::Bomb
                        || cell.ground() == Ground::Prison
                        || toll(view, me, cell) > 0
                })
            };
            if me.tools.robot > 0 && ahead(me.at).any(harms) {
                return Move::Robot;
            }
            stop(GIFT_HOUSE)
                .or_else(shop)
                .or_else(|| ambush(view))
                .or_else(|| keep_cash(view))
                .unwrap_or(Move::Roll)
        }
        Phase::Buy | Phase::Upgrade => Move::Yes,
        Phase::Shop
            if me.tools.total() < MOST_TOOLS
                && me.tools.robot == 0
                && (me.tools.block > 0 || !can_shop) =>
        {
            Move::Choose(Tool::Robot.number())
        }
        Phase::Shop if can_shop => Move::Choose(Tool::Block.number()),
        Phase::Shop => Move::Finish,
        Phase::Gift
            if rounds_left(view) > ROUNDS_FOR_POINTS_TO_PAY
                && me.points + Tool::Block.price() * u64::from(me.tools.block)
                    < 2 * Tool::Block.price() =>
        {
            Move::Choose(2)
        }
        Phase::Gift => Move::Choose(1),
        Phase::Magic if can_shop || view.land_to_raise().is_none() => Move::Choose(TELEPORT),
        Phase::Magic => Move::Choose(RAISE),
    }
}

fn rounds_left(view: &View) -> u32 {
    view.rounds.map_or(LONG_RUN, |last| (last - view.round).min(LONG_RUN))
}

fn comes_first(rival: &Player, me: &Player, cell: Cell) -> bool {
    rival.at.steps_to(cell) + 3 < me.at.steps_to(cell)
}

/// A roadblock on its dearest land in reach, where a rival will come before it does.
fn ambush(view: &View) -> Option<Move> {
    let me = view.mover();
    let least_toll = match me.tools.block {
        0 => return None,
        _ if rounds_left(view) < ROUNDS_AHEAD => 300,
        1 => TOLL_FOR_THE_LAST_BLOCK,
        _ => TOLL_FOR_A_BLOCK,
    };
    let offset = |land: &Land| (me.at.steps_to(land.cell) + REACH) % i64::from(CELLS) - REACH;
    let suits = |land: &Land| {
        land.toll() >= least_toll
            && offset(land) <= REACH
            && is_clear(view, land.cell)
            && view.rivals().any(|rival| {
                comes_first(rival, me, land.cell)
                    && rival.at.steps_to(land.cell) < 3 * i64::from(rounds_left(view) + 1)
            })
    };
    let dearest = view.land_of(me.seat).filter(suits).max_by_key(|land| land.toll())?;
    Some(Move::Place(Trap::Block, offset(&dearest)))
}

fn is_clear(view: &View, cell: Cell) -> bool {
    view.hazard_at(cell).is_none() && view.living().all(|player| player.at != cell)
}

/// Land sells for twice its cost, so being too poor to buy is the real loss. It sells what the
/// rivals will not pass for longest, and raises most for the tolls given up.
fn keep_cash(view: &View) -> Option<Move> {
    let me = view.mover();
    let need = |cell: Cell| match view.land_at(cell) {
        Some(land) if land.owner != me.seat => toll(view, me, cell),
        _ => cell.price(),
    };
    if me.cash >= HIGHEST_TOLL || ahead(me.at).all(|cell| need(cell) <= me.cash) {
        return None;
    }
    let loss = |land: &Land| {
        let nearest =
            view.rivals().map(|rival| rival.at.steps_to(land.cell.offset(-1))).min().unwrap_or(0);
        (land.cell.price() + 2 * land.toll()) * (2 * i64::from(CELLS) - nearest) * 100
            / land.sale_price()
    };
    view.land_of(me.seat).min_by_key(loss).map(|land| Move::Sell(land.cell.0.into()))
}

impl Simulate for Richman {
    const BUDGET: usize = 60_000;

    /// Only the dice are hidden. The view does not give the table's options, so the defaults stand in.
    fn guess(view: &View, _: &mut BotRng) -> Self {
        let mut survivors = Survivors::new(view.players.len());
        view.players.iter().filter(|it| !it.alive).for_each(|it| survivors.eliminate(it.seat));
        Richman {
            now: view.clone(),
            survivors,
            magic: true,
            mines_pay_in_passing: false,
            practice: false,
            turns_taken: 0,
            just_blessed: false,
        }
    }

    fn rollout_move(&self, start: &View) -> Option<Move> {
        (self.now.round < start.round + ROUNDS_AHEAD).then(|| rollout_move(&self.now))
    }

    /// The seat's lead over its rivals, in cash.
    fn score(&self, seat: Seat) -> f64 {
        let now = &self.now;
        let rounds_left = rounds_left(now);
        let (visits, rivals) =
            (f64::from(rounds_left) / f64::from(CELLS), (now.players.len() - 1) as f64);
        let prospects = |seat: Seat| {
            let player = now.player(seat);
            let income = |land: Land| {
                let upgrades = visits.min(f64::from(TOP_LEVEL - land.level));
                land.cell.price() as f64 * upgrades
                    + land.toll() as f64 * (1.0 + upgrades / 2.0) * visits * (rivals + 1.0)
            };
            let income: f64 = now.land_of(seat).map(income).sum();
            let laps = f64::from(rounds_left) / ROUNDS_PER_LAP;
            let blocks = f64::from(player.tools.block + player.tools.robot.min(1)) * BLOCK_WORTH
                + player.points as f64 * POINT_WORTH;
            let means = blocks * laps.min(1.0)
                + f64::from(player.tools.block > 0) * BLOCK_WORTH * laps.min(2.0);
            match player.alive {
                true => now.worth(seat) as f64 + income + means,
                false => BANKRUPTCY,
            }
        };
        let others = now.players.iter().filter(|it| it.seat != seat).map(|it| prospects(it.seat));
        prospects(seat) - others.sum::<f64>() / rivals
    }
}
