//! Everything that a connection can be sent, before it is rendered as text or JSON.

use std::rc::Rc;

use serde::Serialize;

use super::tournament_info::{Bulletin, TournamentListing, TournamentUpdate};
use super::{
    Chat, Exit, KeyStanding, LeaveReason, Listing, NewRating, Refusal, Reply, TableNumber,
    TableUpdate, TableView, Token,
};
use crate::text::untrusted::Name;
use crate::text::{Lang, Phrase};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub mode: Mode,
    /// `None` until the player has shown or chosen one.
    pub lang: Option<Lang>,
    /// `None` until the player has chosen.
    pub color: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Text,
    Json {
        narrated: bool,
        /// It draws the table, and so is sent the position after every change.
        views: bool,
    },
    /// A client of one game's own wire. It knows nothing of the lobby, hosts or `resume`: its
    /// table starts when full, a drop forfeits, and its connection ends with its game.
    SingleGame,
}

#[derive(Clone)]
pub enum Message {
    Ok(Reply),
    Error(Refusal),
    Table {
        table_view: TableView,
        update: TableUpdate,
    },
    Left {
        number: TableNumber,
        reason: LeaveReason,
    },
    Chat(Rc<Chat>),
    Invitation {
        from: Name,
        listing: Rc<Listing>,
    },
    Tournament(Bulletin),
    Rated(NewRating),
    /// A game that began as rated was over the day's limit.
    RatedEnough,
    Announcement(Rc<str>),
    Tip(Tip),
    Goodbye(CloseReason),
}

/// Guidance for people, which programs are not sent.
#[derive(Clone)]
pub enum Tip {
    Greeting(Name),
    SshGreeting(Name, KeyStanding),
    LanguageGuessed,
    HowToResume(Token),
    HowToLogIn(Name),
    HowToReturnByKey,
    HowToKeepKey,
    NameWasTaken(Name),
    NewTable(Rc<Listing>),
    NewTournament(Rc<TournamentListing>),
    /// A tournament has given the reader a seat.
    Summoned(TableNumber),
    MayMissRound,
    Question(Question),
    Overheard,
    /// Rings the terminal's bell.
    Bell,
}

#[derive(Clone, Copy)]
pub enum Question {
    Confirm(Exit),
    SetUp(Phrase),
    LeaveCompany,
    WhichGame,
    Password,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum CloseReason {
    Quit,
    EndOfInput,
    Replaced,
    Idle,
    Kicked,
    Banned,
    /// The server is stopping, and will carry on when it starts again.
    Restart,
    Shutdown,
}

impl Message {
    /// Whether a reader can do without it, given the latest `room`.
    pub fn is_chatter(&self) -> bool {
        match self {
            Message::Chat(_) | Message::Invitation { .. } | Message::Tip(Tip::Bell) => true,
            Message::Table { update: TableUpdate::Notice(notice), .. } => notice.is_chatter(),
            Message::Tournament(bulletin) => {
                !bulletin.is_last && matches!(bulletin.update, TournamentUpdate::Notice(..))
            }
            _ => false,
        }
    }
}
