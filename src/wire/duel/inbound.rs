//! A client sends a character, then a room, then cards.

use super::elegy;
use crate::command::{GameWords, Lexer, Setting, Words};
use crate::engine::{ConnId, Input, Refusal, SeekRequest, TableNumber};
use crate::games::{GameKind, ParsedMove};
use crate::text::Phrase;

const HIGHEST_ROOM: TableNumber = 99_999;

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
    pub fn read(&mut self, conn: ConnId, line: &str, is_seated: bool) -> Option<Input> {
        let game = *GameKind::all().iter().find(|game| game.name() == "duel")?;
        let refuse = |why| Some(Input::Garbled(conn, Refusal::MalformedMove(why)));
        let is =
            |word| whole(line, |lexer| lexer.word(Words(word, "", "")).then_some(())).is_some();
        let number =
            |highest| whole(line, Lexer::number).filter(|number| (1..=highest).contains(number));
        match self.character {
            _ if line.trim().is_empty() => None,
            None => {
                self.character = number(game.about().characters.len() as u32);
                self.character.map_or(refuse(BAD_CHARACTER), |_| None)
            }
            Some(character) if !is_seated => {
                let room = number(HIGHEST_ROOM);
                if room.is_none() && !is("n") {
                    return refuse(BAD_ROOM);
                }
                let setting = |key: &str, value| Setting { key: key.to_owned(), value };
                let own = vec![setting("character", character.to_string())];
                let if_new = Vec::from_iter(
                    self.is_elegy.then(|| setting("turn", elegy::TURN_SECONDS.to_owned())),
                );
                Some(Input::Seek(
                    conn,
                    SeekRequest { game, room, takes_any: self.is_elegy, own, if_new },
                ))
            }
            Some(_) if is("surrender") => Some(Input::Line(conn, "resign".to_owned())),
            Some(_) if matches!(game.parse(Lexer::new(line)), ParsedMove::Move(_)) => {
                let id =
                    whole(line, Lexer::number).filter(|_| self.is_elegy).map(|id| id.to_string());
                Some(Input::Line(conn, id.as_deref().map_or(line, elegy::card).to_owned()))
            }
            Some(_) => refuse(BAD_CARD),
        }
    }
}

/// The lexer drops the JSON quotes that a value may come in.
fn whole<'a, T>(line: &'a str, read: impl FnOnce(&mut Lexer<'a>) -> Option<T>) -> Option<T> {
    let mut lexer = Lexer::new(line);
    read(&mut lexer).filter(|_| lexer.at_end())
}
