//! Decides what a line is. It is a pure function of the line and the typist's situation.
//!
//! A line is read as it stands. Only if that makes no sense is it read more loosely, and a loose
//! reading counts only if it accounts for the whole line.

use super::answers::{self, Answer};
use super::dialogue::Dialogue;
use super::intent::{Intent, Situation};
use super::{suggestion, table_lines};
use crate::command::{
    self, Command, Lead, Lexer, ParseError, ParsedCommand, Place, TournamentCommand, Verb, Words,
};
use crate::engine::message::{Action, Exit, GameAction, Refusal};
use crate::games::{AnyMove, GameKind, ParsedMove, Typist, is_some_move};
use crate::limits;
use crate::text::{Lang, Phrase, Translated};

/// These forfeit with no question, since nobody types just one of them by accident.
const PLAIN_EXITS: Words = Words("resign quit", "认输", "認輸");
/// The next round in a game, and the next game after one.
const AGAIN: Words = Words(
    "again play_again rematch next_game",
    "再来 下一局 下一把 下一盘 接着来",
    "再來 下一盤 接著來",
);

const ONLY_ASKED: Phrase = Phrase(
    "That reads as a question. To play it, leave out the question mark.",
    "这像是在发问。真要这么走，请去掉问号。",
    "這像是在發問。真要這麼走，請拿掉問號。",
);

pub fn classify(line: &str, situation: Situation) -> Intent {
    if line == "ping" {
        return Intent::KeepAlive;
    }
    match situation.dialogue.and_then(|dialogue| answers::answer(line, dialogue, situation)) {
        Some(Answer::Intent(intent)) => return intent,
        Some(Answer::Line(line)) => {
            return classify(&line, Situation { dialogue: None, ..situation });
        }
        Some(Answer::Confirmed(line)) => {
            return classify(&line, Situation { dialogue: None, table: None, ..situation });
        }
        None => {}
    }
    if line.is_empty() || (situation.reads_text && line.trim().is_empty()) {
        return Intent::Blank;
    }
    // A program's `'dice` has always been `dice`.
    if let Some(say) = quoted_chat(line)
        && situation.reads_text
    {
        return say;
    }
    let (prompt, rest) = split_prompt_id(line);
    let refusal = match understand(rest, prompt, situation) {
        Some(Intent::Table(Action::Game(GameAction::Move { .. })))
            if situation.reads_text && Lexer::new(rest).is_question() =>
        {
            return Intent::Refused(Refusal::MalformedMove(ONLY_ASKED.into()));
        }
        Some(Intent::Refused(refusal @ Refusal::MalformedMove(_))) => Some(refusal),
        Some(intent) => return intent,
        None => None,
    };
    let refusal = refusal.unwrap_or_else(|| unknown(rest, situation));
    let is_misspelled = matches!(refusal, Refusal::Unknown { nearest: Some(_), .. });
    let stray = situation
        .prompt
        .filter(|_| situation.reads_text && !is_misspelled)
        .and_then(|open| open.seat_view.parse_stray(Lexer::new(rest)));
    stray
        .and_then(|parsed| move_intent(parsed, prompt, situation))
        .or_else(|| quoted_chat(line))
        .unwrap_or(Intent::Refused(refusal))
}

/// The first reading that makes sense, or else the first refusal. `None` if no word is known.
fn understand(line: &str, prompt: Option<u64>, situation: Situation) -> Option<Intent> {
    let mut refusal = None;
    for reading in command::readings(line) {
        let is_loose = reading.lead() != Lead::None;
        match read(reading, prompt, situation) {
            // A loose reading that has the wrong arguments was most likely chat.
            Some(Intent::Refused(Refusal::BadArgument(_))) if is_loose => {}
            Some(Intent::Refused(why)) if refusal.is_none() => refusal = Some(why),
            Some(Intent::Refused(_)) | None => {}
            Some(intent) if is_loose && !fits_loosely(&intent, reading) => {}
            Some(intent) => return Some(intent),
        }
    }
    refusal.map(Intent::Refused)
}

fn read(line: Lexer, prompt: Option<u64>, situation: Situation) -> Option<Intent> {
    let as_move = as_move(line, prompt, situation);
    if matches!(as_move, Some(Intent::Table(_))) {
        return as_move;
    }
    if let Some(intent) =
        as_menu_choice(line, prompt, situation).or_else(|| as_going_on(line, prompt, situation))
    {
        return Some(intent);
    }
    let parsed = command::parse_reading::<GameKind>(line);
    // `password=P turn=9` would otherwise try to change an account's password.
    if (parsed.is_err() || line.remaining().contains('='))
        && let Some(set) = table_lines::bare_options(line, situation)
    {
        return Some(set);
    }
    match parsed {
        _ if as_move.is_some() => as_move,
        Ok(parsed) => as_command(parsed, line, prompt, situation),
        Err(ParseError::BadArgument(verb)) => Some(incomplete(verb, line, situation)),
        Err(ParseError::Unknown) if situation.running.is_some() => None,
        Err(ParseError::Unknown) => outside_a_game(line, situation),
    }
}

