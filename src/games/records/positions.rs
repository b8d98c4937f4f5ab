//! The position after each move of a finished game, for a client that draws a replay.

use serde::Serialize;
use serde_json::{Map, Value};

use super::audit::{repeat, start};
use super::log::Entry;
use super::record::Record;
use crate::games::contract::{Match, Seat, Status};

/// One thing that was done, with the events that it caused.
#[derive(Serialize)]
pub struct Position {
    /// How many entries of the page it covers.
    pub entries: usize,
    pub deciding: Option<Seat>,
    /// A spectator's.
    pub view: Value,
    /// By seat, the fields in which its own view differs.
    pub own: Vec<Map<String, Value>>,
}

/// Those of `page`, which follows `earlier`. `None` if the rules no longer give this game.
pub fn positions(record: &Record, earlier: &[Entry], page: &[Entry]) -> Option<Vec<Position>> {
    let (mut game, _) =
        start(record).filter(|_| record.rules_version == record.game.rules_version())?;
    let is_event = |entry: &Entry| matches!(entry, Entry::Event { .. });
    for entry in earlier.iter().filter(|entry| !is_event(entry)) {
        repeat(entry, record, game.as_mut()).ok()?;
    }
    let position = |entries: &[Entry]| {
        if !is_event(&entries[0]) {
            repeat(&entries[0], record, game.as_mut()).ok()?;
        }
        position(game.as_ref(), record.seats.len(), entries.len())
    };
    page.chunk_by(|_, next| is_event(next)).map(position).collect()
}

fn position(game: &dyn Match, seats: usize, entries: usize) -> Option<Position> {
    let fields =
        |viewer| serde_json::from_str::<Map<_, _>>(game.seat_view(viewer).view().get()).ok();
    let view = fields(None)?;
    let own = |seat| {
        Some(
            fields(Some(seat))?
                .into_iter()
                .filter(|(key, own)| view.get(key) != Some(own))
                .collect(),
        )
    };
    let deciding = match game.status() {
        Status::Deciding { seat, .. } if game.survivors().winner().is_none() => Some(seat),
        _ => None,
    };
    let own = Seat::all().take(seats).map(own).collect::<Option<_>>()?;
    Some(Position { entries, deciding, view: Value::Object(view), own })
}
