//! Decides what a line is (an answer, a move or a command) and gives it exactly one reply.

use super::players::Question;
use super::table::Request;
use super::{Aside, ConnId, Effect, Engine, Message, Mode, PlayerId, Refusal, Reply, State};
use crate::command::{self, Command, GameWords, Lexer, ParseError, Place};
use crate::games::{Kind, Parsed};
use crate::text::Lang;

pub(super) type Answer = Result<Reply, Refusal>;

impl Engine {
    /// Whether the line looks like a move that is being waited for, which no rate limit may delay.
    pub fn awaits(&self, conn: ConnId, line: &str) -> bool {
        let prompted = self.players.on(conn).filter(|&id| self.players[id].open_prompt.is_some());
        let Some(game) = prompted.and_then(|id| self.running_game(id)) else { return false };
        let (_, line) = split_prompt_id(line);
        matches!(game.parse(Lexer::new(line)), Parsed::Move(_))
            || command::parse::<Kind>(line).is_ok_and(|parsed| parsed.command == Command::Continue)
    }

    /// Runs a line, and puts its reply ahead of the messages that it caused.
    pub(super) fn answer(
        &mut self,
        conn: ConnId,
        run: impl FnOnce(&mut Self, PlayerId) -> Option<Answer>,
    ) {
        let Some(id) = self.players.on(conn) else { return };
        let Some(link_before) = self.players[id].link else { return };
        let first_effect = self.effects.len();
        let Some(answer) = run(self, id) else { return };

        // `resume` changes whose connection this is, and `quit` ends it.
        let player = &self.players[self.players.on(conn).unwrap_or(id)];
        let link = match answer {
            Ok(Reply::Text) => link_before,
            _ => player.link.unwrap_or(link_before),
        };
        let message = match answer {
            Ok(reply) => Message::Ok(reply),
            Err(refusal) => Message::Error { refusal, open: player.open_prompt.clone() },
        };
        let aside_first = matches!(
            self.effects.get(first_effect),
            Some(Effect::Send { message: Message::Aside(Aside::LanguageGuessed), .. })
        );
        self.effects.insert(
            first_effect + usize::from(aside_first),
            Effect::Send { conn, style: player.style(link), message },
        );
    }

    /// `None` for a line that needs no reply.
    pub(super) fn line(&mut self, id: PlayerId, line: &str) -> Option<Answer> {
        let in_text = self.players[id].link.is_some_and(|link| link.mode == Mode::Text);
        if line.is_empty() || (in_text && line.trim().is_empty()) {
            return None;
        }
        // A client's keep-alive is no answer to a question, and must not drop it.
        if line == "ping" {
            return Some(Ok(Reply::Pong));
        }
        let answered =
            self.players[id].question.take().and_then(|asked| self.reply_to(asked, id, line));
        Some(answered.unwrap_or_else(|| self.move_or_command(id, line)))
    }

    /// `None` if the line is no answer: the question is dropped and the line runs as usual.
    fn reply_to(&mut self, question: Question, id: PlayerId, line: &str) -> Option<Answer> {
        let Question::ReallyLeave = question;
        let mut lexer = Lexer::new(line);
        let again = lexer.word(command::Verb::Leave.spec().words).then_some(true);
        Some(match again.or_else(|| lexer.yes_or_no()).filter(|_| lexer.at_end())? {
            true => self.ask_table(id, Request::Leave { confirmed: true }),
            false => Ok(Reply::Staying),
        })
    }

    fn move_or_command(&mut self, id: PlayerId, line: &str) -> Answer {
        let (prompt, line) = split_prompt_id(line);
        let game = self.running_game(id);
        match game.map(|game| game.parse(Lexer::new(line))) {
            Some(Parsed::Move(play)) => return self.play(id, Request::Move { prompt, play }),
            Some(Parsed::Malformed(why)) => return Err(Refusal::MalformedMove(why)),
            Some(Parsed::Foreign) | None => {}
        }
        let parsed = command::parse::<Kind>(line).map_err(|error| match error {
            ParseError::BadArgument(verb) => Refusal::BadArgument(verb),
            ParseError::Unknown { .. } if game.is_none() && is_some_move(line) => {
                Refusal::NoGameRunning(self.place(id))
            }
            ParseError::Unknown { nearest } => Refusal::Unknown { nearest },
        })?;
        let command = match parsed.command {
            Command::Continue if game.is_some() => {
                return self.play(id, Request::Continue { prompt });
            }
            Command::Continue => Command::Continue,
            _ if prompt.is_some() => return Err(Refusal::OnlyMovesTakeIds),
            // At a running table `dice` and `cards` ask to see them.
            Command::Open { .. } if game.is_some() && parsed.bare_game.is_some() => {
                return self.ask_table(id, Request::Look);
            }
            command => command,
        };
        if !matches!(command, Command::Language(_) | Command::Resume(_)) {
            self.guess_language(id, parsed.lang);
        }
        let place = self.place(id);
        if !parsed.verb.spec().allowed.contains(&place) {
            return Err(Refusal::NotHere(parsed.verb, place));
        }
        self.run(id, command)
    }

    fn play(&mut self, id: PlayerId, request: Request) -> Answer {
        self.ask_table(id, request).inspect(|_| self.moves_accepted += 1)
    }

    pub(super) fn guess_language(&mut self, id: PlayerId, shown: Option<Lang>) {
        if self.players[id].lang.is_none() && shown.is_some() {
            self.players[id].lang = shown;
            self.send(id, Message::Aside(Aside::LanguageGuessed));
        }
    }

    pub(super) fn place(&self, id: PlayerId) -> Place {
        match self.players[id].spot {
            None => Place::Lobby,
            Some(spot) if spot.watching => Place::Watching,
            Some(_) if self.running_game(id).is_some() => Place::Playing,
            Some(_) => Place::Waiting,
        }
    }

    pub(super) fn running_game(&self, id: PlayerId) -> Option<Kind> {
        self.listing_of(id)
            .filter(|listing| listing.state == State::Playing)
            .map(|listing| listing.game)
    }
}

fn is_some_move(line: &str) -> bool {
    Kind::all().iter().any(|game| matches!(game.parse(Lexer::new(line)), Parsed::Move(_)))
}

/// Splits `@ID MOVE`.
fn split_prompt_id(line: &str) -> (Option<u64>, &str) {
    let split = line.trim_start().strip_prefix('@').and_then(|rest| rest.split_once(' '));
    match split.and_then(|(id, rest)| Some((id.parse().ok()?, rest))) {
        Some((id, rest)) => (Some(id), rest),
        None => (None, line),
    }
}
