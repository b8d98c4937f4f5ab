//! Adds up the arena's games.

use std::fmt;
use std::time::Duration;

use serde_json::{Value, json};

use super::{Arena, Outcome};
use crate::text::{pad, width};

/// Standard deviations that hold 95% of a normal distribution.
const Z: f64 = 1.96;

pub struct Standings {
    pub games: u32,
    rows: Vec<Row>,
}

#[derive(Default)]
struct Row {
    label: String,
    wins: u32,
    fouls: u32,
    moves: u32,
    thinking: Duration,
}

impl Standings {
    pub fn new(arena: &Arena) -> Self {
        let rows =
            arena.entrants.iter().map(|it| Row { label: it.label.clone(), ..Row::default() });
        Standings { games: 0, rows: rows.collect() }
    }

    pub fn to_json(&self) -> Value {
        let row = |row: &Row| json!({"player": row.label, "wins": row.wins, "rate": f64::from(row.wins) / f64::from(self.games), "interval": wilson(row.wins, self.games), "forfeits": row.fouls, "ms_per_move": row.ms_per_move()});
        self.rows.iter().map(row).collect()
    }

    pub fn add(&mut self, outcome: &Outcome) {
        self.games += 1;
        let winner = outcome.logged.game.record.winner.map(|seat| seat.index());
        for (seat, result) in outcome.results.iter().enumerate() {
            let row = &mut self.rows[result.entrant];
            row.wins += u32::from(winner == Some(seat) && result.foul.is_none());
            row.fouls += u32::from(result.foul.is_some());
            row.moves += result.moves;
            row.thinking += result.thinking;
        }
    }
}

impl Row {
    fn ms_per_move(&self) -> f64 {
        1000.0 * self.thinking.as_secs_f64() / f64::from(self.moves.max(1))
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns =
            self.rows.iter().map(|row| width(&row.label)).fold("player".len(), usize::max);
        writeln!(
            f,
            "{}    wins    rate      95% interval  forfeits  ms a move",
            pad("player", columns)
        )?;
        for row @ Row { label, wins, fouls, .. } in &self.rows {
            let rate = 100.0 * f64::from(*wins) / f64::from(self.games);
            let [low, high] = wilson(*wins, self.games).map(|end| 100.0 * end);
            let ms = row.ms_per_move();
            let label = pad(label, columns);
            writeln!(
                f,
                "{label} {wins:7} {rate:6.1}%  {low:5.1}% to {high:5.1}% {fouls:9} {ms:10.2}"
            )?;
        }
        Ok(())
    }
}

/// Wilson's score interval, which stays honest near 0% and 100%.
fn wilson(wins: u32, games: u32) -> [f64; 2] {
    let (wins, games) = (f64::from(wins), f64::from(games));
    let spread = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    [-spread, spread]
        .map(|spread| ((wins + Z * Z / 2.0 + spread) / (games + Z * Z)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_interval_is_wilsons() {
        let rounded = |wins, games| super::wilson(wins, games).map(|end| (end * 1e4).round());
        assert_eq!(rounded(50, 100), [4038.0, 5962.0]);
        assert_eq!(rounded(0, 10), [0.0, 2775.0]);
    }
}
