//! The questions that text mode asks outside a game's own prompts.

use super::lines::Answer;
use super::table::{Opening, Request};
use super::{Engine, Message, PlayerId, Refusal, Reply, Tip};
use crate::command::{self, Lexer, Setting, Verb, Words};
use crate::games::{GameKind, Options};

/// Answered by the next line.
pub enum Question {
    ReallyLeave,
    /// The next of a game's set-up questions, after those already answered.
    SetUp {
        game: GameKind,
        answers: Vec<Setting>,
    },
}

impl Engine {
    /// `None` if the line is no answer, and should run as usual.
    pub(super) fn reply_to(
        &mut self,
        question: Question,
        id: PlayerId,
        line: &str,
    ) -> Option<Answer> {
        let mut lexer = Lexer::new(line);
        let leaves = (lexer.word(Verb::Leave.spec().words)
            || lexer.word(Words("cancel", "取消", "取消")))
            && lexer.at_end();
        match question {
            Question::ReallyLeave => {
                let mut lexer = Lexer::new(line);
                let again = lexer.word(Verb::Leave.spec().words).then_some(true);
                Some(match again.or_else(|| lexer.yes_or_no()).filter(|_| lexer.at_end())? {
                    true => self.ask_table(id, Request::Leave { confirmed: true }),
                    false => Ok(Reply::Staying),
                })
            }
            Question::SetUp { .. } if leaves => Some(Ok(Reply::Cancelled)),
            Question::SetUp { game, answers } => Some(self.set_up(id, game, answers, line)),
        }
    }

    /// Asks the next question, or starts the game when there are no more.
    pub(super) fn interview(
        &mut self,
        id: PlayerId,
        game: GameKind,
        answers: Vec<Setting>,
    ) -> Answer {
        let Some(&(_, question)) = game.about().questions.get(answers.len()) else {
            return self.open_table(id, game, &answers, Opening::AtOnce);
        };
        self.players[id].question = Some(Box::new(Question::SetUp { game, answers }));
        self.send(id, Message::Tip(Tip::Question(question)));
        Ok(Reply::Done)
    }

    fn set_up(
        &mut self,
        id: PlayerId,
        game: GameKind,
        mut answers: Vec<Setting>,
        line: &str,
    ) -> Answer {
        let (spec, _) = game.about().questions[answers.len()];
        let default = Options::default().get(spec).filter(|_| line.trim().is_empty());
        let value = default.map_or_else(|| line.to_owned(), |value| value.to_string());
        let answer = [Setting { key: spec.name().to_owned(), value }];
        let room_before = self.players[id].spot.map(|spot| spot.room);
        let reply = match Options::parse(&answer, &[spec]) {
            Ok(_) => {
                answers.extend(answer);
                return self.interview(id, game, answers);
            }
            Err(_) if command::parse::<GameKind>(line).is_ok() => self.move_or_command(id, line),
            Err(_) => Err(Refusal::BadAnswer(spec)),
        };
        let player = &self.players[id];
        let still_here = player.reads_text() && player.spot.map(|spot| spot.room) == room_before;
        if still_here && player.question.is_none() {
            self.interview(id, game, answers)?;
        }
        reply
    }
}
