//! The lobby: who is online, which tables there are, and bringing the two together.

mod gossip;
mod listings;
mod matchmaking;
mod online;
mod opening;
mod parked;
mod referral;
mod tournament_counts;
mod tournaments;

use std::rc::Rc;
use std::time::Duration;

use super::context::Context;
use super::ledger::Budget;
use super::message::{
    Address, AdminError, AdminReply, AdminResult, Asker, Batch, Chat, CloseReason, Gossip,
    LeaveReason, Letter, Listing, Message, NodeId, PlayerId, Refusal, Reply, Request, TableId,
    TableNumber, Tip, ToLobby, ToSessions, TournamentListing,
};
use super::rate_limit::RateLimit;
use super::time::Time;
use crate::games::GameKind;
use crate::limits;
use crate::limits::{Limits, Rate};
use gossip::Gossiper;
use listings::Listings;
use online::Online;
use parked::{Parked, Referral};
use tournament_counts::TournamentCounts;

/// It holds copies only: of what sessions say of their players, and of what tables say of
/// themselves. What is its own is the giving out of table ids and numbers.
#[derive(Default)]
pub struct Lobby {
    listings: Listings,
    online: Online,
    tables_opened: u64,
    /// Tables that have been asked to open, and have not yet reported.
    opening: Vec<TableId>,
    unannounced: Option<TableNumber>,
    unannounced_tournament: Option<Rc<TournamentListing>>,
    tournaments: TournamentCounts,
    announcements: RateLimit,
    gossiper: Gossiper,
    parked: Parked,
}

impl Lobby {
    pub fn new(tables_opened: u64) -> Self {
        Lobby { tables_opened, ..Lobby::default() }
    }

    pub fn handle(&mut self, mail: ToLobby, cx: &mut Context) {
        match mail {
            ToLobby::Online(id, whereabouts) => {
                self.gossiper.players.extend(cx.nodes.is_cluster().then_some(id));
                self.online.update(id, whereabouts, cx.now);
            }
            ToLobby::Offline(id) => {
                self.gossiper.players.extend(cx.nodes.is_cluster().then_some(id));
                self.online.remove(id);
            }
            ToLobby::Heard(id) => self.online.hear(id, cx.now),
            ToLobby::Invited(id, number) => self.listings.note_invitation(id, number),
            ToLobby::OpenTournament(new) => self.open_tournament(new, cx),
            ToLobby::TournamentRestored(owner) => self.tournaments.add(owner),
            ToLobby::TournamentGone(owner) => self.tournaments.remove(owner),
            ToLobby::NumberTable(id, seating) => self.number_table(id, seating, cx),
            ToLobby::AnnounceTournament(listing) => {
                self.gossiper.tournament_opened = cx.nodes.is_cluster().then(|| listing.clone());
                self.announce_tournament(listing);
            }
            ToLobby::ListTables(asker, page) => {
                cx.answer(asker, Ok(Reply::Tables(self.listings.page(page))))
            }
            ToLobby::Who(asker, page) => cx.answer(asker, Ok(Reply::Who(self.online.page(page)))),
            ToLobby::Bots(asker, page) => {
                cx.answer(asker, Ok(Reply::Bots(self.online.free_programs(page))))
            }
            ToLobby::Say(asker, address, chat) => self.say(asker, address, chat, cx),
            ToLobby::Seek(seeker, seek) if cx.nodes.is_cluster() => {
                self.refer(seeker, seek, cx.now, cx)
            }
            ToLobby::Seek(seeker, seek) => {
                let asker = seeker.asker;
                if let Err(refusal) = self.seek(seeker, seek, cx) {
                    cx.answer(asker, Err(refusal));
                }
            }
        }
    }

    pub fn list(&mut self, listing: Rc<Listing>, cx: &Context) {
        let (number, is_new) = (listing.number, self.take_opening(listing.id));
        self.listings.list(listing);
        if is_new {
            self.announce_later(number);
        }
        if cx.nodes.is_cluster() {
            self.gossiper.listed.insert(number);
            if is_new && self.listings.is_open(number) {
                self.gossiper.opened = Some(number);
            }
        }
    }

    pub fn unlist(&mut self, number: TableNumber, cx: &Context) {
        if let Some(listing) = self.listings.get(number) {
            self.opening.retain(|&id| id != listing.id);
            self.gossiper.closed.extend(cx.nodes.is_cluster().then_some((number, listing.id)));
        }
        self.listings.unlist(number);
    }

    pub fn hear_gossip(&mut self, from: NodeId, gossip: &Gossip) {
        if gossip.is_whole {
            self.forget_node(from);
        }
        for (id, player) in &gossip.players {
            self.online.update_copy(from, *id, player.clone());
        }
        for &(number, id) in &gossip.closed {
            if self.listings.get(number).is_some_and(|listing| listing.id == id) {
                self.listings.unlist(number);
            }
        }
        for listing in &gossip.listed {
            self.listings.list_copy(from, listing.clone());
        }
        if let Some(counts) = &gossip.tournaments {
            self.tournaments.copy(from, counts);
        }
        if let Some(listing) = &gossip.tournament_opened {
            self.announce_tournament(listing.clone());
        }
        if let Some(number) = gossip.opened {
            self.announce_later(number);
        }
    }

    /// Whoever adopts its tables will list them again.
    pub fn forget_node(&mut self, node: NodeId) {
        self.online.forget_node(node);
        self.listings.forget_node(node);
        self.tournaments.forget_node(node);
    }

