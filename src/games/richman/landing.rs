//! The walk, what the cell reached does, and the answers to its question.

use super::board::{Cell, Ground, HOSPITAL, Land, MOST_TOOLS, SHOP, TOP_LEVEL, Tool, Trap};
use super::events::{Event, Gift};
use super::moves::{Illegal, Move};
use super::rules::Richman;
use super::view::{Hold, Phase};
use crate::games::contract::Step;

const HOSPITAL_TURNS: u8 = 3;
const PRISON_TURNS: u8 = 2;
pub const GIFT_CASH: i64 = 2000;
pub const GIFT_POINTS: u64 = 200;
pub const BLESSING_TURNS: u8 = 5;
/// In the order of their numbers, from 1.
const GIFTS: [Gift; 3] = [Gift::Cash, Gift::Points, Gift::Blessing];

pub const RAISE: u32 = 1;
pub const LULL: u32 = 2;
pub const TELEPORT: u32 = 3;

impl Richman {
    pub(super) fn walk(&mut self, steps: u32, step: &mut Step<Event>) {
        let (seat, from) = (self.now.turn, self.now.mover().at);
        let path = |steps| (1..=steps).map(move |taken: i64| from.offset(taken));
        let stop = (1..)
            .zip(path(steps.into()))
            .find_map(|(taken, cell)| Some((taken, self.now.hazard_at(cell)?)));
        let taken = stop.map_or(steps.into(), |(taken, _)| taken);
        let to = from.offset(taken);
        step.announce(Event::Rolled { seat, steps, to });
        if self.mines_pay_in_passing {
            path(taken - 1).for_each(|cell| self.dig(cell, step));
        }
        self.now.hazards.retain(|hazard| hazard.cell != to);
        match stop.map(|(_, hazard)| hazard.kind) {
            Some(Trap::Bomb) => {
                self.put(seat, HOSPITAL);
                self.hold(seat, Hold::Hospital, HOSPITAL_TURNS);
                step.announce(Event::Bombed { seat, cell: to, turns: HOSPITAL_TURNS });
                return self.end_turn(step);
            }
            Some(Trap::Block) => step.announce(Event::Blocked { seat, cell: to }),
            None => {}
        }
        self.put(seat, to);
        let question = self.arrive(to, step);
        self.ask_or_end(question, step);
    }

    pub(super) fn answer(&mut self, play: &Move, step: &mut Step<Event>) -> Result<(), Illegal> {
        let (seat, cell, phase) = (self.now.turn, self.now.mover().at, self.now.phase);
        let mut question = None;
        match (phase, play) {
            (Phase::Buy | Phase::Upgrade, Move::No) => {
                step.announce(Event::Declined { seat, cell })
            }
            (Phase::Buy, Move::Yes) => {
                self.mover().cash -= cell.price();
                self.now.land.push(Land { cell, owner: seat, level: 0 });
                self.now.land.sort_by_key(|land| land.cell);
                step.announce(Event::Bought { seat, cell, price: cell.price() });
            }
            (Phase::Upgrade, Move::Yes) => {
                self.mover().cash -= cell.price();
                step.announce(Event::Upgraded {
                    seat,
                    cell,
                    level: self.raise(cell),
                    price: cell.price(),
                });
            }
            (Phase::Shop, Move::Finish) | (Phase::Gift | Phase::Magic, Move::Choose(0)) => {
                step.announce(Event::LeftHouse { seat, house: phase });
            }
            (Phase::Shop, &Move::Choose(number)) => {
                let tool = self.for_sale(number)?;
                let player = self.mover();
                player.points -= tool.price();
                *player.tools.of(tool) += 1;
                step.announce(Event::ToolBought { seat, tool, points: tool.price() });
                question = self.open_shop(step);
            }
            (Phase::Gift, &Move::Choose(number @ 1..=3)) => {
                self.take(GIFTS[number as usize - 1], step)
            }
            (Phase::Magic, Move::Choose(RAISE)) => {
                let cell = self.now.land_to_raise().ok_or(Illegal::NothingToCastOn)?.cell;
                step.announce(Event::Raised { seat, cell, level: self.raise(cell) });
            }
            (Phase::Magic, Move::Choose(LULL)) => {
                let sleeper = self.now.rival_to_lull().ok_or(Illegal::NothingToCastOn)?;
                self.hold(sleeper, Hold::Sleep, 1);
                step.announce(Event::Lulled { seat, sleeper });
            }
            (Phase::Magic, Move::Choose(TELEPORT)) => {
                self.put(seat, SHOP);
                step.announce(Event::Teleported { seat, to: SHOP });
                question = self.open_shop(step);
            }
            _ => return Err(Illegal::Expected(phase)),
        }
        self.ask_or_end(question, step);
        Ok(())
    }

