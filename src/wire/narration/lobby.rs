//! Arriving, leaving, and the lobby's lists.

use std::rc::Rc;

use super::lists::{first_game, next_page, program_mark};
use crate::command::Verb;
use crate::engine::{Listing, OnlinePlayer, Page, State};
use crate::text::{Lang, Phrase, pad, tr};

/// The table with its head count, as in `Liar's Dice table 7122 (1/4)`.
pub fn table(listing: &Listing, lang: Lang) -> String {
    let Listing { number, seated, capacity, .. } = listing;
    let title = listing.game.title(&listing.options).get(lang);
    tr!(
        lang,
        "{title} table {number} ({seated}/{capacity})",
        "{number}号{title}房间({seated}/{capacity})",
        "{number}號{title}房間({seated}/{capacity})",
    )
}

pub fn rooms(page: &Page<Rc<Listing>>, lang: Lang) -> String {
    let Some(first) = page.rows.first() else {
        let game = first_game(lang);
        return tr!(
            lang,
            "No tables yet. Type {game} to open one, or solo {game} to play house bots.",
            "还没有房间。发送“{game}”开一个，或发送“单人 {game}”和电脑玩。",
            "還沒有房間。輸入「{game}」開一間，或輸入「單人 {game}」和電腦玩。",
        );
    };
    let row = |listing: &Rc<Listing>| {
        let state = match (listing.state, listing.locked) {
            (State::Waiting, false) => Phrase("waiting", "等待中", "等待中"),
            (State::Waiting, true) => {
                Phrase("waiting, password", "等待中，有密码", "等待中，有密碼")
            }
            (State::Playing, false) => Phrase("playing", "游戏中", "遊戲中"),
            (State::Playing, true) => {
                Phrase("playing, password", "游戏中，有密码", "遊戲中，有密碼")
            }
        };
        let Listing { number, seated, capacity, .. } = **listing;
        let (title, state) =
            (pad(listing.game.title(&listing.options).get(lang), 13), pad(state.get(lang), 18));
        format!("  {number:>5}  {title}({seated}/{capacity})  {state}{}", host(listing))
    };
    let (total, number) = (page.total, first.number);
    let mut lines = vec![tr!(lang, "Tables: {total}", "共{total}个房间：", "共{total}個房間：")];
    lines.extend(page.rows.iter().map(row));
    lines.extend(next_page(page.page, page.pages, Verb::Rooms.word(lang), lang));
    lines.push(match page.rows.iter().find(|it| it.has_free_seat()).map(|listing| listing.number) {
        Some(number) => tr!(
            lang,
            "Type join {number} to sit down, or watch {number} to watch.",
            "发送“加入 {number}”入座，或“观战 {number}”旁观。",
            "輸入「加入 {number}」入座，或「觀戰 {number}」旁觀。",
        ),
        None => tr!(
            lang,
            "No seat is free here. Type watch {number} to watch, or bar for a game of your own.",
            "这些房间都没有空位。发送“观战 {number}”旁观，或“骗子酒吧”自己开一局。",
            "這些房間都沒有空位。輸入「觀戰 {number}」旁觀，或「騙子酒吧」自己開一局。"
        ),
    });
    lines.join("\n")
}

pub fn who(page: &Page<OnlinePlayer>, lang: Lang) -> String {
    let row = |OnlinePlayer { name, table, is_program }: &OnlinePlayer| {
        let place = match table {
            Some(number) => tr!(lang, "table {number}", "{number}号房间", "{number}號房間"),
            None => tr!(lang, "lobby", "大厅", "大廳"),
        };
        format!("  {} {place}{}", pad(&format!("@{name}"), 17), program_mark(*is_program, lang))
    };
    let total = page.total;
    let mut lines = vec![tr!(lang, "Online: {total}", "共{total}人在线：", "共{total}人在線上：")];
    lines.extend(page.rows.iter().map(row));
    lines.extend(next_page(page.page, page.pages, Verb::Who.word(lang), lang));
    lines.join("\n")
}

pub fn bots(page: &Page<OnlinePlayer>, lang: Lang) -> String {
    let Some(OnlinePlayer { name, .. }) = page.rows.first() else {
        return tr!(
            lang,
            "No player's program is free just now. At your table, bot adds a house bot.",
            "现在没有空闲的玩家程序。在房间里发送“电脑”可以加电脑玩家。",
            "現在沒有空閒的玩家程式。在房間裡輸入「電腦」可以加電腦玩家。"
        );
    };
    let total = page.total;
    let mut lines = vec![tr!(
        lang,
        "Programs that are free: {total}",
        "有{total}个玩家写的程序空闲：",
        "有{total}個玩家寫的程式空閒："
    )];
    lines.extend(page.rows.iter().map(|player| format!("  @{}", player.name)));
    lines.extend(next_page(page.page, page.pages, Verb::Bots.word(lang), lang));
    lines.push(tr!(
        lang,
        "Open a table, and type invite {name}",
        "开个房间，再发送“邀请 {name}”。",
        "開個房間，再輸入「邀請 {name}」。"
    ));
    lines.join("\n")
}

pub fn host(listing: &Listing) -> String {
    listing.host.as_ref().map(|name| format!("@{name}")).unwrap_or_default()
}
