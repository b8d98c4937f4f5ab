//! Passes a seeker on to the table that was chosen, and opens it if it is new.

use std::rc::Rc;

use super::Lobby;
use super::matchmaking::{self, Choice};
use crate::engine::context::Context;
use crate::engine::message::{
    Action, Address, Listing, Mail, NewTable, Newcomer, Opening, People, PlayerId, Refusal,
    Request, Seek, Seeker, State, TableId, TableMail, TableNumber,
};
use crate::games::table_options::{self, PASSWORD};
use crate::limits::reached;

/// Which tables one must close among, for another to open.
enum Crowding {
    None,
    OfAddress,
    OfAll,
}

impl Lobby {
    /// For a lone server. The table answers the seeker, unless this refuses.
    pub(super) fn seek(
        &mut self,
        seeker: Seeker,
        seek: Seek,
        cx: &mut Context,
    ) -> Result<(), Refusal> {
        let announced = self.online.last_announced(seeker.asker.player);
        let choice = matchmaking::choose(seek, &seeker, announced, &self.listings)?;
        self.carry_out(choice, seeker, None, cx)
    }

    /// In a cluster, a new table must have the id and the number that were claimed for it.
    pub(super) fn carry_out(
        &mut self,
        choice: Choice,
        Seeker { asker, home, person, .. }: Seeker,
        claimed: Option<(TableId, TableNumber)>,
        cx: &mut Context,
    ) -> Result<(), Refusal> {
        let (table, request) = match choice {
            Choice::Enter { table, arrival, options } => {
                let newcomer = Newcomer { person, arrival, game: table.game, options };
                (table.id, Request::Ask(asker, Action::Enter(Box::new(newcomer))))
            }
            Choice::Open { number, game, options, opening } => {
                self.make_room(person.address, cx)?;
                let (id, number) = claimed.unwrap_or_else(|| {
                    let free = || self.listings.free_number(&mut cx.entropy.tables);
                    let number = number.unwrap_or_else(free);
                    (self.new_table_id(), number)
                });
                let new = NewTable { number, game, options, opening, opener: person };
                self.reserve(id, asker.player, &new);
                (id, Request::Open(asker, Box::new(new)))
            }
        };
        cx.mail.push_back(Mail::Table(TableMail::Request(table, request, Some(home))));
        Ok(())
    }

    pub(super) fn new_table_id(&mut self) -> TableId {
        self.tables_opened += 1;
        TableId(self.tables_opened)
    }

    pub(super) fn check_room(&self, opener: Address, cx: &Context) -> Result<(), Refusal> {
        let deserted = &self.listings.deserted;
        match self.crowding(opener, cx) {
            _ if cx.is_disk_low => Err(Refusal::DiskIsLow),
            Crowding::OfAddress if !deserted.has_any_of(opener) => {
                Err(Refusal::TooManyTablesFromAddress)
            }
            Crowding::OfAll if deserted.is_empty() => Err(Refusal::TooManyTables),
            _ => Ok(()),
        }
    }

    pub(super) fn make_room(&mut self, opener: Address, cx: &mut Context) -> Result<(), Refusal> {
        self.check_room(opener, cx)?;
        let expendable = match self.crowding(opener, cx) {
            Crowding::None => None,
            Crowding::OfAddress => self.listings.deserted.take_oldest_of(opener),
            Crowding::OfAll => self.listings.deserted.take_oldest_of_largest(),
        };
        if let Some(table) = expendable {
            cx.tell_table(table, Request::MakeRoom);
        }
        Ok(())
    }

    fn crowding(&self, opener: Address, cx: &Context) -> Crowding {
        if reached(
            self.listings.count_owned_by(opener) + self.tournaments.of(opener),
            cx.limits.tables_per_address(),
        ) {
            Crowding::OfAddress
        } else if reached(self.listings.count() + self.tournaments.total(), cx.limits.max_tables) {
            Crowding::OfAll
        } else {
            Crowding::None
        }
    }

    /// Lists the table before it exists, so that its number is taken and the next seeker finds it.
    fn reserve(&mut self, id: TableId, opener: PlayerId, new: &NewTable) {
        let waits = matches!(new.opening, Opening::Wait | Opening::Quick);
        let mut options = new.options.clone();
        let locked = options.take(&PASSWORD).is_some();
        self.opening.push(id);
        self.listings.list(Rc::new(Listing {
            id,
            number: new.number,
            game: new.game,
            state: if waits { State::Waiting } else { State::Playing },
            host: Some(new.opener.name.clone()),
            seated: 1,
            capacity: table_options::capacity(new.game, &options),
            locked,
            quick: new.opening == Opening::Quick,
            games_played: 0,
            options,
            people: People {
                host: Some(opener),
                seated: vec![opener],
                ignored: new.opener.ignored.clone(),
                ..People::default()
            },
            owner: new.opener.address,
            deserted: false,
        }));
    }
}
