//! What an entrant is told, from entering to the champion.

use super::standings;
use super::standings::folded;
use super::title::{organiser, progress, terms, title};
use crate::engine::{
    Board, Bulletin, EntrantStatus, Occasion, PlayerId, RoundScore, TableNumber, TournamentListing,
    TournamentNotice, TournamentNumber, TournamentState, TournamentUpdate, WhyWithdrawn,
};
use crate::text::{Lang, Tint, Voice, tr};
use crate::wire::narration::remedies::place_for_password;

/// Tables and entrants that are named where nobody asked for them.
const TABLES_SHOWN: usize = 3;
const ENTRANTS_SHOWN: usize = 24;

pub fn announcement(listing: &TournamentListing, lang: Lang) -> String {
    let (organiser, title, terms, number) =
        (organiser(listing), title(listing, lang), terms(listing, lang), listing.number);
    tr!(
        lang,
        "{organiser} opened {title} ({terms}).\nType enter (or enter {number}) to take part.",
        "{organiser}发起了{title}（{terms}），发送“报名”参加。",
        "{organiser}發起了{title}（{terms}），輸入「報名」參加。"
    )
}

pub fn entered(number: TournamentNumber, lang: Lang) -> String {
    tr!(
        lang,
        "You are entered in tournament {number}.",
        "你已报名{number}号比赛。",
        "你已報名{number}號比賽。"
    )
}

pub fn withdrawn(number: TournamentNumber, lang: Lang) -> String {
    tr!(
        lang,
        "You have left tournament {number}.",
        "你已退出{number}号比赛。",
        "你已退出{number}號比賽。"
    )
}

pub fn summoned(number: TableNumber, lang: Lang) -> String {
    tr!(
        lang,
        "Your seat is at table {number}.",
        "你被安排在{number}号房间。",
        "你被安排在{number}號房間。"
    )
}

pub fn bulletin(bulletin: &Bulletin, voice: Voice) -> String {
    let (reader, lang) = (bulletin.reader, voice.lang);
    match &bulletin.update {
        TournamentUpdate::Board(board, Occasion::Arrival) => position(board, reader, false, lang),
        TournamentUpdate::Board(board, Occasion::RoundBegins) => round_begins(board, reader, voice),
        TournamentUpdate::Board(board, Occasion::RoundEnds(seconds)) => {
            round_ends(board, reader, *seconds, lang)
        }
        TournamentUpdate::Board(board, Occasion::End) => {
            format!("\n{}", position(board, reader, false, lang))
        }
        TournamentUpdate::Notice(number, happened) => {
            notice(happened, *number, bulletin.is_last, lang)
        }
    }
}

/// `is_whole` for someone who has asked.
pub fn position(board: &Board, reader: PlayerId, is_whole: bool, lang: Lang) -> String {
    let listing = &board.listing;
    let (title, terms, progress) =
        (title(listing, lang), terms(listing, lang), progress(listing, lang));
    let mut lines = vec![tr!(
        lang,
        "{title} ({terms}): {progress}",
        "{title}（{terms}）：{progress}",
        "{title}（{terms}）：{progress}"
    )];
    if listing.round > 0 {
        lines.push(standings::table(board, reader, is_whole, lang));
    }
    match listing.state {
        TournamentState::Open => {
            lines.extend([entrants(board, is_whole, lang), next_step(board, reader, lang)])
        }
        TournamentState::Running => {
            let is_playing = board
                .standing_of(reader)
                .is_some_and(|(_, own)| own.rounds.last() == Some(&RoundScore::Playing));
            let total = board.still_playing.len();
            let shown = if is_whole {
                total
            } else if is_playing {
                0
            } else {
                total.min(TABLES_SHOWN)
            };
            lines.extend(standings::still_playing(&board.still_playing[..shown], total, lang));
        }
        TournamentState::Finished => lines.extend(ending(listing, lang)),
    }
    lines.join("\n")
}

