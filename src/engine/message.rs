//! Everything the engine can say, before it is rendered as text or JSON.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{
    BotTaskId, Job, NewRating, Page, Played, PlayerId, Ranked, Refusal, Replay, Score, Token,
};
use crate::command::{Place, Topic};
use crate::games::{
    Advice, AnyEvent, BotTask, GameKind, Occupant, OptionSpec, Seat, SeatView, Seats, Secret, Value,
};
use crate::text::untrusted::Name;
use crate::text::{Charset, Lang, Phrase};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConnId(pub u64);

pub type TableNumber = u32;

pub enum Effect {
    Send {
        conn: ConnId,
        style: Style,
        message: Message,
    },
    Close(ConnId),
    /// For the connection whose line is being run.
    Work(Job),
    /// To be answered with [`Input::BotTask`](super::Input::Thought).
    Think(BotTaskId, BotTask),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub mode: Mode,
    /// `None` until the player has shown or chosen one.
    pub lang: Option<Lang>,
    /// `None` until the player has chosen.
    pub color: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Text,
    Json {
        narrated: bool,
    },
    /// A client of one game's own wire. It knows nothing of the lobby, hosts or `resume`: its
    /// table starts when full, a drop forfeits, and its connection ends with its game.
    SingleGame,
}

#[derive(Clone)]
pub enum Message {
    Ok(Reply),
    /// `open` is the prompt that is still waiting, from which an example can be given.
    Error {
        refusal: Refusal,
        open: Option<Rc<dyn SeatView>>,
    },
    Table {
        table_view: TableView,
        update: TableUpdate,
    },
    Left {
        room: TableNumber,
        reason: LeaveReason,
    },
    Chat(Rc<Chat>),
    Rated(NewRating),
    Announcement(Rc<str>),
    Tip(Tip),
    Goodbye(CloseReason),
}

/// Guidance for people, which programs are not sent.
#[derive(Clone)]
pub enum Tip {
    Greeting(Name),
    LanguageGuessed,
    HowToResume(Token),
    NewTable(Rc<Listing>),
    Question(Phrase),
    Overheard,
}

#[derive(Clone)]
pub enum Reply {
    Done,
    Pong,
    Json {
        name: Name,
        token: Token,
    },
    Text,
    Language,
    Color(bool),
    Charset(Charset),
    Telnet,
    Named(Name),
    Help {
        topic: Topic<GameKind>,
        place: Place,
        game: Option<GameKind>,
    },
    Rules(GameKind),
    Menu,
    Rooms(Page<Rc<Listing>>),
    Who(Page<Presence>),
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
        name: &'static str,
    },
    /// With a new token after `login`.
    Resumed {
        name: Name,
        room: Option<TableNumber>,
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
    Stats {
        name: Name,
        registered: bool,
        games: Vec<(GameKind, Score)>,
    },
    Top {
        game: GameKind,
        page: Page<Ranked>,
    },
    History(Page<Played>),
    Replay(Rc<Replay>),
    Hint(Rc<Advice>),
    Told(Rc<Chat>),
    Ignoring {
        name: Name,
        on: bool,
    },
    ConfirmLeave,
    Staying,
    Cancelled,
}

/// A table as one reader finds it.
#[derive(Clone)]
pub struct TableView {
    pub room: Rc<TableInfo>,
    pub you: Seats,
}

pub struct TableInfo {
    pub listing: Rc<Listing>,
    /// `None` while house bots play on for spectators alone.
    pub host: Option<Seat>,
    pub occupants: Vec<Occupant>,
    pub wins: Vec<u32>,
    pub salts: Vec<Option<String>>,
    /// Whether the host plays any seat that is free at the start.
    pub lends_seats: bool,
    /// Someone is playing alone, and did not ask for a clock.
    pub untimed: bool,
    /// Every option but the password. `None` is a default that depends on who is there.
    pub options: Vec<(&'static OptionSpec, Option<Value>)>,
    pub rated: bool,
    pub commitment: String,
}

/// All that the lobby knows of a table.
#[derive(Clone, PartialEq, Serialize)]
pub struct Listing {
    pub room: TableNumber,
    pub game: GameKind,
    pub state: State,
    pub host: Option<Name>,
    pub seated: usize,
    pub capacity: usize,
    pub locked: bool,
    /// A quick match that has not begun.
    pub quick: bool,
    pub games_played: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    Waiting,
    Playing,
}

#[derive(Clone)]
pub enum TableUpdate {
    Room,
    /// Where things stand, for a person who has just arrived. A program asks with `look`.
    Position(Option<Rc<dyn SeatView>>),
    Notice(Rc<Notice>),
    Event(Rc<dyn AnyEvent>),
    Prompt(Prompt),
    PromptClosed,
    Over(Rc<Outcome>),
}

#[derive(Clone)]
pub struct Prompt {
    pub id: u64,
    pub seat: Seat,
    pub seconds: Option<u64>,
    pub between_rounds: bool,
    pub seat_view: Rc<dyn SeatView>,
}

/// What happens at every table, whatever its game.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Notice {
    Opened {
        seat: Seat,
        name: Name,
    },
    Joined {
        seat: Seat,
        name: Name,
    },
    Departed {
        name: Name,
        reason: LeaveReason,
    },
    Host {
        seat: Seat,
        name: Name,
    },
    Renamed {
        seat: Seat,
        from: Name,
        name: Name,
    },
    Salted {
        seat: Seat,
        salt: String,
    },
    Starting {
        seconds: u64,
    },
    Started,
    /// Seats that nobody took, and that the host plays.
    Lent {
        seats: Vec<Seat>,
    },
    Intermission {
        seconds: u64,
    },
    ClockWarning {
        seat: Seat,
        seconds: u64,
    },
    Timeout {
        seat: Seat,
    },
    Auto {
        seat: Seat,
        on: bool,
    },
    Disconnected {
        seat: Seat,
        seconds: u64,
    },
    Reconnected {
        seat: Seat,
    },
    Paused,
    Forfeit {
        seat: Seat,
    },
    Waiting,
}

#[derive(Serialize)]
pub struct Outcome {
    pub id: String,
    pub winner: Option<Seat>,
    pub ranking: Vec<Seat>,
    pub secret: Secret,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LeaveReason {
    Left,
    Kicked,
    Dropped,
    Expired,
    Closed,
    Operator,
    Fault,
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

#[derive(Serialize)]
pub struct Chat {
    #[serde(skip)]
    pub sender: PlayerId,
    pub from: Name,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<Name>,
    pub scope: Scope,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    Lobby,
    Room,
    Private,
}

#[derive(Clone, Serialize)]
pub struct Presence {
    pub name: Name,
    pub room: Option<TableNumber>,
}

impl Listing {
    pub fn has_free_seat(&self) -> bool {
        self.state == State::Waiting && self.seated < self.capacity
    }
}

impl Message {
    pub fn is_for_a_spectator(&self) -> bool {
        matches!(self, Message::Table { table_view, .. } if table_view.you.first().is_none())
    }

    /// Whether a player who was away must still hear it: a script may be waiting for it.
    pub(super) fn ends_a_game(&self) -> bool {
        match self {
            Message::Table { update, .. } => matches!(update, TableUpdate::Over(_)),
            Message::Rated(_) => true,
            Message::Left { reason, .. } => *reason != LeaveReason::Left,
            _ => false,
        }
    }
}
