//! The key by which ssh clients know the server.

use std::io;
use std::path::Path;

use rand::Rng;
use rand::rand_core::UnwrapErr;
use rand::rngs::SysRng;
use russh::keys::PrivateKey;
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;

use crate::server::error::Error;
use crate::server::storage::StoreWorker;
use crate::system;

pub fn read(file: &Path) -> Result<PrivateKey, Error> {
    let unusable = |why: String| Error::KeyFile(file.to_owned(), why);
    let pem = std::fs::read_to_string(file).map_err(|error| unusable(error.to_string()))?;
    let key = russh::keys::decode_secret_key(&pem, None).map_err(|_| {
        unusable("it is not a private key with no passphrase, as ssh-keygen makes".into())
    })?;
    if system::is_open_to_all(file)? {
        tracing::warn!(file = %file.display(), "anyone on this machine can read the ssh host key");
    }
    Ok(key)
}

/// The one that the store has, which is made on first use.
pub async fn stored(writer: &StoreWorker) -> Result<PrivateKey, Error> {
    let mut seed = [0; 32];
    UnwrapErr(SysRng).fill_bytes(&mut seed);
    let fresh = PrivateKey::from(Ed25519Keypair::from_seed(&seed));
    let fresh = fresh.to_openssh(LineEnding::LF).map_err(io::Error::other)?;
    let kept = writer.run_first(move |store| store.host_key(&fresh)).await;
    let pem = kept.map_err(|_| io::Error::other("the store failed"))?.map_err(io::Error::other)?;
    PrivateKey::from_openssh(pem).map_err(|_| Error::DamagedHostKey)
}
