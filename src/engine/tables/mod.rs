//! The tables of this node: it passes them their requests, and keeps a fault in one from the rest.

mod attendance;
mod bots;
mod change;
mod chat;
mod common;
mod company;
mod context;
mod countdown;
mod decision;
mod entrance;
mod gallery;
mod guest_list;
mod logged_game;
mod member;
mod onlookers;
mod password;
mod phase;
mod roster;
mod running_game;
mod table;
mod timing;
mod turn_clock;
mod waiting;

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use rustc_hash::FxHashMap;

pub use password::TablePassword;

use super::context::Context;
use super::message::{
    Batch, BotTaskId, Change, Effect, JobOwner, JobResult, Mail, NewRating, PlayerId, PlayerReport,
    Refusal, Report, Reports, Request, RestoreError, TableAnswer, TableId, TableMail, TableReply,
    TableRow, ToSessions, Work,
};
use super::time::Time;
use crate::limits;
use context::{Outputs, TableContext};
use table::Table;

/// Of a table's stored state. Raise it when an earlier tavern would misread or lose something.
const TABLE_VERSION: u32 = 1;

/// Owns every table, its alarm, and what of it is yet to be stored. Nothing else holds a [`Table`].
#[derive(Default)]
pub struct Tables {
    slots: FxHashMap<TableId, Box<Slot>>,
    alarms: BTreeSet<(Time, TableId)>,
    dirty: BTreeSet<TableId>,
    changes: Vec<Change>,
    /// Players whose ratings the next batch changes, and those of the batch that is being committed.
    ratings_due: Vec<(TableId, PlayerId)>,
    ratings_committing: Vec<(TableId, PlayerId)>,
    moves_accepted: u64,
}

struct Slot {
    table: Table,
    /// The deadline under which it stands in `alarms`.
    alarm: Option<Time>,
    awaits_turn: bool,
    /// Of its state, when that was last stored.
    state_bytes: usize,
}

impl Tables {
    pub fn restore(
        rows: Vec<TableRow>,
        memberships: &[(TableId, PlayerId)],
        cx: &mut Context,
    ) -> Result<Tables, RestoreError> {
        if rows.iter().any(|row| row.version > TABLE_VERSION) {
            return Err(RestoreError::Newer("tables"));
        }
        let mut tables = Tables::default();
        for row in &rows {
            match Table::read(row.id, &row.state) {
                Some(table) => tables.insert(row.id, table),
                None => {
                    tracing::error!(room = row.number.0, "a stored table cannot be read");
                    tables
                        .changes
                        .push(Change::TableSetAside { table: row.id, rest_of_log: String::new() });
                }
            }
        }
        cx.policy.check_unreadable("tables", tables.changes.len(), rows.len())?;
        for &(id, player) in memberships {
            let Some(slot) = tables.slots.get_mut(&id) else { continue };
            slot.table.readmit(player, cx.now);
            cx.tell_sessions(ToSessions::Reseated(player, slot.table.listing()));
        }
        for row in &rows {
            tables.handle(row.id, Request::Reopen, cx);
        }
        Ok(tables)
    }

    pub fn handle(&mut self, id: TableId, request: Request, cx: &mut Context) {
        let (asker, informer) = match request {
            Request::Open(asker, ref new) => {
                self.insert(id, Table::new(id, new, cx.now, &mut cx.entropy));
                (Some(asker), None)
            }
            Request::Ask(asker, _) => (Some(asker), None),
            Request::Inform(player, _) => (None, Some(player)),
            _ => (None, None),
        };
        let (answer, mut reports) = self.run(id, request, cx);
        if matches!(answer, Ok(TableReply::Moved)) {
            self.moves_accepted += 1;
        }
        if let Some(player) = informer {
            reports.push(Report::Player(player, PlayerReport::Noted));
        }
        let answer = asker.map(|asker| (asker, answer));
        send(Reports { table: id, answer, reports }, cx);
    }

    /// Running them all here would let many tables hold up the loop, so the driver wakes each in turn.
    pub fn report_due(&mut self, cx: &mut Context) {
        while self.deadline().is_some_and(|at| at <= cx.now)
            && let Some((_, table)) = self.alarms.pop_first()
            && let Some(slot) = self.slots.get_mut(&table)
        {
            slot.alarm = None;
            if !std::mem::replace(&mut slot.awaits_turn, true) {
                cx.effects.push(Effect::TableDue { table, owner: slot.table.owner() });
            }
        }
    }

    pub fn wake(&mut self, id: TableId, cx: &mut Context) {
        if let Some(slot) = self.slots.get_mut(&id) {
            slot.awaits_turn = false;
            self.handle(id, Request::Wake, cx);
        }
    }

    pub fn finish_bot_task(&mut self, task: BotTaskId, result: JobResult, cx: &mut Context) {
        let choice = match result {
            JobResult::Advice(advice) => Some(advice.play),
            _ => None,
        };
        self.handle(task.table, Request::BotChose { seed: task.seed, choice }, cx);
    }

