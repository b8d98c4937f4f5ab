//! Who is reading, and what the seats are called.

use std::fmt::Display;

use super::{Seat, Seats};
use crate::text::untrusted::Name;
use crate::text::{Lang, Tint, Voice, tr};

/// Who sits in a seat, as everyone may know it.
#[derive(Clone, Debug)]
pub struct Sitter {
    pub name: Name,
    pub bot: bool,
}

pub struct Reader<'a> {
    pub voice: Voice,
    pub sitters: &'a [Sitter],
    pub you: Seats,
}

impl Reader<'_> {
    pub fn lang(&self) -> Lang {
        self.voice.lang
    }

    pub fn paint(&self, tint: Tint, text: impl Display) -> String {
        self.voice.paint(tint, text)
    }

    /// `@name`, in bold when it is the reader's own.
    pub fn name(&self, seat: Seat) -> String {
        let name = format!("@{}", self.sitters[seat.index()].name);
        if self.you.contains(seat) { self.paint(Tint::Bold, name) } else { name }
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
