//! What the operator has chosen, and the engine must know.

use super::message::RestoreError;
use crate::limits;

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
