//! An outside bot: a process that speaks the JSON protocol on its standard streams.

use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use tokio::process::Command;
use tokio::time::Instant;

use super::foul::Foul;
use super::process::{Process, SILENCE};

pub struct Program {
    words: Vec<String>,
    /// How many lines it sent before it fell silent, so that the wait for silence is paid only once:
    /// before its first game, and between two.
    opening_lines: [AtomicUsize; 2],
}

impl Program {
    /// Words are split as a shell would split them, but no shell is run.
    pub fn parse(command: &str) -> Option<Program> {
        let words = shlex::split(command).filter(|words| !words.is_empty())?;
        Some(Program { words, opening_lines: [usize::MAX; 2].map(AtomicUsize::new) })
    }

    /// That of its script, if an interpreter runs it.
    pub fn name(&self) -> &str {
        let paths = self.words.iter().map(Path::new);
        let script = paths.rev().find(|path| path.extension().is_some() && path.is_file());
        script
            .unwrap_or(Path::new(&self.words[0]))
            .file_stem()
            .and_then(|stem| stem.to_str())
            .unwrap_or_default()
    }

    pub fn start(&self) -> io::Result<Process> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        Process::start(command).map_err(|error| {
            let name = &self.words[0];
            let is_here = !name.contains('/') && Path::new(name).is_file();
            let hint = if is_here { format!("; try ./{name}") } else { String::new() };
            io::Error::other(format!(
                "{name} is not easy, normal or hard, and cannot be run: {error}{hint}"
            ))
        })
    }

    /// The next line that it sends before it is seated, after `heard` others.
    pub async fn opening_line(
        &self,
        process: &mut Process,
        heard: usize,
        deadline: Instant,
    ) -> Result<Option<String>, Foul> {
        let usual = &self.opening_lines[usize::from(process.has_played)];
        if heard == usual.load(Ordering::Relaxed) {
            return Ok(None);
        }
        let is_starting = heard == 0 && !process.has_played;
        let line = match process
            .line(if is_starting { deadline } else { Instant::now() + SILENCE })
            .await
        {
            _ if heard > 0 && Instant::now() > deadline + 2 * SILENCE => return Err(Foul::Hung),
            Err(Foul::Hung) => None,
            line => Some(line?),
        };
        if line.is_none() {
            usual.store(heard, Ordering::Relaxed);
        }
        Ok(line)
    }

    /// Forgets how many opening lines it sends: it was slow, and had not finished.
    pub fn forget_silence(&self, process: &Process) {
        self.opening_lines[usize::from(process.has_played)].store(usize::MAX, Ordering::Relaxed);
    }
}