fn entrants(board: &Board, is_whole: bool, lang: Lang) -> String {
    let total = board.standings.len();
    let shown = if is_whole { total } else { ENTRANTS_SHOWN };
    let names = board.standings.iter().take(shown).map(|row| format!("@{}", row.name));
    let names = lang.list(names.chain((total > shown).then(|| "...".to_owned())));
    folded(
        &tr!(
            lang,
            "Entrants ({total}): {names}",
            "已报名{total}人：{names}",
            "已報名{total}人：{names}"
        ),
        2,
    )
}

fn next_step(board: &Board, reader: PlayerId, lang: Lang) -> String {
    let (listing, organiser) = (&board.listing, organiser(&board.listing));
    let enter = format!("{}{}", listing.number, place_for_password(listing.locked, lang));
    if listing.organiser.as_ref().is_some_and(|&(id, _)| id == reader) {
        tr!(
            lang,
            "Friends type enter {enter}. Type start when everyone is in, or cancel tournament.",
            "朋友发送“报名 {enter}”就能参加。人齐了发送“开始”，不办了发送“取消比赛”。",
            "朋友輸入「報名 {enter}」就能參加。人到齊輸入「開始」，不辦了輸入「取消比賽」。"
        )
    } else if board.standing_of(reader).is_some() {
        tr!(
            lang,
            "You will be seated when {organiser} types start. To back out: withdraw",
            "等主办人{organiser}发送“开始”，到时自动入座。发送“退赛”退出。",
            "等主辦人{organiser}輸入「開始」，到時自動入座。輸入「退賽」退出。"
        )
    } else {
        tr!(
            lang,
            "Type enter {enter} to take part.",
            "发送“报名 {enter}”参加。",
            "輸入「報名 {enter}」參加。"
        )
    }
}

fn ending(listing: &TournamentListing, lang: Lang) -> Vec<String> {
    let number = listing.number;
    let champion = listing.champion.iter().map(|name| {
        tr!(lang, "The champion is @{name}!", "恭喜@{name}夺得冠军！", "恭喜@{name}奪得冠軍！")
    });
    let games = (listing.round > 0).then(|| {
        tr!(
            lang,
            "Type bracket {number} for all its games.",
            "发送“对阵 {number}”查看每一局。",
            "輸入「對陣 {number}」查看每一局。"
        )
    });
    champion.chain(games).collect()
}

fn round_begins(board: &Board, reader: PlayerId, voice: Voice) -> String {
    let (lang, round, title) = (voice.lang, board.listing.round, title(&board.listing, voice.lang));
    let head = match board.listing.games {
        _ if board.is_final => {
            tr!(lang, "{title}: the final begins!", "{title}决赛开始！", "{title}決賽開始！")
        }
        Some(games) => tr!(
            lang,
            "{title}: round {round} of {games} begins!",
            "{title}第{round}轮开始！（共{games}轮）",
            "{title}第{round}輪開始！（共{games}輪）"
        ),
        None => tr!(
            lang,
            "{title}: round {round} begins! The better half of each table goes on.",
            "{title}第{round}轮开始！每桌前一半晋级。",
            "{title}第{round}輪開始！每桌前一半晉級。"
        ),
    };
    let own =
        board.standing_of(reader).and_then(|(_, own)| match (own.rounds.last()?, own.status) {
            (RoundScore::Bye, _) => Some(tr!(
                lang,
                "You have a bye, which counts as a win.",
                "你本轮轮空，算作获胜。",
                "你這輪輪空，算作獲勝。"
            )),
            (RoundScore::Missed, EntrantStatus::In) => Some(tr!(
                lang,
                "You are in another game, so you miss this round. Two in a row withdraw you.",
                "你还在别的对局里，本轮算缺席。连续缺席两轮就会退赛。",
                "你還在別的對局裡，這輪算缺席。連續缺席兩輪就會退賽。"
            )),
            _ => None,
        });
    let head = format!("\n{}", voice.paint(Tint::Yellow, head));
    [head].into_iter().chain(own).collect::<Vec<_>>().join("\n")
}

