//! Why someone has left a table, or is being disconnected.

use crate::engine::{CloseReason, LeaveReason, TableNumber};
use crate::text::{Lang, Phrase, tr};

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
