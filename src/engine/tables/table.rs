//! One table: it dispatches each request, and moves from phase to phase.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::common::Common;
use super::context::{Next, TableContext};
use super::gallery::Queued;
use super::phase::Phase;
use super::running_game::RunningGame;
use super::timing::{RESTART_GRACE, SEAT_KEPT};
use super::waiting::Waiting;
use super::{attendance, chat, company, entrance, fixture, rated};
use crate::command::Place;
use crate::engine::context::Entropy;
use crate::engine::message::{
    Action, Address, Arrival, Change, Exit, GameAction, LeaveReason, Listing, NewTable, Newcomer,
    Notice, Opening, Order, Outcome, PlayerId, PlayerReport, Presence, Refusal, Report, Request,
    Seating, TableAnswer, TableId, TableNumber, TableReply, TableUpdate,
};
use crate::engine::time::Time;
use crate::games::{Audience, Log, Seat, Seats, Secret, table_options};
use crate::limits;

/// It changes only in [`Table::handle`], and speaks only through the context's outputs.
///
/// It trusts no sender to know where things stand, since a request may have been under way while
/// the table moved on: it checks the phase, and who is present. A refused request changes
/// nothing, but for a `start` that asks the host.
/// Its serde form, with that of its parts, is the stored format.
#[derive(Serialize, Deserialize)]
pub struct Table {
    common: Common,
    phase: Phase,
}

impl Table {
    /// It is empty until it handles its [`Request::Open`].
    pub fn new(id: TableId, new: &NewTable, now: Time, entropy: &mut Entropy) -> Self {
        let mut common =
            Common::new(id, new.number, new.game, &new.options, new.opener.address, entropy);
        common.was_matched = new.opening == Opening::Quick;
        Table { common, phase: Phase::Waiting(Waiting::new(now)) }
    }

    /// It is empty until it handles its [`Order::Seat`].
    pub fn for_fixture(
        id: TableId,
        number: TableNumber,
        seating: &Seating,
        now: Time,
        entropy: &mut Entropy,
    ) -> Self {
        let mut common =
            Common::new(id, number, seating.game, &seating.options, seating.owner, entropy);
        common.password.clone_from(&seating.password);
        Table { common, phase: Phase::Waiting(Waiting::new(now)) }
    }

    /// `None` unless the state makes sense. The parser's error is not kept, since it may quote a secret.
    pub fn read(id: TableId, state: &str) -> Option<Table> {
        let read = || {
            let mut table: Table = serde_json::from_str(state).ok()?;
            let common = &mut table.common;
            let seats = common.roster.chairs().len();
            if let Phase::Waiting(waiting) = &table.phase {
                common.summary = waiting.summary();
            }
            if let Phase::Playing(game) = &table.phase {
                common.summary = game.summary();
                // A game whose state is damaged panics here, and not in the middle of play.
                for seat in Seat::all().take(seats) {
                    game.seat_view(Seats::from_iter([seat]));
                }
            }
            (common.id == id && seats <= common.capacity() && common.roster.is_sound())
                .then_some(table)
        };
        catch_unwind(AssertUnwindSafe(read)).ok()?
    }

