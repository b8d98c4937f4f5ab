//! The erased traits, implemented once for any game that keeps the contract.

use std::any::Any;
use std::cell::RefCell;
use std::fmt::Display;
use std::marker::PhantomData;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;

use rand::SeedableRng;
use serde::Serialize;
use serde_json::Value as Json;
use serde_json::value::RawValue;

use super::erased::{Factory, Move, Saved};
use super::{
    About, Advice, AnyEvent, AnyMove, Audience, BotRng, BotTask, Chance, Emitted, Forfeit, Game,
    GameKind, IllegalMove, Match, Occupant, Options, ParsedMove, Reader, Seat, SeatView, Seats,
    Setup, Status, Step, Survivors, Typist,
};
use crate::command::{Level, Lexer, Words};
use crate::text::{Lang, ObjectWriter, Phrase, Translated, Voice};

const TEXT_KEYS: &str = "every map in a game has text for keys";

impl GameKind {
    pub const fn of<G: Game>() -> GameKind {
        GameKind(&Of::<G>(PhantomData))
    }
}

struct Of<G>(PhantomData<fn() -> G>);

impl<G: Game> Factory for Of<G> {
    fn about(&self) -> &'static About {
        const { &G::ABOUT }
    }

    fn seats(&self) -> RangeInclusive<usize> {
        G::SEATS
    }

    fn rules_version(&self) -> u32 {
        G::VERSION
    }

    fn imply(&self, options: &mut Options) {
        G::imply(options);
    }

    fn name_words(&self) -> &'static Words {
        const { &G::NAME }
    }

    fn pieces(&self, lang: Lang) -> Json {
        G::pieces(lang)
    }

    fn move_words(&self) -> &'static [Words] {
        G::MOVE_WORDS
    }

    fn parse(&self, line: Lexer) -> ParsedMove<AnyMove> {
        erase_parsed::<G>(G::parse(line))
    }

    fn start(
        &self,
        options: &Options,
        setup: &Setup,
        mut chance: Chance,
    ) -> (Box<dyn Match>, Vec<Emitted>) {
        let (game, told) =
            step::<G, _>(&mut chance, |step| G::start(&G::config(options), setup, step));
        (Box::new(Running { game, chance }), told)
    }

    fn load(&self, state: Json, chance: Chance) -> serde_json::Result<Box<dyn Match>> {
        Ok(Box::new(Running::<G> { game: serde_json::from_value(state)?, chance }))
    }

    fn decode_event(&self, fields: &str) -> serde_json::Result<Box<dyn AnyEvent>> {
        Ok(Box::new(EventOf::<G>::new(serde_json::from_str(fields)?)))
    }

    fn decode_move(&self, play: &str) -> serde_json::Result<AnyMove> {
        Ok(erase::<G>(serde_json::from_str(play)?))
    }

    fn decode_seat_view(&self, view: &str) -> serde_json::Result<Box<dyn SeatView>> {
        let (view, legal): (_, Option<_>) = serde_json::from_str(view)?;
        let legal = legal.or_else(|| Some(G::LEGAL_FROM_VIEW?(&view))).unwrap_or_default();
        Ok(Box::new(SeatViewOf::<G> { view, legal }))
    }
}

struct Running<G> {
    game: G,
    chance: Chance,
}

fn step<G: Game, T>(
    chance: &mut Chance,
    run: impl FnOnce(&mut Step<G::Event>) -> T,
) -> (T, Vec<Emitted>) {
    let mut step = Step::new(chance.draws());
    let result = run(&mut step);
    let told = |(audience, event)| Emitted { audience, event: Rc::new(EventOf::<G>::new(event)) };
    (result, step.events.into_iter().map(told).collect())
}

impl<G: Game> Match for Running<G> {
    fn act(&mut self, play: &AnyMove) -> Result<Vec<Emitted>, IllegalMove> {
        let play = typed::<G>(play).expect("a table takes only its own game's moves");
        match step::<G, _>(&mut self.chance, |step| self.game.act(play, step)) {
            (Ok(()), told) => Ok(told),
            (Err(illegal), _) => {
                let instead = match self.game.status() {
                    Status::Deciding { seat, .. } => {
                        suggestion::<G>(&self.game.view(Some(seat)), &self.game.legal(), Some(play))
                    }
                    Status::Intermission => None,
                };
                Err(IllegalMove(
                    Translated::new(|lang| G::explain(&illegal, lang)).suggesting(instead),
                ))
            }
        }
    }

