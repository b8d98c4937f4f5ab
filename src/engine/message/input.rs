//! What the driver gives the engine, and what it is asked to do in return.

use super::{
    Address, AdminCommand, AdminId, AdminResult, Committed, ConnId, Job, JobResult, JobWaiter,
    Letter, Message, Mode, News, NodeId, Origin, PlayerId, Refusal, RollCall, SeekRequest,
    SshLogin, Style, TableId,
};
use crate::command::Command;
use crate::games::GameKind;

pub enum Input {
    Connected(ConnId, Mode, Origin),
    /// The connection's next must wait for [`Effect::LineDone`].
    Client(ConnId, ClientInput),
    Disconnected(ConnId),
    /// A game's code panicked while its message was rendered for this connection.
    RenderingFailed(ConnId),
    JobDone(JobWaiter, JobResult),
    /// The last batch is stored.
    Committed(Box<Committed>),
    Admin(AdminId, AdminCommand),
    /// The deadline has come.
    Tick,
    /// Answers [`Effect::TableDue`].
    WakeTable(TableId),
    DiskIsLow(bool),
    ShutDown,
    /// The rest come only to a node of a cluster.
    Letter(NodeId, Box<Letter>),
    /// Answers [`Effect::RequestDue`].
    ServeRequests(PlayerId),
    Reachable(NodeId, bool),
    /// It must follow the letters of any node that it finds dead.
    RollCall(Box<RollCall>),
    /// It was sent to a node that died without it.
    Undelivered(PlayerId, News),
}

/// A line, or what stands for one.
pub enum ClientInput {
    Line(String),
    /// From an adapter, which has nothing to parse.
    Command(Box<Command<GameKind>>),
    /// From a client that has no lobby commands.
    Seek(Box<SeekRequest>),
    /// It comes before any line, and is answered with the greeting.
    SshLogin(Box<SshLogin>),
    /// A line that could not be read.
    Garbled(Refusal),
    /// The peer will send no more, but may still read.
    End,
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
    Letter(NodeId, Letter),
    /// A player on another node has asked for something, which is to be done in their turn.
    RequestDue {
        player: PlayerId,
        payer: Address,
    },
    /// What is held for the connection will never be stored, since another node has taken its player.
    Retract(ConnId),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum LineOutcome {
    AcceptedMove,
    #[default]
    Other,
}
