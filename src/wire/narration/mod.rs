//! Messages as people read them. Lines are separated by `\n`.

mod admission;
mod company;
mod farewells;
mod help;
mod lists;
mod lobby;
mod questions;
mod records;
mod refusals;
mod remedies;
mod replay;
mod seating;
mod ssh;
mod status;
mod table;
mod tips;
mod tournament;

pub use admission::TurnedAway;
pub use replay::{retell_entries, retell_with_advice};
pub use status::{Turn, status_line};

use crate::engine::{Chat, Message, Prompt, Reply, Scope, Style, TableView, Tip, WhyUnrated};
use crate::text::{Lang, Tint, Voice, tr};

/// In Chinese and English both, until a language is chosen.
pub fn narrate(message: &Message, style: Style) -> String {
    let tell = |lang| in_voice(message, Voice { lang, color: style.color.unwrap_or(true) });
    match (message, style.lang) {
        (Message::Tip(Tip::Greeting(_) | Tip::SshGreeting(..)), None) => tell(Lang::Zh),
        (_, Some(lang)) => tell(lang),
        (_, None) => match (tell(Lang::Zh), tell(Lang::En)) {
            (chinese, english) if chinese == english => english,
            (chinese, english) => format!("{chinese}\n{english}"),
        },
    }
}

/// The rows of a prompt's menu, by the move that each stands for.
pub fn labels(prompt: &Prompt, table_view: &TableView, lang: Lang) -> Vec<(String, String)> {
    prompt.seat_view.menu(&table::reader(table_view, Voice { lang, color: false }))
}

/// What stands before the cursor while a prompt is open.
pub fn marker(prompt: &Prompt, table_view: &TableView, style: Style) -> String {
    let voice = Voice { lang: style.lang.unwrap_or(Lang::Zh), color: false };
    match table::reader(table_view, voice).character(prompt.seat) {
        none if none.is_empty() => "> ".to_owned(),
        character => character + ">",
    }
}

fn in_voice(message: &Message, voice: Voice) -> String {
    match message {
        Message::Ok(reply) => confirm(reply, voice),
        Message::Error(refusal) => refusals::refuse(refusal, voice.lang),
        Message::Table { table_view, update } => table::update(update, table_view, voice),
        &Message::Left { number, reason } => farewells::left(number, reason, voice.lang),
        Message::Chat(said) => chat(said, voice),
        Message::Invitation { from, listing } => company::invitation(from, listing, voice.lang),
        &Message::Rated(rating) => records::new_rating(rating, voice.lang),
        Message::RatedEnough => records::unrated(WhyUnrated::DailyLimit, voice.lang),
        Message::Announcement(text) => voice.paint(Tint::Yellow, format!("*** {text}")),
        Message::Tournament(bulletin) => tournament::bulletin(bulletin, voice),
        Message::Tip(Tip::NewTournament(listing)) => tournament::announcement(listing, voice.lang),
        &Message::Tip(Tip::Summoned(number)) => tournament::summoned(number, voice.lang),
        Message::Tip(tip) => tips::tip(tip, voice.lang),
        &Message::Goodbye(reason) => farewells::goodbye(reason, voice.lang),
    }
}

