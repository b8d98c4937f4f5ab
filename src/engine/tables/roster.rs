//! Who is at a table: its chairs, the people who hold them, and the spectators.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::defaults::is_default;
use super::gallery::{Gallery, Queued};
use super::member::Member;
use crate::command::Level;
use crate::engine::message::{Address, Person, PlayerId, Refusal};
use crate::engine::time::Time;
use crate::games::{Seat, Seats};
use crate::limits;
use crate::text::untrusted::Name;

const HOUSE_BOTS: [&str; 8] = ["Fox", "Boar", "Owl", "Hare", "Wolf", "Crow", "Bear", "Toad"];

/// Every member holds at least one chair, and every person in a chair is a member. It tells
/// nobody of a change, and knows nothing of the game.
#[derive(Default, Serialize, Deserialize)]
pub struct Roster {
    /// By seat.
    chairs: Vec<Chair>,
    /// In the order that they sat down.
    members: Vec<Member>,
    /// `None` for the first of them.
    #[serde(default)]
    host: Option<PlayerId>,
    /// Of those who have no seat now, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    past_wins: Vec<(PlayerId, u32)>,
    #[serde(default, skip_serializing_if = "Gallery::has_no_queue")]
    pub gallery: Gallery,
    #[serde(skip)]
    comings_and_goings: Vec<(PlayerId, bool)>,
}

#[derive(Serialize, Deserialize)]
pub struct Chair {
    pub name: Name,
    pub holder: Holder,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wins: u32,
    /// The one that its player asked for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub character: Option<usize>,
    /// For the running or next game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub salt: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Holder {
    Person(PlayerId),
    Bot(Level),
    /// Its player left mid-game. The chair stays so that seats keep their numbers.
    Nobody,
}

/// What someone left behind. A spectator leaves no seat and no name.
pub struct Departure {
    pub seats: Seats,
    pub name: Option<Name>,
    pub was_host: bool,
}

impl Roster {
    pub fn chairs(&self) -> &[Chair] {
        &self.chairs
    }