    pub fn roll_called(&mut self, cx: &mut Context) {
        self.gossiper.repeat_some(&self.listings);
        for Referral { seeker, seek, since, .. } in std::mem::take(&mut self.parked.orphaned) {
            self.refer(seeker, seek, since, cx);
        }
    }

    pub fn awaits_adoption(&self) -> bool {
        !self.parked.orphaned.is_empty()
    }

    pub fn has_changes(&self, cx: &Context) -> bool {
        cx.nodes.is_cluster()
            && (self.parked.has_changes()
                || self.tournaments.has_changed
                || self.gossiper.has_news(cx))
    }

    pub fn fill(&mut self, batch: &mut Batch, cx: &Context) {
        self.parked.fill(batch);
        self.gossiper.gather(&self.listings, &self.online, &mut self.tournaments, cx);
    }

    pub fn committed(&mut self, cx: &mut Context) {
        self.gossiper.committed(cx);
    }

    /// To those who are in the lobby on this node.
    pub fn relay(&self, chat: Rc<Chat>, cx: &mut Context) {
        let listeners = self.online.in_lobby().collect();
        cx.tell_sessions(ToSessions::Deliver(listeners, Message::Chat(chat)));
    }

    pub fn close_table(&self, number: TableNumber, cx: &mut Context) -> AdminResult {
        let listing = self.listings.get(number).ok_or(AdminError::NoSuchTable(number))?;
        if let node @ Some(_) = self.listings.node_of(number) {
            return Err(AdminError::Elsewhere(node));
        }
        cx.tell_table(listing.id, Request::Close(LeaveReason::Operator));
        Ok(AdminReply::Closed(number))
    }

    pub fn deadline(&self, limits: &Limits) -> Option<Time> {
        let announcement =
            self.has_news().then(|| self.announcements.free_at(self.announcement_rate()));
        announcement.into_iter().chain(self.next_idler(limits).map(|(at, _)| at)).min()
    }

    pub fn wake(&mut self, cx: &mut Context) {
        while let Some((at, id)) = self.next_idler(&cx.limits)
            && at <= cx.now
        {
            self.online.remove(id);
            cx.tell_sessions(ToSessions::Disconnect(id, CloseReason::Idle));
        }
        self.announce(cx);
    }

    /// Tells text readers of the newest tournament, or else table, if its turn has come.
    pub fn announce(&mut self, cx: &mut Context) {
        if !self.has_news() {
            return;
        }
        let rate = self.announcement_rate();
        if self.announcements.free_at(rate) > cx.now {
            return;
        }
        if let Some(listing) = self.unannounced_tournament.take() {
            self.announcements.charge(rate, cx.now);
            let tip = Message::Tip(Tip::NewTournament(listing));
            cx.tell_sessions(ToSessions::Deliver(self.online.text_readers().collect(), tip));
        } else if let Some(number) = self.unannounced.take()
            && let Some(listing) = self.listings.get(number)
            && self.listings.is_open(number)
        {
            self.announcements.charge(rate, cx.now);
            self.online.note_announcement(number);
            let tip = Message::Tip(Tip::NewTable(listing.clone()));
            cx.tell_sessions(ToSessions::Deliver(self.online.text_readers().collect(), tip));
        }
    }

    pub fn tables_opened(&self) -> u64 {
        self.tables_opened
    }

    pub fn table_count(&self) -> usize {
        self.listings.count()
    }

    pub fn tables_of(&self, game: GameKind) -> usize {
        self.listings.own().filter(|listing| listing.game == game).count()
    }

    fn has_news(&self) -> bool {
        self.unannounced.is_some() || self.unannounced_tournament.is_some()
    }

    fn announce_later(&mut self, number: TableNumber) {
        if self.listings.is_open(number) && self.online.text_readers().len() > 0 {
            self.unannounced = Some(number);
        }
    }

    /// Whether this is the first that the lobby hears from the table.
    fn take_opening(&mut self, id: TableId) -> bool {
        let position = self.opening.iter().position(|&opening| opening == id);
        position.map(|position| self.opening.swap_remove(position)).is_some()
    }

    fn say(&mut self, asker: Asker, address: Address, chat: Rc<Chat>, cx: &mut Context) {
        let budgets = [Budget::LobbyListeners, Budget::Listeners(address)];
        if !cx.ledger.try_charge(&budgets, self.online.count_in_lobby(), cx.now) {
            return cx.answer(asker, Err(Refusal::ChatTooFast));
        }
        cx.answer(asker, Ok(Reply::Done));
        for node in cx.nodes.reachable_peers().collect::<Vec<_>>() {
            cx.tell_node(node, Letter::LobbyChat(chat.clone()));
        }
        self.relay(chat, cx);
    }

    fn announcement_rate(&self) -> Rate {
        let crowd = limits::ANNOUNCEMENT_GAP_PER_LISTENER * self.online.text_readers().len() as u32;
        Rate { cost: limits::ANNOUNCEMENT_GAP + crowd, credit: limits::ANNOUNCEMENT_CREDIT }
    }

    /// The one who has been silent for longest, and when that will be too long.
    fn next_idler(&self, limits: &Limits) -> Option<(Time, PlayerId)> {
        if limits.max_idle_seconds == 0 {
            return None;
        }
        let (since, id) = self.online.longest_silent()?;
        Some((since + Duration::from_secs(limits.max_idle_seconds.into()), id))
    }
}