fn confirm(reply: &Reply, voice: Voice) -> String {
    let lang = voice.lang;
    match reply {
        Reply::Done | Reply::Json { .. } => String::new(),
        Reply::Pong => "pong".to_owned(),
        Reply::Text => tr!(lang, "Text mode.", "已切换到文字模式。", "已切換到文字模式。"),
        Reply::Language(_) => {
            tr!(lang, "English it is.", "已切换到简体中文。", "已切換到繁體中文。")
        }
        Reply::Color(true) => tr!(lang, "Colour is on.", "颜色已打开。", "顏色已開啟。"),
        Reply::Color(false) => tr!(lang, "Colour is off.", "颜色已关闭。", "顏色已關閉。"),
        Reply::Bell(true) => tr!(lang, "The bell is on.", "铃声已打开。", "鈴聲已開啟。"),
        Reply::Bell(false) => tr!(lang, "The bell is off.", "铃声已关闭。", "鈴聲已關閉。"),
        Reply::Invited(name) => {
            tr!(lang, "You have invited @{name}.", "已邀请@{name}。", "已邀請@{name}。")
        }
        Reply::Charset(charset) => {
            let name = charset.name();
            tr!(lang, "The charset is now {name}.", "编码已设为 {name}。", "編碼已設為 {name}。")
        }
        Reply::Telnet => {
            tr!(lang, "Telnet options are on.", "已开启 telnet 协商。", "已開啟 telnet 協商。")
        }
        Reply::Named(name) => {
            tr!(lang, "You are now @{name}.", "你现在叫@{name}。", "你現在叫@{name}。")
        }
        Reply::Help { topic, place, is_host, table } => {
            help::help(*topic, *place, *is_host, table.as_deref(), lang)
        }
        &Reply::Rules(game, variant) => help::rules(game, variant, lang),
        &Reply::EnteredTournament(number) => tournament::entered(number, lang),
        &Reply::Withdrawn(number) => tournament::withdrawn(number, lang),
        Reply::Tournaments(page) => tournament::tournaments(page, lang),
        Reply::Standings { board, reader } => tournament::position(board, *reader, true, lang),
        Reply::Bracket(listing, page) => tournament::bracket(listing, page, lang),
        Reply::Menu => help::menu(lang),
        Reply::Tables(page) => lobby::rooms(page, lang),
        Reply::Bots(page) => lobby::bots(page, lang),
        Reply::Who(page) => lobby::who(page, lang),
        Reply::Entered(table_view) => table::entered(table_view, voice),
        Reply::Look { table_view, seat_view, prompt, spectators } => {
            table::look(table_view, seat_view.as_deref(), prompt.as_ref(), *spectators, voice)
        }
        Reply::Resumed { name, table: Some(number), .. } => tr!(
            lang,
            "Welcome back, @{name}. You are at table {number}.",
            "欢迎回来，@{name}。你在{number}号房间。",
            "歡迎回來，@{name}。你在{number}號房間。",
        ),
        Reply::Resumed { name, table: None, .. } => tr!(
            lang,
            "Welcome back, @{name}. You are in the lobby; type bar for the menu.",
            "欢迎回来，@{name}。你在大厅，发送“骗子酒吧”查看菜单。",
            "歡迎回來，@{name}。你在大廳，輸入「騙子酒吧」查看選單。",
        ),
        Reply::Registered { name, .. } => tr!(
            lang,
            "@{name} is now your account. Next time, type login {name} and your password.",
            "注册成功，@{name}！下次发送“登录 {name} 密码”就能回来。",
            "註冊成功，@{name}！下次輸入「登入 {name} 密碼」就能回來。"
        ),
        Reply::PasswordChanged { .. } => tr!(
            lang,
            "Your password is changed, and you are logged out everywhere else.",
            "密码已修改，别处的登录都已失效。",
            "密碼已變更，別處的登入都已失效。"
        ),
        Reply::LoggedOut { name, everywhere: false, .. } => tr!(
            lang,
            "You are logged out, and are now @{name}.",
            "已退出登录，你现在是@{name}。",
            "已登出，你現在是@{name}。"
        ),
        Reply::LoggedOut { name, everywhere: true, .. } => tr!(
            lang,
            "You are logged out everywhere, and are now @{name}.",
            "已在所有地方退出登录，你现在是@{name}。",
            "已從所有地方登出，你現在是@{name}。"
        ),
        Reply::Keys { keys, own } => ssh::keys(keys, *own, lang),
        Reply::Stats { name, registered, games } => records::stats(name, *registered, games, lang),
        Reply::Top { game, page } => records::top(*game, page, lang),
        Reply::Leaders(games) => records::leaders(games, lang),
        Reply::Fingerprint(whole) => table::whole_fingerprint(whole, lang),
        Reply::History(page) => records::history(page, lang),
        Reply::Replay(replay) => replay::replay(replay, voice),
        Reply::Panel { table_view, seat_view, name } => {
            seat_view.panel(name, &table::reader(table_view, voice))
        }
        Reply::Hint(advice) => {
            let line = advice.line.get(lang);
            tr!(lang, "Try {line}", "建议 {line}", "建議 {line}")
        }
        Reply::Cancelled => tr!(lang, "Cancelled.", "已取消。", "已取消。"),
        Reply::Told(said) => chat(said, voice),
        Reply::Ignoring { name, on: true } => tr!(
            lang,
            "You no longer hear @{name}. To undo it: unignore {name}",
            "已屏蔽@{name}。发送“取消屏蔽 {name}”恢复。",
            "已封鎖@{name}。輸入「解除封鎖 {name}」恢復。",
        ),
        Reply::Ignoring { name, on: false } => {
            tr!(lang, "You hear @{name} again.", "已取消屏蔽@{name}。", "已解除封鎖@{name}。")
        }
        Reply::Staying => tr!(lang, "All right, play on.", "好，接着玩。", "好，繼續玩。"),
    }
}

/// No line of the server's begins with `<`, and no name holds `>`, so chat cannot pass for either.
fn chat(Chat { from, to, scope, text, .. }: &Chat, voice: Voice) -> String {
    let speaker = match to {
        Some(to) => format!("<{from} -> {to}>"),
        None if *scope == Scope::Tournament => {
            tr!(voice.lang, "<{from} (to all)>", "<{from}（广播）>", "<{from}（廣播）>")
        }
        None => format!("<{from}>"),
    };
    voice.paint(Tint::Green, format!("{speaker} {text}"))
}
