//! One page of a long list.

use std::ops::Range;

#[derive(Clone)]
pub struct Page<T> {
    pub rows: Vec<T>,
    pub page: usize,
    pub pages: usize,
    pub total: usize,
}

impl<T> Page<T> {
    /// Fetches only the rows of one page.
    pub fn of(total: usize, page: u32, row: impl Fn(usize) -> Option<T>) -> Self {
        let (empty, rows) = Page::locate(total, page, crate::limits::PAGE_ROWS);
        Page { rows: rows.map_while(row).collect(), ..empty }
    }

    /// The page without its rows, and which rows they are. A page past the end is the last one.
    pub fn locate(total: usize, page: u32, size: usize) -> (Self, Range<usize>) {
        let pages = total.div_ceil(size).max(1);
        let page = (page as usize).clamp(1, pages);
        (Page { rows: Vec::new(), page, pages, total }, (page - 1) * size..page * size)
    }
}
