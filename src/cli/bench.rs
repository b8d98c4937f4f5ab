//! `tavern bench`

use std::io;
use std::io::Write;
use std::net::SocketAddr;
use std::num::NonZero;
use std::time::Instant;

use super::output::{Failure, progress};
use super::storage::StorageFlags;
use crate::games::GameKind;
use crate::store::Sqlite;
use crate::tools::bench::{Load, Nuisance, Process, Report, Speech, Target, fairness, floor};

const LIMITED: &str = "--listen 127.0.0.1:0 --http-listen 127.0.0.1:0 --log-level error";
const UNLIMITED: &str =
    "--listen 127.0.0.1:0 --log-level error --max-per-address 0 --max-connections 0 --max-tables 0";

#[derive(clap::Args)]
pub struct Bench {
    /// The game, such as dice
    #[arg(default_value = GameKind::first().name())]
    game: GameKind,

    /// Tables, each with a script in every seat
    #[arg(long, value_name = "N", default_value = "200")]
    tables: NonZero<u16>,

    /// How long each run is measured for
    #[arg(long, value_name = "N", default_value = "5")]
    seconds: NonZero<u16>,

    /// Moves a second in all [default: flat out]
    #[arg(long, value_name = "N")]
    rate: Option<NonZero<u32>>,

    /// Play in text mode, for dice and cards
    #[arg(long)]
    text: bool,

    /// Store in a temporary folder with synced commits, and time a restart [default: --memory]
    #[arg(long, conflicts_with = "server")]
    stored: bool,

    /// People who sit in the lobby meanwhile
    #[arg(long, value_name = "N", default_value_t = 0)]
    idlers: u16,

    /// People who watch one more table, whose moves are not counted
    #[arg(long, value_name = "N", default_value_t = 0)]
    spectators: u16,

    /// People a second who start a game, drop, resume and quit
    #[arg(long, value_name = "N", default_value_t = 0)]
    churn: u16,

    /// Instead, measure one table of a stored server with the default limits, beside a crowd that misbehaves
    #[arg(long, value_name = "KIND", conflicts_with_all = ["tables", "rate", "text", "idlers", "spectators", "churn", "server", "redis"])]
    nuisance: Option<Nuisance>,

    /// A certificate for that server
    #[arg(long, value_name = "PEM", requires_all = ["nuisance", "tls_key"], required_if_eq("nuisance", "handshakes"))]
    tls_cert: Option<String>,

    /// Its private key
    #[arg(long, value_name = "PEM", requires = "tls_cert")]
    tls_key: Option<String>,

    /// Use this server of your own, started with --max-per-address 0
    #[arg(long, value_name = "ADDR")]
    server: Option<SocketAddr>,

    /// Also run the load against this Redis of your own, as pub/sub
    #[arg(long, value_name = "ADDR")]
    redis: Option<SocketAddr>,

    /// The process id of that server, for its CPU and memory
    #[arg(long, value_name = "PID", requires = "server")]
    server_pid: Option<u32>,

    /// The process id of that Redis
    #[arg(long, value_name = "PID", requires = "redis")]
    redis_pid: Option<u32>,

    /// Instead of one server, start so many nodes on the --postgres and --nats of your own
    #[arg(long, value_name = "N", conflicts_with_all = ["server", "stored", "nuisance"])]
    nodes: Option<NonZero<u8>>,

    /// The process id of that PostgreSQL, for its CPU
    #[arg(long, value_name = "PID")]
    postgres_pid: Option<u32>,

    /// The process id of that NATS
    #[arg(long, value_name = "PID")]
    nats_pid: Option<u32>,

    /// Leave the floor out
    #[arg(long)]
    no_floor: bool,

    /// Be the floor, sending so many bytes to each member
    #[arg(long, hide = true)]
    be_floor: Option<usize>,
}

impl Bench {
    pub fn run(self, storage: &StorageFlags) -> Result<(), Failure> {
        rlimit::increase_nofile_limit(u64::MAX)?;
        if let Some(bytes) = self.be_floor {
            return Ok(floor::serve(bytes)?);
        }
        if let Some(nuisance) = self.nuisance {
            return self.beside(nuisance);
        }
        let load = self.load();
        let bar = progress(
            load.seconds * (1 + u64::from(!self.no_floor) + u64::from(self.redis.is_some())),
        );
        let measure = |name: &'static str, target: Target| {
            bar.set_message(format!("{name} "));
            match load.run(&target, &bar) {
                Ok(figures) if figures.latencies.is_empty() => Err(format!("{name} made no move")),
                Ok(figures) => Ok((name, figures)),
                Err(error) => Err(format!("cannot measure {name}: {error}")),
            }
        };

