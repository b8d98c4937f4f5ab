//! The real engine under a fake clock, disk and network that misbehave: on a lone server, and in a cluster.
//!
//! `SIMULATION_STEPS=10000000 cargo test --release simulation` makes a long run.

mod client;
mod cluster;
mod lone;
mod shown;

fn steps(by_default: usize) -> usize {
    std::env::var("SIMULATION_STEPS").map_or(by_default, |it| it.parse().unwrap())
}
