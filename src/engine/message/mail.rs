//! What the engine's parts send each other. Sessions, players and the lobby of one node get their
//! mail in order, before the engine returns. Only letters, and mail to and from a table, may take time.

use std::rc::Rc;

use super::ids::{Home, TableId, TournamentNumber};
use super::table_protocol::{Attendee, Order, Seating, TournamentAction};
use super::tournament_info::TournamentListing;
use super::{
    Address, AdminId, Asker, Chat, CloseReason, ConnId, Contact, Letter, Listing, Message, Mode,
    Named, News, NodeId, Origin, PlayerId, Refusal, Reply, Seek, Seeker, SshKey, TableMail,
    TableNumber, TableRow, Token, TokenRow, Whom,
};
use crate::command::KeysCommand;
use crate::games::GameKind;
use crate::games::tournament_options::TournamentOptions;
use crate::text::Lang;
use crate::text::untrusted::Name;

pub enum Mail {
    Sessions(ToSessions),
    Players(ToPlayers),
    Lobby(ToLobby),
    Tournaments(ToTournaments),
    Table(TableMail),
    /// It is never delayed, since a tournament and its tables are stored together.
    Order(TableId, Order),
    Letter(NodeId, Box<Letter>),
    /// The player has been claimed, and is at this table or in this tournament.
    Reseat(PlayerId, Box<TableRow>),
}

/// A session's copy of who its player is.
#[derive(Clone)]
pub struct Identity {
    pub player: PlayerId,
    pub name: Name,
    pub registered: bool,
    pub muted: bool,
    pub ignored: Vec<PlayerId>,
    /// Whom `reply` answers.
    pub last_teller: Option<PlayerId>,
    pub ssh_keys: Vec<SshKey>,
}

/// Each is `None` until the player has shown or chosen it.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Preferences {
    pub lang: Option<Lang>,
    pub color: Option<bool>,
    pub bell: Option<bool>,
    pub is_program: Option<bool>,
}

pub enum ToSessions {
    /// A new connection, with the guest that it is.
    Welcome {
        conn: ConnId,
        mode: Mode,
        origin: Origin,
        guest: Identity,
    },
    Answer(Asker, Result<Reply, Refusal>),
    /// Answers `resume`, `login` or `logout`: the connection is to be another player's.
    Become(Asker, Box<NewIdentity>),
    /// Answers [`PlayerRequest::Find`] with a player whom this node's sessions are to describe.
    Locate(Asker, PlayerId),
    /// Answers it with the description.
    Found(Asker, Option<Named>),
    Contact(PlayerId, Contact),
    News(PlayerId, News),
    IdentityChanged(Identity),
    Deliver(Vec<PlayerId>, Message),
    /// Closes their connection, and forfeits their seats.
    Expel(PlayerId, CloseReason),
    /// Closes their connection, and keeps their seats.
    Disconnect(PlayerId, CloseReason),
    ExpelAddress(Option<AdminId>, Address),
    /// The operator tried to ban a guest, and is to be told their address.
    LocateGuest(AdminId, PlayerId, Name),
    /// After a restart, gives the player a session.
    Restored(Identity, Preferences),
    /// The store has the player at this table.
    Reseated(PlayerId, Rc<Listing>),
    Reentered(PlayerId, TournamentNumber),
    /// This node has taken the player, at this epoch.
    Claimed(Identity, Preferences, u64),
    /// Another node has taken the player.
    Superseded(PlayerId),
    /// News of the player is to go to that node.
    Moved(PlayerId, NodeId),
    /// A session's note to itself, to go on once the mail that is already under way has arrived.
    Advance(PlayerId),
}

pub struct NewIdentity {
    pub identity: Identity,
    pub preferences: Preferences,
    /// `None` if an ssh key has brought them back.
    pub token: Option<Token>,
    pub cause: IdentityCause,
}

#[derive(Clone, Copy, PartialEq)]
pub enum IdentityCause {
    Resume,
    Login,
    Logout { everywhere: bool },
}

