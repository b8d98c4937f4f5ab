//! Sessions whose players come from another node of a cluster, or go to one.

use super::Sessions;
use crate::engine::context::Context;
use crate::engine::message::{
    Address, CloseReason, Identity, Letter, Message, News, NodeId, PlayerId, Preferences, Presence,
    TableId,
};
use crate::engine::time::Time;

impl Sessions {
    /// What a table goes by for a request of this player's.
    pub fn epoch_and_address(&self, player: Option<PlayerId>) -> (u64, Address) {
        let session = player.and_then(|player| self.sessions.get(&player));
        session.map_or((0, Address::UNKNOWN), |session| (session.epoch, session.address))
    }

    pub fn table_of(&self, player: PlayerId) -> Option<TableId> {
        Some(self.sessions.get(&player)?.listing()?.id)
    }

    pub fn roll_called(&mut self, now: Time) {
        self.missed.forget_old_moves(now);
    }

    pub(super) fn claimed(
        &mut self,
        identity: Identity,
        preferences: Preferences,
        epoch: u64,
        cx: &mut Context,
    ) {
        let player = self.begin(identity.clone(), preferences, cx);
        if let Some(session) = self.sessions.get_mut(&player).filter(|it| it.epoch != epoch) {
            session.renew(identity, preferences, epoch);
        }
    }

    /// The table ignores the drop if it has heard from their new node. If that died first, it is all that it will hear.
    pub(super) fn superseded(&mut self, player: PlayerId, cx: &mut Context) {
        self.hang_up(player, Some(CloseReason::Replaced), cx);
        if let Some(session) = self.sessions.get_mut(&player) {
            session.inform_table(Presence::Dropped, cx);
            session.membership = None;
            if let Some(entry) = session.entry.take() {
                session.inform(TableId::of_tournament(entry.number), Presence::Dropped, cx);
            }
            session.is_superseded = true;
            session.advance_later(cx);
        }
    }

    pub(super) fn moved(&mut self, player: PlayerId, node: NodeId, cx: &mut Context) {
        let mut news = self.missed.take(player);
        if let Some(session) = self.sessions.get_mut(&player) {
            if !session.is_superseded {
                return session.missed.append(&mut news);
            }
            news.append(&mut session.missed);
        }
        self.missed.note_move(player, node, cx.now);
        if !news.is_empty() {
            cx.tell_node(node, Letter::News(player, news));
        }
    }

    /// For news that has not come straight from a table to its session.
    pub(super) fn pass_on(&mut self, player: PlayerId, news: News, cx: &mut Context) {
        match (self.sessions.get_mut(&player), self.missed.moved_to(player)) {
            // They have sat down again since.
            (Some(session), _)
                if session.membership.is_some() && matches!(news, News::Left(..)) => {}
            (Some(session), _) if session.connection.is_some() => {
                session.send(Message::from(news), cx)
            }
            (Some(session), _) if !session.is_superseded => session.missed.push(news),
            (_, Some(node)) => cx.tell_node(node, Letter::News(player, vec![news])),
            (_, None) => self.missed.keep(player, Address::UNKNOWN, vec![news]),
        }
    }
}
