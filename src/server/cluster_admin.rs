//! `tavern admin` for a cluster: it asks the nodes itself, and adds up what they say.

use std::time::Duration;

use futures_util::future::join_all;

use super::admin_text;
use super::error::Error;
use crate::cluster::Bus;
use crate::engine::{
    Address, AdminCommand, AdminError, AdminReply, AdminResult, Moderation, NodeId,
};
use crate::store::{Postgres, PostgresUrl};

const ANSWER_WAIT: Duration = Duration::from_secs(5);

/// A player may move between nodes while they are being looked for.
const REDIRECTIONS: usize = 5;

type Failure = Box<dyn std::error::Error>;

/// Returns the text to print.
pub fn send(postgres: &PostgresUrl, nats: &str, command: &AdminCommand) -> Result<String, Failure> {
    let look = || {
        let mut store = Postgres::open_to_read(postgres)?;
        Ok((store.tavern_id()?, store.living_nodes()?))
    };
    let (tavern, nodes) = look().map_err(|error| Error::Postgres(postgres.place(), error))?;
    if nodes.is_empty() {
        return Err("no node of the cluster is running".into());
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let bus = Bus::connect(nats, &tavern).await?;
        if is_for_all(command) {
            ask_all(&bus, &nodes, command).await
        } else {
            Ok(admin_text::reply(ask_one(&bus, &nodes, command).await?))
        }
    })
}

fn is_for_all(command: &AdminCommand) -> bool {
    match command {
        AdminCommand::Status | AdminCommand::Who | AdminCommand::Announce(_) => true,
        AdminCommand::Moderate(Moderation::Ban { target, .. }) => target.parse::<Address>().is_ok(),
        AdminCommand::Close(_) | AdminCommand::Moderate(_) => false,
    }
}

async fn ask_all(bus: &Bus, nodes: &[NodeId], command: &AdminCommand) -> Result<String, Failure> {
    let results = join_all(nodes.iter().map(|&node| ask(bus, node, command))).await;
    let silent = results.iter().filter(|result| result.is_none()).count();
    let total = results.into_iter().flatten().reduce(add).ok_or("no node answers")?;
    let mut text = admin_text::reply(total.map_err(admin_text::error)?);
    if matches!(command, AdminCommand::Status) {
        text += &format!("\nnodes      {}", nodes.len() - silent);
    }
    if silent > 0 {
        text += &format!("\n{silent} of {} nodes did not answer", nodes.len());
    }
    Ok(text)
}

async fn ask_one(
    bus: &Bus,
    nodes: &[NodeId],
    command: &AdminCommand,
) -> Result<AdminReply, Failure> {
    let mut result = None;
    for &node in nodes {
        result = ask(bus, node, command).await.or(result);
        // The table may be too new for that node's copy of the listings.
        if !matches!(result, None | Some(Err(AdminError::NoSuchTable(_)))) {
            break;
        }
    }
    let mut result = result.ok_or("no node answers")?;
    for _ in 0..REDIRECTIONS {
        let Err(AdminError::Elsewhere(node)) = result else { break };
        let answer = ask(bus, node.unwrap_or(nodes[0]), command).await;
        result = answer.ok_or("its node does not answer; try again in a few seconds")?;
    }
    Ok(result.map_err(admin_text::error)?)
}

async fn ask(bus: &Bus, node: NodeId, command: &AdminCommand) -> Option<AdminResult> {
    let asked = bus.ask(node, serde_json::to_vec(command).ok()?);
    serde_json::from_slice(&tokio::time::timeout(ANSWER_WAIT, asked).await.ok()?.ok()?).ok()
}

/// One node may have learnt of another's `unban` already, so any success stands for all.
fn add(total: AdminResult, more: AdminResult) -> AdminResult {
    use AdminReply::*;
    let (mut total, more) = match (total, more) {
        (Ok(total), Ok(more)) => (total, more),
        (total, more) => return total.or(more),
    };
    match (&mut total, more) {
        (Status(total), Status(more)) => {
            total.connected += more.connected;
            total.moves += more.moves;
            total.accounts = total.accounts.max(more.accounts);
            total.tables.iter_mut().zip(more.tables).for_each(|(total, more)| total.1 += more.1);
        }
        (Who(total), Who(more)) => total.extend(more),
        (Announced { listeners: total }, Announced { listeners: more })
        | (BannedAddress { disconnected: total, .. }, BannedAddress { disconnected: more, .. }) => {
            *total += more
        }
        _ => {}
    }
    Ok(total)
}
