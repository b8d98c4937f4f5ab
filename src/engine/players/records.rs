//! Turns the store's rows into the replies to `stats`, `top`, `history` and `replay`.

use crate::command::GameWords;
use crate::engine::message::{Career, Contestant, JobResult, Page, Ranked, Refusal, Reply, Rows};
use crate::games::GameKind;
use crate::text::untrusted::Name;

/// What a reply needs besides the rows.
pub enum AfterQuery {
    Stats { name: Name, registered: bool },
    Top { game: GameKind, page: u32 },
    Leaders,
    Games,
}

pub fn reply(next: AfterQuery, result: JobResult) -> Result<Reply, Refusal> {
    let rows = match result {
        JobResult::Rows(rows) => rows,
        JobResult::Busy => return Err(Refusal::Busy),
        _ => return Err(Refusal::Fault),
    };
    match (next, rows) {
        (AfterQuery::Stats { name, registered }, Rows::Careers(careers)) => {
            let score = |game| {
                let found = careers.iter().find(|&&(played, _)| played == game);
                found.map_or(&Career::default(), |(_, career)| career).score()
            };
            let games = GameKind::all().iter().map(|&game| (game, score(game))).collect();
            Ok(Reply::Stats { name, registered, games })
        }
        (AfterQuery::Top { game, page }, Rows::Top(ladders)) => {
            let best: Vec<_> = ladders.into_iter().flat_map(|(_, best)| ranked(best)).collect();
            Ok(Reply::Top { game, page: Page::of(best.len(), page, |row| best.get(row).cloned()) })
        }
        (AfterQuery::Leaders, Rows::Top(ladders)) => Ok(Reply::Leaders(
            ladders.into_iter().map(|(game, best)| (game, ranked(best))).collect(),
        )),
        (_, Rows::History(page)) => Ok(Reply::History(page)),
        (_, Rows::Replay(None)) => Err(Refusal::NoSuchGame),
        (_, Rows::Replay(Some(replay)))
            if replay.logged.game.record.locked && !replay.reader_played =>
        {
            Err(Refusal::PrivateGame)
        }
        (_, Rows::Replay(Some(replay))) => Ok(Reply::Replay(replay.into())),
        (_, Rows::Careers(_) | Rows::Top(_) | Rows::Tournaments(_) | Rows::Tournament(_)) => {
            Err(Refusal::Fault)
        }
    }
}

fn ranked(best: Vec<Contestant>) -> Vec<Ranked> {
    (1..)
        .zip(best)
        .map(|(rank, it)| Ranked {
            rank,
            name: it.name,
            bot: it.is_program,
            score: it.career.score(),
        })
        .collect()
}
