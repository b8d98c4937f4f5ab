//! The password of a table or a tournament, kept as a salted hash.
//!
//! The hash is quick, since it runs on the game loop. It keeps the password out of backups, but
//! someone who holds the database could still guess a short one.

use rand::Rng;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

#[derive(Clone, Serialize, Deserialize)]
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

    pub fn matches(&self, guess: &str) -> bool {
        hash(&self.salt, guess) == self.hash
    }
}

fn hash(salt: &[u8], password: &str) -> [u8; 32] {
    Sha256::new().chain_update(salt).chain_update(password).finalize().into()
}
