//! The greeting, and other guidance that programs are not sent.

use super::lists::first_game;
use super::lobby::{host, table};
use super::{questions, ssh};
use crate::engine::Tip;
use crate::text::untrusted::Name;
use crate::text::{Lang, tr};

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
