//! What `/metrics` shows. No label holds a name or a room.

use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use crate::cluster::Counts;
use crate::engine::{Refusal, Status};

type Label = [(&'static str, &'static str); 1];

pub struct Metrics {
    pub refusals: Family<Label, Counter>,
    pub turned_away: Counter,
    pub dropped_readers: Counter,
    pub bot_tasks_skipped: Counter,
    pub disk_free: Gauge,
    pub loop_lag: Histogram,
    pub commits: Histogram,
}

impl Default for Metrics {
    fn default() -> Self {
        let seconds = || Histogram::new(exponential_buckets(0.00025, 2.0, 14));
        // An alert on an increase would miss the first fault, if the series began with it.
        let refusals = Family::<Label, Counter>::default();
        refusals.get_or_create(&[("code", Refusal::Fault.code())]).inc_by(0);
        Metrics {
            refusals,
            turned_away: Counter::default(),
            dropped_readers: Counter::default(),
            bot_tasks_skipped: Counter::default(),
            disk_free: Gauge::default(),
            loop_lag: seconds(),
            commits: seconds(),
        }
    }
}

impl Metrics {
    pub fn render(&self, status: &Status, turns_waiting: usize, cluster: Option<Counts>) -> String {
        let tables = Family::<Label, Gauge>::default();
        for &(game, count) in &status.tables {
            tables.get_or_create(&[("game", game.name())]).set(count as i64);
        }
        let mut all = Registry::with_prefix("tavern");
        all.register("connections", "Players connected", ConstGauge::new(status.connected as i64));
        all.register("tables", "Tables, waiting or playing", tables);
        all.register("moves", "Moves sent and accepted", ConstCounter::new(status.moves));
        all.register("refusals", "Lines refused", self.refusals.clone());
        all.register(
            "turned_away",
            "Connections over a limit, or banned",
            self.turned_away.clone(),
        );
        all.register("dropped_readers", "Readers that fell behind", self.dropped_readers.clone());
        all.register(
            "thoughts_skipped",
            "Hard bots' moves left to normal",
            self.bot_tasks_skipped.clone(),
        );
        all.register(
            "turns_waiting",
            "Connections and tables that wait for the loop or for their share of the disk",
            ConstGauge::new(turns_waiting as i64),
        );
        all.register("disk_free_bytes", "Free space for the data", self.disk_free.clone());
        all.register(
            "disk_low",
            "1 while new games are refused for lack of space",
            ConstGauge::new(i64::from(status.is_disk_low)),
        );
        all.register("loop_lag_seconds", "How late the game loop wakes", self.loop_lag.clone());
        all.register("commit_seconds", "How long a commit takes", self.commits.clone());
        if let Some(counts) = cluster {
            register_cluster(counts, &mut all);
        }
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &all)
            .expect("a string takes anything");
        text
    }
}

fn register_cluster(counts: Counts, all: &mut Registry) {
    for (name, help, value) in [
        ("leases", "Nodes that hold a lease, this one included", counts.nodes as i64),
        ("nodes_out_of_reach", "Those that this one cannot reach", counts.out_of_reach as i64),
        ("tables_orphaned", "Tables that wait to be adopted", counts.orphans as i64),
        (
            "unacknowledged_bytes",
            "Letters that other nodes may lack",
            counts.unacknowledged_bytes as i64,
        ),
    ] {
        all.register(name, help, ConstGauge::new(value));
    }
    for (name, help, value) in [
        ("lease_renewals", "Roll calls, each of which renews the lease", counts.roll_calls),
        ("leases_lost", "Other nodes that have died or left", counts.nodes_lost),
        ("adoptions", "Tables adopted from them", counts.adoptions),
        ("forwarded_requests", "Requests sent to other nodes", counts.requests_sent),
        ("received_requests", "Requests from other nodes", counts.requests_received),
        ("resends", "Times that packets were sent again", counts.resends),
    ] {
        all.register(name, help, ConstCounter::new(value));
    }
}
