//! The position after each change, for those whose clients draw it.

use super::RunningGame;
use crate::engine::message::{PlayerId, TableUpdate, ViewUpdate};
use crate::engine::tables::common::Common;
use crate::engine::tables::context::TableContext;
use crate::games::Status;

impl RunningGame {
    pub fn show_views(&self, common: &mut Common, cx: &mut TableContext) {
        let mut for_spectators = None;
        for id in common.roster.view_readers().collect::<Vec<_>>() {
            let update = match common.roster.member(id) {
                Some(_) => self.view_update(id, common, cx),
                None => {
                    for_spectators.get_or_insert_with(|| self.view_update(id, common, cx)).clone()
                }
            };
            common.tell(id, update, cx);
        }
    }

    pub fn view_update(&self, id: PlayerId, common: &Common, cx: &TableContext) -> TableUpdate {
        let is_over = self.winner().is_some();
        let deciding =
            if let Status::Deciding { seat, .. } = self.status() { Some(seat) } else { None };
        let now = self.paused_since.unwrap_or(cx.now);
        TableUpdate::View(ViewUpdate {
            seat_view: self.seat_view(common.roster.seats_of(id)),
            deciding: deciding.filter(|_| !is_over),
            seconds: self.asked().and(self.decision.clock.seconds_left(now)),
            prompt: (self.asked() == Some(id)).then_some(common.prompts_issued),
        })
    }
}
