//! The turn: what may be done before the roll, and how the turn passes.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::board::{Cell, Hazard, REACH, Tool, Tools, Trap};
use super::events::{Event, Worth};
use super::moves::{Illegal, Move};
use super::view::{Hold, Phase, Player, SYMBOLS, View};
use crate::games::contract::{Forfeit, Rules, Seat, Setup, Status, Step, Survivors};
use crate::games::shared::characters;

pub const MOST_STEPS: u32 = 999;

pub struct Config {
    pub cash: i64,
    /// The characters in turn order, if they were chosen.
    pub lineup: Option<Vec<usize>>,
    pub rounds: Option<u32>,
    pub magic: bool,
    pub mines_pay_in_passing: bool,
    pub practice: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Richman {
    pub(super) now: View,
    pub(super) survivors: Survivors,
    pub(super) magic: bool,
    pub(super) mines_pay_in_passing: bool,
    pub(super) practice: bool,
    pub(super) turns_taken: u32,
    /// A blessing does not drop at the end of the turn that it was given in.
    pub(super) just_blessed: bool,
}

impl Richman {
    pub(super) fn mover(&mut self) -> &mut Player {
        &mut self.now.players[self.now.turn.index()]
    }

    pub(super) fn put(&mut self, seat: Seat, cell: Cell) {
        let latest = self.now.players.iter().map(|player| player.arrival).max().unwrap_or(0);
        let player = &mut self.now.players[seat.index()];
        (player.at, player.arrival) = (cell, latest + 1);
    }

    pub(super) fn hold(&mut self, seat: Seat, hold: Hold, turns: u8) {
        let player = &mut self.now.players[seat.index()];
        (player.held, player.held_in) = (turns, Some(hold));
    }

    pub(super) fn eliminate(&mut self, seat: Seat, step: &mut Step<Event>) {
        self.survivors.eliminate(seat);
        self.now.players[seat.index()].alive = false;
        let freed = self.now.land.extract_if(.., |land| land.owner == seat);
        let cells: Vec<Cell> = freed.map(|land| land.cell).collect();
        if !cells.is_empty() {
            step.announce(Event::LandFreed { seat, cells });
        }
    }

    pub(super) fn end_turn(&mut self, step: &mut Step<Event>) {
        if self.pass_turn(step) {
            self.begin_turn(step);
        }
    }

    /// Counts off missed turns until someone can move.
    pub(super) fn begin_turn(&mut self, step: &mut Step<Event>) {
        self.turns_taken += 1;
        self.now.phase = Phase::Move;
        while let Some(held_in) = self.mover().held_in {
            let player = self.mover();
            player.held -= 1;
            player.held_in = Some(held_in).filter(|_| player.held > 0);
            step.announce(Event::Missed { seat: player.seat, held_in, left: player.held });
            if !self.pass_turn(step) {
                return;
            }
        }
    }

    /// Returns whether the game goes on.
    fn pass_turn(&mut self, step: &mut Step<Event>) -> bool {
        let (seat, just_blessed) = (self.now.turn, std::mem::take(&mut self.just_blessed));
        let player = self.mover();
        if player.alive && player.blessing > 0 && !just_blessed {
            player.blessing -= 1;
            if player.blessing == 0 {
                step.announce(Event::BlessingEnded { seat });
            }
        }
        if self.survivors.winner().is_some() {
            return false;
        }
        self.now.turn = self.survivors.next(seat);
        if self.now.turn < seat {
            if self.now.rounds == Some(self.now.round) {
                self.rank_by_worth(step);
                return false;
            }
            self.now.round += 1;
        }
        true
    }

    fn rank_by_worth(&mut self, step: &mut Step<Event>) {
        let mut worth: Vec<_> =
            self.survivors.iter().map(|seat| Worth { seat, worth: self.now.worth(seat) }).collect();
        worth.sort_by_key(|entry| std::cmp::Reverse((entry.worth, entry.seat)));
        for entry in worth[1..].iter().rev() {
            self.survivors.eliminate(entry.seat);
        }
        step.announce(Event::TimeUp { rounds: self.now.round, worth });
    }

    fn before_rolling(&mut self, play: &Move, step: &mut Step<Event>) -> Result<(), Illegal> {
        let seat = self.now.turn;
        match *play {
            Move::Roll => {
                let steps = step.chance.die().into();
                self.walk(steps, step);
            }
            Move::Step(steps @ 1..=MOST_STEPS) => {
                step.announce(Event::Stepped { seat, steps });
                self.walk(steps, step);
            }
            Move::Step(_) => return Err(Illegal::Steps),
            Move::Place(kind, offset) => {
                let cell = self.spot_for(kind, offset)?;
                self.spend(kind.tool())?;
                self.now.hazards.push(Hazard { cell, kind });
                self.now.hazards.sort_by_key(|hazard| hazard.cell);
                step.announce(Event::Placed { seat, kind, cell });
            }
            Move::Robot => {
                self.spend(Tool::Robot)?;
                let at = self.mover().at;
                let ahead = |hazard: &mut Hazard| (1..=REACH).contains(&at.steps_to(hazard.cell));
                step.announce(Event::Swept {
                    seat,
                    hazards: self.now.hazards.extract_if(.., ahead).collect(),
                });
            }
            Move::Sell(number) => {
                let cell = Cell::numbered(number).ok_or(Illegal::NoSuchCell)?;
                let own = self.now.land_at(cell).filter(|land| land.owner == seat);
                let price = own.ok_or(Illegal::NotYourLand(cell))?.sale_price();
                self.now.land.retain(|land| land.cell != cell);
                self.mover().cash += price;
                step.announce(Event::Sold { seat, cell, price });
            }
            Move::SellTool(number) => {
                let tool = Tool::numbered(number).ok_or(Illegal::NoSuchTool)?;
                self.spend(tool)?;
                self.mover().points += tool.price();
                step.announce(Event::ToolSold { seat, tool, points: tool.price() });
            }
            _ => return Err(Illegal::Expected(Phase::Move)),
        }
        Ok(())
    }

