//! All that one node of a cluster sends another. While both live, each letter arrives once.
//!
//! [`Letter::Reports`] are stored with the changes that caused them, so they also outlive their
//! sender. A request that has no answer among them therefore had no effect, and can be sent again.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::tournament_info::TournamentListing;
use super::{
    Address, Asker, Chat, Listing, Named, News, OnlinePlayer, PlayerId, Refusal, Reports, Request,
    Seek, Seeker, TableId, TableNumber,
};
use crate::text::untrusted::Name;

#[derive(Clone, Serialize, Deserialize)]
pub enum Letter {
    /// The epoch and the address are those of the player who asks, if one does.
    Request {
        table: TableId,
        request: Request,
        epoch: u64,
        payer: Address,
    },
    /// For the lobby of the node that has the table, or that matches players for the game.
    Seek(Box<(Seeker, Seek)>),
    SeekRefused(Asker, Refusal),
    Reports(Reports),
    /// Answered by [`Letter::Found`].
    Find(Asker, PlayerId),
    Found(Asker, Option<Named>),
    Contact(PlayerId, Contact),
    LobbyChat(Rc<Chat>),
    Gossip(Rc<Gossip>),
    /// The sender has taken the player, at this epoch.
    Claimed(PlayerId, u64),
    /// What that player missed while they were away.
    News(PlayerId, Vec<News>),
}

/// What one player sends another, wherever they are.
#[derive(Clone, Serialize, Deserialize)]
pub enum Contact {
    /// With the teller's address.
    Tell(Rc<Chat>, Address),
    Invitation {
        from: Name,
        listing: Rc<Listing>,
    },
}

/// What has changed among a node's own players and tables.
#[derive(Default, Serialize, Deserialize)]
pub struct Gossip {
    /// It replaces all that the receiver knows of the sender.
    pub is_whole: bool,
    /// `None` for one who has gone.
    pub players: Vec<(PlayerId, Option<OnlinePlayer>)>,
    pub closed: Vec<(TableNumber, TableId)>,
    pub listed: Vec<Rc<Listing>>,
    /// The newest of the tables that have just opened.
    pub opened: Option<TableNumber>,
    pub tournament_opened: Option<Rc<TournamentListing>>,
    /// How many unfinished tournaments each address has there, if that has changed.
    pub tournaments: Option<Vec<(Address, usize)>>,
}

impl Letter {
    /// The player whose session waits for an answer to it.
    pub fn asker(&self) -> Option<PlayerId> {
        match self {
            Letter::Request { request, .. } => request.player(),
            Letter::Seek(seeking) => Some(seeking.0.asker.player),
            Letter::Find(asker, _) => Some(asker.player),
            _ => None,
        }
    }
}
