//! What is stored of a player.

use std::collections::BTreeMap;

use rand::Rng;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::PlayerId;
use super::ratings::Standing;
use crate::games::GameKind;
use crate::text::Lang;
use crate::text::untrusted::Name;

#[derive(Serialize, Deserialize)]
pub struct Profile {
    pub name: Name,
    pub lang: Option<Lang>,
    pub color: Option<bool>,
    pub ignored: Vec<PlayerId>,
    pub muted: bool,
    /// Oldest first. A guest who has never been shown one has none, and is not stored.
    pub tokens: Vec<TokenHash>,
    pub account: Option<Box<Account>>,
    /// By the name of the game.
    pub standings: BTreeMap<String, Standing>,
}

#[derive(Serialize, Deserialize)]
pub struct Account {
    pub password: PasswordHash,
    /// They have been told that a plain connection can be overheard.
    pub warned: bool,
    pub banned: bool,
}

/// Argon2's, with its salt and parameters, as a PHC string.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PasswordHash(pub String);

/// Proves that a connection is a player. It has no `Debug`, which keeps it out of logs.
#[derive(Clone, Serialize)]
pub struct Token(pub String);

/// A token is random enough for a fast hash to hide it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TokenHash(#[serde(with = "hex")] [u8; 32]);

impl Profile {
    pub fn guest(name: Name) -> Self {
        Profile {
            name,
            lang: None,
            color: None,
            ignored: Vec::new(),
            muted: false,
            tokens: Vec::new(),
            account: None,
            standings: BTreeMap::new(),
        }
    }

    pub fn is_banned(&self) -> bool {
        self.account.as_ref().is_some_and(|account| account.banned)
    }

    pub fn standing(&self, game: GameKind) -> Standing {
        self.standings.get(game.name()).copied().unwrap_or_default()
    }
}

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
