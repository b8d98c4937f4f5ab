//! The main protocol on a terminal that sends keys and not lines: output scrolls above a line editor.
//!
//! It reads no clock and no socket. Keys, ticks and messages go in, and bytes come out.

mod completion;
mod foot;
mod history;
mod key_codec;
mod keys;
mod line;
mod surroundings;

pub use key_codec::KeyCodec;

use super::frame::WindowSize;
use super::json;
use super::narration;
use super::terminal::{BELL, indent_of};
use crate::command::Place;
use crate::engine::{ClientInput, Message, Mode, Refusal, Reply, Style, Tip};
use crate::text::{Charset, Lang, pad, width, wrap};
use completion::{Completion, complete};
use foot::{Foot, Rows};
use history::History;
use keys::{Key, KeyDecoder, Reach};
use line::Line;
use surroundings::Surroundings;

const CLEAR_SCREEN: &[u8] = b"\x1b[H\x1b[2J";
const MOST_CHOICES_SHOWN: usize = 60;

#[derive(Default)]
pub struct Console {
    size: WindowSize,
    decoder: KeyDecoder,
    line: Line,
    erased: String,
    history: History,
    around: Surroundings,
    foot: Foot,
    /// Of the last message. There is no foot before the first, or after a goodbye.
    style: Option<Style>,
}

impl Console {
    /// The bytes hold at most one key that ends a line, as their last.
    pub fn press(&mut self, bytes: &[u8], place: Place, out: &mut Vec<u8>) -> Option<ClientInput> {
        let keys = self.decoder.decode(bytes);
        let mut input = None;
        for (count, &key) in (1..).zip(&keys) {
            match key {
                Key::Enter => input = Some(self.enter(out)),
                Key::EndOfInput if self.line.text().is_empty() => input = Some(ClientInput::End),
                Key::Tab => self.tab(place, matches!(keys.get(count), Some(Key::Char(_))), out),
                Key::ClearScreen => {
                    self.foot.erase(out);
                    out.extend_from_slice(CLEAR_SCREEN);
                }
                _ => self.edit(key),
            }
        }
        if input.is_none() && !keys.is_empty() {
            self.redraw(out);
        }
        input
    }

    pub fn resize(&mut self, size: WindowSize, out: &mut Vec<u8>) {
        self.size = size;
        self.redraw(out);
    }

    /// A second has passed.
    pub fn tick(&mut self, out: &mut Vec<u8>) {
        self.decoder.forget_lone_escape();
        if let Some(seconds @ 1..) = &mut self.around.turn.seconds {
            *seconds -= 1;
            self.redraw(out);
        }
    }

    pub fn show(&mut self, message: &Message, style: Style, out: &mut Vec<u8>) {
        match message {
            Message::Tip(Tip::Bell) => return out.push(BELL),
            Message::Ok(Reply::Charset(charset)) if *charset != Charset::Utf8 => {
                return self.show(&Message::Ok(Reply::Charset(Charset::Utf8)), style, out);
            }
            _ => {}
        }
        self.around.note(message);
        self.style = Some(style).filter(|_| !matches!(message, Message::Goodbye(_)));
        self.foot.erase(out);
        if let Mode::Json { narrated, .. } = style.mode {
            let mut line = Vec::new();
            json::write(message, style, narrated, &mut line);
            out.extend_from_slice(String::from_utf8_lossy(&line).replace('\n', "\r\n").as_bytes());
        }
        if style.mode == Mode::Text || json::switches_to_text(message) {
            for line in narration::narrate(message, Style { mode: Mode::Text, ..style }).lines() {
                self.print(line, indent_of(message), out);
            }
        }
    }

    /// Ends a batch of output.
    pub fn finish(&mut self, out: &mut Vec<u8>) {
        if !self.foot.is_drawn() {
            self.redraw(out);
        }
    }

    fn edit(&mut self, key: Key) {
        let line = &mut self.line;
        match key {
            Key::Char(c) => line.insert(c.encode_utf8(&mut [0; 4])),
            Key::Move(reach) => line.go(reach),
            Key::Erase(reach @ (Reach::Left | Reach::Right)) => drop(line.erase(reach)),
            Key::EndOfInput => drop(line.erase(Reach::Right)),
            Key::Erase(reach) => {
                let is_secret = self.masked_from().is_some();
                let erased = self.line.erase(reach);
                if !is_secret && !erased.is_empty() {
                    self.erased = erased;
                }
            }
            Key::Yank => line.insert(&self.erased),
            Key::Transpose => line.transpose(),
            Key::Older => self.history.older(line),
            Key::Newer => self.history.newer(line),
            Key::Cancel => {
                *line = Line::default();
                self.history.stop_browsing();
            }
            Key::Enter | Key::Tab | Key::ClearScreen => {}
        }
    }

