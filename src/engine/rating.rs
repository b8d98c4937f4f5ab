//! Ratings, by Weng-Lin. They are pure functions, which the store applies as it archives a game.

use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

use super::message::{Career, Finished, PlayerId, Score};
use crate::limits::{GAMES_TO_BE_ESTABLISHED, RIVALS_TO_BE_ESTABLISHED};

/// Brings Weng-Lin's first mean of 25 to a familiar 1000.
const POINTS_PER_MU: f64 = 40.0;

/// Each game first widens the deviation by this share of a newcomer's, so that ratings never freeze.
const DRIFT: f64 = 0.01;

impl Default for Career {
    fn default() -> Self {
        let WengLinRating { rating: mu, uncertainty: sigma } = WengLinRating::new();
        Career { mu, sigma, played: 0, won: 0, unrated: 0, unrated_won: 0, rivals: Vec::new() }
    }
}

impl Career {
    pub fn score(&self) -> Score {
        let &Career { played, won, unrated, unrated_won, .. } = self;
        let [rating, deviation] =
            [self.mu, self.sigma].map(|it| (it * POINTS_PER_MU).round() as i32);
        let provisional = !self.is_established();
        Score { played, won, rating, unrated, unrated_won, deviation, provisional }
    }

    pub fn is_established(&self) -> bool {
        self.played >= GAMES_TO_BE_ESTABLISHED && self.rivals.len() >= RIVALS_TO_BE_ESTABLISHED
    }

    /// The ladder goes by this, so that a few lucky games do not count for much.
    pub fn low_estimate(&self) -> f64 {
        self.mu - 3.0 * self.sigma
    }
}

/// The careers are in the order of [`Finished::ranked_players`].
pub fn update_careers(finished: &Finished, careers: &mut [Career]) {
    let players = finished.ranked_players();
    if finished.record.rated {
        let players: Vec<_> = players.into_iter().map(|(player, _)| player).collect();
        return rate(&players, careers);
    }
    for (career, (_, seat)) in careers.iter_mut().zip(players) {
        career.unrated += 1;
        career.unrated_won += u32::from(finished.record.winner == Some(seat));
    }
}

/// Both lists are best first.
fn rate(players: &[PlayerId], careers: &mut [Career]) {
    let drift = WengLinRating::new().uncertainty * DRIFT;
    let alone = |it: &Career| [WengLinRating { rating: it.mu, uncertainty: it.sigma.hypot(drift) }];
    let teams: Vec<_> = careers.iter().map(alone).collect();
    let places = (1..).map(MultiTeamOutcome::new);
    let outcome: Vec<_> = teams.iter().map(|team| &team[..]).zip(places).collect();
    let skills = weng_lin_multi_team(&outcome, &WengLinConfig::new()).into_iter().flatten();
    for (place, (career, skill)) in careers.iter_mut().zip(skills).enumerate() {
        (career.mu, career.sigma) = (skill.rating, skill.uncertainty);
        career.played += 1;
        career.won += u32::from(place == 0);
        for &rival in players.iter().filter(|&&rival| rival != players[place]) {
            if career.rivals.len() < RIVALS_TO_BE_ESTABLISHED && !career.rivals.contains(&rival) {
                career.rivals.push(rival);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rating_still_moves_after_ten_thousand_games() {
        let (ids, mut careers) =
            ([PlayerId(1), PlayerId(2)], [Career::default(), Career::default()]);
        for _ in 0..10_000 {
            rate(&ids, &mut careers);
            careers.reverse();
        }
        let before = careers[0].score().rating;
        rate(&ids, &mut careers);
        assert!(careers[0].score().rating - before >= 3);
    }
}
