//! What is said only to those who come by ssh, or of their keys.

use crate::engine::{KeyStanding, SshKey};
use crate::text::{Lang, Phrase, tr};

/// The last lines of the greeting.
pub fn standing(standing: KeyStanding, chinese: Lang) -> String {
    let said = match standing {
        KeyStanding::Kept => Phrase(
            "Your ssh key will bring you back as this player.",
            "已记住你的 ssh 密钥，下次来还是你。",
            "已記住你的 ssh 金鑰，下次來還是你。",
        ),
        KeyStanding::InUse => Phrase(
            "Your key's player is connected elsewhere. To take over here, type resume",
            "你的密钥已在别处登录。想换到这里，请发送 resume",
            "你的金鑰已在別處登入。想換到這裡，請輸入 resume",
        ),
        KeyStanding::NotKept => Phrase(
            "You are a guest for this visit; register keeps your name.",
            "你这次是游客，“注册”可以保留名字。",
            "你這次是訪客，「註冊」可以保留名字。",
        ),
    };
    format!("{}\n{}\nLanguage: en, zh, tw.", said.get(chinese), said.get(Lang::En))
}

pub fn how_to_return(lang: Lang) -> String {
    tr!(
        lang,
        "If you get cut off, the same ssh command brings you back.",
        "万一掉线，用同一条 ssh 命令就能回来。",
        "萬一斷線，用同一道 ssh 指令就能回來。"
    )
}

pub fn how_to_keep_key(lang: Lang) -> String {
    tr!(
        lang,
        "To come in by your ssh key from now on, type keys add",
        "想以后凭 ssh 密钥直接登录，请发送“公钥 添加”。",
        "想以後憑 ssh 金鑰直接登入，請輸入「公鑰 新增」。"
    )
}

pub fn keys(keys: &[SshKey], own: Option<SshKey>, lang: Lang) -> String {
    let mut lines = vec![if keys.is_empty() {
        tr!(lang, "You have no ssh keys.", "你没有保存的 ssh 密钥。", "你沒有儲存的 ssh 金鑰。")
    } else {
        tr!(
            lang,
            "These ssh keys let you in. To end one: keys remove 1",
            "这些 ssh 密钥可以直接登录。发送“公钥 删除 1”可以删除。",
            "這些 ssh 金鑰可以直接登入。輸入「公鑰 刪除 1」可以刪除。"
        )
    }];
    for (number, key) in (1..).zip(keys) {
        let mark = Phrase(" (this one)", "（当前）", "（目前）");
        let mark = if Some(*key) == own { mark.get(lang) } else { "" };
        lines.push(format!("  {number}  {key}{mark}"));
    }
    if own.is_some_and(|own| !keys.contains(&own)) {
        lines.push(how_to_keep_key(lang));
    }
    lines.join("\n")
}