    /// The line stays on the screen, as it would at a shell.
    fn enter(&mut self, out: &mut Vec<u8>) -> ClientInput {
        self.foot.erase(out);
        out.extend_from_slice((self.rows().rows.join("\r\n") + "\r\n").as_bytes());
        let is_secret = self.masked_from().is_some();
        let line = std::mem::take(&mut self.line);
        self.around.is_asked_for_password = false;
        self.history.stop_browsing();
        if !is_secret {
            self.history.add(line.text());
        }
        if line.has_overflowed {
            ClientInput::Garbled(Refusal::LineTooLong)
        } else if line.text().contains(char::REPLACEMENT_CHARACTER) {
            ClientInput::Garbled(Refusal::Undecodable(Charset::Utf8))
        } else {
            ClientInput::Line(line.text().to_owned())
        }
    }

    /// A tab with more right behind it was pasted, and is a space unless it completes a word.
    fn tab(&mut self, place: Place, is_pasted: bool, out: &mut Vec<u8>) {
        let is_secret = self.masked_from().is_some_and(|start| start < self.line.text().len());
        let (typed, lang) = (self.line.before_cursor(), self.style.and_then(|style| style.lang));
        let completion = if is_secret {
            Completion::None
        } else {
            complete(typed, place, lang.unwrap_or(Lang::En), &self.around)
        };
        match completion {
            Completion::Whole(line) if !(is_pasted && typed.is_empty()) => {
                self.line.replace_before_cursor(&line)
            }
            _ if is_pasted => self.line.insert(" "),
            Completion::Whole(line) | Completion::Longer(line) => {
                self.line.replace_before_cursor(&line)
            }
            Completion::Choices(choices) => self.list(&choices, out),
            Completion::None => {}
        }
    }

    fn list(&mut self, choices: &[String], out: &mut Vec<u8>) {
        self.foot.erase(out);
        let (shown, left_out) = choices.split_at(choices.len().min(MOST_CHOICES_SHOWN));
        let cell = shown.iter().map(|choice| width(choice) + 2).max().unwrap_or(1);
        for row in shown.chunks(((self.size.columns() - 1) / cell).max(1)) {
            self.print(&row.iter().map(|choice| pad(choice, cell)).collect::<String>(), "", out);
        }
        if !left_out.is_empty() {
            self.print(&format!("(+{})", left_out.len()), "", out);
        }
    }

    fn print(&self, line: &str, indent: &str, out: &mut Vec<u8>) {
        let rows = wrap(line, self.size.columns() - 1, indent, Charset::Utf8);
        out.extend_from_slice((rows.join("\r\n") + "\r\n").as_bytes());
    }

    fn redraw(&mut self, out: &mut Vec<u8>) {
        let Some(style) = self.style else { return };
        let (around, columns) = (&self.around, self.size.columns() - 1);
        let status =
            narration::status_line(around.table.as_ref(), around.turn, style.lang, columns);
        let mut status = wrap(&status, columns, "", Charset::Utf8).swap_remove(0);
        if style.color != Some(false) {
            status = format!("\x1b[7m{status}\x1b[0m");
        }
        let rows = self.rows();
        self.foot.draw(&rows, &status, self.size, out);
    }

    fn rows(&mut self) -> Rows {
        let marker = match (&self.around.prompt, &self.around.table, self.style) {
            (Some(prompt), Some(table), Some(style)) => narration::marker(prompt, table, style),
            _ => "> ".to_owned(),
        };
        let masked_from = marker.len() + self.masked_from().unwrap_or(self.line.text().len());
        let cursor = marker.len() + self.line.before_cursor().len();
        Rows::new(&(marker + self.line.text()), cursor, masked_from, self.size)
    }

    fn masked_from(&mut self) -> Option<usize> {
        if self.around.is_asked_for_password { Some(0) } else { self.line.mask() }
    }
}
