//! Decides what a line is. It is a pure function of the line and the typist's situation.

use super::dialogue::Dialogue;
use crate::command::{
    self, Command, Lexer, ParseError, ParsedCommand, Place, Setting, Verb, Words,
};
use crate::engine::message::{Action, GameAction, Refusal};
use crate::games::{GameKind, Options, ParsedMove, SeatView, is_some_move};
use crate::text::Lang;

const CANCEL: Words = Words("cancel", "取消", "取消");

#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub place: Place,
    /// The game that is running where they sit or watch.
    pub running: Option<GameKind>,
    pub prompt: Option<&'a dyn SeatView>,
    pub dialogue: Option<&'a Dialogue>,
    pub reads_text: bool,
}

pub enum Intent {
    /// A blank line, which gets no reply.
    Nothing,
    /// A client's keep-alive, which leaves any dialogue as it is.
    KeepAlive,
    Table(Action),
    /// With the language that the line shows its typist to read.
    Command(Command<GameKind>, Option<Lang>),
    /// A game's set-up questions begin, or have one more answer.
    SetUp {
        game: GameKind,
        answers: Vec<Setting>,
    },
    CancelSetUp,
    Stay,
    Refused(Refusal),
}

pub fn classify(line: &str, situation: Situation) -> Intent {
    if line == "ping" {
        return Intent::KeepAlive;
    }
    if let Some(dialogue) = situation.dialogue
        && let Some(intent) = answer(line, dialogue)
    {
        return intent;
    }
    if line.is_empty() || (situation.reads_text && line.trim().is_empty()) {
        return Intent::Nothing;
    }
    let (prompt, line) = split_prompt_id(line);
    if let Some(intent) = as_move(line, prompt, situation) {
        return intent;
    }
    match command::parse::<GameKind>(line) {
        Ok(parsed) => as_command(parsed, prompt, situation),
        Err(ParseError::BadArgument(verb)) => Intent::Refused(Refusal::BadArgument(verb)),
        Err(ParseError::Unknown) if situation.running.is_none() && is_some_move(line) => {
            Intent::Refused(Refusal::NoGameRunning(situation.place))
        }
        Err(ParseError::Unknown) => {
            let nearest = command::nearest::<GameKind>(line).map(str::to_owned);
            Intent::Refused(Refusal::Unknown { nearest })
        }
    }
}

/// `None` if the line is no answer, and is to be read as usual.
fn answer(line: &str, dialogue: &Dialogue) -> Option<Intent> {
    let is = |words| {
        let mut lexer = Lexer::new(line);
        lexer.word(words) && lexer.at_end()
    };
    let leave = Verb::Leave.spec().words;
    match dialogue {
        Dialogue::ConfirmLeave => {
            let mut lexer = Lexer::new(line);
            let agrees = is(leave) || lexer.yes_or_no().filter(|_| lexer.at_end())?;
            Some(if agrees {
                Intent::Table(Action::Leave { confirmed: true })
            } else {
                Intent::Stay
            })
        }
        Dialogue::SetUp { .. } if is(leave) || is(CANCEL) => Some(Intent::CancelSetUp),
        &Dialogue::SetUp { game, ref answers } => {
            let (spec, _) = game.about().questions[answers.len()];
            let value = match Options::default().get(spec) {
                Some(default) if line.trim().is_empty() => default.to_string(),
                _ => line.to_owned(),
            };
            let given = [Setting { key: spec.name().to_owned(), value }];
            if Options::parse(&given, &[spec]).is_ok() {
                Some(Intent::SetUp { game, answers: [answers, &given[..]].concat() })
            } else if command::parse::<GameKind>(line).is_ok() {
                None
            } else {
                Some(Intent::Refused(Refusal::BadAnswer { game, question: answers.len() }))
            }
        }
    }
}

/// At a running table the game's own words come first.
fn as_move(line: &str, prompt: Option<u64>, situation: Situation) -> Option<Intent> {
    let is_stray = || {
        situation.reads_text && matches!(command::parse::<GameKind>(line), Err(ParseError::Unknown))
    };
    let in_context =
        situation.prompt.and_then(|view| view.answer_in_context(Lexer::new(line), &is_stray));
    let parsed = match in_context {
        Some(play) => ParsedMove::Move(play),
        None => situation.running?.parse(Lexer::new(line)),
    };
    Some(match parsed {
        ParsedMove::Move(play) => Intent::Table(Action::Game(GameAction::Move { prompt, play })),
        ParsedMove::Directive(play) => {
            Intent::Table(Action::Game(GameAction::Direct { prompt, play }))
        }
        ParsedMove::Show(panel) => Intent::Table(Action::Look(Some(panel.to_owned()))),
        ParsedMove::Malformed(why) => Intent::Refused(Refusal::MalformedMove(why.into())),
        ParsedMove::Foreign => return None,
    })
}

