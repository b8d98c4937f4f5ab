//! What players write for others to read: names and chat.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use unicode_segmentation::UnicodeSegmentation;

use crate::limits;

const MOST_MARKS_IN_A_ROW: usize = 3;

/// A name that is safe to show on any terminal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Name(Arc<str>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BadName {
    TooLong,
    Characters,
    Reserved,
}

/// Names under which a player could pass for the server.
const RESERVED: [&str; 14] = [
    "tavern",
    "server",
    "system",
    "admin",
    "you",
    "酒馆",
    "酒館",
    "系统",
    "系統",
    "服务器",
    "伺服器",
    "管理员",
    "管理員",
    "你",
];

static RESERVED_KEYS: LazyLock<Vec<NameKey>> =
    LazyLock::new(|| RESERVED.into_iter().flat_map(NameKey::all_of).collect());

impl Name {
    /// Checks a name that a player asks for. Brackets are left to house bots.
    pub fn chosen(typed: &str) -> Result<Name, BadName> {
        let name = normalised(typed);
        if name.chars().count() > limits::NAME_CHARS {
            return Err(BadName::TooLong);
        }
        let is_letter = |c: char| c.is_alphanumeric() && !is_invisible(c);
        let stands_alone = |c: char| is_letter(c) && !is_combining_mark(c);
        let is_mark = |c: char| is_combining_mark(c) && !is_invisible(c);
        // Marks belong to the letter before them, and a pile of them would spill over other lines.
        let fits = |cluster: &str| {
            let mut chars = cluster.chars();
            let is_punctuation = cluster.chars().count() == 1 && "_-.·".contains(cluster);
            is_punctuation
                || (chars.next().is_some_and(is_letter)
                    && chars.all(|c| is_letter(c) || is_mark(c)))
        };
        let is_piled =
            name.split(|c| !is_mark(c)).any(|marks| marks.chars().count() > MOST_MARKS_IN_A_ROW);
        if !name.graphemes(true).all(fits) || is_piled || !name.chars().any(stands_alone) {
            return Err(BadName::Characters);
        }
        let name = Name(name.into());
        if name.keys().iter().any(|key| RESERVED_KEYS.contains(key)) {
            return Err(BadName::Reserved);
        }
        Ok(name)
    }

    /// One that was checked when it was chosen.
    pub fn stored(name: &str) -> Name {
        Name(name.into())
    }

    pub fn guest(number: u64) -> Name {
        Name(format!("guest{number}").into())
    }

