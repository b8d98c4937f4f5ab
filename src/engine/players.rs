//! Who is known to the server, connected or not, and how to find them.

use std::collections::{BTreeSet, HashMap};
use std::ops::{Deref, Index, IndexMut};
use std::rc::Rc;

use indexmap::IndexSet;
use rand::Rng;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::profile::{Account, Profile, TokenHash};
use super::questions::Question;
use super::saving::Unsaved;
use super::time::Debt;
use super::{
    ConnId, Message, Mode, Origin, Page, Policy, Presence, Style, TableNumber, Time, Token,
};
use crate::games::SeatView;
use crate::limits;
use crate::text::untrusted::{Name, NameKey};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub u64);

/// There is one for each connection, so what is seldom there is boxed.
pub struct Player {
    /// Read through `Deref`, and changed only through [`Players::edit`], which has it stored.
    profile: Profile,
    /// The one that their connection has been shown, or came with.
    pub token: Option<Token>,
    pub link: Option<Link>,
    pub spot: Option<Spot>,
    pub chat_debt: Debt,
    pub last_announced: Option<TableNumber>,
    pub question: Option<Box<Question>>,
    pub open_prompt: Option<Rc<dyn SeatView>>,
    /// How their game ended while they were away, for when they return.
    pub missed: Vec<Message>,
    forget_at: Option<Time>,
}

#[derive(Clone, Copy)]
pub struct Link {
    pub conn: ConnId,
    pub mode: Mode,
    pub origin: Origin,
}

#[derive(Clone, Copy)]
pub struct Spot {
    pub room: TableNumber,
    pub watching: bool,
}

pub struct Players {
    /// The quick hash is only for keys that no client chooses.
    players: FxHashMap<PlayerId, Box<Player>>,
    by_conn: FxHashMap<ConnId, PlayerId>,
    by_name: HashMap<NameKey, PlayerId>,
    by_token: HashMap<TokenHash, PlayerId>,
    online: IndexSet<PlayerId>,
    /// Those with neither a connection nor a seat, by when they will be forgotten.
    absent: BTreeSet<(Time, PlayerId)>,
    pub unsaved: Unsaved<PlayerId>,
    accounts: usize,
    pub ids_issued: u64,
    guests_named: u64,
}

impl Deref for Player {
    type Target = Profile;

    fn deref(&self) -> &Profile {
        &self.profile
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
    pub fn new(policy: Policy) -> Self {
        Players {
            players: FxHashMap::default(),
            by_conn: FxHashMap::default(),
            by_name: HashMap::new(),
            by_token: HashMap::new(),
            online: IndexSet::new(),
            absent: BTreeSet::new(),
            unsaved: Unsaved::new(policy),
            accounts: 0,
            ids_issued: 0,
            guests_named: 0,
        }
    }

    pub fn add_guest(&mut self) -> PlayerId {
        self.ids_issued += 1;
        let (id, name) = (PlayerId(self.ids_issued), self.free_guest_name());
        self.insert(id, Profile::guest(name));
        id
    }

    pub fn insert(&mut self, id: PlayerId, profile: Profile) {
        self.by_name.insert(profile.name.key(), id);
        self.by_token.extend(profile.tokens.iter().map(|&token| (token, id)));
        self.accounts += usize::from(profile.account.is_some());
        let player = Player {
            profile,
            token: None,
            link: None,
            spot: None,
            chat_debt: Debt::default(),
            last_announced: None,
            question: None,
            open_prompt: None,
            missed: Vec::new(),
            forget_at: None,
        };
        self.players.insert(id, Box::new(player));
    }

    pub fn edit(&mut self, id: PlayerId) -> &mut Profile {
        if !self[id].tokens.is_empty() || self[id].account.is_some() {
            self.unsaved.insert(id);
        }
        &mut self[id].profile
    }

    /// The token to show to the player's connection, which is drawn when it is first needed.
    pub fn token(&mut self, id: PlayerId, entropy: &mut dyn Rng) -> Token {
        if let Some(token) = &self[id].token {
            return token.clone();
        }
        let token = Token::draw(entropy);
        let oldest =
            self[id].tokens.first().copied().filter(|_| self[id].tokens.len() >= limits::TOKENS);
        self.revoke_tokens(id, |held| Some(held) == oldest);
        // Nearly everyone has just the one.
        self[id].profile.tokens.reserve_exact(1);
        self[id].profile.tokens.push(token.hash());
        self.by_token.insert(token.hash(), id);
        self.unsaved.insert(id);
        self[id].token.insert(token).clone()
    }

    pub fn revoke_tokens(&mut self, id: PlayerId, revoked: impl Fn(TokenHash) -> bool) {
        self.unsaved.insert(id);
        let gone: Vec<_> = self[id].profile.tokens.extract_if(.., |held| revoked(*held)).collect();
        for token in gone {
            self.by_token.remove(&token);
        }
    }

    pub fn register(&mut self, id: PlayerId, account: Account) {
        self.accounts += 1;
        self[id].profile.account = Some(Box::new(account));
        self.unsaved.insert(id);
    }

    pub fn accounts(&self) -> usize {
        self.accounts
    }

    pub fn on(&self, conn: ConnId) -> Option<PlayerId> {
        self.by_conn.get(&conn).copied()
    }

    pub fn named(&self, name: &str) -> Option<PlayerId> {
        self.by_name.get(&NameKey::of(name)).copied()
    }

    pub fn holding(&self, token: &Token) -> Option<PlayerId> {
        self.by_token.get(&token.hash()).copied()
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
        (self[id].question, self[id].token) = (None, None);
        self.by_conn.remove(&link.conn);
        self.online.swap_remove(&id);
        Some(link)
    }

    /// A guest with neither a connection nor a seat has no hold on a name.
    pub fn is_free_for(&self, id: PlayerId, name: &Name) -> bool {
        self.named(name.as_str())
            .is_none_or(|holder| holder == id || self[holder].forget_at.is_some())
    }

    /// The name must be free for them.
    pub fn rename(&mut self, id: PlayerId, name: Name) {
        if let Some(holder) = self.named(name.as_str()).filter(|&holder| holder != id) {
            let guest = self.free_guest_name();
            self.rename(holder, guest);
        }
        self.by_name.remove(&self[id].name.key());
        self.by_name.insert(name.key(), id);
        self.edit(id).name = name;
    }

    /// Starts to forget a guest who has neither a connection nor a seat.
    pub fn note_absence(&mut self, id: PlayerId, now: Time) {
        let player = &mut self[id];
        let is_gone = player.link.is_none() && player.spot.is_none();
        if is_gone && player.account.is_none() && player.forget_at.is_none() {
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
            self.by_name.remove(&player.name.key());
            for token in &player.tokens {
                self.by_token.remove(token);
                self.unsaved.insert(id);
            }
        }
    }

    pub fn online(&self) -> usize {
        self.online.len()
    }

    /// For the operator only: no player's command may go through everyone.
    pub fn all(&self) -> impl Iterator<Item = (PlayerId, &Player)> {
        self.players.iter().map(|(&id, player)| (id, player.as_ref()))
    }

    pub fn connected(&self) -> Vec<PlayerId> {
        self.online.iter().copied().collect()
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
