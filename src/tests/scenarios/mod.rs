//! What players see and do, on the fake clock.

mod accounts;
mod bots;
mod bytes;
mod chaos;
mod charsets;
mod clocks;
mod crowds;
mod duel_wire;
mod evening;
mod faults;
mod formats;
mod limits;
mod lobby;
mod players;
mod properties;
mod records;
mod remote;
mod restarts;
mod richman;
mod screens;
mod slips;
mod stage;
mod tables;
mod telnet;
mod typing;
mod variants;
