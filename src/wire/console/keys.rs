//! The keys in the bytes that a terminal sends. They may be cut anywhere.

const ESCAPE: u8 = 0x1b;

/// No key's sequence is longer. A longer one is still read to its end.
const SEQUENCE_BYTES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Char(char),
    Enter,
    Tab,
    Move(Reach),
    Erase(Reach),
    /// Puts back what was last erased by more than a character.
    Yank,
    Transpose,
    Older,
    Newer,
    Cancel,
    EndOfInput,
    ClearScreen,
}

/// A place in the line, from the cursor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reach {
    Left,
    Right,
    WordLeft,
    WordRight,
    Start,
    End,
}

#[derive(Default)]
pub struct KeyDecoder {
    /// An unfinished character or escape sequence.
    pending: Vec<u8>,
    after_cr: bool,
}

impl KeyDecoder {
    pub fn decode(&mut self, bytes: &[u8]) -> Vec<Key> {
        if !matches!(bytes.first(), Some(b'[' | b'O')) {
            self.forget_lone_escape();
        }
        bytes.iter().filter_map(|&byte| self.push(byte)).collect()
    }

    /// Esc by itself is a key that does nothing, and must not swallow the next.
    pub fn forget_lone_escape(&mut self) {
        if self.pending == [ESCAPE] {
            self.pending.clear();
        }
    }

    fn push(&mut self, byte: u8) -> Option<Key> {
        let after_cr = std::mem::replace(&mut self.after_cr, byte == b'\r');
        let mut pending = std::mem::take(&mut self.pending);
        match (&pending[..], byte) {
            ([], b'\n') if after_cr => return None,
            ([ESCAPE], b'b') => return Some(Key::Move(Reach::WordLeft)),
            ([ESCAPE], b'f') => return Some(Key::Move(Reach::WordRight)),
            ([ESCAPE], b'd') => return Some(Key::Erase(Reach::WordRight)),
            ([ESCAPE], 0x7f) => return Some(Key::Erase(Reach::WordLeft)),
            // The Linux console's function keys have a second bracket.
            ([ESCAPE], b'[' | b'O') | ([ESCAPE, b'['], b'[') | ([ESCAPE, _, ..], b' '..=b'?') => {}
            ([ESCAPE], b' '..=b'~') => return None,
            ([ESCAPE, _, parameters @ ..], b'@'..=b'~') => return special(parameters, byte),
            (_, ESCAPE) | ([ESCAPE, ..], 0x80..) | (_, 0xc0..) => pending.clear(),
            (_, ..b' ' | 0x7f) => return control(byte),
            _ => {}
        }
        pending.truncate(SEQUENCE_BYTES);
        pending.push(byte);
        match std::str::from_utf8(&pending) {
            _ if pending[0] == ESCAPE => {}
            Ok(text) => return text.chars().find(|c| !c.is_control()).map(Key::Char),
            Err(error) if error.error_len().is_some() => {
                return Some(Key::Char(char::REPLACEMENT_CHARACTER));
            }
            Err(_) => {}
        }
        self.pending = pending;
        None
    }
}

fn control(byte: u8) -> Option<Key> {
    Some(match byte ^ 0x40 {
        b'A' => Key::Move(Reach::Start),
        b'B' => Key::Move(Reach::Left),
        b'C' => Key::Cancel,
        b'D' => Key::EndOfInput,
        b'E' => Key::Move(Reach::End),
        b'F' => Key::Move(Reach::Right),
        b'H' | b'?' => Key::Erase(Reach::Left),
        b'I' => Key::Tab,
        b'J' | b'M' => Key::Enter,
        b'K' => Key::Erase(Reach::End),
        b'L' => Key::ClearScreen,
        b'N' => Key::Newer,
        b'P' => Key::Older,
        b'T' => Key::Transpose,
        b'U' => Key::Erase(Reach::Start),
        b'W' => Key::Erase(Reach::WordLeft),
        b'Y' => Key::Yank,
        _ => return None,
    })
}

/// As xterm, PuTTY and the Linux console send them. A parameter on an arrow is Ctrl or Alt.
fn special(parameters: &[u8], last: u8) -> Option<Key> {
    Some(match (parameters, last) {
        ([], b'A') => Key::Older,
        ([], b'B') => Key::Newer,
        ([], b'C') => Key::Move(Reach::Right),
        ([], b'D') => Key::Move(Reach::Left),
        ([b'1', ..], b'C') => Key::Move(Reach::WordRight),
        ([b'1', ..], b'D') => Key::Move(Reach::WordLeft),
        ([], b'H') | (b"1" | b"7", b'~') => Key::Move(Reach::Start),
        ([], b'F') | (b"4" | b"8", b'~') => Key::Move(Reach::End),
        (b"3", b'~') => Key::Erase(Reach::Right),
        _ => return None,
    })
}
