//! Measuring, padding and wrapping text by the columns that it fills on a terminal.

use unicode_width::UnicodeWidthChar;

/// A row never begins with one of these.
const CLOSING: &str = "，。！？、：；）」”…";

/// Each character with its place in `text` and its columns. Colour escapes are left out.
fn cells(text: &str) -> impl Iterator<Item = (usize, char, usize)> {
    let mut in_escape = false;
    text.char_indices().filter_map(move |(at, c)| {
        let is_hidden = in_escape || c == '\x1b';
        in_escape = is_hidden && c != 'm';
        (!is_hidden).then(|| (at, c, c.width().unwrap_or(0)))
    })
}

pub fn width(text: &str) -> usize {
    cells(text).map(|(.., columns)| columns).sum()
}

/// `text`, followed by enough spaces to fill `columns`.
pub fn pad(text: &str, columns: usize) -> String {
    let spaces = " ".repeat(columns.saturating_sub(width(text)));
    format!("{text}{spaces}")
}

/// Rows of at most `columns`, broken at spaces or between Chinese characters where possible.
/// `indent` begins each row after the first.
pub fn wrap(mut line: &str, columns: usize, indent: &str) -> Vec<String> {
    let mut rows = Vec::new();
    loop {
        let indent = if rows.is_empty() { "" } else { indent };
        let (row, rest) = line.split_at(first_row_end(line, columns.saturating_sub(width(indent))));
        line = rest.trim_start_matches(' ');
        rows.push(format!("{indent}{}", row.trim_end_matches(' ')));
        if line.is_empty() {
            return rows;
        }
    }
}

fn first_row_end(line: &str, columns: usize) -> usize {
    let (mut filled, mut last_break, mut has_text) = (0, None, false);
    for (at, c, needed) in cells(line) {
        if has_text && (c == ' ' || (needed == 2 && !CLOSING.contains(c))) {
            last_break = Some(at);
        }
        if filled > 0 && filled + needed > columns {
            return last_break.unwrap_or(at);
        }
        filled += needed;
        has_text |= c != ' ';
    }
    line.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn padding_counts_columns_and_skips_colour() {
        assert_eq!(pad("小美", 6), "小美  ");
        assert_eq!(pad("\x1b[1mam\x1b[0m", 3), "\x1b[1mam\x1b[0m ");
        assert_eq!(pad("longer", 3), "longer");
    }

    #[test]
    fn wrapping_keeps_words_and_punctuation_together() {
        assert_eq!(
            wrap("one \x1b[1mtwo\x1b[0m three", 7, "  "),
            ["one \x1b[1mtwo\x1b[0m", "  three"]
        );
        assert_eq!(wrap("轮到你了。请出牌", 8, ""), ["轮到你", "了。请出", "牌"]);
        assert_eq!(wrap("  abcdefgh", 6, "< "), ["  abcd", "< efgh"]);
        assert_eq!(wrap("", 6, "< "), [""]);
    }
}