    /// The answer means something only for a request that has an asker.
    pub fn handle(&mut self, request: Request, cx: &mut TableContext) -> TableAnswer {
        let only_reads = matches!(
            request,
            Request::Wake
                | Request::Inform(_, Presence::CatchingUp)
                | Request::Order(Order::Hurry)
                | Request::Ask(_, Action::Look(_) | Action::Say(_))
        );
        let common = &mut self.common;
        let mut reply = TableReply::Done;
        match (request, &mut self.phase) {
            (Request::Fault, _) => {
                self.set_aside(cx);
                return Err(Refusal::Fault);
            }
            (Request::Open(asker, new), Phase::Waiting(waiting)) => {
                let character = table_options::own_character(new.game, &new.options);
                let next =
                    waiting.open(asker.player, new.opener, character, new.opening, common, cx);
                self.advance(next, cx);
                reply = TableReply::Entered(self.common.view_for(asker.player));
            }
            (Request::Ask(asker, action), _) => reply = self.act(asker.player, action, cx)?,
            (Request::Inform(id, presence), _) => {
                let next = attendance::note(id, presence, &mut self.phase, common, cx);
                self.advance(next, cx);
            }
            (Request::Close(reason), _) => self.advance(Next::Close(reason), cx),
            (Request::MakeRoom, _) if common.summary.deserted => {
                self.advance(Next::Close(LeaveReason::Expired), cx)
            }
            (Request::BotChose { seed, choice }, Phase::Playing(game)) => {
                let next = game.bot_chose(seed, choice, common, cx);
                self.advance(next, cx);
            }
            (Request::Order(order), _) => self.obey(order, cx),
            (Request::Reopen, _) => self.reopen(cx),
            (Request::Adopt { present, .. }, _) if present.is_empty() => self.reopen(cx),
            (Request::Adopt { present, homeless }, phase) => {
                attendance::ask_who_is_there(present, phase, common, cx);
                self.drop_all(homeless, cx);
            }
            (Request::NodeDied(homeless), _) => self.drop_all(homeless, cx),
            (
                Request::Open(..) | Request::MakeRoom | Request::BotChose { .. } | Request::Wake,
                _,
            ) => {}
        }
        cx.outputs.is_dirty |= !only_reads && !matches!(reply, TableReply::MayHint { .. });
        self.wake(cx);
        if !self.is_closed() {
            self.common.follow_host(cx);
        }
        if let Some(log) = self.log()
            && cx.is_disk_low
            && log.bytes() > limits::GAME_LOG_BYTES_ON_LOW_DISK
        {
            log.stop();
        }
        Ok(reply)
    }