    pub fn chair(&self, seat: Seat) -> &Chair {
        &self.chairs[seat.index()]
    }

    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub fn member(&self, id: PlayerId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    /// Those who are connected.
    pub fn spectators(&self) -> impl ExactSizeIterator<Item = PlayerId> {
        self.gallery.present().map(|(id, _)| id)
    }

    pub fn address_of(&self, id: PlayerId) -> Option<Address> {
        match self.member(id) {
            Some(member) => member.address,
            None => self.gallery.person(id).map(|person| person.address),
        }
    }

    pub fn is_watching(&self, id: PlayerId) -> bool {
        self.gallery.contains(id)
    }

    pub fn is_present(&self, id: PlayerId) -> bool {
        self.member(id).is_some() || self.is_watching(id)
    }

    /// For someone who is present.
    pub fn is_away(&self, id: PlayerId) -> bool {
        self.member(id).map_or_else(|| self.gallery.person(id).is_none(), Member::is_away)
    }

    /// Members, then spectators.
    pub fn everyone(&self) -> impl Iterator<Item = (PlayerId, Seats)> {
        let members = self.members.iter().map(|member| (member.id, self.seats_of(member.id)));
        members.chain(self.spectators().map(|id| (id, Seats::default())))
    }

    pub fn text_readers(&self) -> impl Iterator<Item = PlayerId> {
        let members = self.members.iter().filter(|member| member.reads_text).map(|it| it.id);
        let spectators = self.gallery.present().filter(|(_, person)| person.reads_text);
        members.chain(spectators.map(|(id, _)| id))
    }

    pub fn view_readers(&self) -> impl Iterator<Item = PlayerId> {
        let members = self.members.iter().filter(|member| member.wants_views).map(|it| it.id);
        members.chain(
            self.gallery.present().filter(|(_, person)| person.wants_views).map(|(id, _)| id),
        )
    }

    pub fn seats_of(&self, id: PlayerId) -> Seats {
        let chairs = Seat::all().zip(&self.chairs);
        chairs
            .filter(|(_, chair)| chair.holder == Holder::Person(id))
            .map(|(seat, _)| seat)
            .collect()
    }

    pub fn host(&self) -> Option<PlayerId> {
        self.host.or(self.members.first().map(|member| member.id))
    }

    pub fn set_host(&mut self, id: PlayerId) {
        self.host = Some(id);
    }

    /// The longest-seated person but the host who is paying attention.
    pub fn next_host(&self) -> Option<PlayerId> {
        let is_fit = |member: &&Member| {
            member.can_return && member.is_active() && Some(member.id) != self.host()
        };
        self.members.iter().find(is_fit).map(|member| member.id)
    }

    /// The seats of the members who are so.
    pub fn seats_where(&self, is_so: impl Fn(&Member) -> bool) -> Seats {
        let members = self.members.iter().filter(|member| is_so(member));
        members.flat_map(|member| self.seats_of(member.id).iter()).collect()
    }

    /// Such a client has no `start`, and can play no other game.
    pub fn someone_on_one_games_wire(&self) -> Option<&Name> {
        Some(&self.chair(self.seats_where(|member| !member.can_return).first()?).name)
    }

    pub fn host_seat(&self) -> Option<Seat> {
        self.seats_of(self.host()?).first()
    }

    pub fn check_host(&self, id: PlayerId) -> Result<(), Refusal> {
        match self.host_seat() {
            Some(seat) if self.host() != Some(id) => {
                Err(Refusal::NotHost(self.chair(seat).name.clone()))
            }
            _ => Ok(()),
        }
    }

    /// Someone seated or watching, or a house bot with or without its brackets.
    pub fn find(&self, typed: &str) -> Option<(Name, Holder)> {
        let find = |typed: &str| {
            let seated = self.chairs.iter().map(|chair| (&chair.name, chair.holder));
            let watching =
                self.gallery.present().map(|(id, person)| (&person.name, Holder::Person(id)));
            let queued = self.gallery.queue().iter().map(|it| (&it.name, Holder::Person(it.id)));
            seated.chain(queued).chain(watching).find(|(name, _)| name.looks_like(typed))
        };
        let (name, holder) = find(typed).or_else(|| find(Name::house_bot(typed).as_str()))?;
        Some((name.clone(), holder))
    }

    pub fn someone_away(&self) -> Option<&Name> {
        let away = self.members.iter().find(|member| member.is_away())?;
        Some(&self.chair(self.seats_of(away.id).first()?).name)
    }

    pub fn is_everyone_away(&self) -> bool {
        !self.members.is_empty() && self.members.iter().all(|member| member.is_away())
    }

    /// The absent member who is first to lose their seat, and when.
    pub fn next_forfeit(&self) -> Option<(Time, PlayerId)> {
        self.members.iter().filter_map(|member| Some((member.forfeits_at?, member.id))).min()
    }

    /// For a roster that has been read from storage.
    pub fn is_sound(&self) -> bool {
        let mut people = self.chairs.iter().filter_map(|chair| chair.holder.person());
        people.all(|id| self.member(id).is_some())
            && self.host.is_none_or(|host| self.member(host).is_some())
            && self.members.iter().all(|member| self.seats_of(member.id).first().is_some())
    }

    pub fn seat_person(&mut self, id: PlayerId, person: Person, character: Option<usize>) -> Seat {
        let name = person.name.clone();
        self.note_arrival(id);
        self.gallery.remove(id);
        self.members.push(Member::new(id, person));
        let seat = self.add_chair(name, Holder::Person(id), character);
        let past = self.past_wins.extract_if(.., |&mut (winner, _)| winner == id);
        self.chairs[seat.index()].wins = past.map(|(_, wins)| wins).sum();
        seat
    }

    pub fn seat_bot(&mut self, level: Level) -> Seat {
        let is_free = |name: &Name| self.chairs.iter().all(|chair| chair.name != *name);
        let name = HOUSE_BOTS.map(Name::house_bot).into_iter().find(is_free);
        self.add_chair(name.expect("there is a house bot for every seat"), Holder::Bot(level), None)
    }

    pub fn remove_bot(&mut self, name: &Name) {
        self.chairs.retain(|chair| chair.name != *name);
    }

    /// Also for one who is watching already.
    pub fn watch(&mut self, id: PlayerId, person: Person) {
        self.note_arrival(id);
        self.gallery.remove(id);
        self.gallery.admit(id, person);
    }

    /// Moves a member of a waiting table to the head of the queue. Returns their name.
    pub fn unseat(&mut self, id: PlayerId) -> Option<Name> {
        let Chair { name, character, .. } = self.chair(self.seats_of(id).first()?);
        let queued = Queued { id, name: name.clone(), character: *character };
        let name = queued.name.clone();
        let member = self.take_member(id)?;
        self.remove_empty_chairs();
        self.gallery.head_queue(queued);
        match member.forfeits_at {
            Some(at) => self.gallery.mark_absent(id, at),
            None => self.gallery.admit(id, member.into_person(name.clone())),
        }
        Some(name)
    }

    /// Those who have come (`true`) or gone since this was last called, in order.
    pub fn take_comings_and_goings(&mut self) -> Vec<(PlayerId, bool)> {
        std::mem::take(&mut self.comings_and_goings)
    }

    pub fn set_character(&mut self, id: PlayerId, character: Option<usize>) {
        if let Some(seat) = self.seats_of(id).first() {
            self.chairs[seat.index()].character = character;
        }
    }

    pub fn forget_characters(&mut self) {
        self.chairs.iter_mut().for_each(|chair| chair.character = None);
        self.gallery.forget_characters();
    }

    /// Gives the host more chairs, until there are `size`.
    pub fn lend_seats(&mut self, size: usize) -> Vec<Seat> {
        let Some(host) = self.host_seat() else { return Vec::new() };
        let (name, holder) = (self.chair(host).name.clone(), self.chair(host).holder);
        (self.chairs.len()..size).map(|_| self.add_chair(name.clone(), holder, None)).collect()
    }

    /// Leaves everyone one chair, which keeps the wins of those that were lent.
    pub fn return_lent_seats(&mut self) {
        for chair in std::mem::take(&mut self.chairs) {
            let own = chair.holder.person().and_then(|id| self.seats_of(id).first());
            match own {
                Some(seat) => self.chairs[seat.index()].wins += chair.wins,
                None => self.chairs.push(chair),
            }
        }
    }

    /// Their chairs stay, empty, until [`Roster::remove_empty_chairs`].
    pub fn remove(&mut self, id: PlayerId) -> Departure {
        let seats = self.seats_of(id);
        let name = seats.first().map(|seat| self.chair(seat).name.clone());
        let was_host = self.host() == Some(id);
        self.comings_and_goings.push((id, false));
        self.gallery.remove(id);
        self.take_member(id);
        Departure { seats, name, was_host }
    }

    pub fn remove_empty_chairs(&mut self) {
        self.chairs.retain(|chair| chair.holder != Holder::Nobody);
    }

    /// Takes in how a player now appears. Returns the old name, if they are seated and it has changed.
    pub fn update(&mut self, id: PlayerId, person: Person) -> Option<Name> {
        let Some(member) = self.member_mut(id) else {
            self.gallery.admit(id, person);
            return None;
        };
        member.update(&person);
        let mut old_name = None;
        for chair in self.chairs.iter_mut().filter(|chair| chair.holder == Holder::Person(id)) {
            if chair.name != person.name {
                old_name = Some(std::mem::replace(&mut chair.name, person.name.clone()));
            }
        }
        old_name
    }

    pub fn mark_away(&mut self, id: PlayerId, forfeits_at: Time) {
        if let Some(member) = self.member_mut(id) {
            member.forfeits_at = Some(forfeits_at);
        }
    }

    /// Those who were away already keep their time.
    pub fn mark_everyone_away(&mut self, forfeits_at: Time) {
        for member in &mut self.members {
            member.forfeits_at.get_or_insert(forfeits_at);
        }
    }

    /// Returns whether they were away.
    pub fn mark_back(&mut self, id: PlayerId) -> bool {
        self.member_mut(id).is_some_and(|member| member.forfeits_at.take().is_some())
    }

    pub fn postpone_forfeits(&mut self, by: Duration) {
        for at in self.members.iter_mut().filter_map(|member| member.forfeits_at.as_mut()) {
            *at += by;
        }
    }

    pub fn set_salt(&mut self, seat: Seat, salt: String) {
        self.chairs[seat.index()].salt = Some(salt);
    }

    /// Counts the win, and forgets all that held for one game only.
    pub fn end_game(&mut self, winner: Option<Seat>) {
        for (seat, chair) in Seat::all().zip(&mut self.chairs) {
            chair.wins += u32::from(winner == Some(seat));
            chair.salt = None;
        }
        self.members.iter_mut().for_each(Member::end_game);
    }

    pub fn member_mut(&mut self, id: PlayerId) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.id == id)
    }

    fn note_arrival(&mut self, id: PlayerId) {
        if !self.is_present(id) {
            self.comings_and_goings.push((id, true));
        }
    }

    /// Their wins are kept for them, and their chairs stay, empty.
    fn take_member(&mut self, id: PlayerId) -> Option<Member> {
        let at = self.members.iter().position(|member| member.id == id)?;
        if self.host() == Some(id) {
            self.host = self.next_host();
        }
        let mut wins = 0;
        for chair in self.chairs.iter_mut().filter(|chair| chair.holder == Holder::Person(id)) {
            chair.holder = Holder::Nobody;
            wins += chair.wins;
        }
        self.past_wins.extend((wins > 0).then_some((id, wins)));
        if self.past_wins.len() > limits::PLAYERS_REMEMBERED {
            self.past_wins.remove(0);
        }
        Some(self.members.remove(at))
    }

    fn add_chair(&mut self, name: Name, holder: Holder, character: Option<usize>) -> Seat {
        self.chairs.push(Chair { name, holder, wins: 0, character, salt: None });
        Seat(self.chairs.len() as u8 - 1)
    }
}

impl Holder {
    pub fn person(self) -> Option<PlayerId> {
        match self {
            Holder::Person(id) => Some(id),
            Holder::Bot(_) | Holder::Nobody => None,
        }
    }
}
