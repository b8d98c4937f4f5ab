//! The queue for anything that takes time, on the loop or on a worker: whoever has used least goes first.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::time::Duration;

use crate::engine::{Address, PlayerId, TableId};
use crate::limits::{self, QueueLimit};

/// Less use than this is forgotten.
const NEGLIGIBLE: Duration = Duration::from_micros(20);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Payer {
    pub address: Address,
    pub consumer: Consumer,
}

/// One of the things that share an address's share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Consumer {
    /// By the order in which they were accepted.
    Socket(u64),
    Player(PlayerId),
    Table(TableId),
}

/// It picks the address that has used least of late, and then that address's consumer that has.
/// So many connections gain an address nothing, and one greedy one does not hold up its neighbours.
///
/// `now` is the time since any fixed moment.
pub struct FairQueue<T> {
    lanes: HashMap<Address, Lane<T>>,
    order: BTreeMap<Rank, Address>,
    used_by_address: Usage<Address>,
    used_by_consumer: Usage<Consumer>,
    ranks_given: u64,
    len: usize,
}

/// All that one address has waiting, which is never nothing.
struct Lane<T> {
    rank: Rank,
    waiting: BTreeMap<Rank, (Consumer, T)>,
    by_arrival: BTreeMap<u64, Rank>,
    is_oldest_next: bool,
}

/// A score of [`Usage`], and then the order of arrival.
type Rank = (u64, u64);

/// Recent use, which fades by half in each `half_life`.
///
/// Instead of fading the old, it scales up the new, and keeps the logarithm. So scores keep their
/// order as time passes, and nothing has to be sorted again.
struct Usage<K> {
    scores: HashMap<K, f64>,
    half_life: Duration,
    len_after_sweep: usize,
}

impl<T> Default for FairQueue<T> {
    fn default() -> Self {
        FairQueue {
            lanes: HashMap::new(),
            order: BTreeMap::new(),
            used_by_address: Usage::new(limits::ADDRESS_USE_HALF_LIFE),
            used_by_consumer: Usage::new(limits::CONSUMER_USE_HALF_LIFE),
            ranks_given: 0,
            len: 0,
        }
    }
}

impl<T> FairQueue<T> {
    pub fn push(&mut self, Payer { address, consumer }: Payer, item: T) {
        self.ranks_given += 1;
        let lane = self.lanes.entry(address).or_insert_with(|| {
            let rank = (self.used_by_address.score(address), self.ranks_given);
            self.order.insert(rank, address);
            Lane {
                rank,
                waiting: BTreeMap::new(),
                by_arrival: BTreeMap::new(),
                is_oldest_next: false,
            }
        });
        let rank = (self.used_by_consumer.score(consumer), self.ranks_given);
        lane.waiting.insert(rank, (consumer, item));
        lane.by_arrival.insert(self.ranks_given, rank);
        self.len += 1;
    }

    /// Returns what had to go to keep the limit: the last of this address, or of the one that has most.
    pub fn push_within(&mut self, limit: QueueLimit, payer: Payer, item: T) -> Option<T> {
        self.push(payer, item);
        let loser = if self.lanes[&payer.address].waiting.len() > limit.per_address {
            payer.address
        } else if self.len > limit.in_all {
            self.addresses().max_by_key(|address| self.lanes[address].waiting.len())?
        } else {
            return None;
        };
        self.take(loser, Lane::most_used).map(|(_, item)| item)
    }

    pub fn pop(&mut self) -> Option<(Payer, T)> {
        self.pop_of(*self.order.first_key_value()?.1)
    }

    pub fn pop_of(&mut self, address: Address) -> Option<(Payer, T)> {
        self.take(address, Lane::next)
    }

    pub fn charge(&mut self, Payer { address, consumer }: Payer, used: Duration, now: Duration) {
        self.used_by_address.add(address, used, now);
        self.used_by_consumer.add(consumer, used, now);
        if let Some(lane) = self.lanes.get_mut(&address) {
            self.order.remove(&lane.rank);
            lane.rank.0 = self.used_by_address.score(address);
            self.order.insert(lane.rank, address);
        }
    }

    /// Those that have something waiting, least used first.
    pub fn addresses(&self) -> impl Iterator<Item = Address> {
        self.order.values().copied()
    }

    pub fn has_waiting(&self, address: Address) -> bool {
        self.lanes.contains_key(&address)
    }

    pub fn len(&self) -> usize {
        self.len
    }

    fn take(
        &mut self,
        address: Address,
        pick: fn(&mut Lane<T>) -> Option<Rank>,
    ) -> Option<(Payer, T)> {
        let lane = self.lanes.get_mut(&address)?;
        let rank @ (_, arrival) = pick(lane)?;
        let (consumer, item) = lane.waiting.remove(&rank)?;
        lane.by_arrival.remove(&arrival);
        self.len -= 1;
        if lane.waiting.is_empty() {
            self.order.remove(&lane.rank);
            self.lanes.remove(&address);
        }
        Some((Payer { address, consumer }, item))
    }
}

