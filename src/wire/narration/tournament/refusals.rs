//! Why a line about a tournament was refused, and what would work.

use crate::engine::TournamentRefusal;
use crate::limits::ENTRANTS;
use crate::text::{Lang, tr};
use crate::wire::narration::lists::first_game;

pub fn refuse(refusal: &TournamentRefusal, lang: Lang) -> String {
    let game = first_game(lang);
    match refusal {
        TournamentRefusal::NoSuchTournament => tr!(
            lang,
            "There is no such tournament, or it is over. Type tournaments for a list.",
            "没有这场比赛，或者它已经结束了。发送“赛事”查看列表。",
            "沒有這場比賽，或是它已經結束了。輸入「賽事」查看列表。"
        ),
        TournamentRefusal::NoneIsOpen => tr!(
            lang,
            "No tournament is taking entries. Type tournament {game} to open one.",
            "现在没有可以报名的比赛。发送“比赛 {game}”办一场。",
            "現在沒有可以報名的比賽。輸入「比賽 {game}」辦一場。"
        ),
        TournamentRefusal::NotEntered => tr!(
            lang,
            "You are in no tournament. Type tournaments for a list.",
            "你没有参加比赛。发送“赛事”查看列表。",
            "你沒有參加比賽。輸入「賽事」查看列表。"
        ),
        TournamentRefusal::AlreadyEntered(number) => tr!(
            lang,
            "You are in tournament {number} already. Type standings to see it, or withdraw.",
            "你已经在{number}号比赛里了。发送“积分榜”查看，或“退赛”退出。",
            "你已經在{number}號比賽裡了。輸入「積分榜」查看，或「退賽」退出。"
        ),
        TournamentRefusal::EntriesClosed(number) => tr!(
            lang,
            "It is too late to enter. Type standings {number} to see who you can watch.",
            "报名已经截止。发送“积分榜 {number}”看看有哪些对局可以旁观。",
            "報名已經截止。輸入「積分榜 {number}」看看有哪些對局可以旁觀。"
        ),
        TournamentRefusal::Full => tr!(
            lang,
            "That tournament has all its {ENTRANTS} entrants.",
            "这场比赛已经满{ENTRANTS}人了。",
            "這場比賽已經滿{ENTRANTS}人了。"
        ),
        TournamentRefusal::Removed => tr!(
            lang,
            "The organiser has removed you from that tournament.",
            "主办人已经取消了你在这场比赛的资格。",
            "主辦人已經取消了你在這場比賽的資格。"
        ),
        TournamentRefusal::Password { number, was_given: true } => tr!(
            lang,
            "That is not the password. Try again: enter {number} password=...",
            "密码不对。请再发送“报名 {number} 密码=……”。",
            "密碼不對。請再輸入「報名 {number} 密碼=……」。"
        ),
        TournamentRefusal::Password { number, .. } => tr!(
            lang,
            "That tournament has a password. Type enter {number} password=...",
            "这场比赛有密码，请发送“报名 {number} 密码=……”。",
            "這場比賽有密碼，請輸入「報名 {number} 密碼=……」。"
        ),
        TournamentRefusal::NotOrganiser(name) => tr!(
            lang,
            "Only the organiser, @{name}, can do that.",
            "只有主办人@{name}才能这么做。",
            "只有主辦人@{name}才能這麼做。"
        ),
        TournamentRefusal::NoSuchEntrant => tr!(
            lang,
            "Nobody of that name is in the tournament. Type standings for a list.",
            "比赛里没有这个人。发送“积分榜”查看名单。",
            "比賽裡沒有這個人。輸入「積分榜」查看名單。"
        ),
        TournamentRefusal::AlreadyRunning => tr!(
            lang,
            "The tournament is under way, and each round starts by itself.",
            "比赛已经开始了，每一轮都会自动开局。",
            "比賽已經開始了，每一輪都會自動開局。"
        ),
        TournamentRefusal::TooFewPresent(number) => tr!(
            lang,
            "It takes two who are connected and in no other game. Friends type enter {number}.",
            "至少要有两个人在线，而且不在别的对局里。朋友发送“报名 {number}”就能参加。",
            "至少要有兩個人在線上，而且不在別的對局裡。朋友輸入「報名 {number}」就能參加。"
        ),
        TournamentRefusal::TooMany => tr!(
            lang,
            "Your address has too many tournaments open. Type tournaments for a list.",
            "你的地址办的比赛太多了。发送“赛事”查看列表。",
            "你的位址辦的比賽太多了。輸入「賽事」查看列表。"
        ),
        TournamentRefusal::NotAtItsTable => tr!(
            lang,
            "Not at a tournament's table: its players play unaided, and others only watch.",
            "比赛的房间里不能这么做：选手只能靠自己，其他人只能“观战”。",
            "比賽的房間裡不能這麼做：選手只能靠自己，其他人只能「觀戰」。"
        ),
    }
}
