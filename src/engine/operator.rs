//! What the operator can see and order. Answers are in English, for a terminal.

use serde::{Deserialize, Serialize};

use super::table::Table;
use super::{
    Address, Change, CloseReason, Effect, Engine, LeaveReason, Message, PasswordHash, PlayerId,
    TableNumber, Time, Tip,
};
use crate::command::GameWords;
use crate::games::GameKind;
use crate::text::{pad, untrusted};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AdminCommand {
    Status,
    Who,
    Announce(String),
    Kick(String),
    Mute {
        name: String,
        on: bool,
    },
    /// An address, or the name of an account.
    Ban {
        target: String,
        on: bool,
    },
    Bans,
    Close(TableNumber),
    SetPassword {
        name: String,
        hash: PasswordHash,
    },
}

pub type AdminResult = Result<String, String>;

impl Engine {
    pub fn admin(&mut self, order: AdminCommand, now: Time) -> (AdminResult, Vec<Effect>) {
        self.now = now;
        let verdict = match order {
            AdminCommand::Status => Ok(self.status()),
            AdminCommand::Who => Ok(self.roll_call()),
            AdminCommand::Announce(text) => self.proclaim(&text),
            AdminCommand::Kick(name) => self.find(&name).map(|id| {
                self.expel(id, CloseReason::Kicked);
                format!("kicked {}", self.players[id].name)
            }),
            AdminCommand::Mute { name, on } => self.find(&name).map(|id| {
                self.players.edit(id).muted = on;
                format!("{}muted {}", if on { "" } else { "un" }, self.players[id].name)
            }),
            AdminCommand::Ban { target, on } => match target.parse() {
                Ok(address) => self.ban_address(address, on),
                Err(_) if target.contains('/') => {
                    Err("ban one address; ranges are not supported".to_owned())
                }
                Err(_) => self.ban_account(&target, on),
            },
            AdminCommand::Bans => Ok(self.sanctions()),
            AdminCommand::Close(room) if self.lobby.listing(room).is_none() => {
                Err(format!("there is no table {room}"))
            }
            AdminCommand::Close(room) => {
                self.poke(room, |table: &mut Table, cx| table.end(LeaveReason::Operator, cx));
                Ok(format!("closed table {room}"))
            }
            AdminCommand::SetPassword { name, hash } => self.set_password(&name, hash),
        };
        (verdict, self.finish_input())
    }

    pub fn is_banned(&self, address: Address) -> bool {
        self.banned.contains(&address)
    }

    /// Says goodbye to everyone. The tables are not told, so that they are stored as they stand.
    pub(super) fn shut_down(&mut self) {
        for id in self.players.connected() {
            let farewell =
                if self.policy.durable { CloseReason::Restart } else { CloseReason::Shutdown };
            if let Some(token) = self.players[id].token.clone().filter(|_| self.policy.durable) {
                self.send(id, Message::Tip(Tip::HowToResume(token)));
            }
            self.hang_up(id, Some(farewell));
            self.settle(id);
        }
    }

    fn status(&self) -> String {
        let of_game = |&game: &GameKind| format!("{} {}", game.name(), self.tables_of(game));
        let games: Vec<_> = GameKind::all().iter().map(of_game).collect();
        format!(
            "connected  {}\naccounts   {}\ntables     {} ({})\nmoves      {} since the start",
            self.online(),
            self.players.accounts(),
            self.table_count(),
            games.join(", "),
            self.moves_accepted,
        )
    }

    fn roll_call(&self) -> String {
        let row = |id| {
            let player = &self.players[id];
            let kind = if player.account.is_some() { "account" } else { "guest" };
            let place =
                player.spot.map_or("lobby".to_owned(), |spot| format!("table {}", spot.room));
            let muted = if player.muted { "  muted" } else { "" };
            Some(format!(
                "{}  {kind:7}  {place:11}  {}{muted}",
                pad(player.name.as_str(), 16),
                player.link?.origin.address
            ))
        };
        lines_or(
            self.players.connected().into_iter().filter_map(row).collect(),
            "nobody is connected",
        )
    }

    fn sanctions(&self) -> String {
        let mut lines: Vec<_> =
            self.banned.iter().map(|address| format!("banned {address}")).collect();
        for (_, player) in self.players.all() {
            lines.extend(player.is_banned().then(|| format!("banned {}", player.name)));
            lines.extend(player.muted.then(|| format!("muted {}", player.name)));
        }
        lines.sort();
        lines_or(lines, "nobody is banned or muted")
    }

    fn proclaim(&mut self, text: &str) -> AdminResult {
        let text = untrusted::chat(text);
        if text.is_empty() {
            return Err("there is nothing to announce".to_owned());
        }
        let message = Message::Announcement(text.into());
        self.players.connected().into_iter().for_each(|id| self.send(id, message.clone()));
        Ok(format!("told {} connected", self.online()))
    }

    fn ban_address(&mut self, address: Address, on: bool) -> AdminResult {
        self.changes.push(Change::Ban(address, on));
        if !on {
            let was_banned = self.banned.remove(&address);
            return was_banned
                .then(|| format!("unbanned {address}"))
                .ok_or(format!("{address} was not banned"));
        }
        self.banned.insert(address);
        let mut there = self.players.connected();
        there
            .retain(|&id| self.players[id].link.is_some_and(|link| link.origin.address == address));
        there.iter().for_each(|&id| self.expel(id, CloseReason::Banned));
        Ok(format!("banned {address}, and disconnected {}", there.len()))
    }

    fn ban_account(&mut self, name: &str, on: bool) -> AdminResult {
        let id = self.find(name)?;
        let Some(account) = &mut self.players.edit(id).account else {
            let address = self.players[id].link.map(|link| format!(", {}", link.origin.address));
            return Err(format!(
                "{name} is a guest; ban their address{}",
                address.unwrap_or_default()
            ));
        };
        account.banned = on;
        if on {
            self.expel(id, CloseReason::Banned);
        }
        Ok(format!("{}banned {}", if on { "" } else { "un" }, self.players[id].name))
    }

    fn set_password(&mut self, name: &str, hash: PasswordHash) -> AdminResult {
        let id = self.find(name)?;
        let account = self.players.edit(id).account.as_mut();
        account.ok_or(format!("{name} is a guest, and has no password"))?.password = hash;
        self.players.revoke_tokens(id, |_| true);
        if let Some(link) = self.players[id].link {
            self.disconnect(link.conn, Some(CloseReason::Kicked));
        }
        Ok(format!("{} is logged out everywhere", self.players[id].name))
    }

    fn find(&self, name: &str) -> Result<PlayerId, String> {
        self.players.named(name.trim_start_matches('@')).ok_or(format!("nobody is named {name}"))
    }
}

fn lines_or(lines: Vec<String>, none: &str) -> String {
    if lines.is_empty() { none.to_owned() } else { lines.join("\n") }
}
