//! Players coming and going, and changing how they appear.

use std::time::Duration;

use super::lines::Answer;
use super::players::Link;
use super::table::{Person, Request};
use super::{
    CloseReason, ConnId, Effect, Engine, Message, Mode, PlayerId, Refusal, Reply, Time, Tip, Token,
};
use crate::command::{Place, Verb};
use crate::text::untrusted::Name;

impl Engine {
    pub(super) fn connect(&mut self, link: Link) {
        let id = self.players.add_guest();
        self.players.attach(id, link);
        self.settle(id);
        self.send(id, Message::Tip(Tip::Greeting(self.players[id].name.clone())));
    }

    pub(super) fn disconnect(&mut self, conn: ConnId, farewell: Option<CloseReason>) {
        if let Some(id) = self.players.on(conn) {
            self.hang_up(id, farewell);
            self.inform_table(id, Request::Dropped);
            self.settle(id);
        }
    }

    /// When the one who has been silent in the lobby for longest will have been so too long.
    pub(super) fn next_idler(&self) -> Option<(Time, PlayerId)> {
        let allowed = Duration::from_secs(self.limits.max_idle_seconds.into());
        self.lobby
            .longest_silent()
            .filter(|_| !allowed.is_zero())
            .map(|(since, id)| (since + allowed, id))
    }

    pub(super) fn dismiss_idlers(&mut self) {
        while let Some((_, id)) = self.next_idler().filter(|&(at, _)| at <= self.now) {
            self.hang_up(id, Some(CloseReason::Idle));
            self.settle(id);
        }
    }

    /// Closes their connection, and forfeits their seats.
    pub(super) fn expel(&mut self, id: PlayerId, farewell: CloseReason) {
        self.hang_up(id, Some(farewell));
        self.inform_table(id, Request::Leave { confirmed: true });
        self.settle(id);
    }

    pub(super) fn resume(&mut self, current: PlayerId, token: String) -> Answer {
        let token = Token(token);
        let id = self.players.holding(&token).ok_or(Refusal::NoSuchToken)?;
        self.check_may_become(current, id, Verb::Resume)?;
        if id != current {
            let chosen = (self.players[current].lang, self.players[current].color);
            self.take_over(current, id);
            let profile = self.players.edit(id);
            (profile.lang, profile.color) = (chosen.0.or(profile.lang), chosen.1.or(profile.color));
        }
        self.players[id].token = Some(token);
        Ok(self.welcome_back(id, None))
    }

    pub(super) fn check_may_become(
        &self,
        current: PlayerId,
        id: PlayerId,
        verb: Verb,
    ) -> Result<(), Refusal> {
        if self.players[id].is_banned() {
            Err(Refusal::Banned)
        } else if id != current && self.place(current) == Place::Playing {
            Err(Refusal::NotHere(verb, Place::Playing))
        } else {
            Ok(())
        }
    }

    pub(super) fn welcome_back(&mut self, id: PlayerId, token: Option<Token>) -> Reply {
        for message in std::mem::take(&mut self.players[id].missed) {
            self.send(id, message);
        }
        self.inform_table(id, Request::Returned(self.person(id)));
        let player = &self.players[id];
        Reply::Resumed { name: player.name.clone(), room: player.spot.map(|spot| spot.room), token }
    }

    pub(super) fn token(&mut self, id: PlayerId) -> Token {
        self.players.token(id, &mut self.entropy.tokens)
    }

    pub(super) fn rename(&mut self, id: PlayerId, typed: &str) -> Answer {
        let name = Name::chosen(typed).map_err(Refusal::BadName)?;
        if self.players[id].account.is_some() {
            return Err(Refusal::LoggedIn);
        }
        // The table is told of a new name, so it could be used to talk.
        if self.players[id].spot.is_some() {
            self.pay_for_chat(id)?;
        }
        if !self.players.is_free_for(id, &name) {
            return Err(Refusal::NameTaken);
        }
        self.players.rename(id, name.clone());
        self.inform_table(id, Request::Rename(self.person(id)));
        Ok(Reply::Named(name))
    }

    pub(super) fn set_mode(&mut self, id: PlayerId, mode: Mode) {
        let Some(link) = &mut self.players[id].link else { return };
        if std::mem::replace(&mut link.mode, mode) != mode {
            self.settle(id);
            self.inform_table(id, Request::Returned(self.person(id)));
        }
    }

    pub(super) fn person(&self, id: PlayerId) -> Person {
        let player = &self.players[id];
        Person {
            name: player.name.clone(),
            mode: player.link.map_or(Mode::Text, |link| link.mode),
            registered: player.account.is_some(),
        }
    }

    /// Brings the lobby's lists into line with where the player now is.
    pub(super) fn settle(&mut self, id: PlayerId) {
        let player = &self.players[id];
        let in_lobby = player.link.is_some() && player.spot.is_none();
        self.lobby.set_presence(id, in_lobby, player.reads_text(), self.now);
        self.players.note_absence(id, self.now);
    }

    /// Gives `current`'s connection to the player `id`, and its preferences where they have none.
    pub(super) fn take_over(&mut self, current: PlayerId, id: PlayerId) {
        let Some(link) = self.players.detach(current) else { return };
        self.inform_table(current, Request::Dropped);
        self.settle(current);
        self.hang_up(id, Some(CloseReason::Replaced));
        self.players.attach(id, link);
        let (lang, color) = (self.players[current].lang, self.players[current].color);
        let profile = self.players.edit(id);
        (profile.lang, profile.color) = (profile.lang.or(lang), profile.color.or(color));
        self.settle(id);
    }

    pub(super) fn hang_up(&mut self, id: PlayerId, farewell: Option<CloseReason>) {
        if let Some(farewell) = farewell {
            self.send(id, Message::Goodbye(farewell));
        }
        if let Some(link) = self.players.detach(id) {
            self.effects.push(Effect::Close(link.conn));
        }
    }
}
