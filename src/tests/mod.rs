//! Tests of the whole server but its sockets.

mod harness;
mod scenarios;
mod simulation;
