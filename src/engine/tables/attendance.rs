//! What a table does when someone leaves, drops, comes back or changes their name, in any phase.

use super::common::Common;
use super::context::{Next, TableContext};
use super::phase::Phase;
use super::timing::SEAT_KEPT;
use super::waiting;
use crate::engine::message::{
    Address, LeaveReason, Notice, Person, PlayerId, PlayerReport, Presence,
};
use crate::text::untrusted::Name;

pub fn note(
    id: PlayerId,
    presence: Presence,
    phase: &mut Phase,
    common: &mut Common,
    cx: &mut TableContext,
) -> Next {
    if !common.roster.is_present(id) {
        // They lost their place while they were on their way from one node to another.
        cx.report(id, PlayerReport::Released(None, LeaveReason::Dropped));
        return Next::Stay;
    }
    let is_away = common.roster.is_away(id);
    match presence {
        Presence::Left => return release(id, LeaveReason::Left, phase, common, cx),
        Presence::CatchingUp | Presence::Attending { .. } => {}
        Presence::Dropped if is_away => {}
        Presence::Dropped => return dropped(id, phase, common, cx),
        Presence::Returned(person) => returned(id, person, phase, common, cx),
        Presence::Connected(person) if is_away => returned(id, person, phase, common, cx),
        Presence::Changed(person) | Presence::Connected(person) => changed(id, person, common, cx),
        Presence::Leaving | Presence::Staying => {
            if let Phase::Waiting(waiting) = phase {
                waiting.mark_leaving(id, matches!(presence, Presence::Leaving), cx.now);
            }
        }
    }
    Next::Stay
}

/// After an adoption. Spectators are not in a table's state, so each is known by name alone until their session answers.
pub fn ask_who_is_there(
    present: Vec<(PlayerId, Name)>,
    phase: &mut Phase,
    common: &mut Common,
    cx: &mut TableContext,
) {
    if let Phase::Playing(game) = phase {
        game.reseed_bots(cx);
    }
    for (id, name) in present {
        if common.roster.member(id).is_none() {
            let person = Person {
                name,
                address: Address::UNKNOWN,
                registered: false,
                can_return: true,
                reads_text: false,
                is_program: false,
                wants_views: false,
                tournament: None,
                ignored: Vec::new(),
            };
            common.roster.gallery.admit(id, person);
        }
        cx.report(id, PlayerReport::Adopted);
    }
    common.relist(cx);
}

/// Sends someone back to the lobby.
pub fn release(
    id: PlayerId,
    reason: LeaveReason,
    phase: &mut Phase,
    common: &mut Common,
    cx: &mut TableContext,
) -> Next {
    match phase {
        Phase::Waiting(_) => waiting::release(id, reason, common, cx),
        Phase::Playing(game) => return game.release(id, reason, common, cx),
        Phase::Closed => {}
    }
    Next::Stay
}

fn dropped(id: PlayerId, phase: &mut Phase, common: &mut Common, cx: &mut TableContext) -> Next {
    let is_seated = common.roster.member(id).is_some();
    if !is_seated {
        common.roster.gallery.mark_absent(id, cx.now + SEAT_KEPT);
    }
    match phase {
        Phase::Playing(game) if is_seated => return game.dropped(id, common, cx),
        Phase::Playing(game) => return game.end_if_abandoned(common, cx),
        Phase::Waiting(waiting) if is_seated => waiting.dropped(id, common, cx),
        Phase::Waiting(_) | Phase::Closed => {}
    }
    Next::Stay
}

fn returned(
    id: PlayerId,
    person: Person,
    phase: &mut Phase,
    common: &mut Common,
    cx: &mut TableContext,
) {
    let seat = common.roster.seats_of(id).first();
    if let (Some(_), Phase::Playing(game)) = (seat, &mut *phase) {
        game.unpause(common, cx);
    }
    let name = person.name.clone();
    common.roster.update(id, person);
    if let Some(seat) = seat
        && common.roster.mark_back(id)
    {
        common.publish_to_others(id, cx);
        common.notify_others(id, Notice::Reconnected { seat }, cx);
    }
    cx.report(id, PlayerReport::WelcomedBack);
    phase.catch_up(id, common, cx);
    // They may have had a seat when they dropped.
    if let Some(place) = common.roster.gallery.place_in_queue(id) {
        common.tell_of(id, |reader| reader == id, Notice::Queued { name, place }, cx);
    }
}

fn changed(id: PlayerId, person: Person, common: &mut Common, cx: &mut TableContext) {
    let (name, seat) = (person.name.clone(), common.roster.seats_of(id).first());
    let is_relabelled =
        common.roster.member(id).is_some_and(|it| it.is_program != person.is_program);
    match (common.roster.update(id, person), seat) {
        (Some(from), Some(seat)) => {
            common.publish(cx);
            // A new name could be used to talk.
            if !common.guests.muted.contains(id) {
                common.notify_others(id, Notice::Renamed { seat, from, name }, cx);
            }
        }
        (_, None) if common.roster.gallery.place_in_queue(id).is_some() => common.publish(cx),
        (_, None) => {}
        (None, Some(_)) if is_relabelled => common.publish(cx),
        (None, Some(_)) => common.relist(cx),
    }
}
