//! The bottom of the screen: the line that is being typed, and the status line below it.
//!
//! It is drawn with relative moves of the cursor and no mode is ever set. So the terminal keeps its
//! scrollback, and is as it was found however the connection ends.

use unicode_segmentation::UnicodeSegmentation;

use crate::text::width;
use crate::wire::frame::WindowSize;

/// Text cut into rows that leave the last column free, since a full row makes some terminals wrap.
pub struct Rows {
    pub rows: Vec<String>,
    /// Its row and column.
    cursor: (usize, usize),
}

#[derive(Default)]
pub struct Foot {
    /// While it is on the screen, how far below its first row the cursor is.
    cursor_row: Option<usize>,
}

impl Rows {
    /// `cursor` and `masked_from` are places in `text`.
    pub fn new(text: &str, cursor: usize, masked_from: usize, size: WindowSize) -> Self {
        let (mut rows, mut row, mut filled, mut found) = (Vec::new(), String::new(), 0, None);
        for (at, grapheme) in text.grapheme_indices(true) {
            let shown =
                if at + grapheme.len() > masked_from && grapheme != " " { "*" } else { grapheme };
            if filled > 0 && filled + width(shown) >= size.columns() {
                rows.push(std::mem::take(&mut row));
                filled = 0;
            }
            if at >= cursor {
                found.get_or_insert((rows.len(), filled));
            }
            row += shown;
            filled += width(shown);
        }
        let cursor = found.unwrap_or((rows.len(), filled));
        rows.push(row);
        Rows { rows, cursor }
    }
}

impl Foot {
    pub fn is_drawn(&self) -> bool {
        self.cursor_row.is_some()
    }

    pub fn draw(&mut self, line: &Rows, status: &str, size: WindowSize, out: &mut Vec<u8>) {
        self.erase(out);
        // A row that had scrolled off the top could not be erased again.
        let room = (size.rows() - 1).max(1);
        let (row, column) = line.cursor;
        let first = (row + 1).saturating_sub(room);
        let shown = &line.rows[first..line.rows.len().min(first + room)];
        let up = shown.len() - (row - first);
        out.extend_from_slice(format!("{}\r\n{status}\r\x1b[{up}A", shown.join("\r\n")).as_bytes());
        if column > 0 {
            out.extend_from_slice(format!("\x1b[{column}C").as_bytes());
        }
        self.cursor_row = Some(row - first);
    }

    /// Leaves the cursor where the next line of output belongs.
    pub fn erase(&mut self, out: &mut Vec<u8>) {
        match self.cursor_row.take() {
            Some(0) => out.extend_from_slice(b"\r\x1b[J"),
            Some(up) => out.extend_from_slice(format!("\r\x1b[{up}A\x1b[J").as_bytes()),
            None => {}
        }
    }
}
