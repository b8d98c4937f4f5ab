//! Richman: walk a ring of land, build on it, and bankrupt the others with tolls.

mod board;
mod bot;
mod events;
mod hard;
mod landing;
mod moves;
mod practice;
mod rules;
#[cfg(test)]
mod tests;
mod text;
mod view;

pub use rules::Richman;
