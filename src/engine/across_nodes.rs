//! How the engine routes what crosses from one node of a cluster to another.

use super::message::{
    Effect, Home, Letter, Mail, NodeId, PlayerId, PlayerReport, Refusal, Request, RollCall,
    TableId, TableLocation, ToLobby, ToSessions,
};
use super::routing::{Addressed, Unparked};
use super::{Engine, homes};

impl Engine {
    /// Whether anyone waits for a table that has no owner.
    pub fn awaits_adoption(&self) -> bool {
        self.routing.awaits_adoption() || self.lobby.awaits_adoption()
    }

    /// `from` is `None` for a request from this node.
    pub(super) fn route_request(&mut self, table: TableId, request: Request, from: Option<Home>) {
        let (epoch, payer) = self.sessions.epoch_and_address(request.player());
        let from = from.unwrap_or(Home { node: self.cx.nodes.own, epoch });
        let is_here = self.tables.contains(table)
            || table.as_tournament().is_some_and(|number| self.tournaments.contains(number))
            || matches!(request, Request::Open(..));
        let addressed = Addressed { table, request, from, payer };
        if is_here && !self.routing.has_parked(table) {
            self.deliver_request(addressed);
        } else {
            self.routing.send_or_park(addressed, &mut self.cx);
        }
    }

    pub(super) fn tables_located(&mut self, owners: Vec<Option<TableLocation>>) {
        for unparked in self.routing.located(owners, &mut self.cx) {
            match unparked {
                Unparked::Deliver(addressed) => self.deliver_request(addressed),
                Unparked::GiveUp(Addressed { table, request, from, .. }) => {
                    homes::turn_back(table, &request, from.node, Refusal::Busy, None, &mut self.cx)
                }
            }
        }
    }

    /// What a player asks of this node waits for their address's turn, as it would if they were here.
    pub(super) fn receive_letter(&mut self, from: NodeId, letter: Letter) {
        self.routing.note_arrival(from, &letter, self.cx.now);
        let payer = match &letter {
            Letter::Request { payer, .. } => Some(*payer),
            Letter::Seek(seeking) => Some(seeking.0.person.address),
            _ => None,
        };
        match letter.asker().zip(payer).filter(|_| self.cx.limits.go_by_address()) {
            Some((player, payer)) => {
                if self.routing.await_turn(player, from, letter) {
                    self.cx.effects.push(Effect::RequestDue { player, payer });
                }
            }
            None => self.open_letter(from, letter),
        }
    }

    pub(super) fn serve_requests(&mut self, player: PlayerId) {
        for (from, letter) in self.routing.take_turn(player) {
            self.open_letter(from, letter);
            self.route();
        }
    }

    pub(super) fn set_reachable(&mut self, node: NodeId, is_reachable: bool) {
        self.cx.nodes.set_reachable(node, is_reachable, self.cx.now);
        self.tables.reach_changed(&mut self.cx);
    }

    pub(super) fn roll_called(&mut self, roll_call: RollCall) {
        let cx = &mut self.cx;
        for dead in cx.nodes.update(&roll_call.nodes) {
            self.lobby.forget_node(dead);
            self.tables.forget_node(dead, cx);
            self.tournaments.forget_node(dead, cx);
            for player in self.routing.take_ratings_due_from(dead) {
                self.sessions.table_reported(TableId(0), player, PlayerReport::RatingSettled, cx);
            }
            for letter in self.routing.forget_node(dead, cx) {
                match letter {
                    Letter::Seek(seeking) => cx.tell_lobby(ToLobby::Seek(seeking.0, seeking.1)),
                    Letter::Find(asker, _) => cx.tell_sessions(ToSessions::Found(asker, None)),
                    _ => {}
                }
            }
        }
        for adopted in roll_call.adopted {
            match adopted.row.id.as_tournament() {
                Some(_) => self.tournaments.adopt(adopted, cx),
                None => self.tables.adopt(adopted, cx),
            }
        }
        for (player, home) in roll_call.taken {
            // The table must not count them as dropped while their new node cannot reach it.
            if cx.nodes.out_of_reach_since(home.node).is_some()
                && let Some(table) = self.sessions.table_of(player)
            {
                self.tables.follow_player(table, player, home, cx);
            }
            self.players.claimed_elsewhere(player, home.epoch, cx);
        }
        self.players.roll_called(roll_call.banned, roll_call.accounts, cx);
        self.sessions.roll_called(cx.now);
        self.routing.locate_again(cx.now);
        self.lobby.roll_called(cx);
    }

    fn deliver_request(&mut self, Addressed { table, request, from, .. }: Addressed) {
        // Its sender may have died while it waited, and a dead node's player must not come back.
        if self.cx.nodes.is_alive(from.node) {
            self.hand_to(table, request, from);
        }
    }

    fn open_letter(&mut self, from: NodeId, letter: Letter) {
        let cx = &mut self.cx;
        match letter {
            Letter::Request { table, request, epoch, .. } => {
                self.route_request(table, request, Some(Home { node: from, epoch }))
            }
            Letter::Reports(reports) => self.deliver_reports(reports),
            Letter::Seek(seeking) => cx.tell_lobby(ToLobby::Seek(seeking.0, seeking.1)),
            Letter::SeekRefused(asker, refusal) => cx.answer(asker, Err(refusal)),
            Letter::Find(asker, player) => {
                let named = self.sessions.describe(player, asker.player, cx);
                cx.mail.push_back(Mail::Letter(from, Box::new(Letter::Found(asker, named))));
            }
            Letter::Found(asker, named) => cx.tell_sessions(ToSessions::Found(asker, named)),
            Letter::Contact(player, contact) => {
                cx.tell_sessions(ToSessions::Contact(player, contact))
            }
            Letter::LobbyChat(chat) => self.lobby.relay(chat, cx),
            Letter::Gossip(gossip) => self.lobby.hear_gossip(from, &gossip),
            Letter::Claimed(player, epoch) => {
                self.players.claimed_elsewhere(player, epoch, cx);
                cx.tell_sessions(ToSessions::Moved(player, from));
            }
            Letter::News(player, news) => {
                news.into_iter().for_each(|news| cx.tell_sessions(ToSessions::News(player, news)))
            }
        }
    }
}
