//! What the operator does to players and addresses.

use std::collections::BTreeSet;

use super::directory::Directory;
use super::player::Player;
use crate::engine::context::Context;
use crate::engine::message::{
    Address, AdminError, AdminId, AdminReply, Change, CloseReason, Effect, Lookup, Moderation,
    PlayerId, ToSessions,
};
use crate::text::untrusted::NameKey;

/// Owns the banned addresses. What is done to a player is kept in their profile.
pub struct Moderator {
    banned: BTreeSet<Address>,
    changes: Vec<Change>,
    /// The last command that named a player, which has failed if the store refuses their row.
    pub latest: Option<(AdminId, PlayerId)>,
}

/// `None` where the sessions give the reply, since only they know who is connected from where.
type Moderated = Result<Option<AdminReply>, AdminError>;

pub fn lookups(command: &Moderation) -> Vec<Lookup> {
    match command {
        Moderation::Kick(name)
        | Moderation::Mute { name, .. }
        | Moderation::Ban { target: name, .. }
        | Moderation::SetPassword { name, .. } => {
            NameKey::all_of(name.trim_start_matches('@')).map(Lookup::Name).into()
        }
        Moderation::Bans => vec![Lookup::Sanctioned],
    }
}

impl Moderator {
    pub fn new(banned: BTreeSet<Address>) -> Self {
        Moderator { banned, changes: Vec::new(), latest: None }
    }

    pub fn is_banned(&self, address: Address) -> bool {
        self.banned.contains(&address)
    }

    /// Takes in what the operator has done through other nodes.
    pub fn follow(&mut self, stored: BTreeSet<Address>, cx: &mut Context) {
        if !self.has_changes() {
            for &address in stored.difference(&self.banned) {
                cx.tell_sessions(ToSessions::ExpelAddress(None, address));
            }
            self.banned = stored;
        }
    }

    pub fn has_changes(&self) -> bool {
        !self.changes.is_empty()
    }

    pub fn take_changes(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.changes)
    }

    pub fn run(
        &mut self,
        id: AdminId,
        command: Moderation,
        directory: &mut Directory,
        cx: &mut Context,
    ) {
        if let Some(result) = self.moderate(id, command, directory, cx).transpose() {
            cx.effects.push(Effect::AdminDone(id, result));
        }
    }

    fn moderate(
        &mut self,
        id: AdminId,
        command: Moderation,
        directory: &mut Directory,
        cx: &mut Context,
    ) -> Moderated {
        match command {
            Moderation::Kick(name) => {
                let player = self.find(id, &name, directory, cx)?;
                cx.tell_sessions(ToSessions::Expel(player, CloseReason::Kicked));
                Ok(Some(AdminReply::Kicked(directory[player].name.clone())))
            }
            Moderation::Mute { name, on } => {
                let player = self.find(id, &name, directory, cx)?;
                directory.edit(player).muted = on;
                cx.tell_sessions(ToSessions::IdentityChanged(directory.identity(player)));
                Ok(Some(AdminReply::Muted { name: directory[player].name.clone(), on }))
            }
            Moderation::Ban { target, on } => match target.parse() {
                Ok(address) => self.ban_address(id, address, on, cx),
                Err(_) if target.contains('/') => Err(AdminError::BanOfRange),
                Err(_) => {
                    ban_account(id, self.find(id, &target, directory, cx)?, on, directory, cx)
                }
            },
            Moderation::Bans => {
                let names = |wanted: fn(&Player) -> bool| {
                    directory.all().filter(|it| wanted(it)).map(|it| it.name.clone()).collect()
                };
                Ok(Some(AdminReply::Sanctions {
                    addresses: self.banned.iter().copied().collect(),
                    banned: names(|player| player.profile.is_banned()),
                    muted: names(|player| player.profile.muted),
                }))
            }
            Moderation::SetPassword { name, hash } => {
                let player = self.find(id, &name, directory, cx)?;
                let name = directory[player].name.clone();
                let Some(account) = &mut directory.edit(player).account else {
                    return Err(AdminError::PasswordOfGuest(name));
                };
                account.password = hash;
                directory.revoke_tokens(player, |_| true);
                cx.tell_sessions(ToSessions::Disconnect(player, CloseReason::Kicked));
                Ok(Some(AdminReply::PasswordSet(name)))
            }
        }
    }

    /// In a cluster, only the node that has a player's session may change them.
    fn find(
        &mut self,
        admin: AdminId,
        name: &str,
        directory: &Directory,
        cx: &Context,
    ) -> Result<PlayerId, AdminError> {
        let id = directory.named(name.trim_start_matches('@'));
        let id = id.ok_or_else(|| AdminError::NoSuchPlayer(name.to_owned()))?;
        let player = &directory[id];
        if player.is_unreadable {
            return Err(AdminError::Unreadable(player.name.clone()));
        }
        if player.is_lost || player.node.is_some_and(|node| node != cx.nodes.own) {
            return Err(AdminError::Elsewhere(player.node));
        }
        self.latest = Some((admin, id));
        Ok(id)
    }

    fn ban_address(
        &mut self,
        id: AdminId,
        address: Address,
        on: bool,
        cx: &mut Context,
    ) -> Moderated {
        if on {
            self.banned.insert(address);
            self.changes.push(Change::Ban(address));
            cx.tell_sessions(ToSessions::ExpelAddress(Some(id), address));
            Ok(None)
        } else if self.banned.remove(&address) {
            self.changes.push(Change::Unban(address));
            Ok(Some(AdminReply::UnbannedAddress(address)))
        } else {
            Err(AdminError::NotBanned(address))
        }
    }
}

fn ban_account(
    id: AdminId,
    player: PlayerId,
    on: bool,
    directory: &mut Directory,
    cx: &mut Context,
) -> Moderated {
    let name = directory[player].name.clone();
    let Some(account) = &mut directory.edit(player).account else {
        cx.tell_sessions(ToSessions::LocateGuest(id, player, name));
        return Ok(None);
    };
    account.banned = on;
    if on {
        cx.tell_sessions(ToSessions::Expel(player, CloseReason::Banned));
    }
    Ok(Some(AdminReply::BannedAccount { name, on }))
}
