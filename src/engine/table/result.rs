//! The end of a game: its result, its record, and the table made ready for another.

use std::rc::Rc;

use super::settings::PASSWORD;
use super::{Context, Phase, Report, Table};
use crate::engine::{Finished, LeaveReason, Notice, Outcome, TableUpdate};
use crate::games::{Audience, Record, Seat, SeatRecord, Secret};

impl Table {
    /// Closes the table, and records a running game as having no winner.
    pub fn end(&mut self, reason: LeaveReason, cx: &mut Context) {
        let finished = self.announce_result(None, cx);
        cx.reports.extend(finished.map(Report::Finished));
        self.close(reason, cx);
    }

    pub(super) fn finish(&mut self, winner: Option<Seat>, cx: &mut Context) {
        let Some(finished) = self.announce_result(winner, cx) else { return };
        self.secret = Secret::draw(cx.entropy);
        self.phase = Phase::waiting(cx.now);
        self.clear_empty_chairs(cx);
        if self.members.is_empty() {
            cx.reports.push(Report::Finished(finished));
            return self.close(LeaveReason::Closed, cx);
        }
        self.publish(cx);
        cx.reports.push(Report::Finished(finished));
        self.notify(Notice::Waiting, cx);
    }

    /// `None` if no game is running.
    fn announce_result(&mut self, winner: Option<Seat>, cx: &mut Context) -> Option<Box<Finished>> {
        self.close_prompt(cx);
        let finished = self.wind_up(winner)?;
        if let Some(seat) = winner {
            self.chairs[seat.index()].wins += 1;
        }
        self.games_played += 1;
        self.room = None;
        let Record { id, ranking, .. } = finished.record.clone();
        tracing::info!(room = self.number, game = self.game.name(), id, "game over");
        let outcome = Outcome { id, winner, ranking, secret: self.secret };
        self.broadcast(Audience::Everyone, None, TableUpdate::Over(Rc::new(outcome)), cx);
        Some(finished)
    }

    /// Takes the salts and the rest of the log.
    fn wind_up(&mut self, winner: Option<Seat>) -> Option<Box<Finished>> {
        let Phase::Playing(play) = &mut self.phase else { return None };
        let characters = play.game.characters();
        let seats = self.chairs.iter_mut().enumerate().map(|(seat, chair)| SeatRecord {
            name: chair.name.clone(),
            bot: play.players[seat].is_none(),
            character: characters.get(seat).copied(),
            salt: chair.salt.take(),
        });
        let record = Record {
            id: self.secret.game_id(),
            game: self.game,
            rules_version: self.game.rules_version(),
            options: self.options.resolved(self.game.about().options),
            locked: self.options.given(&PASSWORD).is_some(),
            rated: play.rated && winner.is_some(),
            seats: seats.collect(),
            winner,
            ranking: play.game.survivors().ranking(),
            commitment: self.secret.commitment(),
            secret: self.secret,
            whole: play.log.is_whole(),
        };
        let (players, rest_of_log) = (play.players.clone(), play.log.take());
        Some(Box::new(Finished { room: self.number, record, players, rest_of_log }))
    }
}
