//! Tests of the whole server but its sockets.

mod across_nodes;
mod bus;
mod cluster;
mod failures;
mod harness;
mod imports;
mod scenarios;
mod schema;
mod simulation;