    pub(super) fn legal_answers(&self) -> Vec<Move> {
        let offered = |number: &u32| match (self.now.phase, *number) {
            (Phase::Shop, number) => self.for_sale(number).is_ok(),
            (Phase::Magic, RAISE) => self.now.land_to_raise().is_some(),
            (Phase::Magic, LULL) => self.now.rival_to_lull().is_some(),
            _ => true,
        };
        let choices = (1..=3).filter(offered).map(Move::Choose);
        match self.now.phase {
            Phase::Shop => [Move::Finish].into_iter().chain(choices).collect(),
            Phase::Gift | Phase::Magic => choices.chain([Move::Choose(0)]).collect(),
            _ => vec![Move::Yes, Move::No],
        }
    }

    fn ask_or_end(&mut self, question: Option<Phase>, step: &mut Step<Event>) {
        match question {
            Some(phase) => self.now.phase = phase,
            None => self.end_turn(step),
        }
    }

    /// The cell takes effect, and may leave a question.
    fn arrive(&mut self, cell: Cell, step: &mut Step<Event>) -> Option<Phase> {
        let seat = self.now.turn;
        match (cell.ground(), self.now.land_at(cell)) {
            (Ground::Land { .. }, Some(land)) if land.owner != seat => self.pay_toll(land, step),
            (Ground::Land { .. }, Some(Land { level: TOP_LEVEL, .. })) => {}
            (Ground::Land { price }, _) if self.now.mover().cash < price => {
                step.announce(Event::CannotAfford { seat, cell, price });
            }
            (Ground::Land { .. }, Some(_)) => return Some(Phase::Upgrade),
            (Ground::Land { .. }, None) => return Some(Phase::Buy),
            (Ground::Mine { .. }, _) => self.dig(cell, step),
            (Ground::Prison, _) => {
                self.hold(seat, Hold::Prison, PRISON_TURNS);
                step.announce(Event::Jailed { seat, turns: PRISON_TURNS });
            }
            (Ground::Shop, _) => return self.open_shop(step),
            (Ground::Gifts, _) => return Some(Phase::Gift),
            (Ground::Magic, _) => return self.magic.then_some(Phase::Magic),
            (Ground::Start | Ground::Hospital, _) => {}
        }
        None
    }

    fn pay_toll(&mut self, land: Land, step: &mut Step<Event>) {
        let (seat, Land { owner, cell, .. }) = (self.now.turn, land);
        if let Some(reason) = self.now.exemption(seat, land) {
            return step.announce(Event::TollWaived { seat, owner, cell, reason });
        }
        let amount = land.toll().min(self.now.mover().cash);
        self.mover().cash -= amount;
        self.now.players[owner.index()].cash += amount;
        step.announce(Event::Toll { seat, owner, cell, amount });
        if amount < land.toll() {
            step.announce(Event::Bankrupt { seat, owed: land.toll() });
            self.eliminate(seat, step);
        }
    }

    fn dig(&mut self, cell: Cell, step: &mut Step<Event>) {
        if let Ground::Mine { points } = cell.ground() {
            self.mover().points += points;
            step.announce(Event::Mined { seat: self.now.turn, cell, points });
        }
    }

    /// Returns the new level.
    fn raise(&mut self, cell: Cell) -> u8 {
        let land = self
            .now
            .land
            .iter_mut()
            .find(|land| land.cell == cell)
            .expect("only owned land is raised");
        land.level += 1;
        land.level
    }

    fn open_shop(&self, step: &mut Step<Event>) -> Option<Phase> {
        let points = self.now.mover().points;
        if points < Tool::CHEAPEST.price() {
            step.announce(Event::ShopClosed { seat: self.now.turn, points });
            return None;
        }
        Some(Phase::Shop)
    }

    fn for_sale(&self, number: u32) -> Result<Tool, Illegal> {
        let (tool, player) = (Tool::numbered(number).ok_or(Illegal::NoSuchTool)?, self.now.mover());
        if player.tools.total() >= MOST_TOOLS {
            Err(Illegal::ToolsFull)
        } else if player.points < tool.price() {
            Err(Illegal::TooFewPoints { tool, points: player.points })
        } else {
            Ok(tool)
        }
    }

    fn take(&mut self, gift: Gift, step: &mut Step<Event>) {
        match gift {
            Gift::Cash => self.mover().cash += GIFT_CASH,
            Gift::Points => self.mover().points += GIFT_POINTS,
            Gift::Blessing => (self.mover().blessing, self.just_blessed) = (BLESSING_TURNS, true),
        }
        step.announce(Event::Gift { seat: self.now.turn, gift });
    }
}
