//! Applies the editing keys that a terminal lets through, and drops every other control.

use std::iter::Peekable;
use std::str::Chars;

const ESCAPE: char = '\x1b';

pub fn edit(typed: &str) -> String {
    let mut line = String::with_capacity(typed.len());
    let mut keys = typed.chars().peekable();
    while let Some(key) = keys.next() {
        match key {
            '\x08' | '\x7f' => {
                line.pop();
            }
            // Ctrl-U and Ctrl-W.
            '\x15' => line.clear(),
            '\x17' => {
                line.truncate(line.trim_end().trim_end_matches(|c: char| !c.is_whitespace()).len())
            }
            ESCAPE => skip_sequence(&mut keys),
            '\t' => line.push(' '),
            _ if key.is_control() => {}
            _ => line.push(key),
        }
    }
    line
}

/// The shapes of ECMA-48: arrow and function keys, pasted colours, and window titles.
fn skip_sequence(keys: &mut Peekable<Chars>) {
    let mut skip = |range: std::ops::RangeInclusive<char>| keys.next_if(|key| range.contains(key));
    match skip(' '..='~') {
        Some('[') => {
            while skip(' '..='?').is_some() {}
            skip('@'..='~');
        }
        Some('O' | ' '..='/') => {
            skip('0'..='~');
        }
        Some(']' | 'P' | 'X' | '^' | '_') => while skip(' '..=char::MAX).is_some() {},
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::edit;

    #[test]
    fn keys_act_or_vanish() {
        let cases = [
            ("4个\x08x5", "4x5"),
            ("oops\x15who", "who"),
            ("say one two \x17three", "say one three"),
            ("w\x1bOAh\x1b[1;5Do\x1b[3~\x03\x04", "who"),
            ("\x1b[200~who\x1b[201~", "who"),
            ("say \x1b]0;title\x07a\x1b]0;t\x1b\\b\x1b(0c\x1b", "say abc"),
            ("say \x1b[你好", "say 你好"),
        ];
        for (typed, line) in cases {
            assert_eq!(edit(typed), line, "{typed:?}");
        }
    }
}
