//! An outside bot: a process that speaks the JSON protocol on its standard streams.

use std::io;
use std::path::Path;
use std::process::Stdio;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use futures_util::StreamExt;
use tokio::io::AsyncWriteExt;
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::time::{Instant, timeout, timeout_at};
use tokio_util::codec::FramedRead;

use super::foul::Foul;
use crate::system::Family;
use crate::wire::{Frame, LineCodec};

/// A program that is this quiet before a game is waiting to be seated. A new one gets longer for its first line.
const SILENCE: Duration = Duration::from_secs(1);
/// How long it has to exit once its output has ended, or it has forfeited.
pub const LAST_WORDS: Duration = Duration::from_millis(500);

pub struct Program {
    words: Vec<String>,
    /// How many lines it sent before it fell silent, so that the wait for silence is paid only once:
    /// before its first game, and between two.
    opening_lines: [AtomicUsize; 2],
}

pub struct Process {
    child: Child,
    /// Ends whatever the program started, too.
    _family: Family,
    input: ChildStdin,
    output: FramedRead<ChildStdout, LineCodec>,
    pub has_spoken: bool,
    pub has_played: bool,
    pub is_silent_since_last_game: bool,
    /// Its latest lines that chose a mode, a language or a name, which hold in its later games too.
    pub settings: Vec<String>,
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
        command
            .args(&self.words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .kill_on_drop(true);
        let (mut child, _family) = Family::spawn(&mut command).map_err(|error| {
            let name = &self.words[0];
            let is_here = !name.contains('/') && Path::new(name).is_file();
            let hint = if is_here { format!("; try ./{name}") } else { String::new() };
            io::Error::other(format!(
                "{name} is not easy, normal or hard, and cannot be run: {error}{hint}"
            ))
        })?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let output = FramedRead::new(output, LineCodec::default());
        Ok(Process {
            child,
            _family,
            input,
            output,
            has_spoken: false,
            has_played: false,
            is_silent_since_last_game: false,
            settings: Vec::new(),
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

    /// It was only slow.
    pub fn forget_silence(&self, process: &Process) {
        self.opening_lines[usize::from(process.has_played)].store(usize::MAX, Ordering::Relaxed);
    }
}

impl Process {
    pub async fn send(&mut self, bytes: &[u8], deadline: Instant) -> Result<(), Foul> {
        // If it has gone, reading says how.
        timeout_at(deadline, self.input.write_all(bytes)).await.map(drop).map_err(|_| Foul::Deaf)
    }

    pub async fn line(&mut self, deadline: Instant) -> Result<String, Foul> {
        // A timeout alone would never fire for a program that always has more to say.
        while Instant::now() < deadline {
            match timeout_at(deadline, self.output.next()).await.map_err(|_| Foul::Hung)? {
                Some(Ok(Frame::Line(line))) => {
                    (self.has_spoken, self.is_silent_since_last_game) = (true, false);
                    return Ok(String::from_utf8_lossy(&line).into_owned());
                }
                Some(Ok(Frame::TooLong)) => {
                    return Err(Foul::Refused {
                        line: "...".into(),
                        code: "line_too_long",
                        text: String::new(),
                    });
                }
                Some(Ok(_)) => {}
                Some(Err(_)) | None => {
                    let status =
                        timeout(LAST_WORDS, self.child.wait()).await.ok().and_then(Result::ok);
                    return Err(Foul::Exited(
                        status.map_or("its output closed".into(), |it| it.to_string()),
                    ));
                }
            }
        }
        Err(Foul::Hung)
    }

    /// Says goodbye, ends its input, and kills it if it has not exited when the grace is over.
    /// Returns whether it exited by itself.
    pub async fn stop(mut self, grace: Duration) -> bool {
        let deadline = Instant::now() + grace;
        let bye = serde_json::json!({"type": "bye", "reason": "shutdown", "seconds": grace.as_secs_f64()});
        let _ = self.send(format!("{bye}\n").as_bytes(), deadline).await;
        drop(self.input);
        let has_exited = timeout_at(deadline, self.child.wait()).await.is_ok();
        if !has_exited {
            let _ = self.child.kill().await;
        }
        has_exited
    }

    /// The same for one that has done nothing wrong, and may have had something to save.
    pub async fn stop_gently(self, grace: Duration) {
        if !self.stop(grace).await {
            eprintln!(
                "a program was killed, as it had not exited {grace:?} after its bye; see --grace"
            );
        }
    }
}
