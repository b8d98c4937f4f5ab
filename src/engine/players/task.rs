//! Something to be done to players, and whom it needs in memory.

use super::accounts::AfterHashing;
use super::directory::Directory;
use super::moderation;
use crate::command::KeysCommand;
use crate::engine::message::{
    AdminId, Caller, Lookup, Moderation, PasswordHash, PlayerRequest, Whom,
};
use crate::limits;
use crate::text::untrusted::NameKey;

pub enum Task {
    Request(Caller, PlayerRequest),
    Hashed(Caller, AfterHashing, Option<PasswordHash>),
    Moderate(AdminId, Moderation),
}

impl Task {
    pub fn caller(&self) -> Option<Caller> {
        match self {
            Task::Request(caller, _) | Task::Hashed(caller, ..) => Some(*caller),
            Task::Moderate(..) => None,
        }
    }

    pub fn lookups(&self, directory: &Directory) -> Vec<Lookup> {
        let by_name = |name: &str| Vec::from(NameKey::all_of(name).map(Lookup::Name));
        let (caller, request) = match self {
            Task::Request(caller, request) => (caller, request),
            Task::Hashed(_, next, _) => return next.lookups(),
            Task::Moderate(_, command) => return moderation::lookups(command),
        };
        match request {
            // A cluster's store decides who has a name. On a lone server, all who have a session are in memory.
            PlayerRequest::Rename(_) if directory.is_shared() => Vec::new(),
            PlayerRequest::Find(Whom::Key(_))
            | PlayerRequest::ResumeByKey
            | PlayerRequest::Keys(KeysCommand::Add) => {
                caller.key.into_iter().map(|key| Lookup::Token(key.0)).collect()
            }
            PlayerRequest::Find(_) if !directory.is_shared() => Vec::new(),
            PlayerRequest::Rename(name) | PlayerRequest::Wish(name) => by_name(name.as_str()),
            PlayerRequest::Register { name, .. }
            | PlayerRequest::Login { name, .. }
            | PlayerRequest::Stats(Some(name))
            | PlayerRequest::Find(Whom::Name(name)) => by_name(name),
            PlayerRequest::Find(Whom::Id(id)) => vec![Lookup::Id(*id)],
            PlayerRequest::Resume(token) => vec![Lookup::Token(token.hash())],
            PlayerRequest::Ignore { name, .. } => {
                let mut lookups = by_name(name);
                let ignored = &directory[caller.asker.player].profile.ignored;
                if ignored.len() >= limits::IGNORED_PLAYERS {
                    lookups.extend(ignored.iter().copied().map(Lookup::Id));
                }
                lookups
            }
            PlayerRequest::ChangePassword { .. }
            | PlayerRequest::Logout { .. }
            | PlayerRequest::Stats(None)
            | PlayerRequest::Top { .. }
            | PlayerRequest::Keys(_)
            | PlayerRequest::Leaders
            | PlayerRequest::History { .. }
            | PlayerRequest::Replay { .. } => Vec::new(),
        }
    }
}
