//! How a strategy is packed.
//!
//! A table is a run of entries, one for each raise that any cup makes after a history. An entry is
//! the number of bids so far, those bids, the raise, the number of cups, and each cup with its
//! weight. All are single bytes. Whatever weight a cup has left over is its challenge.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::games::dice::bidding::{Bidding, Claim, Style};

const PLAIN_BIDS: u8 = 60;
/// The weight of a certainty.
pub const WHOLE: u8 = 200;

/// Its place among all plain bids, lowest first, and then among those that say `斋` or `飞`.
#[derive(Clone, Copy, PartialEq)]
pub struct Bid(pub u8);

/// By history, each raise with its pairs of cup and weight.
pub struct Table<'a>(HashMap<&'a [u8], Vec<(Bid, &'a [u8])>>);

impl Bid {
    pub fn of(claim: Claim, bidding: Bidding) -> Bid {
        let is_marked = claim != bidding.plain(claim.count, claim.face);
        Bid((claim.count - 1) * 6 + claim.face - 1 + u8::from(is_marked) * PLAIN_BIDS)
    }

    pub fn claim(self, bidding: Bidding) -> Claim {
        let plain = bidding.plain(self.0 % PLAIN_BIDS / 6 + 1, self.0 % 6 + 1);
        Claim { wild: plain.wild != (self.0 >= PLAIN_BIDS), ..plain }
    }
}

impl<'a> Table<'a> {
    pub fn shipped(opening: Bidding) -> &'static Table<'static> {
        static PLAIN: LazyLock<Table> = LazyLock::new(|| Table::read(include_bytes!("plain.bin")));
        static WILD: LazyLock<Table> = LazyLock::new(|| Table::read(include_bytes!("wild.bin")));
        static BAR: LazyLock<Table> = LazyLock::new(|| Table::read(include_bytes!("bar.bin")));
        match opening.style {
            Style::Bar => &BAR,
            Style::Standard if opening.wild => &WILD,
            Style::Standard => &PLAIN,
        }
    }

    pub fn read(mut bytes: &'a [u8]) -> Self {
        let mut table = HashMap::<_, Vec<_>>::new();
        while let [length, rest @ ..] = bytes {
            let (history, rest) = rest.split_at(usize::from(*length));
            let (weights, after) = rest[2..].split_at(2 * usize::from(rest[1]));
            table.entry(history).or_default().push((Bid(rest[0]), weights));
            bytes = after;
        }
        Table(table)
    }

    pub fn raises(&self, history: &[Bid], cup: usize) -> impl Iterator<Item = (Bid, u8)> {
        self.all_raises(history)
            .filter(move |&(_, held, _)| held == cup)
            .map(|(bid, _, weight)| (bid, weight))
    }

    /// Each with a cup and its weight.
    pub fn all_raises(&self, history: &[Bid]) -> impl Iterator<Item = (Bid, usize, u8)> + use<'_> {
        let key: Vec<_> = history.iter().map(|bid| bid.0).collect();
        let raises = self.0.get(&key[..]).into_iter().flatten();
        raises.flat_map(|&(bid, pairs)| {
            pairs.chunks(2).map(move |pair| (bid, usize::from(pair[0]), pair[1]))
        })
    }
}
