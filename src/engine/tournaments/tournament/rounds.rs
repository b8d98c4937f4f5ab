//! The course of a round: pairing, seating, results, and what follows from them.

use std::time::Duration;

use rand::seq::SliceRandom;
use rustc_hash::FxHashSet;

use super::Tournament;
use crate::command::Format;
use crate::engine::context::Context;
use crate::engine::message::{
    EntrantStatus, Fixture, GameResult, Occasion, Order, PlayerId, Progress, Refusal, Round,
    Seating, TableId, TableNumber, ToLobby, TournamentNotice, TournamentRefusal, TournamentState,
    WhyWithdrawn,
};
use crate::engine::tournaments::pairing::{self, Contender, Pairing};
use crate::engine::tournaments::timers::ORGANISER_AWAY;
use crate::engine::tournaments::{board, scoring};
use crate::games::table_options::{self, PAUSE};
use crate::limits;

/// How soon seating is tried again, while a node is out of reach or the disk is full.
const RETRY: Duration = Duration::from_secs(1);
const MISSES_ALLOWED: usize = 1;
/// So many tables are named in a notice. With no more left, all who wait hear of each that ends.
const TABLES_NAMED: usize = 3;

impl Tournament {
    pub fn table_began(&mut self, table: TableId, number: TableNumber, cx: &mut Context) {
        let Some(fixture) = self.fixture_at(table) else {
            return cx.order_table(table, Order::Close);
        };
        fixture.progress = Progress::Playing(table, number);
        // They may have withdrawn or moved while the table waited for its number.
        for id in fixture.players.clone() {
            if !self.is_followed_by(id) {
                cx.order_table(table, Order::Dismiss(id));
            } else if let Some(home) = self.attendance.homes.of(id, cx) {
                cx.order_table(table, Order::Summon(id, home));
            }
        }
        self.mark_changed();
        if self.record.open_fixtures().all(|it| matches!(it.progress, Progress::Playing(..))) {
            self.say_who_still_plays(self.waiting_followers());
        }
    }

    /// A second word of the same table finds no fixture, and so counts for nothing.
    pub fn table_ended(&mut self, table: TableId, result: Option<GameResult>, cx: &mut Context) {
        let Some(fixture) = self.fixture_at(table) else { return };
        fixture.progress = match result {
            Some(GameResult { id, ranking }) => {
                fixture.players = ranking;
                Progress::Decided(Some(id))
            }
            None if fixture.attempts < limits::FIXTURE_ATTEMPTS => Progress::ToBeSeated,
            None => {
                fixture.players.shuffle(&mut cx.entropy.tables);
                Progress::Decided(None)
            }
        };
        let (mut players, is_decided) = (fixture.players.clone(), fixture.is_decided());
        self.mark_changed();
        if !is_decided {
            self.timers.seats_at = cx.now + RETRY;
            return;
        }
        let going_on =
            if self.record.is_at_final() { 1 } else { scoring::places_that_go_on(players.len()) };
        self.knock_out(players[going_on..].to_vec(), false);
        match self.record.open_fixtures().count() {
            0 => self.end_round(cx),
            1..=TABLES_NAMED => self.say_who_still_plays(self.waiting_followers()),
            _ => {
                players.retain(|&id| self.is_followed_by(id));
                self.say_who_still_plays(players);
            }
        }
    }

    pub(super) fn start(&mut self, by: PlayerId, cx: &mut Context) -> Result<(), Refusal> {
        if self.record.state != TournamentState::Open {
            return Err(TournamentRefusal::AlreadyRunning.into());
        }
        let away_since = self.record.organiser.and_then(|id| self.attendance.away_since(id));
        let takes_over = away_since.is_some_and(|since| cx.now - since >= ORGANISER_AWAY);
        if !takes_over {
            self.check_organiser(by)?;
        }
        if self.present() < 2 {
            return Err(TournamentRefusal::TooFewPresent(self.record.number).into());
        }
        if cx.is_disk_low {
            return Err(Refusal::DiskIsLow);
        }
        if takes_over {
            self.make_organiser(by);
        }
        self.record.state = TournamentState::Running;
        self.timers.stop_waiting();
        self.begin_round(cx);
        Ok(())
    }

    pub(super) fn seat(&mut self, cx: &mut Context) {
        let is_cut_off = |id| self.attendance.is_out_of_reach(id, cx);
        if cx.is_disk_low || self.record.contenders().any(is_cut_off) {
            self.timers.seats_at = cx.now + RETRY;
        } else if self.present() < 2 && !std::mem::replace(&mut self.timers.has_waited_alone, true)
        {
            // A short drop must not hand the only one who is there a bye.
            self.timers.be_patient(cx.now);
        } else if self.record.open_fixtures().next().is_some() {
            self.open_tables(cx);
        } else {
            self.begin_round(cx);
        }
    }

    pub(super) fn hurry(&mut self, cx: &mut Context) {
        self.timers.hurried_at = cx.now;
        for fixture in self.record.open_fixtures() {
            if let Progress::Playing(table, _) = fixture.progress {
                cx.order_table(table, Order::Hurry);
            }
        }
    }

    /// A request for a number is not stored.
    pub(super) fn forget_unopened_tables(&mut self) {
        for fixture in self.record.rounds.iter_mut().flat_map(|round| &mut round.fixtures) {
            if let Progress::Opening(_) = fixture.progress {
                fixture.progress = Progress::ToBeSeated;
                fixture.attempts = fixture.attempts.saturating_sub(1);
            }
        }
    }

    pub(super) fn has_no_round_left(&self) -> bool {
        let record = &self.record;
        record.open_fixtures().next().is_none()
            && (record.is_in_last_round() || record.contenders().count() < 2)
    }