pub enum ToPlayers {
    NewGuest {
        conn: ConnId,
        mode: Mode,
        origin: Origin,
    },
    /// Gets exactly one answer.
    Ask(Caller, PlayerRequest),
    Connected(Asker, Address),
    /// A table knows of a later epoch than this one.
    Outdated(PlayerId, u64),
    AddToken(PlayerId, TokenRow),
    SetPreferences(PlayerId, Preferences),
    /// The teller's address pays for storing it.
    Told {
        listener: PlayerId,
        teller: PlayerId,
        payer: Address,
    },
    /// A session for the player has begun, or has ended.
    Active(PlayerId),
    Inactive(PlayerId),
}

/// Who is asking, and over what.
#[derive(Clone, Copy)]
pub struct Caller {
    pub asker: Asker,
    pub origin: Origin,
    pub key: Option<SshKey>,
    pub is_playing: bool,
}

pub enum PlayerRequest {
    Rename(Name),
    /// The same for an ssh user name, which takes no name from a guest who has a key.
    Wish(Name),
    Resume(Token),
    ResumeByKey,
    Keys(KeysCommand),
    Register {
        name: String,
        password: String,
    },
    Login {
        name: String,
        password: String,
    },
    ChangePassword {
        old: String,
        new: String,
    },
    /// With the token that the connection holds.
    Logout {
        everywhere: bool,
        token: Option<Token>,
    },
    Ignore {
        name: String,
        on: bool,
    },
    Find(Whom),
    Stats(Option<String>),
    Top {
        game: GameKind,
        page: u32,
    },
    Leaders,
    History {
        page: u32,
    },
    Replay {
        id: Option<String>,
        page: u32,
        with_positions: bool,
    },
}

pub enum ToLobby {
    /// A connected player is new, has moved, or appears differently.
    Online(PlayerId, Whereabouts),
    Offline(PlayerId),
    /// Someone in the lobby has sent a line.
    Heard(PlayerId),
    /// This is now the latest invitation that they have.
    Invited(PlayerId, TableNumber),
    /// A tournament needs a table, which needs a number.
    NumberTable(TableId, Box<Seating>),
    /// A tournament has been read from the store, or has gone. It counts as a table of its opener's address.
    TournamentRestored(Address),
    TournamentGone(Address),
    AnnounceTournament(Rc<TournamentListing>),
    /// Each of the rest gets exactly one answer: from the lobby, or from the table that it picks.
    Seek(Seeker, Seek),
    OpenTournament(Box<NewTournament>),
    ListTables(Asker, u32),
    Who(Asker, u32),
    Bots(Asker, u32),
    Say(Asker, Address, Rc<Chat>),
}

pub enum ToTournaments {
    /// The lobby has found room for it.
    Open(Box<NewTournament>),
    /// Gets exactly one answer.
    LookUp(Asker, Address, TournamentQuery),
    /// One of a tournament's tables has started, or has closed.
    Begun(TableId, TableNumber),
    Ended(TableId, Option<GameResult>),
}

pub struct NewTournament {
    pub asker: Asker,
    pub home: Home,
    pub opener: Attendee,
    pub game: GameKind,
    pub options: TournamentOptions,
}

pub enum TournamentQuery {
    List {
        page: u32,
    },
    Standings(Option<TournamentNumber>),
    Bracket(Option<TournamentNumber>, u32),
    /// The newest that takes entries, to which the action is then sent.
    ToEnter {
        has_password: bool,
        action: TournamentAction,
    },
}

pub struct GameResult {
    pub id: String,
    pub ranking: Vec<PlayerId>,
}

pub struct Whereabouts {
    pub name: Name,
    pub table: Option<TableNumber>,
    pub reads_text: bool,
    pub is_program: bool,
    /// They may be silent for long, since they are waiting for a tournament.
    pub is_entered: bool,
}

impl Preferences {
    /// These, or else the others.
    pub fn or(self, others: Preferences) -> Preferences {
        Preferences {
            lang: self.lang.or(others.lang),
            color: self.color.or(others.color),
            bell: self.bell.or(others.bell),
            is_program: self.is_program.or(others.is_program),
        }
    }
}
