//! Gets each request to the node that has its table, however often that changes, and once.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashMap;

use super::context::Context;
use super::message::{
    Address, Batch, Effect, Home, Letter, NodeId, PlayerId, PlayerReport, Report, Request, TableId,
    TableLocation,
};
use super::time::Time;
use crate::limits;

/// A lone server leaves it empty.
#[derive(Default)]
pub struct Routing {
    /// Other nodes' tables, with when each was last used. A miss costs a question to the store.
    locations: FxHashMap<TableId, (NodeId, Time)>,
    /// Requests for tables whose locations are not known.
    parked: BTreeMap<TableId, ParkedRequests>,
    /// For the next batch to ask about, and those of the batch that is being committed.
    to_locate: Vec<TableId>,
    locating: Vec<TableId>,
    /// What this node's sessions have sent and had no answer to, oldest first.
    unanswered: FxHashMap<PlayerId, Vec<(NodeId, Letter)>>,
    /// Sessions that wait for a rating from another node.
    ratings_due: FxHashMap<PlayerId, NodeId>,
    /// What other nodes' sessions have sent, until it is their turn.
    inbox: FxHashMap<PlayerId, VecDeque<(NodeId, Letter)>>,
}

struct ParkedRequests {
    since: Time,
    requests: Vec<Addressed>,
}

pub struct Addressed {
    pub table: TableId,
    pub request: Request,
    pub from: Home,
    pub payer: Address,
}

/// What is to become of the requests that waited for a table.
pub enum Unparked {
    /// It is on this node, or nowhere.
    Deliver(Addressed),
    /// No node has adopted it in all this time.
    GiveUp(Addressed),
}

impl Routing {
    /// Whether a request must wait behind others, even if its table is here.
    pub fn has_parked(&self, table: TableId) -> bool {
        self.parked.contains_key(&table)
    }

    /// For a table that is not here. Another node's request is never passed on, since its answer
    /// would then depend on three nodes; it waits, in case this one is just adopting the table.
    pub fn send_or_park(&mut self, addressed: Addressed, cx: &mut Context) {
        let table = addressed.table;
        match self.locations.get_mut(&table) {
            Some((node, used_at))
                if addressed.from.node == cx.nodes.own && !self.parked.contains_key(&table) =>
            {
                *used_at = cx.now;
                let (node, Addressed { request, from, payer, .. }) = (*node, addressed);
                self.send(node, Letter::Request { table, request, epoch: from.epoch, payer }, cx);
            }
            _ => self.parked_for(table, cx.now).push(addressed),
        }
    }

    pub fn send(&mut self, node: NodeId, letter: Letter, cx: &mut Context) {
        if let Some(player) = letter.asker() {
            self.unanswered.entry(player).or_default().push((node, letter.clone()));
        }
        cx.effects.push(Effect::Letter(node, letter));
    }

    /// Takes note of what a letter answers, and of where its table is.
    pub fn note_arrival(&mut self, from: NodeId, letter: &Letter, now: Time) {
        let is_question = |sent: &Letter| !is_inform(sent, None);
        let reports = match letter {
            Letter::SeekRefused(asker, _) | Letter::Found(asker, _) => {
                return self.mark_answered(asker.player, from, is_question);
            }
            Letter::Reports(reports) => reports,
            _ => return,
        };
        self.locations.insert(reports.table, (from, now));
        if let Some((asker, _)) = reports.answer {
            self.mark_answered(asker.player, from, is_question);
        }
        for report in &reports.reports {
            match *report {
                Report::Player(player, PlayerReport::Noted) => {
                    self.mark_answered(player, from, |sent| is_inform(sent, Some(reports.table)))
                }
                Report::Player(player, PlayerReport::RatingDue) => {
                    self.ratings_due.insert(player, from);
                }
                Report::Player(player, PlayerReport::RatingSettled) => {
                    self.ratings_due.remove(&player);
                }
                _ => {}
            }
        }
    }

    /// Returns whether the player had nothing waiting. They have one turn at a time, which keeps their order.
    pub fn await_turn(&mut self, player: PlayerId, from: NodeId, letter: Letter) -> bool {
        let waiting = self.inbox.entry(player).or_default();
        waiting.push_back((from, letter));
        waiting.len() == 1
    }

