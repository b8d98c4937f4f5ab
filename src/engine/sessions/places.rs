//! A session's copies of where its player is: at a table, and in a tournament.

use std::rc::Rc;

use crate::engine::message::{Attendee, Listing, Prompt, TableView, TournamentNumber};
use crate::engine::time::Time;

/// The session's copy of where its player is, as the table last reported it.
pub struct Membership {
    pub listing: Rc<Listing>,
    pub watching: bool,
    /// `None` after a restart, until the player is back.
    pub view: Option<TableView>,
    pub prompt: Option<Prompt>,
    pub prompted_at: Time,
    /// Its player has just come back. What the table sent earlier is not shown, as there may be a gap after it.
    pub is_returning: bool,
}

/// The session's copy of its player's place in a tournament.
pub struct Entry {
    pub number: TournamentNumber,
    /// They are knocked out, and so may enter another.
    pub is_out: bool,
    /// What the tournament was last told, if anything. Within it, `None` is that they are away.
    pub reported: Option<Option<Attendee>>,
    pub wants_board: bool,
}

impl Membership {
    pub fn new(view: TableView) -> Self {
        let watching = view.you.first().is_none();
        let listing = view.info.listing.clone();
        Membership { watching, view: Some(view), ..Membership::restored(listing) }
    }

    pub fn restored(listing: Rc<Listing>) -> Self {
        Membership {
            listing,
            watching: false,
            view: None,
            prompt: None,
            prompted_at: Time::EPOCH,
            is_returning: false,
        }
    }
}
