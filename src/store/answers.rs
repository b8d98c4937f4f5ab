//! Answers a query with all that a worker, and not the game loop, should work out for it.

use super::contract::{Error, Store};
use crate::engine::{Query, Rows};
use crate::games::positions;
use crate::limits;

pub fn answer(store: &mut (impl Store + ?Sized), query: &Query) -> Result<Rows, Error> {
    let mut rows = store.query(query)?;
    if let (&Query::Replay { reader, with_positions: true, .. }, Rows::Replay(Some(replay))) =
        (query, &mut rows)
        && replay.page <= limits::REPLAY_PAGES_DRAWN
    {
        let (record, mut earlier) = (&replay.logged.game.record, Vec::new());
        for page in 1..replay.page as u32 {
            let query =
                Query::Replay { id: Some(record.id.clone()), reader, page, with_positions: false };
            if let Rows::Replay(Some(page)) = store.query(&query)? {
                earlier.extend(page.logged.log);
            }
        }
        replay.positions = positions(record, &earlier, &replay.logged.log);
    }
    Ok(rows)
}
