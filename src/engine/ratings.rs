//! How each player stands in each game, by Weng-Lin.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};
use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

use super::lines::Answer;
use super::profile::Profile;
use super::{Engine, Finished, Message, Page, PlayerId, Refusal, Reply};
use crate::command::{GameWords, Verb};
use crate::games::{GameKind, Seat};
use crate::limits;
use crate::text::untrusted::Name;

/// Brings Weng-Lin's first mean of 25 to a familiar 1000.
const POINTS_PER_MU: f64 = 40.0;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Standing {
    mu: f64,
    sigma: f64,
    /// Rated games.
    played: u32,
    won: u32,
    unrated: u32,
}

/// A standing as it is shown.
#[derive(Clone, Copy, Serialize)]
pub struct Score {
    pub played: u32,
    pub won: u32,
    pub rating: i32,
    pub unrated: u32,
}

#[derive(Clone, Serialize)]
pub struct Ranked {
    pub rank: usize,
    pub name: Name,
    #[serde(flatten)]
    pub score: Score,
}

#[derive(Clone, Copy, Serialize)]
#[serde(tag = "event", rename = "rated")]
pub struct NewRating {
    pub game: GameKind,
    pub rating: i32,
    pub change: i32,
}

/// For each game, those who have played it rated, best first.
#[derive(Default)]
pub struct Ladders(HashMap<&'static str, BTreeSet<(Reverse<i32>, PlayerId)>>);

impl Default for Standing {
    fn default() -> Self {
        let WengLinRating { rating, uncertainty } = WengLinRating::new();
        Standing { mu: rating, sigma: uncertainty, played: 0, won: 0, unrated: 0 }
    }
}

impl Standing {
    fn score(self) -> Score {
        let Standing { played, won, unrated, .. } = self;
        Score { played, won, rating: (self.mu * POINTS_PER_MU).round() as i32, unrated }
    }
}

impl Ladders {
    pub fn enrol(&mut self, id: PlayerId, profile: &Profile) {
        for &game in GameKind::all() {
            self.update(game, id, Standing::default(), profile.standing(game));
        }
    }

    fn update(&mut self, game: GameKind, id: PlayerId, old: Standing, new: Standing) {
        let ladder = self.0.entry(game.name()).or_default();
        ladder.remove(&(Reverse(old.score().rating), id));
        ladder.extend((new.played > 0).then_some((Reverse(new.score().rating), id)));
    }
}

impl Engine {
    /// The profiles that this changes are stored in the same batch as the end of the game.
    pub(super) fn count_result(&mut self, finished: &Finished) {
        let Finished { record, players, .. } = finished;
        let game = record.game;
        if !record.rated {
            for &id in players.iter().flatten().collect::<BTreeSet<_>>() {
                if self.players.exists(id) {
                    let standings = &mut self.players.edit(id).standings;
                    standings.entry(game.name().to_owned()).or_default().unrated += 1;
                }
            }
            return;
        }
        let holder = |seat: &Seat| players[seat.index()].filter(|&id| self.players.exists(id));
        let ranked: Vec<PlayerId> = record.ranking.iter().filter_map(holder).collect();
        let winner = record.winner.as_ref().and_then(holder);
        let before: Vec<_> = ranked.iter().map(|&id| self.players[id].standing(game)).collect();
        for ((&id, &old), skill) in ranked.iter().zip(&before).zip(skills_after(&before)) {
            let new = Standing {
                mu: skill.rating,
                sigma: skill.uncertainty,
                played: old.played + 1,
                won: old.won + u32::from(winner == Some(id)),
                ..old
            };
            self.players.edit(id).standings.insert(game.name().to_owned(), new);
            self.ladders.update(game, id, old, new);
            let rating = new.score().rating;
            let change = rating - old.score().rating;
            self.send(id, Message::Rated(NewRating { game, rating, change }));
        }
    }

    pub(super) fn stats(&self, id: PlayerId, name: Option<&str>) -> Answer {
        let id = name.map_or(Some(id), |name| self.players.named(name));
        let player = &self.players[id.ok_or(Refusal::NoSuchPlayer)?];
        Ok(Reply::Stats {
            name: player.name.clone(),
            registered: player.account.is_some(),
            games: GameKind::all()
                .iter()
                .map(|&game| (game, player.standing(game).score()))
                .collect(),
        })
    }

    pub(super) fn top(&self, game: Option<GameKind>, page: u32) -> Answer {
        let game = game.ok_or(Refusal::BadArgument(Verb::Top))?;
        let ladder = self.ladders.0.get(game.name()).into_iter().flatten();
        let best: Vec<PlayerId> = ladder.take(limits::TOP_PLACES).map(|&(_, id)| id).collect();
        let page = Page::of(best.len(), page, |row| {
            let player = &self.players[*best.get(row)?];
            let (name, score) = (player.name.clone(), player.standing(game).score());
            Some(Ranked { rank: row + 1, name, score })
        });
        Ok(Reply::Top { game, page })
    }
}

/// Both best first.
fn skills_after(ranked: &[Standing]) -> impl Iterator<Item = WengLinRating> + use<> {
    let alone = |it: &Standing| [WengLinRating { rating: it.mu, uncertainty: it.sigma }];
    let teams: Vec<_> = ranked.iter().map(alone).collect();
    let places = (1..).map(MultiTeamOutcome::new);
    let outcome: Vec<_> = teams.iter().map(|team| &team[..]).zip(places).collect();
    weng_lin_multi_team(&outcome, &WengLinConfig::new()).into_iter().flatten()
}
