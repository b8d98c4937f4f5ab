//! Sessions, players, the lobby, tables and tournaments, and the router between them.

mod across_nodes;
mod alarms;
mod context;
mod holdings;
mod homes;
mod ledger;
mod lobby;
mod message;
mod nodes;
mod players;
mod policy;
mod rate_limit;
mod rating;
mod routing;
mod sessions;
mod spent_sets;
mod tables;
mod time;
mod tournaments;
mod unstored;

pub use context::Entropy;
pub use message::*;
pub use policy::Policy;
pub use rate_limit::RateLimit;
pub use rating::update_careers;
pub use sessions::ConnStatus;
pub use time::{TableClock, Time};

use crate::command::GameWords;
use crate::games::GameKind;
use crate::limits::Limits;
use context::Context;
use ledger::Budget;
use lobby::Lobby;
use players::Players;
use routing::Routing;
use sessions::Sessions;
use tables::Tables;
use tournaments::Tournaments;

/// The whole tavern, with no I/O and no clock of its own. It only routes: each of its five parts
/// keeps its state private, and reaches the others by posting [`Mail`].
///
/// A driver must:
///
/// 1. call [`Engine::handle`] with each input and the time, and carry out the effects in order;
/// 2. send [`Input::Tick`] when [`Engine::deadline`] has come, and wake each table that is then due;
/// 3. whenever [`Engine::has_changes`], store [`Engine::take_batch`] and answer with
///    [`Input::Committed`], one batch at a time;
/// 4. show nobody a message until the changes before it are stored;
/// 5. hold back input as [`Engine::may_store_at`] and [`Engine::is_batch_full`] say.
pub struct Engine {
    sessions: Sessions,
    players: Players,
    lobby: Lobby,
    tables: Tables,
    tournaments: Tournaments,
    routing: Routing,
    cx: Context,
    /// Whether the last input did no more than pass another node's reports to their readers.
    only_relayed: bool,
    starts: u64,
    /// When set, mail to and from tables waits here, as if they were on another machine.
    #[cfg(test)]
    pub diverted: Option<Vec<TableMail>>,
}

impl Engine {
    /// Carries on from what was stored.
    pub fn new(
        limits: Limits,
        policy: Policy,
        entropy: Entropy,
        mut stored: Snapshot,
    ) -> Result<Self, RestoreError> {
        let Counters { now, starts, tables_opened, .. } = stored.counters;
        let mut cx = Context::new(now, limits, policy, stored.node, entropy);
        let players = Players::restore(&mut stored, &mut cx)?;
        if stored.tables.iter().any(|row| row.version > TABLE_VERSION) {
            return Err(RestoreError::Newer("tables"));
        }
        let (tournaments, tables): (Vec<_>, _) =
            stored.tables.into_iter().partition(|row| row.id.as_tournament().is_some());
        let mut engine = Engine {
            sessions: Sessions::default(),
            players,
            lobby: Lobby::new(tables_opened),
            tables: Tables::restore(tables, &stored.memberships, &mut cx)?,
            tournaments: Tournaments::restore(&tournaments, &stored.memberships, &mut cx)?,
            routing: Routing::default(),
            cx,
            only_relayed: false,
            starts: starts + 1,
            #[cfg(test)]
            diverted: None,
        };
        engine.route();
        Ok(engine)
    }

