//! One scripted player. It shares the machine with the server, so it parses as little as it can.

use std::io;
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::time::Instant;

use super::load::{Load, Speech, Tally, Target};
use crate::games::BotRng;

const READ_BUFFER_BYTES: usize = 4096;
/// The first legal move moves the turn along, and the last is the challenge where there is one.
const FIRST_MOVE_RATE: f64 = 0.8;

pub struct Client {
    stream: BufReader<TcpStream>,
    line: String,
    speech: Speech,
    /// The table's number, the seat, and how many seats there are.
    pub place: (usize, usize, usize),
    rng: BotRng,
}

/// A table moves once in each period, and the tables are spread evenly over it.
#[derive(Clone, Copy)]
pub struct Pacing {
    first: Instant,
    period: Duration,
}

impl Speech {
    pub fn is_tavern(self) -> bool {
        matches!(self, Speech::Json | Speech::Text)
    }
}

impl Pacing {
    pub fn new(began: Instant, table: usize, tables: usize, rate: f64) -> Self {
        let seconds = |moves: usize| Duration::from_secs_f64(moves as f64 / rate);
        Pacing { first: began + seconds(table), period: seconds(tables) }
    }

    async fn wait(self) {
        let periods =
            Instant::now().saturating_duration_since(self.first).div_duration_f64(self.period);
        tokio::time::sleep_until(self.first + self.period.mul_f64(periods.ceil())).await;
    }
}

/// Connects one table's players, and returns when all of them are seated.
pub async fn seat(target: &Target, load: &Load, table: usize) -> io::Result<Vec<Client>> {
    let (mut clients, mut room) = (Vec::new(), table);
    for seat in 0..load.seats() {
        let mut client = Client::connect(target.any_address(), target.speech).await?;
        let options: String = load.game.bounded(&[]).iter().map(|it| format!(" {it}")).collect();
        let enter = match seat {
            0 => format!("create {}{options} pause=0", load.game.name()),
            _ => format!("join {room}"),
        };
        let number = match target.speech {
            Speech::Json => {
                client.ask(&format!("json\n{enter}"), r#"{"type":"ok","room":"#).await?
            }
            Speech::Text => client.ask(&format!("en\n{enter}"), "You sit at table ").await?,
            Speech::Floor => client.ask(&table.to_string(), "seated").await?,
            Speech::Redis => {
                client.ask(&format!("HELLO 3\nSUBSCRIBE {table}"), "subscribe").await?
            }
        };
        room =
            number.split([',', ' ']).next().and_then(|number| number.parse().ok()).unwrap_or(room);
        client.place = (room, seat, load.seats());
        client.rng = BotRng::seed_from_u64((table * load.seats() + seat) as u64);
        clients.push(client);
    }
    Ok(clients)
}

impl Client {
    pub async fn connect(address: SocketAddr, speech: Speech) -> io::Result<Client> {
        Client::over(TcpStream::connect(address).await?, speech)
    }

    pub fn over(stream: TcpStream, speech: Speech) -> io::Result<Client> {
        stream.set_nodelay(true)?;
        let stream = BufReader::with_capacity(READ_BUFFER_BYTES, stream);
        Ok(Client {
            stream,
            line: String::new(),
            speech,
            place: (0, 0, 1),
            rng: BotRng::seed_from_u64(0),
        })
    }

    /// Returns the rest of the first line that begins with `reply`.
    pub async fn ask(&mut self, lines: &str, reply: &str) -> io::Result<&str> {
        self.send(lines).await?;
        while self.read().await?.strip_prefix(reply).is_none() {}
        Ok(&self.line[reply.len()..])
    }

    /// Reads for ever, without looking.
    pub async fn listen(mut self) -> io::Result<()> {
        tokio::io::copy_buf(&mut self.stream, &mut tokio::io::sink()).await.map(drop)
    }

    /// Latency is from sending a move to the first line that it causes.
    pub(super) async fn play(mut self, pacing: Option<Pacing>, tally: Rc<Tally>) -> io::Result<()> {
        let (_, seat, _) = self.place;
        let mut next = (seat == 0).then(|| {
            if self.speech.is_tavern() { "start".to_owned() } else { self.relayed_move() }
        });
        let mut sent_at = None;
        loop {
            if let Some(line) = next {
                if line != "start" {
                    if let Some(pacing) = pacing {
                        pacing.wait().await;
                    }
                    sent_at = Some(Instant::now());
                }
                self.send(&line).await?;
            }
            self.read().await?;
            tally.bytes.update(|bytes| bytes + self.line.len() as u64);
            if let Some(sent_at) =
                sent_at.take_if(|_| self.speech != Speech::Redis || self.line.starts_with(':'))
            {
                tally.latencies.borrow_mut().push(sent_at.elapsed());
            }
            next = self.answer();
        }
    }

    fn answer(&mut self) -> Option<String> {
        let (line, (_, seat, _)) = (self.line.as_str(), self.place);
        match self.speech {
            Speech::Json if line.starts_with(r#"{"type":"prompt""#) => {
                let mut legal = between(line, r#""legal":[""#, r#""]"#)?.split('"');
                let choice = if self.rng.random_bool(FIRST_MOVE_RATE) {
                    legal.next()
                } else {
                    legal.next_back()
                };
                choice.map(str::to_owned)
            }
            Speech::Json => (seat == 0 && line.starts_with(r#"{"type":"event","event":"waiting""#))
                .then(|| "start".into()),
            Speech::Text if line.starts_with("Type start for a rematch") => Some("start".into()),
            Speech::Text => {
                let example = line.split_once(" like ").or(line.split_once("(like "));
                let example = example.and_then(|(_, rest)| rest.split([' ', ')', '.', ',']).next());
                let challenges = line.contains("ype challenge")
                    && (example.is_none() || !self.rng.random_bool(FIRST_MOVE_RATE));
                if challenges { Some("challenge".into()) } else { example.map(str::to_owned) }
            }
            Speech::Floor | Speech::Redis => {
                (line.as_bytes().starts_with(&[b'@', b'0' + seat as u8]))
                    .then(|| self.relayed_move())
            }
        }
    }

    /// 32 bytes, which begin with the seat that is to send the next.
    fn relayed_move(&self) -> String {
        let (table, seat, seats) = self.place;
        let line = format!("@{:.<31}", (seat + 1) % seats);
        if self.speech == Speech::Redis { format!("PUBLISH {table} {line}") } else { line }
    }

    async fn send(&mut self, lines: &str) -> io::Result<()> {
        self.stream.write_all(format!("{lines}\n").as_bytes()).await
    }

    async fn read(&mut self) -> io::Result<&str> {
        self.line.clear();
        if self.stream.read_line(&mut self.line).await? == 0 {
            return Err(io::Error::other("the server closed a connection; are its limits lifted?"));
        }
        // A full table starts by itself, so `start` may come too late.
        if self.line.starts_with(r#"{"type":"error""#) && !self.line.contains("not_allowed") {
            return Err(io::Error::other(format!(
                "the server refused a line: {}",
                self.line.trim()
            )));
        }
        Ok(&self.line)
    }
}

pub fn between<'a>(line: &'a str, before: &str, after: &str) -> Option<&'a str> {
    Some(line.split_once(before)?.1.split_once(after)?.0)
}
