//! The tables of this node: it passes them their requests, and keeps a fault in one from the rest.

mod adoption;
mod attendance;
mod bots;
mod change;
mod chat;
mod common;
mod company;
mod context;
mod countdown;
mod decision;
mod defaults;
mod entrance;
mod fixture;
mod gallery;
mod guest_list;
mod logged_game;
mod member;
mod onlookers;
mod orders;
mod phase;
mod rated;
mod roster;
mod running_game;
mod slot;
mod table;
mod timing;
mod turn_clock;
mod waiting;

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::alarms::Alarms;
use super::context::Context;
use super::homes;
use super::homes::turn_back;
use super::message::{
    Batch, BotTaskId, Change, Effect, Home, JobResult, JobWaiter, LeaveReason, Listing, NewRating,
    NodeId, PlayerId, PlayerReport, Refusal, Report, Reports, Request, RestoreError, TableId,
    TableReply, TableRow, ToSessions, ToTournaments, Work,
};
use super::time::{TableClock, Time};
use crate::limits;
use context::{Outputs, TableContext};
use slot::Slot;
use table::Table;

/// Owns every table, its alarm, and what of it is yet to be stored. Nothing else holds a [`Table`].
#[derive(Default)]
pub struct Tables {
    slots: FxHashMap<TableId, Box<Slot>>,
    alarms: Alarms<TableId>,
    dirty: BTreeSet<TableId>,
    changes: Vec<Change>,
    /// Players whose ratings the next batch changes, and those of the batch that is being committed.
    ratings_due: Vec<RatingDue>,
    ratings_committing: Vec<RatingDue>,
    moves_accepted: u64,
}

struct RatingDue {
    table: TableId,
    player: PlayerId,
    node: Option<NodeId>,
}

