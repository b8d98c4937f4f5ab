//! Three nodes that pause, die and stop at any point, on a bus that delays, drops, repeats and cuts.
//!
//! The fake database fails the run if a node writes to a table that is not its own.

use std::collections::BTreeSet;
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::client::{CLIENTS, Client};
use super::shown::{Shown, check_ratings};
use crate::limits::Limits;
use crate::tests::cluster::{Cluster, MachineState};
use crate::tests::harness::archive;
use crate::wire::Dialect;

const NODES: usize = 3;
const STEPS_PER_SEED: usize = 50_000;
const STEP: Duration = Duration::from_millis(6);

struct World {
    cluster: Cluster,
    rng: ChaCha8Rng,
    clients: [Client; CLIENTS],
    /// Which machine each client is on.
    places: [usize; CLIENTS],
    /// From one machine to another.
    cut: Option<(usize, usize)>,
    shown: Shown,
    deaths: usize,
}

impl World {
    fn step(&mut self, is_calm: bool) {
        self.cluster.let_pass(STEP);
        let at = self.rng.random_range(0..NODES);
        if !is_calm {
            self.cause_fault(at);
        }
        if is_calm || self.rng.random_ratio(1, 250) {
            self.mend_something(at);
        }
        if self.cluster.is_running(at) {
            self.cluster.work(at);
            self.cluster.advance_commit(at);
            self.cluster.send_packets(at);
        }
        while !self.cluster.packets.is_empty() && self.rng.random_ratio(2, 3) {
            self.carry_packet(is_calm);
        }
        let client = self.rng.random_range(0..CLIENTS);
        self.act(client, is_calm);
    }

    fn cause_fault(&mut self, at: usize) {
        let (cluster, client) = (&mut self.cluster, self.rng.random_range(0..CLIENTS));
        match self.rng.random_range(0..20_000) {
            0..2 => cluster.machines[at].state = MachineState::Dead,
            2..6 if cluster.is_running(at) => cluster.machines[at].state = MachineState::Paused,
            6 if cluster.is_running(at) && !cluster.is_database_down => cluster.terminate(at),
            7 => cluster.is_bus_down = true,
            8 => cluster.is_database_down = true,
            9..12 => self.cut = Some((at, self.rng.random_range(0..NODES))),
            12..25 => self.hang_up(client),
            // The old connection is left open, as when someone picks up another device.
            25..40 => self.clients[client].conn = None,
            40..80 => self.clients[client].repeat_last_move(),
            _ => {}
        }
    }

    fn mend_something(&mut self, at: usize) {
        let cluster = &mut self.cluster;
        match (self.rng.random_range(0..4), cluster.machines[at].state) {
            (0, _) => (cluster.is_bus_down, self.cut) = (false, None),
            (1, _) => cluster.is_database_down = false,
            (_, MachineState::Paused) => cluster.machines[at].state = MachineState::Running,
            (_, MachineState::Dead | MachineState::Exited) if !cluster.is_database_down => {
                cluster.machines[at] = cluster.new_machine();
                self.deaths += 1;
                for (client, _) in self.clients.iter_mut().zip(self.places).filter(|it| it.1 == at)
                {
                    client.conn = None;
                }
            }
            _ => {}
        }
    }

    fn carry_packet(&mut self, is_calm: bool) {
        let packets = &mut self.cluster.packets;
        let is_unlucky = |rng: &mut ChaCha8Rng| !is_calm && rng.random_ratio(1, 150);
        let index =
            if is_unlucky(&mut self.rng) { self.rng.random_range(0..packets.len()) } else { 0 };
        let (from, to, packet) = packets.remove(index);
        let ids = |(from, to): (usize, usize)| {
            (self.cluster.machines[from].id, self.cluster.machines[to].id)
        };
        if self.cut.map(ids) == Some((from, to)) || is_unlucky(&mut self.rng) {
            return;
        }
        // A paused machine's buffers hold only so much.
        let waits = !self.cluster.deliver(to, packet.clone()) && self.rng.random_ratio(9, 10);
        if waits || is_unlucky(&mut self.rng) {
            self.cluster.packets.push((from, to, packet));
        }
    }