    pub fn deadline(&self) -> Option<Time> {
        let of_phase = match &self.phase {
            Phase::Waiting(waiting) => Some(waiting.deadline(&self.common)),
            Phase::Playing(game) => game.deadline(&self.common),
            Phase::Closed => return None,
        };
        of_phase.into_iter().chain(self.common.roster.gallery.next_loss().map(|(at, _)| at)).min()
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.phase, Phase::Closed)
    }

    pub fn number(&self) -> TableNumber {
        self.common.number
    }

    pub fn members(&self) -> impl Iterator<Item = PlayerId> {
        self.common.roster.members().iter().map(|member| member.id)
    }

    /// Whether it may yet have anything to tell them. One who has left a game is told their rating.
    pub fn concerns(&self, id: PlayerId) -> bool {
        self.common.roster.is_present(id)
            || matches!(&self.phase, Phase::Playing(game) if game.was_begun_by(id))
    }

    pub fn listing(&mut self) -> Rc<Listing> {
        self.common.info().listing.clone()
    }

    /// For someone whom the store has at this table. Unless they have a seat, they were watching.
    pub fn readmit(&mut self, id: PlayerId, now: Time) {
        if self.common.roster.member(id).is_none() {
            self.common.roster.gallery.mark_absent(id, now + SEAT_KEPT + RESTART_GRACE);
        }
    }

    pub fn take_comings_and_goings(&mut self) -> Vec<(PlayerId, bool)> {
        self.common.roster.take_comings_and_goings()
    }

    /// Of the running game.
    pub fn log(&mut self) -> Option<&mut Log> {
        match &mut self.phase {
            Phase::Playing(game) => Some(game.log()),
            Phase::Waiting(_) | Phase::Closed => None,
        }
    }

    /// What the running game has logged since this was last called.
    pub fn take_log(&mut self) -> String {
        self.log().map(Log::take).unwrap_or_default()
    }

    pub fn owner(&self) -> Address {
        self.common.owner
    }

    /// Who pays for all that the request causes.
    pub fn payer(&self, request: &Request) -> Address {
        match request {
            Request::Ask(_, Action::Enter(newcomer)) => newcomer.person.address,
            Request::Inform(_, Presence::Returned(person)) => person.address,
            Request::Ask(asker, _) => self.common.payer_for(asker.player),
            Request::Inform(player, _) => self.common.payer_for(*player),
            _ => self.owner(),
        }
    }

    fn obey(&mut self, order: Order, cx: &mut TableContext) {
        let common = &mut self.common;
        let next = match (order, &mut self.phase) {
            (Order::Seat(_, seating), _) => {
                fixture::seat_everyone(*seating, common, cx);
                Next::Start
            }
            (Order::Summon(id, _), _) => return fixture::summon(id, common, cx),
            (Order::Dismiss(id), phase) if common.roster.member(id).is_some() => {
                attendance::release(id, LeaveReason::Left, phase, common, cx)
            }
            (Order::Remove(_) | Order::Close, _) if common.summary.rated => Next::Stay,
            (Order::Remove(id), phase) if common.roster.member(id).is_some() => {
                attendance::release(id, LeaveReason::Kicked, phase, common, cx)
            }
            (Order::Hurry, Phase::Playing(game)) if game.is_given_up(cx.now) => {
                Next::Close(LeaveReason::Expired)
            }
            (Order::Close, _) => Next::Close(LeaveReason::Finished),
            (Order::Dismiss(_) | Order::Remove(_) | Order::Hurry, _) => Next::Stay,
        };
        self.advance(next, cx);
    }

    fn act(&mut self, id: PlayerId, action: Action, cx: &mut TableContext) -> TableAnswer {
        fixture::check(&action, &self.common)?;
        let (place, host) = (self.phase.place(id, &self.common), self.common.roster.host());
        let common = &mut self.common;
        let (reply, next) = match (action, &mut self.phase, place) {
            (Action::Enter(newcomer), ..) => return self.enter(id, *newcomer, cx),
            (Action::Tournament(_), ..) | (_, _, Place::Lobby) => return Err(Refusal::NoSuchTable),
            (Action::Look(panel), phase, _) => return Ok(phase.look(id, panel, common, cx.now)),
            (Action::Say(line), phase, _) => {
                common.check_not_muted(id)?;
                chat::say(&line, matches!(phase, Phase::Playing(_)), common, cx);
                if let Phase::Waiting(waiting) = phase {
                    waiting.keep_open(cx.now);
                    cx.outputs.is_dirty = true;
                }
                (TableReply::Done, Next::Stay)
            }
            (Action::Company(action), _, Place::Watching) => {
                return Err(Refusal::NotHere(action.verb(), place));
            }
            (Action::Company(action), phase, _) => {
                let reply = company::handle(id, action, phase.awaited(common), common, cx)?;
                match phase {
                    Phase::Playing(game) if common.roster.host() != host => {
                        (reply, game.follow_host(common, cx))
                    }
                    _ => (reply, Next::Stay),
                }
            }
            (Action::ExitUnlessForfeit(exit), Phase::Playing(game), _)
                if game.is_still_in(id, common) =>
            {
                (TableReply::WouldForfeit(exit), Next::Stay)
            }
            (Action::ExitUnlessForfeit(Exit::Quit), ..) => (TableReply::MayQuit, Next::Stay),
            (Action::ExitUnlessForfeit(Exit::Resign), ..) => {
                return self.act(id, Action::Game(GameAction::Resign), cx);
            }
            (Action::Leave | Action::ExitUnlessForfeit(_), phase, _) => {
                (TableReply::Done, attendance::release(id, LeaveReason::Left, phase, common, cx))
            }
            (Action::Waiting(action), Phase::Waiting(waiting), Place::Waiting) => {
                (TableReply::Done, waiting.handle(id, action, common, cx)?)
            }
            (Action::Waiting(action), ..) => return Err(Refusal::NotHere(action.verb(), place)),
            (Action::Game(action), Phase::Playing(game), Place::Playing) => {
                game.handle(id, action, common, cx)?
            }
            (Action::Game(_), Phase::Playing(_), _) => return Err(Refusal::Spectating),
            (Action::Game(action), ..) => {
                return Err(match action.verb() {
                    Some(verb) => Refusal::NotHere(verb, place),
                    None => Refusal::NoGameRunning(place),
                });
            }
        };
        if let Phase::Waiting(waiting) = &mut self.phase
            && host == Some(id)
        {
            waiting.note_host_is_attentive();
        }
        self.advance(next, cx);
        Ok(reply)
    }

    fn enter(&mut self, id: PlayerId, newcomer: Newcomer, cx: &mut TableContext) -> TableAnswer {
        let common = &mut self.common;
        let character = entrance::check(id, &newcomer, common, cx)?;
        let Newcomer { person, arrival, .. } = newcomer;
        let was_listed = common.guests.expected.contains(id)
            || common.roster.gallery.place_in_queue(id).is_some();
        common.guests.expected.remove(id);
        match &mut self.phase {
            Phase::Waiting(waiting)
                if arrival != Arrival::Watch && !common.is_full() && !cx.is_disk_low =>
            {
                waiting.seat(id, person, character, common, cx)
            }
            phase => {
                let (name, is_new) = (person.name.clone(), !common.roster.is_watching(id));
                common.roster.watch(id, person);
                if was_listed {
                    common.publish_to_others(id, cx);
                }
                if is_new || arrival == Arrival::Watch {
                    phase.catch_up(id, common, cx);
                }
                if arrival == Arrival::Queue {
                    entrance::queue(Queued { id, name, character }, common, cx);
                }
            }
        }
        self.advance(Next::Stay, cx);
        Ok(TableReply::Entered(self.common.view_for(id)))
    }

    /// Does all that is due, but leaves the loop to others if house bots have a lot to play.
    fn wake(&mut self, cx: &mut TableContext) {
        while let Some((at, id)) = self.common.roster.gallery.next_loss()
            && at <= cx.now
            && !self.is_closed()
        {
            self.common.release(id, LeaveReason::Dropped, cx);
            cx.outputs.is_dirty = true;
        }
        for _ in 0..limits::BOT_MOVES_IN_A_ROW {
            let next = match &mut self.phase {
                Phase::Waiting(waiting) => waiting.wake(&mut self.common, cx),
                Phase::Playing(game) => game.wake(&mut self.common, cx),
                Phase::Closed => None,
            };
            let Some(next) = next else { return };
            cx.outputs.is_dirty = true;
            self.advance(next, cx);
            if cx.outputs.reports.len() >= limits::BOT_MESSAGES_IN_A_ROW {
                break;
            }
        }
        if let Phase::Playing(game) = &mut self.phase {
            game.rest_bots(cx.now);
        }
    }

    fn reopen(&mut self, cx: &mut TableContext) {
        if self.common.roster.members().iter().all(|member| !member.can_return) {
            return self.advance(Next::Close(LeaveReason::Closed), cx);
        }
        match &mut self.phase {
            Phase::Waiting(waiting) => waiting.reopen(&mut self.common, cx.now),
            Phase::Playing(game) => game.reopen(&mut self.common, cx),
            Phase::Closed => {}
        }
        self.common.relist(cx);
        self.advance(Next::Stay, cx);
    }

    fn drop_all(&mut self, homeless: Vec<PlayerId>, cx: &mut TableContext) {
        for id in homeless {
            let next =
                attendance::note(id, Presence::Dropped, &mut self.phase, &mut self.common, cx);
            self.advance(next, cx);
        }
    }

    fn advance(&mut self, next: Next, cx: &mut TableContext) {
        match next {
            Next::Stay => {
                if let Phase::Waiting(waiting) = &mut self.phase
                    && let next @ (Next::Start | Next::Close(_)) =
                        waiting.settle(&mut self.common, cx)
                {
                    self.advance(next, cx);
                }
            }
            Next::Start => self.start(cx),
            Next::Finish(winner) if self.common.is_fixture() => {
                self.record_result(winner, cx);
                self.close(LeaveReason::Finished, cx);
                cx.outputs.changes.push(Change::TableClosed(self.common.id));
            }
            Next::Finish(winner) => {
                self.record_result(winner, cx);
                self.wait_again(cx);
            }
            Next::Close(reason) => {
                self.record_result(None, cx);
                self.close(reason, cx);
                cx.outputs.changes.push(Change::TableClosed(self.common.id));
            }
        }
    }

    fn start(&mut self, cx: &mut TableContext) {
        let (Phase::Waiting(waiting), common) = (&self.phase, &mut self.common) else { return };
        let lent = waiting.fill_seats(common);
        let rated = rated::judge(common, cx);
        let (game, events) = RunningGame::start(common, rated.is_ok(), cx);
        tracing::info!(room = common.number.0, game = common.game.name(), "game started");
        common.summary = game.summary();
        common.publish(cx);
        common.notify(Notice::Started, cx);
        if let Err(Some(reason)) = rated {
            common.notify(Notice::Unrated { reason }, cx);
        }
        if !lent.is_empty() {
            common.notify(Notice::Lent { seats: lent }, cx);
        }
        // The game is in place before it goes on, so that a fault finds its log.
        self.phase = Phase::Playing(Box::new(game));
        if let Phase::Playing(game) = &mut self.phase {
            let next = game.proceed(events, common, cx);
            self.advance(next, cx);
        }
    }

    /// Does nothing unless a game is running.
    fn record_result(&mut self, winner: Option<Seat>, cx: &mut TableContext) {
        let (Phase::Playing(game), common) = (&mut self.phase, &mut self.common) else { return };
        let finished = game.take_record(winner, common, cx);
        common.roster.end_game(winner);
        common.games_played += 1;
        common.refresh();
        let (id, ranking) = (finished.record.id.clone(), finished.record.ranking.clone());
        tracing::info!(room = common.number.0, game = common.game.name(), id, "game over");
        let outcome = Outcome { id, winner, ranking, secret: common.secret };
        common.broadcast(Audience::Everyone, None, TableUpdate::Over(Rc::new(outcome)), cx);
        cx.outputs.changes.push(Change::Finished(Box::new(finished)));
    }

    /// The chairs of those who left go, and so do those that were lent to the host.
    fn wait_again(&mut self, cx: &mut TableContext) {
        let (common, waiting) = (&mut self.common, Waiting::new(cx.now));
        common.secret = Secret::draw(cx.entropy);
        common.summary = waiting.summary();
        self.phase = Phase::Waiting(waiting);
        common.roster.remove_empty_chairs();
        common.roster.return_lent_seats();
        if !common.roster.members().is_empty() {
            common.publish(cx);
            common.notify(Notice::Waiting, cx);
        }
        self.advance(Next::Stay, cx);
    }

    /// Runs none of the game's code, so that it works after that code has panicked.
    fn set_aside(&mut self, cx: &mut TableContext) {
        tracing::error!(
            room = self.common.number.0,
            "a fault ended this table, which is set aside"
        );
        let rest_of_log = self.take_log();
        self.close(LeaveReason::Fault, cx);
        cx.outputs.changes.push(Change::TableSetAside { table: self.common.id, rest_of_log });
    }

    fn close(&mut self, reason: LeaveReason, cx: &mut TableContext) {
        let roster = &self.common.roster;
        for id in roster.everyone().map(|(id, _)| id).chain(roster.gallery.absent()) {
            cx.report(id, PlayerReport::Released(Some(self.common.number), reason));
        }
        cx.outputs.reports.push(Report::Closed(self.common.number));
        self.phase = Phase::Closed;
    }
}
