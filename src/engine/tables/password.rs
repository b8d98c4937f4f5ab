//! A table's password, kept as a salted hash.
//!
//! The hash is quick, since it runs on the game loop. It keeps the password out of backups, but
//! someone who holds the database could still guess a short one.

use rand::Rng;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::context::TableContext;
use crate::engine::ledger::Budget;
use crate::engine::message::Refusal;

#[derive(Serialize, Deserialize)]
pub struct TablePassword {
    #[serde(with = "hex")]
    salt: [u8; 16],
    #[serde(with = "hex")]
    hash: [u8; 32],
}

impl TablePassword {
    pub fn new(password: &str, entropy: &mut dyn Rng) -> Self {
        let mut salt = [0; 16];
        entropy.fill_bytes(&mut salt);
        TablePassword { salt, hash: hash(&salt, password) }
    }

    /// A wrong guess is charged to the budgets, and past them no guess is looked at.
    pub fn admits(
        &self,
        guess: Option<&str>,
        budgets: &[Budget],
        cx: &mut TableContext,
    ) -> Result<bool, Refusal> {
        let Some(guess) = guess else { return Ok(false) };
        cx.ledger.check_attempt(budgets, cx.ledger_time)?;
        let is_right = hash(&self.salt, guess) == self.hash;
        if !is_right {
            cx.ledger.charge(budgets, 1, cx.ledger_time);
        }
        Ok(is_right)
    }
}

fn hash(salt: &[u8], password: &str) -> [u8; 32] {
    Sha256::new().chain_update(salt).chain_update(password).finalize().into()
}
