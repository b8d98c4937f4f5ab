//! What the people at a table do to each other.

use super::lobby;
use crate::engine::{Listing, TableNumber};
use crate::games::{Reader, Seat};
use crate::text::untrusted::Name;
use crate::text::{Lang, Tint, tr};

pub fn invitation(from: &Name, listing: &Listing, lang: Lang) -> String {
    let table = lobby::table(listing, lang);
    if listing.has_free_seat() {
        tr!(
            lang,
            "@{from} invites you to {table}. Type join to sit down.",
            "@{from}邀请你去{table}，发送“加入”入座。",
            "@{from}邀請你到{table}，輸入「加入」入座。"
        )
    } else {
        tr!(
            lang,
            "@{from} invites you to {table}. Type queue for the next free seat.",
            "@{from}邀请你去{table}，发送“排队”等下一个空位。",
            "@{from}邀請你到{table}，輸入「排隊」等下一個空位。"
        )
    }
}

pub fn held(seat: Seat, seconds: u64, reader: &Reader) -> String {
    let (lang, name) = (reader.lang(), reader.name(seat));
    if reader.you.contains(seat) {
        tr!(
            lang,
            "Only the host can start the game until you type ready, or for {seconds}s.",
            "先不自动开局，最多等{seconds}秒。好了就发送“准备”。",
            "先不自動開局，最多等{seconds}秒。好了就輸入「準備」。"
        )
    } else {
        tr!(
            lang,
            "{name} needs a moment, so the game will not start by itself.",
            "{name}请大家等一等，先不自动开局。",
            "{name}請大家等一下，先不自動開局。"
        )
    }
}

pub fn nudged(seat: Seat, by: Seat, reader: &Reader) -> String {
    let (lang, name, from) = (reader.lang(), reader.name(seat), reader.name(by));
    if reader.you.contains(seat) {
        let waiting =
            tr!(lang, "{from} is waiting for you.", "{from}在催你了。", "{from}在催你了。");
        reader.paint(Tint::Yellow, waiting)
    } else {
        tr!(lang, "You ring for {name}.", "你催了催{name}。", "你催了一下{name}。")
    }
}

pub fn start_asked(seat: Seat, seconds: u64, reader: &Reader) -> String {
    let name = reader.name(seat);
    let asked = tr!(
        reader.lang(),
        "{name} wants to start. Type start or hold within {seconds}s, or the host's role passes on.",
        "{name}想开始了。请在{seconds}秒内发送“开始”或“等等”，否则换人当房主。",
        "{name}想開始了。請在{seconds}秒內輸入「開始」或「等等」，否則換人當房主。"
    );
    reader.paint(Tint::Yellow, asked)
}

pub fn muted(name: &Name, on: bool, lang: Lang) -> String {
    if on {
        tr!(lang, "The host has muted @{name}.", "@{name}被房主禁言了。", "@{name}被房主禁言了。")
    } else {
        tr!(lang, "@{name} may speak again.", "@{name}可以发言了。", "@{name}可以發言了。")
    }
}

pub fn queued(name: &Name, place: usize, lang: Lang) -> String {
    tr!(
        lang,
        "@{name} is number {place} in the queue for a seat.",
        "@{name}在排队等位，排第{place}。",
        "@{name}在排隊等位，排第{place}。"
    )
}

pub fn unseated(name: &Name, lang: Lang) -> String {
    tr!(
        lang,
        "@{name} watches for now, and is in the queue for a seat.",
        "@{name}先旁观，排队等位。",
        "@{name}先旁觀，排隊等位。"
    )
}

pub fn closing(number: TableNumber, seconds: u64, lang: Lang) -> String {
    tr!(
        lang,
        "Table {number} closes in {seconds}s, unless someone says something or a game starts.",
        "{number}号房间{seconds}秒后解散。说句话或者开一局就不会散。",
        "{number}號房間{seconds}秒後解散。說句話或是開一局就不會散。"
    )
}
