//! Those who are not at the measured tables: idlers, spectators and passers-by.

use std::io;
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::{Instant, MissedTickBehavior};

use super::client::{self, Client, Pacing, between};
use super::load::{Load, Speech, Target};

const OK: &str = r#"{"type":"ok""#;
const PASSERS_BY_AT_ONCE: u32 = 8;

pub async fn gather(
    target: &Target,
    load: &Load,
    tasks: &mut JoinSet<io::Result<()>>,
) -> io::Result<()> {
    let mut settle = async |line: &str, reply: &str| {
        let mut client = Client::connect(target.any_address(), Speech::Text).await?;
        client.ask(line, reply).await?;
        tasks.spawn_local(client.listen());
        io::Result::Ok(())
    };
    for _ in 0..load.idlers {
        settle("ping", "pong").await?;
    }
    if load.spectators > 0 {
        let players = client::seat(target, load, load.tables).await?;
        for _ in 0..load.spectators {
            settle(&format!("en\nwatch {}", players[0].place.0), "You are watching").await?;
        }
        let pacing = load.rate.map(|rate| Pacing::new(Instant::now(), 0, load.tables, rate));
        for player in players {
            tasks.spawn_local(player.play(pacing, Rc::default()));
        }
    }
    if let Some(gap) = Duration::from_secs(PASSERS_BY_AT_ONCE.into()).checked_div(load.churn) {
        for _ in 0..PASSERS_BY_AT_ONCE {
            tasks.spawn_local(pass_by(
                target.any_address(),
                format!("solo {}", load.game.name()),
                gap,
            ));
        }
    }
    Ok(())
}

async fn pass_by(address: SocketAddr, opening: String, gap: Duration) -> io::Result<()> {
    let mut arrivals = tokio::time::interval(gap);
    arrivals.set_missed_tick_behavior(MissedTickBehavior::Skip);
    loop {
        arrivals.tick().await;
        let mut client = Client::connect(address, Speech::Json).await?;
        let hello = client.ask("json", OK).await?;
        let token = between(hello, r#""token":""#, "\"").unwrap_or_default().to_owned();
        client.ask(&opening, OK).await?;
        client = Client::connect(address, Speech::Json).await?;
        client.ask(&format!("json\nresume {token}\nquit"), r#"{"type":"bye""#).await?;
    }
}
