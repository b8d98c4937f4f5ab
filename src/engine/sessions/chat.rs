//! What players write for each other: chat, and salts and names, which others read too.

use std::rc::Rc;
use std::time::Duration;

use super::session::Session;
use crate::command::Verb;
use crate::engine::context::Context;
use crate::engine::message::{Chat, Refusal, Scope};
use crate::limits::{self, Rate};
use crate::text::untrusted::{self, Name};

/// Checks a line of chat, and pays for it.
pub fn compose(
    session: &mut Session,
    scope: Scope,
    to: Option<Name>,
    typed: &str,
    cx: &Context,
) -> Result<Rc<Chat>, Refusal> {
    let text = untrusted::chat(typed);
    if text.is_empty() {
        return Err(Refusal::BadArgument(if to.is_some() { Verb::Tell } else { Verb::Say }));
    }
    if text.chars().count() > limits::CHAT_CHARS {
        return Err(Refusal::ChatTooLong);
    }
    pay(session, cx)?;
    Ok(Rc::new(Chat {
        sender: session.player(),
        from: session.identity.name.clone(),
        to,
        scope,
        text,
    }))
}

pub fn salt(session: &mut Session, typed: &str, cx: &Context) -> Result<String, Refusal> {
    let salt = untrusted::chat(typed);
    if !(1..=limits::SALT_CHARS).contains(&salt.chars().count()) {
        return Err(Refusal::BadSalt);
    }
    pay(session, cx)?;
    Ok(salt)
}

pub fn new_name(session: &mut Session, typed: &str, cx: &Context) -> Result<Name, Refusal> {
    let name = Name::chosen(typed).map_err(Refusal::BadName)?;
    if session.identity.registered {
        return Err(Refusal::LoggedIn);
    }
    // The table is told of a new name, so it could be used to talk.
    if session.membership.is_some() {
        pay(session, cx)?;
    }
    Ok(name)
}

pub fn pay(session: &mut Session, cx: &Context) -> Result<(), Refusal> {
    if session.identity.muted { Err(Refusal::Muted) } else { slow_down(session, cx) }
}

/// For all that others are told of, even if it holds no words of the player's own.
pub fn slow_down(session: &mut Session, cx: &Context) -> Result<(), Refusal> {
    let rate =
        Rate::per(cx.limits.max_chat_per_minute, Duration::from_secs(60), limits::CHAT_BURST);
    if session.chat_limit.try_charge(rate, cx.now) { Ok(()) } else { Err(Refusal::ChatTooFast) }
}
