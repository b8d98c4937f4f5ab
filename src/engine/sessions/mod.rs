//! Sessions: what each connection means by its lines, and what it is sent.

mod answers;
mod chat;
mod classify;
mod commands;
mod connection;
mod delivery;
mod dialogue;
mod entry;
mod errands;
mod intent;
mod missed;
mod moving;
mod places;
mod route;
mod session;
mod ssh_login;
mod suggestion;
mod table_lines;
mod tournament_lines;
#[cfg(test)]
mod typed_back;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::context::Context;
use super::message::{
    Address, AdminError, AdminReply, AdminResult, Asker, ClientInput, CloseReason, ConnId,
    Connected, Effect, Identity, IdentityCause, JobResult, Message, Mode, Named, NewIdentity, News,
    PlayerId, PlayerReport, Preferences, Presence, Refusal, Reply, Request, Seek, TableAnswer,
    TableId, Tip, ToLobby, ToPlayers, ToSessions,
};
use crate::command::{Place, Verb};
use crate::text::untrusted;
use connection::{Connection, OpenLine, RestOfLine};
use missed::MissedNews;
use places::Membership;
use route::Route;
use session::Session;

/// The only part that knows of connections, modes and languages, and the only one that sends
/// anyone a message. It does here what takes two sessions, and leaves the rest to each [`Session`].
#[derive(Default)]
pub struct Sessions {
    /// The quick hash is only for keys that no client chooses.
    sessions: FxHashMap<PlayerId, Box<Session>>,
    by_conn: FxHashMap<ConnId, PlayerId>,
    missed: MissedNews,
}

/// What the driver needs to know to read a connection's bytes, and to queue its work.
#[derive(Clone, Copy)]
pub struct ConnStatus {
    pub mode: Mode,
    pub place: Place,
}

impl Sessions {
    pub fn receive(&mut self, conn: ConnId, input: ClientInput, cx: &mut Context) {
        let Some(session) = self.on(conn) else { return };
        let is_waiting = session.is_waiting();
        match &mut session.connection {
            Some(connection) if is_waiting || connection.line.is_some() => {
                connection.queued.push_back(input)
            }
            _ => begin_line(session, input, cx),
        }
    }

    pub fn disconnected(&mut self, conn: ConnId, cx: &mut Context) {
        if let Some(&player) = self.by_conn.get(&conn) {
            self.disconnect(player, None, cx);
        }
    }

    pub fn rendering_failed(&mut self, conn: ConnId, cx: &mut Context) {
        if let Some(listing) = self.on(conn).and_then(|session| session.listing()) {
            cx.tell_table(listing.id, Request::Fault);
        }
    }

    pub fn handle(&mut self, mail: ToSessions, cx: &mut Context) {
        match mail {
            ToSessions::Welcome { conn, mode, origin, guest } => {
                let greeting = Message::Tip(Tip::Greeting(guest.name.clone()));
                let player = self.begin(guest, Preferences::default(), cx);
                self.attach(player, Connection::new(conn, mode, origin), cx).send(greeting, cx);
            }
            ToSessions::Answer(asker, answer) => self.answer(asker, answer, cx),
            ToSessions::Become(asker, new) => self.change_identity(asker, *new, cx),
            ToSessions::Locate(asker, player) => {
                self.run_errand(asker, self.describe(player, asker.player, cx), cx)
            }
            ToSessions::Found(asker, named) => self.run_errand(asker, named, cx),
            ToSessions::Contact(player, contact) => {
                if let Some(session) = self.sessions.get(&player) {
                    errands::be_contacted(session, contact, cx);
                }
            }
            ToSessions::News(player, news) => self.pass_on(player, news, cx),
            ToSessions::Claimed(identity, preferences, epoch) => {
                self.claimed(identity, preferences, epoch, cx)
            }
            ToSessions::Superseded(player) => self.superseded(player, cx),
            ToSessions::Moved(player, node) => self.moved(player, node, cx),
            ToSessions::IdentityChanged(identity) => self.update_identity(identity, cx),
            ToSessions::Deliver(players, message) => {
                for session in players.iter().filter_map(|player| self.sessions.get(player)) {
                    session.hear(message.clone(), cx);
                }
            }
            ToSessions::Expel(player, reason) => self.expel(player, reason, cx),
            ToSessions::Disconnect(player, reason) => self.disconnect(player, Some(reason), cx),
            ToSessions::ExpelAddress(id, address) => {
                let mut there = self.connected_players();
                there.retain(|&player| self.address_of(player) == Some(address));
                for &player in &there {
                    self.expel(player, CloseReason::Banned, cx);
                }
                let reply = AdminReply::BannedAddress { address, disconnected: there.len() };
                cx.effects.extend(id.map(|id| Effect::AdminDone(id, Ok(reply))));
            }
            ToSessions::LocateGuest(id, player, name) => {
                let error = AdminError::BanOfGuest { name, address: self.address_of(player) };
                cx.effects.push(Effect::AdminDone(id, Err(error)));
            }
            ToSessions::Restored(identity, preferences) => {
                self.begin(identity, preferences, cx);
            }
            ToSessions::Reseated(player, listing) => {
                if let Some(session) = self.sessions.get_mut(&player) {
                    // A crash can come between sitting down at one table and leaving the last.
                    session.leave_table(cx);
                    session.membership = Some(Membership::restored(listing));
                }
            }
            ToSessions::Reentered(player, number) => {
                if let Some(session) = self.sessions.get_mut(&player) {
                    entry::reenter(session, number, cx);
                }
            }
            ToSessions::Advance(player) => self.advance(player, cx),
        }
    }

