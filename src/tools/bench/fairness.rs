//! Measures what a crowd that misbehaves costs everyone else, under the default limits.

use std::fmt;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::time::Duration;

use indicatif::ProgressBar;
use tokio::task::{JoinSet, LocalSet};
use tokio::time::Instant;

use super::client::{self, Client, Pacing};
use super::load::{Load, Speech, Tally, Target};
use super::nuisance::{Nuisance, dial};
use super::process::{Listeners, Process};
use super::report::MEBIBYTE;

/// Moves a second at the measured table, which is well within its own address's budget.
const RATE: f64 = 20.0;
const NEWCOMER: Ipv4Addr = Ipv4Addr::new(127, 77, 0, 1);
const NEWCOMER_PATIENCE: Duration = Duration::from_secs(30);

pub struct Harm {
    /// Sorted, with one for each move.
    waits: Vec<Duration>,
    newcomers_visit: Duration,
    memory_grown: Option<u64>,
    /// By the whole server, in the last third of the run.
    written_per_second: Option<f64>,
}

/// The load gives the game and the seconds; one table plays it. Any refusal or drop there, or of the newcomer, is an error.
pub fn measure(
    load: &Load,
    nuisance: Nuisance,
    (process, listeners): (Process, Listeners),
    bar: &ProgressBar,
) -> io::Result<Harm> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    LocalSet::new().block_on(&runtime, async {
        let address = listeners["text"];
        visit(address, "register").await?;
        let target = Target::at(address, Speech::Json, None);
        let (mut tasks, tally) = (JoinSet::new(), Rc::new(Tally::default()));
        let players = client::seat(&target, load, 0).await?;
        let (began, memory_before) = (Instant::now(), process.resident_bytes());
        for player in players {
            tasks.spawn_local(player.play(Some(Pacing::new(began, 0, 1, RATE)), tally.clone()));
        }
        let _crowd = nuisance.start(listeners)?;
        let (mut most_memory, mut written) = (memory_before, vec![process.bytes_written()]);
        for second in 1..=load.seconds {
            let end = began + Duration::from_secs(second);
            if let Ok(Some(stopped)) = tokio::time::timeout_at(end, tasks.join_next()).await {
                return Err(stopped?.err().unwrap_or(io::ErrorKind::UnexpectedEof.into()));
            }
            most_memory = most_memory.max(process.resident_bytes());
            written.push(process.bytes_written());
            bar.inc(1);
        }
        let newcomers_visit =
            tokio::time::timeout(NEWCOMER_PATIENCE, visit(address, "login")).await??;

        let mut waits = tally.latencies.take();
        waits.sort_unstable();
        let (last, span) = (load.seconds as usize, load.seconds.div_ceil(3) as usize);
        let lately = written[last].zip(written[last - span]);
        Ok(Harm {
            waits,
            newcomers_visit,
            memory_grown: most_memory.zip(memory_before).map(|(most, before)| most - before),
            written_per_second: lately.map(|(now, before)| (now - before) as f64 / span as f64),
        })
    })
}

/// Needs every worker in turn: logs in, plays hard bots until it is asked, takes a hint, and replays the game.
async fn visit(server: SocketAddr, verb: &str) -> io::Result<Duration> {
    let began = Instant::now();
    let mut client = Client::over(dial(NEWCOMER, server).await?, Speech::Json)?;
    let opening = format!("json\n{verb} newcomer plum-wine\nsolo dice hard");
    client.ask(&opening, r#"{"type":"prompt""#).await?;
    client.ask("hint\nresign\nreplay\nquit", r#"{"type":"bye""#).await?;
    Ok(began.elapsed())
}

impl fmt::Display for Harm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let milliseconds = |span: &Duration| span.as_secs_f64() * 1e3;
        let rows = [
            ("moves", Some(self.waits.len() as f64), 0),
            ("median wait, ms", self.waits.get(self.waits.len() / 2).map(milliseconds), 1),
            ("longest wait, ms", self.waits.last().map(milliseconds), 1),
            ("a newcomer's visit, ms", Some(milliseconds(&self.newcomers_visit)), 0),
            ("memory grew by, MiB", self.memory_grown.map(|bytes| bytes as f64 / MEBIBYTE), 0),
            ("written lately, MiB a second", self.written_per_second.map(|it| it / MEBIBYTE), 2),
        ];
        for (title, value, places) in rows {
            let value = value.map_or("-".into(), |it| format!("{it:.places$}"));
            writeln!(f, "{title:28}{value:>10}")?;
        }
        Ok(())
    }
}