    pub fn handle(&mut self, input: Input, now: Time) -> Vec<Effect> {
        let cx = &mut self.cx;
        cx.now = now;
        self.only_relayed =
            matches!(&input, Input::Letter(_, letter) if matches!(**letter, Letter::Reports(_)));
        match input {
            Input::Connected(conn, mode, origin) => {
                cx.tell_players(ToPlayers::NewGuest { conn, mode, origin })
            }
            Input::Client(conn, input) => self.sessions.receive(conn, input, cx),
            Input::Disconnected(conn) => self.sessions.disconnected(conn, cx),
            Input::RenderingFailed(conn) => self.sessions.rendering_failed(conn, cx),
            Input::JobDone(JobWaiter::Players(asker), result) => {
                self.players.finish_job(asker, result, cx)
            }
            Input::JobDone(JobWaiter::Hint { asker, prompt }, result) => {
                self.sessions.finish_hint(asker, prompt, result, cx)
            }
            Input::JobDone(JobWaiter::Tournaments(asker), result) => {
                self.tournaments.finish_lookup(asker, result, cx)
            }
            Input::JobDone(JobWaiter::Bot(task), result) => {
                self.tables.finish_bot_task(task, result, cx)
            }
            Input::Committed(committed) => self.committed(*committed),
            Input::Admin(id, command) => self.admin(id, command),
            Input::Tick => {
                self.tables.report_due(cx);
                self.tournaments.report_due(cx);
                self.lobby.wake(cx);
            }
            Input::WakeTable(table) => match table.as_tournament() {
                Some(number) => self.tournaments.wake(number, cx),
                None => self.tables.wake(table, cx),
            },
            Input::DiskIsLow(is_low) => cx.is_disk_low = is_low,
            Input::ShutDown => self.sessions.shut_down(cx),
            Input::Letter(from, letter) => self.receive_letter(from, *letter),
            Input::ServeRequests(player) => self.serve_requests(player),
            Input::Reachable(node, is_reachable) => self.set_reachable(node, is_reachable),
            Input::RollCall(roll_call) => self.roll_called(*roll_call),
            Input::Undelivered(player, news) => cx.tell_sessions(ToSessions::News(player, news)),
        }
        self.route();
        self.players.charge_for_changes(&mut self.cx);
        std::mem::take(&mut self.cx.effects)
    }

    /// Delivers mail that was diverted. Its effects come with those of the next input.
    #[cfg(test)]
    pub fn deliver_diverted(&mut self, mail: TableMail, now: Time) {
        self.cx.now = now;
        self.deliver_table_mail(mail);
        self.route();
    }

    pub fn deadline(&self) -> Option<Time> {
        [self.tables.deadline(), self.tournaments.deadline(), self.lobby.deadline(&self.cx.limits)]
            .into_iter()
            .flatten()
            .min()
    }

    /// Whether anything has happened that the last batch does not hold.
    pub fn has_changes(&self) -> bool {
        self.players.has_changes()
            || self.tables.has_changes()
            || self.tournaments.has_changes()
            || self.lobby.has_changes(&self.cx)
            || self.routing.awaits_commit()
    }

    /// Whether the effects of the last input may be shown at once. Their own node has stored them.
    pub fn only_relayed(&self) -> bool {
        self.only_relayed
    }

    /// Whether someone's line cannot go on until the next batch is stored.
    pub fn awaits_commit(&self) -> bool {
        self.players.awaits_commit()
            || self.tables.awaits_commit()
            || self.tournaments.awaits_commit()
    }

    /// A table or a player is written once, however often it changed since the last batch. A table
    /// that fails here is closed, and the effects of that come with those of the next input.
    pub fn take_batch(&mut self, now: Time) -> Batch {
        self.cx.now = now;
        let tables_opened = self.lobby.tables_opened();
        let counters = Counters { now, starts: self.starts, tables_opened, ..Counters::default() };
        let mut batch = Batch { counters, ..Batch::default() };
        self.players.fill(&mut batch);
        self.tables.fill(&mut batch, &mut self.cx);
        self.tournaments.fill(&mut batch);
        self.lobby.fill(&mut batch, &self.cx);
        self.routing.fill(&mut batch);
        self.cx.unstored.batch_taken();
        self.route();
        batch
    }

    /// When work may next be done for the address. `None` if not before a commit.
    pub fn may_store_at(&self, address: Address) -> Option<Time> {
        let has_room = !self.cx.unstored.is_full_for(address);
        has_room.then(|| self.cx.ledger.free_at(&[Budget::DiskBytes(address)]))
    }

    pub fn may_store(&self, address: Address, now: Time) -> bool {
        self.may_store_at(address).is_some_and(|at| at <= now)
    }

    pub fn is_batch_full(&self) -> bool {
        self.cx.unstored.is_full()
    }

    pub fn now(&self) -> Time {
        self.cx.now
    }

    pub fn node(&self) -> NodeId {
        self.cx.nodes.own
    }

    pub fn is_durable(&self) -> bool {
        self.cx.policy.durable
    }

    pub fn is_banned(&self, address: Address) -> bool {
        self.players.is_banned(address)
    }

    pub fn conn_status(&self, conn: ConnId) -> Option<ConnStatus> {
        self.sessions.conn_status(conn)
    }

    pub fn connected(&self) -> usize {
        self.sessions.connected()
    }

    pub fn table_count(&self) -> usize {
        self.lobby.table_count()
    }

