//! One player's session: their connection, their table, and what they are waiting for.

use std::rc::Rc;

use super::connection::{Connection, OpenLine, RestOfLine};
use super::dialogue::Dialogue;
use super::intent::Situation;
use super::places::{Entry, Membership};
use crate::command::Place;
use crate::engine::context::Context;
use crate::engine::message::{
    Address, Asker, Bulletin, CloseReason, Effect, Identity, LeaveReason, Letter, Listing, Message,
    Mode, News, Person, PlayerId, Preferences, Presence, Prompt, Refusal, Reply, Request, Scope,
    SshKey, State, Style, TableId, TableView, Tip, ToLobby, ToPlayers, ToSessions, Token, TokenRow,
    TournamentNotice, TournamentNumber, TournamentUpdate, Whereabouts, WhyWithdrawn,
};
use crate::engine::rate_limit::RateLimit;
use crate::text::Lang;

/// It lasts for as long as its player has a connection, a table or a tournament, or an answer is on its way.
///
/// It runs one line at a time. A line is done when nothing is awaited any more, and only then does
/// the next begin, which keeps replies in order however long another part takes.
pub struct Session {
    pub identity: Identity,
    preferences: Preferences,
    pub connection: Option<Connection>,
    /// Of its latest connection.
    pub address: Address,
    pub membership: Option<Membership>,
    pub entry: Option<Box<Entry>>,
    /// The one that a bare `standings` is about.
    pub last_tournament: Option<TournamentNumber>,
    /// Answers and acknowledgements that other parts still owe.
    awaited: u32,
    pub awaits_rating: bool,
    pub chat_limit: RateLimit,
    /// How their game ended while they were away.
    pub missed: Vec<News>,
    /// The rest are for a cluster. A table ignores what comes with an older epoch than it has seen.
    pub epoch: u64,
    /// Another node has the player now, so the session only waits for its last answers.
    pub is_superseded: bool,
    /// The other nodes are yet to be told that this one has the player.
    pub is_newly_claimed: bool,
}

impl Session {
    pub fn new(identity: Identity, preferences: Preferences) -> Self {
        Session {
            identity,
            preferences,
            connection: None,
            address: Address::UNKNOWN,
            membership: None,
            entry: None,
            last_tournament: None,
            awaited: 0,
            awaits_rating: false,
            chat_limit: RateLimit::default(),
            missed: Vec::new(),
            epoch: 0,
            is_superseded: false,
            is_newly_claimed: false,
        }
    }

    /// For a player whom this node has just claimed, and who may have changed while they were on another.
    pub fn renew(&mut self, identity: Identity, preferences: Preferences, epoch: u64) {
        (self.identity, self.preferences, self.epoch) = (identity, preferences, epoch);
        (self.is_superseded, self.is_newly_claimed) = (false, true);
        self.entry.iter_mut().for_each(|entry| entry.reported = None);
    }

    /// Tells the other nodes only after the player's table, so that the table ignores the old node's
    /// `Dropped`.
    pub fn announce_claim(&mut self, cx: &mut Context) {
        if !std::mem::take(&mut self.is_newly_claimed) {
            return;
        }
        if self.connection.is_none() {
            self.inform_table(Presence::Dropped, cx);
        }
        for node in cx.nodes.peers().collect::<Vec<_>>() {
            cx.tell_node(node, Letter::Claimed(self.player(), self.epoch));
        }
    }

    pub fn player(&self) -> PlayerId {
        self.identity.player
    }

    pub fn listing(&self) -> Option<&Rc<Listing>> {
        self.membership.as_ref().map(|membership| &membership.listing)
    }

    pub fn place(&self) -> Place {
        match &self.membership {
            None => Place::Lobby,
            Some(membership) if membership.watching => Place::Watching,
            Some(membership) if membership.listing.state == State::Playing => Place::Playing,
            Some(_) => Place::Waiting,
        }
    }

    pub fn tournament(&self) -> Option<TournamentNumber> {
        self.entry.as_ref().map(|entry| entry.number)
    }

