//! Who is known to the server, connected or not, and how to find them.

use std::collections::{BTreeSet, HashMap};
use std::ops::{Index, IndexMut};
use std::rc::Rc;

use indexmap::IndexSet;
use rand::Rng;
use serde::{Deserialize, Serialize};

use super::questions::Question;
use super::time::Debt;
use super::{ConnId, Message, Mode, Page, Presence, RoomNumber, Style, Time};
use crate::games::Sight;
use crate::limits;
use crate::text::Lang;
use crate::text::untrusted::{Likeness, Name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(u64);

/// Proves that a connection is a player. It has no `Debug`, which keeps it out of logs.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Token(pub String);

pub struct Player {
    pub name: Name,
    pub token: Token,
    pub lang: Option<Lang>,
    pub color: Option<bool>,
    pub link: Option<Link>,
    pub spot: Option<Spot>,
    pub chat_debt: Debt,
    pub ignored: Vec<PlayerId>,
    pub last_announced: Option<RoomNumber>,
    pub question: Option<Question>,
    pub open_prompt: Option<Rc<dyn Sight>>,
    /// How their game ended while they were away, for when they return.
    pub missed: Vec<Message>,
    forget_at: Option<Time>,
}

#[derive(Clone, Copy)]
pub struct Link {
    pub conn: ConnId,
    pub mode: Mode,
}

#[derive(Clone, Copy)]
pub struct Spot {
    pub room: RoomNumber,
    pub watching: bool,
}

#[derive(Default)]
pub struct Players {
    players: HashMap<PlayerId, Player>,
    by_conn: HashMap<ConnId, PlayerId>,
    by_name: HashMap<Likeness, PlayerId>,
    by_token: HashMap<Token, PlayerId>,
    online: IndexSet<PlayerId>,
    /// Those with neither a connection nor a seat, by when they will be forgotten.
    absent: BTreeSet<(Time, PlayerId)>,
    ids_issued: u64,
    guests_named: u64,
}

impl Token {
    /// 100 bits, in letters and digits that are hard to misread.
    pub fn draw(entropy: &mut dyn Rng) -> Token {
        const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
        let mut bytes = [0; 20];
        entropy.fill_bytes(&mut bytes);
        Token(bytes.iter().map(|&byte| char::from(ALPHABET[usize::from(byte % 32)])).collect())
    }
}

impl Player {
    pub fn style(&self, link: Link) -> Style {
        Style { mode: link.mode, lang: self.lang, color: self.color }
    }

    pub fn reads_text(&self) -> bool {
        self.link.is_some_and(|link| link.mode == Mode::Text)
    }
}

impl Players {
    pub fn add_guest(&mut self, token: Token) -> PlayerId {
        self.ids_issued += 1;
        let id = PlayerId(self.ids_issued);
        let name = self.free_guest_name();
        self.by_name.insert(name.likeness(), id);
        self.by_token.insert(token.clone(), id);
        let player = Player {
            name,
            token,
            lang: None,
            color: None,
            link: None,
            spot: None,
            chat_debt: Debt::default(),
            ignored: Vec::new(),
            last_announced: None,
            question: None,
            open_prompt: None,
            missed: Vec::new(),
            forget_at: None,
        };
        self.players.insert(id, player);
        id
    }

    pub fn on(&self, conn: ConnId) -> Option<PlayerId> {
        self.by_conn.get(&conn).copied()
    }

    pub fn named(&self, name: &str) -> Option<PlayerId> {
        self.by_name.get(&Likeness::of(name)).copied()
    }

    pub fn holding(&self, token: &Token) -> Option<PlayerId> {
        self.by_token.get(token).copied()
    }

    pub fn exists(&self, id: PlayerId) -> bool {
        self.players.contains_key(&id)
    }

    pub fn attach(&mut self, id: PlayerId, link: Link) {
        if let Some(at) = self[id].forget_at.take() {
            self.absent.remove(&(at, id));
        }
        self[id].link = Some(link);
        self.by_conn.insert(link.conn, id);
        self.online.insert(id);
    }

    pub fn detach(&mut self, id: PlayerId) -> Option<Link> {
        let link = self[id].link.take()?;
        self[id].question = None;
        self.by_conn.remove(&link.conn);
        self.online.swap_remove(&id);
        Some(link)
    }

    /// Gives `id` the name, unless someone connected or seated has it. One who is gone loses it.
    pub fn rename(&mut self, id: PlayerId, name: Name) -> bool {
        if let Some(holder) = self.named(name.as_str()).filter(|&holder| holder != id) {
            if self[holder].forget_at.is_none() {
                return false;
            }
            let guest = self.free_guest_name();
            self.rename(holder, guest);
        }
        self.by_name.remove(&self[id].name.likeness());
        self.by_name.insert(name.likeness(), id);
        self[id].name = name;
        true
    }

    /// Starts to forget a player who has neither a connection nor a seat.
    pub fn note_absence(&mut self, id: PlayerId, now: Time) {
        let player = &mut self[id];
        if player.link.is_none() && player.spot.is_none() && player.forget_at.is_none() {
            let at = now + limits::ABSENT_PLAYER_KEPT;
            player.forget_at = Some(at);
            self.absent.insert((at, id));
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        let crowded = self.absent.len() > limits::ABSENT_PLAYERS;
        self.absent.first().map(|&(at, _)| if crowded { Time::EPOCH } else { at })
    }

    pub fn forget_the_long_absent(&mut self, now: Time) {
        while self.deadline().is_some_and(|at| at <= now)
            && let Some((_, id)) = self.absent.pop_first()
            && let Some(player) = self.players.remove(&id)
        {
            self.by_name.remove(&player.name.likeness());
            self.by_token.remove(&player.token);
        }
    }

    pub fn online(&self) -> usize {
        self.online.len()
    }

    pub fn who(&self, page: u32) -> Page<Presence> {
        Page::of(self.online.len(), page, |row| {
            let player = &self[*self.online.get_index(row)?];
            Some(Presence { name: player.name.clone(), room: player.spot.map(|spot| spot.room) })
        })
    }

    fn free_guest_name(&mut self) -> Name {
        loop {
            self.guests_named += 1;
            let name = Name::guest(self.guests_named);
            if self.named(name.as_str()).is_none() {
                return name;
            }
        }
    }
}

impl Index<PlayerId> for Players {
    type Output = Player;

    fn index(&self, id: PlayerId) -> &Player {
        &self.players[&id]
    }
}

impl IndexMut<PlayerId> for Players {
    fn index_mut(&mut self, id: PlayerId) -> &mut Player {
        self.players.get_mut(&id).expect("a connected or seated player is never forgotten")
    }
}
