//! What a play and the players' revolvers are called.

use crate::games::cards::card::Card;
use crate::games::cards::rules::CHAMBERS;
use crate::games::cards::view::PlayerView;
use crate::games::contract::Reader;
use crate::text::{Lang, Phrase, tr};

pub fn claim(count: usize, target: Card, lang: Lang) -> String {
    tr!(lang, "{count}x[{target}]", "{count}张[{target}]", "{count}張[{target}]")
}

pub fn standings(players: &[PlayerView], reader: &Reader) -> String {
    let lang = reader.lang();
    let entry = |player: &PlayerView| {
        let out = if player.alive { "" } else { Phrase(" out", "出局", "出局").get(lang) };
        format!("{}({}/{CHAMBERS}){out}", reader.name(player.seat), player.shots)
    };
    let all = lang.list(players.iter().map(entry));
    tr!(lang, "Shots taken: {all}", "已开枪数：{all}", "已開槍數：{all}")
}
