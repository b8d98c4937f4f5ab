//! The flags of the server itself.

use std::io;
use std::io::IsTerminal;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;

use super::output::Failure;
use super::storage::StorageFlags;
use crate::limits::Limits;
use crate::server::{Network, PemFiles, Port, Storage, TrustedProxies};
use crate::store::Location;
use crate::{limits, server};

const DAY: Duration = Duration::from_secs(24 * 3600);
const LISTENERS: &str = "Listeners (port 0 picks a free one)";

#[derive(clap::Args)]
pub struct Serve {
    /// The main port
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7777", help_heading = LISTENERS)]
    listen: SocketAddr,

    /// The same by ssh, with a line editor; players are known by their keys
    #[arg(long, value_name = "ADDR", help_heading = LISTENERS)]
    ssh_listen: Option<SocketAddr>,
    /// The ssh host key; without it, one is made and kept with the data
    #[arg(long, value_name = "FILE", requires = "ssh_listen", help_heading = LISTENERS)]
    ssh_key: Option<PathBuf>,
    /// The main port for MUD clients: telnet negotiation starts at once
    #[arg(long, value_name = "ADDR", help_heading = LISTENERS)]
    mud_listen: Option<SocketAddr>,

    /// The duel's own JSON wire
    #[arg(long, value_name = "ADDR", help_heading = LISTENERS)]
    duel_listen: Option<SocketAddr>,

    /// The main port over TLS
    #[arg(long, value_name = "ADDR", requires = "tls_cert", help_heading = LISTENERS)]
    tls_listen: Option<SocketAddr>,

    /// The browser page, WebSockets, /healthz and /metrics
    #[arg(long, value_name = "ADDR", help_heading = LISTENERS)]
    http_listen: Option<SocketAddr>,

    /// The same over TLS
    #[arg(long, value_name = "ADDR", requires = "tls_cert", help_heading = LISTENERS)]
    https_listen: Option<SocketAddr>,

    /// Listeners whose connections come through a proxy, and begin with its PROXY header
    #[arg(long, value_name = "KINDS", value_delimiter = ',', help_heading = LISTENERS)]
    proxy_protocol: Vec<Port>,

    /// Proxies whose X-Forwarded-For and X-Forwarded-Proto the HTTP listeners believe
    #[arg(long, value_name = "CIDR", value_delimiter = ',', help_heading = LISTENERS)]
    trusted_proxy: Vec<Network>,

    /// The certificate chain; SIGHUP reloads it
    #[arg(long, value_name = "PEM", requires = "tls_key", help_heading = "TLS")]
    tls_cert: Option<PathBuf>,

    /// Its private key
    #[arg(long, value_name = "PEM", requires = "tls_cert", help_heading = "TLS")]
    tls_key: Option<PathBuf>,

    /// Take login, register and password only on encrypted connections
    #[arg(long, help_heading = "TLS")]
    secure_login: bool,

    /// Keep nothing on disk, and leave the data folder alone
    #[arg(long, help_heading = "Storage")]
    memory: bool,

    /// Do not wait for the disk: a power cut may lose the last moves
    #[arg(long, help_heading = "Storage")]
    no_sync: bool,

    /// Delete finished games after this many days; 0 keeps them for ever
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Storage")]
    keep_days: u16,

    /// Start however many stored tables or players cannot be read
    #[arg(long, help_heading = "Storage")]
    skip_unreadable: bool,

    /// How long a silent node keeps its tables
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..), help_heading = "Cluster")]
    lease_seconds: u16,

    /// off, error, warn, info or debug
    #[arg(long, value_name = "LEVEL", default_value = "info", help_heading = "Logs and tests")]
    log_level: LevelFilter,

    /// Write the log as JSON Lines
    #[arg(long, help_heading = "Logs and tests")]
    log_json: bool,

    /// Make deals repeatable, and games unrated
    #[arg(long, value_name = "N", help_heading = "Logs and tests")]
    seed: Option<u64>,

    #[command(flatten)]
    limits: Limits,
}

impl Serve {
    pub fn run(self, storage: &StorageFlags) -> Result<(), Failure> {
        let _flush_on_exit = self.start_log();
        if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
            tracing::warn!(%error, "cannot raise the limit on open files");
        }
        let storage = match storage.cluster()? {
            Some(_) if self.memory || self.no_sync => {
                return Err("--memory and --no-sync are not for a node of a cluster".into());
            }
            Some((postgres, nats)) => Storage::Cluster {
                postgres,
                nats,
                lease: Duration::from_secs(self.lease_seconds.into()),
            },
            None if self.memory => Storage::Memory,
            None => {
                Storage::Folder(Location { folder: storage.data.clone(), synced: !self.no_sync })
            }
        };
        Ok(server::run(&self.config(storage))?)
    }

    /// Lines are dropped if nobody reads them: a full pipe must not stop the game loop.
    fn start_log(&self) -> WorkerGuard {
        let (writer, guard) = NonBlockingBuilder::default()
            .buffered_lines_limit(limits::LOG_LINES)
            .finish(io::stderr());
        let log = tracing_subscriber::fmt()
            .with_writer(writer)
            .with_max_level(self.log_level)
            .with_target(false);
        // Libraries' logs are left out, since they may quote what players send, or a password.
        let own = Targets::new().with_target("tavern", self.log_level);
        let _ = match self.log_json {
            true => tracing::subscriber::set_global_default(log.json().finish().with(own)),
            false => tracing::subscriber::set_global_default(
                log.with_ansi(io::stderr().is_terminal()).finish().with(own),
            ),
        };
        guard
    }

    fn config(self, storage: Storage) -> server::Config {
        let listeners = [
            (Port::Text, Some(self.listen)),
            (Port::Mud, self.mud_listen),
            (Port::Duel, self.duel_listen),
            (Port::Tls, self.tls_listen),
            (Port::Http, self.http_listen),
            (Port::Https, self.https_listen),
            (Port::Ssh, self.ssh_listen),
        ];
        server::Config {
            listeners: listeners
                .into_iter()
                .filter_map(|(port, address)| Some((port, address?)))
                .collect(),
            proxied: self.proxy_protocol,
            trusted_proxies: TrustedProxies(self.trusted_proxy),
            tls: self
                .tls_cert
                .zip(self.tls_key)
                .map(|(certificate, key)| PemFiles { certificate, key }),
            ssh_key: self.ssh_key,
            secure_login: self.secure_login,
            skip_unreadable: self.skip_unreadable,
            storage,
            games_kept: (self.keep_days > 0).then(|| DAY * self.keep_days.into()),
            seed: self.seed,
            limits: self.limits,
        }
    }
}