    fn hang_up(&mut self, client: usize) {
        let at = self.places[client];
        if let Some(conn) = self.clients[client].conn.take().filter(|_| self.cluster.is_running(at))
        {
            let (node, now) = self.cluster.node(at);
            node.disconnect(conn, now);
        }
    }

    fn act(&mut self, client: usize, is_calm: bool) {
        let (cluster, at) = (&mut self.cluster, self.places[client]);
        if self.clients[client].conn.is_none() {
            self.places[client] = self.rng.random_range(0..NODES);
            if cluster.is_running(self.places[client]) {
                let conn = cluster.connect(self.places[client], Dialect::Main).conn;
                self.clients[client].come_back(conn, &mut self.rng);
            }
            return;
        }
        let must_hang_up = match cluster.machines[at].state {
            MachineState::Paused => false,
            MachineState::Dead => true,
            MachineState::Running | MachineState::Exited => {
                self.clients[client].act(cluster.node(at), &mut self.shown, &mut self.rng, is_calm)
            }
        };
        if must_hang_up {
            self.hang_up(client);
        }
    }

    fn is_at_rest(&self) -> bool {
        self.cluster.database.data().tables.is_empty()
            && (0..NODES).all(|at| self.cluster.is_running(at))
            && self.clients.iter().all(|it| it.conn.is_some() && it.unanswered.is_empty())
    }
}

/// Returns the trace, and how many deaths, games, rated games and champions there were.
fn simulate(seed: u64, steps: usize) -> (u64, [usize; 4]) {
    let max_per_address =
        if seed.is_multiple_of(2) { Limits::default().max_per_address } else { 0 };
    let mut world = World {
        cluster: Cluster::new(NODES, seed, Limits { max_per_address, ..Limits::default() }),
        rng: ChaCha8Rng::seed_from_u64(seed),
        clients: Client::all(),
        places: [0; CLIENTS],
        cut: None,
        shown: Shown::default(),
        deaths: 0,
    };
    (0..steps).for_each(|_| world.step(false));
    let mut calm_steps = 0..1_000_000;
    while !world.is_at_rest() {
        let waiting = || world.clients.iter().map(|it| &it.unanswered).collect::<Vec<_>>();
        assert!(calm_steps.next().is_some(), "a table or a line never finished: {:?}", waiting());
        world.step(true);
    }
    let World { cluster, shown, .. } = &mut world;
    (cluster.is_bus_down, cluster.is_database_down) = (false, false);
    cluster.wait(7.0);
    let archive = archive(&mut cluster.database.data().archive);
    shown.check(&archive);
    cluster.machines[0] = cluster.new_machine();
    let asker = cluster.visitor(0);
    let rated =
        check_ratings(&archive, |name| cluster.ok(&asker, &format!("stats {name}")).remove(0));
    let champions = shown.check_tournaments(&archive, |line| cluster.ok(&asker, &line).remove(0));
    (world.shown.trace(), [world.deaths, archive.len(), rated, champions])
}

#[test]
fn nothing_shown_is_lost_or_leaked_and_every_line_has_one_reply() {
    let mut totals = [0; 4];
    for seed in 0..super::steps(4 * STEPS_PER_SEED).div_ceil(STEPS_PER_SEED) {
        println!("seed {seed}");
        let (_, counts) = simulate(seed as u64, STEPS_PER_SEED);
        totals.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
    }
    println!("deaths, games, rated games, champions: {totals:?}");
    assert!(totals.iter().all(|&total| total >= 5), "too little happened: {totals:?}");
}

#[test]
fn one_seed_gives_one_trace() {
    let traces = [7, 7, 8].map(|seed| simulate(seed, 8000).0);
    assert_eq!(BTreeSet::from(traces).len(), 2);
    assert_eq!(traces[0], traces[1]);
}
