//! Measuring and padding text by the columns that it fills on a terminal.

use unicode_width::UnicodeWidthChar;

/// Columns filled by `text`. Colour escapes fill none.
pub fn width(text: &str) -> usize {
    let mut in_escape = false;
    let mut columns = 0;
    for c in text.chars() {
        match c {
            '\x1b' => in_escape = true,
            'm' if in_escape => in_escape = false,
            _ if in_escape => {}
            _ => columns += c.width().unwrap_or(0),
        }
    }
    columns
}

/// `text`, followed by enough spaces to fill `columns`.
pub fn pad(text: &str, columns: usize) -> String {
    let spaces = " ".repeat(columns.saturating_sub(width(text)));
    format!("{text}{spaces}")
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
}
