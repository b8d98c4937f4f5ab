//! A client sends a character, then a room, then cards.

use super::elegy;
use crate::command::{Command, GameWords, Lexer, Setting, Words};
use crate::engine::{ClientInput, Refusal, SeekRequest, TableNumber};
use crate::games::{GameKind, ParsedMove};
use crate::limits;
use crate::text::Phrase;

const BAD_CHARACTER: Phrase = Phrase::same("請選擇角色，編號是1到10。");
const BAD_ROOM: Phrase = Phrase::same("請輸入1到99999的房號，或輸入 n 建立房間。");
const BAD_CARD: Phrase = Phrase::same("請輸入卡片編號；0是不出牌，surrender 是投降。");

#[derive(Default)]
pub struct DuelInput {
    character: Option<u32>,
    is_elegy: bool,
}

impl DuelInput {
    pub fn for_elegy() -> Self {
        DuelInput { character: None, is_elegy: true }
    }

    /// `None` for a line that needs nothing of the engine.
    pub fn read(&mut self, line: &str, is_seated: bool) -> Option<ClientInput> {
        let game = *GameKind::all().iter().find(|game| game.name() == "duel")?;
        let refuse = |why: Phrase| Some(ClientInput::Garbled(Refusal::MalformedMove(why.into())));
        let is = |word| Lexer::new(line).is_one_of(Words(word, "", ""));
        let number = |highest| {
            Lexer::new(line).whole(Lexer::number).filter(|number| (1..=highest).contains(number))
        };
        match self.character {
            _ if line.trim().is_empty() => None,
            None => {
                self.character = number(game.about().characters.len() as u32);
                self.character.map_or(refuse(BAD_CHARACTER), |_| None)
            }
            Some(character) if !is_seated => {
                let number = number(limits::TABLE_NUMBERS).map(TableNumber);
                if number.is_none()
                    && !is("n")
                    && !(self.is_elegy && Lexer::new(line).whole(Lexer::number) == Some(0))
                {
                    return refuse(BAD_ROOM);
                }
                let setting = |key: &str, value| Setting { key: key.to_owned(), value };
                let own = vec![setting("character", character.to_string())];
                let if_new = Vec::from_iter(
                    self.is_elegy.then(|| setting("turn", elegy::TURN_SECONDS.to_string())),
                );
                Some(ClientInput::Seek(Box::new(SeekRequest {
                    game,
                    number,
                    takes_any: self.is_elegy,
                    least_turn_seconds: if self.is_elegy { elegy::TURN_SECONDS } else { 0 },
                    own,
                    if_new,
                })))
            }
            Some(_) if is("surrender") => Some(ClientInput::Command(Box::new(Command::Resign))),
            Some(_) if matches!(game.parse(Lexer::new(line)), ParsedMove::Move(_)) => {
                let id = Lexer::new(line)
                    .whole(Lexer::number)
                    .filter(|_| self.is_elegy)
                    .map(|id| id.to_string());
                Some(ClientInput::Line(id.as_deref().map_or(line, elegy::card).to_owned()))
            }
            Some(_) => refuse(BAD_CARD),
        }
    }
}
