//! What the lobby does for tournaments: it counts them as tables, and numbers their tables.

use std::rc::Rc;

use super::Lobby;
use super::parked::Unnumbered;
use crate::engine::context::Context;
use crate::engine::message::{
    Listing, NewTournament, NumberClaim, Order, People, Seating, State, TableId, TableLocation,
    TableNumber, ToTournaments, TournamentListing,
};
use crate::games::table_options;
use crate::limits;

impl Lobby {
    pub(super) fn open_tournament(&mut self, new: Box<NewTournament>, cx: &mut Context) {
        let owner = new.opener.person.address;
        if let Err(refusal) = self.make_room(owner, cx) {
            return cx.answer(new.asker, Err(refusal));
        }
        self.tournaments.add(owner);
        cx.tell_tournaments(ToTournaments::Open(new));
    }

    pub(super) fn announce_tournament(&mut self, listing: Rc<TournamentListing>) {
        self.unannounced_tournament = (self.online.text_readers().len() > 0).then_some(listing);
    }

    /// No limit refuses it, since that would stall a round. Each has two people who are connected.
    pub(super) fn number_table(&mut self, id: TableId, seating: Box<Seating>, cx: &mut Context) {
        let number = self.listings.free_number(&mut cx.entropy.tables);
        if cx.nodes.is_cluster() {
            cx.charge_change(seating.owner, limits::CLAIM_BYTES);
            let claim = NumberClaim { number, table: Some(id) };
            self.parked.unnumbered.push_back(Unnumbered { claim, seating });
        } else {
            self.seat(id, number, seating, cx);
        }
    }

    pub(super) fn follow_claim_for_table(
        &mut self,
        Unnumbered { claim, seating }: Unnumbered,
        owner: Option<TableLocation>,
        cx: &mut Context,
    ) {
        match claim.table {
            Some(id) if owner.is_some_and(|owner| owner.table == id) => {
                self.seat(id, claim.number, seating, cx)
            }
            Some(id) => self.number_table(id, seating, cx),
            None => {}
        }
    }

    /// The table is listed before it exists, so that its number is taken.
    fn seat(&mut self, id: TableId, number: TableNumber, seating: Box<Seating>, cx: &mut Context) {
        self.listings.list(Rc::new(Listing {
            id,
            number,
            game: seating.game,
            state: State::Playing,
            host: None,
            seated: seating.players.len(),
            capacity: table_options::capacity(seating.game, &seating.options),
            locked: seating.password.is_some(),
            quick: false,
            games_played: 0,
            options: seating.options.clone(),
            people: People::default(),
            owner: seating.owner,
            deserted: false,
        }));
        cx.order_table(id, Order::Seat(number, seating));
    }
}
