//! What those at a table do to each other, in any phase: invite, hand over, mute and nudge.

use super::common::Common;
use super::context::TableContext;
use super::roster::Holder;
use crate::engine::ledger::Budget;
use crate::engine::message::{CompanyAction, Notice, PlayerId, Refusal, TableAnswer, TableReply};
use crate::text::untrusted::Name;

/// `id` must be a member. `awaited` is the person whom the table is waiting for.
pub fn handle(
    id: PlayerId,
    action: CompanyAction,
    awaited: Option<PlayerId>,
    common: &mut Common,
    cx: &mut TableContext,
) -> TableAnswer {
    match action {
        CompanyAction::Invite(guest, name) => return invite(id, guest, name, common, cx),
        CompanyAction::Host(typed) => {
            let (name, other) = another_person(id, &typed, common)?;
            match common.roster.member(other) {
                Some(member) if member.is_away() => return Err(Refusal::Away(name)),
                Some(member) if member.can_return => common.hand_over(other, cx),
                _ => return Err(Refusal::CannotHost(name)),
            }
        }
        CompanyAction::Mute { name, on } => {
            let (name, other) = another_person(id, &name, common)?;
            let muted = &mut common.guests.muted;
            if on {
                muted.add(other)
            } else {
                muted.remove(other)
            }
            common.notify(Notice::Muted { name, on }, cx);
        }
        CompanyAction::Nudge => nudge(id, awaited, common, cx)?,
    }
    Ok(TableReply::Done)
}

fn invite(
    id: PlayerId,
    guest: PlayerId,
    name: Name,
    common: &mut Common,
    cx: &mut TableContext,
) -> TableAnswer {
    if common.roster.member(guest).is_some() {
        return Err(Refusal::AlreadySeated(name));
    }
    // Only the host may undo a kick.
    if common.guests.barred.contains(guest) {
        common.roster.check_host(id)?;
    }
    common.check_not_muted(id)?;
    common.guests.invite(guest);
    common.relist(cx);
    Ok(TableReply::Invited { guest, name, listing: common.info().listing.clone() })
}

fn nudge(
    id: PlayerId,
    awaited: Option<PlayerId>,
    common: &mut Common,
    cx: &mut TableContext,
) -> Result<(), Refusal> {
    let seat_of = |id| common.roster.seats_of(id).first().ok_or(Refusal::NobodyToNudge);
    let awaited = awaited.filter(|&awaited| awaited != id).ok_or(Refusal::NobodyToNudge)?;
    let notice = Notice::Nudged { seat: seat_of(awaited)?, by: seat_of(id)? };
    common.check_not_muted(id)?;
    cx.ledger.attempt(Budget::Nudges(common.id), cx.ledger_time)?;
    common.tell_of(id, |reader| reader == id || reader == awaited, notice, cx);
    Ok(())
}

/// For the host, who names someone else at the table.
fn another_person(
    host: PlayerId,
    typed: &str,
    common: &Common,
) -> Result<(Name, PlayerId), Refusal> {
    common.roster.check_host(host)?;
    match common.roster.find(typed).ok_or(Refusal::NoSuchPlayer)? {
        (_, Holder::Person(id)) if id == host => Err(Refusal::NotOnYourself),
        (name, Holder::Person(id)) => Ok((name, id)),
        (name, Holder::Bot(_)) => Err(Refusal::NotOnBots(name)),
        (_, Holder::Nobody) => Err(Refusal::NoSuchPlayer),
    }
}
