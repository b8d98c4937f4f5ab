//! Who is at a table, how it is set, and what can be done next while it waits.

use super::lists::PROGRAM;
use super::remedies::place_for_password;
use crate::command::GameWords;
use crate::engine::{State, TableView};
use crate::games::{GameKind, Options, Reader, Seat, table_options};
use crate::text::{Lang, tr};

pub fn players(table_view: &TableView, reader: &Reader) -> String {
    let lang = reader.lang();
    let info = &table_view.info;
    let entry = |(seat, &wins): (Seat, &u32)| {
        let choice = info.choices[seat.index()].filter(|_| info.listing.state == State::Waiting);
        let notes = [
            choice.and_then(|at| reader.characters.get(at)).map(|name| name.get(lang).to_owned()),
            (info.occupants[seat.index()].bot && info.occupants[seat.index()].level.is_none())
                .then(|| PROGRAM.get(lang).to_owned()),
            (wins > 0).then(|| tr!(lang, "won {wins}", "{wins}胜", "{wins}勝")),
            info.away.contains(seat).then(|| tr!(lang, "away", "掉线", "斷線")),
        ];
        match (reader.name(seat), lang.list(notes.into_iter().flatten())) {
            (name, none) if none.is_empty() => name,
            (name, notes) => {
                tr!(lang, "{name} ({notes})", "{name}（{notes}）", "{name}（{notes}）")
            }
        }
    };
    let all = lang.list(Seat::all().zip(&info.wins).map(entry));
    let mut lines = vec![tr!(lang, "Players: {all}", "当前玩家：{all}", "目前玩家：{all}")];
    lines.extend(bot_levels(reader));
    if !info.queue.is_empty() {
        let queue = lang.list(info.queue.iter().map(|name| format!("@{name}")));
        lines.push(tr!(lang, "Queue: {queue}", "排队：{queue}", "排隊：{queue}"));
    }
    lines.join("\n")
}

/// What this reader can type next at a waiting table.
pub fn next_step(table_view: &TableView, reader: &Reader) -> String {
    let (lang, listing) = (reader.lang(), &table_view.info.listing);
    let Some(host) = table_view.info.host else { return String::new() };
    let join = format!("{}{}", listing.number, place_for_password(listing.locked, lang));
    if !table_view.you.contains(host) {
        let host = reader.name(host);
        return if table_view.you.first().is_none() && listing.has_free_seat() {
            tr!(lang, "Type join to take a seat.", "发送“加入”入座。", "輸入「加入」入座。")
        } else if table_view.you.first().is_none() {
            tr!(
                lang,
                "Every seat is taken. Whoever types queue gets the next that is free.",
                "座位满了。发送过“排队”的人，有空位就依次入座。",
                "座位滿了。輸入過「排隊」的人，有空位就依序入座。"
            )
        } else if listing.quick {
            tr!(
                lang,
                "Looking for more players. You can also leave.",
                "正在找其他玩家。发送“退出”离开。",
                "正在找其他玩家。輸入「退出」離開。"
            )
        } else {
            tr!(
                lang,
                "Waiting for the host, {host}, to type start. You can also leave.",
                "等房主{host}发送“开始”。发送“退出”离开房间。",
                "等房主{host}輸入「開始」。輸入「退出」離開房間。",
            )
        };
    }
    if listing.quick {
        tr!(
            lang,
            "Looking for players. Type start to begin at once, or leave.",
            "正在找人。不想等就发送“开始”，或者“退出”。",
            "正在找人。不想等就輸入「開始」，或是「退出」。"
        )
    } else if table_view.info.lends_seats && listing.has_free_seat() {
        tr!(
            lang,
            "Friends type join {join}. Type bot for a house bot, or start to play the free seats yourself.",
            "朋友发送“加入 {join}”就能进来。发送“电脑”找个对手；直接“开始”则空位都由你来玩。",
            "朋友輸入「加入 {join}」就能進來。輸入「電腦」找個對手；直接「開始」則空位都由你來玩。",
        )
    } else if listing.seated < *listing.game.seats().start() {
        tr!(
            lang,
            "Friends type join {join}. Type bot to add a house bot, or leave.",
            "朋友发送“加入 {join}”就能进来。发送“电脑”找个对手，“退出”离开房间。",
            "朋友輸入「加入 {join}」就能進來。輸入「電腦」找個對手，「退出」離開房間。",
        )
    } else if listing.games_played > 0 {
        let others = GameKind::all().iter().filter(|&&game| game != listing.game);
        let other = others.map(|game| game.name_words().get(lang)).next().unwrap_or_default();
        tr!(
            lang,
            "Type start for a rematch, switch {other} for another game, or leave.",
            "发送“开始”再来一局，“换 {other}”一起换个游戏，“退出”离开房间。",
            "輸入「開始」再來一局，「換 {other}」一起換個遊戲，「退出」離開房間。",
        )
    } else {
        tr!(
            lang,
            "You are the host: type start when everyone is here, or leave.",
            "你是房主，人齐了就发送“开始”。发送“退出”离开房间。",
            "你是房主，人到齊就輸入「開始」。輸入「退出」離開房間。",
        )
    }
}

/// Those that are not the default. `None` if all are.
pub fn options(table_view: &TableView, lang: Lang) -> Option<String> {
    let listing = &table_view.info.listing;
    let set = lang.list(unusual_options(listing.game, &listing.options, listing.locked, lang));
    (!set.is_empty()).then(|| tr!(lang, "Options: {set}", "选项：{set}", "選項：{set}"))
}

/// The one that makes a variant is left out, since the title names that.
pub fn unusual_options(game: GameKind, options: &Options, locked: bool, lang: Lang) -> Vec<String> {
    let variant_key = game.variant(options).map(|variant| variant.setting.0);
    let specs = table_options::shown(game)
        .into_iter()
        .filter(|spec| table_options::matters(spec, game) && variant_key != Some(spec.name()));
    let password = locked.then(|| tr!(lang, "a password", "有密码", "有密碼"));
    specs.filter_map(|spec| spec.in_words(options, lang)).chain(password).collect()
}

/// `None` at a table with no house bot.
fn bot_levels(reader: &Reader) -> Option<String> {
    let lang = reader.lang();
    let bots: Vec<_> =
        reader.occupants.iter().filter_map(|it| Some((&it.name, it.level?))).collect();
    let &(_, first) = bots.first()?;
    let levels = match bots.iter().all(|&(_, level)| level == first) {
        true => first.words().get(lang).to_owned(),
        false => lang
            .list(bots.iter().map(|(name, level)| format!("@{name} {}", level.words().get(lang)))),
    };
    Some(tr!(lang, "House bots: {levels}", "电脑难度：{levels}", "電腦難度：{levels}"))
}
