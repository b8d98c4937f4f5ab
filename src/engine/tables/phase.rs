//! What a table is doing, and how that looks to someone who is at it.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::common::Common;
use super::context::TableContext;
use super::running_game::RunningGame;
use super::waiting::Waiting;
use crate::command::Place;
use crate::engine::message::{PlayerId, Prompt, TableReply, TableUpdate};
use crate::engine::time::Time;
use crate::games::SeatView;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Waiting(Waiting),
    Playing(Box<RunningGame>),
    #[serde(skip)]
    Closed,
}

impl Phase {
    pub fn place(&self, id: PlayerId, common: &Common) -> Place {
        match (common.roster.member(id), self) {
            (Some(_), Phase::Playing(_)) => Place::Playing,
            (Some(_), _) => Place::Waiting,
            (None, _) if common.roster.is_watching(id) => Place::Watching,
            (None, _) => Place::Lobby,
        }
    }

    /// The person whom the table is waiting for.
    pub fn awaited(&self, common: &Common) -> Option<PlayerId> {
        match self {
            Phase::Playing(game) => game.asked(),
            Phase::Waiting(_) | Phase::Closed => common.roster.host(),
        }
    }

    pub fn look(
        &self,
        id: PlayerId,
        panel: Option<String>,
        common: &mut Common,
        now: Time,
    ) -> TableReply {
        let table_view = common.view_for(id);
        match (self.position(id, common, now), panel) {
            ((Some(seat_view), _), Some(name)) => TableReply::Panel { table_view, seat_view, name },
            ((seat_view, prompt), _) => {
                let spectators = common.roster.spectators().len();
                TableReply::Look { table_view, seat_view, prompt, spectators }
            }
        }
    }

    /// Shows someone who has just come where things stand.
    pub fn catch_up(&self, id: PlayerId, common: &mut Common, cx: &mut TableContext) {
        let (seat_view, prompt) = self.position(id, common, cx.now);
        common.tell(id, TableUpdate::Info, cx);
        common.tell(id, TableUpdate::Position(seat_view), cx);
        if let Some(prompt) = prompt {
            common.tell(id, TableUpdate::Prompt(prompt), cx);
        }
        if let Phase::Playing(game) = self
            && common.roster.view_readers().any(|reader| reader == id)
        {
            common.tell(id, game.view_update(id, common, cx), cx);
        }
    }

    fn position(
        &self,
        id: PlayerId,
        common: &Common,
        now: Time,
    ) -> (Option<Rc<dyn SeatView>>, Option<Prompt>) {
        let Phase::Playing(game) = self else { return (None, None) };
        (Some(game.seat_view(common.roster.seats_of(id))), game.open_prompt(id, common, now))
    }
}
