//! What players write for others to read: names and chat.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::limits;

/// A name that is safe to show on any terminal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Name(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

impl Name {
    /// Checks a name that a player asks for. Brackets are left to house bots.
    pub fn chosen(typed: &str) -> Result<Name, BadName> {
        let name: String = typed.nfkc().collect();
        if name.chars().count() > limits::NAME_CHARS {
            return Err(BadName::TooLong);
        }
        let is_letter = |c: char| c.is_alphanumeric() && !is_invisible(c);
        let fits = |c: char| is_letter(c) || "_-.·".contains(c);
        let stands_alone = |c: char| is_letter(c) && !is_combining_mark(c);
        if !name.chars().all(fits) || !name.chars().any(stands_alone) {
            return Err(BadName::Characters);
        }
        let key = NameKey::of(&name);
        if RESERVED.iter().any(|word| NameKey::of(word) == key) {
            return Err(BadName::Reserved);
        }
        Ok(Name(name))
    }

    pub fn guest(number: u64) -> Name {
        Name(format!("guest{number}"))
    }

    pub fn house_bot(name: &str) -> Name {
        Name(format!("{name}[bot]"))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn key(&self) -> NameKey {
        NameKey::of(&self.0)
    }
}

impl std::fmt::Display for Name {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

/// Equal for names that a reader could mistake for each other: by case, width or lookalike letters.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NameKey(String);

impl NameKey {
    pub fn of(name: &str) -> NameKey {
        let lower: String = name.nfkc().flat_map(char::to_lowercase).collect();
        // Skeletons have capitals (0 becomes O), and `I` passes for `l` as well as for `i`.
        let skeleton = unicode_security::skeleton(&lower).flat_map(char::to_lowercase);
        NameKey(skeleton.map(|c| if c == 'i' { 'l' } else { c }).collect())
    }
}

/// Chat as typed, less whatever would act on a reader's terminal.
pub fn chat(typed: &str) -> String {
    let shown = typed.chars().filter_map(|c| match c {
        '\t' | '\u{2028}' | '\u{2029}' => Some(' '),
        // The joiner and the selectors are parts of emoji.
        '\u{200d}' | '\u{fe0e}' | '\u{fe0f}' => Some(c),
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
        for good in ["alice", "小美", "José", "bot_2", "さくら", "sixteen-letters1"] {
            assert_eq!(Name::chosen(good).unwrap().as_str(), good);
        }
        for bad in ["", "a b", "Fox[bot]", "Fox［bot］", "a\x1b[2J", "a\u{202e}", "\u{3164}", "--"]
        {
            assert_eq!(Name::chosen(bad), Err(BadName::Characters), "{bad:?}");
        }
        assert_eq!(Name::chosen("seventeen-letters"), Err(BadName::TooLong));
        assert_eq!(Name::chosen("TAVERN"), Err(BadName::Reserved));
        assert_eq!(Name::chosen("tavem"), Err(BadName::Reserved));
    }

    #[test]
    fn lookalikes_are_one_name() {
        for twin in ["Alice", "ａｌｉｃｅ", "\u{430}lice", "aIice", "a1ice", "ALICE"] {
            assert_eq!(NameKey::of(twin), NameKey::of("alice"), "{twin}");
        }
        assert_eq!(NameKey::of("b0b"), NameKey::of("bob"));
        assert_ne!(NameKey::of("alicia"), NameKey::of("alice"));
    }

    #[test]
    fn chat_keeps_text_and_drops_controls() {
        assert_eq!(chat(" 你好，４²！👩\u{200d}💻 "), "你好，４²！👩\u{200d}💻");
        assert_eq!(chat("a\u{9b}\u{7}\u{202e}\u{2066}\u{200f}\u{61c}b\u{2028}c"), "ab c");
    }
}