/// "Show me" asks only to see, a question is not a move, and chat is never guessed at.
fn fits_loosely(intent: &Intent, reading: Lexer) -> bool {
    use Command::*;
    match intent {
        Intent::Table(Action::Look(_))
        | Intent::Command(
            Help(_)
            | Rules { .. }
            | Bar
            | Rooms { .. }
            | Who { .. }
            | Bots { .. }
            | Look
            | Hint
            | Top { .. }
            | Stats(_)
            | History { .. }
            | Replay { .. }
            | Fingerprint
            | Tournament(
                TournamentCommand::List { .. }
                | TournamentCommand::Standings(_)
                | TournamentCommand::Bracket { .. },
            )
            | Result,
            _,
        ) => true,
        Intent::Command(
            Say(_) | Tell { .. } | Reply(_) | Salt(_) | Tournament(TournamentCommand::Shout(_)),
            _,
        ) => false,
        _ => reading.lead() != Lead::Viewing && !reading.is_question(),
    }
}

/// At a running table the game's own words come first.
fn as_move(line: Lexer, prompt: Option<u64>, situation: Situation) -> Option<Intent> {
    let game = situation.running?;
    if let Some(open) = situation.prompt {
        let typist = Typist { reads_text: situation.reads_text, occupants: situation.occupants };
        if let Some(parsed) = open.seat_view.parse_in_context(line, &typist) {
            // It has this meaning only while this prompt is open.
            return move_intent(parsed, prompt.or(Some(open.id)), situation);
        }
    }
    move_intent(game.parse(line), prompt, situation)
}

fn as_menu_choice(line: Lexer, prompt: Option<u64>, situation: Situation) -> Option<Intent> {
    let open = situation.prompt?;
    let parsed = open.seat_view.menu_choice(line, situation.occupants)?;
    move_intent(parsed, prompt.or(Some(open.id)), situation)
}

fn move_intent(
    parsed: ParsedMove<AnyMove>,
    prompt: Option<u64>,
    situation: Situation,
) -> Option<Intent> {
    Some(match parsed {
        ParsedMove::Move(play) => Intent::Table(Action::Game(GameAction::Move { prompt, play })),
        ParsedMove::Directive(play) => {
            Intent::Table(Action::Game(GameAction::Direct { prompt, play }))
        }
        ParsedMove::Show(panel) => Intent::Table(Action::Look(Some(panel))),
        ParsedMove::Malformed(why, like) => {
            let instead = situation
                .prompt
                .zip(like)
                .and_then(|(open, like)| open.seat_view.suggest(Some(&like)));
            Intent::Refused(Refusal::MalformedMove(Translated::from(why).suggesting(instead)))
        }
        ParsedMove::Foreign => return None,
    })
}

fn as_going_on(line: Lexer, prompt: Option<u64>, situation: Situation) -> Option<Intent> {
    let again = line.whole(|line| {
        let ((), lang) = line.longest([(AGAIN, ())])?;
        line.count().is_none_or(|count| count == 1).then_some(lang)
    });
    let agrees = situation.is_asked_to_continue() && line.whole(Lexer::yes_or_no) == Some(true);
    match situation.place {
        Place::Playing if agrees || again.is_some() => {
            Some(Intent::Table(Action::Game(GameAction::Continue { prompt })))
        }
        Place::Waiting if again.is_some() && prompt.is_none() => {
            Some(Intent::Command(Command::Start, again))
        }
        _ => None,
    }
}

