//! Moves players between the lobby and tables, and carries messages to and from the tables.

use std::rc::Rc;

use super::lines::Answer;
use super::players::Spot;
use super::table::{Context, Opening, Report, Request, Table, settings};
use super::{Change, Effect, Engine, Listing, Message, PlayerId, Refusal, Reply, TableNumber, Tip};
use crate::command::Setting;
use crate::games::{GameKind, Options};
use crate::limits;

const USUAL_REPORTS: usize = 8;

/// A table to join, or to open if its number is free.
pub struct SeekRequest {
    pub game: GameKind,
    pub room: Option<TableNumber>,
    /// With no number, whether a table that is waiting will do.
    pub takes_any: bool,
    /// Options for the seat, and for the table if it is opened.
    pub own: Vec<Setting>,
    pub if_new: Vec<Setting>,
}

impl Engine {
    pub(super) fn open_table(
        &mut self,
        id: PlayerId,
        game: GameKind,
        typed: &[Setting],
        opening: Opening,
    ) -> Answer {
        let options = Options::parse(typed, &settings::for_table(game))?;
        if let Some(here) = self.listing_of(id)
            && (here.game, opening, typed) == (game, Opening::Wait, &[])
        {
            return Err(Refusal::AlreadyThere(here.room));
        }
        let room = self.lobby.free_number(&mut self.entropy.tables);
        self.open_numbered(id, room, game, options, opening)
    }

    pub(super) fn quick_match(&mut self, id: PlayerId, game: GameKind) -> Answer {
        match self.lobby.quick_match(game) {
            Some(room) => self.enter(id, room, &[], false),
            None => self.open_table(id, game, &game.bounded(&[]), Opening::Quick),
        }
    }

    pub(super) fn seek(&mut self, id: PlayerId, wanted: SeekRequest) -> Answer {
        let SeekRequest { game, room, takes_any, own, if_new } = wanted;
        let room = room.or_else(|| self.lobby.longest_waiting(game).filter(|_| takes_any));
        let room = room.unwrap_or_else(|| self.lobby.free_number(&mut self.entropy.tables));
        match self.lobby.listing(room).map(|listing| listing.game == game) {
            Some(true) => self.enter(id, room, &own, false),
            Some(false) => Err(Refusal::NoSuchRoom),
            None => {
                let options = Options::parse(&[own, if_new].concat(), &settings::for_table(game))?;
                self.open_numbered(id, room, game, options, Opening::Wait)
            }
        }
    }

    fn open_numbered(
        &mut self,
        id: PlayerId,
        room: TableNumber,
        game: GameKind,
        options: Options,
        opening: Opening,
    ) -> Answer {
        if limits::reached(self.lobby.table_count(), self.limits.max_tables) {
            return Err(Refusal::TooManyTables);
        }
        let table = Table::new(room, game, options, self.now, &mut self.entropy.tables);
        self.tables.insert(room, table);
        let request = Request::Open { person: self.person(id), opening };
        let reply = self.move_to(id, Spot { room, watching: false }, request)?;
        self.lobby.queue_announcement(room);
        Ok(reply)
    }

    pub(super) fn join(
        &mut self,
        id: PlayerId,
        room: Option<TableNumber>,
        typed: &[Setting],
    ) -> Answer {
        let player = &self.players[id];
        let here = player.spot.map(|spot| spot.room);
        let watched = here.filter(|_| player.spot.is_some_and(|spot| spot.watching));
        let room = room.or(watched).or_else(|| self.lobby.pick(player.last_announced, here));
        self.enter(
            id,
            room.ok_or(here.map_or(Refusal::NoOpenTable, Refusal::AlreadyThere))?,
            typed,
            false,
        )
    }

    pub(super) fn enter(
        &mut self,
        id: PlayerId,
        room: TableNumber,
        typed: &[Setting],
        watching: bool,
    ) -> Answer {
        let game = self.lobby.listing(room).ok_or(Refusal::NoSuchRoom)?.game;
        let options = Options::parse(typed, &settings::for_entering(game))?;
        let request = Request::Enter { person: self.person(id), options, watching };
        self.move_to(id, Spot { room, watching }, request)
    }

