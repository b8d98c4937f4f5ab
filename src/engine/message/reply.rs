//! The answers to lines that were accepted.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::ids::{PlayerId, TournamentNumber};
use super::tournament_info::{Board, BracketRow, TournamentListing};
use super::{
    Chat, Listing, Page, Played, Prompt, Ranked, Replay, Score, SshKey, TableNumber, TableView,
    Token,
};
use crate::command::{Place, Topic};
use crate::games::{Advice, GameKind, SeatView, Variant};
use crate::text::untrusted::Name;
use crate::text::{Charset, Lang};

#[derive(Clone)]
pub enum Reply {
    /// There is nothing to say beyond the messages that follow.
    Done,
    Pong,
    Json {
        name: Name,
        token: Token,
    },
    Text,
    Language(Lang),
    Color(bool),
    Bell(bool),
    Charset(Charset),
    Telnet,
    Named(Name),
    Help {
        topic: Topic<GameKind>,
        place: Place,
        is_host: bool,
        /// Of the table that they are at.
        table: Option<Rc<Listing>>,
    },
    Rules(GameKind, Option<&'static Variant>),
    Menu,
    Tables(Page<Rc<Listing>>),
    Who(Page<OnlinePlayer>),
    Bots(Page<OnlinePlayer>),
    Entered(TableView),
    Look {
        table_view: TableView,
        seat_view: Option<Rc<dyn SeatView>>,
        prompt: Option<Prompt>,
        spectators: usize,
    },
    Panel {
        table_view: TableView,
        seat_view: Rc<dyn SeatView>,
        name: String,
    },
    /// With a new token after `login`.
    Resumed {
        name: Name,
        table: Option<TableNumber>,
        token: Option<Token>,
    },
    Registered {
        name: Name,
        token: Token,
    },
    PasswordChanged {
        name: Name,
        token: Token,
    },
    LoggedOut {
        name: Name,
        token: Token,
        everywhere: bool,
    },
    /// `own` is the connection's.
    Keys {
        keys: Vec<SshKey>,
        own: Option<SshKey>,
    },
    Stats {
        name: Name,
        registered: bool,
        games: Vec<(GameKind, Score)>,
    },
    Top {
        game: GameKind,
        page: Page<Ranked>,
    },
    /// The best few at each game.
    Leaders(Vec<(GameKind, Vec<Ranked>)>),
    Fingerprint(String),
    History(Page<Played>),
    Replay(Rc<Replay>),
    EnteredTournament(TournamentNumber),
    Withdrawn(TournamentNumber),
    Tournaments(Page<TournamentListing>),
    Standings {
        board: Rc<Board>,
        reader: PlayerId,
    },
    Bracket(Box<TournamentListing>, Page<BracketRow>),
    Hint(Rc<Advice>),
    Told(Rc<Chat>),
    Invited(Name),
    Ignoring {
        name: Name,
        on: bool,
    },
    Staying,
    Cancelled,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct OnlinePlayer {
    pub name: Name,
    pub table: Option<TableNumber>,
    pub is_program: bool,
}
