//! Who is let in, to sit, to watch or to queue.

use super::common::Common;
use super::context::TableContext;
use super::gallery::Queued;
use crate::engine::ledger::Budget;
use crate::engine::message::{Arrival, Newcomer, Notice, PlayerId, Refusal, State};
use crate::games::table_options::{self, PASSWORD};
use crate::limits;

/// Changes nothing at the table. Returns the character that the newcomer asks for.
pub fn check(
    id: PlayerId,
    newcomer: &Newcomer,
    common: &mut Common,
    cx: &mut TableContext,
) -> Result<Option<usize>, Refusal> {
    let (listing, gallery) = (common.info().listing.clone(), &common.roster.gallery);
    let (number, locked) = (listing.number, listing.locked);
    let is_there = match newcomer.arrival {
        Arrival::Sit => false,
        Arrival::Watch => gallery.contains(id) && gallery.place_in_queue(id).is_none(),
        Arrival::Queue => gallery.place_in_queue(id).is_some(),
    };
    if is_there || common.roster.member(id).is_some() {
        return Err(Refusal::AlreadyThere(number));
    }
    if common.guests.barred.contains(id) {
        return Err(Refusal::Barred(number));
    }
    // The lobby's listing may have been of the game before a switch.
    if newcomer.game != common.game {
        return Err(Refusal::GameChanged(number));
    }
    let is_entrant = common.is_fixture() && newcomer.person.tournament == common.id.tournament();
    let needs_password =
        !is_entrant && !gallery.contains(id) && !common.guests.invited.contains(id);
    if let Some(password) = common.password.as_ref().filter(|_| needs_password) {
        let guess = newcomer.options.given(&PASSWORD).map(ToString::to_string);
        let from = newcomer.person.address;
        if !cx.ledger.admits(password, guess.as_deref(), from, common.id, cx.ledger_time)? {
            let arrival = match newcomer.arrival {
                Arrival::Sit if !listing.has_free_seat() => Arrival::Watch,
                wanted => wanted,
            };
            return Err(Refusal::Password { number, arrival, was_given: guess.is_some() });
        }
    }
    match newcomer.arrival {
        Arrival::Watch => return Ok(None),
        Arrival::Sit if common.is_full() => return Err(Refusal::TableFull(number)),
        Arrival::Sit if listing.state == State::Playing => {
            return Err(Refusal::GameRunning { number, locked: locked && needs_password });
        }
        Arrival::Sit if cx.is_disk_low => return Err(Refusal::DiskIsLow),
        Arrival::Queue if gallery.queue().len() >= limits::QUEUED_FOR_SEATS => {
            return Err(Refusal::QueueFull);
        }
        Arrival::Sit | Arrival::Queue => {}
    }
    let character = table_options::own_character(common.game, &newcomer.options);
    common.check_character(id, character, &common.options)?;
    cx.ledger.attempt(Budget::Seatings(newcomer.person.address, common.id), cx.ledger_time)?;
    Ok(character)
}

/// For someone who is watching already.
pub fn queue(queued: Queued, common: &mut Common, cx: &mut TableContext) {
    let (id, name) = (queued.id, queued.name.clone());
    common.roster.gallery.join_queue(queued);
    common.publish(cx);
    let place = common.roster.gallery.queue().len();
    common.notify_of(id, Notice::Queued { name, place }, cx);
}
