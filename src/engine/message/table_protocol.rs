//! All that passes to and from a table, or a tournament, which is reached in the same way. Every type here can be written down and read back, so a
//! table may be on another machine. Requests and reports each arrive in the order that they were sent.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::ids::TournamentNumber;
use super::table_password::TablePassword;
use super::tournament_info::Bulletin;
use super::{
    Address, Asker, Chat, Home, LeaveReason, Listing, NewRating, PlayerId, Prompt, Refusal,
    TableId, TableNumber, TableUpdate, TableView,
};
use crate::command::{Arrival, Bots, Level, Setting, Verb};
use crate::games::{AnyMove, GameKind, Options, SeatView};
use crate::text::untrusted::Name;

#[derive(Serialize, Deserialize)]
pub enum TableMail {
    /// With its player's home. `None` stands for this node.
    Request(TableId, Request, Option<Home>),
    Reports(Reports),
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Request {
    /// Makes the table, and is answered like [`Request::Ask`].
    Open(Asker, Box<NewTable>),
    /// Gets exactly one answer, even if the table has gone.
    Ask(Asker, Action),
    /// Cannot be refused. [`PlayerReport::Noted`] follows all that it causes, even if the table has gone.
    Inform(PlayerId, Presence),
    /// A running game ends with no winner.
    Close(LeaveReason),
    /// There are too many tables, so the table is to close if it is still deserted.
    MakeRoom,
    /// The game's code has panicked in a session.
    Fault,
    /// `None` if no worker was free.
    BotChose { seed: u64, choice: Option<AnyMove> },
    /// The table's deadline has come.
    Wake,
    /// The server has started again, and everyone has lost their connection.
    Reopen,
    /// The table has come from a node that died. Those who are present have sessions on others.
    Adopt { present: Vec<(PlayerId, Name)>, homeless: Vec<PlayerId> },
    /// These people were on it.
    NodeDied(Vec<PlayerId>),
    /// From the table's tournament, which is always on the same node.
    Order(Order),
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Order {
    /// Makes the table, and starts its game.
    Seat(TableNumber, Box<Seating>),
    /// The player's session is new, and may not know of their seat.
    Summon(PlayerId, Home),
    /// The player has withdrawn, and forfeits.
    Dismiss(PlayerId),
    /// These two are the organiser's doing, which must change nobody's rating, so a rated game goes on.
    Remove(PlayerId),
    Close,
    /// Others are waiting, so the table is to close if all its players have been gone for long.
    Hurry,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Seating {
    pub game: GameKind,
    pub options: Options,
    pub password: Option<TablePassword>,
    pub owner: Address,
    /// By seat.
    pub players: Vec<(PlayerId, Person, Home)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct NewTable {
    pub number: TableNumber,
    pub game: GameKind,
    pub options: Options,
    pub opening: Opening,
    pub opener: Person,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Opening {
    Wait,
    /// House bots fill the table, and it starts.
    WithBots(Level),
    AtOnce,
    /// Others may come for a short while; then house bots fill it, and it starts.
    Quick,
}

/// All that a table knows of a player.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Person {
    pub name: Name,
    pub address: Address,
    pub registered: bool,
    /// Their client can `resume`. One that cannot has no `start` either.
    pub can_return: bool,
    /// House bots slow down for them, and they are shown the position unasked.
    pub reads_text: bool,
    pub is_program: bool,
    pub wants_views: bool,
    /// The one that they are entered in.
    pub tournament: Option<TournamentNumber>,
    pub ignored: Vec<PlayerId>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Action {
    Enter(Box<Newcomer>),
    Leave,
    /// If it would forfeit a game, nothing is done, and the player is to be asked.
    ExitUnlessForfeit(Exit),
    /// The whole table, or one of its game's panels.
    Look(Option<String>),
    Say(Rc<Chat>),
    Company(CompanyAction),
    Waiting(WaitingAction),
    Game(GameAction),
    Tournament(TournamentAction),
}

#[derive(Clone, Serialize, Deserialize)]
pub enum TournamentAction {
    Enter {
        attendee: Box<Attendee>,
        password: Option<String>,
    },
    Withdraw,
    /// With the table that its speaker is watching, whose players do not hear it.
    Shout(Rc<Chat>, Option<TableId>),
    Start,
    Remove(String),
    HandOver(String),
    Cancel,
}

/// All that a tournament knows of an entrant who is connected.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Attendee {
    pub person: Person,
    /// They are in no game but the tournament's own.
    pub is_free: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Newcomer {
    pub person: Person,
    pub arrival: Arrival,
    /// The game that the options were read for.
    pub game: GameKind,
    pub options: Options,
}

/// For someone seated, in any phase.
#[derive(Clone, Serialize, Deserialize)]
pub enum CompanyAction {
    Invite(PlayerId, Name),
    Host(String),
    Mute { name: String, on: bool },
    Nudge,
}

/// The ways to give up a game or a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Exit {
    Leave,
    Resign,
    Quit,
    Withdraw,
    CancelTournament,
}

/// For someone seated at a waiting table.
#[derive(Clone, Serialize, Deserialize)]
pub enum WaitingAction {
    Salt(String),
    AddBots(Level, Bots),
    Kick(String),
    Start,
    Hold,
    Ready,
    /// `switch` with a game, and `set` with none.
    Change {
        game: Option<GameKind>,
        settings: Vec<Setting>,
    },
}

/// For someone seated in a running game. `prompt` is the one that they mean to answer.
#[derive(Clone, Serialize, Deserialize)]
pub enum GameAction {
    Move {
        prompt: Option<u64>,
        play: AnyMove,
    },
    Direct {
        prompt: Option<u64>,
        play: AnyMove,
    },
    Continue {
        prompt: Option<u64>,
    },
    Auto(bool),
    Hint,
    Resign,
    /// House bots play the rest at once, for someone who is out.
    SkipToResult,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Presence {
    Left,
    Dropped,
    /// They are back, or read in another mode, and are to be shown where things stand.
    Returned(Person),
    /// They have a new name or an account, or ignore other players.
    Changed(Person),
    /// Answers [`PlayerReport::Adopted`], for one who has a connection.
    Connected(Person),
    /// They are asking for a place at another table, so this one is not to start just now.
    Leaving,
    Staying,
    /// It changes nothing. Its acknowledgement shows that their session is up to date.
    CatchingUp,
    /// For a tournament, which is otherwise told only `Left` and `Dropped`.
    Attending {
        attendee: Attendee,
        wants_board: bool,
    },
}

/// All that one request caused. The answer is to be shown first.
#[derive(Clone, Serialize, Deserialize)]
pub struct Reports {
    pub table: TableId,
    pub answer: Option<(Asker, TableAnswer)>,
    pub reports: Vec<Report>,
}

pub type TableAnswer = Result<TableReply, Refusal>;

#[derive(Clone, Serialize, Deserialize)]
pub enum TableReply {
    Done,
    Moved,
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
    Invited {
        guest: PlayerId,
        name: Name,
        listing: Rc<Listing>,
    },
    WouldForfeit(Exit),
    MayQuit,
    EnteredTournament(TournamentNumber),
    Withdrawn(TournamentNumber),
    /// A hint is allowed. The asker's own node works it out.
    MayHint {
        prompt: Prompt,
        seed: u64,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Report {
    Player(PlayerId, PlayerReport),
    Listed(Rc<Listing>),
    Closed(TableNumber),
}

#[derive(Clone, Serialize, Deserialize)]
pub enum PlayerReport {
    Update(TableView, TableUpdate),
    /// The same, of what this player did. Someone who ignores them is not shown it.
    UpdateBy(PlayerId, TableView, TableUpdate),
    Chat(Rc<Chat>),
    /// A tournament has seated them here. If the game is under way, they have missed its start.
    Summoned(TableView),
    Bulletin(Bulletin),
    /// Where things stand follows, for someone who has returned.
    WelcomedBack,
    /// They are no longer at the table. It has no number if they had gone already.
    Released(Option<TableNumber>, LeaveReason),
    Noted,
    /// A rated game has ended. Ratings change as it is stored, and `RatingSettled` follows then.
    RatingDue,
    Rated(NewRating),
    /// The store has found that the game was over the day's limit, so it does not count.
    RatedEnough,
    RatingSettled,
    /// The table is on another node now, which asks whether they are still there.
    Adopted,
    /// The request came with this epoch, and another node has claimed them since.
    Outdated(u64),
}

impl Request {
    /// The one who is owed an answer, or an acknowledgement.
    pub fn player(&self) -> Option<PlayerId> {
        match self {
            Request::Open(asker, _) | Request::Ask(asker, _) => Some(asker.player),
            Request::Inform(player, _) => Some(*player),
            _ => None,
        }
    }
}

impl Exit {
    pub fn by(verb: Verb) -> Option<Exit> {
        [Exit::Leave, Exit::Resign, Exit::Quit, Exit::Withdraw, Exit::CancelTournament]
            .into_iter()
            .find(|exit| exit.verb() == verb)
    }

    pub fn verb(self) -> Verb {
        match self {
            Exit::Leave => Verb::Leave,
            Exit::Resign => Verb::Resign,
            Exit::Quit => Verb::Quit,
            Exit::Withdraw => Verb::Withdraw,
            Exit::CancelTournament => Verb::CancelTournament,
        }
    }
}

impl CompanyAction {
    pub fn verb(&self) -> Verb {
        match self {
            CompanyAction::Invite(..) => Verb::Invite,
            CompanyAction::Host(_) => Verb::Host,
            CompanyAction::Mute { on: true, .. } => Verb::Mute,
            CompanyAction::Mute { .. } => Verb::Unmute,
            CompanyAction::Nudge => Verb::Nudge,
        }
    }
}

impl WaitingAction {
    pub fn verb(&self) -> Verb {
        match self {
            WaitingAction::Salt(_) => Verb::Salt,
            WaitingAction::AddBots(..) => Verb::Bot,
            WaitingAction::Kick(_) => Verb::Kick,
            WaitingAction::Start => Verb::Start,
            WaitingAction::Hold => Verb::Hold,
            WaitingAction::Ready => Verb::Ready,
            WaitingAction::Change { game: None, .. } => Verb::Set,
            WaitingAction::Change { .. } => Verb::Switch,
        }
    }
}

impl GameAction {
    /// `None` for a move.
    pub fn verb(&self) -> Option<Verb> {
        match self {
            GameAction::Move { .. } | GameAction::Direct { .. } => None,
            GameAction::Continue { .. } => Some(Verb::Continue),
            GameAction::Auto(_) => Some(Verb::Auto),
            GameAction::Hint => Some(Verb::Hint),
            GameAction::Resign => Some(Verb::Resign),
            GameAction::SkipToResult => Some(Verb::Result),
        }
    }
}
