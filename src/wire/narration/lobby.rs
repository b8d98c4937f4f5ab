//! Arriving, leaving, and the lobby's lists.

use std::rc::Rc;

use super::{questions, ssh};
use crate::command::{GameWords, Verb};
use crate::engine::{
    CloseReason, LeaveReason, Listing, OnlinePlayer, Page, State, TableNumber, Tip,
};
use crate::games::GameKind;
use crate::text::untrusted::Name;
use crate::text::{Lang, Phrase, pad, tr};

/// It ends the greeting, for those who cannot read its first line.
const SETTINGS: &str =
    "Language: en, zh, tw. Garbled? charset gbk, charset big5. In telnet: telnet on";

/// In English and in one Chinese.
fn greeting(name: &Name, lang: Lang) -> String {
    let (game, english) = (first_game(lang), first_game(Lang::En));
    let chinese = match lang {
        Lang::Tw => {
            format!("歡迎光臨酒館！輸入「騙子酒吧」看選單，或輸入「單人 {game}」馬上開玩。")
        }
        _ => format!("欢迎光临酒馆！发送“骗子酒吧”看菜单，或发送“单人 {game}”马上开玩。"),
    };
    format!(
        "{chinese}\n\
         Welcome, @{name}! Type bar for the menu, or solo {english} to play right now."
    )
}

pub fn first_game(lang: Lang) -> &'static str {
    GameKind::first().name_words().get(lang)
}

pub fn tip(tip: &Tip, lang: Lang) -> String {
    match tip {
        Tip::Greeting(name) => format!("{}\n{SETTINGS}", greeting(name, lang)),
        &Tip::SshGreeting(ref name, standing) => {
            format!("{}\n{}", greeting(name, lang), ssh::standing(standing, lang))
        }
        Tip::HowToReturnByKey => ssh::how_to_return(lang),
        Tip::NameWasTaken(name) => tr!(
            lang,
            "The name {name} is taken. To pick another, type name NAME",
            "{name}这个名字有人用了。发送“名字 新名字”另取一个。",
            "{name}這個名字有人用了。輸入「名字 新名字」另取一個。"
        ),
        Tip::HowToKeepKey => ssh::how_to_keep_key(lang),
        Tip::MayMissRound => tr!(
            lang,
            "If you are in a game when a round of your tournament begins, you miss that round.",
            "提醒：比赛开轮时你如果还在别的对局里，那一轮就算缺席。",
            "提醒：比賽開輪時你如果還在別的對局裡，那一輪就算缺席。"
        ),
        Tip::LanguageGuessed => tr!(
            lang,
            "(In English. For Chinese, type zh or tw.)",
            "（当前为简体中文。繁體請輸入 tw，for English type en）",
            "（目前為繁體中文。簡體請輸入 zh，for English type en）",
        ),
        Tip::HowToResume(token) => {
            let token = &token.0;
            tr!(
                lang,
                "If you get cut off, connect again and type: resume {token}",
                "万一掉线，重新连上后发送：resume {token}",
                "萬一斷線，重新連上後輸入：resume {token}",
            )
        }
        Tip::Bell | Tip::NewTournament(_) | Tip::Summoned(_) => String::new(),
        Tip::Overheard => tr!(
            lang,
            "This connection is not encrypted, so a password sent on it can be overheard.\nDo not use one that you use anywhere else.",
            "提醒：这个连接没有加密，密码可能被别人截获，请不要用你在别处用的密码。",
            "提醒：這條連線沒有加密，密碼可能被別人攔截，請不要用你在別處用的密碼。"
        ),
        &Tip::Question(asked) => questions::ask(asked, lang),
        Tip::HowToLogIn(name) => tr!(
            lang,
            "If you get cut off, connect again and type: login {name} PASSWORD",
            "万一掉线，重新连上后发送：登录 {name} 密码",
            "萬一斷線，重新連上後輸入：登入 {name} 密碼"
        ),
        Tip::NewTable(listing) => {
            let (host, table, number) = (host(listing), table(listing, lang), listing.number);
            tr!(
                lang,
                "{host} opened {table}. Type join (or join {number}) to sit down.",
                "{host}创建了{table}，发送“加入”参与游戏。",
                "{host}建立了{table}，輸入「加入」參加遊戲。",
            )
        }
    }
}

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