    pub fn plays_in_tournament(&self) -> bool {
        self.place() == Place::Playing
            && self.listing().is_some_and(|it| it.id.tournament().is_some())
    }

    /// Whether `start`, `kick` and `host` are about their tournament, and not a table of their own.
    pub fn is_with_tournament(&self) -> bool {
        self.entry.is_some()
            && (self.plays_in_tournament()
                || matches!(self.place(), Place::Lobby | Place::Watching))
    }

    pub fn prompt(&self) -> Option<&Prompt> {
        self.membership.as_ref()?.prompt.as_ref()
    }

    pub fn view(&self) -> Option<&TableView> {
        self.membership.as_ref()?.view.as_ref()
    }

    /// An account's token opens the account, so it is not put on a screen that others may see.
    pub fn way_back(&self, token: Token) -> Tip {
        if self.is_known_by_key() {
            Tip::HowToReturnByKey
        } else if self.identity.registered {
            Tip::HowToLogIn(self.identity.name.clone())
        } else {
            Tip::HowToResume(token)
        }
    }

    /// No token is drawn for someone who has a key, since a new one may end one that is used elsewhere.
    pub fn tell_way_back(&mut self, cx: &mut Context) {
        if self.is_known_by_key() {
            self.send(Message::Tip(Tip::HowToReturnByKey), cx);
        } else if let Some(token) = self.token(cx) {
            self.send(Message::Tip(self.way_back(token)), cx);
        }
    }

    pub fn key(&self) -> Option<SshKey> {
        self.connection.as_ref()?.key
    }

    pub fn is_known_by_key(&self) -> bool {
        self.key().is_some_and(|key| self.identity.ssh_keys.contains(&key))
    }

    pub fn mode(&self) -> Option<Mode> {
        self.connection.as_ref().map(|connection| connection.mode)
    }

    pub fn is_program(&self) -> bool {
        self.preferences.is_program == Some(true)
    }

    pub fn draws_games(&self) -> bool {
        matches!(self.mode(), Some(Mode::Json { views: true, .. }))
    }

    /// A status line needs views too, to show whose turn it is.
    pub fn wants_views(&self) -> bool {
        self.draws_games() || self.connection.as_ref().is_some_and(|it| it.has_status_line)
    }

    pub fn reads_text(&self) -> bool {
        self.mode() == Some(Mode::Text)
    }

