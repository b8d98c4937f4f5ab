//! The contract with its types erased, so that the engine can hold any game without naming it.

use std::any::Any;
use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value as Json;
use serde_json::value::RawValue;

use super::{
    About, Audience, BotRng, Chance, Forfeit, Occupant, Options, ParsedMove, Reader, Seat, Setup,
    Status, Survivors, Typist, Variant,
};
use crate::command::{Level, Lexer, Setting, Words};
use crate::text::{Lang, ObjectWriter, Phrase, Translated};

const USUAL_SEATS: usize = 4;

/// One of the games in the registry.
#[derive(Clone, Copy)]
pub struct GameKind(pub(in crate::games) &'static dyn Factory);

pub(in crate::games) trait Factory: Sync {
    fn about(&self) -> &'static About;
    fn seats(&self) -> RangeInclusive<usize>;
    fn rules_version(&self) -> u32;
    fn imply(&self, options: &mut Options);
    fn name_words(&self) -> &'static Words;
    fn pieces(&self, lang: Lang) -> Json;
    fn move_words(&self) -> &'static [Words];
    fn parse(&self, line: Lexer) -> ParsedMove<AnyMove>;
    fn start(
        &self,
        options: &Options,
        setup: &Setup,
        chance: Chance,
    ) -> (Box<dyn Match>, Vec<Emitted>);
    fn load(&self, state: Json, chance: Chance) -> serde_json::Result<Box<dyn Match>>;
    fn decode_event(&self, fields: &str) -> serde_json::Result<Box<dyn AnyEvent>>;
    fn decode_move(&self, play: &str) -> serde_json::Result<AnyMove>;
    fn decode_seat_view(&self, view: &str) -> serde_json::Result<Box<dyn SeatView>>;
}

/// A game in progress.
pub trait Match {
    fn act(&mut self, play: &AnyMove) -> Result<Vec<Emitted>, IllegalMove>;
    fn forfeit(&mut self, seat: Seat, cause: Forfeit) -> Vec<Emitted>;
    fn next_round(&mut self) -> Vec<Emitted>;
    fn survivors(&self) -> &Survivors;
    fn characters(&self) -> Vec<usize>;
    fn status(&self) -> Status;
    fn seat_view(&self, viewer: Option<Seat>) -> Rc<dyn SeatView>;
    fn saved(&self) -> Saved<Box<RawValue>>;
}

/// The hard bot's work on one move. It holds one seat's view, and can run on any thread.
pub type BotTask = Box<dyn FnOnce() -> Advice + Send>;

#[derive(Serialize, Deserialize)]
pub struct Advice {
    pub play: AnyMove,
    /// The move with its reason.
    pub line: Translated,
}

/// A game in progress, as it is stored.
#[derive(Serialize, Deserialize)]
pub struct Saved<State> {
    pub(super) game: GameKind,
    pub(super) state: State,
    pub(super) chance: Chance,
}

/// What one seat sees at one moment, with its legal moves if it must decide.
pub trait SeatView {
    fn game(&self) -> GameKind;
    /// The view with the legal moves.
    fn encode(&self) -> Box<RawValue>;
    fn view(&self) -> Box<RawValue>;
    /// Adds the fields `legal` and `view`. Every move makes a prompt, so it is written in place.
    fn write_prompt(&self, prompt: &mut ObjectWriter);
    fn describe(&self, reader: &Reader) -> String;
    fn panel(&self, name: &str, reader: &Reader) -> String;
    fn ask(&self, reader: &Reader) -> String;
    fn parse_in_context(&self, line: Lexer, typist: &Typist) -> Option<ParsedMove<AnyMove>>;
    fn parse_stray(&self, line: Lexer) -> Option<ParsedMove<AnyMove>>;
    /// A row of the prompt's menu, typed back in any language or picked by its place.
    fn menu_choice(&self, line: Lexer, occupants: &[Occupant]) -> Option<ParsedMove<AnyMove>>;
    fn allows(&self, play: &AnyMove) -> bool;
    fn suggest(&self, tried: Option<&AnyMove>) -> Option<Translated>;
    /// Each move of the prompt's menu, with its row less the key that begins it.
    fn menu(&self, reader: &Reader) -> Vec<(String, String)>;
    /// Each legal move as someone would type it, and its spelling for programs.
    fn captions(&self, lang: Lang) -> Vec<(String, String)>;
    /// `hard` has no quick move of its own, and falls back to `normal`.
    fn quick_move(&self, level: Level, rng: &mut BotRng) -> AnyMove;
    fn bot_task(&self, seed: u64) -> BotTask;
}

pub trait AnyEvent {
    fn game(&self) -> GameKind;
    /// A JSON object, made once for all its readers and the log.
    fn fields(&self) -> &str;
    fn narrate(&self, reader: &Reader) -> String;
    fn is_redundant(&self, audience: Audience) -> bool;
}

/// Why the rules refused a move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct IllegalMove(pub Translated);

/// Displays as its spelling in `legal`.
#[derive(Clone)]
pub struct AnyMove {
    pub game: GameKind,
    pub(super) play: Arc<dyn Move>,
}

pub(super) trait Move: Any + Display + Send + Sync {
    fn encode(&self) -> Box<RawValue>;
}

pub struct Emitted {
    pub audience: Audience,
    pub event: Rc<dyn AnyEvent>,
}

impl GameKind {
    pub fn name(self) -> &'static str {
        self.0.name_words().get(Lang::En)
    }

    pub fn about(self) -> &'static About {
        self.0.about()
    }

    pub fn seats(self) -> RangeInclusive<usize> {
        self.0.seats()
    }

    /// The size of a table that has no `seats` option.
    pub fn usual_seats(self) -> usize {
        USUAL_SEATS.min(*self.seats().end())
    }

    /// With every default that the game's own options have written out.
    pub fn effective(self, options: &Options) -> Options {
        let mut options = options.clone().with_defaults(self.about().options);
        self.0.imply(&mut options);
        options
    }

    pub fn variant(self, options: &Options) -> Option<&'static Variant> {
        self.about().variants.iter().find(|variant| options.has(variant.setting))
    }

    pub fn title(self, options: &Options) -> Phrase {
        self.variant(options).map_or(self.about().title, |variant| variant.title)
    }

    pub fn pieces(self, lang: Lang) -> Json {
        self.0.pieces(lang)
    }

    pub fn rules_version(self) -> u32 {
        self.0.rules_version()
    }

    /// `typed`, after those that make sure that the game ends.
    pub fn bounded(self, typed: &[Setting]) -> Vec<Setting> {
        let own = self
            .about()
            .bounded
            .iter()
            .map(|&(key, value)| Setting { key: key.into(), value: value.into() });
        own.chain(typed.iter().cloned()).collect()
    }

    pub fn parse(self, line: Lexer) -> ParsedMove<AnyMove> {
        self.0.parse(line)
    }

    pub fn start(
        self,
        options: &Options,
        setup: &Setup,
        chance: Chance,
    ) -> (Box<dyn Match>, Vec<Emitted>) {
        self.0.start(options, setup, chance)
    }

    /// An event as it was logged.
    pub fn event(self, fields: &Json) -> Option<Box<dyn AnyEvent>> {
        self.0.decode_event(&fields.to_string()).ok()
    }

    /// A game in the given state, with a fixed secret.
    #[cfg(test)]
    pub fn rigged(self, state: Json) -> Box<dyn Match> {
        let secret = serde_json::from_value("00".repeat(32).into()).unwrap();
        self.0.load(state, Chance::new(secret, [])).unwrap()
    }
}

impl PartialEq for GameKind {
    fn eq(&self, other: &GameKind) -> bool {
        self.name() == other.name()
    }
}

impl fmt::Debug for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Serialize for GameKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl dyn AnyEvent {
    pub fn to_json(&self) -> Json {
        serde_json::from_str(self.fields()).expect("it was made as JSON")
    }
}

impl AnyMove {
    pub fn is_challenge(&self) -> bool {
        matches!(self.to_string().as_str(), "challenge" | "double")
    }
}

impl Display for AnyMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.play.fmt(f)
    }
}