    fn forfeit(&mut self, seat: Seat, cause: Forfeit) -> Vec<Emitted> {
        step::<G, _>(&mut self.chance, |step| self.game.forfeit(seat, cause, step)).1
    }

    fn next_round(&mut self) -> Vec<Emitted> {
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

    fn seat_view(&self, viewer: Option<Seat>) -> Rc<dyn SeatView> {
        let decides =
            matches!(self.status(), Status::Deciding { seat, .. } if Some(seat) == viewer);
        let legal = if decides { self.game.legal() } else { Vec::new() };
        Rc::new(SeatViewOf::<G> { view: self.game.view(viewer), legal })
    }

    fn saved(&self) -> Saved<Box<RawValue>> {
        Saved { game: GameKind::of::<G>(), state: raw(&self.game), chance: self.chance.clone() }
    }
}

struct SeatViewOf<G: Game> {
    view: G::View,
    legal: Vec<G::Move>,
}

impl<G: Game> SeatView for SeatViewOf<G> {
    fn game(&self) -> GameKind {
        GameKind::of::<G>()
    }

    fn encode(&self) -> Box<RawValue> {
        let is_implied = G::LEGAL_FROM_VIEW.is_some() && !self.legal.is_empty();
        raw(&(&self.view, (!is_implied).then_some(&self.legal)))
    }

    fn view(&self) -> Box<RawValue> {
        raw(&self.view)
    }

    fn write_prompt(&self, prompt: &mut ObjectWriter) {
        prompt.words("legal", &self.legal, G::spell);
        prompt.field("view", &self.view);
    }

    fn describe(&self, reader: &Reader) -> String {
        G::describe(&self.view, reader)
    }

    fn panel(&self, name: &str, reader: &Reader) -> String {
        G::panel(name, &self.view, reader)
    }

    fn parse_in_context(&self, line: Lexer, typist: &Typist) -> Option<ParsedMove<AnyMove>> {
        G::parse_in_context(&self.view, line, typist).map(erase_parsed::<G>)
    }

    fn parse_stray(&self, line: Lexer) -> Option<ParsedMove<AnyMove>> {
        G::parse_stray(&self.view, line).map(erase_parsed::<G>)
    }

    fn menu_choice(&self, line: Lexer, occupants: &[Occupant]) -> Option<ParsedMove<AnyMove>> {
        let place = line.whole(Lexer::ordinal);
        Lang::ALL.into_iter().find_map(|lang| {
            let reader = Reader {
                voice: Voice { lang, color: false },
                occupants,
                characters: G::ABOUT.characters,
                you: Seats::default(),
            };
            let is_meant = |at: u32, row: &str| match place {
                Some(place) => place == at || Lexer::new(row).number() == Some(place),
                None => is_typed_back(line, row),
            };
            let rows = (1..).zip(G::menu(&self.view, &self.legal, &reader));
            let mut meant = rows.filter(|(at, (_, row))| is_meant(*at, row));
            let (_, (play, _)) = meant.next()?;
            Some(match meant.next() {
                Some(_) => ParsedMove::Malformed(TWO_ROWS, None),
                None => ParsedMove::Move(erase::<G>(play)),
            })
        })
    }

    fn allows(&self, play: &AnyMove) -> bool {
        typed::<G>(play).is_some_and(|play| self.legal.contains(play))
    }

    fn ask(&self, reader: &Reader) -> String {
        G::ask(&self.view, &self.legal, reader)
    }

    fn suggest(&self, tried: Option<&AnyMove>) -> Option<Translated> {
        suggestion::<G>(&self.view, &self.legal, tried.and_then(typed::<G>))
    }

    fn menu(&self, reader: &Reader) -> Vec<(String, String)> {
        let label = |row: String| {
            row.trim().split_once(' ').map_or("", |(_, label)| label.trim()).to_owned()
        };
        G::menu(&self.view, &self.legal, reader)
            .into_iter()
            .map(|(play, row)| (play.to_string(), label(row)))
            .collect()
    }

