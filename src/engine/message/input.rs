//! What the driver gives the engine, and what it is asked to do in return.

use super::{
    Address, AdminCommand, AdminId, AdminResult, Committed, ConnId, Job, JobOwner, JobResult,
    Message, Mode, Origin, Refusal, Style, TableId, TableNumber,
};
use crate::command::{Command, Setting};
use crate::games::GameKind;

pub enum Input {
    Connected(ConnId, Mode, Origin),
    /// The connection's next must wait for [`Effect::LineDone`].
    Client(ConnId, ClientInput),
    Disconnected(ConnId),
    /// A game's code panicked while its message was rendered for this connection.
    RenderingFailed(ConnId),
    JobDone(JobOwner, JobResult),
    /// The last batch is stored.
    Committed(Committed),
    Admin(AdminId, AdminCommand),
    /// The deadline has come.
    Tick,
    /// Answers [`Effect::TableDue`].
    WakeTable(TableId),
    DiskIsLow(bool),
    ShutDown,
}

/// A line, or what stands for one.
pub enum ClientInput {
    Line(String),
    /// From an adapter, which has nothing to parse.
    Command(Box<Command<GameKind>>),
    /// From a client that has no lobby commands.
    Seek(Box<SeekRequest>),
    /// A line that could not be read.
    Garbled(Refusal),
    /// The peer will send no more, but may still read.
    End,
}

/// A table to join, or to open if its number is free.
pub struct SeekRequest {
    pub game: GameKind,
    pub number: Option<TableNumber>,
    /// With no number, whether a table that is waiting will do.
    pub takes_any: bool,
    /// A table with a shorter clock will not do.
    pub least_turn_seconds: u32,
    /// Options for the seat, and for the table if it is opened.
    pub own: Vec<Setting>,
    pub if_new: Vec<Setting>,
}

pub enum Effect {
    Send {
        conn: ConnId,
        style: Style,
        message: Message,
        /// It goes to a crowd, and nobody waits for it, so it may gather with more.
        can_wait: bool,
    },
    /// The connection's line has had its reply, and all that it caused has been sent.
    LineDone(ConnId, LineOutcome),
    Close(ConnId),
    Work(Job),
    /// The table has something to do, and is to be woken when it is its owner's turn.
    TableDue {
        table: TableId,
        owner: Address,
    },
    AdminDone(AdminId, AdminResult),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LineOutcome {
    AcceptedMove,
    Other,
}
