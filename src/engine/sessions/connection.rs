//! A session's connection, and the line that it is answering.

use std::collections::VecDeque;

use super::dialogue::Dialogue;
use crate::command::{Arrival, Setting};
use crate::engine::message::{
    ClientInput, ConnId, LineOutcome, Mode, NodeId, Origin, Seek, SshKey, Token,
};
use crate::engine::time::Time;
use crate::text::Lang;
use crate::text::untrusted::Name;

pub struct Connection {
    pub conn: ConnId,
    pub mode: Mode,
    pub origin: Origin,
    /// The one that it has been shown, or came with.
    pub token: Option<Token>,
    /// The ssh key that it came with.
    pub key: Option<SshKey>,
    pub has_status_line: bool,
    pub dialogue: Option<Box<Dialogue>>,
    /// The last that was refused as unknown, which a bare `say` sends.
    pub unknown_line: Option<Box<str>>,
    pub line: Option<OpenLine>,
    pub last_line_at: Time,
    /// What came while the session was waiting. A driver sends one input at a time, which bounds it.
    pub queued: VecDeque<ClientInput>,
}

#[derive(Default)]
pub struct OpenLine {
    /// It becomes the player's language if the line is accepted, and they have none.
    pub shown_lang: Option<Lang>,
    pub outcome: LineOutcome,
    /// Whether any open question is to be put once the line is done.
    pub asks_question: bool,
    /// What the line is to go on with, once it has the answer that it waits for.
    pub rest: Option<Box<RestOfLine>>,
    /// It has asked the player's table not to start.
    pub is_leaving: bool,
    /// It has waited for all that the player's table had yet to report.
    pub has_caught_up: bool,
}

pub enum RestOfLine {
    /// It is to be read again.
    Text(String),
    Errand(Errand),
    Seek(Seek),
    /// For a guest on that node.
    Invitation(NodeId),
    SshLogin(LoginProgress),
}

pub struct LoginProgress {
    pub next: LoginStep,
    pub wished: Option<Name>,
    /// The key's player is connected elsewhere.
    pub is_key_in_use: bool,
}

pub enum LoginStep {
    FindHolder,
    Resume,
    KeepKey,
    TakeName,
    Greet,
    TellName,
}

/// What a session is to do with a player who has been found.
pub enum Errand {
    Tell(String),
    Invite,
    Follow { arrival: Arrival, settings: Vec<Setting> },
}

impl Connection {
    pub fn new(conn: ConnId, mode: Mode, origin: Origin) -> Self {
        Connection {
            conn,
            mode,
            origin,
            token: None,
            key: None,
            has_status_line: false,
            dialogue: None,
            unknown_line: None,
            line: None,
            last_line_at: Time::EPOCH,
            queued: VecDeque::new(),
        }
    }
}
