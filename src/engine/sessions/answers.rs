//! Reads a line as the answer to a dialogue.

use super::dialogue::Dialogue;
use super::intent::{Intent, Situation};
use crate::command::{self, Arrival, Command, GameWords, Lexer, Setting, TableName, Verb, Words};
use crate::engine::message::{Exit, Refusal, TableNumber};
use crate::games::{GameKind, Options, table_options};
use crate::text::Lang;

const CANCEL: Words = Words("cancel", "取消 算了", "取消");

pub enum Answer {
    Intent(Intent),
    /// It stands for this line, which is to be read as if it had been typed.
    Line(String),
    /// The same, as if its typist had no company to lose.
    Confirmed(String),
}

/// `None` if the line is no answer, and is to be read as usual.
pub fn answer(line: &str, dialogue: &Dialogue, situation: Situation) -> Option<Answer> {
    let is = |words| Lexer::new(line).is_one_of(words);
    let intent = match dialogue {
        &Dialogue::Confirm(exit) => confirmation(line, exit)?,
        Dialogue::LeaveCompany(asked) => match yes_or_no(line) {
            Some(true) => return Some(Answer::Confirmed(asked.clone())),
            Some(false) => Intent::Cancel,
            None => is(CANCEL).then_some(Intent::Cancel)?,
        },
        Dialogue::Menu => return Some(Answer::Line(format!("create {}", menu_game(line)?.name()))),
        _ if is(CANCEL) || is(Verb::Leave.spec().words) => Intent::Cancel,
        Dialogue::SetUp { game, answers } => set_up(line, *game, answers)?,
        _ if line.trim().is_empty() => return None,
        Dialogue::WhichGame(asked) => {
            let completed = format!("{asked} {}", menu_game(line).map_or(line, |game| game.name()));
            return command::parse::<GameKind>(&completed)
                .is_ok()
                .then_some(Answer::Line(completed));
        }
        &Dialogue::Password { number, arrival } => password(line, number, arrival, situation)?,
    };
    Some(Answer::Intent(intent))
}

/// By its number in the menu, with or without its name.
pub fn menu_game(line: &str) -> Option<GameKind> {
    let names = || GameKind::all().iter().map(|game| *game.name_words()).zip(1..);
    let mut numbered = Lexer::new(line);
    let number = numbered.ordinal().filter(|_| numbered.at_end()).or_else(|| {
        let mut lexer = Lexer::new(line);
        lexer.clone().menu_item(|_| None)?;
        lexer.menu_item(|lexer| lexer.choice(names())).filter(|&number| {
            let game = GameKind::all().get((number as usize).wrapping_sub(1));
            // A row may have been copied whole.
            lexer.at_end()
                || game.is_some_and(|game| {
                    Lang::ALL.into_iter().any(|lang| lexer.is_exactly(game.about().pitch.get(lang)))
                })
        })
    })?;
    GameKind::all().get((number as usize).checked_sub(1)?).copied()
}

/// A taunt that is made twice must not forfeit, so only the plain word repeats the wish.
fn confirmation(line: &str, exit: Exit) -> Option<Intent> {
    let lexer = Lexer::new(line);
    let is_repeat = exit.verb().spec().words.spellings().any(|(word, _)| lexer.is_exactly(word));
    match yes_or_no(line) {
        Some(true) => Some(Intent::Confirmed(exit)),
        Some(false) => Some(Intent::Stay),
        _ if is_repeat => Some(Intent::Confirmed(exit)),
        _ if lexer.is_one_of(CANCEL) || lexer.is_one_of(Verb::Continue.spec().words) => {
            Some(Intent::Stay)
        }
        _ => None,
    }
}

/// A yes that is a question is neither.
fn yes_or_no(line: &str) -> Option<bool> {
    let answer = command::readings(line).find_map(|reading| reading.whole(Lexer::yes_or_no));
    answer.filter(|&is_yes| !(is_yes && Lexer::new(line).is_question()))
}

fn set_up(line: &str, game: GameKind, answers: &[Setting]) -> Option<Intent> {
    let (spec, _) = game.about().questions[answers.len()];
    let setting = |value: String| Setting { key: spec.name().to_owned(), value };
    let mut values: Vec<String> =
        command::readings(line).map(|it| it.remaining().to_owned()).collect();
    if let Some(default) = Options::default().get(spec)
        && line.trim().is_empty()
    {
        values.push(default.to_string());
    }
    match values
        .into_iter()
        .map(|value| [setting(value)])
        .find(|given| Options::parse(given, &[spec]).is_ok())
    {
        Some(given) => Some(Intent::SetUp { game, answers: [answers, &given].concat() }),
        None if line.trim().is_empty() || command::parse::<GameKind>(line).is_ok() => None,
        None => Some(Intent::Refused(Refusal::BadAnswer { game, question: answers.len() })),
    }
}

/// Any one word is the password, unless it is a command that works here.
fn password(
    line: &str,
    number: TableNumber,
    arrival: Arrival,
    situation: Situation,
) -> Option<Intent> {
    let key = table_options::PASSWORD.name().to_owned();
    let mut settings =
        match command::parse::<GameKind>(&format!("join 1 {line}")).map(|parsed| parsed.command) {
            Ok(Command::Arrive { settings, .. }) => settings,
            _ => Vec::new(),
        };
    if Options::parse(&settings, &[&table_options::PASSWORD]).is_err() || settings.is_empty() {
        let is_command = command::parse::<GameKind>(line)
            .is_ok_and(|it| it.verb.spec().allowed.contains(&situation.place));
        if is_command || line.split_whitespace().count() != 1 {
            return None;
        }
        settings = vec![Setting { key, value: line.trim().to_owned() }];
    }
    let command = Command::Arrive { arrival, table: Some(TableName::Number(number.0)), settings };
    Some(Intent::Command(command, None))
}
