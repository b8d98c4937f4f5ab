//! The share of games that the best possible opponent wins against a table:
//!
//!     cargo test exploitability -- --nocapture
//!
//! It walks every history of bids with the chance that each of the bot's cups gets there, and shares
//! nothing with the solver but the showdown. Bar dice is measured as a game of two bottles with no `劈`.

use super::showdown::{Showdown, add};
use super::table::{Bid, Table, WHOLE};
use crate::games::dice::bidding::{Bidding, Style};
use crate::games::dice::bot::cups::{ByCup, CUPS, dot, total};
use crate::games::dice::bottles::USUAL_BOTTLES;
use crate::games::shared::exploitability::share_of_games;

/// Histories less likely than this are not followed.
const TINY: f32 = 1e-9;

struct Walk<'a> {
    table: &'a Table<'a>,
    showdown: &'a Showdown,
    /// Whether the opponent wins whatever is not followed. If not, it challenges there, or loses.
    is_generous: bool,
}

/// A lower and an upper bound.
pub fn exploitability(table: &Table, showdown: &Showdown) -> [f64; 2] {
    [false, true].map(|is_generous| {
        let rounds = rounds_won(table, showdown, is_generous);
        share_of_games(rounds, |lost| f64::from(lost == u32::from(USUAL_BOTTLES)))
    })
}

/// When the opponent opens, and when the bot does.
pub fn rounds_won(table: &Table, showdown: &Showdown, is_generous: bool) -> [f64; 2] {
    let (walk, Showdown { opening, chances, .. }) =
        (Walk { table, showdown, is_generous }, showdown);
    let wins = [walk.opponent(&[], *opening, chances), walk.bot(&[], *opening, chances)];
    wins.map(|wins| f64::from(dot(&wins, chances)))
}

impl Walk<'_> {
    /// For each of the opponent's cups, the weight of the bot's against which it wins.
    fn opponent(&self, history: &[Bid], bidding: Bidding, reach: &ByCup) -> ByCup {
        let mut best = bidding.last.map_or([0.0; CUPS], |last| self.showdown.fails(last, reach));
        if total(reach) < TINY {
            return if self.is_generous { [total(reach); CUPS] } else { best };
        }
        for claim in bidding.least_raises().flat_map(|least| bidding.upward_from(least)) {
            let history = [history, &[Bid::of(claim, bidding)]].concat();
            let wins = self.bot(&history, bidding.after(claim), reach);
            best.iter_mut().zip(wins).for_each(|(best, wins)| *best = best.max(wins));
        }
        best
    }

    fn bot(&self, history: &[Bid], bidding: Bidding, reach: &ByCup) -> ByCup {
        let (mut wins, mut challenges) = ([0.0; CUPS], *reach);
        let raises: Vec<_> = self.table.all_raises(history).collect();
        for cups in raises.chunk_by(|one, next| one.0 == next.0) {
            let (bid, mut raising) = (cups[0].0, [0.0; CUPS]);
            for &(_, cup, weight) in cups {
                raising[cup] = reach[cup] * f32::from(weight) / f32::from(WHOLE);
                challenges[cup] -= raising[cup];
            }
            let claim = bid.claim(bidding);
            assert!(
                claim.count >= bidding.least_count(claim.face, claim.wild),
                "the table has an illegal bid"
            );
            let after = bidding.after(claim);
            add(&mut wins, &self.opponent(&[history, &[bid]].concat(), after, &raising));
        }
        let Some(last) = bidding.last else {
            assert!(total(&challenges) < 1e-5, "a cup has no opening");
            return wins;
        };
        // A cup that refutes its own challenge leaves the table, and is not followed.
        for (weight, &worth) in challenges.iter_mut().zip(self.showdown.worths(last)) {
            if worth >= last.count && !self.is_generous {
                *weight = 0.0;
            }
        }
        add(&mut wins, &self.showdown.holds(last, &challenges));
        wins
    }
}

#[test]
fn the_exploitability_of_the_shipped_tables_is_bounded() {
    for (style, wild, bound) in
        [(Style::Standard, false, 0.52), (Style::Standard, true, 0.55), (Style::Bar, true, 0.55)]
    {
        let showdown = Showdown::of_whole_cups(style, wild);
        let [low, high] = exploitability(Table::shipped(showdown.opening), &showdown);
        println!(
            "dice {style:?} wild={wild}: a best response wins {:.1}% to {:.1}% of games",
            100.0 * low,
            100.0 * high
        );
        assert!(0.49 < low && low <= high && high < bound);
    }
}

#[test]
fn a_bot_that_gives_its_die_away_is_found_out() {
    let honest: Vec<u8> = (0..6).flat_map(|face| [0, face, 1, face, WHOLE]).collect();
    let [_, answering] = rounds_won(&Table::read(&honest), &Showdown::of_one_die(), true);
    // Knowing the bot's die, one wins with a higher or an equal one.
    assert!((answering - 21.0 / 36.0).abs() < 1e-6, "{answering}");
}
