//! What the engine's parts send each other. Sessions, players and the lobby of one node get their
//! mail in order, before the engine returns. Only mail to and from a table may take time.

use std::rc::Rc;

use super::{
    Address, AdminId, Asker, Chat, CloseReason, ConnId, Listing, Message, Mode, Opening, Origin,
    Person, PlayerId, Refusal, Reply, SeekRequest, TableMail, TableNumber, Token, TokenRow,
};
use crate::command::{Arrival, Setting};
use crate::games::GameKind;
use crate::text::Lang;
use crate::text::untrusted::Name;

pub enum Mail {
    Sessions(ToSessions),
    Players(ToPlayers),
    Lobby(ToLobby),
    Table(TableMail),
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
}

/// Each is `None` until the player has shown or chosen it.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Preferences {
    pub lang: Option<Lang>,
    pub color: Option<bool>,
    pub bell: Option<bool>,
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
    /// Answers [`PlayerRequest::Find`].
    Found(Asker, Option<PlayerId>, Errand),
    IdentityChanged(Identity),
    Deliver(Vec<PlayerId>, Message),
    /// Closes their connection, and forfeits their seats.
    Expel(PlayerId, CloseReason),
    /// Closes their connection, and keeps their seats.
    Disconnect(PlayerId, CloseReason),
    ExpelAddress(AdminId, Address),
    /// The operator tried to ban a guest, and is to be told their address.
    LocateGuest(AdminId, PlayerId, Name),
    /// After a restart: someone who may have a seat, and then the seat.
    Restored(Identity, Preferences),
    Reseated(PlayerId, Rc<Listing>),
    /// A session's note to itself, to go on once the mail that is already under way has arrived.
    Advance(PlayerId),
}

pub struct NewIdentity {
    pub identity: Identity,
    pub preferences: Preferences,
    pub token: Token,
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
    Ask(Asker, Origin, PlayerRequest),
    ConnectedFrom(PlayerId, Address),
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

pub enum PlayerRequest {
    Rename(Name),
    Resume(Token),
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
    Find {
        name: String,
        errand: Errand,
    },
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
    },
}

/// What a session is to do with a player who has been found.
pub enum Errand {
    Tell(String),
    Invite,
    Follow { arrival: Arrival, settings: Vec<Setting> },
}

pub enum ToLobby {
    /// A connected player is new, has moved, or appears differently.
    Online(PlayerId, Whereabouts),
    Offline(PlayerId),
    /// Someone in the lobby has sent a line.
    Heard(PlayerId),
    /// This is now the latest invitation that they have.
    Invited(PlayerId, TableNumber),
    /// Each of the rest gets exactly one answer: from the lobby, or from the table that it picks.
    Seek(Seeker, Seek),
    ListTables(Asker, u32),
    Who(Asker, u32),
    Say(Asker, Address, Rc<Chat>),
}

pub struct Whereabouts {
    pub name: Name,
    pub table: Option<TableNumber>,
    pub reads_text: bool,
}

pub struct Seeker {
    pub asker: Asker,
    pub person: Person,
    /// The table that they are at.
    pub here: Option<Rc<Listing>>,
    pub watching: bool,
}

pub enum Seek {
    Open {
        game: GameKind,
        settings: Vec<Setting>,
        opening: Opening,
    },
    QuickMatch {
        game: GameKind,
        settings: Vec<Setting>,
    },
    /// With no number, the table that they most likely mean.
    Enter {
        number: Option<TableNumber>,
        arrival: Arrival,
        settings: Vec<Setting>,
    },
    JoinOrOpen(Box<SeekRequest>),
}

impl Preferences {
    /// These, or else the others.
    pub fn or(self, others: Preferences) -> Preferences {
        Preferences {
            lang: self.lang.or(others.lang),
            color: self.color.or(others.color),
            bell: self.bell.or(others.bell),
        }
    }
}