fn as_command(
    parsed: ParsedCommand<GameKind>,
    prompt: Option<u64>,
    situation: Situation,
) -> Intent {
    let ParsedCommand { verb, command, lang, named_game } = parsed;
    let is_running = situation.running.is_some();
    if verb == Verb::Continue && is_running {
        return Intent::Table(Action::Game(GameAction::Continue { prompt }));
    }
    if verb != Verb::Continue && prompt.is_some() {
        return Intent::Refused(Refusal::OnlyMovesTakeIds);
    }
    let is_bare_name = matches!(&command, Command::Open { settings, .. } if settings.is_empty());
    let not_here = Intent::Refused(Refusal::NotHere(verb, situation.place));
    match named_game {
        // At a running table `dice` and `cards` ask to see them.
        Some(_) if is_running && is_bare_name => Intent::Table(Action::Look(None)),
        Some(_) if is_running => not_here,
        _ if !verb.spec().allowed.contains(&situation.place) => not_here,
        // A game with set-up questions is started by its English name in every language.
        Some(game) if lang == Some(Lang::En) && !game.about().questions.is_empty() => {
            if is_bare_name && situation.reads_text {
                Intent::SetUp { game, answers: Vec::new() }
            } else {
                Intent::Command(command, None)
            }
        }
        // These choose a language, or bring back one that was chosen.
        _ if matches!(
            command,
            Command::Language(_) | Command::Resume(_) | Command::Login { .. }
        ) =>
        {
            Intent::Command(command, None)
        }
        _ => Intent::Command(command, lang),
    }
}

/// Splits `@ID MOVE`.
fn split_prompt_id(line: &str) -> (Option<u64>, &str) {
    if let Some((id, rest)) =
        line.trim_start().strip_prefix('@').and_then(|rest| rest.split_once(' '))
        && let Ok(id) = id.parse()
    {
        return (Some(id), rest);
    }
    (None, line)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `place [game] [json] [dialogue]`
    fn intent(situation: &str, line: &str) -> String {
        let has = |word| situation.split(' ').any(|it| it == word);
        let places = [
            ("waiting", Place::Waiting),
            ("playing", Place::Playing),
            ("watching", Place::Watching),
        ];
        let set_up = Dialogue::SetUp { game: "rich".parse().unwrap(), answers: Vec::new() };
        let dialogues = [("leaving", Dialogue::ConfirmLeave), ("set-up", set_up)];
        let situation = Situation {
            place: places
                .into_iter()
                .find(|&(word, _)| has(word))
                .map_or(Place::Lobby, |(_, it)| it),
            running: situation.split(' ').find_map(|word| word.parse().ok()),
            prompt: None,
            dialogue: dialogues.iter().find(|&&(word, _)| has(word)).map(|(_, it)| it),
            reads_text: !has("json"),
        };
        match classify(line, situation) {
            Intent::Nothing => "nothing".into(),
            Intent::KeepAlive => "keep-alive".into(),
            Intent::Table(Action::Game(GameAction::Move { prompt, play })) => {
                format!("move {play} {prompt:?}")
            }
            Intent::Table(action) => serde_json::to_string(&action).unwrap(),
            Intent::Command(command, lang) => format!("{command:?} {lang:?}"),
            Intent::SetUp { answers, .. } => {
                format!("set-up {:?}", answers.iter().map(ToString::to_string).collect::<Vec<_>>())
            }
            Intent::CancelSetUp => "cancel".into(),
            Intent::Stay => "stay".into(),
            Intent::Refused(refusal) => format!("{refusal:?}"),
        }
    }

    #[test]
    fn every_case_has_its_intent() {
        for row in include_str!("../../../tests/cases/intents.tsv").lines().skip(1) {
            let [situation, line, wanted] = row.split('\t').collect::<Vec<_>>()[..] else {
                panic!("{row}")
            };
            let found = intent(situation, line);
            assert!(found.starts_with(wanted), "{row}: {found}");
        }
    }
}
