//! Plays many seeded games between house bots and outside programs, on the server's own engine.

mod bout;
mod config;
mod foul;
mod outcome;
mod outsider;
mod process;
mod program;
mod schedule;
mod standings;

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc;

pub use config::{Arena, Brain, Entrant};
pub use outcome::Outcome;
pub use program::Program;
pub use standings::Standings;

impl Arena {
    /// Reports the games in order, so that the result does not depend on the number of threads.
    /// Once it is interrupted, it finishes the games that have begun.
    pub fn run(
        &self,
        games: Range<u64>,
        threads: usize,
        is_interrupted: &AtomicBool,
        mut report: impl FnMut(Outcome) -> io::Result<()>,
    ) -> io::Result<()> {
        let next = AtomicU64::new(games.start);
        std::thread::scope(|scope| {
            let (sender, finished) = mpsc::sync_channel(threads);
            for sender in std::iter::repeat_n(sender, threads) {
                let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
                let numbers = std::iter::from_fn(|| {
                    (!is_interrupted.load(Ordering::Relaxed))
                        .then(|| next.fetch_add(1, Ordering::Relaxed))
                });
                scope.spawn(move || {
                    let mut kept: Vec<_> = self.entrants.iter().map(|_| None).collect();
                    for number in numbers.take_while(|&number| number < games.end) {
                        let outcome = runtime.block_on(bout::play(self, number, &mut kept));
                        if sender.send((number, outcome)).is_err() {
                            break;
                        }
                    }
                    for process in kept.into_iter().flatten() {
                        runtime.block_on(process.stop_gently(self.grace));
                    }
                });
            }
            let (mut early, mut due) = (BTreeMap::new(), games.start);
            for (number, outcome) in finished {
                early.insert(number, outcome?);
                while let Some(outcome) = early.remove(&due) {
                    report(outcome)?;
                    due += 1;
                }
            }
            Ok(())
        })
    }
}
