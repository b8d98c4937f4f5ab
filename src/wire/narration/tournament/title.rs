//! How a tournament is named, and how it is set.

use crate::command::Format;
use crate::engine::{TournamentListing, TournamentState};
use crate::text::{Lang, tr};
use crate::wire::narration::seating::unusual_options;

pub fn title(listing: &TournamentListing, lang: Lang) -> String {
    let (number, game) = (listing.number, listing.game.title(&listing.options).get(lang));
    tr!(lang, "{game} tournament {number}", "{number}号{game}比赛", "{number}號{game}比賽")
}

pub fn format(listing: &TournamentListing, lang: Lang) -> String {
    match (listing.format, listing.games.unwrap_or(1)) {
        (Format::Knockout, _) => tr!(lang, "knock-out", "淘汰赛", "淘汰賽"),
        (Format::Swiss, 1) => tr!(lang, "1 round", "瑞士制1轮", "瑞士制1輪"),
        (Format::Swiss, games) => tr!(lang, "{games} rounds", "瑞士制{games}轮", "瑞士制{games}輪"),
    }
}

/// Its format, and those of its options that are not the default.
pub fn terms(listing: &TournamentListing, lang: Lang) -> String {
    let options = unusual_options(listing.game, &listing.options, listing.locked, lang);
    lang.list([format(listing, lang)].into_iter().chain(options))
}

pub fn progress(listing: &TournamentListing, lang: Lang) -> String {
    let round = listing.round;
    match listing.state {
        TournamentState::Open => tr!(lang, "open", "报名中", "報名中"),
        TournamentState::Running => tr!(lang, "round {round}", "第{round}轮", "第{round}輪"),
        TournamentState::Finished if listing.cancelled => {
            tr!(lang, "cancelled", "已取消", "已取消")
        }
        TournamentState::Finished => tr!(lang, "finished", "已结束", "已結束"),
    }
}

pub fn organiser(listing: &TournamentListing) -> String {
    listing.organiser.as_ref().map(|(_, name)| format!("@{name}")).unwrap_or_default()
}
