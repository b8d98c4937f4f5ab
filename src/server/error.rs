//! Why a server cannot start, or go on.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;

use crate::cluster::BusError;
use crate::store;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error("cannot use {}: {}", .0.display(), .1)]
    KeyFile(PathBuf, String),
    #[error("the stored ssh host key cannot be read; restore a backup, or pass --ssh-key")]
    DamagedHostKey,
    #[error("cannot use the data folder {}: {}", .0.display(), .1)]
    Data(PathBuf, Box<dyn std::error::Error>),
    #[error("cannot use PostgreSQL at {0}: {1}")]
    Postgres(String, store::Error),
    #[error(transparent)]
    Bus(#[from] BusError),
    #[error("stopped, because the latest changes could not be stored (nobody was shown them): {0}")]
    Commit(store::Error),
    #[error("cannot start: {0}")]
    Start(#[from] io::Error),
}