fn round_ends(board: &Board, reader: PlayerId, seconds: u32, lang: Lang) -> String {
    let (round, title) = (board.listing.round, title(&board.listing, lang));
    let table = standings::table(board, reader, false, lang);
    let next = match board.standing_of(reader).map(|(_, own)| own.status) {
        Some(EntrantStatus::Out) => tr!(
            lang,
            "The next round begins in {seconds}s.",
            "{seconds}秒后开始下一轮。",
            "{seconds}秒後開始下一輪。"
        ),
        _ => tr!(
            lang,
            "You will be seated for the next round in {seconds}s.",
            "{seconds}秒后开始下一轮，到时自动入座。",
            "{seconds}秒後開始下一輪，到時自動入座。"
        ),
    };
    tr!(
        lang,
        "\n{title}, after round {round}:\n{table}\n{next}",
        "\n{title}第{round}轮结束：\n{table}\n{next}",
        "\n{title}第{round}輪結束：\n{table}\n{next}"
    )
}

/// `is_own` if it ends the reader's entry.
fn notice(notice: &TournamentNotice, number: TournamentNumber, is_own: bool, lang: Lang) -> String {
    use WhyWithdrawn::{Absent, Left, Removed};
    match notice {
        TournamentNotice::Entered { name, entrants } => tr!(
            lang,
            "@{name} has entered, which makes {entrants}.",
            "@{name}报名了，现在有{entrants}人。",
            "@{name}報名了，現在有{entrants}人。"
        ),
        TournamentNotice::Withdrew { reason: Removed, .. } if is_own => tr!(
            lang,
            "The organiser has removed you from tournament {number}.",
            "主办人取消了你在{number}号比赛的资格。",
            "主辦人取消了你在{number}號比賽的資格。"
        ),
        TournamentNotice::Withdrew { reason: Left, .. } if is_own => withdrawn(number, lang),
        TournamentNotice::KnockedOut { absent: false } => tr!(
            lang,
            "You are knocked out. Stay to watch, or type withdraw.",
            "你被淘汰了。可以留下观战，或发送“退赛”。",
            "你被淘汰了。可以留下觀戰，或輸入「退賽」。"
        ),
        TournamentNotice::KnockedOut { absent: true } => tr!(
            lang,
            "You were in another game as the round began, and so are knocked out.",
            "开轮时你还在别的对局里，因此被淘汰了。",
            "開輪時你還在別的對局裡，因此被淘汰了。"
        ),
        TournamentNotice::Withdrew { .. } if is_own => tr!(
            lang,
            "You were not there, and so were withdrawn from tournament {number}.",
            "你因缺席退出了{number}号比赛。",
            "你因缺席退出了{number}號比賽。"
        ),
        TournamentNotice::Withdrew { name, reason } => match reason {
            Left => {
                tr!(lang, "@{name} has left the tournament.", "@{name}退赛了。", "@{name}退賽了。")
            }
            Removed => tr!(
                lang,
                "@{name} was removed from the tournament.",
                "@{name}被取消了比赛资格。",
                "@{name}被取消了比賽資格。"
            ),
            Absent => tr!(
                lang,
                "@{name} is absent, and was withdrawn.",
                "@{name}因缺席退赛。",
                "@{name}因缺席退賽。"
            ),
        },
        TournamentNotice::Organiser { name } => {
            tr!(
                lang,
                "@{name} is now the organiser.",
                "@{name}成为比赛的主办人。",
                "@{name}成為比賽的主辦人。"
            )
        }
        TournamentNotice::StillPlaying { tables, total } => {
            standings::still_playing(tables, *total, lang).unwrap_or_default()
        }
    }
}
