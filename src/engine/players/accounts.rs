//! Proving who a connection is: `resume`, `register`, `login`, `password` and `logout`.
//!
//! An account is a player who never expires, so registering changes nothing else about them.
//! The world moves on while a password is hashed, so each command checks again when it finishes.

use unicode_normalization::UnicodeNormalization;

use super::directory::Directory;
use super::profile::Account;
use crate::engine::context::Context;
use crate::engine::ledger::{Budget, Lock};
use crate::engine::message::{
    Caller, Guess, IdentityCause, JobResult, Lookup, Message, NewIdentity, PasswordHash,
    PasswordWork, PlayerId, Refusal, Reply, Tip, ToSessions, Token, TokenRow,
};
use crate::limits;
use crate::text::untrusted::Name;

pub struct Accounts {
    count: usize,
}

/// What is to be done once the hasher has finished. A hash is the one that the guess was checked against.
pub enum AfterHashing {
    Register(Name),
    Login(PlayerId, PasswordHash),
    ChangePassword(PasswordHash),
}

type Hashing = Result<(PasswordWork, AfterHashing), Refusal>;

impl AfterHashing {
    /// `None` if no password was checked.
    pub fn guess(&self, caller: Caller, is_wrong: bool) -> Option<Guess> {
        let account = match *self {
            AfterHashing::Register(_) => return None,
            AfterHashing::Login(account, _) => account,
            AfterHashing::ChangePassword(_) => caller.asker.player,
        };
        Some(Guess { account, from: caller.origin.address, is_wrong })
    }

    pub fn lookups(&self) -> Vec<Lookup> {
        match self {
            AfterHashing::Register(name) => name.keys().map(Lookup::Name).into(),
            AfterHashing::Login(account, _) => vec![Lookup::Id(*account)],
            AfterHashing::ChangePassword(_) => Vec::new(),
        }
    }
}

