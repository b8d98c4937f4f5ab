//! A general command, once it has been parsed.

use serde::{Deserialize, Serialize};

use super::{Verb, Words};
use crate::text::{Charset, Lang};

/// What the parser needs to know of games, which are defined above it.
pub trait GameWords: Copy + 'static {
    fn all() -> &'static [Self];
    fn name_words(self) -> &'static Words;
    /// Words that begin a move. They take part in "the longest word wins": `说谎` is never chat.
    fn move_words(self) -> &'static [Words];
    /// The keys of every option that any table has.
    fn option_words() -> impl Iterator<Item = (Words, OptionShape)>;
}

/// What follows an option's key when it is given in words.
#[derive(Clone, Copy)]
pub enum OptionShape {
    Switch,
    Number,
    Token,
    List,
}

/// What someone comes to a table for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Arrival {
    Sit,
    Watch,
    Queue,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TableName {
    Number(u32),
    /// The table that this player is at.
    Player(String),
}

/// How many house bots to add.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Bots {
    Count(u32),
    Fill,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Command<G> {
    Help(Topic<G>),
    Rules {
        game: Option<G>,
        settings: Vec<Setting>,
    },
    Language(Lang),
    Json {
        narrated: bool,
        views: bool,
        /// Whether the player is a program, if the line says.
        is_program: Option<bool>,
    },
    Text,
    Color(bool),
    Bell(bool),
    Charset(Charset),
    Telnet,
    Name(String),
    Bar,
    Play {
        game: G,
        settings: Vec<Setting>,
    },
    Hint,
    Open {
        game: G,
        settings: Vec<Setting>,
    },
    Solo {
        game: G,
        level: Level,
        settings: Vec<Setting>,
    },
    Rooms {
        page: u32,
    },
    Who {
        page: u32,
    },
    Bots {
        page: u32,
    },
    /// With no table, the one that they most likely mean.
    Arrive {
        arrival: Arrival,
        table: Option<TableName>,
        settings: Vec<Setting>,
    },
    Set(Vec<Setting>),
    Switch {
        game: G,
        settings: Vec<Setting>,
    },
    Invite(String),
    Host(String),
    Mute {
        name: String,
        on: bool,
    },
    Hold,
    Ready,
    Nudge,
    Reply(String),
    Leave,
    Bot(Level, Bots),
    Kick(String),
    Start,
    Continue,
    Look,
    Auto(bool),
    Resign,
    Result,
    Say(String),
    Tell {
        to: String,
        text: String,
    },
    Ignore(String),
    Unignore(String),
    /// With no token, by the connection's ssh key.
    Resume(Option<String>),
    Keys(KeysCommand),
    Register {
        name: String,
        password: String,
    },
    Login {
        name: String,
        password: String,
    },
    Password {
        old: String,
        new: String,
    },
    Logout {
        everywhere: bool,
    },
    Top {
        game: Option<G>,
        page: u32,
    },
    Stats(Option<String>),
    History {
        page: u32,
    },
    /// With no id, the player's last game.
    Replay {
        id: Option<String>,
        page: u32,
    },
    Salt(String),
    Tournament(TournamentCommand<G>),
    Fingerprint,
    Ping,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeysCommand {
    List,
    /// The one that the connection came with.
    Add,
    /// By its place in the list, from 1.
    Remove(u32),
}

/// With no number, each means the tournament that its typist most likely does.
#[derive(Clone, Debug, PartialEq)]
pub enum TournamentCommand<G> {
    Open { game: G, settings: Vec<Setting> },
    Enter { number: Option<u32>, settings: Vec<Setting> },
    Withdraw,
    Cancel,
    Shout(String),
    List { page: u32 },
    Standings(Option<u32>),
    Bracket { number: Option<u32>, page: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Swiss,
    Knockout,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic<G> {
    Here,
    All,
    Command(Verb),
    Game(G),
    Move(G, Words),
}

/// `KEY=VALUE`, with the key folded and the value as typed. With `set`, an empty value asks for the default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    pub key: String,
    pub value: String,
}

/// How well a house bot plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Arrival {
    pub fn verb(self) -> Verb {
        match self {
            Arrival::Sit => Verb::Join,
            Arrival::Watch => Verb::Watch,
            Arrival::Queue => Verb::Queue,
        }
    }
}

impl<G> Command<G> {
    pub fn join(number: Option<u32>) -> Self {
        Command::Arrive {
            arrival: Arrival::Sit,
            table: number.map(TableName::Number),
            settings: Vec::new(),
        }
    }
}

impl Format {
    pub const fn words(self) -> Words {
        match self {
            Format::Swiss => Words("swiss", "瑞士制 瑞士轮 瑞士 积分赛", "瑞士制 瑞士輪 積分賽"),
            Format::Knockout => {
                Words("knockout knock-out knock_out", "淘汰赛 淘汰制 淘汰", "淘汰賽")
            }
        }
    }
}

impl Level {
    pub const ALL: [Level; 3] = [Level::Easy, Level::Normal, Level::Hard];

    pub fn words(self) -> Words {
        match self {
            Level::Easy => Words("easy", "简单 容易", "簡單 容易"),
            Level::Normal => Words("normal", "普通 一般", "普通 一般"),
            Level::Hard => Words("hard", "困难 高手 难", "困難 高手 難"),
        }
    }
}

impl std::fmt::Display for Setting {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}={}", self.key, self.value)
    }
}
