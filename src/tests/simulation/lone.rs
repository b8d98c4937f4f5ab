//! One server that crashes, on real SQL with slow commits. With an odd seed its tables are behind a slow bus too.

use std::collections::BTreeSet;
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::client::{CLIENTS, Client};
use super::shown::{Shown, check_ratings};
use crate::engine::{Batch, Committed, Job};
use crate::server::turns::Turn;
use crate::store::Store;
use crate::tests::harness::{Tavern, UNIX_SECONDS};
use crate::wire::Dialect;

const STEPS_PER_SEED: usize = 20_000;

enum Commit {
    Writing(Batch),
    /// The node has yet to hear of it.
    Written(Committed),
}

struct World {
    tavern: Tavern,
    rng: ChaCha8Rng,
    clients: [Client; CLIENTS],
    commit: Option<Commit>,
    /// Each may be done once its batch is stored.
    jobs: Vec<(Job, u64)>,
    shown: Shown,
    crashes: usize,
}

impl World {
    fn step(mut self, with_faults: bool) -> Self {
        let at = self.rng.random_range(0..CLIENTS);
        match self.rng.random_range(usize::from(!with_faults) * 12..1000) {
            0..2 => return self.crash(),
            2..7 => self.hang_up(at),
            7..9 => {
                let seconds = *[20, 70].choose(&mut self.rng).unwrap();
                self.wait(seconds);
            }
            9..12 => self.clients[at].repeat_last_move(),
            12..50 => self.wait(1),
            50..300 => self.advance_commit(),
            300..350 => self.do_jobs(),
            350..650 if self.tavern.bus.is_some() => self.deliver_mail(),
            _ => self.act(at, !with_faults),
        }
        self
    }

    fn crash(self) -> Self {
        let mut world = World {
            tavern: self.tavern.crash(),
            commit: None,
            jobs: Vec::new(),
            crashes: self.crashes + 1,
            ..self
        };
        world.clients.iter_mut().for_each(|client| client.conn = None);
        world
    }

    fn hang_up(&mut self, at: usize) {
        if let Some(conn) = self.clients[at].conn.take() {
            self.tavern.node.disconnect(conn, self.tavern.now);
        }
    }

    fn wait(&mut self, seconds: u64) {
        let Tavern { node, now, .. } = &mut self.tavern;
        let until = *now + Duration::from_secs(seconds);
        loop {
            while let Some((_, Turn::Table(table))) = node.next_turn(*now) {
                node.wake_table(table, *now);
            }
            let Some(deadline) = node.deadline().filter(|&deadline| deadline <= until) else {
                break;
            };
            *now = deadline.max(*now);
            node.tick(*now);
        }
        *now = until;
    }

    fn advance_commit(&mut self) {
        let Tavern { node, store, now, .. } = &mut self.tavern;
        match self.commit.take() {
            None if node.engine().has_changes() => {
                self.commit = Some(Commit::Writing(node.take_batch(*now)))
            }
            None => {}
            Some(Commit::Writing(batch)) => {
                self.commit = Some(Commit::Written(store.commit(&batch, UNIX_SECONDS).unwrap()))
            }
            Some(Commit::Written(committed)) => node.batch_stored(committed, *now),
        }
    }

    fn do_jobs(&mut self) {
        let node = &mut self.tavern.node;
        let batch = node.latest_batch();
        self.jobs.extend(node.take_jobs().into_iter().map(|job| (job, batch)));
        let ready: Vec<_> = self.jobs.extract_if(.., |(_, batch)| node.is_stored(*batch)).collect();
        ready.into_iter().for_each(|(job, _)| self.tavern.do_job(job));
    }

    fn deliver_mail(&mut self) {
        let Tavern { node, bus: Some(bus), now, .. } = &mut self.tavern else { return };
        bus.deliver_one(node, *now);
    }

    fn act(&mut self, at: usize, is_calm: bool) {
        let (client, tavern) = (&mut self.clients[at], &mut self.tavern);
        if client.conn.is_none() {
            client.come_back(tavern.connect(Dialect::Main), &mut self.rng);
        }
        if client.act((&mut tavern.node, tavern.now), &mut self.shown, &mut self.rng, is_calm) {
            self.hang_up(at);
        }
    }
}

/// Returns the trace, and how many crashes, games, rated games and champions there were.
fn simulate(seed: u64, steps: usize) -> (u64, [usize; 4]) {
    let tavern = Tavern::durable(seed);
    let mut world = World {
        tavern: if seed % 2 == 1 { tavern.with_remote_tables() } else { tavern },
        rng: ChaCha8Rng::seed_from_u64(seed),
        clients: Client::all(),
        commit: None,
        jobs: Vec::new(),
        shown: Shown::default(),
        crashes: 0,
    };
    for _ in 0..steps {
        world = world.step(true);
    }
    let mut calm_steps = 0..200_000;
    while world.tavern.node.engine().table_count() > 0
        || world.tavern.sql::<u32>("SELECT count(*) FROM tables") > 0
        || world.commit.is_some()
        || world.tavern.bus.as_ref().is_some_and(|bus| !bus.is_empty())
    {
        assert!(calm_steps.next().is_some(), "seed {seed}: a table never finished");
        world = world.step(false);
    }
    world.tavern.commit();
    world = world.crash();
    let archive = world.tavern.archive();
    world.shown.check(&archive);
    let asker = world.tavern.guest();
    let rated =
        check_ratings(&archive, |name| world.tavern.ok(&asker, &format!("stats {name}")).remove(0));
    let champions =
        world.shown.check_tournaments(&archive, |line| world.tavern.ok(&asker, &line).remove(0));
    (world.shown.trace(), [world.crashes, archive.len(), rated, champions])
}

#[test]
fn nothing_shown_is_lost_and_no_rating_is_applied_twice() {
    let steps = super::steps(2 * STEPS_PER_SEED);
    let mut totals = [0; 4];
    for seed in 0..steps.div_ceil(STEPS_PER_SEED) {
        let (_, counts) = simulate(seed as u64, STEPS_PER_SEED);
        totals.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
    }
    println!("crashes, games, rated games, champions: {totals:?}");
    assert!(totals.iter().all(|&total| total >= 5), "too little happened: {totals:?}");
}

#[test]
fn one_seed_gives_one_trace() {
    let traces = [7, 7, 8].map(|seed| simulate(seed, 3000).0);
    assert_eq!(BTreeSet::from(traces).len(), 2);
    assert_eq!(traces[0], traces[1]);
}