    pub fn status(&self) -> Status {
        Status {
            connected: self.connected(),
            accounts: self.players.accounts(),
            tables: GameKind::all()
                .iter()
                .map(|&game| (game, self.lobby.tables_of(game)))
                .collect(),
            moves: self.tables.moves_accepted(),
            is_disk_low: self.cx.is_disk_low,
        }
    }

    /// Delivers mail until there is none.
    fn route(&mut self) {
        while let Some(mail) = self.cx.mail.pop_front() {
            self.only_relayed &= matches!(mail, Mail::Sessions(_) | Mail::Letter(..));
            match mail {
                Mail::Sessions(mail) => self.sessions.handle(mail, &mut self.cx),
                Mail::Players(mail) => self.players.handle(mail, &mut self.cx),
                Mail::Lobby(mail) => self.lobby.handle(mail, &mut self.cx),
                Mail::Tournaments(mail) => self.tournaments.handle(mail, &mut self.cx),
                Mail::Order(table, order) => self.tables.obey(table, order, &mut self.cx),
                #[cfg(test)]
                Mail::Table(mail) if self.diverted.is_some() => {
                    self.diverted.get_or_insert_default().push(mail)
                }
                Mail::Table(mail) => self.deliver_table_mail(mail),
                Mail::Letter(node, letter) => self.routing.send(node, *letter, &mut self.cx),
                Mail::Reseat(player, row) => {
                    if let Some(number) = row.id.as_tournament() {
                        self.sessions.handle(ToSessions::Reentered(player, number), &mut self.cx);
                    } else if let Some(listing) = tables::listing_in(&row) {
                        self.sessions.handle(ToSessions::Reseated(player, listing), &mut self.cx);
                    }
                }
            }
            // The lobby speaks last, when it knows who is still in it.
            if self.cx.mail.is_empty() {
                self.lobby.announce(&mut self.cx);
            }
        }
    }

    fn deliver_table_mail(&mut self, mail: TableMail) {
        match mail {
            TableMail::Request(table, request, from) if self.cx.nodes.is_cluster() => {
                self.route_request(table, request, from)
            }
            TableMail::Request(table, request, _) => self.hand_to(table, request, Home::default()),
            TableMail::Reports(reports) => self.deliver_reports(reports),
        }
    }

    /// For a table or a tournament that is on this node, or nowhere.
    fn hand_to(&mut self, id: TableId, request: Request, from: Home) {
        match id.as_tournament() {
            Some(number) => self.tournaments.handle_from(number, request, from, &mut self.cx),
            None => self.tables.handle_from(id, request, from, &mut self.cx),
        }
    }

    fn deliver_reports(&mut self, Reports { table, answer, reports }: Reports) {
        let cx = &mut self.cx;
        cx.effects.reserve(reports.len() + 2);
        if let Some((asker, answer)) = answer {
            self.sessions.table_answered(asker, answer, cx);
        }
        for report in reports {
            match report {
                Report::Player(player, report) => {
                    self.sessions.table_reported(table, player, report, cx)
                }
                Report::Listed(listing) => self.lobby.list(listing, cx),
                Report::Closed(number) => self.lobby.unlist(number, cx),
            }
        }
    }

    fn committed(&mut self, committed: Committed) {
        let Committed { found, ratings, bytes_written, superseded, verdicts, .. } = committed;
        self.cx.charge_commit(bytes_written);
        self.cx.spent_sets.add(committed.spent_sets, self.cx.now);
        self.players.committed(found, &superseded, verdicts.players, &mut self.cx);
        self.tables.committed(ratings, &mut self.cx);
        self.tournaments.committed(committed.tournament_numbers, &mut self.cx);
        self.tables_located(verdicts.tables);
        // Each seeker must find the tables as those before them have left them.
        for owner in verdicts.numbers {
            self.route();
            self.lobby.number_claimed(owner, &mut self.cx);
        }
        self.lobby.committed(&mut self.cx);
    }

    fn admin(&mut self, id: AdminId, command: AdminCommand) {
        let result = match command {
            AdminCommand::Status => Ok(AdminReply::Status(self.status())),
            AdminCommand::Who => Ok(AdminReply::Who(self.sessions.who())),
            AdminCommand::Announce(text) => self.sessions.announce(&text, &mut self.cx),
            AdminCommand::Close(number) => self.lobby.close_table(number, &mut self.cx),
            AdminCommand::Moderate(command) => {
                return self.players.moderate(id, command, &mut self.cx);
            }
        };
        self.cx.effects.push(Effect::AdminDone(id, result));
    }
}