    fn captions(&self, lang: Lang) -> Vec<(String, String)> {
        self.legal.iter().map(|play| (G::caption(play, lang), play.to_string())).collect()
    }

    fn quick_move(&self, level: Level, rng: &mut BotRng) -> AnyMove {
        let choose = if level == Level::Easy { G::easy } else { G::normal };
        erase::<G>(choose(&self.view, &self.legal, rng))
    }

    fn bot_task(&self, seed: u64) -> BotTask {
        let (view, legal) = (self.view.clone(), self.legal.clone());
        Box::new(move || {
            let (play, reason) = G::hard(&view, &legal, &mut BotRng::seed_from_u64(seed));
            Advice {
                line: Translated::new(|lang| G::advise(&play, &reason, lang)),
                play: erase::<G>(play),
            }
        })
    }
}

struct EventOf<G: Game> {
    event: G::Event,
    fields: String,
    /// A table may have a thousand spectators, who all read the same narration.
    for_spectators: RefCell<Vec<(Voice, String)>>,
}

impl<G: Game> EventOf<G> {
    fn new(event: G::Event) -> Self {
        let fields = serde_json::to_string(&event).expect(TEXT_KEYS);
        Self { event, fields, for_spectators: RefCell::default() }
    }
}

impl<G: Game> AnyEvent for EventOf<G> {
    fn game(&self) -> GameKind {
        GameKind::of::<G>()
    }

    fn fields(&self) -> &str {
        &self.fields
    }

    fn narrate(&self, reader: &Reader) -> String {
        if reader.you.first().is_some() {
            return G::narrate(&self.event, reader);
        }
        let mut told = self.for_spectators.borrow_mut();
        if let Some((_, text)) = told.iter().find(|(voice, _)| *voice == reader.voice) {
            return text.clone();
        }
        let text = G::narrate(&self.event, reader);
        told.push((reader.voice, text.clone()));
        text
    }

    fn is_redundant(&self, audience: Audience) -> bool {
        G::is_redundant(&self.event, audience)
    }
}

impl<M: Any + Display + Send + Sync + Serialize> Move for M {
    fn encode(&self) -> Box<RawValue> {
        raw(self)
    }
}

fn erase<G: Game>(play: G::Move) -> AnyMove {
    AnyMove { game: GameKind::of::<G>(), play: Arc::new(play) }
}

fn erase_parsed<G: Game>(parsed: ParsedMove<G::Move>) -> ParsedMove<AnyMove> {
    match parsed {
        ParsedMove::Move(play) => ParsedMove::Move(erase::<G>(play)),
        ParsedMove::Directive(play) => ParsedMove::Directive(erase::<G>(play)),
        ParsedMove::Show(panel) => ParsedMove::Show(panel),
        ParsedMove::Malformed(why, like) => ParsedMove::Malformed(why, like.map(erase::<G>)),
        ParsedMove::Foreign => ParsedMove::Foreign,
    }
}

fn typed<G: Game>(play: &AnyMove) -> Option<&G::Move> {
    let play: &dyn Any = play.play.as_ref();
    play.downcast_ref()
}

fn suggestion<G: Game>(
    view: &G::View,
    legal: &[G::Move],
    tried: Option<&G::Move>,
) -> Option<Translated> {
    let play = G::suggest(view, legal, tried).filter(|play| legal.contains(play))?;
    Some(Translated::new(|lang| G::caption(&play, lang)))
}

const TWO_ROWS: Phrase = Phrase(
    "That could mean either of two rows. Type the row's number, or its name.",
    "这可能指两个选项。请直接写编号或名字。",
    "這可能指兩個選項。請直接寫編號或名稱。",
);

/// A row counts from its number to the end of any of its words. Without the number, one word of
/// several is too little.
fn is_typed_back(line: Lexer, row: &str) -> bool {
    let words: Vec<&str> = row.split_whitespace().collect();
    (2..=words.len()).any(|end| line.is_exactly(&words[..end].concat()))
        || (words.len().min(3)..=words.len()).any(|end| line.is_exactly(&words[1..end].concat()))
}

fn raw(value: &impl Serialize) -> Box<RawValue> {
    serde_json::value::to_raw_value(value).expect(TEXT_KEYS)
}
