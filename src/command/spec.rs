//! What the catalog of commands says of each one.

use super::Words;
use super::verb::{Place, Verb};
use crate::text::{Lang, Phrase};

#[derive(Debug)]
pub struct Spec {
    pub verb: Verb,
    pub words: Words,
    pub arguments: Phrase,
    /// Arguments that would work.
    pub sample: Phrase,
    pub about: Phrase,
    pub allowed: &'static [Place],
    /// Where a bare `help` gives it a line of its own.
    pub featured: &'static [Place],
    /// A bare `help` shows it only to the host.
    pub is_for_hosts: bool,
    /// Typed in English by everyone, so it says nothing of the typist's language.
    pub neutral: bool,
}

impl Spec {
    pub(super) const fn new(verb: Verb, words: Words, about: Phrase) -> Self {
        let none = Phrase::same("");
        let (allowed, featured, neutral) = (Place::ALL, &[], false);
        Spec {
            verb,
            words,
            arguments: none,
            sample: none,
            about,
            allowed,
            featured,
            is_for_hosts: false,
            neutral,
        }
    }

    pub(super) const fn takes(self, arguments: Phrase, sample: Phrase) -> Self {
        Spec { arguments, sample, ..self }
    }

    pub(super) const fn only(self, allowed: &'static [Place]) -> Self {
        Spec { allowed, ..self }
    }

    pub(super) const fn featured(self, featured: &'static [Place]) -> Self {
        Spec { featured, ..self }
    }

    pub(super) const fn for_hosts(self) -> Self {
        Spec { is_for_hosts: true, ..self }
    }

    pub(super) const fn neutral(self) -> Self {
        Spec { neutral: true, ..self }
    }

    pub fn usage(&self, lang: Lang) -> String {
        self.followed_by(self.arguments, lang)
    }

    pub fn example(&self, lang: Lang) -> String {
        self.followed_by(self.sample, lang)
    }

    fn followed_by(&self, tail: Phrase, lang: Lang) -> String {
        let word = self.words.get(lang).replace('_', " ");
        format!("{word} {}", tail.get(lang)).trim_end().to_owned()
    }
}
