//! In a cluster, finds the node that is to settle a seek, and claims the number of any new table.
//!
//! A node seats people only at its own tables, whose listings are exact. The store says whose a
//! number is, so one that has been shown works at once on every node.

use super::Lobby;
use super::matchmaking::{self, Choice};
use super::parked::Referral;
use crate::engine::context::Context;
use crate::engine::message::{
    Asker, Change, Letter, NodeId, NumberClaim, Refusal, Seek, Seeker, TableId, TableLocation,
    TableNumber,
};
use crate::engine::time::Time;
use crate::limits;

impl Lobby {
    pub(super) fn refer(&mut self, seeker: Seeker, seek: Seek, since: Time, cx: &mut Context) {
        let (asker, home) = (seeker.asker, seeker.home.node);
        if let Err(refusal) = self.try_to_refer(seeker, seek, since, cx) {
            refuse(asker, home, refusal, cx);
        }
    }

    /// For the oldest claim of the batch that has just been stored.
    pub fn number_claimed(&mut self, owner: Option<TableLocation>, cx: &mut Context) {
        let Some(referral) = self.parked.claiming.pop_front() else {
            if let Some(table) = self.parked.numbering.pop_front() {
                self.follow_claim_for_table(table, owner, cx);
            }
            return;
        };
        let (asker, home) = (referral.seeker.asker, referral.seeker.home.node);
        if let Err(refusal) = self.follow_claim(referral, owner, cx) {
            refuse(asker, home, refusal, cx);
        }
    }

    fn try_to_refer(
        &mut self,
        seeker: Seeker,
        mut seek: Seek,
        since: Time,
        cx: &mut Context,
    ) -> Result<(), Refusal> {
        if seeker.home.node == cx.nodes.own {
            if let Seek::Enter { number: number @ None, arrival, .. } = &mut seek {
                let announced = self.online.last_announced(seeker.asker.player);
                *number = Some(matchmaking::pick(&seeker, *arrival, announced, &self.listings)?);
            }
            if let Some(node) =
                self.matcher(&seek, &seeker, cx).filter(|&node| node != cx.nodes.own)
            {
                cx.tell_node(node, Letter::Seek(Box::new((seeker, seek))));
                return Ok(());
            }
        } else if !cx.nodes.is_alive(seeker.home.node) {
            return Ok(());
        }
        let claim = match seek.number().filter(|&number| self.listings.get_own(number).is_none()) {
            Some(number) => {
                let may_open = matches!(seek, Seek::JoinOrOpen(_));
                NumberClaim { number, table: may_open.then(|| self.new_table_id()) }
            }
            None => match matchmaking::choose(seek.clone(), &seeker, None, &self.listings)? {
                Choice::Open { .. } => {
                    self.check_room(seeker.person.address, cx)?;
                    let number = self.listings.free_number(&mut cx.entropy.tables);
                    NumberClaim { number, table: Some(self.new_table_id()) }
                }
                choice => return self.carry_out(choice, seeker, None, cx),
            },
        };
        cx.charge_change(seeker.person.address, limits::CLAIM_BYTES);
        self.parked.waiting.push_back(Referral { claim, seeker, seek, since });
        Ok(())
    }

    /// For a seek that any table of its game may satisfy. A table that waits is filled first, even
    /// if the nodes have changed since it opened.
    fn matcher(&self, seek: &Seek, seeker: &Seeker, cx: &Context) -> Option<NodeId> {
        let (game, waiting) = match seek {
            Seek::QuickMatch { game, settings } => {
                (*game, matchmaking::waiting_match(*game, settings, seeker, &self.listings))
            }
            Seek::JoinOrOpen(request) if request.takes_any && request.number.is_none() => {
                (request.game, matchmaking::suitable(request, &self.listings).next())
            }
            _ => return None,
        };
        let node = waiting.map(|number| self.listings.node_of(number).unwrap_or(cx.nodes.own));
        Some(
            node.filter(|&node| cx.nodes.out_of_reach_since(node).is_none())
                .unwrap_or_else(|| cx.nodes.matcher(game)),
        )
    }

    fn follow_claim(
        &mut self,
        referral: Referral,
        owner: Option<TableLocation>,
        cx: &mut Context,
    ) -> Result<(), Refusal> {
        let (owner, number) = (owner.ok_or(Refusal::NoSuchTable)?, referral.claim.number);
        let is_at_home = referral.seeker.home.node == cx.nodes.own;
        if Some(owner.table) == referral.claim.table {
            return self.use_number(referral, (owner.table, number), cx);
        }
        let Referral { claim, seeker, seek, since } = referral;
        match owner.node.filter(|&node| cx.nodes.is_alive(node)) {
            // The number was drawn at random, and another table had it.
            _ if seek.number().is_none() => self.refer(seeker, seek, since, cx),
            Some(node) if node == cx.nodes.own => self.refer(seeker, seek, since, cx),
            Some(node) if is_at_home => cx.tell_node(node, Letter::Seek(Box::new((seeker, seek)))),
            Some(_) => return Err(Refusal::NoSuchTable),
            None if cx.now - since >= limits::ADOPTION_WAIT => return Err(Refusal::Busy),
            None => self.parked.orphaned.push(Referral { claim, seeker, seek, since }),
        }
        Ok(())
    }

    /// A table may have opened meanwhile that will do. The number is then given back.
    fn use_number(
        &mut self,
        Referral { seeker, seek, .. }: Referral,
        claimed: (TableId, TableNumber),
        cx: &mut Context,
    ) -> Result<(), Refusal> {
        let (table, number) = claimed;
        // Any listing of that number is a copy that has lagged.
        self.listings.unlist(number);
        let mut result = Ok(());
        if cx.nodes.is_alive(seeker.home.node) {
            result = matchmaking::choose(seek, &seeker, None, &self.listings)
                .and_then(|choice| self.carry_out(choice, seeker, Some(claimed), cx));
        }
        if self.listings.get(number).is_none() {
            self.parked.changes.push(Change::TableClosed(table));
        }
        result
    }
}

fn refuse(asker: Asker, home: NodeId, refusal: Refusal, cx: &mut Context) {
    if home == cx.nodes.own {
        cx.answer(asker, Err(refusal));
    } else {
        cx.tell_node(home, Letter::SeekRefused(asker, refusal));
    }
}
