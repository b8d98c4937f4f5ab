//! What is stored of a player, besides their name, tokens and ratings.

use serde::{Deserialize, Serialize};

use crate::engine::message::{PasswordHash, PlayerId};
use crate::text::Lang;

/// Of a stored [`Profile`]. Raise it when an earlier tavern would misread or lose something.
pub const PROFILE_VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    pub lang: Option<Lang>,
    pub color: Option<bool>,
    pub bell: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub is_program: Option<bool>,
    pub ignored: Vec<PlayerId>,
    pub last_teller: Option<PlayerId>,
    pub muted: bool,
    pub account: Option<Box<Account>>,
}

#[derive(Serialize, Deserialize)]
pub struct Account {
    pub password: PasswordHash,
    /// They have been told that a plain connection can be overheard.
    #[serde(default)]
    pub warned: bool,
    #[serde(default)]
    pub banned: bool,
}

impl Profile {
    pub fn is_banned(&self) -> bool {
        self.account.as_ref().is_some_and(|account| account.banned)
    }

    pub fn password(&self) -> Option<&PasswordHash> {
        self.account.as_ref().map(|account| &account.password)
    }
}
