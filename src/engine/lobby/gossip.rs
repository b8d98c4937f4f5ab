//! Keeps the other nodes' copies of this one's players and tables up to date.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::listings::Listings;
use super::online::Online;
use super::tournament_counts::TournamentCounts;
use crate::engine::context::Context;
use crate::engine::message::{
    Gossip, Letter, NodeId, PlayerId, TableId, TableNumber, TournamentListing,
};
use crate::limits;

/// Changes are gathered for each batch, and told once it is stored. A lone server gathers none.
#[derive(Default)]
pub struct Gossiper {
    pub players: BTreeSet<PlayerId>,
    pub listed: BTreeSet<TableNumber>,
    pub closed: Vec<(TableNumber, TableId)>,
    pub opened: Option<TableNumber>,
    pub tournament_opened: Option<Rc<TournamentListing>>,
    /// Nodes that have been told of every change so far. Any other is told everything, once it can be.
    up_to_date: BTreeSet<NodeId>,
    committing: Vec<(NodeId, Rc<Gossip>)>,
    tables_repeated: usize,
}

impl Gossiper {
    pub fn has_news(&self, cx: &Context) -> bool {
        self.has_changes() || cx.nodes.reachable_peers().any(|it| !self.up_to_date.contains(&it))
    }

    /// Two nodes' news of one number can cross, so a few tables are told again at each roll call.
    pub fn repeat_some(&mut self, listings: &Listings) {
        let own: Vec<_> = listings.own().map(|listing| listing.number).collect();
        for _ in 0..limits::LISTINGS_REPEATED.min(own.len()) {
            self.tables_repeated += 1;
            self.listed.insert(own[self.tables_repeated % own.len()]);
        }
    }

    pub fn gather(
        &mut self,
        listings: &Listings,
        online: &Online,
        counts: &mut TournamentCounts,
        cx: &Context,
    ) {
        let nodes = &cx.nodes;
        self.up_to_date.retain(|&node| {
            let since = nodes.out_of_reach_since(node);
            nodes.is_alive(node) && since.is_none_or(|since| cx.now - since < limits::GOSSIP_KEPT)
        });
        let tournaments = std::mem::take(&mut counts.has_changed).then(|| counts.own());
        if self.has_changes() || tournaments.is_some() {
            let changes = Rc::new(Gossip { tournaments, ..self.take_changes(listings, online) });
            self.committing.extend(self.up_to_date.iter().map(|&node| (node, changes.clone())));
        }
        for node in nodes.reachable_peers() {
            if self.up_to_date.insert(node) {
                let whole = Gossip {
                    is_whole: true,
                    players: online.own().map(|(id, it)| (id, Some(it.clone()))).collect(),
                    listed: listings.own().cloned().collect(),
                    tournaments: Some(counts.own()),
                    ..Gossip::default()
                };
                self.committing.push((node, Rc::new(whole)));
            }
        }
    }

    pub fn committed(&mut self, cx: &mut Context) {
        for (node, gossip) in self.committing.drain(..) {
            cx.tell_node(node, Letter::Gossip(gossip));
        }
    }

    fn has_changes(&self) -> bool {
        !(self.players.is_empty() && self.listed.is_empty() && self.closed.is_empty())
            || self.tournament_opened.is_some()
    }

    fn take_changes(&mut self, listings: &Listings, online: &Online) -> Gossip {
        let players = std::mem::take(&mut self.players).into_iter();
        let listed = std::mem::take(&mut self.listed).into_iter();
        Gossip {
            is_whole: false,
            players: players.map(|id| (id, online.get(id).cloned())).collect(),
            closed: std::mem::take(&mut self.closed),
            listed: listed.filter_map(|number| listings.get_own(number).cloned()).collect(),
            opened: self.opened.take(),
            tournament_opened: self.tournament_opened.take(),
            tournaments: None,
        }
    }
}
