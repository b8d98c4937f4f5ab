//! Opens a tournament, once the store has given it a number.

use std::rc::Rc;

use super::slot::Slot;
use super::tournament::Tournament;
use super::{Tournaments, board};
use crate::engine::context::Context;
use crate::engine::message::{
    Action, NewTournament, Request, ToLobby, TournamentAction, TournamentNumber, TournamentRefusal,
    TournamentState,
};
use crate::limits;

impl Tournaments {
    pub(super) fn await_number(&mut self, new: NewTournament, cx: &mut Context) {
        let owner = new.opener.person.address;
        let own = self.slots.values().map(|slot| &slot.tournament).filter(|it| it.owner == owner);
        let unnumbered = self.unnumbered.iter().chain(&self.numbering);
        let count =
            own.clone().count() + unnumbered.filter(|it| it.opener.person.address == owner).count();
        if cx.limits.go_by_address() && count >= limits::TOURNAMENTS_PER_ADDRESS {
            let mut deserted = own.filter(|it| {
                it.record.state == TournamentState::Open && it.attendance.is_deserted()
            });
            let Some(oldest) = deserted.next().map(|tournament| tournament.record.number) else {
                cx.tell_lobby(ToLobby::TournamentGone(owner));
                return cx.answer(new.asker, Err(TournamentRefusal::TooMany.into()));
            };
            self.run(oldest, cx, |tournament, cx| tournament.cancel(cx));
        }
        cx.charge_change(owner, limits::CLAIM_BYTES);
        self.unnumbered.push(new);
    }

    pub fn committed(&mut self, numbers: Vec<TournamentNumber>, cx: &mut Context) {
        for (new, number) in std::mem::take(&mut self.numbering).into_iter().zip(numbers) {
            let mut slot = Slot::new(Tournament::new(number, &new, cx));
            // Its row comes before its first entrant's.
            slot.write(&mut self.changes);
            self.slots.insert(number, slot);
            let NewTournament { asker, home, opener, options, .. } = new;
            let enter =
                TournamentAction::Enter { attendee: Box::new(opener), password: options.password };
            self.handle_from(number, Request::Ask(asker, Action::Tournament(enter)), home, cx);
            if let Some(slot) = self.slots.get(&number).filter(|it| !it.tournament.record.locked) {
                cx.tell_lobby(ToLobby::AnnounceTournament(Rc::new(board::listing(
                    &slot.tournament.record,
                ))));
            }
        }
    }
}