    pub fn table_answered(&mut self, asker: Asker, answer: TableAnswer, cx: &mut Context) {
        if let Some(session) = self.sessions.get_mut(&asker.player) {
            delivery::answer(session, asker, answer, cx);
        }
    }

    pub fn table_reported(
        &mut self,
        table: TableId,
        player: PlayerId,
        report: PlayerReport,
        cx: &mut Context,
    ) {
        match (self.sessions.get_mut(&player), report) {
            (Some(session), report) => delivery::report(session, table, report, cx),
            (None, PlayerReport::Rated(rating)) => self.pass_on(player, News::Rated(rating), cx),
            (None, PlayerReport::Bulletin(bulletin)) if bulletin.is_last => {
                self.pass_on(player, News::Tournament(bulletin), cx)
            }
            (None, _) => {}
        }
    }

    pub fn finish_hint(&mut self, asker: Asker, prompt: u64, result: JobResult, cx: &mut Context) {
        if let Some(session) = self.sessions.get(&asker.player) {
            self.answer(asker, delivery::hint(session, prompt, result), cx);
        }
    }

    /// Says goodbye to everyone. The tables are not told, so that they are stored as they stand.
    pub fn shut_down(&mut self, cx: &mut Context) {
        for player in self.connected_players() {
            let session = &self.sessions[&player];
            let token = session.connection.as_ref().and_then(|connection| connection.token.clone());
            if cx.policy.durable && session.is_known_by_key() {
                session.send(Message::Tip(Tip::HowToReturnByKey), cx);
            } else if let Some(token) = token
                && cx.policy.durable
            {
                session.send(Message::Tip(session.way_back(token)), cx);
            }
            let reason =
                if cx.policy.durable { CloseReason::Restart } else { CloseReason::Shutdown };
            self.hang_up(player, Some(reason), cx);
        }
    }

    pub fn announce(&self, typed: &str, cx: &mut Context) -> AdminResult {
        let text = untrusted::chat(typed);
        if text.is_empty() {
            return Err(AdminError::NothingToAnnounce);
        }
        cx.tell_sessions(ToSessions::Deliver(
            self.connected_players(),
            Message::Announcement(text.into()),
        ));
        Ok(AdminReply::Announced { listeners: self.connected() })
    }

    pub fn who(&self) -> Vec<Connected> {
        let row = |player| {
            let session = &self.sessions[&player];
            let Identity { name, registered, muted, .. } = session.identity.clone();
            let table = session.listing().map(|listing| listing.number);
            Some(Connected { name, registered, muted, table, address: self.address_of(player)? })
        };
        self.connected_players().into_iter().filter_map(row).collect()
    }

    /// `None` unless the player has a session here.
    pub fn describe(&self, player: PlayerId, asker: PlayerId, cx: &Context) -> Option<Named> {
        Some(errands::describe(self.sessions.get(&player)?, asker, cx))
    }

    pub fn connected(&self) -> usize {
        self.by_conn.len()
    }

    pub fn conn_status(&self, conn: ConnId) -> Option<ConnStatus> {
        let session = self.sessions.get(self.by_conn.get(&conn)?)?;
        Some(ConnStatus { mode: session.mode()?, place: session.place() })
    }

    fn on(&mut self, conn: ConnId) -> Option<&mut Session> {
        self.sessions.get_mut(self.by_conn.get(&conn)?).map(Box::as_mut)
    }

    /// In the order that they connected.
    fn connected_players(&self) -> Vec<PlayerId> {
        self.by_conn.iter().collect::<BTreeMap<_, _>>().into_values().copied().collect()
    }

