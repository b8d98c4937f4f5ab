//! The line that is being typed.

use unicode_segmentation::UnicodeSegmentation;

use super::keys::Reach;
use crate::command::secret_start;
use crate::games::{GameKind, table_options};
use crate::limits;

#[derive(Default)]
pub struct Line {
    text: String,
    cursor: usize,
    /// What has been masked stays so, however the command before it is edited.
    masked_from: Option<usize>,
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

    /// Returns where the masked part begins. `None` if the line has no place for a secret.
    pub fn mask(&mut self) -> Option<usize> {
        let found = secret_start::<GameKind>(&self.text, table_options::PASSWORD.key);
        let has_begun = |&start: &usize| !self.text[start..].trim().is_empty();
        self.masked_from = self.masked_from.into_iter().chain(found).filter(has_begun).min();
        self.masked_from.or(found)
    }

    fn replace(&mut self, from: usize, to: usize, text: &str) {
        if self.text.len() - (to - from) + text.len() > limits::LINE_BYTES {
            self.has_overflowed = true;
            return;
        }
        self.masked_from = self.masked_from.map(|start| {
            if start <= from { start } else { start.max(to) - (to - from) + text.len() }
        });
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
