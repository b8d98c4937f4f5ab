//! Decides what a line is (an answer, a move or a command) and gives it exactly one reply.

use super::table::Request;
use super::{ConnId, Effect, Engine, Message, Mode, PlayerId, Refusal, Reply, State, Tip};
use crate::command::{self, Command, Lexer, ParseError, Place};
use crate::games::{GameKind, ParsedMove, is_some_move};
use crate::text::Lang;

pub(super) type Answer = Result<Reply, Refusal>;

impl Engine {
    /// Runs a line, and puts its reply ahead of the messages that it caused.
    pub(super) fn answer(
        &mut self,
        conn: ConnId,
        run: impl FnOnce(&mut Self, PlayerId) -> Option<Answer>,
    ) {
        let Some(id) = self.players.on(conn) else { return };
        let Some(link_before) = self.players[id].link else { return };
        if self.players[id].spot.is_none() {
            self.settle(id);
        }
        let first_effect = self.effects.len();
        let Some(answer) = run(self, id) else { return };
        if let Some(job) = self.deferred.take() {
            return self.effects.push(Effect::Work(job));
        }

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
        // People read in the order things happened: the language chosen, the old table left.
        let reads_first = |effect: &&Effect| {
            matches!(
                effect,
                Effect::Send {
                    message: Message::Tip(Tip::LanguageGuessed) | Message::Left { .. },
                    ..
                }
            )
        };
        let skipped = match link.mode {
            Mode::Text => self.effects[first_effect..].iter().take_while(reads_first).count(),
            _ => 0,
        };
        self.effects.insert(
            first_effect + skipped,
            Effect::Send { conn, style: player.style(link), message },
        );
    }

    /// `None` for a line that needs no reply.
    pub(super) fn line(&mut self, id: PlayerId, line: &str) -> Option<Answer> {
        // A client's keep-alive is no answer to a question, and must not drop it.
        if line == "ping" {
            return Some(Ok(Reply::Pong));
        }
        let answered =
            self.players[id].question.take().and_then(|asked| self.reply_to(*asked, id, line));
        let is_blank = line.is_empty() || (self.players[id].reads_text() && line.trim().is_empty());
        answered.or_else(|| (!is_blank).then(|| self.move_or_command(id, line)))
    }

    pub(super) fn move_or_command(&mut self, id: PlayerId, line: &str) -> Answer {
        let (prompt, line) = split_prompt_id(line);
        let game = self.running_game(id);
        let in_context = self.players[id].open_prompt.as_ref().and_then(|seat_view| {
            let is_stray = || self.players[id].reads_text() && !is_command(line);
            seat_view.answer_in_context(Lexer::new(line), &is_stray)
        });
        match in_context.map(ParsedMove::Move).or_else(|| Some(game?.parse(Lexer::new(line)))) {
            Some(ParsedMove::Move(play)) => return self.play(id, Request::Move { prompt, play }),
            Some(ParsedMove::Directive(play)) => {
                return self.ask_table(id, Request::Direct { prompt, play });
            }
            Some(ParsedMove::Show(panel)) => return self.ask_table(id, Request::Look(Some(panel))),
            Some(ParsedMove::Malformed(why)) => return Err(Refusal::MalformedMove(why)),
            Some(ParsedMove::Foreign) | None => {}
        }
        let parsed = command::parse::<GameKind>(line).map_err(|error| match error {
            ParseError::BadArgument(verb) => Refusal::BadArgument(verb),
            ParseError::Unknown if game.is_none() && is_some_move(line) => {
                Refusal::NoGameRunning(self.place(id))
            }
            ParseError::Unknown => Refusal::Unknown { nearest: command::nearest::<GameKind>(line) },
        })?;
        match parsed.command {
            Command::Continue if game.is_some() => self.play(id, Request::Continue { prompt }),
            Command::Continue => self.command(id, parsed),
            _ if prompt.is_some() => Err(Refusal::OnlyMovesTakeIds),
            _ => self.command(id, parsed),
        }
    }

    fn command(&mut self, id: PlayerId, parsed: command::ParsedCommand<GameKind>) -> Answer {
        let is_bare =
            matches!(&parsed.command, Command::Open { settings, .. } if settings.is_empty());
        // At a running table `dice` and `cards` ask to see them.
        let place = self.place(id);
        if parsed.named_game.is_some() && self.running_game(id).is_some() {
            let look = is_bare.then(|| self.ask_table(id, Request::Look(None)));
            return look.unwrap_or(Err(Refusal::NotHere(parsed.verb, place)));
        }
        if !parsed.verb.spec().allowed.contains(&place) {
            return Err(Refusal::NotHere(parsed.verb, place));
        }
        // A game with set-up questions is started by its English name in every language.
        let has_questions =
            |game: &GameKind| !game.about().questions.is_empty() && parsed.lang == Some(Lang::En);
        let interviewer = parsed.named_game.filter(has_questions);
        if let Some(game) = interviewer.filter(|_| is_bare && self.players[id].reads_text()) {
            return self.interview(id, game, Vec::new());
        }
        let (lang_before, effects_before) = (self.players[id].lang, self.effects.len());
        if interviewer.is_none()
            && !matches!(
                parsed.command,
                Command::Language(_) | Command::Resume(_) | Command::Login { .. }
            )
        {
            self.guess_language(id, parsed.lang);
        }
        let effects_of_guess = effects_before..self.effects.len();
        self.run(id, parsed.command).inspect_err(|_| {
            if self.players[id].lang != lang_before {
                self.players.edit(id).lang = lang_before;
            }
            self.effects.drain(effects_of_guess);
        })
    }

    fn play(&mut self, id: PlayerId, request: Request) -> Answer {
        self.ask_table(id, request).inspect(|_| self.moves_accepted += 1)
    }

    pub(super) fn guess_language(&mut self, id: PlayerId, shown: Option<Lang>) {
        if self.players[id].lang.is_none() && shown.is_some() {
            self.players.edit(id).lang = shown;
            self.send(id, Message::Tip(Tip::LanguageGuessed));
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

    pub(super) fn running_game(&self, id: PlayerId) -> Option<GameKind> {
        self.listing_of(id)
            .filter(|listing| listing.state == State::Playing)
            .map(|listing| listing.game)
    }
}

/// Well formed or not.
fn is_command(line: &str) -> bool {
    !matches!(command::parse::<GameKind>(line), Err(ParseError::Unknown))
}

/// Splits `@ID MOVE`.
fn split_prompt_id(line: &str) -> (Option<u64>, &str) {
    let split = line.trim_start().strip_prefix('@').and_then(|rest| rest.split_once(' '));
    match split.and_then(|(id, rest)| Some((id.parse().ok()?, rest))) {
        Some((id, rest)) => (Some(id), rest),
        None => (None, line),
    }
}
