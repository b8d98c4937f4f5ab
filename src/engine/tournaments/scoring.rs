//! Points and ranks, as pure functions of what has happened.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::command::Format;
use crate::engine::message::{
    Entrant, EntrantStatus, PlayerId, RoundScore, Standing, TournamentRecord,
};

const FIRST_PLACE: u32 = 10;

/// `place` counts from 0. Halves are rounded up.
pub fn points(place: usize, players: usize) -> u32 {
    let (beaten, others) = ((players - 1 - place) as u32, (players as u32 - 1).max(1));
    (2 * FIRST_PLACE * beaten + others) / (2 * others)
}

/// How many go on from a table of a knock-out.
pub fn places_that_go_on(players: usize) -> usize {
    players.div_ceil(2)
}

/// Best first, without those who were removed.
pub fn standings(record: &TournamentRecord) -> Vec<Standing> {
    let scores = scores(record);
    let total = |id: &PlayerId| scores.get(id).map_or(0, |it| it.iter().copied().map(worth).sum());
    let totals: FxHashMap<_, u32> = scores.keys().map(|id| (*id, total(id))).collect();
    let mut opponents_points = FxHashMap::<PlayerId, u32>::default();
    let fixtures = record.rounds.iter().flat_map(|round| &round.fixtures);
    for fixture in fixtures.filter(|fixture| fixture.is_decided()) {
        let of = |id| totals.get(id).copied().unwrap_or(0);
        let all: u32 = fixture.players.iter().map(of).sum();
        for id in &fixture.players {
            *opponents_points.entry(*id).or_default() += all - of(id);
        }
    }
    let standing = |entrant: &Entrant| Standing {
        player: entrant.id,
        name: entrant.name.clone(),
        is_program: entrant.is_program,
        status: entrant.status,
        points: totals[&entrant.id],
        opponents_points: opponents_points.get(&entrant.id).copied().unwrap_or(0),
        rounds: scores[&entrant.id].clone(),
    };
    let ranked = record.entrants.iter().filter(|it| it.status != EntrantStatus::Removed);
    let mut rows: Vec<_> = ranked.map(|entrant| (standing(entrant), entrant.lot)).collect();
    if !record.rounds.is_empty() {
        rows.sort_by_cached_key(|(row, lot)| Reverse((merit(row, record.format), *lot)));
    }
    rows.into_iter().map(|(row, _)| row).collect()
}

/// Those who withdraw keep their points, but not the title.
pub fn champion(record: &TournamentRecord) -> Option<Standing> {
    standings(record).into_iter().min_by_key(|row| row.status == EntrantStatus::Withdrawn)
}

/// The first difference decides.
fn merit(row: &Standing, format: Format) -> [u32; 4] {
    match format {
        Format::Swiss => {
            let wins = row.rounds.iter().filter(|&&it| it == RoundScore::Points(FIRST_PLACE));
            [row.points, row.opponents_points, wins.count() as u32, 0]
        }
        Format::Knockout => {
            let last = (1..).zip(&row.rounds).filter(|(_, it)| **it != RoundScore::Missed).last();
            let (reached, points) = last.map_or((0, 0), |(round, &score)| (round, worth(score)));
            [u32::from(row.status == EntrantStatus::In), reached, points, row.points]
        }
    }
}

/// For each entrant, by round.
fn scores(record: &TournamentRecord) -> FxHashMap<PlayerId, Vec<RoundScore>> {
    let none = vec![RoundScore::Missed; record.rounds.len()];
    let mut scores: FxHashMap<_, _> =
        record.entrants.iter().map(|entrant| (entrant.id, none.clone())).collect();
    for (at, round) in record.rounds.iter().enumerate() {
        let played = round.fixtures.iter().flat_map(|fixture| {
            fixture.players.iter().enumerate().map(|(place, id)| match fixture.is_decided() {
                true => (id, RoundScore::Points(points(place, fixture.players.len()))),
                false => (id, RoundScore::Playing),
            })
        });
        for (id, score) in played.chain(round.byes.iter().map(|id| (id, RoundScore::Bye))) {
            if let Some(own) = scores.get_mut(id) {
                own[at] = score;
            }
        }
    }
    scores
}

fn worth(score: RoundScore) -> u32 {
    match score {
        RoundScore::Missed | RoundScore::Playing => 0,
        RoundScore::Bye => FIRST_PLACE,
        RoundScore::Points(points) => points,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_run_evenly_from_ten_to_none() {
        let table = |players| (0..players).map(|place| points(place, players)).collect::<Vec<_>>();
        assert_eq!(table(2), [10, 0]);
        assert_eq!(table(3), [10, 5, 0]);
        assert_eq!(table(4), [10, 7, 3, 0]);
        assert_eq!(table(5), [10, 8, 5, 3, 0]);
        assert_eq!(table(8), [10, 9, 7, 6, 4, 3, 1, 0]);
    }
}
