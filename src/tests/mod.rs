//! Tests of the whole server but its sockets.

mod bus;
mod harness;
mod imports;
mod scenarios;
mod simulation;