    fn address_of(&self, player: PlayerId) -> Option<Address> {
        Some(self.sessions.get(&player)?.connection.as_ref()?.origin.address)
    }

    /// Makes the player a session if they have none. It ends again unless it is given a reason to last.
    fn begin(
        &mut self,
        identity: Identity,
        preferences: Preferences,
        cx: &mut Context,
    ) -> PlayerId {
        let player = identity.player;
        self.sessions.entry(player).or_insert_with(|| {
            let mut session = Session::new(identity, preferences);
            session.missed = self.missed.take(player);
            cx.tell_players(ToPlayers::Active(player));
            Box::new(session)
        });
        cx.tell_sessions(ToSessions::Advance(player));
        player
    }

    fn attach(
        &mut self,
        player: PlayerId,
        connection: Connection,
        cx: &mut Context,
    ) -> &mut Session {
        self.by_conn.insert(connection.conn, player);
        let session = self.sessions.get_mut(&player).expect("its session has just begun");
        session.address = connection.origin.address;
        cx.tell_players(ToPlayers::Connected(
            Asker { player, conn: connection.conn },
            session.address,
        ));
        session.connection = Some(connection);
        session.show_in_lobby(cx);
        session
    }

    /// Once nothing is awaited: finishes the open line and begins the next, or ends a session that has no more use.
    fn advance(&mut self, player: PlayerId, cx: &mut Context) {
        let Some(session) = self.sessions.get_mut(&player) else { return };
        entry::report_attendance(session, cx);
        session.announce_claim(cx);
        if session.is_waiting() || commands::go_on(session, cx) {
            return;
        }
        let Some(connection) = &mut session.connection else {
            if session.membership.is_none() && session.entry.is_none() {
                self.missed.keep(player, session.address, std::mem::take(&mut session.missed));
                self.sessions.remove(&player);
                cx.tell_players(ToPlayers::Inactive(player));
            }
            return;
        };
        let (conn, line, next) =
            (connection.conn, connection.line.take(), connection.queued.pop_front());
        if let Some(line) = line {
            if line.asks_question {
                commands::ask_question(session, cx);
            }
            cx.effects.push(Effect::LineDone(conn, line.outcome));
        }
        if let Some(input) = next {
            begin_line(session, input, cx);
        }
    }

    fn answer(&mut self, asker: Asker, answer: Result<Reply, Refusal>, cx: &mut Context) {
        let Some(session) = self.sessions.get_mut(&asker.player) else { return };
        session.answer_arrived(cx);
        if !session.is_asker(asker) || ssh_login::absorb(session, answer.as_ref().err(), cx) {
            return;
        }
        if let Ok(Reply::Registered { token, .. } | Reply::PasswordChanged { token, .. }) = &answer
            && let Some(connection) = &mut session.connection
        {
            connection.token = Some(token.clone());
        }
        session.reply(answer, cx);
    }

    fn update_identity(&mut self, identity: Identity, cx: &mut Context) {
        let Some(session) = self.sessions.get_mut(&identity.player) else { return };
        let old = std::mem::replace(&mut session.identity, identity);
        if old.name != session.identity.name || old.registered != session.identity.registered {
            session.show_in_lobby(cx);
            session.inform_table(Presence::Changed(session.person()), cx);
        } else if old.ignored != session.identity.ignored
            && session.listing().is_some_and(|it| it.quick)
        {
            session.inform_table(Presence::Changed(session.person()), cx);
        }
    }

