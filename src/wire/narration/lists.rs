//! What the long lists have in common.

use crate::command::GameWords;
use crate::games::GameKind;
use crate::text::{Lang, Phrase, tr};

pub fn first_game(lang: Lang) -> &'static str {
    GameKind::first().name_words().get(lang)
}

pub const PROGRAM: Phrase = Phrase("program", "程序", "程式");

/// For the end of a row.
pub fn program_mark(is_program: bool, lang: Lang) -> String {
    if is_program { format!("  [{}]", PROGRAM.get(lang)) } else { String::new() }
}

/// `command` is what comes before the page's number.
pub fn next_page(page: usize, pages: usize, command: &str, lang: Lang) -> Option<String> {
    let next = format!("{command} {}", page % pages + 1);
    (pages > 1).then(|| {
        tr!(
            lang,
            "Page {page} of {pages}. For more: {next}",
            "第{page}页，共{pages}页。发送“{next}”翻页。",
            "第{page}頁，共{pages}頁。輸入「{next}」翻頁。",
        )
    })
}
