//! The line that is being typed.

use unicode_segmentation::UnicodeSegmentation;

use super::keys::Reach;
use crate::command::secret_ending;
use crate::games::{GameKind, table_options};
use crate::limits;

#[derive(Default)]
pub struct Line {
    text: String,
    cursor: usize,
    /// So many bytes at the end have been masked. They stay so while what is before them is edited.
    masked: usize,
    /// Some of what was typed did not fit, so the rest must not pass for the whole.
    pub has_overflowed: bool,
}

impl Line {
    pub fn new(text: String) -> Self {
        Line { cursor: text.len(), text, ..Line::default() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn before_cursor(&self) -> &str {
        &self.text[..self.cursor]
    }

    pub fn insert(&mut self, text: &str) {
        self.replace(self.cursor, self.cursor, text);
    }

    pub fn replace_before_cursor(&mut self, text: &str) {
        self.replace(0, self.cursor, text);
    }

    pub fn go(&mut self, reach: Reach) {
        self.cursor = self.place(reach);
    }

    /// Returns what is gone.
    pub fn erase(&mut self, reach: Reach) -> String {
        let place = self.place(reach);
        let (from, to) = (place.min(self.cursor), place.max(self.cursor));
        let erased = self.text[from..to].to_owned();
        self.replace(from, to, "");
        self.has_overflowed &= !self.text.is_empty();
        erased
    }

    /// Swaps the graphemes on either side of the cursor, or the last two.
    pub fn transpose(&mut self) {
        if self.cursor == self.text.len() {
            self.go(Reach::Left);
        }
        let moved = self.erase(Reach::Left);
        self.go(Reach::Right);
        self.insert(&moved);
    }

    /// Returns where the masked part begins, which is at the end if there is none.
    pub fn mask(&mut self) -> usize {
        let found = secret_ending::<GameKind>(&self.text, table_options::PASSWORD.key);
        self.masked = self.masked.max(found);
        self.text.len() - self.masked
    }

    fn replace(&mut self, from: usize, to: usize, text: &str) {
        if self.text.len() - (to - from) + text.len() > limits::LINE_BYTES {
            self.has_overflowed = true;
            return;
        }
        self.masked = self.masked.min(self.text.len() - to);
        self.text.replace_range(from..to, text);
        self.cursor = from + text.len();
    }

    fn place(&self, reach: Reach) -> usize {
        let (before, after) = self.text.split_at(self.cursor);
        let in_word = |c: char| !c.is_whitespace();
        match reach {
            Reach::Left => self.cursor - before.graphemes(true).next_back().map_or(0, str::len),
            Reach::Right => self.cursor + after.graphemes(true).next().map_or(0, str::len),
            Reach::WordLeft => before.trim_end().trim_end_matches(in_word).len(),
            Reach::WordRight => {
                self.text.len() - after.trim_start().trim_start_matches(in_word).len()
            }
            Reach::Start => 0,
            Reach::End => self.text.len(),
        }
    }
}
