//! Every game that the server offers.

use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::contract::{GameKind, ParsedMove, table_options};
use super::{cards, dice, duel, richman};
use crate::command::{self, GameWords, Lexer, OptionShape, Words};

/// In the order of the menu.
static REGISTRY: &[GameKind] = &[
    GameKind::of::<dice::Dice>(),
    GameKind::of::<cards::Cards>(),
    GameKind::of::<richman::Richman>(),
    GameKind::of::<duel::Duel>(),
];

/// Whether the line is a command, or a move of some game.
pub fn is_understood(line: &str) -> bool {
    command::parse::<GameKind>(line).is_ok() || is_some_move(Lexer::new(line))
}

/// This line belongs to no table, so a grammar that panics at it has merely not understood it.
pub fn is_some_move(line: Lexer) -> bool {
    GameKind::all().iter().any(|game| {
        let parsed = catch_unwind(AssertUnwindSafe(|| game.parse(line)));
        matches!(parsed, Ok(ParsedMove::Move(_) | ParsedMove::Directive(_) | ParsedMove::Show(_)))
    })
}

impl GameKind {
    /// The game that examples name.
    pub fn first() -> GameKind {
        REGISTRY[0]
    }
}

impl GameWords for GameKind {
    fn all() -> &'static [GameKind] {
        REGISTRY
    }

    fn name_words(self) -> &'static Words {
        self.0.name_words()
    }

    fn move_words(self) -> &'static [Words] {
        self.0.move_words()
    }

    fn option_words() -> impl Iterator<Item = (Words, OptionShape)> {
        let specs = REGISTRY
            .iter()
            .flat_map(|game| game.about().options)
            .chain(table_options::COMMON)
            .chain(&table_options::SEATS[..1]);
        specs.map(|spec| (spec.key, spec.shape()))
    }
}

impl<'de> Deserialize<'de> for GameKind {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<GameKind, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

impl std::str::FromStr for GameKind {
    type Err = String;

    fn from_str(name: &str) -> Result<GameKind, String> {
        #[cfg(test)]
        if name == "faulty" {
            return Ok(GameKind::of::<super::faulty::Faulty>());
        }
        let found = REGISTRY.iter().find(|game| game.name() == name);
        found.copied().ok_or_else(|| format!("the games are {REGISTRY:?}"))
    }
}
