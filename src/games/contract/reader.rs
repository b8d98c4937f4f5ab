//! Who is reading, and what the seats are called.

use serde::{Deserialize, Serialize};

use super::{Seat, Seats};
use crate::command::Level;
use crate::text::untrusted::Name;
use crate::text::{Lang, Phrase, Tint, Voice, tr};

/// Who sits in a seat, as everyone may know it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Occupant {
    pub name: Name,
    pub bot: bool,
    /// Of a house bot at a table. Records do not keep it.
    pub level: Option<Level>,
    /// Its place among the game's characters, while a game that has them is running.
    pub character: Option<usize>,
}

pub struct Reader<'a> {
    pub voice: Voice,
    pub occupants: &'a [Occupant],
    pub characters: &'static [Phrase],
    pub you: Seats,
}

impl Reader<'_> {
    pub fn lang(&self) -> Lang {
        self.voice.lang
    }

    pub fn paint(&self, tint: Tint, text: impl Into<String>) -> String {
        self.voice.paint(tint, text)
    }

    /// `@name`, in bold when it is the reader's own, and after its character if it has one.
    pub fn name(&self, seat: Seat) -> String {
        let name = ["@", self.occupants[seat.index()].name.as_str()].concat();
        let name = if self.you.contains(seat) { self.paint(Tint::Bold, name) } else { name };
        match self.character(seat) {
            none if none.is_empty() => name,
            character => tr!(
                self.lang(),
                "{character} ({name})",
                "{character}（{name}）",
                "{character}（{name}）"
            ),
        }
    }

    /// The second player to take a character gets a 2 after its name.
    pub fn character(&self, seat: Seat) -> String {
        let Some(character) = self.occupants[seat.index()].character else { return String::new() };
        let is_twin = self.occupants[..seat.index()]
            .iter()
            .any(|earlier| earlier.character == Some(character));
        let name = self.characters.get(character).map_or("", |name| name.get(self.lang()));
        format!("{name}{}", if is_twin { "2" } else { "" })
    }

    pub fn your_turn(&self) -> String {
        self.paint(Tint::Yellow, tr!(self.lang(), "Your turn.", "轮到你了。", "輪到你了。"))
    }

    /// Whose turn it is, unless it is the reader's: their prompt says so.
    pub fn and_turn_of(&self, sentence: String, seat: Seat) -> String {
        if self.you.contains(seat) {
            return sentence;
        }
        let name = self.name(seat);
        let turn = tr!(self.lang(), "Over to {name}.", "轮到{name}。", "輪到{name}。");
        self.lang().then(&sentence, &turn)
    }
}
