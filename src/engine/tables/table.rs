//! One table: its entry, and the passage from each phase to the next.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::chat;
use super::common::Common;
use super::context::{Next, TableContext};
use super::running_game::RunningGame;
use super::waiting::Waiting;
use crate::command::Place;
use crate::engine::context::Entropy;
use crate::engine::ledger::{Budget, Lock};
use crate::engine::message::{
    Action, Address, Change, Exit, GameAction, LeaveReason, Listing, NewTable, Notice, Outcome,
    Person, PlayerId, PlayerReport, Presence, Prompt, Refusal, Report, Request, TableAnswer,
    TableId, TableNumber, TableReply, TableUpdate,
};
use crate::engine::time::Time;
use crate::games::table_options::PASSWORD;
use crate::games::{Audience, Log, Options, Seat, SeatView, Seats, Secret};
use crate::limits;

/// It changes only in [`Table::handle`], and speaks only through the context's outputs.
///
/// It trusts no sender to know where things stand, since a request may have been under way while
/// the table moved on: it checks the phase, and who is present. A refused request changes nothing.
/// Its serde form, with that of its parts, is the stored format.
#[derive(Serialize, Deserialize)]
pub struct Table {
    common: Common,
    phase: Phase,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Phase {
    Waiting(Waiting),
    Playing(Box<RunningGame>),
    #[serde(skip)]
    Closed,
}

impl Table {
    /// It is empty until it handles its [`Request::Open`].
    pub fn new(id: TableId, new: &NewTable, now: Time, entropy: &mut Entropy) -> Self {
        Table { common: Common::new(id, new, entropy), phase: Phase::Waiting(Waiting::new(now)) }
    }

    /// `None` unless the state makes sense. The parser's error is not kept, since it may quote a secret.
    pub fn read(id: TableId, state: &str) -> Option<Table> {
        let read = || {
            let mut table: Table = serde_json::from_str(state).ok()?;
            let common = &mut table.common;
            let seats = common.roster.chairs().len();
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
        let only_reads =
            matches!(request, Request::Wake | Request::Ask(_, Action::Look(_) | Action::Say(_)));
        let common = &mut self.common;
        let mut reply = TableReply::Done;
        match (request, &mut self.phase) {
            (Request::Fault, _) => {
                self.set_aside(cx);
                return Err(Refusal::Fault);
            }
            (Request::Open(asker, new), Phase::Waiting(waiting)) => {
                let next = waiting.open(asker.player, new.opener, new.opening, common, cx);
                self.advance(next, cx);
                reply = TableReply::Entered(self.common.view_for(asker.player));
            }
            (Request::Ask(asker, action), _) => reply = self.act(asker.player, action, cx)?,
            (Request::Inform(id, presence), _) => self.note_presence(id, presence, cx),
            (Request::Close(reason), _) => self.advance(Next::Close(reason), cx),
            (Request::MakeRoom, _) if common.summary.deserted => {
                self.advance(Next::Close(LeaveReason::Expired), cx)
            }
            (Request::BotChose { seed, choice }, Phase::Playing(game)) => {
                let next = game.bot_chose(seed, choice, common, cx);
                self.advance(next, cx);
            }
            (Request::Reopen, _) => self.reopen(cx),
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
        match &self.phase {
            Phase::Waiting(waiting) => Some(waiting.deadline(&self.common)),
            Phase::Playing(game) => game.deadline(&self.common),
            Phase::Closed => None,
        }
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.phase, Phase::Closed)
    }

    pub fn number(&self) -> TableNumber {
        self.common.number
    }

    pub fn listing(&mut self) -> Rc<Listing> {
        self.common.info().listing.clone()
    }

    pub fn members(&self) -> impl Iterator<Item = PlayerId> {
        self.common.roster.members().iter().map(|member| member.id)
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
            Request::Ask(_, Action::Enter { person, .. })
            | Request::Inform(_, Presence::Returned(person)) => person.address,
            Request::Ask(asker, _) => self.common.payer_for(asker.player),
            Request::Inform(player, _) => self.common.payer_for(*player),
            _ => self.owner(),
        }
    }

