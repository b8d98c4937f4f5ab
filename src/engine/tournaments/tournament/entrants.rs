//! Entering, leaving, and the organiser's say over who is in.

use rand::RngExt;

use super::Tournament;
use crate::engine::context::Context;
use crate::engine::message::{
    Attendee, Change, Entrant, EntrantStatus, LeaveReason, Occasion, Order, Person, PlayerId,
    PlayerReport, Presence, Progress, Refusal, Report, TableId, TournamentNotice,
    TournamentRefusal, TournamentState, WhyWithdrawn,
};
use crate::limits;
use crate::text::untrusted::Name;

impl Tournament {
    /// `has_moved` is set if their session is on another node than before.
    pub fn note(&mut self, id: PlayerId, presence: Presence, has_moved: bool, cx: &mut Context) {
        if !self.is_followed_by(id) {
            let report = PlayerReport::Released(None, LeaveReason::Closed);
            return self.outputs.reports.push(Report::Player(id, report));
        }
        match presence {
            Presence::Left => return self.withdraw(id, cx),
            Presence::Attending { attendee, wants_board } => {
                self.attend(id, attendee);
                if wants_board {
                    self.show(id, Occasion::Arrival);
                }
            }
            _ => self.attendance.note_drop(id, cx.now),
        }
        if let Some((table, home)) = self.table_of(id).zip(self.attendance.homes.of(id, cx))
            && has_moved
        {
            cx.order_table(table, Order::Summon(id, home));
        }
    }

    /// These people were on a node that has died.
    pub fn drop_all(&mut self, homeless: Vec<PlayerId>, cx: &Context) {
        homeless.into_iter().for_each(|id| self.attendance.note_drop(id, cx.now));
        self.timers.be_patient(cx.now);
    }

    pub(super) fn enter(
        &mut self,
        id: PlayerId,
        attendee: Attendee,
        guess: Option<&str>,
        cx: &mut Context,
    ) -> Result<(), Refusal> {
        self.check_entry(id, &attendee, guess, cx)?;
        if self.record.entrants.len() >= limits::ENTRANTS && self.record.entrant(id).is_none() {
            let absent = self.longest_absent().ok_or(TournamentRefusal::Full)?;
            self.take_out(absent, WhyWithdrawn::Absent, cx);
        }
        let name = attendee.person.name.clone();
        let entrant = Entrant {
            id,
            name: name.clone(),
            is_program: attendee.person.is_program,
            status: EntrantStatus::In,
            follows: true,
            lot: cx.entropy.tables.random(),
            entered_after: self.record.rounds.len(),
        };
        match self.record.entrant_mut(id) {
            Some(earlier) => *earlier = Entrant { lot: earlier.lot, ..entrant },
            None => self.record.entrants.push(entrant),
        }
        self.attendance.note(id, attendee);
        self.timers.last_entry_at = cx.now;
        self.outputs.changes.push(Change::Joined(self.id(), id));
        self.mark_changed();
        self.show(id, Occasion::Arrival);
        let entrants = self.record.contenders().count();
        self.notify_others(id, TournamentNotice::Entered { name, entrants }, cx);
        Ok(())
    }

    pub(super) fn withdraw(&mut self, id: PlayerId, cx: &mut Context) {
        self.take_out(id, WhyWithdrawn::Left, cx);
    }

    pub(super) fn remove(
        &mut self,
        by: PlayerId,
        typed: &str,
        cx: &mut Context,
    ) -> Result<(), Refusal> {
        let (id, _) = self.another_entrant(by, typed)?;
        if self.barred.len() >= limits::PLAYERS_REMEMBERED {
            self.barred.remove(0);
        }
        self.barred.push(id);
        self.take_out(id, WhyWithdrawn::Removed, cx);
        // An organiser cannot win by removing everyone else.
        if self.record.state == TournamentState::Running && self.record.contenders().count() < 2 {
            self.cancel(cx);
        }
        Ok(())
    }

    pub(super) fn hand_over(&mut self, by: PlayerId, typed: &str) -> Result<(), Refusal> {
        let (id, name) = self.another_entrant(by, typed)?;
        if self.attendance.person(id).is_none() {
            return Err(Refusal::Away(name));
        }

        self.make_organiser(id);
        Ok(())
    }

    pub(super) fn make_organiser(&mut self, id: PlayerId) {
        let Some(name) = self.record.entrant(id).map(|entrant| entrant.name.clone()) else {
            return;
        };
        self.record.organiser = Some(id);
        self.mark_changed();
        self.notify(self.record.followers().collect(), TournamentNotice::Organiser { name });
    }

