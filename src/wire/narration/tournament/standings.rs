//! The standings as a table, and the round's games that are still being played.

use crate::command::Format;
use crate::engine::{
    Board, EntrantStatus, PlayerId, RoundScore, Standing, TableInPlay, TournamentState,
};
use crate::text::{Charset, Lang, Phrase, pad, tr, width, wrap};
use crate::wire::narration::lists::PROGRAM;

pub const COLUMNS: usize = 79;
/// Standings that were not asked for are cut to [`LEADERS`] and the reader, once they are longer than this.
const SHORT: usize = 16;
const LEADERS: usize = 10;
/// All but the name and the rounds.
const FIXED_COLUMNS: usize = 32;

pub fn table(board: &Board, reader: PlayerId, is_whole: bool, lang: Lang) -> String {
    let is_whole = is_whole || board.standings.len() <= SHORT;
    let rows = (1..).zip(&board.standings);
    let rows: Vec<_> =
        rows.filter(|(rank, row)| is_whole || *rank <= LEADERS || row.player == reader).collect();
    let names = rows.iter().map(|(_, row)| width(row.name.as_str()) + 1).fold(8, usize::max);
    let skipped =
        board.listing.round.saturating_sub(COLUMNS.saturating_sub(FIXED_COLUMNS + names) / 4);
    let is_swiss = board.listing.format == Format::Swiss;
    let line = |head: &str, name: &str, numbers: [&str; 2], rounds: Vec<String>, note: &str| {
        let opponents = if is_swiss { right(numbers[1], 7) } else { String::new() };
        let rounds: String = rounds[skipped..].iter().map(|cell| right(cell, 4)).collect();
        let (head, name, points) = (right(head, 5), pad(name, names), right(numbers[0], 6));
        format!("{head}  {name}{points}{opponents} {rounds}  {note}").trim_end().to_owned()
    };
    let headings = [
        Phrase("#", "名次", "名次"),
        Phrase("Player", "选手", "選手"),
        Phrase("Pts", "积分", "積分"),
        Phrase("Opp", "对手分", "對手分"),
    ];
    let [rank, player, points, opponents] = headings.map(|heading| heading.get(lang));
    let rounds = (1..=board.listing.round).map(|round| format!("R{round}")).collect();
    let mut lines = vec![line(rank, player, [points, opponents], rounds, "")];
    lines.extend(rows.into_iter().map(|(rank, row)| {
        let head = format!("{}{rank}", if row.player == reader { "* " } else { "" });
        let [points, opponents] = [row.points, row.opponents_points].map(|it| it.to_string());
        let rounds = row.rounds.iter().map(|&score| cell(score, lang)).collect();
        line(
            &head,
            &format!("@{}", row.name),
            [&points, &opponents],
            rounds,
            note(row, board).get(lang),
        )
    }));
    if !is_whole {
        let total = board.standings.len();
        lines.push(tr!(
            lang,
            "Type standings for all {total}.",
            "发送“积分榜”查看全部{total}人。",
            "輸入「積分榜」查看全部{total}人。"
        ));
    }
    lines.join("\n")
}

/// `total` counts the tables that are not shown too.
pub fn still_playing(tables: &[TableInPlay], total: usize, lang: Lang) -> Option<String> {
    let room = tables.first()?.room;
    let mut lines = vec![match total {
        1 => tr!(lang, "One table is still playing:", "还有1桌没打完：", "還有1桌沒打完："),
        _ => tr!(
            lang,
            "{total} tables are still playing:",
            "还有{total}桌没打完：",
            "還有{total}桌沒打完："
        ),
    }];
    for TableInPlay { room, players } in tables {
        let players = lang.list(players.iter().map(|name| format!("@{name}")));
        lines.push(folded(&format!("  {:>5}  {players}", room.0), 9));
    }
    lines.push(tr!(
        lang,
        "Type watch {room} to watch.",
        "发送“观战 {room}”旁观。",
        "輸入「觀戰 {room}」旁觀。"
    ));
    Some(lines.join("\n"))
}

/// A list of names is broken between them, and not wherever a terminal would.
pub fn folded(line: &str, indent: usize) -> String {
    wrap(line, COLUMNS, &" ".repeat(indent), Charset::Utf8).join("\n")
}

pub fn right(text: &str, columns: usize) -> String {
    " ".repeat(columns.saturating_sub(width(text))) + text
}

fn cell(score: RoundScore, lang: Lang) -> String {
    match score {
        RoundScore::Missed => "-".to_owned(),
        RoundScore::Playing => "...".to_owned(),
        RoundScore::Bye => tr!(lang, "bye", "轮空", "輪空"),
        RoundScore::Points(points) => points.to_string(),
    }
}

fn note(row: &Standing, board: &Board) -> Phrase {
    match row.status {
        EntrantStatus::Out if board.listing.state == TournamentState::Running => {
            Phrase("out", "淘汰", "淘汰")
        }
        EntrantStatus::Withdrawn => Phrase("withdrew", "退赛", "退賽"),
        _ if row.is_program => PROGRAM,
        _ => Phrase::same(""),
    }
}
