//! The three languages, and the ways to write something in all of them.

use std::fmt;
use std::fmt::Write;

use serde::{Deserialize, Serialize};

const USUAL_SENTENCE_BYTES: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lang {
    En,
    /// Simplified Chinese.
    Zh,
    /// Traditional Chinese.
    Tw,
}

impl Lang {
    pub const ALL: [Lang; 3] = [Lang::En, Lang::Zh, Lang::Tw];

    /// Joins items as a list within a sentence.
    pub fn list(self, items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
        let separator = Phrase(", ", "，", "，").get(self);
        let mut list = String::with_capacity(USUAL_SENTENCE_BYTES);
        for item in items {
            if !list.is_empty() {
                list.push_str(separator);
            }
            list.push_str(item.as_ref());
        }
        list
    }

    pub fn suggest(self, line: &str) -> String {
        tr!(self, "Try: {line}", "可以试试“{line}”。", "可以試試「{line}」。")
    }

    /// Joins two sentences on one line.
    pub fn then(self, first: &str, second: &str) -> String {
        [first, Phrase(" ", "", "").get(self), second].concat()
    }
}

/// Fixed words in English, Simplified and Traditional Chinese.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phrase(pub &'static str, pub &'static str, pub &'static str);

impl Phrase {
    /// For what is written the same way in every language.
    pub const fn same(text: &'static str) -> Self {
        Phrase(text, text, text)
    }

    pub fn get(self, lang: Lang) -> &'static str {
        match lang {
            Lang::En => self.0,
            Lang::Zh => self.1,
            Lang::Tw => self.2,
        }
    }
}

/// Text made at run time in all three languages, for a reader who is not yet known.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Translated(Box<[String; 3]>);

impl Translated {
    pub fn new(write: impl FnMut(Lang) -> String) -> Self {
        Translated(Box::new(Lang::ALL.map(write)))
    }

    /// With a line to try after it.
    pub fn suggesting(self, line: Option<Translated>) -> Self {
        let Some(line) = line else { return self };
        Translated::new(|lang| lang.then(self.get(lang), &lang.suggest(line.get(lang))))
    }

    pub fn get(&self, lang: Lang) -> &str {
        &self.0[lang as usize]
    }
}

impl From<Phrase> for Translated {
    fn from(phrase: Phrase) -> Self {
        Translated::new(|lang| phrase.get(lang).to_owned())
    }
}

/// `format!` makes no room for text that begins with a name, and then grows it several times.
pub fn sentence(parts: fmt::Arguments) -> String {
    let mut text = String::with_capacity(USUAL_SENTENCE_BYTES);
    text.write_fmt(parts).expect("a string takes anything");
    text
}

/// `format!` in English, Simplified and Traditional Chinese. A missing one does not compile.
macro_rules! tr {
    ($lang:expr, $en:literal, $zh:literal, $tw:literal $(,)?) => {
        match $lang {
            $crate::text::Lang::En => $crate::text::sentence(format_args!($en)),
            $crate::text::Lang::Zh => $crate::text::sentence(format_args!($zh)),
            $crate::text::Lang::Tw => $crate::text::sentence(format_args!($tw)),
        }
    };
}
pub(crate) use tr;
