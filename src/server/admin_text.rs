//! The results of the operator's commands, in English for a terminal.

use crate::engine::{AdminError, AdminReply, Connected, Status};
use crate::text::pad;

pub fn reply(reply: AdminReply) -> String {
    let un = |on| if on { "" } else { "un" };
    match reply {
        AdminReply::Status(Status { connected, accounts, tables, moves, is_disk_low }) => {
            let total: usize = tables.iter().map(|(_, count)| count).sum();
            let games: Vec<_> =
                tables.iter().map(|(game, count)| format!("{} {count}", game.name())).collect();
            let disk =
                if is_disk_low { "\ndisk       nearly full, so new games are refused" } else { "" };
            format!(
                "connected  {connected}\naccounts   {accounts}\ntables     {total} ({})\nmoves      {moves} since the start{disk}",
                games.join(", ")
            )
        }
        AdminReply::Who(rows) => {
            lines_or(rows.iter().map(connected).collect(), "nobody is connected")
        }
        AdminReply::Announced { listeners } => format!("told {listeners} connected"),
        AdminReply::Kicked(name) => format!("kicked {name}"),
        AdminReply::Muted { name, on } => format!("{}muted {name}", un(on)),
        AdminReply::BannedAccount { name, on } => format!("{}banned {name}", un(on)),
        AdminReply::BannedAddress { address, disconnected } => {
            format!("banned {address}, and disconnected {disconnected}")
        }
        AdminReply::UnbannedAddress(address) => format!("unbanned {address}"),
        AdminReply::Sanctions { addresses, banned, muted } => {
            let mut lines: Vec<_> =
                addresses.iter().map(|address| format!("banned {address}")).collect();
            lines.extend(banned.iter().map(|name| format!("banned {name}")));
            lines.extend(muted.iter().map(|name| format!("muted {name}")));
            lines.sort();
            lines_or(lines, "nobody is banned or muted")
        }
        AdminReply::Closed(number) => format!("closed table {number}"),
        AdminReply::PasswordSet(name) => format!("{name} is logged out everywhere"),
    }
}

pub fn error(error: AdminError) -> String {
    match error {
        AdminError::NoSuchPlayer(name) => format!("nobody is named {name}"),
        AdminError::Unreadable(name) => format!("the stored profile of {name} cannot be read"),
        AdminError::NoSuchTable(number) => format!("there is no table {number}"),
        AdminError::Elsewhere(_) => "that player is moving between nodes; try again".to_owned(),
        AdminError::NothingToAnnounce => "there is nothing to announce".to_owned(),
        AdminError::BanOfRange => "ban one address; ranges are not supported".to_owned(),
        AdminError::BanOfGuest { name, address: Some(address) } => {
            format!("{name} is a guest; ban their address, {address}")
        }
        AdminError::BanOfGuest { name, address: None } => {
            format!("{name} is a guest; ban their address")
        }
        AdminError::NotBanned(address) => format!("{address} was not banned"),
        AdminError::PasswordOfGuest(name) => format!("{name} is a guest, and has no password"),
    }
}

fn connected(Connected { name, registered, muted, table, address }: &Connected) -> String {
    let kind = if *registered { "account" } else { "guest" };
    let place = table.map_or("lobby".to_owned(), |number| format!("table {number}"));
    let muted = if *muted { "  muted" } else { "" };
    format!("{}  {kind:7}  {place:11}  {address}{muted}", pad(name.as_str(), 16))
}

fn lines_or(lines: Vec<String>, none: &str) -> String {
    if lines.is_empty() { none.to_owned() } else { lines.join("\n") }
}
