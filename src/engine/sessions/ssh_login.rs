//! Works out who an ssh client is. It runs as the connection's first line, one request after another.

use super::connection::{LoginProgress, LoginStep, RestOfLine};
use super::route::Route;
use super::session::Session;
use crate::command::KeysCommand;
use crate::engine::context::Context;
use crate::engine::message::{
    KeyStanding, Message, Named, PlayerRequest, Refusal, Reply, SshLogin, Tip, Whom,
};
use crate::text::untrusted::Name;

pub fn begin(session: &mut Session, login: SshLogin, cx: &mut Context) -> Route {
    if let Some(connection) = &mut session.connection {
        (connection.key, connection.has_status_line) = (login.key, login.has_terminal);
    }
    let wished = Name::chosen(&login.user).ok();
    go_on(session, LoginProgress { next: LoginStep::FindHolder, wished, is_key_in_use: false }, cx)
}

pub fn go_on(session: &mut Session, progress: LoginProgress, cx: &mut Context) -> Route {
    let key = session.key();
    let free_key = key.filter(|_| !progress.is_key_in_use);
    let (request, next) = match progress.next {
        LoginStep::FindHolder => {
            (key.map(|key| PlayerRequest::Find(Whom::Key(key))), LoginStep::Resume)
        }
        LoginStep::Resume => (free_key.map(|_| PlayerRequest::ResumeByKey), LoginStep::KeepKey),
        // They have been welcomed back, but may have lost their name while they were away.
        LoginStep::KeepKey if session.is_known_by_key() => {
            let is_nameless =
                !session.identity.registered && session.identity.name.guest_number().is_some();
            let Some(name) = progress.wished.clone().filter(|_| is_nameless) else {
                return Route::Finished;
            };
            (Some(PlayerRequest::Wish(name)), LoginStep::TellName)
        }
        LoginStep::TellName => {
            tell_of_name(session, progress.wished, true, cx);
            return Route::Finished;
        }
        LoginStep::KeepKey => {
            (free_key.map(|_| PlayerRequest::Keys(KeysCommand::Add)), LoginStep::TakeName)
        }
        LoginStep::TakeName => (progress.wished.clone().map(PlayerRequest::Wish), LoginStep::Greet),
        LoginStep::Greet => {
            greet(session, progress.is_key_in_use, cx);
            tell_of_name(session, progress.wished.filter(|_| !progress.is_key_in_use), false, cx);
            return Route::Finished;
        }
    };
    let progress = LoginProgress { next, ..progress };
    let Some(request) = request else { return go_on(session, progress, cx) };
    session.go_on_with(RestOfLine::SshLogin(progress));
    Route::Players(request)
}

pub fn holder_found(session: &mut Session, mut progress: LoginProgress, holder: Option<Named>) {
    progress.is_key_in_use = holder.is_some_and(|holder| holder.is_connected);
    session.go_on_with(RestOfLine::SshLogin(progress));
}

/// Takes the answer to one of the login's requests, which nobody typed and so nobody is shown.
/// Returns whether it was one.
pub fn absorb(session: &mut Session, refusal: Option<&Refusal>, cx: &mut Context) -> bool {
    let rest = session.open_line().and_then(|line| line.rest.as_deref_mut());
    let Some(RestOfLine::SshLogin(progress)) = rest else { return false };
    // The key must stay with a player who is banned or cannot be read.
    if let Some(refusal @ (Refusal::Banned | Refusal::Fault)) = refusal {
        progress.next = LoginStep::Greet;
        session.send(Message::Error(refusal.clone()), cx);
    }
    true
}

fn tell_of_name(session: &Session, wished: Option<Name>, is_returning: bool, cx: &mut Context) {
    match wished {
        Some(name) if name != session.identity.name => {
            session.send(Message::Tip(Tip::NameWasTaken(name)), cx)
        }
        Some(name) if is_returning => session.send(Message::Ok(Reply::Named(name)), cx),
        _ => {}
    }
}

fn greet(session: &Session, is_key_in_use: bool, cx: &mut Context) {
    let standing = if session.is_known_by_key() {
        KeyStanding::Kept
    } else if is_key_in_use {
        KeyStanding::InUse
    } else {
        KeyStanding::NotKept
    };
    session.send(Message::Tip(Tip::SshGreeting(session.identity.name.clone(), standing)), cx);
}
