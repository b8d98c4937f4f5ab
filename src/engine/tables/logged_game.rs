//! A game with its log. Nothing reaches the rules without being logged.

use serde::{Deserialize, Serialize};

use crate::games::{AnyMove, Emitted, Entry, Forfeit, IllegalMove, Log, Match, Seat};

#[derive(Serialize, Deserialize)]
pub struct LoggedGame {
    game: Box<dyn Match>,
    /// It runs none of the game's code, so it can be used after that has panicked.
    pub log: Log,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mover {
    Person,
    HouseBot,
}

impl LoggedGame {
    pub fn new(game: Box<dyn Match>, opening: &[Emitted]) -> Self {
        let mut log = Log::default();
        log.note(None, opening);
        LoggedGame { game, log }
    }

    pub fn state(&self) -> &dyn Match {
        self.game.as_ref()
    }

    /// `seat` is the one that must decide.
    pub fn act(
        &mut self,
        seat: Option<Seat>,
        play: &AnyMove,
        mover: Mover,
    ) -> Result<Vec<Emitted>, IllegalMove> {
        let events = self.game.act(play)?;
        let bot = mover == Mover::HouseBot;
        self.log
            .note(seat.map(|seat| Entry::Move { seat, spelled: play.to_string(), bot }), &events);
        Ok(events)
    }

    pub fn next_round(&mut self) -> Vec<Emitted> {
        let events = self.game.next_round();
        self.log.note(Some(Entry::NextRound), &events);
        events
    }

    pub fn forfeit(&mut self, seat: Seat, cause: Forfeit) -> Vec<Emitted> {
        let events = self.game.forfeit(seat, cause);
        self.log.note(Some(Entry::Forfeit { seat, cause }), &events);
        events
    }
}
