//! Measures the server under scripted players, beside a bare relay under the same load.

mod client;
mod crowd;
pub mod fairness;
pub mod floor;
mod load;
mod nuisance;
mod process;
mod report;

use std::io;
use std::rc::Rc;
use std::time::Duration;

use futures_util::{StreamExt, TryStreamExt, stream};
use indicatif::ProgressBar;
use tokio::task::{JoinSet, LocalSet};
use tokio::time::Instant;

pub use load::{Load, Speech, Target};
pub use nuisance::Nuisance;
pub use process::Process;
pub use report::{Figures, Report};

use client::{Client, Pacing};
use load::Tally;

/// Tables that are being seated at once.
const SEATING_AT_ONCE: usize = 100;
const SEATING_PATIENCE: Duration = Duration::from_secs(120);
const WARM_UP: Duration = Duration::from_secs(1);

impl Load {
    pub fn run(&self, target: &Target, bar: &ProgressBar) -> io::Result<Figures> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        LocalSet::new().block_on(&runtime, self.measure(target, bar))
    }

    async fn measure(&self, target: &Target, bar: &ProgressBar) -> io::Result<Figures> {
        let resident =
            || target.measure(Process::resident_bytes).map(|each| each.iter().sum::<u64>());
        let cpu = || target.measure(Process::cpu_time);
        let (empty, began) = (resident(), Instant::now());
        let seating = stream::iter(0..self.tables)
            .map(|table| client::seat(target, self, table))
            .buffer_unordered(SEATING_AT_ONCE);
        let tables: Vec<Vec<Client>> =
            tokio::time::timeout(SEATING_PATIENCE, seating.try_collect()).await??;
        let (seating, seated) = (began.elapsed(), resident());

        let mut tasks = JoinSet::new();
        if target.speech.is_tavern() {
            crowd::gather(target, self, &mut tasks).await?;
        }
        let (tally, began) = (Rc::new(Tally::default()), Instant::now());
        for (table, clients) in tables.into_iter().enumerate() {
            let pacing = self.rate.map(|rate| Pacing::new(began, table, self.tables, rate));
            for client in clients {
                tasks.spawn_local(client.play(pacing, tally.clone()));
            }
        }
        tokio::time::sleep(WARM_UP).await;
        tally.latencies.take();
        tally.bytes.take();
        let (cpu_before, began, mut memory) = (cpu(), Instant::now(), Vec::new());
        for second in 1..=self.seconds {
            let end = began + Duration::from_secs(second);
            if let Ok(Some(stopped)) = tokio::time::timeout_at(end, tasks.join_next()).await {
                return Err(stopped?.err().unwrap_or(io::ErrorKind::UnexpectedEof.into()));
            }
            memory.extend(resident());
            bar.inc(1);
        }
        let connections = self.tables * self.seats();
        let times = cpu().into_iter().flatten().zip(cpu_before.into_iter().flatten());
        let names = target.processes.iter().map(|(name, _)| name.clone());
        Ok(Figures {
            elapsed: began.elapsed(),
            cpu: names.zip(times.map(|(after, before)| after.saturating_sub(before))).collect(),
            latencies: tally.latencies.take(),
            bytes: tally.bytes.get(),
            seating,
            bytes_per_connection: seated
                .zip(empty)
                .map(|(seated, empty)| seated.saturating_sub(empty) / connections as u64),
            memory,
        })
    }
}
