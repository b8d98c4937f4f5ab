//! How a game of the arena hears an outside program: before it is seated, and when it must move.

use std::io;

use tokio::time::Instant;

use super::bout::{Bout, conn};
use super::foul::Foul;
use super::program::Program;
use crate::command::{self, Command, Verb};
use crate::engine::{ClientInput, Input, Refusal};
use crate::games::GameKind;
use crate::text::Lang;

const NONSENSE: [&str; 3] = ["unknown_command", "bad_argument", "illegal_move"];
const LINE_KEPT: usize = 200;

impl Bout<'_> {
    /// Returns whether it asked for a table. One that has exited since its last game is started again.
    pub async fn greet(&mut self, seat: usize, program: &Program) -> io::Result<bool> {
        let kept = self.players[seat].process().settings.clone();
        for line in kept {
            self.run(Input::Client(conn(seat), ClientInput::Line(line)), Some(seat));
        }
        let mut opening = self.hear_opening(seat, program).await;
        if matches!(opening, Err(Foul::Exited(_))) && self.players[seat].process().has_played {
            self.players[seat].process = Some(program.start()?);
            opening = self.hear_opening(seat, program).await;
        }
        Ok(opening.unwrap_or_else(|foul| {
            self.players[seat].result.foul = Some(foul);
            false
        }))
    }

    /// Its lines are read only while it must move, so that a seed repeats the game.
    pub async fn outside_move(&mut self, seat: usize, program: &Program) -> Result<(), Foul> {
        if let Some(foul) = self.players[seat].result.foul.take() {
            return Err(foul);
        }
        let mut deadline = Instant::now() + self.arena.patience;
        self.players[seat].is_asked = true;
        while self.players[seat].is_asked {
            let heard = self.players[seat].flush(deadline).await?.line(deadline).await;
            let line = match (heard, self.players[seat].refused.take()) {
                (Err(Foul::Hung), Some((line, code))) => {
                    return Err(Foul::HungAfterRefusal { line, code });
                }
                (heard, _) => heard?,
            };
            if asks_for_table(&line) {
                program.forget_silence(self.players[seat].process());
            }
            let refusals = self.players[seat].refusals;
            self.relay(seat, line)?;
            if self.players[seat].refusals > refusals {
                deadline = Instant::now() + self.arena.patience;
            }
        }
        Ok(())
    }

    /// Answers its lines until it asks for a table, and returns whether it did.
    async fn hear_opening(&mut self, seat: usize, program: &Program) -> Result<bool, Foul> {
        let deadline = Instant::now() + self.arena.patience;
        for heard in 0.. {
            let process = self.players[seat].flush(deadline + self.arena.patience).await?;
            let Some(line) = program.opening_line(process, heard, deadline).await? else { break };
            match verb(&line) {
                _ if asks_for_table(&line) => return Ok(true),
                // It is still at the last game's table, as far as it knows.
                Some(Verb::Leave | Verb::Start | Verb::Ready) if process.has_played => {
                    self.run(
                        Input::Client(conn(seat), ClientInput::Command(Box::new(Command::Ping))),
                        None,
                    );
                }
                _ => self.relay(seat, line)?,
            }
        }
        Ok(false)
    }

    fn relay(&mut self, seat: usize, line: String) -> Result<(), Foul> {
        let input = match verb(&line) {
            Some(Verb::Quit) => return Err(Foul::Exited("it sent quit".to_owned())),
            Some(Verb::Hint | Verb::Auto) => ClientInput::Garbled(Refusal::Rated),
            Some(
                sets @ (Verb::Json
                | Verb::Name
                | Verb::English
                | Verb::Simplified
                | Verb::Traditional),
            ) => {
                let settings = &mut self.players[seat].process().settings;
                settings.retain(|earlier| verb(earlier) != Some(sets));
                settings.push(line.clone());
                ClientInput::Line(line.clone())
            }
            _ => ClientInput::Line(line.clone()),
        };
        let refusal = self.run(Input::Client(conn(seat), input), None);
        let kept_line: String = line.chars().take(LINE_KEPT).collect();
        self.players[seat].refused = refusal.as_ref().map(|it| (kept_line.clone(), it.code()));
        let Some(refusal) =
            refusal.filter(|it| NONSENSE.contains(&it.code()) && !asks_for_table(&line))
        else {
            return Ok(());
        };
        self.players[seat].refusals += 1;
        if self.players[seat].refusals <= self.arena.refusals {
            return Ok(());
        }
        let text = if let Refusal::Illegal(why) = &refusal { why.0.get(Lang::En) } else { "" };
        Err(Foul::Refused { line: kept_line, code: refusal.code(), text: text.to_owned() })
    }
}

fn verb(line: &str) -> Option<Verb> {
    command::parse::<GameKind>(line).ok().map(|parsed| parsed.verb)
}

fn asks_for_table(line: &str) -> bool {
    matches!(verb(line), Some(Verb::Play | Verb::Solo | Verb::Create | Verb::Join))
}