impl<T> Lane<T> {
    /// Every other turn goes by age. New connections have used nothing, so a stream of them would
    /// otherwise starve the rest.
    fn next(&mut self) -> Option<Rank> {
        let is_by_age = self.is_oldest_next;
        self.is_oldest_next = !is_by_age;
        if is_by_age {
            self.by_arrival.values().next().copied()
        } else {
            self.waiting.keys().next().copied()
        }
    }

    fn most_used(&mut self) -> Option<Rank> {
        self.waiting.keys().next_back().copied()
    }
}

impl<K: Eq + Hash> Usage<K> {
    fn new(half_life: Duration) -> Self {
        Usage { scores: HashMap::new(), half_life, len_after_sweep: 0 }
    }

    /// The bits of floats that are not negative sort as the floats do.
    fn score(&self, key: K) -> u64 {
        self.scores.get(&key).map_or(0, |score| score.to_bits())
    }

    fn add(&mut self, key: K, used: Duration, now: Duration) {
        let scale = now.div_duration_f64(self.half_life);
        let score_of = |used: Duration| (used.as_nanos().max(1) as f64).log2() + scale;
        if self.scores.len() > 2 * self.len_after_sweep {
            self.scores.retain(|_, score| *score > score_of(NEGLIGIBLE));
            self.len_after_sweep = self.scores.len();
        }
        let (old, new) = (self.scores.entry(key).or_default(), score_of(used));
        *old = old.max(new) + (1.0 + (-(*old - new).abs()).exp2()).log2();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MILLISECOND: Duration = Duration::from_millis(1);

    /// Each item is its cost in milliseconds.
    #[derive(Default)]
    struct Server {
        queue: FairQueue<u32>,
        now: Duration,
    }

    fn payer(address: u8, socket: u64) -> Payer {
        Payer { address: [192, 0, 2, address].into(), consumer: Consumer::Socket(socket) }
    }

    impl Server {
        fn serve(&mut self) -> (Payer, u32) {
            let (payer, cost) = self.queue.pop().unwrap();
            self.now += MILLISECOND * cost;
            self.queue.charge(payer, MILLISECOND * cost, self.now);
            (payer, cost)
        }

        /// Whoever is served asks for the same again.
        fn serve_greedy(&mut self, turns: usize) -> Vec<(Payer, u32)> {
            let mut turn = || {
                let (payer, cost) = self.serve();
                self.queue.push(payer, cost);
                (payer, cost)
            };
            (0..turns).map(|_| turn()).collect()
        }
    }

    #[test]
    fn busy_addresses_get_equal_time_whatever_their_connections_and_costs() {
        let mut server = Server::default();
        (0..256).for_each(|socket| server.queue.push(payer(1, socket), 5));
        server.queue.push(payer(2, 256), 1);
        let served = server.serve_greedy(6000);
        let light = served.iter().filter(|(_, cost)| *cost == 1).count();
        assert!((4900..5100).contains(&light), "{light}");
    }

    #[test]
    fn a_light_user_goes_within_two_turns_even_at_the_same_address() {
        let mut server = Server::default();
        (0..250).for_each(|socket| server.queue.push(payer(1, socket), 3));
        for _ in 0..20 {
            server.serve_greedy(500);
            for light in [payer(2, 250), payer(1, 251)] {
                server.queue.push(light, 0);
                assert!(server.serve().0 == light || server.serve().0 == light);
            }
        }
    }

    #[test]
    fn a_stream_of_new_connections_does_not_starve_an_old_one() {
        let mut server = Server::default();
        server.queue.charge(payer(1, 0), MILLISECOND, server.now);
        server.queue.push(payer(1, 0), 1);
        let is_served = |socket| {
            server.queue.push(payer(1, socket), 1);
            server.serve().0 == payer(1, 0)
        };
        assert!((1..=2).any(is_served));
    }

    #[test]
    fn one_who_was_idle_does_not_go_first_for_long() {
        let mut server = Server::default();
        server.queue.push(payer(1, 0), 1);
        server.serve_greedy(60_000);
        server.queue.push(payer(2, 1), 1);
        let in_a_row = server.serve_greedy(1000).iter().position(|(it, _)| *it == payer(1, 0));
        assert!(in_a_row.unwrap() <= 101, "{in_a_row:?}");
    }

    #[test]
    fn a_full_queue_sheds_from_whoever_has_most() {
        let (mut queue, limit) = (FairQueue::default(), QueueLimit { per_address: 3, in_all: 5 });
        let shed = [1, 1, 1, 1, 2, 2, 3]
            .into_iter()
            .zip(0..)
            .filter_map(|(address, item)| queue.push_within(limit, payer(address, item), item));
        assert_eq!((shed.collect::<Vec<_>>(), queue.len()), (vec![3, 2], 5));
    }

    #[test]
    fn passers_by_are_forgotten() {
        let mut server = Server::default();
        for socket in 0..500_000 {
            server.queue.push(payer(1, socket), 1);
            server.serve();
        }
        assert!(server.queue.used_by_consumer.scores.len() < 60_000);
    }
}
