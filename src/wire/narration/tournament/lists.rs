//! `tournaments` and `bracket`.

use super::standings::{folded, right};
use super::title::{format, organiser, progress, title};
use crate::command::Verb;
use crate::engine::{BracketRow, Page, TournamentListing};
use crate::text::{Lang, pad, tr};
use crate::wire::narration::lists::{first_game, next_page};

pub fn tournaments(page: &Page<TournamentListing>, lang: Lang) -> String {
    let game = first_game(lang);
    let Some(first) = page.rows.first() else {
        return tr!(
            lang,
            "No tournaments yet. Type tournament {game} to open one.",
            "还没有比赛。发送“比赛 {game}”办一场。",
            "還沒有比賽。輸入「比賽 {game}」辦一場。"
        );
    };
    let row = |listing: &TournamentListing| {
        let (count, number) = (listing.entrants, right(&listing.number.to_string(), 5));
        let game = pad(listing.game.title(&listing.options).get(lang), 13);
        let (format, progress) =
            (pad(&format(listing, lang), 11), pad(&progress(listing, lang), 10));
        let count = pad(&tr!(lang, "{count} in", "{count}人", "{count}人"), 7);
        let who = match &listing.champion {
            Some(name) => tr!(lang, "won by @{name}", "冠军@{name}", "冠軍@{name}"),
            None if listing.locked => {
                tr!(lang, "password, ", "有密码，", "有密碼，") + &organiser(listing)
            }
            None => organiser(listing),
        };
        folded(&format!("{number}  {game}{format}{count}{progress}{who}"), 7)
    };
    let (total, number) = (page.total, first.number);
    let mut lines =
        vec![tr!(lang, "Tournaments: {total}", "共{total}场比赛：", "共{total}場比賽：")];
    lines.extend(page.rows.iter().map(row));
    lines.extend(next_page(page.page, page.pages, Verb::Tournaments.word(lang), lang));
    lines.push(match first.takes_entries {
        true => tr!(
            lang,
            "Type enter {number} to take part, or standings {number} to see who is in.",
            "发送“报名 {number}”参加，或“积分榜 {number}”看看都有谁。",
            "輸入「報名 {number}」參加，或「積分榜 {number}」看看有誰。"
        ),
        false => tr!(
            lang,
            "Type standings {number} to see how it went, or tournament {game} to open one.",
            "发送“积分榜 {number}”查看名次，或“比赛 {game}”自己办一场。",
            "輸入「積分榜 {number}」查看名次，或「比賽 {game}」自己辦一場。"
        ),
    });
    lines.join("\n")
}

pub fn bracket(listing: &TournamentListing, page: &Page<BracketRow>, lang: Lang) -> String {
    let (title, progress) = (title(listing, lang), progress(listing, lang));
    let mut lines =
        vec![tr!(lang, "{title}: {progress}", "{title}：{progress}", "{title}：{progress}")];
    for rows in page.rows.chunk_by(|one, next| one.round == next.round) {
        let round = rows[0].round;
        lines.push(tr!(lang, "Round {round}", "第{round}轮", "第{round}輪"));
        lines.extend(rows.iter().map(|row| game(row, lang)));
    }
    let command = format!("{} {}", Verb::Bracket.word(lang), listing.number);
    lines.extend(next_page(page.page, page.pages, &command, lang));
    lines.extend(page.rows.iter().find_map(|row| row.id.as_ref()).map(|id| {
        tr!(
            lang,
            "To read a game: replay {id}",
            "发送“回放 {id}”重看一局。",
            "輸入「回放 {id}」重看一局。"
        )
    }));
    if page.rows.is_empty() {
        lines.push(tr!(lang, "No game has been played.", "还没有对局。", "還沒有對局。"));
    }
    lines.join("\n")
}

fn game(row: &BracketRow, lang: Lang) -> String {
    let head = match (&row.id, row.room, &row.points) {
        (Some(id), ..) => id.clone(),
        (_, Some(room), _) => tr!(lang, "table {room}", "{room}号房间", "{room}號房間"),
        _ if row.players.len() == 1 => tr!(lang, "bye", "轮空", "輪空"),
        (.., Some(_)) => tr!(lang, "by lot", "抽签", "抽籤"),
        (.., None) => tr!(lang, "to be played", "待开局", "待開局"),
    };
    let players = row.players.iter().enumerate().map(|(place, name)| match &row.points {
        Some(points) => format!("@{name}({})", points[place]),
        None => format!("@{name}"),
    });
    folded(&format!("  {}  {}", pad(&head, 12), players.collect::<Vec<_>>().join(" ")), 16)
}
