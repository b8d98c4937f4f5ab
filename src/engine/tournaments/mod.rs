//! The tournaments of this node: it passes them their requests, wakes them and stores them.
//!
//! A tournament's tables are always on its node, and what passes between them is stored in one batch.

mod attendance;
mod board;
mod lookups;
mod opening;
mod pairing;
mod scoring;
mod slot;
mod timers;
mod tournament;

use std::collections::{BTreeMap, BTreeSet};

use super::alarms::Alarms;
use super::context::Context;
use super::homes;
use super::message::{
    Action, Adopted, Asker, Batch, Change, Effect, Home, JobResult, LeaveReason, NewTournament,
    NodeId, Order, PlayerId, PlayerReport, Refusal, Report, Reports, Request, RestoreError,
    TABLE_VERSION, TableAnswer, TableId, TableRow, ToLobby, ToSessions, ToTournaments,
    TournamentNumber, TournamentRefusal, TournamentRow,
};
use super::time::Time;
use crate::limits;
use lookups::Lookups;
use slot::Slot;
use tournament::{Outputs, Tournament};

#[derive(Default)]
pub struct Tournaments {
    slots: BTreeMap<TournamentNumber, Slot>,
    alarms: Alarms<TournamentNumber>,
    dirty: BTreeSet<TournamentNumber>,
    changes: Vec<Change>,
    /// For the next batch to number, and those of the batch that is being committed.
    unnumbered: Vec<NewTournament>,
    numbering: Vec<NewTournament>,
    lookups: Lookups,
}

impl Tournaments {
    pub fn restore(
        rows: &[TableRow],
        memberships: &[(TableId, PlayerId)],
        cx: &mut Context,
    ) -> Result<Self, RestoreError> {
        let mut tournaments = Tournaments::default();
        let unreadable = rows.iter().filter(|row| tournaments.load(row, cx).is_none()).count();
        cx.policy.check_unreadable("tournaments", unreadable, rows.len())?;
        for &(id, player) in memberships {
            if let Some(number) = id.as_tournament().filter(|&it| tournaments.contains(it)) {
                cx.tell_sessions(ToSessions::Reentered(player, number));
            }
        }
        Ok(tournaments)
    }

    pub fn adopt(&mut self, Adopted { row, people }: Adopted, cx: &mut Context) {
        let Some(number) = self.load(&row, cx) else { return };
        self.run(number, cx, |tournament, cx| {
            for (player, _, home) in people {
                if let Some(home) = home.filter(|home| cx.nodes.is_alive(home.node)) {
                    tournament.attendance.homes.update(player, home);
                    tournament.outputs.reports.push(Report::Player(player, PlayerReport::Adopted));
                }
            }
        });
    }

    pub fn contains(&self, number: TournamentNumber) -> bool {
        self.slots.contains_key(&number)
    }

    pub fn handle(&mut self, mail: ToTournaments, cx: &mut Context) {
        match mail {
            ToTournaments::Open(new) => self.await_number(*new, cx),
            ToTournaments::LookUp(asker, payer, lookup) => {
                self.lookups.begin(asker, payer, lookup, cx)
            }
            ToTournaments::Begun(table, room) => {
                match table.tournament().filter(|&it| self.contains(it)) {
                    Some(number) => self.run(number, cx, |it, cx| it.table_began(table, room, cx)),
                    None => cx.order_table(table, Order::Close),
                }
            }
            ToTournaments::Ended(table, result) => {
                if let Some(number) = table.tournament() {
                    self.run(number, cx, |it, cx| it.table_ended(table, result, cx));
                }
            }
        }
    }

    pub fn handle_from(
        &mut self,
        number: TournamentNumber,
        request: Request,
        from: Home,
        cx: &mut Context,
    ) {
        let Some(player) = request.player() else { return };
        let turn_back = |refusal: Refusal, report, cx: &mut Context| {
            let id = TableId::of_tournament(number);
            homes::turn_back(id, &request, from.node, refusal, Some(report), cx);
        };
        let Some(Slot { tournament, .. }) = self.slots.get_mut(&number) else {
            let released = PlayerReport::Released(None, LeaveReason::Closed);
            return turn_back(TournamentRefusal::NoSuchTournament.into(), released, cx);
        };
        let homes = &mut tournament.attendance.homes;
        let has_moved = cx.nodes.is_cluster() && homes.of(player, cx) != Some(from);
        if has_moved && !homes.update(player, from) {
            return turn_back(Refusal::Busy, PlayerReport::Outdated(from.epoch), cx);
        }
        let mut answer = None;
        match request {
            Request::Ask(asker, Action::Tournament(action)) => {
                answer = Some((asker, tournament.act(player, action, cx)));
            }
            Request::Inform(_, presence) => {
                tournament.note(player, presence, has_moved, cx);
                tournament.outputs.reports.push(Report::Player(player, PlayerReport::Noted));
            }
            _ => {}
        }
        self.conclude(number, Some(player), answer, cx);
    }

