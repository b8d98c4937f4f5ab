//! The files of the browser page, which are part of the binary.

macro_rules! files {
    ($($path:literal),* $(,)?) => { &[$(($path, include_str!(concat!("../web/", $path)))),*] };
}

const FILES: &[(&str, &str)] = files![
    "index.html",
    "style/base.css",
    "style/table.css",
    "style/games.css",
    "page.js",
    "art.js",
    "connection.js",
    "dom.js",
    "drawer.js",
    "frame.js",
    "inbox.js",
    "rules.js",
    "session.js",
    "state.js",
    "widgets.js",
    "words.js",
    "games/cards.js",
    "games/dice.js",
    "games/duel.js",
    "games/richman.js",
    "games/richman-board.js",
    "games/scene.js",
    "games/seats.js",
    "screens/account.js",
    "screens/home.js",
    "screens/options.js",
    "screens/records.js",
    "screens/replay.js",
    "screens/setup.js",
    "screens/table.js",
    "screens/tournament.js",
    "screens/waiting.js",
];

/// Its type and its text.
pub fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let name = match path {
        "/" => "index.html",
        // It has been a route since the first release.
        "/page.css" => "style/base.css",
        _ => path.strip_prefix('/')?,
    };
    let &(_, text) = FILES.iter().find(|(known, _)| *known == name)?;
    let kind = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        _ => "text/html; charset=utf-8",
    };
    Some((kind, text))
}

#[test]
fn the_whole_page_is_under_150_kb_even_uncompressed() {
    assert!(FILES.iter().map(|(_, text)| text.len()).sum::<usize>() < 150_000);
}
