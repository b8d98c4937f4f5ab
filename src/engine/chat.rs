//! What players write for each other: `say`, `tell`, `ignore`, and `salt`, which is public too.

use std::rc::Rc;
use std::time::Duration;

use super::lines::Answer;
use super::table::Request;
use super::{Chat, Engine, Message, PlayerId, Refusal, Reply, Scope};
use crate::command::{Place, Verb};
use crate::limits;
use crate::text::untrusted;

impl Engine {
    pub(super) fn say(&mut self, id: PlayerId, typed: &str) -> Answer {
        if self.players[id].spot.is_some() {
            let chat = self.chat(id, Scope::Room, None, typed)?;
            return self.ask_table(id, Request::Say(chat));
        }
        let chat = self.chat(id, Scope::Lobby, None, typed)?;
        for listener in self.lobby.chat_audience(self.now).ok_or(Refusal::ChatTooFast)? {
            self.send(listener, Message::Chat(chat.clone()));
        }
        Ok(Reply::Done)
    }

    pub(super) fn tell(&mut self, id: PlayerId, name: &str, typed: &str) -> Answer {
        let online = self.players.named(name).filter(|&to| self.players[to].link.is_some());
        let to = online.ok_or(Refusal::NoSuchPlayer)?;
        let room_of = |id| self.players[id].spot.map(|spot| spot.room);
        if self.place(id) == Place::Watching
            && self.place(to) == Place::Playing
            && room_of(id) == room_of(to)
        {
            return Err(Refusal::SpectatorsAreSilent);
        }
        let chat = self.chat(id, Scope::Private, Some(to), typed)?;
        self.send(to, Message::Chat(chat.clone()));
        Ok(Reply::Told(chat))
    }

    pub(super) fn set_ignored(&mut self, id: PlayerId, name: &str, on: bool) -> Answer {
        let other = self.players.named(name).ok_or(Refusal::NoSuchPlayer)?;
        if other == id {
            return Err(Refusal::NotOnYourself);
        }
        let still_ignored =
            |&&ignored: &&PlayerId| ignored != other && self.players.exists(ignored);
        let mut ignored: Vec<_> =
            self.players[id].ignored.iter().filter(still_ignored).copied().collect();
        ignored.extend(on.then_some(other));
        if ignored.len() > limits::IGNORED_PLAYERS {
            return Err(Refusal::IgnoringTooMany);
        }
        self.players.edit(id).ignored = ignored;
        Ok(Reply::Ignoring { name: self.players[other].name.clone(), on })
    }

    pub(super) fn salt(&mut self, id: PlayerId, typed: &str) -> Answer {
        let salt = untrusted::chat(typed);
        if !(1..=limits::SALT_CHARS).contains(&salt.chars().count()) {
            return Err(Refusal::BadSalt);
        }
        self.pay_for_chat(id)?;
        self.ask_table(id, Request::Salt(salt))
    }

    pub(super) fn pay_for_chat(&mut self, id: PlayerId) -> Result<(), Refusal> {
        if self.players[id].muted {
            return Err(Refusal::Muted);
        }
        let cost = Duration::from_secs(60)
            .checked_div(self.limits.max_chat_per_minute)
            .unwrap_or_default();
        let debt = &mut self.players[id].chat_debt;
        if debt.within(cost * (limits::CHAT_BURST - 1)) > self.now {
            return Err(Refusal::ChatTooFast);
        }
        debt.add(cost, self.now);
        Ok(())
    }

    fn chat(
        &mut self,
        sender: PlayerId,
        scope: Scope,
        to: Option<PlayerId>,
        typed: &str,
    ) -> Result<Rc<Chat>, Refusal> {
        let text = untrusted::chat(typed);
        if text.is_empty() {
            return Err(Refusal::BadArgument(if scope == Scope::Private {
                Verb::Tell
            } else {
                Verb::Say
            }));
        }
        if text.chars().count() > limits::CHAT_CHARS {
            return Err(Refusal::ChatTooLong);
        }
        self.pay_for_chat(sender)?;
        let name = |id: PlayerId| self.players[id].name.clone();
        Ok(Rc::new(Chat { sender, from: name(sender), to: to.map(name), scope, text }))
    }
}
