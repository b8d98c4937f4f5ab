//! Where a line goes once its session has read it.

use super::connection::Errand;
use crate::engine::message::{
    Action, PlayerRequest, Reply, Seek, ToLobby, TournamentAction, TournamentNumber,
    TournamentQuery, Whom,
};

/// Who is to answer a line that the session has not refused.
pub enum Route {
    Reply(Reply),
    /// The session has replied or will, or the line needs no reply.
    Finished,
    Table(Action),
    Players(PlayerRequest),
    Find(Whom, Errand),
    Lobby(ToLobby),
    Seek(Seek),
    Tournament(TournamentNumber, TournamentAction),
    LookUp(TournamentQuery),
}