    fn spend(&mut self, tool: Tool) -> Result<(), Illegal> {
        let count = self.mover().tools.of(tool);
        *count = count.checked_sub(1).ok_or(Illegal::NoTool(tool))?;
        Ok(())
    }

    fn spot_for(&self, kind: Trap, offset: i64) -> Result<Cell, Illegal> {
        let cell = self.now.mover().at.offset(offset);
        if offset.abs() > REACH {
            Err(Illegal::OutOfReach)
        } else if self.now.mover().tools.count(kind.tool()) == 0 {
            Err(Illegal::NoTool(kind.tool()))
        } else if self.now.living().any(|player| player.at == cell) {
            Err(Illegal::PlayerThere(cell))
        } else if self.now.hazard_at(cell).is_some() {
            Err(Illegal::HazardThere(cell))
        } else {
            Ok(cell)
        }
    }

    fn legal_before_rolling(&self) -> Vec<Move> {
        let tools = self.now.mover().tools;
        let mut legal = vec![Move::Roll];
        for kind in [Trap::Block, Trap::Bomb] {
            let free = (-REACH..=REACH).filter(|&offset| self.spot_for(kind, offset).is_ok());
            legal.extend(free.map(|offset| Move::Place(kind, offset)));
        }
        legal.extend((tools.robot > 0).then_some(Move::Robot));
        legal.extend(self.now.land_of(self.now.turn).map(|land| Move::Sell(land.cell.0.into())));
        let held = Tool::ALL.into_iter().filter(|&tool| tools.count(tool) > 0);
        legal.extend(held.map(|tool| Move::SellTool(tool.number())));
        legal
    }
}

impl Rules for Richman {
    const SEATS: RangeInclusive<usize> = 2..=4;

    type Config = Config;
    type Move = Move;
    type Illegal = Illegal;
    type Event = Event;
    type View = View;

    fn start(config: &Config, setup: &Setup, _: &mut Step<Event>) -> Self {
        let cast = config.lineup.clone().unwrap_or_else(|| (0..SYMBOLS.len()).collect());
        let in_order = if config.lineup.is_some() { &cast } else { &cast[..setup.seats] };
        let lineup = characters::assign(setup.characters, in_order, &cast);
        let player = |(seat, &character): (Seat, &usize)| Player {
            seat,
            symbol: SYMBOLS[character],
            cash: config.cash,
            points: 0,
            at: Cell(0),
            // Earlier seats count as later arrivals, so that the first mover's piece is drawn on top.
            arrival: (lineup.len() - seat.index()) as u64,
            tools: Tools::default(),
            held: 0,
            held_in: None,
            blessing: 0,
            alive: true,
        };
        Richman {
            now: View {
                round: 1,
                rounds: config.rounds,
                turn: Seat(0),
                phase: Phase::Move,
                players: Seat::all().zip(&lineup).map(player).collect(),
                land: Vec::new(),
                hazards: Vec::new(),
            },
            survivors: Survivors::new(lineup.len()),
            magic: config.magic,
            mines_pay_in_passing: config.mines_pay_in_passing,
            practice: config.practice,
            turns_taken: 0,
            just_blessed: false,
        }
    }

    fn act(&mut self, play: &Move, step: &mut Step<Event>) -> Result<(), Illegal> {
        match play {
            Move::Step(_) | Move::Setup(_) if !self.practice => Err(Illegal::PracticeOnly),
            Move::Setup(position) => self.load(position, step).map_err(Illegal::Setup),
            _ if self.now.phase == Phase::Move => self.before_rolling(play, step),
            _ => self.answer(play, step),
        }
    }

    fn forfeit(&mut self, seat: Seat, _: Forfeit, step: &mut Step<Event>) {
        self.eliminate(seat, step);
        if seat == self.now.turn {
            self.end_turn(step);
        }
    }

    fn survivors(&self) -> &Survivors {
        &self.survivors
    }

    fn characters(&self) -> Vec<usize> {
        self.now.players.iter().map(Player::character).collect()
    }

    fn status(&self) -> Status {
        Status::Deciding { seat: self.now.turn, turn: self.turns_taken }
    }

    fn legal(&self) -> Vec<Move> {
        match self.now.phase {
            Phase::Move => self.legal_before_rolling(),
            _ => self.legal_answers(),
        }
    }

    fn view(&self, _: Option<Seat>) -> View {
        self.now.clone()
    }
}
