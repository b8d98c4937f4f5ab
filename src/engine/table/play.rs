//! A game from start to finish: moves, forfeits and the result.

use std::rc::Rc;

use rand::SeedableRng;

use super::clock::Wait;
use super::{Context, Holder, Phase, Table};
use crate::engine::lines::Answer;
use crate::engine::{LeaveReason, News, Notice, Outcome, PlayerId, Refusal, Reply, Time};
use crate::games::{
    AnyMove, Audience, BotRng, Chance, Forfeit, Match, Seat, Seats, Secret, Setup, Status, Told,
};

/// Hex digits of the commitment that name a game.
const GAME_ID_DIGITS: usize = 12;

pub struct Play {
    pub game: Box<dyn Match>,
    pub wait: Wait,
    /// Set while no seated person is connected.
    pub paused_since: Option<Time>,
    pub bot_rng: BotRng,
}

impl Table {
    pub(super) fn play(&self) -> Option<&Play> {
        match &self.phase {
            Phase::Playing(play) => Some(play),
            _ => None,
        }
    }

    pub(super) fn play_mut(&mut self) -> Option<&mut Play> {
        match &mut self.phase {
            Phase::Playing(play) => Some(play),
            _ => None,
        }
    }

    pub(super) fn is_in_game(&self, id: PlayerId) -> bool {
        self.living(self.seats_of(id)).first().is_some()
    }

    pub(super) fn start_by(&mut self, id: PlayerId, cx: &mut Context) -> Answer {
        self.check_host(id)?;
        if self.lineup_size().unwrap_or(self.chairs.len()) < *self.game.seats().start() {
            return Err(Refusal::TooFewPlayers);
        }
        self.start(cx);
        Ok(Reply::Done)
    }

    pub(super) fn start(&mut self, cx: &mut Context) {
        let lent = self.lend_free_seats();
        let characters: Vec<_> = self.chairs.iter().map(|chair| chair.character).collect();
        let setup =
            Setup { seats: self.chairs.len(), options: &self.options, characters: &characters };
        let (game, told) = self.game.start(&setup, Chance::new(self.secret));
        let bot_rng = BotRng::from_rng(&mut cx.entropy);
        let play = Play { game, wait: Wait::default(), paused_since: None, bot_rng };
        self.phase = Phase::Playing(Box::new(play));
        tracing::info!(room = self.number, game = self.game.name(), "game started");
        self.publish(cx);
        self.notify(Notice::Started, cx);
        if !lent.is_empty() {
            self.notify(Notice::Lent { seats: lent }, cx);
        }
        self.proceed(told, cx);
    }

    pub(super) fn move_by(
        &mut self,
        id: PlayerId,
        prompt: Option<u64>,
        play: &AnyMove,
        cx: &mut Context,
    ) -> Answer {
        let (seats, status) = (self.seats_of(id), self.check_prompt(id, prompt)?);
        match status {
            Status::Deciding { seat, .. } if seats.contains(seat) => {}
            Status::Deciding { seat, .. } => {
                return Err(Refusal::NotYourTurn(Some(self.chairs[seat.index()].name.clone())));
            }
            Status::Intermission if self.host() == Some(id) => return Err(Refusal::RoundIsOver),
            Status::Intermission => return Err(Refusal::NotYourTurn(None)),
        }
        let running = self.play_mut().ok_or(Refusal::Spectating)?;
        let told = running.game.act(play).map_err(Refusal::Illegal)?;
        self.take_back_seat(id, cx);
        self.proceed(told, cx);
        if self.game.about().redraws && self.play().is_some_and(|play| play.game.status() != status)
        {
            self.show_onlookers(cx);
        }
        Ok(Reply::Done)
    }

    pub(super) fn direct(
        &mut self,
        id: PlayerId,
        prompt: Option<u64>,
        play: &AnyMove,
        cx: &mut Context,
    ) -> Answer {
        self.check_prompt(id, prompt)?;
        self.check_host(id)?;
        let running = self.play_mut().ok_or(Refusal::Spectating)?;
        let told = running.game.act(play).map_err(Refusal::Illegal)?;
        self.proceed(told, cx);
        Ok(Reply::Done)
    }

