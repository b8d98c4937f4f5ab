//! Why a line was refused.

use serde::{Deserialize, Serialize};

use super::TableNumber;
use super::tournament_info::TournamentRefusal;
use crate::command::{Arrival, Place, Verb};
use crate::games::{BadOption, GameKind, IllegalMove};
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
    /// They are asking for a place at another table.
    IsLeaving(Name),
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
    /// Of `start`. The role passes on if the host does nothing for so long.
    HostIsAsked {
        host: Name,
        seconds: u64,
    },
    Barred(TableNumber),
    GameChanged(TableNumber),
    QueueFull,
    NoSeatForBots,
    CharacterIsTaken,
    /// With its size.
    LineupFixesSeats(usize),
    PlaysOnlyThisGame(Name),
    CannotHost(Name),
    NotOnBots(Name),
    AlreadySeated(Name),
    AtNoTable(Name),
    NobodyToNudge,
    NobodyToReplyTo,
    MutedHere,
    NoSuchTable,
    NoOpenTable,
    TableFull(TableNumber),
    /// With what the right one would let them do.
    Password {
        number: TableNumber,
        arrival: Arrival,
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
    /// The connection came with no ssh key.
    NoKey,
    NoSuchKey,
    KeyOpensNobody,
    KeyInUse,
    TooManyKeys,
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
    Tournament(TournamentRefusal),
    Busy,
    Fault,
}

impl From<TournamentRefusal> for Refusal {
    fn from(refusal: TournamentRefusal) -> Refusal {
        Refusal::Tournament(refusal)
    }
}

impl Refusal {
    pub fn of_option(bad: BadOption, game: GameKind) -> Refusal {
        match bad {
            BadOption::Key { valid } => Refusal::UnknownOption {
                game,
                valid: valid.iter().map(|spec| spec.name().to_owned()).collect(),
            },
            BadOption::Value(spec) => Refusal::BadOptionValue { game, key: spec.name().to_owned() },
        }
    }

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
            | NoSuchKey
            | KeyOpensNobody
            | BadPassword
            | BadSalt
            | LineupFixesSeats(_)
            | CharacterIsTaken
            | NoSuchGame => "bad_argument",
            NotHere(..)
            | NoGameRunning(_)
            | Spectating
            | AlreadyThere(_)
            | GameRunning { .. }
            | StillPlayedByPeople
            | TooFewPlayers
            | Away(_)
            | IsLeaving(_)
            | MidRound
            | AlreadyOut
            | NotOnYourself
            | SpectatorsAreSilent
            | IgnoringTooMany
            | LoggedIn
            | NoAccount
            | NoKey
            | KeyInUse
            | TooManyKeys
            | Rated
            | PrivateGame
            | NotEncrypted
            | Banned
            | Barred(_)
            | GameChanged(_)
            | PlaysOnlyThisGame(_)
            | CannotHost(_)
            | NotOnBots(_)
            | AlreadySeated(_)
            | NobodyToNudge
            | NobodyToReplyTo
            | MutedHere
            | Muted => "not_allowed",
            StalePrompt => "stale_prompt",
            NotYourTurn(_) => "not_your_turn",
            Illegal(_) | RoundIsOver => "illegal_move",
            NotHost(_) | HostIsAsked { .. } => "not_host",
            NoSuchTable | NoOpenTable | AtNoTable(_) => "no_such_room",
            TableFull(_) | TooManyBots(_) | NoSeatForBots | QueueFull => "room_full",
            Password { .. } | WrongLogin => "wrong_password",
            NameTaken => "name_taken",
            ChatTooFast | TooManyAttempts { .. } | Busy => "rate_limited",
            TooManyTables | TooManyTablesFromAddress | DiskIsLow | TooManyAccounts => "server_full",
            Fault => "server_fault",
            Tournament(refusal) => refusal.code(),
        }
    }
}
