//! The figures of a run, side by side.

use std::fmt;
use std::time::Duration;

pub const MEBIBYTE: f64 = (1 << 20) as f64;
const MEMORY_SAMPLES: usize = 10;

pub struct Figures {
    pub elapsed: Duration,
    /// Of each process, by name.
    pub cpu: Vec<(String, Duration)>,
    /// One for each move.
    pub latencies: Vec<Duration>,
    /// Received, by all players.
    pub bytes: u64,
    pub seating: Duration,
    pub bytes_per_connection: Option<u64>,
    /// Resident bytes, each second.
    pub memory: Vec<u64>,
}

/// Each with its heading. The first is compared with the others.
pub struct Report(pub Vec<(&'static str, Figures)>);

const ROWS: [(&str, usize); 8] = [
    ("moves a second", 0),
    ("CPU per move, µs", 1),
    ("latency p50, ms", 2),
    ("latency p99, ms", 2),
    ("latency p99.9, ms", 2),
    ("bytes sent per move", 0),
    ("connecting and seating, ms", 0),
    ("bytes per seated connection", 0),
];

impl Figures {
    pub fn bytes_per_move(&self) -> usize {
        self.bytes as usize / self.latencies.len()
    }

    fn micros_per_move(&self, cpu: Duration) -> f64 {
        cpu.as_secs_f64() * 1e6 / self.latencies.len() as f64
    }

    /// In the order of [`ROWS`].
    fn column(&self) -> [Option<f64>; ROWS.len()] {
        let (moves, mut sorted) = (self.latencies.len() as f64, self.latencies.clone());
        sorted.sort_unstable();
        let percentile = |share: f64| Some(sorted[(moves * share) as usize].as_secs_f64() * 1e3);
        [
            Some(moves / self.elapsed.as_secs_f64()),
            self.cpu
                .iter()
                .map(|&(_, cpu)| self.micros_per_move(cpu))
                .reduce(|sum, more| sum + more),
            percentile(0.5),
            percentile(0.99),
            percentile(0.999),
            Some(self.bytes_per_move() as f64),
            Some(self.seating.as_secs_f64() * 1e3),
            self.bytes_per_connection.map(|bytes| bytes as f64),
        ]
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cell =
            |value: Option<f64>, places| value.map_or("-".into(), |it| format!("{it:.places$}"));
        let (first, others) = self.0.split_first().ok_or(fmt::Error)?;
        write!(f, "{:28}{:>10}", "", first.0)?;
        others.iter().try_for_each(|(heading, _)| write!(f, "{heading:>10}{:>7}", "ratio"))?;
        let own = first.1.column();
        let others: Vec<_> = others.iter().map(|(_, figures)| figures.column()).collect();
        for (row, (title, places)) in ROWS.into_iter().enumerate() {
            write!(f, "\n{title:28}{:>10}", cell(own[row], places))?;
            for other in others.iter().map(|column| column[row]) {
                let ratio =
                    own[row].zip(other).map(|(own, other)| own / other).filter(|it| it.is_finite());
                write!(f, "{:>10}{:>7}", cell(other, places), cell(ratio, 2))?;
            }
        }
        for (name, cpu) in first.1.cpu.iter().filter(|_| first.1.cpu.len() > 1) {
            let title = format!("CPU of {name}, µs");
            write!(f, "\n{title:28}{:>10.1}", first.1.micros_per_move(*cpu))?;
        }
        let memory = &first.1.memory;
        write!(f, "\n{:28}", "memory through the run, MiB")?;
        let samples = memory.rchunks(memory.len().div_ceil(MEMORY_SAMPLES).max(1)).rev();
        samples
            .flat_map(<[u64]>::last)
            .try_for_each(|bytes| write!(f, " {:.1}", *bytes as f64 / MEBIBYTE))
    }
}
