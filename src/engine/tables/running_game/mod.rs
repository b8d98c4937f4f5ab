//! A table during a game: its moves, and who is asked for the next.

mod alarms;
mod forfeits;
mod views;

use std::rc::Rc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::bots::HouseBots;
use super::common::{Common, PhaseSummary};
use super::context::{Next, TableContext};
use super::decision::Decision;
use super::defaults::is_default;
use super::logged_game::{LoggedGame, Mover};
use super::onlookers::Onlookers;
use super::roster::Holder;
use crate::command::Level;
use crate::engine::message::{
    Finished, GameAction, Notice, PlayerId, Prompt, Refusal, State, TableReply, TableUpdate,
};
use crate::engine::time::Time;
use crate::games::table_options::PAUSE;
use crate::games::{
    AnyMove, Chance, Emitted, Log, Record, Seat, SeatRecord, SeatView, Seats, Setup, Status,
};
use crate::limits;

/// Between two requests it is either waiting for exactly one decision, or paused.
#[derive(Serialize, Deserialize)]
pub struct RunningGame {
    game: LoggedGame,
    rules_version: u32,
    /// By seat, who began the game there; `None` for a house bot.
    players: Vec<Option<PlayerId>>,
    #[serde(default, skip_serializing_if = "is_default")]
    rated: bool,
    decision: Decision,
    /// Set while no seated person is connected.
    #[serde(default, skip_serializing_if = "is_default")]
    paused_since: Option<Time>,
    /// The pause came of its players dropping, and not of a restart.
    #[serde(default, skip_serializing_if = "is_default")]
    deserted: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    onlookers: Onlookers,
    #[serde(skip)]
    bots: HouseBots,
}

impl RunningGame {
    /// Deals. The events are for [`RunningGame::proceed`].
    pub fn start(common: &Common, rated: bool, cx: &mut TableContext) -> (Self, Vec<Emitted>) {
        let chairs = common.roster.chairs();
        let characters: Vec<_> = chairs.iter().map(|chair| chair.character).collect();
        let setup = Setup { seats: chairs.len(), characters: &characters };
        let chance = Chance::new(common.secret, chairs.iter().filter_map(|it| it.salt.as_deref()));
        let (game, events) = common.game.start(&common.options, &setup, chance);
        let game = RunningGame {
            game: LoggedGame::new(game, &events),
            rules_version: common.game.rules_version(),
            players: chairs.iter().map(|chair| chair.holder.person()).collect(),
            rated,
            decision: Decision::default(),
            paused_since: None,
            deserted: false,
            onlookers: Onlookers::default(),
            bots: HouseBots::new(cx),
        };
        (game, events)
    }

    pub fn summary(&self) -> PhaseSummary {
        PhaseSummary {
            state: State::Playing,
            quick: false,
            rated: self.rated,
            deserted: self.deserted && !self.rated,
            characters: self.game.state().characters(),
        }
    }

    /// `id` must be a member.
    pub fn handle(
        &mut self,
        id: PlayerId,
        action: GameAction,
        common: &mut Common,
        cx: &mut TableContext,
    ) -> Result<(TableReply, Next), Refusal> {
        match action {
            GameAction::Move { prompt, play } => {
                check_prompt(prompt, common)?;
                self.check_turn(id, common)?;
                Ok((TableReply::Moved, self.move_for(id, &play, common, cx)?))
            }
            GameAction::Direct { prompt, play } => {
                check_prompt(prompt, common)?;
                common.roster.check_host(id)?;
                let events = self.act(&play, common)?;
                Ok((TableReply::Done, self.proceed(events, common, cx)))
            }
            GameAction::Continue { prompt } => {
                check_prompt(prompt, common)?;
                if self.status() != Status::Intermission {
                    return Err(Refusal::MidRound);
                }
                common.roster.check_host(id)?;
                self.decision.take_back(id, common, cx);
                Ok((TableReply::Moved, self.next_round(common, cx)))
            }
            GameAction::Auto(_) if !self.is_still_in(id, common) => Err(Refusal::AlreadyOut),
            GameAction::Auto(true) | GameAction::Hint if self.rated => Err(Refusal::Rated),
            GameAction::Auto(on) => {
                self.decision.switch_auto(id, on, self.game.state(), common, cx);
                self.show_views(common, cx);
                Ok((TableReply::Done, if on { self.follow_host(common, cx) } else { Next::Stay }))
            }
            GameAction::Hint => {
                self.check_turn(id, common)?;
                let prompt = self.open_prompt(id, common, cx.now).ok_or(Refusal::StalePrompt)?;
                // Asking twice gives the same hint.
                let seed = prompt.id << 32 | u64::from(common.number.0);
                Ok((TableReply::MayHint { prompt, seed }, Next::Stay))
            }
            GameAction::SkipToResult if !self.can_be_skipped(common) => {
                Err(Refusal::StillPlayedByPeople)
            }
            GameAction::SkipToResult => {
                self.onlookers.begin_skipping();
                Ok((TableReply::Done, self.proceed(Vec::new(), common, cx)))
            }
            GameAction::Resign => Ok((TableReply::Done, self.resign(id, common, cx)?)),
        }
    }

