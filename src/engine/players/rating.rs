//! Ratings, by Weng-Lin. They are pure functions, which the store applies as it archives a game.

use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

use crate::engine::message::{Finished, PlayerId, Score, Standing};
use crate::games::Seat;

/// Brings Weng-Lin's first mean of 25 to a familiar 1000.
const POINTS_PER_MU: f64 = 40.0;

impl Default for Standing {
    fn default() -> Self {
        let WengLinRating { rating, uncertainty } = WengLinRating::new();
        Standing { mu: rating, sigma: uncertainty, played: 0, won: 0, unrated: 0 }
    }
}

impl Standing {
    pub fn score(self) -> Score {
        let Standing { played, won, unrated, .. } = self;
        Score { played, won, rating: (self.mu * POINTS_PER_MU).round() as i32, unrated }
    }
}

impl Finished {
    /// The people who played, best first, each with the best of their seats.
    pub fn ranked_players(&self) -> Vec<(PlayerId, Seat)> {
        let mut ranked = Vec::new();
        for &seat in &self.record.ranking {
            if let Some(player) = self.players[seat.index()]
                && ranked.iter().all(|&(other, _)| other != player)
            {
                ranked.push((player, seat));
            }
        }
        ranked
    }
}

/// Both lists are in the order of [`Finished::ranked_players`].
pub fn standings_after(finished: &Finished, before: &[Standing]) -> Vec<Standing> {
    if !finished.record.rated {
        return before.iter().map(|&old| Standing { unrated: old.unrated + 1, ..old }).collect();
    }
    let alone = |it: &Standing| [WengLinRating { rating: it.mu, uncertainty: it.sigma }];
    let teams: Vec<_> = before.iter().map(alone).collect();
    let places = (1..).map(MultiTeamOutcome::new);
    let outcome: Vec<_> = teams.iter().map(|team| &team[..]).zip(places).collect();
    let skills = weng_lin_multi_team(&outcome, &WengLinConfig::new()).into_iter().flatten();
    let after = before.iter().zip(skills).enumerate().map(|(place, (&old, skill))| Standing {
        mu: skill.rating,
        sigma: skill.uncertainty,
        played: old.played + 1,
        won: old.won + u32::from(place == 0),
        ..old
    });
    after.collect()
}
