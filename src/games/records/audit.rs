//! Checks that a finished game follows from its secret, its salts and its moves.

use std::collections::{BTreeMap, VecDeque};

use serde_json::{Value, json};

use super::{Entry, Logged, Record};
use crate::command::Lexer;
use crate::games::contract::{Advice, Chance, Emitted, Match, ParsedMove, Seat, Setup, Status};
use crate::limits;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Flaw {
    #[error("the secret does not hash to the commitment")]
    Secret,
    #[error("the id is not the start of the commitment")]
    Id,
    #[error("it was played under version {0} of the rules, which this tavern does not have")]
    RulesVersion(u32),
    #[error("no table could have these seats and options")]
    Setup,
    /// Counted from 1.
    #[error("log entry {0} does not follow: {1}")]
    Entry(usize, String),
    #[error("the winner or the ranking does not follow from the log")]
    Outcome,
}

pub fn audit(logged: &Logged) -> Result<(), Flaw> {
    play_again(logged, |_, _| {})
}

/// Audits the game, and gives the hard bot's move beside each of the seat's, by its place in the log.
pub fn review(logged: &Logged, seat: Option<Seat>) -> Result<BTreeMap<usize, Advice>, Flaw> {
    let mut advice = BTreeMap::new();
    play_again(logged, |at, game| {
        if let (Entry::Move { .. }, Status::Deciding { seat: decider, .. }) =
            (&logged.log[at], game.status())
            && Some(decider) == seat
            && game.survivors().winner().is_none()
        {
            advice.insert(at, game.seat_view(seat).bot_task(at as u64)());
        }
    })?;
    Ok(advice)
}

/// `before` is shown the game ahead of each thing that was done in it.
fn play_again(logged: &Logged, mut before: impl FnMut(usize, &dyn Match)) -> Result<(), Flaw> {
    let record = &logged.game.record;
    if record.secret.commitment() != record.commitment {
        return Err(Flaw::Secret);
    }
    if record.secret.game_id() != record.id {
        return Err(Flaw::Id);
    }
    if record.rules_version != record.game.rules_version() {
        return Err(Flaw::RulesVersion(record.rules_version));
    }
    let (mut game, emitted) = start(record).ok_or(Flaw::Setup)?;
    let mut due = VecDeque::from(emitted);
    for (number, entry) in (1..).zip(&logged.log) {
        let flaw = |why| Flaw::Entry(number, why);
        match due.pop_front() {
            Some(emitted) => compare(entry, &emitted).map_err(flaw)?,
            None => {
                before(number - 1, game.as_ref());
                due = repeat(entry, record, game.as_mut()).map_err(flaw)?.into();
            }
        }
    }
    if let Some(emitted) = due.front() {
        return Err(Flaw::Entry(logged.log.len() + 1, missing(emitted)));
    }
    let outcome = (game.survivors().winner(), &game.survivors().ranking());
    // Only a log that has reached one of its limits may stop early.
    let bytes = || logged.log.iter().map(|entry| json!(entry).to_string().len() + 1).sum::<usize>();
    if (record.whole || bytes() <= limits::GAME_LOG_BYTES_ON_LOW_DISK)
        && outcome != (record.winner, &record.ranking)
    {
        return Err(Flaw::Outcome);
    }
    Ok(())
}

pub fn start(record: &Record) -> Option<(Box<dyn Match>, Vec<Emitted>)> {
    let (about, seats) = (record.game.about(), record.seats.len());
    let characters: Vec<_> = record.seats.iter().map(|seat| seat.character).collect();
    let is_possible = record.game.seats().contains(&seats)
        && record.options.are_valid(about.options)
        && record.options.lineup_size(about.options).is_none_or(|size| size == seats)
        && characters.iter().flatten().all(|&character| character < about.characters.len());
    let chance = Chance::new(record.secret, record.seats.iter().filter_map(|s| s.salt.as_deref()));
    let setup = Setup { seats, characters: &characters };
    is_possible.then(|| record.game.start(&record.options, &setup, chance))
}

/// Does again what the entry says was done.
pub fn repeat(
    entry: &Entry,
    record: &Record,
    game: &mut dyn Match,
) -> Result<Vec<Emitted>, String> {
    if game.survivors().winner().is_some() {
        return Err("the game was already over".to_owned());
    }
    match (entry, game.status()) {
        (Entry::Move { seat, spelled, .. }, Status::Deciding { seat: decider, .. })
            if *seat == decider =>
        {
            let (ParsedMove::Move(play) | ParsedMove::Directive(play)) =
                record.game.parse(Lexer::new(spelled))
            else {
                return Err(format!("{spelled:?} is no move"));
            };
            game.act(&play).map_err(|_| format!("the rules refuse {spelled:?}"))
        }
        (Entry::NextRound, Status::Intermission) => Ok(game.next_round()),
        (&Entry::Forfeit { seat, cause }, _) if game.survivors().contains(seat) => {
            Ok(game.forfeit(seat, cause))
        }
        (Entry::Event { .. }, _) => Err("nothing caused this event".to_owned()),
        _ => Err("it was out of turn".to_owned()),
    }
}

fn compare(entry: &Entry, emitted: &Emitted) -> Result<(), String> {
    let due = emitted.event.to_json();
    let Entry::Event { to, event } = entry else { return Err(missing(emitted)) };
    if (*to, event) == (emitted.audience, &due) {
        return Ok(());
    }
    let fields = due.as_object().into_iter().flatten();
    let mut differing = fields.filter(|&(key, value)| event[key] != *value);
    Err(match differing.next().filter(|_| event["event"] == due["event"]) {
        Some((key, value)) => {
            format!("{} has {key} {}, where the deal gives {value}", title(&due), event[key])
        }
        None => missing(emitted),
    })
}

fn missing(emitted: &Emitted) -> String {
    format!("the rules tell {} to {}", emitted.event.to_json(), json!(emitted.audience))
}

fn title(event: &Value) -> String {
    match event.get("seat") {
        Some(seat) => format!("{} of seat {seat}", event["event"]),
        None => event["event"].to_string(),
    }
}