    pub(super) fn check_organiser(&self, id: PlayerId) -> Result<(), Refusal> {
        match self.record.organiser.and_then(|organiser| self.record.entrant(organiser)) {
            Some(organiser) if organiser.id != id => {
                Err(TournamentRefusal::NotOrganiser(organiser.name.clone()).into())
            }
            _ => Ok(()),
        }
    }

    /// It forfeits any game that they are in. Someone who has no game left only stops following.
    pub(super) fn take_out(&mut self, id: PlayerId, reason: WhyWithdrawn, cx: &mut Context) {
        let (table, rounds) = (self.table_of(id), &self.record.rounds);
        let is_counted = rounds.iter().any(|round| round.players().any(|it| it == id));
        let has_played_all = self.record.is_in_last_round()
            && self.record.open_fixtures().all(|it| !it.players.contains(&id));
        let Some(entrant) = self.record.entrant_mut(id) else { return };
        let (name, is_done) =
            (entrant.name.clone(), has_played_all || entrant.status == EntrantStatus::Out);
        entrant.follows = false;
        entrant.status = match reason {
            WhyWithdrawn::Removed => EntrantStatus::Removed,
            _ if is_done => entrant.status,
            _ => EntrantStatus::Withdrawn,
        };
        self.record.entrants.retain(|entrant| is_counted || entrant.id != id);
        self.attendance.forget(id);
        self.outputs.changes.push(Change::Left(self.id(), id));
        self.mark_changed();
        if let Some(table) = table {
            cx.order_table(
                table,
                if reason == WhyWithdrawn::Removed {
                    Order::Remove(id)
                } else {
                    Order::Dismiss(id)
                },
            );
        }
        let notice = || TournamentNotice::Withdrew { name: name.clone(), reason };
        if reason != WhyWithdrawn::Left {
            self.notify(vec![id], notice());
        }
        if !is_done || reason == WhyWithdrawn::Removed {
            self.notify_others(id, notice(), cx);
        }
        if self.record.organiser == Some(id) {
            self.record.organiser = None;
            let next =
                self.record.followers().min_by_key(|&it| self.attendance.person(it).is_none());
            next.into_iter().for_each(|next| self.make_organiser(next));
        }
    }

    fn attend(&mut self, id: PlayerId, attendee: Attendee) {
        let Person { name, is_program, .. } = &attendee.person;
        if let Some(entrant) = self
            .record
            .entrant_mut(id)
            .filter(|it| (&it.name, &it.is_program) != (name, is_program))
        {
            (entrant.name, entrant.is_program) = (name.clone(), *is_program);
            self.mark_changed();
        }
        self.attendance.note(id, attendee);
    }

    fn check_entry(
        &self,
        id: PlayerId,
        attendee: &Attendee,
        guess: Option<&str>,
        cx: &mut Context,
    ) -> Result<(), Refusal> {
        let (number, from) = (self.record.number, attendee.person.address);
        let refusal = match &self.password {
            _ if self.is_followed_by(id) => TournamentRefusal::AlreadyEntered(number),
            _ if self.barred.contains(&id) => TournamentRefusal::Removed,
            _ if !self.record.takes_entries() => TournamentRefusal::EntriesClosed(number),
            Some(password) if !cx.ledger.admits(password, guess, from, self.id(), cx.now)? => {
                TournamentRefusal::Password { number, was_given: guess.is_some() }
            }
            _ => return Ok(()),
        };
        Err(refusal.into())
    }

    /// Before the start, those who have gone cannot keep out those who are there.
    fn longest_absent(&self) -> Option<PlayerId> {
        let entrants =
            self.record.followers().filter(|_| self.record.state == TournamentState::Open);
        let absent = entrants.filter(|&id| Some(id) != self.record.organiser);
        absent.filter_map(|id| Some((self.attendance.away_since(id)?, id))).min().map(|(_, id)| id)
    }

    fn table_of(&self, id: PlayerId) -> Option<TableId> {
        match self.record.open_fixtures().find(|fixture| fixture.players.contains(&id))?.progress {
            Progress::Playing(table, _) => Some(table),
            _ => None,
        }
    }

    /// For the organiser, who names someone else.
    fn another_entrant(&self, by: PlayerId, typed: &str) -> Result<(PlayerId, Name), Refusal> {
        self.check_organiser(by)?;
        match self
            .record
            .entrants
            .iter()
            .rfind(|it| it.status != EntrantStatus::Removed && it.name.looks_like(typed))
        {
            None => Err(TournamentRefusal::NoSuchEntrant.into()),
            Some(entrant) if entrant.id == by => Err(Refusal::NotOnYourself),
            Some(entrant) => Ok((entrant.id, entrant.name.clone())),
        }
    }
}
