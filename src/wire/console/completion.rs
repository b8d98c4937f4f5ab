//! What Tab offers: the moves that are legal, the commands that work here, and their arguments.

use indexmap::IndexSet;

use super::surroundings::Surroundings;
use crate::command::{ALL, COMMANDS, GameWords, Level, Place, Verb, Words};
use crate::games::{GameKind, OptionSpec, table_options, tournament_options};
use crate::text::Lang;

pub enum Completion {
    /// The only match. It replaces all that is before the cursor.
    Whole(String),
    /// The start that all matches share. It replaces the same.
    Longer(String),
    Choices(Vec<String>),
    None,
}

/// `lang` is the language of what is offered before anything of a word has been typed.
pub fn complete(typed: &str, place: Place, lang: Lang, around: &Surroundings) -> Completion {
    let word_start = typed.trim_end_matches(|c: char| !c.is_whitespace() && c != '@').len();
    match complete_from(word_start, typed, place, lang, around) {
        // Chinese needs no space after a command.
        Completion::None if word_start == 0 => {
            let words = COMMANDS.iter().flat_map(|spec| spec.words.spellings());
            let heads = words.filter(|&(word, lang)| lang != Lang::En && typed.starts_with(word));
            heads
                .map(|(word, _)| word.len())
                .max()
                .map_or(Completion::None, |start| complete_from(start, typed, place, lang, around))
        }
        completion => completion,
    }
}

fn complete_from(
    word_start: usize,
    typed: &str,
    place: Place,
    lang: Lang,
    around: &Surroundings,
) -> Completion {
    let (before, begun) = typed.split_at(word_start);
    let langs = if begun.is_empty() { vec![lang] } else { Lang::ALL.to_vec() };
    let mut offered = moves(&langs, around);
    // A bare Tab at a prompt is a question about the game.
    if !typed.is_empty() || offered.is_empty() {
        let words = next_words(before, place, &langs, around);
        offered.extend(words.into_iter().map(|word| format!("{before}{word}")));
    }
    let lines: IndexSet<_> = offered.into_iter().filter(|line| begins_with(line, typed)).collect();
    let Some(first) = lines.first() else { return Completion::None };
    if lines.len() == 1 {
        return Completion::Whole(format!(
            "{first}{}",
            if first.ends_with('=') { "" } else { " " }
        ));
    }
    let ends = first.char_indices().map(|(at, c)| at + c.len_utf8());
    let shared = ends.take_while(|&end| lines.iter().all(|line| begins_with(line, &first[..end])));
    match shared.last().filter(|&end| end > typed.len()) {
        Some(end) => Completion::Longer(first[..end].to_owned()),
        None => {
            Completion::Choices(lines.iter().map(|line| line[before.len()..].to_owned()).collect())
        }
    }
}

fn begins_with(line: &str, start: &str) -> bool {
    line.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start))
}

fn moves(langs: &[Lang], around: &Surroundings) -> Vec<String> {
    let Some(prompt) = &around.prompt else { return Vec::new() };
    langs
        .iter()
        .flat_map(|&lang| prompt.seat_view.captions(lang))
        .map(|(caption, _)| caption)
        .collect()
}

fn next_words(before: &str, place: Place, langs: &[Lang], around: &Surroundings) -> Vec<String> {
    let spell = |words: Vec<Words>| -> Vec<String> {
        let in_each = |words: &Words| {
            langs.iter().map(|&it| words.get(it).replace('_', " ")).collect::<Vec<_>>()
        };
        words.iter().flat_map(in_each).collect()
    };
    let names = || around.names().map(ToString::to_string).collect();
    let games = || GameKind::all().iter().map(|game| *game.name_words()).collect::<Vec<_>>();
    let levels = || Level::ALL.map(Level::words).to_vec();
    let usable = || COMMANDS.iter().filter(|spec| spec.allowed.contains(&place));
    let commands = || usable().map(|spec| spec.words).collect::<Vec<_>>();

    let typed: Vec<_> = before.split_whitespace().collect();
    let is =
        |words: Words, typed: &str| words.spellings().any(|(it, _)| it.eq_ignore_ascii_case(typed));
    let game_in =
        |typed: &str| GameKind::all().iter().copied().find(|it| is(*it.name_words(), typed));
    let Some(&head) = typed.first() else {
        return spell(
            [commands(), if place == Place::Playing { Vec::new() } else { games() }].concat(),
        );
    };
    let verb = usable().find(|spec| is(spec.words, head)).map(|spec| spec.verb);
    let game = typed.iter().take(2).find_map(|word| game_in(word));
    use Verb::*;
    match (verb, game, typed.len()) {
        _ if before.ends_with('@') => names(),
        (
            Some(
                Tell | Invite | Kick | Host | Mute | Unmute | Ignore | Unignore | Stats | Join
                | Watch | Queue,
            ),
            _,
            1,
        ) => names(),
        (Some(Solo | Play | Create | Switch | Tournament | Top | Rules), _, 1) => spell(games()),
        (Some(Help), _, 1) => spell([commands(), games(), vec![ALL]].concat()),
        (Some(Logout), _, 1) => spell(vec![ALL]),
        (Some(Bot), _, 1) => spell(levels()),
        (Some(Color | Bell | Auto), _, 1) => vec!["on".into(), "off".into()],
        (Some(Keys), _, 1) => vec!["add".into(), "remove".into()],
        (Some(Solo), Some(game), 2) => [spell(levels()), options(game)].concat(),
        (Some(Solo | Create | Switch) | None, Some(game), _) => options(game),
        (Some(Tournament), Some(game), _) => keys(tournament_options::valid(game)),
        (Some(Set), ..) => {
            around.table.iter().flat_map(|it| options(it.info.listing.game)).collect()
        }
        _ => Vec::new(),
    }
}

fn options(game: GameKind) -> Vec<String> {
    keys(table_options::for_table(game))
}

fn keys(specs: Vec<&OptionSpec>) -> Vec<String> {
    specs.iter().map(|spec| format!("{}=", spec.name())).collect()
}
