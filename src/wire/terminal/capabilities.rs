//! What is known of the peer's terminal, and how text is read from it and written to it.

use super::editing::edit;
use super::telnet::Learned;
use crate::engine::{Mode, Refusal, Style};
use crate::games::is_understood;
use crate::text::{Charset, Lang, wrap};

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
/// A narrower window is taken for a mistake: 0 means unknown, and the board needs 30.
const FEWEST_COLUMNS: u16 = 20;

/// Who named the charset. A later source outranks an earlier one.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Source {
    #[default]
    Guess,
    Negotiation,
    Player,
}

#[derive(Default)]
pub struct Terminal {
    charset: Charset,
    source: Source,
    columns: Option<u16>,
    lacks_colour: bool,
}

impl Terminal {
    pub fn learn(&mut self, learned: &Learned) {
        match *learned {
            Learned::Columns(columns) => {
                self.columns = Some(columns).filter(|&columns| columns >= FEWEST_COLUMNS)
            }
            Learned::Colour(has_colour) => self.lacks_colour = !has_colour,
            Learned::Charset(charset) => self.set_charset(charset, Source::Negotiation),
        }
    }

    pub fn set_charset(&mut self, charset: Charset, source: Source) {
        if source >= self.source {
            (self.charset, self.source) = (charset, source);
        }
    }

    pub fn read(&mut self, bytes: &[u8], mode: Mode) -> Result<String, Refusal> {
        if mode == Mode::Text && self.source == Source::Guess && !bytes.is_ascii() {
            self.charset = self.guess(bytes).unwrap_or(self.charset);
        }
        let charset = if mode == Mode::Text { self.charset } else { Charset::Utf8 };
        Some(decode(bytes, charset))
            .filter(|line| is_whole(line))
            .ok_or(Refusal::Undecodable(charset))
    }

    /// What the player has not chosen is settled by what the terminal can show.
    pub fn adapt(&self, style: Style) -> Style {
        let needs_traditional = self.charset == Charset::Big5
            && style.mode == Mode::Text
            && style.lang != Some(Lang::En);
        Style {
            lang: if needs_traditional { Some(Lang::Tw) } else { style.lang },
            color: style.color.or(Some(!self.lacks_colour)),
            ..style
        }
    }

    pub fn write(&self, text: &str, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.charset.encode(text));
    }

    /// `indent` begins every row after the first, if the window is too narrow for one.
    pub fn write_line(&self, line: &str, indent: &str, out: &mut Vec<u8>) {
        match self.columns {
            // A full row makes some terminals wrap by themselves.
            Some(columns) => self.write(
                &wrap(line, usize::from(columns) - 1, indent, self.charset).join("\r\n"),
                out,
            ),
            None => self.write(line, out),
        }
        out.extend_from_slice(b"\r\n");
    }

    /// Validity cannot tell charsets apart, since most GBK is valid Big5 and some is valid UTF-8.
    /// Known commands can.
    fn guess(&self, bytes: &[u8]) -> Option<Charset> {
        if is_understood(&decode(bytes, self.charset)) {
            return None;
        }
        let mut fitting = Charset::GUESSABLE.into_iter().filter(|&charset| {
            let line = decode(bytes, charset);
            is_whole(&line) && is_understood(&line)
        });
        fitting.next().filter(|_| fitting.next().is_none())
    }
}

/// Decoding comes first: GBK and Big5 have trail bytes that look like letters.
fn decode(bytes: &[u8], charset: Charset) -> String {
    edit(&charset.decode(bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes)))
}

fn is_whole(line: &str) -> bool {
    !line.contains(char::REPLACEMENT_CHARACTER)
}
