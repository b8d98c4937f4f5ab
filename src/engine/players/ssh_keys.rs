//! The ssh keys that open a player. Each key opens one player, and a player may have several.

use super::accounts::{check_may_return, hand_over};
use super::directory::Directory;
use crate::command::KeysCommand;
use crate::engine::context::Context;
use crate::engine::message::{
    Caller, IdentityCause, PlayerId, Refusal, Reply, SshKey, ToSessions, TokenRow,
};
use crate::limits;
use crate::text::untrusted::Name;

pub fn run(
    caller: Caller,
    command: KeysCommand,
    directory: &mut Directory,
    cx: &mut Context,
) -> Result<Reply, Refusal> {
    let id = caller.asker.player;
    match command {
        KeysCommand::List => {}
        KeysCommand::Add => add(id, caller.key.ok_or(Refusal::NoKey)?, directory)?,
        KeysCommand::Remove(number) => {
            let key = (1..).zip(directory[id].ssh_keys()).find(|&(place, _)| place == number);
            let (_, SshKey(hash)) = key.ok_or(Refusal::NoSuchKey)?;
            directory.revoke_tokens(id, |token| token.hash == hash);
        }
    }
    cx.tell_sessions(ToSessions::IdentityChanged(directory.identity(id)));
    Ok(Reply::Keys { keys: directory[id].ssh_keys().collect(), own: caller.key })
}

/// Answers the caller, unless it refuses.
pub fn resume(caller: Caller, directory: &mut Directory, cx: &mut Context) -> Result<(), Refusal> {
    let id =
        caller.key.and_then(|key| directory.holding_key(key)).ok_or(Refusal::KeyOpensNobody)?;
    check_may_return(id, directory)?;
    hand_over(caller, id, None, IdentityCause::Resume, directory, cx);
    Ok(())
}

/// Many people are `root` or `admin`, and they must not take that name from each other by turns.
pub fn check_may_wish_for(name: &Name, directory: &Directory) -> Result<(), Refusal> {
    match directory.named(name.as_str()) {
        Some(holder) if directory[holder].ssh_keys().next().is_some() => Err(Refusal::NameTaken),
        _ => Ok(()),
    }
}

fn add(id: PlayerId, key: SshKey, directory: &mut Directory) -> Result<(), Refusal> {
    let holder = directory.holding_key(key);
    if holder == Some(id) {
        return Ok(());
    }
    holder.map_or(Ok(()), |holder| check_may_return(holder, directory))?;
    // Their next row would take the key back.
    if holder.is_some_and(|holder| directory.has_session_anywhere(holder)) {
        return Err(Refusal::KeyInUse);
    }
    if directory[id].ssh_keys().count() >= limits::SSH_KEYS {
        return Err(Refusal::TooManyKeys);
    }
    directory.add_token(id, TokenRow { hash: key.0, exposed: false, is_ssh_key: true });
    Ok(())
}
