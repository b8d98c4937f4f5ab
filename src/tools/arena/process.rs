//! One running copy of an entrant's program.

use std::io;
use std::process::Stdio;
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
pub const SILENCE: Duration = Duration::from_secs(1);
/// How long it has to exit once its output has ended, or it has forfeited.
pub const LAST_WORDS: Duration = Duration::from_millis(500);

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

impl Process {
    pub fn start(mut command: Command) -> io::Result<Process> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
        let (mut child, _family) = Family::spawn(&mut command)?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        Ok(Process {
            child,
            _family,
            input,
            output: FramedRead::new(output, LineCodec::default()),
            has_spoken: false,
            has_played: false,
            is_silent_since_last_game: false,
            settings: Vec::new(),
        })
    }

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