    fn act(&mut self, id: PlayerId, action: Action, cx: &mut TableContext) -> TableAnswer {
        let place = self.place(id);
        let common = &mut self.common;
        let (reply, next) = match (action, &mut self.phase, place) {
            (Action::Enter { person, options, watching }, ..) => {
                return self.enter(id, person, &options, watching, cx);
            }
            (_, _, Place::Lobby) => return Err(Refusal::NoSuchTable),
            (Action::Look(panel), ..) => return Ok(self.look(id, panel, cx.now)),
            (Action::Say(line), phase, _) => {
                chat::say(&line, matches!(phase, Phase::Playing(_)), common, cx);
                (TableReply::Done, Next::Stay)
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
            (Action::Leave | Action::ExitUnlessForfeit(Exit::Leave), ..) => {
                (TableReply::Done, self.release(id, LeaveReason::Left, cx))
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
        self.advance(next, cx);
        Ok(reply)
    }

    fn enter(
        &mut self,
        id: PlayerId,
        person: Person,
        options: &Options,
        watching: bool,
        cx: &mut TableContext,
    ) -> TableAnswer {
        let common = &mut self.common;
        let was_watching = common.roster.is_watching(id);
        if common.roster.member(id).is_some() || (watching && was_watching) {
            return Err(Refusal::AlreadyThere(common.number));
        }
        if let Some(password) = &common.password
            && !was_watching
        {
            let guess = options.given(&PASSWORD).map(ToString::to_string);
            let budgets = Budget::for_guess(person.address, Lock::Table(common.id));
            if !password.admits(guess.as_deref(), &budgets, cx)? {
                let watching = watching || !common.info().listing.has_free_seat();
                let was_given = guess.is_some();
                return Err(Refusal::Password { number: common.number, watching, was_given });
            }
        }
        match &mut self.phase {
            _ if watching => {
                common.roster.watch(id, person);
                self.catch_up(id, cx);
            }
            _ if common.is_full() => return Err(Refusal::TableFull(common.number)),
            Phase::Waiting(_) if cx.is_disk_low => return Err(Refusal::DiskIsLow),
            Phase::Waiting(waiting) => {
                let budgets = [Budget::Seatings(person.address, common.id)];
                cx.ledger.check_attempt(&budgets, cx.now)?;
                cx.ledger.charge(&budgets, 1, cx.now);
                let next = waiting.seat(id, person, options, common, cx);
                self.advance(next, cx);
            }
            Phase::Playing(_) | Phase::Closed => {
                return Err(Refusal::GameRunning {
                    number: common.number,
                    locked: common.password.is_some(),
                });
            }
        }
        Ok(TableReply::Entered(self.common.view_for(id)))
    }

    fn note_presence(&mut self, id: PlayerId, presence: Presence, cx: &mut TableContext) {
        let common = &mut self.common;
        if !common.roster.is_present(id) {
            return;
        }
        let seat = common.roster.seats_of(id).first();
        let mut next = Next::Stay;
        match (presence, &mut self.phase) {
            (Presence::Left, _) => next = self.release(id, LeaveReason::Left, cx),
            (Presence::Dropped, Phase::Playing(game)) => next = game.dropped(id, common, cx),
            (Presence::Dropped, _) => next = self.release(id, LeaveReason::Dropped, cx),
            (Presence::Returned(person), phase) => {
                if let (Some(_), Phase::Playing(game)) = (seat, phase) {
                    game.unpause(common, cx);
                }
                common.roster.update(id, person);
                if let Some(seat) = seat
                    && common.roster.mark_back(id)
                {
                    common.notify_others(id, Notice::Reconnected { seat }, cx);
                }
                self.catch_up(id, cx);
            }
            (Presence::Renamed(person), _) => {
                let name = person.name.clone();
                if let (Some(from), Some(seat)) = (common.roster.update(id, person), seat) {
                    common.publish(cx);
                    common.notify_others(id, Notice::Renamed { seat, from, name }, cx);
                }
            }
        }
        self.advance(next, cx);
    }

    fn release(&mut self, id: PlayerId, reason: LeaveReason, cx: &mut TableContext) -> Next {
        match &mut self.phase {
            Phase::Waiting(waiting) => waiting.release(id, reason, &mut self.common, cx),
            Phase::Playing(game) => game.release(id, reason, &mut self.common, cx),
            Phase::Closed => Next::Stay,
        }
    }

    fn look(&mut self, id: PlayerId, panel: Option<String>, now: Time) -> TableReply {
        let table_view = self.common.view_for(id);
        match (self.position(id, now), panel) {
            ((Some(seat_view), _), Some(name)) => TableReply::Panel { table_view, seat_view, name },
            ((seat_view, prompt), _) => {
                let spectators = self.common.roster.spectators().len();
                TableReply::Look { table_view, seat_view, prompt, spectators }
            }
        }
    }

    fn catch_up(&mut self, id: PlayerId, cx: &mut TableContext) {
        let (seat_view, prompt) = self.position(id, cx.now);
        self.common.tell(id, TableUpdate::Info, cx);
        self.common.tell(id, TableUpdate::Position(seat_view), cx);
        if let Some(prompt) = prompt {
            self.common.tell(id, TableUpdate::Prompt(prompt), cx);
        }
    }

    fn position(&self, id: PlayerId, now: Time) -> (Option<Rc<dyn SeatView>>, Option<Prompt>) {
        let Phase::Playing(game) = &self.phase else { return (None, None) };
        (
            Some(game.seat_view(self.common.roster.seats_of(id))),
            game.open_prompt(id, &self.common, now),
        )
    }

    fn place(&self, id: PlayerId) -> Place {
        match (self.common.roster.member(id), &self.phase) {
            (Some(_), Phase::Playing(_)) => Place::Playing,
            (Some(_), _) => Place::Waiting,
            (None, _) if self.common.roster.is_watching(id) => Place::Watching,
            (None, _) => Place::Lobby,
        }
    }

    /// Does all that is due, but leaves the loop to others if house bots have a lot to play.
    fn wake(&mut self, cx: &mut TableContext) {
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
    }

    fn advance(&mut self, next: Next, cx: &mut TableContext) {
        match next {
            Next::Stay => {}
            Next::Start => self.start(cx),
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
        let (game, events) = RunningGame::start(common, cx);
        tracing::info!(room = common.number.0, game = common.game.name(), "game started");
        common.summary = game.summary();
        common.publish(cx);
        common.notify(Notice::Started, cx);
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

    /// Those who left or are still away give up their chairs, and so does the host those that were lent.
    fn wait_again(&mut self, cx: &mut TableContext) {
        let (common, waiting) = (&mut self.common, Waiting::new(cx.now));
        common.secret = Secret::draw(cx.entropy);
        common.summary = waiting.summary();
        self.phase = Phase::Waiting(waiting);
        while let Some((_, id)) = common.roster.next_forfeit() {
            common.release(id, LeaveReason::Dropped, cx);
        }
        common.roster.remove_empty_chairs();
        common.roster.return_lent_seats();
        if common.roster.members().is_empty() {
            return self.advance(Next::Close(LeaveReason::Closed), cx);
        }
        common.publish(cx);
        common.notify(Notice::Waiting, cx);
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
        for (id, _) in self.common.roster.everyone() {
            cx.report(id, PlayerReport::Released(reason));
        }
        cx.outputs.reports.push(Report::Closed(self.common.number));
        self.phase = Phase::Closed;
    }
}
