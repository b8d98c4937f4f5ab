//! The contract with its types erased, so that the engine can hold any game without naming it.

use std::any::Any;
use std::fmt::{self, Display, Write};
use std::marker::PhantomData;
use std::ops::RangeInclusive;
use std::rc::Rc;

use rand::SeedableRng;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value as Json;
use serde_json::value::RawValue;

use super::contract::{About, Game, Step};
use super::seat::Survivors;
use super::{Audience, BotRng, Chance, Forfeit, Parsed, REGISTRY, Reader, Seat, Setup, Status};
use crate::command::{GameWords, Level, Lexer, Setting, Words};
use crate::text::Lang;

const TEXT_KEYS: &str = "every map in a game has text for keys";

/// One of the games in the registry.
#[derive(Clone, Copy)]
pub struct Kind(&'static dyn Factory);

/// A game in progress.
pub trait Match {
    fn act(&mut self, play: &AnyMove) -> Result<Vec<Told>, Rc<dyn Explain>>;
    fn forfeit(&mut self, seat: Seat, cause: Forfeit) -> Vec<Told>;
    fn next_round(&mut self) -> Vec<Told>;
    fn survivors(&self) -> &Survivors;
    fn characters(&self) -> Vec<usize>;
    fn status(&self) -> Status;
    fn sight(&self, viewer: Option<Seat>) -> Rc<dyn Sight>;
    fn saved(&self) -> Saved<Box<RawValue>>;
}

/// The hard bot's work on one move. It holds one seat's view, and can run on any thread.
pub type Thought = Box<dyn FnOnce() -> Advice + Send>;

pub struct Advice {
    pub play: AnyMove,
    /// The move with its reason.
    pub line: Box<dyn Fn(Lang) -> String + Send>,
}

/// A game in progress, as it is stored.
#[derive(Serialize, Deserialize)]
pub struct Saved<State> {
    game: Kind,
    state: State,
    chance: Chance,
}

/// What one seat sees at one moment, with its legal moves if it must decide.
pub trait Sight {
    fn view(&self) -> Box<RawValue>;
    /// Appends the fields `legal` and `view`. Every move makes a prompt, so it is written in place.
    fn write_prompt(&self, out: &mut Vec<u8>);
    fn describe(&self, reader: &Reader) -> String;
    fn panel(&self, name: &str, reader: &Reader) -> String;
    fn ask(&self, reader: &Reader) -> String;
    fn answer_in_context(&self, line: Lexer, is_stray: bool) -> Option<AnyMove>;
    fn example(&self, lang: Lang) -> Option<String>;
    /// Each legal move's caption and spelling.
    fn buttons(&self, lang: Lang) -> Vec<(String, String)>;
    /// `hard` has no quick move of its own, and falls back to `normal`.
    fn quick_move(&self, level: Level, rng: &mut BotRng) -> AnyMove;
    fn thought(&self, seed: u64) -> Thought;
}

pub trait AnyEvent {
    /// A JSON object, made once for all its readers and the log.
    fn fields(&self) -> &str;
    fn narrate(&self, reader: &Reader) -> String;
    fn is_redundant(&self, audience: Audience) -> bool;
}

/// Why the rules refused a move.
pub trait Explain {
    fn explain(&self, lang: Lang) -> String;
}

/// Displays as its spelling in `legal`.
pub struct AnyMove(Box<dyn Move>);

trait Move: Any + Display + Send {}
impl<M: Any + Display + Send> Move for M {}

pub struct Told {
    pub audience: Audience,
    pub event: Rc<dyn AnyEvent>,
}

impl Kind {
    pub(super) const fn of<G: Game>() -> Kind {
        Kind(&Of::<G>(PhantomData))
    }

    /// The game that examples name.
    pub fn first() -> Kind {
        REGISTRY[0]
    }

    pub fn name(self) -> &'static str {
        self.name_words().get(Lang::En)
    }

    pub fn about(self) -> &'static About {
        self.0.about()
    }

    pub fn seats(self) -> RangeInclusive<usize> {
        self.0.seats()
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

    pub fn parse(self, line: Lexer) -> Parsed<AnyMove> {
        self.0.parse(line)
    }

    pub fn start(self, setup: &Setup, chance: Chance) -> (Box<dyn Match>, Vec<Told>) {
        self.0.start(setup, chance)
    }

    /// An event as it was logged.
    pub fn event(self, fields: &Json) -> Option<Rc<dyn AnyEvent>> {
        self.0.event(fields)
    }

    /// A game in the given state, with a fixed secret.
    #[cfg(test)]
    pub fn rigged(self, state: Json) -> Box<dyn Match> {
        let secret = serde_json::from_value("00".repeat(32).into()).unwrap();
        self.0.load(state, Chance::new(secret, [])).unwrap()
    }
}

