//! Why a line was refused.

use serde::{Deserialize, Serialize};

use super::TableNumber;
use crate::command::{Place, Verb};
use crate::games::{GameKind, IllegalMove};
use crate::text::untrusted::{BadName, Name};
use crate::text::{Charset, Translated};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Refusal {
    LineTooLong,
    Undecodable(Charset),
    Unknown {
        nearest: Option<String>,
        /// A move that would answer the open prompt.
        example: Option<Translated>,
        /// A bare `say` would send the line as chat.
        can_be_said: bool,
    },
    BadArgument(Verb),
    /// With the keys that would work.
    UnknownOption {
        game: GameKind,
        valid: Vec<String>,
    },
    BadOptionValue {
        game: GameKind,
        key: String,
    },
    /// To the set-up question at this place among the game's.
    BadAnswer {
        game: GameKind,
        question: usize,
    },
    BadName(BadName),
    MalformedMove(Translated),
    OnlyMovesTakeIds,
    ChatTooLong,
    NotHere(Verb, Place),
    NoGameRunning(Place),
    Spectating,
    AlreadyThere(TableNumber),
    GameRunning {
        number: TableNumber,
        locked: bool,
    },
    /// With the seats that are free.
    TooManyBots(usize),
    StillPlayedByPeople,
    TooFewPlayers,
    Away(Name),
    MidRound,
    AlreadyOut,
    NotOnYourself,
    SpectatorsAreSilent,
    IgnoringTooMany,
    StalePrompt,
    /// With the one who must decide, if the round is under way.
    NotYourTurn(Option<Name>),
    Illegal(IllegalMove),
    RoundIsOver,
    NotHost(Name),
    NoSuchTable,
    NoOpenTable,
    TableFull(TableNumber),
    /// `watching` if that is what the right one would let them do.
    Password {
        number: TableNumber,
        watching: bool,
        was_given: bool,
    },
    NameTaken,
    NoSuchPlayer,
    NoSuchToken,
    ChatTooFast,
    TooManyTables,
    TooManyTablesFromAddress,
    DiskIsLow,
    BadPassword,
    BadSalt,
    LoggedIn,
    NoAccount,
    WrongLogin,
    TooManyAttempts {
        seconds: u64,
    },
    TooManyAccounts,
    Rated,
    NoSuchGame,
    PrivateGame,
    NotEncrypted,
    Banned,
    Muted,
    Busy,
    Fault,
}

impl Refusal {
    pub fn code(&self) -> &'static str {
        use Refusal::*;
        match self {
            LineTooLong => "line_too_long",
            Undecodable(_) | Unknown { .. } => "unknown_command",
            BadArgument(_)
            | UnknownOption { .. }
            | BadOptionValue { .. }
            | BadAnswer { .. }
            | BadName(_)
            | MalformedMove(_)
            | OnlyMovesTakeIds
            | ChatTooLong
            | NoSuchPlayer
            | NoSuchToken
            | BadPassword
            | BadSalt
            | NoSuchGame => "bad_argument",
            NotHere(..)
            | NoGameRunning(_)
            | Spectating
            | AlreadyThere(_)
            | GameRunning { .. }
            | StillPlayedByPeople
            | TooFewPlayers
            | Away(_)
            | MidRound
            | AlreadyOut
            | NotOnYourself
            | SpectatorsAreSilent
            | IgnoringTooMany
            | LoggedIn
            | NoAccount
            | Rated
            | PrivateGame
            | NotEncrypted
            | Banned
            | Muted => "not_allowed",
            StalePrompt => "stale_prompt",
            NotYourTurn(_) => "not_your_turn",
            Illegal(_) | RoundIsOver => "illegal_move",
            NotHost(_) => "not_host",
            NoSuchTable | NoOpenTable => "no_such_room",
            TableFull(_) | TooManyBots(_) => "room_full",
            Password { .. } | WrongLogin => "wrong_password",
            NameTaken => "name_taken",
            ChatTooFast | TooManyAttempts { .. } | Busy => "rate_limited",
            TooManyTables | TooManyTablesFromAddress | DiskIsLow | TooManyAccounts => "server_full",
            Fault => "server_fault",
        }
    }
}