    /// A session waits for its answers, so there are only ever a few.
    pub fn take_turn(&mut self, player: PlayerId) -> VecDeque<(NodeId, Letter)> {
        self.inbox.remove(&player).unwrap_or_default()
    }

    /// To be called once all that the node stored has been read, so that what has no answer had no
    /// effect. Requests wait for their tables' new locations; the other letters are returned.
    pub fn forget_node(&mut self, dead: NodeId, cx: &Context) -> Vec<Letter> {
        self.locations.retain(|_, (node, _)| *node != dead);
        let mut lost = Vec::new();
        self.unanswered.retain(|_, sent| {
            lost.extend(sent.extract_if(.., |(node, _)| *node == dead).map(|(_, letter)| letter));
            !sent.is_empty()
        });
        let mut others = Vec::new();
        // They are older than anything that is parked already.
        for letter in lost.into_iter().rev() {
            match letter {
                Letter::Request { table, request, epoch, payer } => {
                    let from = Home { node: cx.nodes.own, epoch };
                    self.parked_for(table, cx.now)
                        .insert(0, Addressed { table, request, from, payer });
                }
                other => others.push(other),
            }
        }
        others
    }

    /// Those who would otherwise wait for ever for a rating from that node.
    pub fn take_ratings_due_from(&mut self, dead: NodeId) -> Vec<PlayerId> {
        self.ratings_due.extract_if(|_, node| *node == dead).map(|(id, _)| id).collect()
    }

    /// After a roll call, which may have found them locations.
    pub fn locate_again(&mut self, now: Time) {
        self.locations.retain(|_, (_, used_at)| now - *used_at < limits::TABLE_LOCATION_REMEMBERED);
        self.to_locate = self.parked.keys().copied().collect();
    }

    pub fn awaits_commit(&self) -> bool {
        !self.to_locate.is_empty()
    }

    pub fn awaits_adoption(&self) -> bool {
        !self.parked.is_empty()
    }

    pub fn fill(&mut self, batch: &mut Batch) {
        self.locating = std::mem::take(&mut self.to_locate);
        batch.claims.tables.clone_from(&self.locating);
    }

    pub fn located(
        &mut self,
        locations: Vec<Option<TableLocation>>,
        cx: &mut Context,
    ) -> Vec<Unparked> {
        let mut unparked = Vec::new();
        for (table, owner) in std::mem::take(&mut self.locating).into_iter().zip(locations) {
            let Some(parked) = self.parked.remove(&table) else { continue };
            let node = owner.map_or(Some(cx.nodes.own), |owner| owner.node);
            let Some(node) = node.filter(|&node| cx.nodes.is_alive(node)) else {
                if cx.now - parked.since < limits::ADOPTION_WAIT {
                    self.parked.insert(table, parked);
                } else {
                    unparked.extend(parked.requests.into_iter().map(Unparked::GiveUp));
                }
                continue;
            };
            for addressed in parked.requests {
                if node != cx.nodes.own && addressed.from.node == cx.nodes.own {
                    self.locations.insert(table, (node, cx.now));
                    self.send_or_park(addressed, cx);
                } else {
                    unparked.push(Unparked::Deliver(addressed));
                }
            }
        }
        unparked
    }

    fn parked_for(&mut self, table: TableId, now: Time) -> &mut Vec<Addressed> {
        let parked = self.parked.entry(table).or_insert_with(|| {
            self.to_locate.push(table);
            ParkedRequests { since: now, requests: Vec::new() }
        });
        &mut parked.requests
    }

    fn mark_answered(&mut self, player: PlayerId, by: NodeId, is_it: impl Fn(&Letter) -> bool) {
        let Some(sent) = self.unanswered.get_mut(&player) else { return };
        if let Some(at) = sent.iter().position(|(node, letter)| *node == by && is_it(letter)) {
            sent.remove(at);
        }
        if sent.is_empty() {
            self.unanswered.remove(&player);
        }
    }
}

/// To that table, or with `None` to any.
fn is_inform(letter: &Letter, to: Option<TableId>) -> bool {
    matches!(letter, Letter::Request { table, request: Request::Inform(..), .. }
        if to.is_none_or(|to| to == *table))
}
