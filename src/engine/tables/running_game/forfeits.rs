//! Resigning, leaving and dropping in the course of a game.

use super::RunningGame;
use crate::engine::message::{LeaveReason, Notice, PlayerId, Refusal};
use crate::engine::tables::common::Common;
use crate::engine::tables::context::{Next, TableContext};
use crate::engine::tables::roster::Departure;
use crate::games::{Forfeit, Seat, Seats, Status};

impl RunningGame {
    /// Sends someone back to the lobby, which forfeits their seats.
    pub fn release(
        &mut self,
        id: PlayerId,
        reason: LeaveReason,
        common: &mut Common,
        cx: &mut TableContext,
    ) -> Next {
        let Departure { seats, name, was_host } = common.release(id, reason, cx);
        if let Some(name) = name {
            common.announce_departure(Some(id), name, reason, was_host, cx);
        }
        let cause = match reason {
            LeaveReason::Dropped => Forfeit::Vanished,
            _ => Forfeit::GaveUp,
        };
        let has_lost_its_host = was_host && self.status() == Status::Intermission;
        match self.forfeit(seats, cause, common, cx) {
            Some(next) => next,
            None if has_lost_its_host => self.proceed(Vec::new(), common, cx),
            None => Next::Stay,
        }
    }

    /// `id` must be a member.
    pub fn dropped(&mut self, id: PlayerId, common: &mut Common, cx: &mut TableContext) -> Next {
        if common.keep_seat(id, cx) {
            self.follow_host(common, cx)
        } else {
            self.release(id, LeaveReason::Dropped, common, cx)
        }
    }

    pub fn end_if_abandoned(&mut self, common: &mut Common, cx: &mut TableContext) -> Next {
        self.forfeit(Seats::default(), Forfeit::Vanished, common, cx).unwrap_or(Next::Stay)
    }

    /// Someone who is out may still resign, to skip the rest of a game that nobody else cares for.
    pub(super) fn resign(
        &mut self,
        id: PlayerId,
        common: &mut Common,
        cx: &mut TableContext,
    ) -> Result<Next, Refusal> {
        let roster = &common.roster;
        let others_care = roster.spectators().len() > 0
            || roster.members().iter().any(|member| member.id != id && !member.resigned);
        if others_care && !self.is_still_in(id, common) {
            return Err(Refusal::AlreadyOut);
        }
        Ok(self.give_up(id, common, cx))
    }

    /// They stay at the table.
    pub(super) fn give_up(
        &mut self,
        id: PlayerId,
        common: &mut Common,
        cx: &mut TableContext,
    ) -> Next {
        if let Some(member) = common.roster.member_mut(id) {
            member.resigned = true;
        }
        let seats = common.roster.seats_of(id);
        self.forfeit(seats, Forfeit::GaveUp, common, cx).unwrap_or(Next::Stay)
    }

    /// Takes `seats` out, and ends the game if that leaves nobody who cares how it goes. `None` if
    /// the game is just as it was.
    fn forfeit(
        &mut self,
        seats: Seats,
        cause: Forfeit,
        common: &mut Common,
        cx: &mut TableContext,
    ) -> Option<Next> {
        let seats = self.living(seats);
        if seats == self.living(Seat::all().collect()) {
            seats.iter().for_each(|seat| common.notify(Notice::Forfeit { seat }, cx));
            return Some(Next::Finish(None));
        }
        let is_abandoned = common.roster.spectators().len() == 0
            && common.roster.members().iter().all(|member| member.resigned);
        // The deciding seat goes last. Its going passes the turn, which may end the game, and no
        // seat that has been given up may then win.
        let mut in_order: Vec<Seat> = seats.iter().collect();
        in_order.sort_by_key(|&seat| self.decision.seat() == Some(seat));
        for seat in in_order {
            common.notify(Notice::Forfeit { seat }, cx);
            let events = self.game.forfeit(seat, cause);
            // What would have come next is not told to a table that is about to stop.
            if !is_abandoned || self.winner().is_some() {
                common.relay(events, cx);
            }
        }
        if is_abandoned {
            Some(Next::Finish(self.winner()))
        } else if seats.first().is_some() {
            Some(self.proceed(Vec::new(), common, cx))
        } else {
            None
        }
    }
}