pub fn left(number: TableNumber, reason: LeaveReason, lang: Lang) -> String {
    let why = match reason {
        LeaveReason::Dropped => tr!(
            lang,
            "You lost your seat at table {number} while away.",
            "你掉线期间离开了{number}号房间。",
            "你斷線期間離開了{number}號房間。"
        ),
        LeaveReason::Left => {
            tr!(
                lang,
                "You left table {number}.",
                "你离开了{number}号房间，欢迎下次再来。",
                "你離開了{number}號房間，歡迎下次再來。"
            )
        }
        LeaveReason::Kicked => {
            tr!(
                lang,
                "The host sent you away from table {number}.",
                "房主把你请出了{number}号房间。",
                "房主把你請出了{number}號房間。"
            )
        }
        LeaveReason::Expired => {
            tr!(
                lang,
                "Table {number} stood idle too long and has closed.",
                "{number}号房间太久没有动静，已解散。",
                "{number}號房間太久沒有動靜，已解散。"
            )
        }
        LeaveReason::Closed => {
            tr!(
                lang,
                "Its players have gone, so table {number} has closed.",
                "玩家都走了，{number}号房间已解散。",
                "玩家都走了，{number}號房間已解散。"
            )
        }
        LeaveReason::Finished => {
            return tr!(
                lang,
                "Table {number} has closed.",
                "{number}号房间已解散。",
                "{number}號房間已解散。"
            );
        }
        LeaveReason::Operator => tr!(
            lang,
            "The operator has closed table {number}.",
            "管理员关闭了{number}号房间。",
            "管理員關閉了{number}號房間。"
        ),
        LeaveReason::Fault => {
            tr!(
                lang,
                "Sorry, a fault in the server ended table {number}.",
                "抱歉，服务器出错，{number}号房间已关闭。",
                "抱歉，伺服器出錯，{number}號房間已關閉。"
            )
        }
    };
    let next =
        Phrase("Type bar for the menu.", "发送“骗子酒吧”查看菜单。", "輸入「騙子酒吧」查看選單。");
    lang.then(&why, next.get(lang))
}

pub fn goodbye(reason: CloseReason, lang: Lang) -> String {
    match reason {
        CloseReason::Quit | CloseReason::EndOfInput => {
            tr!(lang, "Goodbye!", "再见，欢迎下次再来！", "再見，歡迎下次再來！")
        }
        CloseReason::Kicked => tr!(
            lang,
            "The operator has disconnected you.",
            "管理员断开了你的连接。",
            "管理員中斷了你的連線。"
        ),
        CloseReason::Banned => tr!(
            lang,
            "The operator has banned you from this tavern.",
            "管理员已禁止你进入这家酒馆。",
            "管理員已禁止你進入這家酒館。"
        ),
        CloseReason::Restart => tr!(
            lang,
            "The server is restarting. Every game is saved: connect again soon, and resume or login.",
            "服务器要重启了，对局都已保存。请稍后重新连接，用 resume 或“登录”回到座位。",
            "伺服器要重新啟動了，對局都已儲存。請稍後重新連線，用 resume 或「登入」回到座位。"
        ),
        CloseReason::Shutdown => {
            tr!(lang, "The tavern is closing. Goodbye!", "酒馆打烊了，再见！", "酒館打烊了，再見！")
        }
        CloseReason::Idle => tr!(
            lang,
            "You have been quiet for a long time. Goodbye for now!",
            "你很久没动静了，先送你到门口。再见！",
            "你很久沒動靜了，先送你到門口。再見！"
        ),
        CloseReason::Replaced => tr!(
            lang,
            "You have connected from elsewhere, so this connection ends. Goodbye!",
            "你已在别处重连，这个连接即将关闭。再见！",
            "你已在別處重連，這條連線即將關閉。再見！",
        ),
    }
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

fn host(listing: &Listing) -> String {
    listing.host.as_ref().map(|name| format!("@{name}")).unwrap_or_default()
}