    pub fn house_bot(name: &str) -> Name {
        Name(format!("{name}[bot]").into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn keys(&self) -> [NameKey; 2] {
        NameKey::all_of(&self.0)
    }

    pub fn looks_like(&self, typed: &str) -> bool {
        self.keys().iter().zip(NameKey::all_of(typed)).any(|(own, other)| *own == other)
    }

    /// A house bot also answers to its name without the brackets.
    pub fn answers_to(&self, typed: &str) -> bool {
        self.looks_like(typed) || self.looks_like(Name::house_bot(typed).as_str())
    }

    /// The number of the guest's name that this one could be taken for.
    pub fn guest_number(&self) -> Option<u64> {
        self.keys().iter().find_map(|key| {
            let (_, digits) = key.as_str().split_once(":guest")?;
            let number = digits.replace(['o', 'O'], "0").replace('l', "1").parse().ok()?;
            self.looks_like(Name::guest(number).as_str()).then_some(number)
        })
    }
}

impl std::fmt::Display for Name {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

/// Two names that share a key could be mistaken for each other, and so cannot both be held.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NameKey(Box<str>);

impl NameKey {
    /// One key ignores case, and the other compares the shapes as typed. A single key cannot do
    /// both: `I` is `i` by case and `l` by shape, and `Ian` is not `Lan`.
    ///
    /// The first tells apart all the accounts of format 1, which had no key for shapes.
    pub fn all_of(name: &str) -> [NameKey; 2] {
        let name = normalised(name);
        // Skeletons have capitals of their own: 0 becomes O.
        let folded = unicode_security::skeleton(
            &name.chars().flat_map(char::to_lowercase).collect::<String>(),
        )
        .flat_map(char::to_lowercase)
        .collect::<String>();
        let shape = unicode_security::skeleton(&name).collect::<String>();
        [format!("c:{folded}"), format!("s:{shape}")].map(|key| NameKey(key.into()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// One character can become eighteen, so no more is read than a name could hold.
fn normalised(name: &str) -> String {
    name.chars().take(4 * limits::NAME_CHARS).nfkc().take(4 * limits::NAME_CHARS).collect()
}

/// Chat as typed, less whatever would act on a reader's terminal.
pub fn chat(typed: &str) -> String {
    let shown = typed.chars().filter_map(|c| match c {
        '\t' | '\u{2028}' | '\u{2029}' => Some(' '),
        // The joiners are parts of Persian and Indic words, and with the selectors, of emoji.
        '\u{200c}' | '\u{200d}' | '\u{fe0e}' | '\u{fe0f}' => Some(c),
        _ if c.is_control() || is_invisible(c) => None,
        _ => Some(c),
    });
    shown.collect::<String>().trim().to_owned()
}

/// Unicode's default-ignorable characters: direction marks, fillers, joiners and tags.
fn is_invisible(c: char) -> bool {
    unicode_security::skeleton(c.encode_utf8(&mut [0; 4])).next().is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_letters_and_digits() {
        for good in
            ["alice", "小美", "José", "bot_2", "さくら", "sixteen-letters1", "प्रिया", "สมศักดิ์"]
        {
            assert_eq!(Name::chosen(good).unwrap().as_str(), good);
        }
        for bad in [
            "",
            "a b",
            "Fox[bot]",
            "Fox［bot］",
            "a\x1b[2J",
            "a\u{202e}",
            "\u{3164}",
            "--",
            "-\u{301}a",
            "x\u{301}\u{302}\u{303}\u{304}",
            "a\u{fe0f}",
        ] {
            assert_eq!(Name::chosen(bad), Err(BadName::Characters), "{bad:?}");
        }
        assert_eq!(Name::chosen("seventeen-letters"), Err(BadName::TooLong));
        assert_eq!(Name::chosen("TAVERN"), Err(BadName::Reserved));
        assert_eq!(Name::chosen("tavem"), Err(BadName::Reserved));
    }

    #[test]
    fn lookalikes_are_one_name() {
        let alike = |name: &str, typed: &str| Name::chosen(name).unwrap().looks_like(typed);
        for twin in ["Alice", "ａｌｉｃｅ", "\u{430}lice", "aIice", "a1ice", "A1ice", "ALICE"]
        {
            assert!(alike("alice", twin), "{twin}");
        }
        assert!(alike("bob", "b0b") && alike("Ian", "lan"));
        assert!(!alike("alice", "alicia") && !alike("Ian", "Lan"));
        for (latin, other) in "ABEHKMOPTXYZNI".chars().zip("АВЕНКМОРТХΥΖΝΙ".chars()) {
            assert!(alike(&format!("{latin}ony"), &format!("{other}ony")), "{other}");
        }
    }

    #[test]
    fn a_guests_name_is_known_in_any_disguise() {
        let number = |name| Name::chosen(name).unwrap().guest_number();
        assert_eq!(
            ["guest10", "GUESTlO", "guestI0", "guest010", "guest", "ann7"].map(number),
            [Some(10), Some(10), Some(10), None, None, None]
        );
    }

    #[test]
    fn chat_keeps_text_and_drops_controls() {
        assert_eq!(chat(" 你好，４²！👩\u{200d}💻 "), "你好，４²！👩\u{200d}💻");
        assert_eq!(chat("می\u{200c}خواهم"), "می\u{200c}خواهم");
        assert_eq!(chat("a\u{9b}\u{7}\u{202e}\u{2066}\u{200f}\u{61c}b\u{2028}c"), "ab c");
    }
}
