//! One tournament: what it holds, the requests that it takes, and how it speaks to its entrants.

mod entrants;
mod rounds;

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::attendance::Attendance;
use super::board;
use super::timers::{Alarm, Timers};
use crate::engine::context::Context;
use crate::engine::ledger::Budget;
use crate::engine::message::{
    Address, Board, Bulletin, Change, Chat, NewTournament, Occasion, Order, PlayerId, PlayerReport,
    Refusal, Report, TableAnswer, TableId, TablePassword, TableReply, TournamentAction,
    TournamentNotice, TournamentNumber, TournamentRecord, TournamentRefusal, TournamentState,
    TournamentUpdate,
};
use crate::engine::time::Time;

/// It trusts no sender to know where things stand. Its serde form is the stored format.
#[derive(Serialize, Deserialize)]
pub struct Tournament {
    pub record: TournamentRecord,
    /// Its opener's, which pays for all that it does by itself, and for its tables.
    pub owner: Address,
    password: Option<TablePassword>,
    /// Those who were removed, oldest first.
    barred: Vec<PlayerId>,
    tables_opened: u64,
    #[serde(skip)]
    pub attendance: Attendance,
    #[serde(skip)]
    timers: Timers,
    /// Shared by all the messages until the next change.
    #[serde(skip)]
    board: Option<Rc<Board>>,
    #[serde(skip)]
    pub outputs: Outputs,
}

/// What one request leaves behind, besides mail.
#[derive(Default)]
pub struct Outputs {
    pub reports: Vec<Report>,
    pub changes: Vec<Change>,
    pub is_dirty: bool,
}

impl Tournament {
    /// It is empty until its opener enters.
    pub fn new(number: TournamentNumber, new: &NewTournament, cx: &mut Context) -> Self {
        let password = new.options.password.as_deref();
        let record = TournamentRecord {
            number,
            game: new.game,
            options: new.options.for_tables.clone(),
            format: new.options.format,
            games: new.options.games,
            locked: password.is_some(),
            state: TournamentState::Open,
            cancelled: false,
            organiser: Some(new.asker.player),
            entrants: Vec::new(),
            rounds: Vec::new(),
        };
        Tournament {
            record,
            owner: new.opener.person.address,
            password: password.map(|it| TablePassword::new(it, &mut cx.entropy.tokens)),
            barred: Vec::new(),
            tables_opened: 0,
            attendance: Attendance::new(cx.now),
            timers: Timers::new(cx.now),
            board: None,
            outputs: Outputs::default(),
        }
    }

    /// `None` unless the state makes sense. Everyone is away until their session says otherwise.
    pub fn read(number: TournamentNumber, state: &str, now: Time) -> Option<Self> {
        let mut tournament: Tournament = serde_json::from_str(state).ok()?;
        (tournament.attendance, tournament.timers) = (Attendance::new(now), Timers::new(now));
        tournament.timers.seats_at = now + tournament.pause();
        tournament.forget_unopened_tables();
        (tournament.record.number == number).then_some(tournament)
    }

    pub fn id(&self) -> TableId {
        TableId::of_tournament(self.record.number)
    }

    pub fn is_finished(&self) -> bool {
        self.record.state == TournamentState::Finished
    }

    pub fn is_followed_by(&self, id: PlayerId) -> bool {
        self.record.entrant(id).is_some_and(|entrant| entrant.follows)
    }

    pub fn deadline(&self) -> Option<Time> {
        self.timers.next(&self.record).map(|(at, _)| at)
    }

    pub fn act(&mut self, id: PlayerId, action: TournamentAction, cx: &mut Context) -> TableAnswer {
        let number = self.record.number;
        match action {
            TournamentAction::Enter { attendee, password } => {
                self.enter(id, *attendee, password.as_deref(), cx)?;
                return Ok(TableReply::EnteredTournament(number));
            }
            _ if !self.is_followed_by(id) => return Err(TournamentRefusal::NotEntered.into()),
            TournamentAction::Withdraw => {
                self.withdraw(id, cx);
                return Ok(TableReply::Withdrawn(number));
            }
            TournamentAction::Shout(chat, watched) => self.shout(&chat, watched, cx)?,
            TournamentAction::Start => self.start(id, cx)?,
            TournamentAction::Remove(name) => self.remove(id, &name, cx)?,
            TournamentAction::HandOver(name) => self.hand_over(id, &name)?,
            TournamentAction::Cancel => {
                self.check_organiser(id)?;
                self.cancel(cx);
            }
        }
        Ok(TableReply::Done)
    }