        let folder = self.stored.then(tempfile::tempdir).transpose()?;
        let data = folder.as_ref().map(|folder| format!("--data={}", folder.path().display()));
        let flags: Vec<_> =
            UNLIMITED.split(' ').chain([data.as_deref().unwrap_or("--memory")]).collect();
        let speech = if self.text { Speech::Text } else { Speech::Json };
        let tavern = match (self.server, self.nodes) {
            (Some(address), _) => {
                Target::at(address, speech, self.server_pid.map(Process::with_id))
            }
            (None, Some(nodes)) => self.start_nodes(nodes.get(), speech, storage)?,
            (None, None) => {
                let (process, listeners) = Process::start(&flags)?;
                Target::at(listeners["text"], speech, Some(process))
            }
        };
        let mut runs = vec![measure("tavern", tavern)?];
        let began = Instant::now();
        let restart = self
            .stored
            .then(|| Process::start(&flags).map(|_server| began.elapsed()))
            .transpose()?;
        if !self.no_floor {
            let bytes = runs[0].1.bytes_per_move() / load.seats();
            let (process, listeners) =
                Process::start(&["bench", "--be-floor", &bytes.to_string()])?;
            runs.push(measure(
                "floor",
                Target::at(listeners["text"], Speech::Floor, Some(process)),
            )?);
        }
        if let Some(address) = self.redis {
            let redis = Target::at(address, Speech::Redis, self.redis_pid.map(Process::with_id));
            runs.push(measure("redis", redis)?);
        }
        bar.finish_and_clear();

        let (game, connections) = (self.game.name(), load.tables * load.seats());
        writeln!(
            io::stdout(),
            "{game}, {} tables, {connections} connections\n{}",
            load.tables,
            Report(runs)
        )?;
        if let Some(restart) = restart {
            writeln!(io::stdout(), "{:28}{:>10}", "restart after a kill, ms", restart.as_millis())?;
        }
        if let Some(folder) = folder
            && let Some(bytes) = Sqlite::open_to_read(folder.path())?.bytes_per_game()?
        {
            writeln!(io::stdout(), "{:28}{bytes:>10}", "bytes per finished game")?;
        }
        Ok(())
    }

    fn start_nodes(
        &self,
        count: u8,
        speech: Speech,
        storage: &StorageFlags,
    ) -> Result<Target, Failure> {
        let variables = storage.variables().ok_or("--nodes needs --postgres and --nats")?;
        let flags: Vec<_> = UNLIMITED.split(' ').collect();
        let mut target = Target { addresses: Vec::new(), speech, processes: Vec::new() };
        for node in 1..=count {
            let (process, listeners) = Process::start_with(&flags, &variables)?;
            target.addresses.push(listeners["text"]);
            target.processes.push((format!("node {node}"), process));
        }
        for (name, id) in [("PostgreSQL", self.postgres_pid), ("NATS", self.nats_pid)] {
            target.processes.extend(id.map(|id| (name.to_owned(), Process::with_id(id))));
        }
        Ok(target)
    }

    fn beside(&self, nuisance: Nuisance) -> Result<(), Failure> {
        let folder = tempfile::tempdir()?;
        let data = format!("--data={}", folder.path().display());
        let mut flags: Vec<_> = LIMITED.split(' ').chain([data.as_str()]).collect();
        if let (Some(certificate), Some(key)) = (&self.tls_cert, &self.tls_key) {
            flags.extend(["--tls-listen=127.0.0.1:0", "--tls-cert", certificate, "--tls-key", key]);
        }
        let bar = progress(self.seconds.get().into());
        let harm = fairness::measure(&self.load(), nuisance, Process::start(&flags)?, &bar);
        bar.finish_and_clear();
        Ok(write!(io::stdout(), "{}", harm.map_err(|error| format!("cannot measure: {error}"))?)?)
    }

    fn load(&self) -> Load {
        Load {
            game: self.game,
            tables: self.tables.get().into(),
            seconds: self.seconds.get().into(),
            rate: self.rate.map(|rate| rate.get().into()),
            idlers: self.idlers.into(),
            spectators: self.spectators.into(),
            churn: self.churn.into(),
        }
    }
}
