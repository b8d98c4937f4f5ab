//! How a server is to run, and why it may fail to.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use super::forwarded::TrustedProxies;
use crate::limits::Limits;
use crate::store::{Location, PostgresUrl};
use crate::wire::Dialect;

pub struct Config {
    pub listeners: Vec<(Port, SocketAddr)>,
    /// Those whose connections begin with a PROXY header.
    pub proxied: Vec<Port>,
    pub trusted_proxies: TrustedProxies,
    pub tls: Option<PemFiles>,
    /// Without it the store keeps the host key.
    pub ssh_key: Option<PathBuf>,
    pub secure_login: bool,
    pub skip_unreadable: bool,
    pub storage: Storage,
    pub games_kept: Option<Duration>,
    pub seed: Option<u64>,
    pub limits: Limits,
}

pub enum Storage {
    /// Nothing is kept on disk.
    Memory,
    Folder(Location),
    Cluster {
        postgres: PostgresUrl,
        nats: String,
        lease: Duration,
    },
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
    Ssh,
}

impl Storage {
    pub fn folder(&self) -> Option<&PathBuf> {
        match self {
            Storage::Folder(location) => Some(&location.folder),
            Storage::Memory | Storage::Cluster { .. } => None,
        }
    }

    pub fn lease(&self) -> Option<Duration> {
        match self {
            Storage::Cluster { lease, .. } => Some(*lease),
            Storage::Memory | Storage::Folder(_) => None,
        }
    }
}

impl Port {
    pub fn is_encrypted(self) -> bool {
        matches!(self, Port::Tls | Port::Https | Port::Ssh)
    }

    /// `None` where the route decides.
    pub fn dialect(self) -> Option<Dialect> {
        match self {
            Port::Text | Port::Tls => Some(Dialect::Main),
            Port::Mud => Some(Dialect::Mud),
            Port::Ssh => Some(Dialect::Ssh),
            Port::Duel => Some(Dialect::Duel),
            Port::Http | Port::Https => None,
        }
    }
}