    /// Between rounds, asks the right person to continue, or nobody, once the host has changed or gone quiet.
    pub fn follow_host(&mut self, common: &mut Common, cx: &mut TableContext) -> Next {
        if self.status() == Status::Intermission && self.decision.asked() != continuer(common) {
            return self.proceed(Vec::new(), common, cx);
        }
        Next::Stay
    }

    pub fn asked(&self) -> Option<PlayerId> {
        self.decision.asked()
    }

    pub fn rest_bots(&mut self, now: Time) {
        self.decision.clock.hold_bot_until(now + limits::BOT_REST);
    }

    pub fn bot_chose(
        &mut self,
        seed: u64,
        choice: Option<AnyMove>,
        common: &mut Common,
        cx: &mut TableContext,
    ) -> Next {
        if self.bots.awaits(seed) { self.bot_move(choice, common, cx) } else { Next::Stay }
    }

    /// Tells what happened, then ends the game or asks for the next decision.
    pub fn proceed(
        &mut self,
        events: Vec<Emitted>,
        common: &mut Common,
        cx: &mut TableContext,
    ) -> Next {
        self.bots.forget_task();
        self.decision.close_prompt(common, cx);
        if !self.onlookers.are_skipping() {
            common.relay(events, cx);
        }
        if let Some(winner) = self.winner() {
            return Next::Finish(Some(winner));
        }
        self.offer_result(common, cx);
        if !self.onlookers.allow_another_move() {
            return Next::Finish(None);
        }
        match self.status() {
            Status::Deciding { seat, .. } => {
                self.decision.await_move(seat, self.game.state(), common, cx);
                if self.onlookers.are_skipping() {
                    self.decision.clock.schedule_bot(cx.now);
                }
            }
            Status::Intermission => match (continuer(common), common.options.number(&PAUSE)) {
                (Some(host), Some(seconds @ 1..)) if self.onlookers == Onlookers::Following => {
                    let pause = Duration::from_secs(seconds.into());
                    self.decision.await_continue(host, pause, self.game.state(), common, cx);
                }
                _ => return self.next_round(common, cx),
            },
        }
        if !self.onlookers.are_skipping() {
            self.show_views(common, cx);
        }
        Next::Stay
    }

    /// Ends the game, with the rest of its log.
    pub fn take_record(
        &mut self,
        winner: Option<Seat>,
        common: &mut Common,
        cx: &mut TableContext,
    ) -> Finished {
        self.decision.close_prompt(common, cx);
        self.show_views(common, cx);
        let characters = self.game.state().characters();
        let seats = common.roster.chairs().iter().enumerate().map(|(seat, chair)| SeatRecord {
            name: chair.name.clone(),
            bot: self.players[seat].is_none(),
            character: characters.get(seat).copied(),
            salt: chair.salt.clone(),
        });
        let record = Record {
            id: common.secret.game_id(),
            game: common.game,
            rules_version: self.rules_version,
            options: common.game.effective(&common.options).resolved(common.game.about().options),
            locked: common.password.is_some(),
            rated: self.rated && winner.is_some(),
            seats: seats.collect(),
            winner,
            ranking: self.game.state().survivors().ranking(),
            commitment: common.secret.commitment(),
            secret: common.secret,
            whole: self.game.log.is_whole(),
        };
        Finished {
            table: common.id,
            record,
            players: self.players.clone(),
            rest_of_log: self.game.log.take(),
            log_bytes: self.game.log.bytes(),
        }
    }

    pub fn log(&mut self) -> &mut Log {
        &mut self.game.log
    }

    pub fn was_begun_by(&self, id: PlayerId) -> bool {
        self.players.contains(&Some(id))
    }

    /// Their generator is not stored, and one that began the same each time could be foreseen.
    pub fn reseed_bots(&mut self, cx: &mut TableContext) {
        self.bots = HouseBots::new(cx);
    }

    pub fn is_still_in(&self, id: PlayerId, common: &Common) -> bool {
        self.living(common.roster.seats_of(id)).first().is_some()
    }

    pub fn open_prompt(&self, id: PlayerId, common: &Common, now: Time) -> Option<Prompt> {
        self.decision.open_prompt(id, self.game.state(), common, now)
    }

    /// Someone who holds several seats sees from the one that must decide.
    pub fn seat_view(&self, seats: Seats) -> Rc<dyn SeatView> {
        let deciding = self.decision.seat().filter(|&seat| seats.contains(seat));
        self.game.state().seat_view(deciding.or(seats.first()))
    }

