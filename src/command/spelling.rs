//! Which words a mistyped one may have been meant for.

use super::{COMMANDS, GameWords, Words};
use crate::text::Lang;

pub struct NearMiss {
    pub word: &'static str,
    /// The slip is of a kind that hardly makes another real word.
    pub is_certain: bool,
}

/// Nearest first. Chinese is matched only in the `script` that the reader uses.
pub fn near_misses<G: GameWords>(typed: &str, game: Option<G>, script: Lang) -> Vec<NearMiss> {
    let (lang, slips_allowed) = match (typed.is_ascii(), typed.chars().count()) {
        (true, 3..=5) => (Lang::En, 1),
        (true, 6..=12) => (Lang::En, 2),
        (false, 2..=5) => (script, 1),
        _ => return Vec::new(),
    };
    let moves = game.into_iter().flat_map(G::move_words).copied();
    let general =
        COMMANDS.iter().map(|spec| spec.words).chain(G::all().iter().map(|it| *it.name_words()));
    let mut found: Vec<_> = moves
        .chain(general)
        .flat_map(Words::spellings)
        .filter(|&(word, written_in)| {
            written_in == lang && word.chars().count() > 1 && word.chars().all(char::is_alphabetic)
        })
        .map(|(word, _)| (strsim::osa_distance(typed, word), word))
        .filter(|&(slips, word)| (1..=slips_allowed).contains(&slips) && begins_alike(typed, word))
        .collect();
    found.sort_by_key(|&(slips, _)| slips);
    found
        .into_iter()
        .map(|(_, word)| NearMiss { word, is_certain: is_certain(typed, word) })
        .collect()
}

/// People seldom get the first letter wrong, unless they swap it with the second.
fn begins_alike(typed: &str, word: &str) -> bool {
    typed.chars().next() == word.chars().next() || sorted(typed) == sorted(word)
}

/// Letters swapped, dropped or doubled; or any slip in a long word. Two Chinese words that share a
/// character are different words.
fn is_certain(typed: &str, word: &str) -> bool {
    typed.is_ascii() && (word.len() >= 7 || typed.chars().all(|letter| word.contains(letter)))
}

fn sorted(word: &str) -> Vec<char> {
    let mut letters: Vec<char> = word.chars().collect();
    letters.sort_unstable();
    letters
}
