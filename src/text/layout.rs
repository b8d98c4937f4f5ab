//! Measuring, padding and wrapping text by the columns that it fills on a terminal.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::Charset;

/// A row never begins with one of these.
const CLOSING: &str = "，。！？、：；）」”…";

/// Nor does it end with one of these.
const OPENING: &str = "（「“";

/// Each grapheme with its place in `text` and its columns. Colour escapes are left out.
fn cells(text: &str, charset: Charset) -> impl Iterator<Item = (usize, &str, usize)> {
    let mut in_escape = false;
    text.grapheme_indices(true).filter_map(move |(at, grapheme)| {
        let is_hidden = in_escape || grapheme == "\x1b";
        in_escape = is_hidden && !grapheme.starts_with('m');
        let columns = match charset {
            Charset::Utf8 => grapheme.width(),
            // Their terminals give each byte a column, so `“”…` take two.
            Charset::Gbk | Charset::Big5 => charset.encode(grapheme).len(),
            // The same goes for its characters of two bytes, but not for those of four.
            Charset::Gb18030 => match charset.encode(grapheme).len() {
                2 => 2,
                _ => grapheme.width(),
            },
        };
        (!is_hidden).then_some((at, grapheme, columns))
    })
}

pub fn width(text: &str) -> usize {
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
        return text.len();
    }
    cells(text, Charset::Utf8).map(|(.., columns)| columns).sum()
}

/// `text`, followed by enough spaces to fill `columns`.
pub fn pad(text: &str, columns: usize) -> String {
    let spaces = " ".repeat(columns.saturating_sub(width(text)));
    [text, &spaces].concat()
}

/// Rows of at most `columns`, broken at spaces or between Chinese characters where possible.
/// `indent` begins each row after the first.
pub fn wrap(mut line: &str, columns: usize, indent: &str, charset: Charset) -> Vec<String> {
    let mut rows = Vec::new();
    loop {
        let indent = if rows.is_empty() { "" } else { indent };
        let (row, rest) =
            line.split_at(first_row_end(line, columns.saturating_sub(width(indent)), charset));
        line = rest.trim_start_matches(' ');
        rows.push(format!("{indent}{}", row.trim_end_matches(' ')));
        if line.is_empty() {
            return rows;
        }
    }
}

fn first_row_end(line: &str, columns: usize, charset: Charset) -> usize {
    let (mut filled, mut last_break, mut has_text, mut previous) = (0, None, false, " ");
    for (at, c, needed) in cells(line, charset) {
        if has_text
            && (c == " " || (needed == 2 && !CLOSING.contains(c) && !OPENING.contains(previous)))
        {
            last_break = Some(at);
        }
        if filled > 0 && filled + needed > columns {
            return last_break.unwrap_or(at);
        }
        filled += needed;
        previous = c;
        has_text |= c != " ";
    }
    line.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wrap(line: &str, columns: usize, indent: &str) -> Vec<String> {
        super::wrap(line, columns, indent, Charset::Utf8)
    }

    #[test]
    fn wrapping_goes_by_graphemes_and_their_width_in_the_charset() {
        for emoji in ["❤\u{fe0f}", "👨\u{200d}👩\u{200d}👧", "🇹🇼"] {
            assert_eq!(wrap(&emoji.repeat(30), 39, ""), [emoji.repeat(19), emoji.repeat(11)]);
        }
        assert_eq!(wrap("“好”“好”", 8, "").len(), 1);
        for charset in [Charset::Gbk, Charset::Big5] {
            assert_eq!(super::wrap("“好”“好”", 8, "", charset), ["“好”", "“好”"]);
        }
    }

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