    pub fn deadline(&self) -> Option<Time> {
        self.alarms.first().map(|&(at, _)| at)
    }

    pub fn moves_accepted(&self) -> u64 {
        self.moves_accepted
    }

    pub fn has_changes(&self) -> bool {
        !self.changes.is_empty() || !self.dirty.is_empty()
    }

    pub fn awaits_commit(&self) -> bool {
        !self.ratings_due.is_empty()
    }

    pub fn fill(&mut self, batch: &mut Batch, cx: &mut Context) {
        for id in std::mem::take(&mut self.dirty) {
            let Some(slot) = self.slots.get_mut(&id) else { continue };
            match catch_unwind(AssertUnwindSafe(|| serde_json::to_string(&slot.table))) {
                Ok(Ok(state)) => slot.write(id, state, &mut self.changes),
                _ => self.handle(id, Request::Fault, cx),
            }
        }
        batch.changes.append(&mut self.changes);
        self.ratings_committing.append(&mut self.ratings_due);
    }

    pub fn committed(&mut self, ratings: Vec<(TableId, PlayerId, NewRating)>, cx: &mut Context) {
        let rated = ratings
            .into_iter()
            .map(|(table, player, rating)| (table, player, PlayerReport::Rated(rating)));
        let settled = self
            .ratings_committing
            .drain(..)
            .map(|(table, player)| (table, player, PlayerReport::RatingSettled));
        for (table, player, report) in rated.chain(settled) {
            send(
                Reports { table, answer: None, reports: vec![Report::Player(player, report)] },
                cx,
            );
        }
    }

    fn insert(&mut self, id: TableId, table: Table) {
        let slot =
            Slot { table, alarm: None, awaits_turn: false, state_bytes: limits::TABLE_ROW_BYTES };
        self.slots.insert(id, Box::new(slot));
    }

    /// The only place where a table runs.
    fn run(
        &mut self,
        id: TableId,
        request: Request,
        cx: &mut Context,
    ) -> (TableAnswer, Vec<Report>) {
        let Some(slot) = self.slots.get_mut(&id) else {
            return (Err(Refusal::NoSuchTable), Vec::new());
        };
        let (payer, logged_before) = (slot.table.payer(&request), slot.log_bytes());
        let mut table_cx = TableContext::new(cx);
        let answer = catch_unwind(AssertUnwindSafe(|| slot.table.handle(request, &mut table_cx)));
        let answer = answer.unwrap_or_else(|_| slot.table.handle(Request::Fault, &mut table_cx));
        let Outputs { mut reports, changes, bot_tasks, is_dirty } = table_cx.outputs;

        let deadline = slot.table.deadline();
        if deadline != slot.alarm {
            if let Some(at) = slot.alarm {
                self.alarms.remove(&(at, id));
            }
            if let Some(at) = deadline {
                self.alarms.insert((at, id));
            }
            slot.alarm = deadline;
        }
        for (player, has_come) in slot.table.take_comings_and_goings() {
            if cx.policy.durable {
                self.changes.push(if has_come {
                    Change::Seated(id, player)
                } else {
                    Change::Unseated(id, player)
                });
            }
        }
        let owner = slot.table.owner();
        let mut bytes = slot.log_bytes().saturating_sub(logged_before);
        if slot.table.is_closed() {
            bytes += slot.state_bytes;
            self.slots.remove(&id);
        } else if is_dirty && cx.policy.durable && self.dirty.insert(id) {
            bytes += slot.state_bytes;
        }
        for change in changes {
            if let Change::Finished(finished) = &change {
                // The whole log is written again, into the archive.
                bytes += finished.log_bytes + limits::GAME_ROW_BYTES;
                for &player in finished.players.iter().flatten().filter(|_| finished.record.rated) {
                    self.ratings_due.push((id, player));
                    reports.push(Report::Player(player, PlayerReport::RatingDue));
                }
            }
            self.changes.push(change);
        }
        cx.charge_change(payer, bytes);
        for (seed, task) in bot_tasks {
            cx.start_job(JobOwner::Bot(BotTaskId { table: id, seed }), owner, Work::BotMove(task));
        }
        (answer, reports)
    }
}

impl Slot {
    fn log_bytes(&mut self) -> usize {
        self.table.log().map_or(0, |log| log.bytes())
    }

    fn write(&mut self, id: TableId, state: String, changes: &mut Vec<Change>) {
        self.state_bytes = state.len();
        let log = self.table.take_log();
        if !log.is_empty() {
            changes.push(Change::Logged(id, log));
        }
        let number = self.table.number();
        changes.push(Change::Table(TableRow { id, number, version: TABLE_VERSION, state }));
    }
}

fn send(reports: Reports, cx: &mut Context) {
    if reports.answer.is_some() || !reports.reports.is_empty() {
        cx.mail.push_back(Mail::Table(TableMail::Reports(reports)));
    }
}
