//! How a server is to run, and why it may fail to.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use super::forwarded::TrustedProxies;
use crate::limits::Limits;
use crate::store::{self, Location};
use crate::wire::Dialect;

pub struct Config {
    pub listeners: Vec<(Port, SocketAddr)>,
    /// Those whose connections begin with a PROXY header.
    pub proxied: Vec<Port>,
    pub trusted_proxies: TrustedProxies,
    pub tls: Option<PemFiles>,
    pub secure_login: bool,
    pub skip_unreadable: bool,
    /// `None` keeps nothing on disk.
    pub location: Option<Location>,
    pub games_kept: Option<Duration>,
    pub seed: Option<u64>,
    pub limits: Limits,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error("cannot use {}: {}", .0.display(), .1)]
    Tls(PathBuf, String),
    #[error("cannot use the data folder {}: {}", .0.display(), .1)]
    Data(PathBuf, Box<dyn std::error::Error>),
    #[error("stopped, because the latest changes could not be stored (nobody was shown them): {0}")]
    Commit(store::Error),
    #[error("cannot start: {0}")]
    Start(#[from] io::Error),
}

#[derive(Clone)]
pub struct PemFiles {
    pub certificate: PathBuf,
    pub key: PathBuf,
}

/// Named as it is printed after `listening`.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Port {
    Text,
    Mud,
    Duel,
    Tls,
    Http,
    Https,
}

impl Port {
    pub fn is_encrypted(self) -> bool {
        matches!(self, Port::Tls | Port::Https)
    }

    /// `None` where the route decides.
    pub fn dialect(self) -> Option<Dialect> {
        match self {
            Port::Text | Port::Tls => Some(Dialect::Main),
            Port::Mud => Some(Dialect::Mud),
            Port::Duel => Some(Dialect::Duel),
            Port::Http | Port::Https => None,
        }
    }
}
