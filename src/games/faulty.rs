//! A game for tests, which panics wherever its player says. No menu lists it.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize, Serializer};

use super::contract::{
    About, BotRng, Configure, Forfeit, Grammar, HouseBot, Narration, Options, ParsedMove, Reader,
    Rules, Seat, Setup, Status, Step, Survivors,
};
use crate::command::{Lexer, Words};
use crate::text::{Lang, Phrase};

#[derive(Clone, Serialize, Deserialize)]
pub struct Faulty {
    survivors: Survivors,
    last: Trap<false>,
}

/// A word, which cannot be serialised in a state if it is `state`, or in a view if it is `view`.
#[derive(Clone, Deserialize)]
pub struct Trap<const IN_VIEW: bool>(String);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Word(String);

#[derive(Serialize, Deserialize)]
pub struct Said {
    event: String,
}

impl<const IN_VIEW: bool> Serialize for Trap<IN_VIEW> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        assert_ne!(self.0, if IN_VIEW { "view" } else { "state" });
        self.0.serialize(serializer)
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "%{}", self.0)
    }
}

impl Rules for Faulty {
    const SEATS: RangeInclusive<usize> = 2..=2;

    type Config = ();
    type Move = Word;
    type Illegal = ();
    type Event = Said;
    type View = Trap<true>;

    fn start((): &(), setup: &Setup, _: &mut Step<Said>) -> Self {
        Faulty { survivors: Survivors::new(setup.seats), last: Trap(String::new()) }
    }

    fn act(&mut self, Word(word): &Word, step: &mut Step<Said>) -> Result<(), ()> {
        assert_ne!(word, "rules");
        self.last = Trap(word.clone());
        step.announce(Said { event: word.clone() });
        Ok(())
    }

    fn forfeit(&mut self, seat: Seat, _: Forfeit, _: &mut Step<Said>) {
        self.survivors.eliminate(seat);
    }

    fn survivors(&self) -> &Survivors {
        &self.survivors
    }

    fn status(&self) -> Status {
        Status::Deciding { seat: Seat(0), turn: 0 }
    }

    fn legal(&self) -> Vec<Word> {
        vec![Word("fine".into())]
    }

    fn view(&self, _: Option<Seat>) -> Trap<true> {
        Trap(self.last.0.clone())
    }
}

impl Configure for Faulty {
    fn config(_: &Options) {}
}

impl Grammar for Faulty {
    const NAME: Words = Words("faulty", "", "");
    const MOVE_WORDS: &'static [Words] = &[];

    fn parse(mut line: Lexer) -> ParsedMove<Word> {
        if !line.symbol('%') {
            return ParsedMove::Foreign;
        }
        let word = line.letters();
        assert_ne!(word, "grammar");
        ParsedMove::Move(Word(word))
    }
}

impl HouseBot for Faulty {
    type Reason = ();

    fn easy(_: &Trap<true>, legal: &[Word], _: &mut BotRng) -> Word {
        legal[0].clone()
    }

    fn normal(view: &Trap<true>, legal: &[Word], rng: &mut BotRng) -> Word {
        Self::easy(view, legal, rng)
    }

    fn hard(view: &Trap<true>, legal: &[Word], rng: &mut BotRng) -> (Word, ()) {
        (Self::easy(view, legal, rng), ())
    }
}

impl Narration for Faulty {
    const ABOUT: About = About {
        title: Phrase::same("Faulty"),
        pitch: Phrase::same(""),
        rules: Phrase::same(""),
        moves: &[],
        options: &[],
        variants: &[],
        bounded: &[],
        unbounded_note: None,
        in_tournaments: &[],
        practice: None,
        characters: &[],
        questions: &[],
        redraws: false,
        pauses: false,
    };

    fn narrate(said: &Said, _: &Reader) -> String {
        said.event.clone()
    }

    fn describe(view: &Trap<true>, _: &Reader) -> String {
        view.0.clone()
    }

    fn ask(view: &Trap<true>, _: &[Word], _: &Reader) -> String {
        view.0.clone()
    }

    fn explain((): &(), _: Lang) -> String {
        String::new()
    }

    fn advise(play: &Word, (): &(), _: Lang) -> String {
        play.to_string()
    }

    fn suggest(_: &Trap<true>, _: &[Word], _: Option<&Word>) -> Option<Word> {
        None
    }
}
