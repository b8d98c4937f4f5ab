//! Slow work, which the driver does off the loop.

use super::{Address, Asker, BotTaskId, PasswordHash, Query, Rows};
use crate::games::{Advice, BotTask};

/// Each must be answered, once, with its owner and a [`JobResult`].
pub struct Job {
    pub owner: JobWaiter,
    pub payer: Address,
    pub work: Work,
}

/// Who waits for the result.
#[derive(Clone, Copy)]
pub enum JobWaiter {
    Players(Asker),
    Tournaments(Asker),
    Hint { asker: Asker, prompt: u64 },
    Bot(BotTaskId),
}

pub enum Work {
    Passwords(PasswordWork),
    Query(Query),
    Hint(BotTask),
    BotMove(BotTask),
}

pub struct PasswordWork {
    /// A guess, which must match the hash for the work to go on.
    pub check: Option<(String, PasswordHash)>,
    /// A new password to hash.
    pub hash: Option<String>,
}

pub enum JobResult {
    WrongPassword,
    /// Any guess was right, and any new password has this hash.
    Passwords(Option<PasswordHash>),
    Rows(Rows),
    Advice(Advice),
    /// Too many jobs were waiting.
    Busy,
    Failed,
}
