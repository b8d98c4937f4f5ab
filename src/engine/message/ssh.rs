//! What an ssh client has shown of itself before its first line.

use std::fmt;

use russh::keys::ssh_key::Fingerprint;

use super::credentials::TokenHash;

/// A public key, by its SHA-256 fingerprint. It is stored and looked up as a token is, by that hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SshKey(pub TokenHash);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SshLogin {
    /// The client has proved that it holds it.
    pub key: Option<SshKey>,
    /// The name that is wished for.
    pub user: String,
    pub has_terminal: bool,
}

/// Why a newcomer will or will not be known the next time.
#[derive(Clone, Copy, PartialEq)]
pub enum KeyStanding {
    Kept,
    /// Its player is connected elsewhere.
    InUse,
    NotKept,
}

/// As `ssh-keygen -l` prints it.
impl fmt::Display for SshKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Fingerprint::Sha256(self.0.0).fmt(f)
    }
}
