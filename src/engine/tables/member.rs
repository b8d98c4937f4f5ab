//! A person who has a seat, and how attentive they are.

use serde::{Deserialize, Serialize};

use super::defaults::is_default;
use super::timing::{PAUSES_IGNORED_BEFORE_HOST_PASSES, TIMEOUTS_BEFORE_AUTO};
use crate::engine::message::{Address, Person, PlayerId};
use crate::engine::time::Time;
use crate::text::untrusted::Name;

#[derive(Serialize, Deserialize)]
pub struct Member {
    pub id: PlayerId,
    /// `None` after a restart, until they are back.
    #[serde(skip)]
    pub address: Option<Address>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub registered: bool,
    pub can_return: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reads_text: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_program: bool,
    /// Set while they have no connection.
    #[serde(default, skip_serializing_if = "is_default")]
    pub forfeits_at: Option<Time>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub auto: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub resigned: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    timeouts_in_a_row: u8,
    #[serde(skip)]
    pub wants_views: bool,
    #[serde(skip)]
    pauses_ignored: u8,
    #[serde(skip)]
    pub ignored: Vec<PlayerId>,
}

impl Member {
    pub fn new(id: PlayerId, person: Person) -> Self {
        let Person {
            address,
            registered,
            can_return,
            reads_text,
            is_program,
            wants_views,
            ignored,
            ..
        } = person;
        Member {
            id,
            address: Some(address),
            registered,
            can_return,
            reads_text,
            is_program,
            forfeits_at: None,
            auto: false,
            resigned: false,
            timeouts_in_a_row: 0,
            pauses_ignored: 0,
            wants_views,
            ignored,
        }
    }

    pub fn into_person(self, name: Name) -> Person {
        let Member { registered, can_return, reads_text, is_program, wants_views, ignored, .. } =
            self;
        Person {
            name,
            address: self.address.unwrap_or_default(),
            tournament: None,
            wants_views,
            is_program,
            registered,
            can_return,
            reads_text,
            ignored,
        }
    }

    pub fn update(&mut self, person: &Person) {
        self.address = Some(person.address);
        self.registered = person.registered;
        self.can_return = person.can_return;
        self.reads_text = person.reads_text;
        self.is_program = person.is_program;
        self.wants_views = person.wants_views;
        self.ignored.clone_from(&person.ignored);
    }

    pub fn is_away(&self) -> bool {
        self.forfeits_at.is_some()
    }

    /// They are connected, and no house bot keeps their seat.
    pub fn is_active(&self) -> bool {
        !self.is_away() && !self.auto
    }

    /// Returns whether that is a change.
    pub fn set_auto(&mut self, on: bool) -> bool {
        let is_change = std::mem::replace(&mut self.auto, on) != on;
        if is_change {
            self.timeouts_in_a_row = 0;
        }
        is_change
    }

    /// One more time-out gives the seat to a house bot, or forfeits a game that counts.
    pub fn is_on_last_chance(&self) -> bool {
        self.timeouts_in_a_row >= TIMEOUTS_BEFORE_AUTO - 1
    }

    pub fn count_timeout(&mut self) {
        self.timeouts_in_a_row = self.timeouts_in_a_row.saturating_add(1);
    }

    /// For a host who did not `continue`. Returns whether the role should now pass on.
    pub fn count_ignored_pause(&mut self) -> bool {
        self.pauses_ignored = self.pauses_ignored.saturating_add(1);
        self.pauses_ignored >= PAUSES_IGNORED_BEFORE_HOST_PASSES
    }

    pub fn forgive_timeouts(&mut self) {
        self.timeouts_in_a_row = 0;
        self.pauses_ignored = 0;
    }

    pub fn end_game(&mut self) {
        self.auto = false;
        self.resigned = false;
        self.forgive_timeouts();
    }
}