impl Accounts {
    pub fn new(count: usize) -> Self {
        Accounts { count }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn register(
        &self,
        caller: Caller,
        name: &str,
        password: &str,
        directory: &Directory,
        cx: &mut Context,
    ) -> Hashing {
        check_encrypted(caller, cx)?;
        let name = Name::chosen(name).map_err(Refusal::BadName)?;
        let hash = Some(new_password(password)?);
        self.check_may_register(caller.asker.player, &name, directory, cx)?;
        begin_hashing(caller, PasswordWork { check: None, hash }, AfterHashing::Register(name), cx)
    }

    /// Answers the caller, unless it refuses.
    pub fn finish(
        &mut self,
        caller: Caller,
        next: AfterHashing,
        hashed: Option<PasswordHash>,
        directory: &mut Directory,
        cx: &mut Context,
    ) -> Result<(), Refusal> {
        let id = caller.asker.player;
        match next {
            AfterHashing::Register(name) => {
                self.check_may_register(id, &name, directory, cx)?;
                let password = hashed.ok_or(Refusal::Fault)?;
                self.count += 1;
                directory.edit(id).account =
                    Some(Box::new(Account { password, warned: false, banned: false }));
                directory.rename(id, name.clone());
                // An overheard guest's token must not become the key to an account.
                // Nor must any ssh key that was added with it.
                directory.revoke_tokens(id, |token| {
                    token.exposed || (token.is_ssh_key && !is_callers_key(token, caller))
                });
                let token = issue_token(id, caller, directory, cx);
                cx.tell_sessions(ToSessions::IdentityChanged(directory.identity(id)));
                cx.answer(caller.asker, Ok(Reply::Registered { name, token }));
                warn_once(id, caller, directory, cx);
            }
            AfterHashing::Login(account, checked) => {
                if !directory.contains(account)
                    || directory[account].profile.password() != Some(&checked)
                {
                    return Err(Refusal::WrongLogin);
                }
                check_may_return(account, directory)?;
                let token = issue_token(account, caller, directory, cx);
                hand_over(caller, account, Some(token), IdentityCause::Login, directory, cx);
                warn_once(account, caller, directory, cx);
            }
            AfterHashing::ChangePassword(checked) => {
                match &mut directory.edit(id).account {
                    Some(account) if account.password == checked => {
                        account.password = hashed.ok_or(Refusal::Fault)?
                    }
                    _ => return Err(Refusal::WrongLogin),
                }
                // Whoever knew the old password may hold a token.
                directory.revoke_tokens(id, |token| !is_callers_key(token, caller));
                let token = issue_token(id, caller, directory, cx);
                cx.tell_sessions(ToSessions::IdentityChanged(directory.identity(id)));
                cx.answer(
                    caller.asker,
                    Ok(Reply::PasswordChanged { name: directory[id].name.clone(), token }),
                );
            }
        }
        Ok(())
    }

    pub fn check_may_register(
        &self,
        id: PlayerId,
        name: &Name,
        directory: &Directory,
        cx: &Context,
    ) -> Result<(), Refusal> {
        if directory[id].profile.account.is_some() {
            Err(Refusal::LoggedIn)
        } else if !directory.is_free_for(id, name) {
            Err(Refusal::NameTaken)
        } else if limits::reached(self.count, cx.limits.max_accounts) {
            Err(Refusal::TooManyAccounts)
        } else {
            Ok(())
        }
    }
}

pub fn login(
    caller: Caller,
    name: &str,
    password: &str,
    directory: &Directory,
    cx: &mut Context,
) -> Hashing {
    check_encrypted(caller, cx)?;
    let account = directory.named(name).ok_or(Refusal::WrongLogin)?;
    if directory[account].is_unreadable {
        return Err(Refusal::Fault);
    }
    let hash = directory[account].profile.password().ok_or(Refusal::WrongLogin)?;
    let work = PasswordWork { check: Some((normal(password), hash.clone())), hash: None };
    begin_hashing(caller, work, AfterHashing::Login(account, hash.clone()), cx)
}

pub fn change_password(
    caller: Caller,
    old: &str,
    new: &str,
    directory: &Directory,
    cx: &mut Context,
) -> Hashing {
    check_encrypted(caller, cx)?;
    let new = new_password(new)?;
    let hash = directory[caller.asker.player].profile.password().ok_or(Refusal::NoAccount)?;
    let work = PasswordWork { check: Some((normal(old), hash.clone())), hash: Some(new) };
    begin_hashing(caller, work, AfterHashing::ChangePassword(hash.clone()), cx)
}

/// Returns the hash of any new password.
///
/// A guess is paid for only once it is known to be wrong, so that a crowd at one address can log in
/// together. Many at once gain nothing, since no verdict is given past the budget.
pub fn hashed(
    caller: Caller,
    next: &AfterHashing,
    result: JobResult,
    cx: &mut Context,
) -> Result<Option<PasswordHash>, Refusal> {
    let guesses = guess_budgets(caller, next);
    cx.ledger.check_attempt(&guesses, cx.now)?;
    let refusal = match result {
        JobResult::Passwords(hashed) => return Ok(hashed),
        JobResult::WrongPassword => {
            cx.ledger.charge(&guesses, 1, cx.now);
            return Err(Refusal::WrongLogin);
        }
        JobResult::Busy => Refusal::Busy,
        _ => Refusal::Fault,
    };
    if !matches!(next, AfterHashing::Login(..)) {
        cx.ledger.refund(Budget::NewPasswords(caller.origin.address));
    }
    Err(refusal)
}

/// Answers the caller, unless it refuses.
pub fn resume(
    caller: Caller,
    token: Token,
    directory: &mut Directory,
    cx: &mut Context,
) -> Result<(), Refusal> {
    let id = directory.holding(token.hash()).ok_or(Refusal::NoSuchToken)?;
    check_may_return(id, directory)?;
    directory.add_token(id, TokenRow::new(&token, caller.origin));
    hand_over(caller, id, Some(token), IdentityCause::Resume, directory, cx);
    Ok(())
}

/// Answers the caller, unless it refuses.
pub fn logout(
    caller: Caller,
    everywhere: bool,
    held: Option<Token>,
    directory: &mut Directory,
    cx: &mut Context,
) -> Result<(), Refusal> {
    let id = caller.asker.player;
    directory[id].profile.password().ok_or(Refusal::NoAccount)?;
    let held = held.as_ref().map(Token::hash);
    directory.revoke_tokens(id, |token| {
        everywhere || Some(token.hash) == held || is_callers_key(token, caller)
    });
    cx.tell_sessions(ToSessions::IdentityChanged(directory.identity(id)));
    let guest = directory.add_guest();
    let token = issue_token(guest, caller, directory, cx);
    hand_over(caller, guest, Some(token), IdentityCause::Logout { everywhere }, directory, cx);
    Ok(())
}

pub fn hand_over(
    caller: Caller,
    to: PlayerId,
    token: Option<Token>,
    cause: IdentityCause,
    directory: &mut Directory,
    cx: &mut Context,
) {
    // They must stay in memory until their session says that it has begun.
    directory.set_active(to);
    let new = NewIdentity {
        identity: directory.identity(to),
        preferences: directory.preferences(to),
        token,
        cause,
    };
    cx.tell_sessions(ToSessions::Become(caller.asker, Box::new(new)));
}

fn issue_token(id: PlayerId, caller: Caller, directory: &mut Directory, cx: &mut Context) -> Token {
    let token = Token::draw(&mut cx.entropy.tokens);
    directory.add_token(id, TokenRow::new(&token, caller.origin));
    token
}

fn warn_once(id: PlayerId, caller: Caller, directory: &mut Directory, cx: &mut Context) {
    if !caller.origin.encrypted
        && let Some(account) = &mut directory.edit(id).account
        && !account.warned
    {
        account.warned = true;
        cx.tell_sessions(ToSessions::Deliver(vec![id], Message::Tip(Tip::Overheard)));
    }
}

fn begin_hashing(
    caller: Caller,
    work: PasswordWork,
    next: AfterHashing,
    cx: &mut Context,
) -> Hashing {
    cx.ledger.check_attempt(&guess_budgets(caller, &next), cx.now)?;
    if work.hash.is_some() {
        cx.ledger.attempt(Budget::NewPasswords(caller.origin.address), cx.now)?;
    }
    Ok((work, next))
}

fn guess_budgets(caller: Caller, next: &AfterHashing) -> Vec<Budget> {
    let guess = next.guess(caller, false);
    guess.map_or_else(Vec::new, |it| Budget::for_guess(it.from, Lock::Account(it.account)).into())
}

fn check_encrypted(caller: Caller, cx: &Context) -> Result<(), Refusal> {
    if cx.policy.secure_login && !caller.origin.encrypted {
        return Err(Refusal::NotEncrypted);
    }
    Ok(())
}

fn is_callers_key(token: &TokenRow, caller: Caller) -> bool {
    token.is_ssh_key && token.ssh_key() == caller.key
}

pub fn check_may_return(id: PlayerId, directory: &Directory) -> Result<(), Refusal> {
    if directory[id].is_unreadable {
        Err(Refusal::Fault)
    } else if directory[id].profile.is_banned() {
        Err(Refusal::Banned)
    } else {
        Ok(())
    }
}

fn new_password(typed: &str) -> Result<String, Refusal> {
    let allowed = limits::LEAST_PASSWORD_CHARS..=limits::PASSWORD_CHARS;
    if allowed.contains(&typed.chars().count()) {
        Ok(normal(typed))
    } else {
        Err(Refusal::BadPassword)
    }
}

/// An input method that is left in full width must not lock anyone out.
fn normal(password: &str) -> String {
    password.nfkc().collect()
}
