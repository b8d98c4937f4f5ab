//! What a game says of itself, for `help`, `rules` and the page.

use super::OptionSpec;
use crate::command::Words;
use crate::text::Phrase;

/// A game's entry in the menu and in `help`.
pub struct About {
    pub title: Phrase,
    pub pitch: Phrase,
    pub rules: Phrase,
    /// What to type, and what it does.
    pub moves: &'static [(Phrase, Phrase)],
    pub options: &'static [OptionSpec],
    pub variants: &'static [Variant],
    /// The options, as keys and values, where nobody chose any and the game must end.
    pub bounded: &'static [(&'static str, &'static str)],
    /// Said to whoever opens a table without those.
    pub unbounded_note: Option<Phrase>,
    /// The options that a tournament has unless it is given others.
    pub in_tournaments: &'static [(&'static str, &'static str)],
    /// The option that lets the host direct the game. A tournament does not take it.
    pub practice: Option<&'static OptionSpec>,
    pub characters: &'static [Phrase],
    /// If there are any, the game's bare English name asks them and starts a game at once.
    pub questions: &'static [(&'static OptionSpec, Phrase)],
    /// Whether onlookers are shown the position after each turn that a person took.
    pub redraws: bool,
    /// Whether it ever has a [`Status::Intermission`].
    pub pauses: bool,
}

/// A way to play that has a name of its own, which stands for one option.
pub struct Variant {
    /// Each must also be among the game's names.
    pub name: Words,
    /// The option's key and value.
    pub setting: (&'static str, &'static str),
    pub title: Phrase,
    pub page: VariantPage,
}

/// What `rules` shows for a variant.
pub enum VariantPage {
    /// The game's own page, and this too.
    Addition(Phrase),
    Own {
        rules: Phrase,
        moves: &'static [(Phrase, Phrase)],
        ignored_option: &'static str,
    },
}
