//! A game from its start: moves and forfeits.

use rand::SeedableRng;
use serde::{Deserialize, Serialize};

use super::clock::Wait;
use super::{Context, Holder, Phase, Table, settings};
use crate::command::Level;
use crate::engine::lines::Answer;
use crate::engine::{BotTaskId, Notice, PlayerId, Refusal, Reply, Time};
use crate::games::{
    AnyMove, BotRng, Chance, Emitted, Entry, Forfeit, IllegalMove, Log, Match, Seat, Seats, Setup,
    Status,
};

#[derive(Serialize, Deserialize)]
pub struct Play {
    pub game: Box<dyn Match>,
    pub log: Log,
    /// By seat, who began the game there; `None` for a house bot.
    pub players: Vec<Option<PlayerId>>,
    pub rated: bool,
    pub wait: Wait,
    /// Set while no seated person is connected.
    pub paused_since: Option<Time>,
    /// Drawn afresh after a restart.
    #[serde(skip, default = "unseeded")]
    pub bot_rng: BotRng,
    /// The hard bot's thought that is under way.
    #[serde(skip)]
    pub thinking: Option<BotTaskId>,
}

fn unseeded() -> BotRng {
    BotRng::seed_from_u64(0)
}

impl Play {
    pub fn act(&mut self, play: &AnyMove, bot: bool) -> Result<Vec<Emitted>, IllegalMove> {
        let told = self.game.act(play)?;
        let action =
            self.wait.seat.map(|seat| Entry::Move { seat, spelled: play.to_string(), bot });
        self.log.note(action, &told);
        Ok(told)
    }

    fn next_round(&mut self) -> Vec<Emitted> {
        let told = self.game.next_round();
        self.log.note(Some(Entry::NextRound), &told);
        told
    }

    fn forfeit(&mut self, seat: Seat, cause: Forfeit) -> Vec<Emitted> {
        let told = self.game.forfeit(seat, cause);
        self.log.note(Some(Entry::Forfeit { seat, cause }), &told);
        told
    }
}

impl Table {
    pub fn take_log(&mut self) -> Option<String> {
        Some(self.play_mut()?.log.take()).filter(|log| !log.is_empty())
    }

    pub(super) fn salt(&mut self, id: PlayerId, salt: String, cx: &mut Context) -> Answer {
        let seat = self.seats_of(id).first().ok_or(Refusal::Spectating)?;
        self.chairs[seat.index()].salt = Some(salt.clone());
        self.room = None;
        self.notify(Notice::Salted { seat, salt }, cx);
        Ok(Reply::Done)
    }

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
        if !self.is_quick()
            && self.lineup_size().unwrap_or(self.chairs.len()) < *self.game.seats().start()
        {
            return Err(Refusal::TooFewPlayers);
        }
        if let Some(name) = self.someone_away() {
            return Err(Refusal::Away(name.clone()));
        }
        self.start(cx);
        Ok(Reply::Done)
    }

    pub(super) fn start(&mut self, cx: &mut Context) {
        if self.is_quick() {
            self.fill_with_bots(Level::Normal);
        }
        let lent = self.lend_free_seats();
        let characters: Vec<_> = self.chairs.iter().map(|chair| chair.character).collect();
        let setup = Setup { seats: self.chairs.len(), characters: &characters };
        let salts = self.chairs.iter().filter_map(|chair| chair.salt.as_deref());
        let (game, told) = self.game.start(&self.options, &setup, Chance::new(self.secret, salts));
        let mut play = Play {
            game,
            log: Log::default(),
            players: self.chairs.iter().map(|chair| chair.holder.person()).collect(),
            rated: cx.rates_games && self.would_be_rated(),
            wait: Wait::default(),
            paused_since: None,
            thinking: None,
            bot_rng: BotRng::from_rng(&mut cx.entropy),
        };
        play.log.note(None, &told);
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
        let status = self.check_turn(id, prompt)?;
        let running = self.play_mut().ok_or(Refusal::Spectating)?;
        let told = running.act(play, false).map_err(Refusal::Illegal)?;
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
        let told = running.act(play, false).map_err(Refusal::Illegal)?;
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
            let told = play.next_round();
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
            let told = self.play_mut().map(|play| play.forfeit(seat, cause)).unwrap_or_default();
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
    pub(super) fn proceed(&mut self, told: Vec<Emitted>, cx: &mut Context) {
        self.close_prompt(cx);
        self.relay(told, cx);
        match self.play().and_then(|play| play.game.survivors().winner()) {
            Some(winner) => self.finish(Some(winner), cx),
            None => self.await_decision(cx),
        }
    }

    pub(super) fn is_rated(&self) -> bool {
        self.play().is_some_and(|play| play.rated)
    }

    fn would_be_rated(&self) -> bool {
        self.members.len() == self.chairs.len()
            && self.members.iter().all(|member| member.registered)
            && self.options.are_standard(&settings::for_table(self.game))
    }

    pub(super) fn check_turn(&self, id: PlayerId, prompt: Option<u64>) -> Result<Status, Refusal> {
        match self.check_prompt(id, prompt)? {
            status @ Status::Deciding { seat, .. } if self.seats_of(id).contains(seat) => {
                Ok(status)
            }
            Status::Deciding { seat, .. } => {
                Err(Refusal::NotYourTurn(Some(self.chairs[seat.index()].name.clone())))
            }
            Status::Intermission if self.host() == Some(id) => Err(Refusal::RoundIsOver),
            Status::Intermission => Err(Refusal::NotYourTurn(None)),
        }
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
