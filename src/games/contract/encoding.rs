//! How the erased values are written down: each beside the name of the game that can read it back.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};
use serde_json::value::RawValue;

use super::erased::Saved;
use super::{AnyEvent, AnyMove, GameKind, Match, SeatView};

impl Serialize for dyn Match {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.saved().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Box<dyn Match> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Saved { game, state, chance } = Saved::deserialize(deserializer)?;
        game.0.load(state, chance).map_err(D::Error::custom)
    }
}

impl Serialize for AnyMove {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.game, self.play.encode()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for AnyMove {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (game, value) = <(GameKind, Box<RawValue>)>::deserialize(deserializer)?;
        game.0.decode_move(value.get()).map_err(D::Error::custom)
    }
}

impl Serialize for dyn AnyEvent {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields: &RawValue = serde_json::from_str(self.fields()).map_err(ser::Error::custom)?;
        (self.game(), fields).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Box<dyn AnyEvent> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (game, value) = <(GameKind, Box<RawValue>)>::deserialize(deserializer)?;
        game.0.decode_event(value.get()).map_err(D::Error::custom)
    }
}

impl Serialize for dyn SeatView {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.game(), self.encode()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Box<dyn SeatView> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (game, value) = <(GameKind, Box<RawValue>)>::deserialize(deserializer)?;
        game.0.decode_seat_view(value.get()).map_err(D::Error::custom)
    }
}
