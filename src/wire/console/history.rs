//! The lines that were typed before, for the up and down keys.

use std::collections::VecDeque;

use super::line::Line;
use crate::limits;

const MOST_LINES: usize = 100;

#[derive(Default)]
pub struct History {
    /// The newest is first.
    lines: VecDeque<String>,
    /// While an old line is shown: its place, and what was being typed.
    browsing: Option<(usize, Line)>,
}

impl History {
    pub fn add(&mut self, line: &str) {
        if line.trim().is_empty() || self.lines.front().is_some_and(|last| last == line) {
            return;
        }
        self.lines.push_front(line.to_owned());
        self.lines.truncate(MOST_LINES);
        while self.lines.iter().map(String::len).sum::<usize>() > limits::HISTORY_BYTES {
            self.lines.pop_back();
        }
    }

    pub fn stop_browsing(&mut self) {
        self.browsing = None;
    }

    pub fn older(&mut self, line: &mut Line) {
        let place = self.browsing.as_ref().map_or(0, |(place, _)| place + 1);
        if let Some(old) = self.lines.get(place) {
            let shown = std::mem::replace(line, Line::new(old.clone()));
            self.browsing.get_or_insert((place, shown)).0 = place;
        }
    }

    pub fn newer(&mut self, line: &mut Line) {
        match self.browsing.take() {
            Some((0, draft)) => *line = draft,
            Some((place, draft)) => {
                *line = Line::new(self.lines[place - 1].clone());
                self.browsing = Some((place - 1, draft));
            }
            None => {}
        }
    }
}
