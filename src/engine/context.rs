//! All that a part of the engine may touch besides its own state.

use std::collections::VecDeque;

use rand::Rng;

use super::message::{
    Asker, Effect, Job, JobOwner, Mail, Refusal, Reply, Request, RestoreError, TableId, TableMail,
    ToLobby, ToPlayers, ToSessions, Work,
};
use super::time::Time;
use crate::limits::{self, Limits};

/// Where the engine's randomness comes from. The sources are separate so that repeatable deals
/// neither depend on who has connected nor make tokens guessable.
pub struct Entropy {
    pub tables: Box<dyn Rng>,
    pub tokens: Box<dyn Rng>,
}

#[derive(Clone, Copy, Default)]
pub struct Policy {
    /// Whether the store outlives the server. If not, running games are not written to it.
    pub durable: bool,
    pub rates_games: bool,
    /// Passwords are taken only on encrypted connections.
    pub secure_login: bool,
    /// Start however many stored tables or players cannot be read.
    pub skips_unreadable: bool,
}

pub struct Context {
    pub now: Time,
    pub limits: Limits,
    pub policy: Policy,
    pub entropy: Entropy,
    pub mail: VecDeque<Mail>,
    pub effects: Vec<Effect>,
}

impl Context {
    pub fn tell_sessions(&mut self, mail: ToSessions) {
        self.mail.push_back(Mail::Sessions(mail));
    }

    pub fn tell_players(&mut self, mail: ToPlayers) {
        self.mail.push_back(Mail::Players(mail));
    }

    pub fn tell_lobby(&mut self, mail: ToLobby) {
        self.mail.push_back(Mail::Lobby(mail));
    }

    pub fn tell_table(&mut self, table: TableId, request: Request) {
        self.mail.push_back(Mail::Table(TableMail::Request(table, request)));
    }

    pub fn answer(&mut self, asker: Asker, answer: Result<Reply, Refusal>) {
        self.tell_sessions(ToSessions::Answer(asker, answer));
    }

    pub fn start_job(&mut self, owner: JobOwner, work: Work) {
        self.effects.push(Effect::Work(Job { owner, work }));
    }
}

impl Policy {
    /// A few unreadable rows are damage. Many mean the wrong version of tavern, which must not touch them.
    pub fn check_unreadable(
        self,
        kind: &'static str,
        unreadable: usize,
        total: usize,
    ) -> Result<(), RestoreError> {
        let is_many = unreadable > limits::UNREADABLE_ROWS
            && unreadable * 100 > total * limits::UNREADABLE_PERCENT;
        if is_many && !self.skips_unreadable {
            return Err(RestoreError::Unreadable { kind, unreadable, total });
        }
        Ok(())
    }
}