    pub fn finish_lookup(&mut self, asker: Asker, result: JobResult, cx: &mut Context) {
        self.lookups.finish(asker, result, cx);
    }

    pub fn forget_node(&mut self, dead: NodeId, cx: &mut Context) {
        for number in self.slots.keys().copied().collect::<Vec<_>>() {
            self.run(number, cx, |tournament, cx| {
                let homeless = tournament.attendance.homes.forget_node(dead);
                if !homeless.is_empty() {
                    tournament.drop_all(homeless, cx);
                }
            });
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        self.alarms.first()
    }

    /// The driver wakes each in its owner's turn, as it does a table.
    pub fn report_due(&mut self, cx: &mut Context) {
        while let Some(number) = self.alarms.pop_due(cx.now)
            && let Some(slot) = self.slots.get_mut(&number)
        {
            if slot.alarm.ring() {
                let (table, owner) = (slot.tournament.id(), slot.tournament.owner);
                cx.effects.push(Effect::TableDue { table, owner });
            }
        }
    }

    pub fn wake(&mut self, number: TournamentNumber, cx: &mut Context) {
        self.slots.entry(number).and_modify(|slot| slot.alarm.take_turn());
        self.run(number, cx, Tournament::wake);
    }

    pub fn has_changes(&self) -> bool {
        !self.changes.is_empty() || !self.dirty.is_empty() || self.awaits_commit()
    }

    pub fn awaits_commit(&self) -> bool {
        !self.unnumbered.is_empty()
    }

    pub fn fill(&mut self, batch: &mut Batch) {
        batch.changes.append(&mut self.changes);
        for number in std::mem::take(&mut self.dirty) {
            self.slots.entry(number).and_modify(|slot| slot.write(&mut batch.changes));
        }
        self.numbering = std::mem::take(&mut self.unnumbered);
        batch.tournaments_to_number = self.numbering.len();
    }

    fn load(&mut self, row: &TableRow, cx: &mut Context) -> Option<TournamentNumber> {
        let number = row.id.as_tournament()?;
        let Some(tournament) = Tournament::read(number, &row.state, cx.now) else {
            tracing::error!(tournament = number.0, "a stored tournament cannot be read");
            let unlisted =
                TournamentRow { number, listing: None, version: TABLE_VERSION, last_state: None };
            self.changes.push(Change::TableSetAside { table: row.id, rest_of_log: String::new() });
            self.changes.push(Change::Tournament(Box::new(unlisted)));
            return None;
        };
        cx.tell_lobby(ToLobby::TournamentRestored(tournament.owner));
        self.slots.insert(number, Slot::new(tournament));
        self.conclude(number, None, None, cx);
        Some(number)
    }

    /// For what no player has asked for.
    fn run(
        &mut self,
        number: TournamentNumber,
        cx: &mut Context,
        work: impl FnOnce(&mut Tournament, &mut Context),
    ) {
        if let Some(slot) = self.slots.get_mut(&number) {
            work(&mut slot.tournament, cx);
            self.conclude(number, None, None, cx);
        }
    }

    /// Sends, stores and pays for all that the tournament has just done.
    fn conclude(
        &mut self,
        number: TournamentNumber,
        player: Option<PlayerId>,
        answer: Option<(Asker, TableAnswer)>,
        cx: &mut Context,
    ) {
        let Some(slot) = self.slots.get_mut(&number) else { return };
        let tournament = &mut slot.tournament;
        tournament.settle(cx);
        let Outputs { reports, changes, is_dirty } = std::mem::take(&mut tournament.outputs);
        let has_goings = changes.iter().any(|change| matches!(change, Change::Left(..)));
        self.changes.extend(changes.into_iter().filter(|_| cx.policy.durable));
        let shows_board =
            reports.iter().any(|it| matches!(it, Report::Player(_, PlayerReport::Bulletin(_))));
        let letter_bytes = if shows_board { slot.state_bytes } else { limits::LETTER_BYTES };
        let reports = Reports { table: tournament.id(), answer, reports };
        let mut bytes = tournament.attendance.homes.send(reports, cx) * letter_bytes;
        if is_dirty && self.dirty.insert(number) {
            bytes += slot.state_bytes;
        }
        cx.charge_change(player.map_or(tournament.owner, |id| tournament.payer_for(id)), bytes);
        if has_goings || player.is_some_and(|id| !tournament.is_followed_by(id)) {
            let followers: BTreeSet<_> = tournament.record.followers().collect();
            tournament.attendance.homes.keep(|id| followers.contains(&id));
        }

        self.alarms.set(number, tournament.deadline(), &mut slot.alarm);
        if tournament.is_finished() {
            cx.tell_lobby(ToLobby::TournamentGone(tournament.owner));
            slot.write(&mut self.changes);
            self.slots.remove(&number);
        }
    }
}
