//! An outside bot: a process for each game, which speaks the JSON protocol on its standard streams.

use std::io;
use std::process::Stdio;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use futures_util::StreamExt;
use tokio::io::AsyncWriteExt;
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::time::{Instant, timeout, timeout_at};
use tokio_util::codec::FramedRead;

use crate::system::Family;
use crate::wire::{Frame, LineCodec};

/// A program that has spoken, and is then this quiet before a game, is waiting to be seated.
const SILENCE: Duration = Duration::from_secs(1);
/// How long it has to exit once its input has ended.
const LAST_WORDS: Duration = Duration::from_millis(500);

pub struct Program {
    words: Vec<String>,
    /// How many lines it sent before it fell silent in an earlier game, so that the wait for
    /// silence is paid only once.
    opening_lines: AtomicUsize,
}

pub struct Process {
    child: Child,
    /// Ends whatever the program started, too.
    _family: Family,
    input: ChildStdin,
    output: FramedRead<ChildStdout, LineCodec>,
}

/// Why a program loses its game.
#[derive(Debug, thiserror::Error)]
pub enum Foul {
    #[error("it exited ({0})")]
    Exited(String),
    #[error("it did not move in time")]
    Hung,
    #[error("it stopped reading its input")]
    Deaf,
    #[error("it sent {0:?}, which was refused: {1}")]
    Nonsense(String, &'static str),
}

impl Program {
    /// Words are split as a shell would split them, but no shell is run.
    pub fn parse(command: &str) -> Option<Program> {
        let words = shlex::split(command).filter(|words| !words.is_empty())?;
        Some(Program { words, opening_lines: AtomicUsize::new(usize::MAX) })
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
            io::Error::other(format!(
                "{name} is not easy, normal or hard, and cannot be run: {error}"
            ))
        })?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        Ok(Process { child, _family, input, output: FramedRead::new(output, LineCodec::default()) })
    }

    /// The next line that it sends before it is seated, after `heard` others.
    pub async fn opening_line(
        &self,
        process: &mut Process,
        heard: usize,
        deadline: Instant,
    ) -> Result<Option<String>, Foul> {
        if heard == self.opening_lines.load(Ordering::Relaxed) {
            return Ok(None);
        }
        let silent_at = if heard == 0 { deadline } else { Instant::now() + SILENCE };
        let line = match process.line(silent_at).await {
            _ if heard > 0 && Instant::now() > deadline + 2 * SILENCE => return Err(Foul::Hung),
            Err(Foul::Hung) => None,
            line => Some(line?),
        };
        if line.is_none() {
            self.opening_lines.store(heard, Ordering::Relaxed);
        }
        Ok(line)
    }

    /// It was only slow.
    pub fn forget_silence(&self) {
        self.opening_lines.store(usize::MAX, Ordering::Relaxed);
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
                    return Ok(String::from_utf8_lossy(&line).into_owned());
                }
                Some(Ok(Frame::TooLong)) => {
                    return Err(Foul::Nonsense("...".into(), "line_too_long"));
                }
                Some(Ok(Frame::Telnet(_) | Frame::Noise)) => {}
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

    pub async fn finish(mut self, last_bytes: &[u8]) {
        let deadline = Instant::now() + LAST_WORDS;
        let _ = self.send(last_bytes, deadline).await;
        drop(self.input);
        if timeout_at(deadline, self.child.wait()).await.is_err() {
            let _ = self.child.kill().await;
        }
    }
}