    pub(super) fn pause(&self) -> Duration {
        Duration::from_secs(self.record.options.number(&PAUSE).unwrap_or(0).into())
    }

    fn begin_round(&mut self, cx: &mut Context) {
        let mut standings = scoring::standings(&self.record);
        standings.retain(|standing| standing.status == EntrantStatus::In);
        if self.record.rounds.is_empty() {
            standings.shuffle(&mut cx.entropy.tables);
        }
        let (present, absent): (Vec<_>, Vec<_>) =
            standings.iter().partition(|standing| self.attendance.is_free(standing.player));
        let field =
            present.iter().map(|it| Contender { id: it.player, points: it.points }).collect();
        let record = &mut self.record;
        let seats = table_options::capacity(record.game, &record.options);
        let Pairing { tables, bye } =
            pairing::pair(record.format, field, seats, &record.rounds, &mut cx.entropy.tables);
        let fixture = |players| Fixture { players, progress: Progress::ToBeSeated, attempts: 0 };
        let is_final = record.format == Format::Knockout && tables.len() == 1 && bye.is_none();
        let fixtures = tables.into_iter().map(fixture).collect();
        record.rounds.push(Round { fixtures, byes: Vec::from_iter(bye), is_final });
        self.knock_out(absent.iter().map(|standing| standing.player).collect(), true);
        self.mark_changed();
        self.show_everyone(Occasion::RoundBegins);
        self.open_tables(cx);
    }

    /// A game that is played again is for those of its players who are there. One alone has a bye.
    fn open_tables(&mut self, cx: &mut Context) {
        let contenders: FxHashSet<_> = self.record.contenders().collect();
        let (id, record, mut absent) = (self.id(), &mut self.record, Vec::new());
        let Some(round) = record.rounds.last_mut() else { return };
        for fixture in round.fixtures.iter_mut().filter(|it| it.progress == Progress::ToBeSeated) {
            let is_absent = |id: &mut _| !contenders.contains(id) || !self.attendance.is_free(*id);
            absent.extend(fixture.players.extract_if(.., is_absent));
            if fixture.players.len() < 2 {
                round.byes.append(&mut fixture.players);
                continue;
            }
            self.tables_opened += 1;
            let table = TableId(id.0 + self.tables_opened);
            (fixture.progress, fixture.attempts) = (Progress::Opening(table), fixture.attempts + 1);
            let players =
                fixture.players.iter().filter_map(|&id| self.attendance.for_seating(id, cx));
            let seating = Seating {
                game: record.game,
                options: record.options.clone(),
                password: self.password.clone(),
                owner: self.owner,
                players: players.collect(),
            };
            cx.tell_lobby(ToLobby::NumberTable(table, Box::new(seating)));
        }
        round.fixtures.retain(|fixture| !fixture.players.is_empty());
        self.knock_out(absent, true);
        self.timers.has_waited_alone = false;
        self.timers.hurried_at = cx.now;
        self.mark_changed();
        if self.record.open_fixtures().next().is_none() {
            self.end_round(cx);
        }
    }

    /// After the last round, [`Tournament::settle`] finishes the tournament.
    fn end_round(&mut self, cx: &mut Context) {
        if !self.has_no_round_left() {
            for id in self.absentees() {
                self.take_out(id, WhyWithdrawn::Absent, cx);
            }
        }
        if !self.has_no_round_left() {
            self.timers.seats_at = cx.now + self.pause();
            self.show_everyone(Occasion::RoundEnds(self.pause().as_secs() as u32));
        }
    }

    /// Those who have missed too many rounds in a row.
    fn absentees(&self) -> Vec<PlayerId> {
        let rounds = &self.record.rounds;
        let Some(from) = rounds.len().checked_sub(MISSES_ALLOWED + 1) else { return Vec::new() };
        let seen: FxHashSet<_> = rounds[from..].iter().flat_map(Round::players).collect();
        let due = self.record.entrants.iter();
        let due = due.filter(|it| it.status == EntrantStatus::In && it.entered_after <= from);
        due.map(|entrant| entrant.id).filter(|id| !seen.contains(id)).collect()
    }

    /// Does nothing in a Swiss.
    fn knock_out(&mut self, players: Vec<PlayerId>, absent: bool) {
        let (is_knockout, mut told) = (self.record.format == Format::Knockout, Vec::new());
        for entrant in self.record.entrants.iter_mut().filter(|it| players.contains(&it.id)) {
            if is_knockout && entrant.status == EntrantStatus::In {
                entrant.status = EntrantStatus::Out;
                told.extend(entrant.follows.then_some(entrant.id));
            }
        }
        if absent || !self.record.is_at_final() {
            self.notify(told, TournamentNotice::KnockedOut { absent });
        }
    }

    fn present(&self) -> usize {
        self.record.contenders().filter(|&id| self.attendance.is_free(id)).count()
    }

    fn fixture_at(&mut self, table: TableId) -> Option<&mut Fixture> {
        self.record.rounds.last_mut()?.fixtures.iter_mut().find(|it| it.table() == Some(table))
    }

    fn waiting_followers(&self) -> Vec<PlayerId> {
        let playing: FxHashSet<_> =
            self.record.open_fixtures().flat_map(|it| &it.players).collect();
        self.record.followers().filter(|id| !playing.contains(id)).collect()
    }

    fn say_who_still_plays(&mut self, readers: Vec<PlayerId>) {
        let tables: Vec<_> = board::still_playing(&self.record).take(TABLES_NAMED).collect();
        let total = self.record.open_fixtures().count();
        if !tables.is_empty() {
            self.notify(readers, TournamentNotice::StillPlaying { tables, total });
        }
    }
}