    /// Something depends on its result, so no house bot may keep a seat.
    fn counts(&self, common: &Common) -> bool {
        self.rated || common.is_fixture()
    }

    /// One person is left at the table, and they are out.
    fn can_be_skipped(&self, common: &Common) -> bool {
        let is_alone = common.roster.spectators().len() == 0;
        matches!(common.roster.members(), [only] if is_alone && !self.is_still_in(only.id, common))
    }

    /// Such a person is no longer asked to continue. A program still is, as it may be waiting for that.
    fn offer_result(&mut self, common: &mut Common, cx: &mut TableContext) {
        if self.onlookers == Onlookers::Following
            && common.roster.members().first().is_some_and(|member| member.reads_text)
            && self.can_be_skipped(common)
        {
            self.onlookers = Onlookers::Offered;
            common.notify(Notice::OnlyBotsLeft, cx);
        }
    }

    fn move_for(
        &mut self,
        id: PlayerId,
        play: &AnyMove,
        common: &mut Common,
        cx: &mut TableContext,
    ) -> Result<Next, Refusal> {
        let status_before = self.status();
        let events = self.act(play, common)?;
        self.decision.take_back(id, common, cx);
        let next = self.proceed(events, common, cx);
        if common.game.about().redraws && next == Next::Stay && self.status() != status_before {
            self.show_position(common, cx);
        }
        Ok(next)
    }

    fn act(&mut self, play: &AnyMove, common: &Common) -> Result<Vec<Emitted>, Refusal> {
        if play.game != common.game {
            return Err(Refusal::StalePrompt);
        }
        self.game.act(self.decision.seat(), play, Mover::Person).map_err(Refusal::Illegal)
    }

    /// Shows the position to those who read text, and have no prompt to come that will show it.
    fn show_position(&self, common: &mut Common, cx: &mut TableContext) {
        let readers = common.roster.text_readers().filter(|&id| !self.is_still_in(id, common));
        for id in readers.collect::<Vec<_>>() {
            let position = self.seat_view(common.roster.seats_of(id));
            common.tell(id, TableUpdate::Position(Some(position)), cx);
        }
    }

    /// With no `choice`, a house bot makes one now or begins to think.
    fn bot_move(
        &mut self,
        choice: Option<AnyMove>,
        common: &mut Common,
        cx: &mut TableContext,
    ) -> Next {
        let Some(seat) = self.decision.seat() else { return Next::Stay };
        let level = match common.roster.chair(seat).holder {
            Holder::Bot(level) => level,
            Holder::Person(_) | Holder::Nobody => Level::Normal,
        };
        let choice = choice
            .or_else(|| self.bots.choose(level, &*self.game.state().seat_view(Some(seat)), cx));
        let Some(choice) = choice else {
            self.decision.clock.schedule_bot(cx.now + limits::BOT_TASK_TIMEOUT);
            return Next::Stay;
        };
        self.decision.clock.take_over();
        let events = self.game.act(Some(seat), &choice, Mover::HouseBot);
        self.proceed(events.expect("house bots choose from the legal moves"), common, cx)
    }

    fn next_round(&mut self, common: &mut Common, cx: &mut TableContext) -> Next {
        let events = self.game.next_round();
        self.proceed(events, common, cx)
    }

    fn check_turn(&self, id: PlayerId, common: &Common) -> Result<(), Refusal> {
        match self.status() {
            Status::Deciding { seat, .. } if common.roster.seats_of(id).contains(seat) => Ok(()),
            Status::Deciding { seat, .. } => {
                Err(Refusal::NotYourTurn(Some(common.roster.chair(seat).name.clone())))
            }
            Status::Intermission if common.roster.host() == Some(id) => Err(Refusal::RoundIsOver),
            Status::Intermission => Err(Refusal::NotYourTurn(None)),
        }
    }

    fn status(&self) -> Status {
        self.game.state().status()
    }

    fn winner(&self) -> Option<Seat> {
        self.game.state().survivors().winner()
    }

    fn living(&self, seats: Seats) -> Seats {
        seats.iter().filter(|&seat| self.game.state().survivors().contains(seat)).collect()
    }
}

/// Who is to be asked for `continue`. Nobody waits for a host who is not there to give it.
fn continuer(common: &Common) -> Option<PlayerId> {
    let host = common.roster.member(common.roster.host()?)?;
    (host.is_active() || common.roster.is_everyone_away()).then_some(host.id)
}

fn check_prompt(meant: Option<u64>, common: &Common) -> Result<(), Refusal> {
    match meant {
        Some(id) if id != common.prompts_issued => Err(Refusal::StalePrompt),
        _ => Ok(()),
    }
}
