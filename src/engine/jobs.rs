//! Slow work that a line needs, which the driver does off the loop. The line's reply waits for
//! it, and so must the connection's next line.

use std::rc::Rc;

use super::lines::Answer;
use super::table::Request;
use super::{Engine, Page, PasswordHash, PlayerId, Refusal, Reply, TableNumber};
use crate::games::{Advice, Archived, BotTask, Logged, Seat};
use crate::text::untrusted::Name;

pub enum Job {
    Passwords(PasswordJob),
    /// To be answered once all changes so far are stored.
    Query(Query),
    Hint {
        prompt: u64,
        bot_task: BotTask,
    },
}

/// Names one thought of a hard bot.
#[derive(Clone, Copy, PartialEq)]
pub struct BotTaskId {
    pub room: TableNumber,
    pub seed: u64,
}

pub struct PasswordJob {
    pub purpose: Purpose,
    /// A guess, which must match the hash for the job to go on.
    pub check: Option<(String, PasswordHash)>,
    /// A new password to hash.
    pub hash: Option<String>,
}

pub enum Purpose {
    Register(Name),
    Login(PlayerId),
    Change,
}

pub enum Query {
    History {
        player: PlayerId,
        page: u32,
    },
    /// With no id, the reader's last game.
    Replay {
        id: Option<String>,
        reader: PlayerId,
        page: u32,
    },
}

pub enum JobResult {
    Passwords {
        purpose: Purpose,
        matched: Option<PasswordHash>,
        hashed: Option<PasswordHash>,
    },
    Hint {
        prompt: u64,
        advice: Advice,
    },
    History(Page<Played>),
    Replay(Option<Box<Replay>>),
    /// Too many jobs were waiting.
    Busy,
    Failed,
}

/// A game in someone's history.
#[derive(Clone)]
pub struct Played {
    pub game: Archived,
    pub seat: Seat,
}

pub struct Replay {
    /// With one page of its log.
    pub logged: Logged,
    pub page: usize,
    pub pages: usize,
    pub reader_played: bool,
}

impl Engine {
    /// The reply that this returns is never sent.
    pub(super) fn defer(&mut self, job: Job) -> Answer {
        self.deferred = Some(job);
        Ok(Reply::Done)
    }

    pub(super) fn conclude(&mut self, id: PlayerId, done: JobResult) -> Answer {
        match done {
            JobResult::Passwords { purpose, matched, hashed } => match (purpose, hashed) {
                (Purpose::Register(name), Some(hash)) => self.finish_register(id, name, hash),
                (Purpose::Register(_), None) => Err(Refusal::Fault),
                (Purpose::Login(account), _) => self.finish_login(id, account, matched),
                (Purpose::Change, hash) => self.finish_change(id, matched, hash),
            },
            JobResult::Hint { prompt, advice } => {
                self.ask_table(id, Request::Hint(Some((prompt, advice))))
            }
            JobResult::History(page) => Ok(Reply::History(page)),
            JobResult::Replay(None) => Err(Refusal::NoSuchGame),
            JobResult::Replay(Some(it)) if it.logged.game.record.locked && !it.reader_played => {
                Err(Refusal::PrivateGame)
            }
            JobResult::Replay(Some(replay)) => Ok(Reply::Replay(Rc::from(replay))),
            JobResult::Busy => Err(Refusal::Busy),
            JobResult::Failed => Err(Refusal::Fault),
        }
    }
}
