//! Richman: walk a ring of land, build on it, and bankrupt the others with tolls.

mod board;
mod bot;
mod events;
mod grammar;
mod landing;
mod moves;
mod options;
mod position;
mod practice;
mod rules;
#[cfg(test)]
mod tests;
mod text;
mod view;

pub use rules::Richman;