    /// Moves the asker's connection to another player, whose own connection it replaces.
    fn change_identity(&mut self, asker: Asker, new: NewIdentity, cx: &mut Context) {
        let NewIdentity { identity, preferences, token, cause } = new;
        let player = self.begin(identity, preferences, cx);
        let Some(old) = self.sessions.get_mut(&asker.player) else { return };
        old.answer_arrived(cx);
        if !old.is_asker(asker) {
            return;
        }
        let is_another = player != asker.player;
        let forbidden = match cause {
            IdentityCause::Resume => Some(Verb::Resume),
            IdentityCause::Login => Some(Verb::Login),
            IdentityCause::Logout { .. } => None,
        };
        if let Some(verb) = forbidden
            && is_another
            && old.place() == Place::Playing
        {
            return old.reply(Err(Refusal::NotHere(verb, Place::Playing)), cx);
        }
        let (brought, mut left) = (old.preferences(), None);
        if let IdentityCause::Logout { .. } = cause {
            left = old.leave_table(cx);
        } else if is_another {
            // Nobody is coming back for the place that the connection leaves behind.
            old.leave_table(cx);
        }
        let withdrawal = if is_another { old.leave_tournament(cx) } else { None };
        let Some(connection) = old.detach(cx) else { return };
        self.hang_up(player, Some(CloseReason::Replaced), cx);
        let connection = Connection { token: token.clone(), dialogue: None, ..connection };
        let session = self.attach(player, connection, cx);

        // A token brings a player back to a terminal that was just set up; an account has its own settings.
        let own = session.preferences();
        session.set_preferences(
            if cause == IdentityCause::Resume { brought.or(own) } else { own.or(brought) },
            cx,
        );
        session.show_in_lobby(cx);
        let (name, table) = (session.identity.name.clone(), session.listing().map(|it| it.number));
        let reply = match (cause, token) {
            (IdentityCause::Login, token) => Reply::Resumed { name, table, token },
            (IdentityCause::Logout { everywhere }, Some(token)) => {
                Reply::LoggedOut { name, token, everywhere }
            }
            _ => Reply::Resumed { name, table, token: None },
        };
        session.reply_after_leaving(reply, left, cx);
        if cause == IdentityCause::Login && session.key().is_some() && !session.is_known_by_key() {
            session.send(Message::Tip(Tip::HowToKeepKey), cx);
        }
        withdrawal.into_iter().for_each(|message| session.send(message, cx));
        for news in std::mem::take(&mut session.missed) {
            session.send(news.into(), cx);
        }
        session.membership.iter_mut().for_each(|membership| membership.is_returning = true);
        session.catch_up(cx);
    }

    /// Goes on with a line that had to find the player it names.
    fn run_errand(&mut self, asker: Asker, named: Option<Named>, cx: &mut Context) {
        let Some(session) = self.sessions.get_mut(&asker.player) else { return };
        session.answer_arrived(cx);
        let Some(origin) =
            session.connection.as_ref().filter(|it| it.conn == asker.conn).map(|it| it.origin)
        else {
            return;
        };
        let errand = match session.take_rest_of_line() {
            Some(RestOfLine::Errand(errand)) => errand,
            Some(RestOfLine::SshLogin(progress)) => {
                return ssh_login::holder_found(session, progress, named);
            }
            _ => return,
        };
        let route = named
            .ok_or(Refusal::NoSuchPlayer)
            .and_then(|named| errands::run(errand, named, session, cx));
        commands::follow(route, session, asker, origin, cx);
    }

    fn disconnect(&mut self, player: PlayerId, reason: Option<CloseReason>, cx: &mut Context) {
        if let Some(session) = self.hang_up(player, reason, cx) {
            session.inform_table(Presence::Dropped, cx);
        }
    }

    fn expel(&mut self, player: PlayerId, reason: CloseReason, cx: &mut Context) {
        if let Some(session) = self.sessions.get_mut(&player)
            && let Some(withdrawal) = session.leave_tournament(cx)
        {
            session.send(withdrawal, cx);
        }
        self.hang_up(player, Some(reason), cx);
        if let Some(session) = self.sessions.get_mut(&player) {
            session.leave_table(cx);
        }
    }

    /// Returns the session if it had a connection. The table is not told.
    fn hang_up(
        &mut self,
        player: PlayerId,
        reason: Option<CloseReason>,
        cx: &mut Context,
    ) -> Option<&mut Session> {
        let session = self.sessions.get_mut(&player)?;
        if let Some(reason) = reason {
            session.send(Message::Goodbye(reason), cx);
        }
        let conn = session.detach(cx)?.conn;
        self.by_conn.remove(&conn);
        cx.effects.push(Effect::Close(conn));
        Some(session)
    }
}

fn begin_line(session: &mut Session, input: ClientInput, cx: &mut Context) {
    let player = session.player();
    let Some(connection) = &mut session.connection else { return };
    connection.line = Some(OpenLine::default());
    connection.last_line_at = cx.now;
    let (asker, origin) = (Asker { player, conn: connection.conn }, connection.origin);
    if session.membership.is_none() {
        cx.tell_lobby(ToLobby::Heard(player));
    }
    let route = match input {
        ClientInput::Line(line) => commands::line(session, asker, &line, cx),
        ClientInput::Command(command) => commands::command(session, asker, *command, cx),
        ClientInput::Seek(request) => Ok(Route::Seek(Seek::JoinOrOpen(request))),
        ClientInput::SshLogin(login) => Ok(ssh_login::begin(session, *login, cx)),
        ClientInput::Garbled(refusal) => Err(refusal),
        ClientInput::End => {
            cx.tell_sessions(ToSessions::Disconnect(player, CloseReason::EndOfInput));
            Ok(Route::Finished)
        }
    };
    commands::follow(route, session, asker, origin, cx);
    if !session.is_waiting() {
        session.advance_later(cx);
    }
}