impl Tables {
    pub fn restore(
        rows: Vec<TableRow>,
        memberships: &[(TableId, PlayerId)],
        cx: &mut Context,
    ) -> Result<Tables, RestoreError> {
        let mut tables = Tables::default();
        for row in &rows {
            match Table::read(row.id, &row.state) {
                Some(table) => drop(tables.slots.insert(row.id, Slot::new(table, row.clock))),
                None => tables.set_aside(row),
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

    pub fn contains(&self, id: TableId) -> bool {
        self.slots.contains_key(&id)
    }

    /// For a request that no player on another node has made.
    pub fn handle(&mut self, id: TableId, request: Request, cx: &mut Context) {
        self.handle_from(id, request, Home { node: cx.nodes.own, epoch: 0 }, cx);
    }

    pub fn handle_from(&mut self, id: TableId, request: Request, from: Home, cx: &mut Context) {
        if let Request::Open(_, new) = &request {
            let table = Table::new(id, new, cx.now, &mut cx.entropy);
            self.slots.insert(id, Slot::new(table, TableClock::default()));
        }
        let instead = match (self.slots.get_mut(&id), request.player()) {
            (None, _) => Some(PlayerReport::Released(None, LeaveReason::Closed)),
            (Some(slot), Some(player)) if cx.nodes.is_cluster() => {
                (!slot.homes.update(player, from)).then_some(PlayerReport::Outdated(from.epoch))
            }
            (Some(_), _) => None,
        };
        match instead {
            Some(_) => turn_back(id, &request, from.node, Refusal::NoSuchTable, instead, cx),
            None => self.run(id, request, cx),
        }
    }

    /// Running them all here would let many tables hold up the loop, so the driver wakes each in turn.
    pub fn report_due(&mut self, cx: &mut Context) {
        while let Some(table) = self.alarms.pop_due(cx.now)
            && let Some(slot) = self.slots.get_mut(&table)
        {
            if slot.alarm.ring() {
                cx.effects.push(Effect::TableDue { table, owner: slot.table.owner() });
            }
        }
    }

    pub fn wake(&mut self, id: TableId, cx: &mut Context) {
        if let Some(slot) = self.slots.get_mut(&id) {
            slot.alarm.take_turn();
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
        self.alarms.first()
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
            match catch_unwind(AssertUnwindSafe(|| slot.state())) {
                Ok(Ok(state)) => slot.write(id, state, &mut self.changes),
                _ => self.handle(id, Request::Fault, cx),
            }
        }
        batch.changes.append(&mut self.changes);
        self.ratings_committing.append(&mut self.ratings_due);
    }

    pub fn committed(&mut self, ratings: Vec<(TableId, PlayerId, NewRating)>, cx: &mut Context) {
        let ratings: FxHashMap<_, _> =
            ratings.into_iter().map(|(table, player, new)| ((table, player), new)).collect();
        for RatingDue { table, player, node } in self.ratings_committing.drain(..) {
            let new = ratings.get(&(table, player)).copied();
            let rated = new.map_or(PlayerReport::RatedEnough, PlayerReport::Rated);
            for report in [rated, PlayerReport::RatingSettled] {
                homes::send_one(table, player, node, report, cx);
            }
        }
    }

    fn set_aside(&mut self, row: &TableRow) {
        tracing::error!(room = row.number.map(|number| number.0), "a stored table cannot be read");
        self.changes.push(Change::TableSetAside { table: row.id, rest_of_log: String::new() });
    }

    /// The only place where a table runs.
    fn run(&mut self, id: TableId, request: Request, cx: &mut Context) {
        let Some(slot) = self.slots.get_mut(&id) else { return };
        let (asker, informer) = match request {
            Request::Open(asker, _) | Request::Ask(asker, _) => (Some(asker), None),
            Request::Inform(player, _) => (None, Some(player)),
            _ => (None, None),
        };
        let (payer, logged_before) = (slot.table.payer(&request), slot.log_bytes());
        let mut table_cx = TableContext::new(slot.clock.table_time(cx.now), cx);
        let answer = catch_unwind(AssertUnwindSafe(|| slot.table.handle(request, &mut table_cx)));
        let answer = answer.unwrap_or_else(|_| slot.table.handle(Request::Fault, &mut table_cx));
        let Outputs { mut reports, changes, bot_tasks, mut is_dirty } = table_cx.outputs;
        self.moves_accepted += u64::from(matches!(answer, Ok(TableReply::Moved)));
        let mut may_have_strangers = answer.is_err() || informer.is_some() || !changes.is_empty();
        is_dirty |= cx.nodes.is_cluster() && slot.follow_reach(cx);
        self.alarms.set(id, slot.deadline(), &mut slot.alarm);

        for (player, has_come) in slot.table.take_comings_and_goings() {
            may_have_strangers |= !has_come;
            if cx.policy.durable {
                self.changes.push(if has_come {
                    Change::Joined(id, player)
                } else {
                    Change::Left(id, player)
                });
            }
        }
        if slot.table.is_closed() && id.tournament().is_some() {
            cx.tell_tournaments(ToTournaments::Ended(id, fixture::result(&changes)));
        }
        let mut bytes = slot.log_bytes().saturating_sub(logged_before);
        if slot.table.is_closed() || (is_dirty && cx.policy.durable && self.dirty.insert(id)) {
            bytes += slot.state_bytes;
        }
        for change in changes {
            if let Change::Finished(finished) = &change {
                // The whole log is written again, into the archive.
                bytes += finished.log_bytes + limits::GAME_ROW_BYTES;
                for &player in finished.players.iter().flatten().filter(|_| finished.record.rated) {
                    let node = slot.homes.node_of(player, cx);
                    self.ratings_due.push(RatingDue { table: id, player, node });
                    reports.push(Report::Player(player, PlayerReport::RatingDue));
                }
            }
            self.changes.push(change);
        }
        for (seed, task) in bot_tasks {
            let owner = JobWaiter::Bot(BotTaskId { table: id, seed });
            cx.start_job(owner, slot.table.owner(), Work::BotMove(task));
        }

        reports.extend(informer.map(|player| Report::Player(player, PlayerReport::Noted)));
        // Reports to other nodes are stored, so even a request that changes nothing pays for them.
        let shows_table = !matches!(answer, Ok(TableReply::Done | TableReply::Moved) | Err(_));
        let letter_bytes = if shows_table { slot.state_bytes } else { limits::LETTER_BYTES };
        let answer = asker.map(|asker| (asker, answer));
        let letters = slot.homes.send(Reports { table: id, answer, reports }, cx);
        cx.charge_change(payer, bytes + letters * letter_bytes);
        if slot.table.is_closed() {
            self.slots.remove(&id);
        } else if may_have_strangers {
            slot.homes.keep(|player| slot.table.concerns(player));
        }
    }
}

/// `None` if the table cannot be read.
pub fn listing_in(row: &TableRow) -> Option<Rc<Listing>> {
    Some(Table::read(row.id, &row.state)?.listing())
}
