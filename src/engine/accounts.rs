//! `register`, `login`, `password` and `logout`.
//!
//! An account is a player who is never forgotten, so registering changes nothing else about them.
//! The world moves on while a password is hashed, so each command checks again when it finishes.

use unicode_normalization::UnicodeNormalization;

use super::jobs::{Job, PasswordJob, Purpose};
use super::lines::Answer;
use super::profile::Account;
use super::table::Request;
use super::throttle::Attempt;
use super::{Engine, Message, Origin, PasswordHash, PlayerId, Refusal, Reply, Tip, Token};
use crate::command::Verb;
use crate::limits;
use crate::text::untrusted::Name;

impl Engine {
    pub(super) fn register(&mut self, id: PlayerId, name: &str, password: &str) -> Answer {
        self.check_encrypted(id)?;
        let name = Name::chosen(name).map_err(Refusal::BadName)?;
        let hash = Some(new_password(password)?);
        self.check_may_register(id, &name)?;
        self.charge(&[Attempt::PasswordFrom(self.origin(id)?.address)])?;
        let purpose = Purpose::Register(name);
        self.defer(Job::Passwords(PasswordJob { purpose, check: None, hash }))
    }

    pub(super) fn finish_register(
        &mut self,
        id: PlayerId,
        name: Name,
        password: PasswordHash,
    ) -> Answer {
        self.check_may_register(id, &name)?;
        self.players.rename(id, name.clone());
        self.players.register(id, Account { password, warned: false, banned: false });
        self.warn_once(id)?;
        self.inform_table(id, Request::Rename(self.person(id)));
        Ok(Reply::Registered { name, token: self.token(id) })
    }

    pub(super) fn login(&mut self, id: PlayerId, name: &str, password: &str) -> Answer {
        self.check_encrypted(id)?;
        let account = self.players.named(name).ok_or(Refusal::WrongLogin)?;
        let hash = self.password_of(account).ok_or(Refusal::WrongLogin)?.clone();
        self.charge(&self.guesses(id, account)?)?;
        let (purpose, check) = (Purpose::Login(account), Some((normal(password), hash)));
        self.defer(Job::Passwords(PasswordJob { purpose, check, hash: None }))
    }

    pub(super) fn finish_login(
        &mut self,
        current: PlayerId,
        id: PlayerId,
        matched: Option<PasswordHash>,
    ) -> Answer {
        self.accept_guess(current, id, matched)?;
        self.check_may_become(current, id, Verb::Login)?;
        if id != current {
            self.take_over(current, id);
        }
        self.warn_once(id)?;
        let token = self.token(id);
        Ok(self.welcome_back(id, Some(token)))
    }

    pub(super) fn change_password(&mut self, id: PlayerId, old: &str, new: &str) -> Answer {
        self.check_encrypted(id)?;
        let hash = Some(new_password(new)?);
        let check = Some((normal(old), self.password_of(id).ok_or(Refusal::NoAccount)?.clone()));
        let made = Attempt::PasswordFrom(self.origin(id)?.address);
        self.charge(&[&self.guesses(id, id)?[..], &[made]].concat())?;
        self.defer(Job::Passwords(PasswordJob { purpose: Purpose::Change, check, hash }))
    }

    /// Whoever knew the old password may hold a token, so all of them end.
    pub(super) fn finish_change(
        &mut self,
        id: PlayerId,
        matched: Option<PasswordHash>,
        hashed: Option<PasswordHash>,
    ) -> Answer {
        self.accept_guess(id, id, matched)?;
        let account = self.players.edit(id).account.as_mut().ok_or(Refusal::NoAccount)?;
        account.password = hashed.ok_or(Refusal::Fault)?;
        self.players.revoke_tokens(id, |_| true);
        self.players[id].token = None;
        Ok(Reply::PasswordChanged { name: self.players[id].name.clone(), token: self.token(id) })
    }

    pub(super) fn logout(&mut self, id: PlayerId, everywhere: bool) -> Answer {
        self.password_of(id).ok_or(Refusal::NoAccount)?;
        let own = self.players[id].token.as_ref().map(Token::hash);
        self.players.revoke_tokens(id, |token| everywhere || Some(token) == own);
        self.inform_table(id, Request::Leave { confirmed: true });
        let guest = self.players.add_guest();
        self.take_over(id, guest);
        let name = self.players[guest].name.clone();
        Ok(Reply::LoggedOut { name, token: self.token(guest), everywhere })
    }

    fn check_encrypted(&self, id: PlayerId) -> Result<(), Refusal> {
        let is_allowed = !self.policy.secure_login || self.origin(id)?.encrypted;
        is_allowed.then_some(()).ok_or(Refusal::NotEncrypted)
    }

    fn check_may_register(&self, id: PlayerId, name: &Name) -> Result<(), Refusal> {
        if self.players[id].account.is_some() {
            Err(Refusal::LoggedIn)
        } else if !self.players.is_free_for(id, name) {
            Err(Refusal::NameTaken)
        } else if limits::reached(self.players.accounts(), self.limits.max_accounts) {
            Err(Refusal::TooManyAccounts)
        } else {
            Ok(())
        }
    }

    /// A guess is paid for before it is checked, so that many at once gain nothing.
    fn accept_guess(
        &mut self,
        guesser: PlayerId,
        account: PlayerId,
        matched: Option<PasswordHash>,
    ) -> Result<(), Refusal> {
        if matched.is_none() || matched.as_ref() != self.password_of(account) {
            return Err(Refusal::WrongLogin);
        }
        self.throttle.refund(&self.guesses(guesser, account)?);
        Ok(())
    }

    fn guesses(&self, guesser: PlayerId, account: PlayerId) -> Result<[Attempt; 3], Refusal> {
        let address = self.origin(guesser)?.address;
        Ok([
            Attempt::GuessAt(account),
            Attempt::GuessFrom(address),
            Attempt::GuessFromAt(address, account),
        ])
    }

    fn charge(&mut self, attempts: &[Attempt]) -> Result<(), Refusal> {
        let mut attempts = attempts.to_vec();
        attempts.retain(|it| self.limits.max_per_address != 0 || !it.is_by_address_alone());
        let charged = self.throttle.charge(&attempts, self.now);
        charged.map_err(|wait| Refusal::TooManyAttempts { seconds: wait.as_secs() + 1 })
    }

    fn warn_once(&mut self, id: PlayerId) -> Result<(), Refusal> {
        if !self.origin(id)?.encrypted
            && let Some(account) = &mut self.players.edit(id).account
            && !std::mem::replace(&mut account.warned, true)
        {
            self.send(id, Message::Tip(Tip::Overheard));
        }
        Ok(())
    }

    fn password_of(&self, id: PlayerId) -> Option<&PasswordHash> {
        self.players[id].account.as_ref().map(|account| &account.password)
    }

    fn origin(&self, id: PlayerId) -> Result<Origin, Refusal> {
        self.players[id].link.map(|link| link.origin).ok_or(Refusal::Fault)
    }
}

fn new_password(typed: &str) -> Result<String, Refusal> {
    let allowed = limits::LEAST_PASSWORD_CHARS..=limits::PASSWORD_CHARS;
    allowed.contains(&typed.chars().count()).then(|| normal(typed)).ok_or(Refusal::BadPassword)
}

/// So that an input method left in full width does not lock anyone out.
fn normal(password: &str) -> String {
    password.nfkc().collect()
}
