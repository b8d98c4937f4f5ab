//! `setup JSON`: loading a position at a practice table.

use super::board::{CELLS, HOSPITAL, MOST_TOOLS, TOP_LEVEL};
use super::changes::{BadSetup, Changes, PlayerChanges};
use super::events::Event;
use super::rules::Richman;
use super::view::{Hold, Player, View};
use crate::games::contract::{Seat, Step};

impl Richman {
    pub(super) fn load(
        &mut self,
        position: &Changes,
        step: &mut Step<Event>,
    ) -> Result<(), BadSetup> {
        let mut loaded = self.clone();
        for changes in &position.players {
            let player =
                loaded.now.players.get_mut(changes.seat.index()).ok_or(BadSetup::NoSuchSeat)?;
            changes.apply(player);
            if let Some(at) = changes.at.filter(|&at| at != player.at) {
                loaded.put(changes.seat, at);
            }
        }
        let now = &mut loaded.now;
        now.turn = position.turn.unwrap_or(now.turn);
        now.land.clone_from(position.land.as_ref().unwrap_or(&self.now.land));
        now.hazards.clone_from(position.hazards.as_ref().unwrap_or(&self.now.hazards));
        now.land.sort_by_key(|land| land.cell);
        now.hazards.sort_by_key(|hazard| hazard.cell);
        check(now)?;

        for player in &now.players {
            match player.alive {
                true => loaded.survivors.revive(player.seat),
                false => loaded.survivors.eliminate(player.seat),
            }
        }
        *self = loaded;
        step.announce(Event::Setup);
        self.begin_turn(step);
        Ok(())
    }
}

impl PlayerChanges {
    fn apply(&self, player: &mut Player) {
        player.cash = self.cash.map_or(player.cash, i64::from);
        player.points = self.points.map_or(player.points, u64::from);
        player.tools.block = self.tools.block.unwrap_or(player.tools.block);
        player.tools.robot = self.tools.robot.unwrap_or(player.tools.robot);
        player.tools.bomb = self.tools.bomb.unwrap_or(player.tools.bomb);
        player.blessing = self.blessing.unwrap_or(player.blessing);
        player.alive = self.alive.unwrap_or(player.alive);
        player.held = self.held.unwrap_or(player.held);
        let likeliest =
            if self.at.unwrap_or(player.at) == HOSPITAL { Hold::Hospital } else { Hold::Prison };
        player.held_in =
            (player.held > 0).then(|| self.held_in.or(player.held_in).unwrap_or(likeliest));
    }
}

fn check(view: &View) -> Result<(), BadSetup> {
    let require = |holds: bool, fault| if holds { Ok(()) } else { Err(fault) };
    let is_alive = |seat: Seat| {
        view.players.get(seat.index()).map(|player| player.alive).ok_or(BadSetup::NoSuchSeat)
    };
    for player in &view.players {
        require(player.at.0 < CELLS, BadSetup::NoSuchCell)?;
        require(player.tools.total() <= MOST_TOOLS, BadSetup::TooManyTools)?;
        require(player.cash >= 0 || !player.alive, BadSetup::NegativeCash)?;
    }
    for land in &view.land {
        require(land.cell.0 < CELLS, BadSetup::NoSuchCell)?;
        require(land.cell.price() > 0, BadSetup::NotLand)?;
        require(is_alive(land.owner)?, BadSetup::DeadOwner)?;
        require(land.level <= TOP_LEVEL, BadSetup::Level)?;
    }
    require(view.hazards.iter().all(|hazard| hazard.cell.0 < CELLS), BadSetup::NoSuchCell)?;
    require(view.land.is_sorted_by(|a, b| a.cell < b.cell), BadSetup::CellTwice)?;
    require(view.hazards.is_sorted_by(|a, b| a.cell < b.cell), BadSetup::CellTwice)?;
    require(view.living().count() >= 2, BadSetup::TooFewAlive)?;
    require(is_alive(view.turn)?, BadSetup::DeadTurn)
}