    pub(super) fn ask_table(&mut self, id: PlayerId, request: Request) -> Answer {
        let room = self.players[id].spot.ok_or(Refusal::NoSuchRoom)?.room;
        let (answer, reports) =
            self.call(room, |table, context| table.handle(id, request, context));
        self.dispatch(room, reports);
        answer
    }

    /// For what a table cannot refuse. A player in the lobby has no table to inform.
    pub(super) fn inform_table(&mut self, id: PlayerId, request: Request) {
        let _ = self.ask_table(id, request);
    }

    pub(super) fn wake_tables(&mut self) {
        for room in self.tables.due(self.now) {
            self.poke(room, Table::wake);
        }
    }

    /// For what comes from no player, and needs no reply.
    pub(super) fn poke(&mut self, room: TableNumber, run: impl FnOnce(&mut Table, &mut Context)) {
        let (_, reports) = self.call(room, |table, context| {
            run(table, context);
            Ok(Reply::Done)
        });
        self.dispatch(room, reports);
    }

    pub(super) fn announce(&mut self) {
        let Some((listing, listeners)) = self.lobby.due_announcement(self.now) else { return };
        for id in listeners {
            self.players[id].last_announced = Some(listing.room);
            self.send(id, Message::Tip(Tip::NewTable(listing.clone())));
        }
    }

    pub(super) fn listing_of(&self, id: PlayerId) -> Option<&Rc<Listing>> {
        self.lobby.listing(self.players[id].spot?.room)
    }

    /// The old table is left only once the new one has said yes, so a refusal costs nothing.
    fn move_to(&mut self, id: PlayerId, spot: Spot, request: Request) -> Answer {
        let (answer, mut reports) =
            self.call(spot.room, |table, context| table.handle(id, request, context));
        if answer.is_ok() {
            if self.players[id].spot.is_some_and(|old| old.room != spot.room) {
                self.inform_table(id, Request::Leave { confirmed: true });
            }
            self.players[id].spot = Some(spot);
            self.settle(id);
            // After the first news of the table, which may settle the language.
            let first_news = reports
                .iter()
                .position(|report| matches!(report, Report::Tell(to, _) if *to == id));
            if let Some(at) = first_news.filter(|_| !spot.watching) {
                let hint = Tip::HowToResume(self.token(id));
                reports.insert(at + 1, Report::Tell(id, Message::Tip(hint)));
            }
        }
        self.dispatch(spot.room, reports);
        answer
    }

    fn call(
        &mut self,
        room: TableNumber,
        run: impl FnOnce(&mut Table, &mut Context) -> Answer,
    ) -> (Answer, Vec<Report>) {
        let mut context = Context {
            now: self.now,
            entropy: &mut self.entropy.tables,
            rates_games: self.policy.rates_games,
            reports: Vec::with_capacity(USUAL_REPORTS),
        };
        (self.tables.call(room, &mut context, run), context.reports)
    }

    fn dispatch(&mut self, room: TableNumber, reports: Vec<Report>) {
        self.effects.reserve(reports.len() + 1);
        for report in reports {
            match report {
                Report::Tell(id, message) => self.send(id, message),
                Report::Listed(listing) => self.lobby.list(listing),
                Report::Finished(finished) => {
                    self.count_result(&finished);
                    self.changes.push(Change::Finished(finished));
                }
                Report::Deferred(job) => self.deferred = Some(job),
                Report::Thinking(ticket, bot_task) => {
                    self.effects.push(Effect::Think(ticket, bot_task))
                }
                Report::Closed => {
                    self.lobby.unlist(room);
                    self.changes.push(Change::TableClosed(room));
                }
                Report::Released(id, reason) => {
                    if self.players[id].spot.take_if(|spot| spot.room == room).is_some() {
                        self.players[id].question = None;
                        self.send(id, Message::Left { room, reason });
                        self.settle(id);
                    }
                }
            }
        }
    }
}