    pub(super) fn continue_by(
        &mut self,
        id: PlayerId,
        prompt: Option<u64>,
        cx: &mut Context,
    ) -> Answer {
        if self.check_prompt(id, prompt)? != Status::Intermission {
            return Err(Refusal::MidRound);
        }
        self.check_host(id)?;
        self.take_back_seat(id, cx);
        self.next_round(cx);
        Ok(Reply::Done)
    }

    pub(super) fn next_round(&mut self, cx: &mut Context) {
        if let Some(play) = self.play_mut() {
            let told = play.game.next_round();
            self.proceed(told, cx);
        }
    }

    pub(super) fn resign(&mut self, id: PlayerId, cx: &mut Context) -> Answer {
        let others_care = self.members.iter().any(|member| member.id != id && !member.resigned);
        if !self.is_in_game(id) && (others_care || !self.spectators.is_empty()) {
            return Err(Refusal::AlreadyOut);
        }
        if let Some(member) = self.member_mut(id) {
            member.resigned = true;
        }
        self.forfeit(self.seats_of(id), Forfeit::GaveUp, false, cx);
        Ok(Reply::Done)
    }

    /// Takes `seats` out of the game, and ends it if that leaves nobody who cares how it goes.
    pub(super) fn forfeit(
        &mut self,
        seats: Seats,
        cause: Forfeit,
        host_changed: bool,
        cx: &mut Context,
    ) {
        let seats = self.living(seats);
        if seats == self.living(Seat::all().collect()) {
            seats.iter().for_each(|seat| self.notify(Notice::Forfeit { seat }, cx));
            return self.finish(None, cx);
        }
        let abandoned =
            self.spectators.is_empty() && self.members.iter().all(|member| member.resigned);
        for seat in seats.iter() {
            self.notify(Notice::Forfeit { seat }, cx);
            let told =
                self.play_mut().map(|play| play.game.forfeit(seat, cause)).unwrap_or_default();
            // What would have come next is not told to a table that is about to stop.
            if !abandoned
                || self.play().is_some_and(|play| play.game.survivors().winner().is_some())
            {
                self.relay(told, cx);
            }
        }
        let Some(play) = self.play() else { return };
        let needs_new_host = host_changed && play.game.status() == Status::Intermission;
        if abandoned {
            self.finish(play.game.survivors().winner(), cx);
        } else if seats.first().is_some() || needs_new_host {
            self.proceed(Vec::new(), cx);
        }
    }

    /// Tells what happened, then ends the game or asks for the next decision.
    pub(super) fn proceed(&mut self, told: Vec<Told>, cx: &mut Context) {
        self.close_prompt(cx);
        self.relay(told, cx);
        match self.play().and_then(|play| play.game.survivors().winner()) {
            Some(winner) => self.finish(Some(winner), cx),
            None => self.await_decision(cx),
        }
    }

    fn finish(&mut self, winner: Option<Seat>, cx: &mut Context) {
        self.close_prompt(cx);
        let Some(ranking) = self.play().map(|play| play.game.survivors().ranking()) else { return };
        if let Some(seat) = winner {
            self.chairs[seat.index()].wins += 1;
        }
        self.games_played += 1;
        self.room = None;
        let id = self.secret.commitment()[..GAME_ID_DIGITS].to_owned();
        tracing::info!(room = self.number, game = self.game.name(), id, "game over");
        let outcome = Outcome { id, winner, ranking, secret: self.secret };
        self.broadcast(Audience::Everyone, None, News::Over(Rc::new(outcome)), cx);

        self.secret = Secret::draw(cx.entropy);
        self.phase = Phase::waiting(cx.now);
        self.clear_empty_chairs(cx);
        if self.members.is_empty() {
            return self.close(LeaveReason::Closed, cx);
        }
        self.publish(cx);
        self.notify(Notice::Waiting, cx);
    }

    fn check_prompt(&self, id: PlayerId, prompt: Option<u64>) -> Result<Status, Refusal> {
        let play = self.play().filter(|_| self.member(id).is_some()).ok_or(Refusal::Spectating)?;
        match prompt {
            Some(prompt) if prompt != self.prompts_issued => Err(Refusal::StalePrompt),
            _ => Ok(play.game.status()),
        }
    }

    fn living(&self, seats: Seats) -> Seats {
        let lives =
            |&seat: &Seat| self.play().is_some_and(|play| play.game.survivors().contains(seat));
        seats.iter().filter(lives).collect()
    }

    pub(super) fn holder(&self, seat: Seat) -> Holder {
        self.chairs[seat.index()].holder
    }
}