impl GameWords for Kind {
    fn all() -> &'static [Kind] {
        REGISTRY
    }

    fn name_words(self) -> &'static Words {
        self.0.name_words()
    }

    fn move_words(self) -> &'static [Words] {
        self.0.move_words()
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Kind) -> bool {
        self.name() == other.name()
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Serialize for Kind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Kind {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Kind, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

impl std::str::FromStr for Kind {
    type Err = String;

    fn from_str(name: &str) -> Result<Kind, String> {
        let found = REGISTRY.iter().find(|game| game.name() == name);
        found.copied().ok_or_else(|| format!("the games are {REGISTRY:?}"))
    }
}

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

impl dyn AnyEvent {
    pub fn to_json(&self) -> Json {
        serde_json::from_str(self.fields()).expect("it was made as JSON")
    }
}

impl Display for AnyMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

trait Factory: Sync {
    fn about(&self) -> &'static About;
    fn seats(&self) -> RangeInclusive<usize>;
    fn name_words(&self) -> &'static Words;
    fn move_words(&self) -> &'static [Words];
    fn parse(&self, line: Lexer) -> Parsed<AnyMove>;
    fn start(&self, setup: &Setup, chance: Chance) -> (Box<dyn Match>, Vec<Told>);
    fn load(&self, state: Json, chance: Chance) -> serde_json::Result<Box<dyn Match>>;
    fn event(&self, fields: &Json) -> Option<Rc<dyn AnyEvent>>;
}

struct Of<G>(PhantomData<fn() -> G>);

impl<G: Game> Factory for Of<G> {
    fn about(&self) -> &'static About {
        const { &G::ABOUT }
    }

    fn seats(&self) -> RangeInclusive<usize> {
        G::SEATS
    }

    fn name_words(&self) -> &'static Words {
        const { &G::NAME }
    }

    fn move_words(&self) -> &'static [Words] {
        G::MOVE_WORDS
    }

    fn parse(&self, line: Lexer) -> Parsed<AnyMove> {
        match G::parse(line) {
            Parsed::Move(play) => Parsed::Move(AnyMove(Box::new(play))),
            Parsed::Directive(play) => Parsed::Directive(AnyMove(Box::new(play))),
            Parsed::Show(panel) => Parsed::Show(panel),
            Parsed::Malformed(why) => Parsed::Malformed(why),
            Parsed::Foreign => Parsed::Foreign,
        }
    }

    fn start(&self, setup: &Setup, mut chance: Chance) -> (Box<dyn Match>, Vec<Told>) {
        let (game, told) = step::<G, _>(&mut chance, |step| G::start(setup, step));
        (Box::new(Running { game, chance }), told)
    }

    fn load(&self, state: Json, chance: Chance) -> serde_json::Result<Box<dyn Match>> {
        Ok(Box::new(Running::<G> { game: serde_json::from_value(state)?, chance }))
    }

    fn event(&self, fields: &Json) -> Option<Rc<dyn AnyEvent>> {
        Some(EventOf::<G>::erased(G::Event::deserialize(fields).ok()?))
    }
}

struct Running<G> {
    game: G,
    chance: Chance,
}

fn step<G: Game, T>(
    chance: &mut Chance,
    run: impl FnOnce(&mut Step<G::Event>) -> T,
) -> (T, Vec<Told>) {
    let mut step = Step::new(chance.draws());
    let result = run(&mut step);
    let told = |(audience, event)| Told { audience, event: EventOf::<G>::erased(event) };
    (result, step.events.into_iter().map(told).collect())
}

impl<G: Game> Match for Running<G> {
    fn act(&mut self, play: &AnyMove) -> Result<Vec<Told>, Rc<dyn Explain>> {
        let play: &dyn Any = play.0.as_ref();
        let play = play.downcast_ref().expect("a table parses moves with its own game's grammar");
        match step::<G, _>(&mut self.chance, |step| self.game.act(play, step)) {
            (Ok(()), told) => Ok(told),
            (Err(illegal), _) => Err(Rc::new(IllegalOf::<G>(illegal))),
        }
    }

