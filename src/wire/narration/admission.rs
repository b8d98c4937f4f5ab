//! Why a connection is closed before it has a session.

use crate::text::Phrase;

#[derive(Clone, Copy)]
pub enum TurnedAway {
    Full,
    Crowded,
    Banned,
}

impl TurnedAway {
    pub fn phrase(self) -> Phrase {
        match self {
            TurnedAway::Full => Phrase(
                "The tavern is full. Try again later.",
                "酒馆客满了，请稍后再来。",
                "酒館客滿了，請稍後再來。",
            ),
            TurnedAway::Crowded => Phrase(
                "Too many connections from your address. Try again later.",
                "来自你这个地址的连接太多了，请稍后再试。",
                "來自你這個位址的連線太多了，請稍後再試。",
            ),
            TurnedAway::Banned => Phrase(
                "The operator has banned your address.",
                "你的地址已被管理员封禁。",
                "你的位址已被管理員封鎖。",
            ),
        }
    }
}
