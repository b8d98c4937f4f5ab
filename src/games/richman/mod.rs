//! Richman: walk a ring of land, build on it, and bankrupt the others with tolls.

mod board;
mod bot;
mod changes;
mod choices;
mod events;
mod grammar;
mod landing;
mod moves;
mod options;
mod practice;
mod rules;
#[cfg(test)]
mod tests;
mod text;
mod view;
mod words;

pub use rules::Richman;