    pub fn situation(&self) -> Situation<'_> {
        let running = self.listing().filter(|listing| listing.state == State::Playing);
        Situation {
            place: self.place(),
            running: running.map(|listing| listing.game),
            table: self.view(),
            occupants: self.view().map_or(&[], |view| &view.info.occupants),
            prompt: self.prompt(),
            unknown_line: self
                .connection
                .as_ref()
                .and_then(|connection| connection.unknown_line.as_deref()),
            lang: self.preferences.lang,
            dialogue: self.dialogue(),
            is_with_tournament: self.is_with_tournament(),
            reads_text: self.reads_text(),
        }
    }

    pub fn person(&self) -> Person {
        Person {
            name: self.identity.name.clone(),
            address: self.address,
            registered: self.identity.registered,
            can_return: self.mode() != Some(Mode::SingleGame),
            reads_text: self.reads_text(),
            tournament: self.tournament(),
            wants_views: self.wants_views(),
            is_program: self.is_program(),
            ignored: self.identity.ignored.clone(),
        }
    }

    pub fn dialogue(&self) -> Option<&Dialogue> {
        self.connection.as_ref()?.dialogue.as_deref()
    }

    pub fn set_dialogue(&mut self, dialogue: Option<Dialogue>) {
        if let Some(connection) = &mut self.connection {
            connection.dialogue = dialogue.map(Box::new);
        }
    }

    pub fn open_line(&mut self) -> Option<&mut OpenLine> {
        self.connection.as_mut()?.line.as_mut()
    }

    pub fn go_on_with(&mut self, rest: RestOfLine) {
        if let Some(line) = self.open_line() {
            line.rest = Some(Box::new(rest));
        }
    }

    pub fn take_rest_of_line(&mut self) -> Option<RestOfLine> {
        self.open_line()?.rest.take().map(|rest| *rest)
    }

    pub fn is_waiting(&self) -> bool {
        self.awaited > 0 || self.awaits_rating
    }

    /// To be called for each request that will be answered or acknowledged.
    pub fn await_answer(&mut self) {
        self.awaited += 1;
    }

    pub fn answer_arrived(&mut self, cx: &mut Context) {
        self.awaited -= 1;
        self.advance_later(cx);
    }

    /// Whether the connection that asked is still the one that is here.
    pub fn is_asker(&self, asker: Asker) -> bool {
        self.connection.as_ref().is_some_and(|connection| connection.conn == asker.conn)
    }

    pub fn advance_later(&self, cx: &mut Context) {
        cx.tell_sessions(ToSessions::Advance(self.player()));
    }

    pub fn send(&self, message: Message, cx: &mut Context) {
        if let Some(connection) = &self.connection {
            let Preferences { lang, color, .. } = self.preferences;
            let style = Style { mode: connection.mode, lang, color };
            let can_wait = self.is_in_crowd_for(&message);
            cx.effects.push(Effect::Send { conn: connection.conn, style, message, can_wait });
        }
    }

    fn is_in_crowd_for(&self, message: &Message) -> bool {
        match message {
            Message::Table { table_view, .. } => table_view.you.first().is_none(),
            Message::Chat(chat) if chat.scope == Scope::Table => self.place() == Place::Watching,
            Message::Chat(chat) => matches!(chat.scope, Scope::Lobby | Scope::Tournament),
            Message::Tip(Tip::NewTable(_) | Tip::NewTournament(_)) => true,
            _ => false,
        }
    }

    /// For how a game ended, which a script may be waiting for even if it was away at the time.
    pub fn send_or_keep(&mut self, news: News, cx: &mut Context) {
        match self.mode() {
            Some(Mode::SingleGame) => {
                self.send(news.into(), cx);
                cx.tell_sessions(ToSessions::Expel(self.player(), CloseReason::Quit));
            }
            Some(_) => self.send(news.into(), cx),
            None => self.missed.push(news),
        }
    }

    /// For what comes of another player, and may be ignored.
    pub fn hear(&self, message: Message, cx: &mut Context) {
        let sender = match &message {
            Message::Chat(chat) => Some(chat.sender),
            Message::Tip(Tip::NewTable(listing)) => listing.people.host,
            Message::Tip(Tip::NewTournament(listing))
                if self.last_tournament == Some(listing.number) =>
            {
                return;
            }
            Message::Tip(Tip::NewTournament(listing)) => {
                listing.organiser.as_ref().map(|&(id, _)| id)
            }
            _ => None,
        };
        if !sender.is_some_and(|sender| self.ignores(sender)) {
            self.send(message, cx);
        }
    }

    pub fn ignores(&self, other: PlayerId) -> bool {
        self.identity.ignored.contains(&other)
    }

    pub fn ring(&self, cx: &mut Context) {
        if self.reads_text() && self.preferences.bell != Some(false) {
            self.send(Message::Tip(Tip::Bell), cx);
        }
    }

    /// The open line's one reply.
    pub fn reply(&mut self, answer: Result<Reply, Refusal>, cx: &mut Context) {
        let message = match answer {
            Ok(reply) => {
                self.adopt_shown_language(cx);
                Message::Ok(reply)
            }
            Err(refusal) => Message::Error(refusal),
        };
        self.send(message, cx);
    }

    /// The same for a line that has cost its player their seat. People read in the order that things
    /// happened, and programs are promised the reply first.
    pub fn reply_after_leaving(&mut self, reply: Reply, left: Option<Message>, cx: &mut Context) {
        self.adopt_shown_language(cx);
        let (ok, left) = (Some(Message::Ok(reply)), left);
        let in_order = if self.reads_text() { [left, ok] } else { [ok, left] };
        for message in in_order.into_iter().flatten() {
            self.send(message, cx);
        }
    }

    pub fn adopt_shown_language(&mut self, cx: &mut Context) {
        if let Some(lang) = self.open_line().and_then(|line| line.shown_lang.take()) {
            self.guess_language(lang, cx);
        }
    }

    pub fn guess_language(&mut self, lang: Lang, cx: &mut Context) {
        if self.preferences.lang.is_none() {
            self.set_preferences(Preferences { lang: Some(lang), ..self.preferences }, cx);
            self.send(Message::Tip(Tip::LanguageGuessed), cx);
        }
    }

    pub fn preferences(&self) -> Preferences {
        self.preferences
    }

    pub fn set_preferences(&mut self, preferences: Preferences, cx: &mut Context) {
        if self.preferences != preferences {
            self.preferences = preferences;
            cx.tell_players(ToPlayers::SetPreferences(self.player(), preferences));
        }
    }

    /// The connection's token, which is drawn when it is first needed.
    pub fn token(&mut self, cx: &mut Context) -> Option<Token> {
        let connection = self.connection.as_mut()?;
        let token = connection.token.get_or_insert_with(|| {
            let token = Token::draw(&mut cx.entropy.tokens);
            let row = TokenRow::new(&token, connection.origin);
            cx.tell_players(ToPlayers::AddToken(self.identity.player, row));
            token
        });
        Some(token.clone())
    }

    /// Tells the lobby how a connected player now appears.
    pub fn show_in_lobby(&self, cx: &mut Context) {
        if self.connection.is_some() {
            let whereabouts = Whereabouts {
                name: self.identity.name.clone(),
                table: self.listing().map(|listing| listing.number),
                is_entered: self.entry.is_some(),
                is_program: self.is_program(),
                reads_text: self.reads_text(),
            };
            cx.tell_lobby(ToLobby::Online(self.player(), whereabouts));
        }
    }

    /// Does nothing in the lobby.
    pub fn inform_table(&mut self, presence: Presence, cx: &mut Context) {
        if let Some(table) = self.listing().map(|listing| listing.id) {
            self.inform(table, presence, cx);
        }
    }

    pub fn inform(&mut self, table: TableId, presence: Presence, cx: &mut Context) {
        self.await_answer();
        cx.tell_table(table, Request::Inform(self.player(), presence));
    }

    /// Forfeits any game, and hears no more from that table. Returns the message that says so.
    pub fn leave_table(&mut self, cx: &mut Context) -> Option<Message> {
        self.inform_table(Presence::Left, cx);
        let number = self.membership.take()?.listing.number;
        Some(Message::Left { number, reason: LeaveReason::Left })
    }

    /// Returns the message that says so.
    pub fn leave_tournament(&mut self, cx: &mut Context) -> Option<Message> {
        let number = self.entry.take()?.number;
        self.inform(TableId::of_tournament(number), Presence::Left, cx);
        let notice = TournamentNotice::Withdrew {
            name: self.identity.name.clone(),
            reason: WhyWithdrawn::Left,
        };
        let update = TournamentUpdate::Notice(number, Rc::new(notice));
        Some(Message::Tournament(Bulletin { reader: self.player(), update, is_last: true }))
    }

    /// Asks to be shown where things stand, on a new connection or in a new mode.
    pub fn catch_up(&mut self, cx: &mut Context) {
        self.inform_table(Presence::Returned(self.person()), cx);
        self.entry.iter_mut().for_each(|entry| entry.wants_board = true);
    }

    /// Gives up the connection without closing it. The table is not told.
    pub fn detach(&mut self, cx: &mut Context) -> Option<Connection> {
        let connection = self.connection.take()?;
        cx.tell_lobby(ToLobby::Offline(self.player()));
        self.advance_later(cx);
        Some(connection)
    }
}
