//! Carrying on after the server has been down.

use rand::SeedableRng;

use super::settings::{RESTART_GRACE, SEAT_KEPT};
use super::{Context, Phase, Report, Table};
use crate::engine::{LeaveReason, Mode, PlayerId};
use crate::games::{BotRng, Seat};

impl Table {
    pub fn member_ids(&self) -> impl Iterator<Item = PlayerId> {
        self.members.iter().map(|member| member.id)
    }

    /// Whether a table that has been read makes sense. A game that does not may panic here.
    pub fn is_sound(&self) -> bool {
        let seats = || Seat::all().take(self.chairs.len());
        if let Some(play) = self.play() {
            seats().for_each(|seat| drop(play.game.seat_view(Some(seat))));
        }
        let is_held = |seat| self.holder(seat).person().is_none_or(|id| self.member(id).is_some());
        !self.is_closed()
            && self.describe().occupants.len() <= self.capacity()
            && self.member_ids().all(|id| self.seats_of(id).first().is_some())
            && seats().all(is_held)
    }

    /// Everyone has lost their connection, and has time to find out and come back.
    pub fn reopen(&mut self, cx: &mut Context) {
        if self.members.iter().all(|member| member.mode == Mode::SingleGame) {
            // None of them can come back.
            self.members.iter_mut().for_each(|member| member.forfeits_at = Some(cx.now));
            return match self.play() {
                Some(_) => self.finish(None, cx),
                None => self.close(LeaveReason::Closed, cx),
            };
        }
        // Or a second restart would find the clocks as they were before the first, and run them down.
        self.unsaved = true;
        let since = self.play().and_then(|play| play.paused_since).unwrap_or(cx.now);
        for member in &mut self.members {
            *member.forfeits_at.get_or_insert(since + SEAT_KEPT) += RESTART_GRACE;
        }
        match &mut self.phase {
            Phase::Playing(play) => {
                play.paused_since = Some(since);
                play.bot_rng = BotRng::from_rng(&mut cx.entropy);
                play.wait.extend(RESTART_GRACE);
            }
            Phase::Waiting { expires_at, starts_at, quick } => {
                *expires_at += RESTART_GRACE;
                // Or newcomers would be matched with people who may not come back.
                (*starts_at, *quick) = (None, false);
            }
            Phase::Closed => {}
        }
        cx.reports.push(Report::Listed(self.room().listing.clone()));
    }
}
