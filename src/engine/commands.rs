//! Sends each general command to the code that carries it out.

use super::lines::Answer;
use super::questions::Question;
use super::table::{Opening, Request};
use super::{CloseReason, Engine, Job, Mode, PlayerId, Query, Refusal, Reply};
use crate::command::Command;
use crate::games::GameKind;

impl Engine {
    pub(super) fn run(&mut self, id: PlayerId, command: Command<GameKind>) -> Answer {
        let game_here = self.listing_of(id).map(|listing| listing.game);
        match command {
            Command::Help(topic) => {
                Ok(Reply::Help { topic, place: self.place(id), game: game_here })
            }
            Command::Rules(game) => Ok(game.or(game_here).map_or(Reply::Menu, Reply::Rules)),
            Command::Bar => Ok(Reply::Menu),
            Command::Ping => Ok(Reply::Pong),
            Command::Rooms { page } => Ok(Reply::Rooms(self.lobby.rooms(page))),
            Command::Who { page } => Ok(Reply::Who(self.players.who(page))),

            Command::Language(lang) => {
                self.players.edit(id).lang = Some(lang);
                Ok(Reply::Language)
            }
            Command::Color(on) => {
                self.players.edit(id).color = Some(on);
                Ok(Reply::Color(on))
            }
            Command::Charset(charset) => Ok(Reply::Charset(charset)),
            Command::Telnet => Ok(Reply::Telnet),
            Command::Json { narrated } => {
                self.set_mode(id, Mode::Json { narrated });
                Ok(Reply::Json { name: self.players[id].name.clone(), token: self.token(id) })
            }
            Command::Text => {
                self.set_mode(id, Mode::Text);
                Ok(Reply::Text)
            }
            Command::Name(name) => self.rename(id, &name),
            Command::Resume(token) => self.resume(id, token),
            Command::Quit => {
                self.expel(id, CloseReason::Quit);
                Ok(Reply::Done)
            }

            Command::Register { name, password } => self.register(id, &name, &password),
            Command::Login { name, password } => self.login(id, &name, &password),
            Command::Password { old, new } => self.change_password(id, &old, &new),
            Command::Logout { everywhere } => self.logout(id, everywhere),
            Command::Top { game, page } => self.top(game.or(game_here), page),
            Command::Stats(name) => self.stats(id, name.as_deref()),
            Command::History { page } => {
                self.defer(Job::Query(Query::History { player: id, page }))
            }
            Command::Replay { id: game, page } => {
                self.defer(Job::Query(Query::Replay { id: game, reader: id, page }))
            }

            Command::Open { game, settings } => self.open_table(id, game, &settings, Opening::Wait),
            Command::Solo { game, level, settings } => {
                self.open_table(id, game, &settings, Opening::WithBots(level))
            }
            Command::Play(game) => self.quick_match(id, game),
            Command::Join { room, settings } => self.join(id, room, &settings),
            Command::Watch { room, settings } => self.enter(id, room, &settings, true),
            Command::Leave => {
                let confirmed = !self.players[id].reads_text();
                let reply = self.ask_table(id, Request::Leave { confirmed })?;
                if matches!(reply, Reply::ConfirmLeave) {
                    self.players[id].question = Some(Box::new(Question::ReallyLeave));
                }
                Ok(reply)
            }

            Command::Look if game_here.is_none() => Ok(Reply::Rooms(self.lobby.rooms(1))),
            Command::Look => self.ask_table(id, Request::Look(None)),
            Command::Bot(level) => self.ask_table(id, Request::AddBot(level)),
            Command::Kick(name) => self.ask_table(id, Request::Kick(name)),
            Command::Salt(text) => self.salt(id, &text),
            Command::Start => self.ask_table(id, Request::Start),
            Command::Continue => Err(Refusal::NoGameRunning(self.place(id))),
            Command::Hint => self.ask_table(id, Request::Hint(None)),
            Command::Auto(on) => self.ask_table(id, Request::Auto(on)),
            Command::Resign => self.ask_table(id, Request::Resign),

            Command::Say(text) => self.say(id, &text),
            Command::Tell { to, text } => self.tell(id, &to, &text),
            Command::Ignore(name) => self.set_ignored(id, &name, true),
            Command::Unignore(name) => self.set_ignored(id, &name, false),
        }
    }
}
