//! A line of chat.

use serde::{Deserialize, Serialize};

use super::PlayerId;
use crate::text::untrusted::Name;

#[derive(Serialize, Deserialize)]
pub struct Chat {
    pub sender: PlayerId,
    pub from: Name,
    pub to: Option<Name>,
    pub scope: Scope,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    Lobby,
    #[serde(rename = "room")]
    Table,
    Private,
    Tournament,
}