    pub fn wake(&mut self, cx: &mut Context) {
        match self.timers.next(&self.record).filter(|&(at, _)| at <= cx.now) {
            Some((_, Alarm::Expire)) => self.cancel(cx),
            Some((_, Alarm::Seat)) => self.seat(cx),
            Some((_, Alarm::Hurry)) => self.hurry(cx),
            None => {}
        }
    }

    /// Draws the consequences of whatever has changed.
    pub fn settle(&mut self, cx: &mut Context) {
        let (record, attendance) = (&self.record, &self.attendance);
        let is_deserted = match record.state {
            TournamentState::Finished => return,
            TournamentState::Open if record.entrants.is_empty() => return self.cancel(cx),
            TournamentState::Open => attendance.is_deserted(),
            TournamentState::Running if self.has_no_round_left() => return self.finish(),
            TournamentState::Running => !record.contenders().any(|id| attendance.is_free(id)),
        };
        let is_everyone_there = record.contenders().all(|id| attendance.is_free(id));
        self.timers.follow_attendance(is_deserted, is_everyone_there, cx.now);
    }

    /// Its running games end with no winner, unless they are rated.
    pub fn cancel(&mut self, cx: &mut Context) {
        for table in self.record.open_fixtures().filter_map(|fixture| fixture.table()) {
            cx.order_table(table, Order::Close);
        }
        if let Some(round) = self.record.rounds.last_mut() {
            round.fixtures.retain(|fixture| fixture.is_decided());
        }
        self.record.cancelled = true;
        self.finish();
    }

    fn finish(&mut self) {
        self.record.state = TournamentState::Finished;
        self.mark_changed();
        self.show_everyone(Occasion::End);
    }

    fn shout(
        &mut self,
        chat: &Rc<Chat>,
        watched: Option<TableId>,
        cx: &mut Context,
    ) -> Result<(), Refusal> {
        let watched =
            self.record.open_fixtures().find(|it| watched.is_some() && it.table() == watched);
        let hears = |id: &PlayerId| watched.is_none_or(|fixture| !fixture.players.contains(id));
        let listeners: Vec<_> = self.record.followers().filter(hears).collect();
        let budgets =
            [Budget::Listeners(self.payer_for(chat.sender)), Budget::TableListeners(self.id())];
        if !cx.ledger.try_charge(&budgets, listeners.len(), cx.now) {
            return Err(Refusal::ChatTooFast);
        }
        let report = |id| Report::Player(id, PlayerReport::Chat(chat.clone()));
        self.outputs.reports.extend(listeners.into_iter().map(report));
        Ok(())
    }

    pub fn payer_for(&self, id: PlayerId) -> Address {
        self.attendance.person(id).map_or(self.owner, |person| person.address)
    }

    fn mark_changed(&mut self) {
        self.board = None;
        self.outputs.is_dirty = true;
    }

    fn show(&mut self, reader: PlayerId, occasion: Occasion) {
        let board = self.board.get_or_insert_with(|| Rc::new(board::board(&self.record))).clone();
        self.tell(reader, TournamentUpdate::Board(board, occasion), occasion == Occasion::End);
    }

    fn show_everyone(&mut self, occasion: Occasion) {
        for reader in self.record.followers().collect::<Vec<_>>() {
            self.show(reader, occasion);
        }
    }

    fn notify(&mut self, readers: Vec<PlayerId>, notice: TournamentNotice) {
        let update = TournamentUpdate::Notice(self.record.number, Rc::new(notice));
        for reader in readers {
            self.tell(reader, update.clone(), !self.is_followed_by(reader));
        }
    }

    /// For comings and goings, which go untold when they are too many to pay for.
    fn notify_others(&mut self, doer: PlayerId, notice: TournamentNotice, cx: &mut Context) {
        let others: Vec<_> = self.record.followers().filter(|&id| id != doer).collect();
        if cx.ledger.try_charge(&[Budget::TableListeners(self.id())], others.len(), cx.now) {
            self.notify(others, notice);
        }
    }

    fn tell(&mut self, reader: PlayerId, update: TournamentUpdate, is_last: bool) {
        let report = PlayerReport::Bulletin(Bulletin { reader, update, is_last });
        self.outputs.reports.push(Report::Player(reader, report));
    }
}
