//! A word, in all its spellings.

use crate::text::{Lang, Phrase};

/// The spellings of one word in English, Simplified and Traditional Chinese, separated by spaces.
/// Within a spelling `_` stands for a space, and `"` for an apostrophe.
/// The first in each language is the one that players are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Words(pub &'static str, pub &'static str, pub &'static str);

impl Words {
    pub fn spellings(self) -> impl Iterator<Item = (&'static str, Lang)> {
        Lang::ALL.into_iter().flat_map(move |lang| {
            let spellings = Phrase(self.0, self.1, self.2).get(lang);
            spellings.split_ascii_whitespace().map(move |word| (word, lang))
        })
    }

    /// Whether any spelling holds `c`. It rules most words out before their spellings are compared.
    pub(super) fn contain(self, c: char) -> bool {
        [self.0, self.1, self.2].iter().any(|spellings| spellings.contains(c))
    }

    /// The usual spelling; the English one where a language has none.
    pub fn get(self, lang: Lang) -> &'static str {
        let own = Phrase(self.0, self.1, self.2).get(lang).split_ascii_whitespace();
        own.chain(self.0.split_ascii_whitespace()).next().unwrap_or_default()
    }
}
