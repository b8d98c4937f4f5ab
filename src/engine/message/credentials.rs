//! What proves who a player is.

use rand::Rng;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// Argon2's, with its salt and parameters, as a PHC string.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PasswordHash(pub String);

/// Proves that a connection is a player. It has no `Debug`, which keeps it out of logs.
#[derive(Clone, Serialize)]
pub struct Token(pub String);

/// A token is random enough for a fast hash to hide it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TokenHash(#[serde(with = "hex")] pub [u8; 32]);

impl Token {
    /// 100 bits, in letters and digits that are hard to misread.
    pub fn draw(entropy: &mut dyn Rng) -> Token {
        const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
        let mut bytes = [0; 20];
        entropy.fill_bytes(&mut bytes);
        Token(bytes.iter().map(|&byte| char::from(ALPHABET[usize::from(byte % 32)])).collect())
    }

    pub fn hash(&self) -> TokenHash {
        TokenHash(Sha256::digest(&self.0).into())
    }
}