    fn forfeit(&mut self, seat: Seat, cause: Forfeit) -> Vec<Told> {
        step::<G, _>(&mut self.chance, |step| self.game.forfeit(seat, cause, step)).1
    }

    fn next_round(&mut self) -> Vec<Told> {
        step::<G, _>(&mut self.chance, |step| self.game.next_round(step)).1
    }

    fn survivors(&self) -> &Survivors {
        self.game.survivors()
    }

    fn characters(&self) -> Vec<usize> {
        self.game.characters()
    }

    fn status(&self) -> Status {
        self.game.status()
    }

    fn sight(&self, viewer: Option<Seat>) -> Rc<dyn Sight> {
        let decides =
            matches!(self.status(), Status::Deciding { seat, .. } if Some(seat) == viewer);
        let legal = if decides { self.game.legal() } else { Vec::new() };
        Rc::new(SightOf::<G> { view: self.game.view(viewer), legal })
    }

    fn saved(&self) -> Saved<Box<RawValue>> {
        Saved { game: Kind::of::<G>(), state: raw(&self.game), chance: self.chance.clone() }
    }
}

struct SightOf<G: Game> {
    view: G::View,
    legal: Vec<G::Move>,
}

impl<G: Game> Sight for SightOf<G> {
    fn view(&self) -> Box<RawValue> {
        raw(&self.view)
    }

    fn write_prompt(&self, out: &mut Vec<u8>) {
        let mut fields = String::with_capacity(8 * self.legal.len() + 16);
        for (at, play) in self.legal.iter().enumerate() {
            fields += if at == 0 { r#""legal":[""# } else { r#"",""# };
            let _ = write!(fields, "{play}");
        }
        out.extend_from_slice(fields.as_bytes());
        out.extend_from_slice(br#""],"view":"#);
        serde_json::to_writer(out, &self.view).expect(TEXT_KEYS);
    }

    fn describe(&self, reader: &Reader) -> String {
        G::describe(&self.view, reader)
    }

    fn panel(&self, name: &str, reader: &Reader) -> String {
        G::panel(name, &self.view, reader)
    }

    fn answer_in_context(&self, line: Lexer, is_stray: bool) -> Option<AnyMove> {
        G::answer_in_context(&self.view, line, is_stray).map(|play| AnyMove(Box::new(play)))
    }

    fn ask(&self, reader: &Reader) -> String {
        G::ask(&self.view, &self.legal, reader)
    }

    fn example(&self, lang: Lang) -> Option<String> {
        (!self.legal.is_empty()).then(|| G::example(&self.view, &self.legal, lang))
    }

    fn buttons(&self, lang: Lang) -> Vec<(String, String)> {
        self.legal.iter().map(|play| (G::caption(play, lang), play.to_string())).collect()
    }

    fn quick_move(&self, level: Level, rng: &mut BotRng) -> AnyMove {
        let choose = if level == Level::Easy { G::easy } else { G::normal };
        AnyMove(Box::new(choose(&self.view, &self.legal, rng)))
    }

    fn thought(&self, seed: u64) -> Thought {
        let (view, legal) = (self.view.clone(), self.legal.clone());
        Box::new(move || {
            let (play, reason) = G::hard(&view, &legal, &mut BotRng::seed_from_u64(seed));
            Advice {
                play: AnyMove(Box::new(play.clone())),
                line: Box::new(move |lang| G::advise(&play, &reason, lang)),
            }
        })
    }
}

struct EventOf<G: Game>(G::Event, String);

impl<G: Game> EventOf<G> {
    fn erased(event: G::Event) -> Rc<dyn AnyEvent> {
        let fields = serde_json::to_string(&event).expect(TEXT_KEYS);
        Rc::new(Self(event, fields))
    }
}

impl<G: Game> AnyEvent for EventOf<G> {
    fn fields(&self) -> &str {
        &self.1
    }

    fn narrate(&self, reader: &Reader) -> String {
        G::narrate(&self.0, reader)
    }

    fn is_redundant(&self, audience: Audience) -> bool {
        G::is_redundant(&self.0, audience)
    }
}

struct IllegalOf<G: Game>(G::Illegal);

impl<G: Game> Explain for IllegalOf<G> {
    fn explain(&self, lang: Lang) -> String {
        G::explain(&self.0, lang)
    }
}

fn raw(value: &impl Serialize) -> Box<RawValue> {
    serde_json::value::to_raw_value(value).expect(TEXT_KEYS)
}