fn as_command(
    parsed: ParsedCommand<GameKind>,
    line: Lexer,
    prompt: Option<u64>,
    situation: Situation,
) -> Option<Intent> {
    let ParsedCommand { verb, command, lang, named_game, is_phrase } = parsed;
    let is_running = situation.running.is_some();
    if verb == Verb::Continue && is_running {
        return Some(Intent::Table(Action::Game(GameAction::Continue { prompt })));
    }
    if verb != Verb::Continue && prompt.is_some() {
        return Some(Intent::Refused(Refusal::OnlyMovesTakeIds));
    }
    let is_bare_name = matches!(&command, Command::Open { settings, .. } if settings.is_empty());
    let command = table_lines::with_variant(command, line, situation.reads_text);
    if let Some(intent) = table_lines::in_company(&command, line, situation) {
        return Some(intent);
    }
    let not_here = Intent::Refused(Refusal::NotHere(verb, situation.place));
    Some(match (named_game, Exit::by(verb)) {
        // At a running table `dice` and `cards` ask to see them.
        (Some(_), _) if is_running && is_bare_name => Intent::Table(Action::Look(None)),
        (Some(_), _) if is_running => not_here,
        // In a game 我叫 begins a bid or a sentence.
        _ if is_phrase && verb == Verb::Name && situation.place == Place::Playing => return None,
        _ if !is_allowed(verb, situation) => not_here,
        // A game with set-up questions is started by its English name in every language.
        (Some(game), _) if lang == Some(Lang::En) && !game.about().questions.is_empty() => {
            if is_bare_name && situation.reads_text {
                Intent::SetUp { game, answers: Vec::new() }
            } else {
                Intent::Command(command, None)
            }
        }
        (_, Some(Exit::CancelTournament)) if situation.reads_text => {
            Intent::Exit(Exit::CancelTournament)
        }
        (_, Some(exit))
            if situation.reads_text
                && situation.place == Place::Playing
                && !is_plain_exit(line) =>
        {
            Intent::Exit(exit)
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
    })
}

/// An organiser can remove nobody in the middle of their own game.
fn is_allowed(verb: Verb, situation: Situation) -> bool {
    let is_organisers = situation.is_with_tournament
        && situation.place != Place::Playing
        && matches!(verb, Verb::Start | Verb::Kick | Verb::Host);
    is_organisers || verb.spec().allowed.contains(&situation.place)
}

fn is_plain_exit(line: Lexer) -> bool {
    line.is_unadorned() && PLAIN_EXITS.spellings().any(|(word, _)| line.is_exactly(word))
}

/// Text mode fills in what a command lacks, where it can.
fn incomplete(verb: Verb, line: Lexer, situation: Situation) -> Intent {
    if situation.reads_text && verb.spec().allowed.contains(&situation.place) {
        let typed = line.remaining().trim_end_matches(|c: char| !c.is_alphanumeric());
        let with_a_game =
            command::parse::<GameKind>(&format!("{typed} {}", GameKind::first().name()));
        match (verb, situation.unknown_line, with_a_game) {
            (Verb::Say, Some(said), _) => {
                return Intent::Command(Command::Say(said.to_owned()), None);
            }
            (
                Verb::Solo | Verb::Play | Verb::Create | Verb::Switch | Verb::Tournament,
                _,
                Ok(parsed),
            ) => {
                return Intent::Ask(Dialogue::WhichGame(typed.to_owned()), parsed.lang);
            }
            _ => {}
        }
    }
    Intent::Refused(Refusal::BadArgument(verb))
}

fn outside_a_game(line: Lexer, situation: Situation) -> Option<Intent> {
    let table =
        line.whole(command::room).filter(|_| line.at_digit() || line.remaining().starts_with('#'));
    let labelled =
        answers::menu_game(line.remaining()).filter(|_| table.is_none() && line.at_digit());
    match (table, labelled) {
        (Some(number), _) if situation.reads_text && situation.place == Place::Lobby => {
            Some(Intent::Command(Command::join(Some(number)), None))
        }
        (_, Some(game)) => {
            let command = Command::Open { game, settings: Vec::new() };
            table_lines::in_company(&command, line, situation)
                .or(Some(Intent::Command(command, None)))
        }
        _ if is_some_move(line) => Some(Intent::Refused(Refusal::NoGameRunning(situation.place))),
        _ => None,
    }
}

fn unknown(line: &str, situation: Situation) -> Refusal {
    let nearest = suggestion::nearest(line, situation, |line| understand(line, None, situation));
    let example = match (&nearest, situation.prompt) {
        (None, Some(open)) => open.seat_view.suggest(None),
        _ => None,
    };
    let can_be_said = situation.reads_text && line.chars().count() <= limits::CHAT_CHARS;
    Refusal::Unknown { nearest, example, can_be_said }
}

/// `'hello`, as on a MUD.
fn quoted_chat(line: &str) -> Option<Intent> {
    let text = line.trim().strip_prefix('\'')?;
    let is_chat = !text.is_empty() && !text.trim_end_matches(['.', '!', '。']).ends_with('\'');
    is_chat.then(|| Intent::Command(Command::Say(text.to_owned()), None))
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
        let dialogues = [
            ("leaving", Dialogue::Confirm(Exit::Leave)),
            ("menu", Dialogue::Menu),
            ("set-up", set_up),
        ];
        let situation = Situation {
            is_with_tournament: false,
            place: places
                .into_iter()
                .find(|&(word, _)| has(word))
                .map_or(Place::Lobby, |(_, it)| it),
            running: situation.split(' ').find_map(|word| word.parse().ok()),
            prompt: None,
            table: None,
            occupants: &[],
            unknown_line: None,
            lang: None,
            dialogue: dialogues.iter().find(|&&(word, _)| has(word)).map(|(_, it)| it),
            reads_text: !has("json"),
        };
        match classify(line, situation) {
            Intent::Blank => "blank".into(),
            Intent::Exit(exit) => format!("ask before {exit:?}"),
            Intent::Confirmed(exit) => format!("confirmed {exit:?}"),
            Intent::Ask(dialogue, _) => format!("ask {dialogue:?}"),
            Intent::KeepAlive => "keep-alive".into(),
            Intent::Table(Action::Game(GameAction::Move { prompt, play })) => {
                format!("move {play} {prompt:?}")
            }
            Intent::Table(action) => serde_json::to_string(&action).unwrap(),
            Intent::Command(command, lang) => format!("{command:?} {lang:?}"),
            Intent::SetUp { answers, .. } => {
                format!("set-up {:?}", answers.iter().map(ToString::to_string).collect::<Vec<_>>())
            }
            Intent::Cancel => "cancel".into(),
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
