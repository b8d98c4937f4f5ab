//! What to offer someone whose line was not understood.

use super::intent::{Intent, Situation};
use crate::command::{self, Arrival, Command, Lexer, TournamentCommand};
use crate::engine::message::{Action, Exit, GameAction, State, TableView};
use crate::text::Lang;

/// The word that the line's first is a slip away from, if the line would then be accepted.
/// `read` gives the meaning of a line, with no suggestion.
pub fn nearest(
    line: &str,
    situation: Situation,
    read: impl Fn(&str) -> Option<Intent>,
) -> Option<String> {
    let mut lexer = Lexer::new(line);
    let (typed, rest) = (lexer.letters(), lexer.remaining());
    let script = if situation.lang == Some(Lang::Tw) { Lang::Tw } else { Lang::Zh };
    let mut misses = command::near_misses(&typed, situation.running, script).into_iter();
    let found = misses.find(|miss| {
        read(&format!("{}{rest}", miss.word)).is_some_and(|intent| {
            would_be_accepted(&intent, situation) && (miss.is_certain || !is_drastic(&intent))
        })
    });
    found.map(|miss| miss.word.to_owned())
}

fn is_drastic(intent: &Intent) -> bool {
    match intent {
        Intent::Table(Action::Game(GameAction::Move { play, .. })) => play.is_challenge(),
        Intent::Exit(_)
        | Intent::Command(
            Command::Tournament(TournamentCommand::Withdraw | TournamentCommand::Cancel)
            | Command::Resign
            | Command::Leave
            | Command::Quit
            | Command::Logout { .. },
            _,
        ) => true,
        _ => false,
    }
}

/// As far as the session can tell from what its table last reported.
fn would_be_accepted(intent: &Intent, situation: Situation) -> bool {
    let table = situation.table;
    let is_host = table.is_some_and(TableView::is_host);
    let listing = table.map(|table| &table.info.listing);
    let counts = table.is_some_and(TableView::counts);
    match intent {
        Intent::Refused(_) | Intent::Table(Action::Game(GameAction::Direct { .. })) => false,
        Intent::Table(Action::Game(GameAction::Move { play, .. })) => {
            situation.prompt.is_some_and(|prompt| prompt.seat_view.allows(play))
        }
        Intent::Table(Action::Game(GameAction::Continue { .. })) => {
            situation.is_asked_to_continue()
        }
        Intent::Command(
            Command::Tournament(
                TournamentCommand::Withdraw
                | TournamentCommand::Cancel
                | TournamentCommand::Shout(_),
            ),
            _,
        ) => situation.is_with_tournament,
        Intent::Exit(Exit::Withdraw | Exit::CancelTournament) => situation.is_with_tournament,
        Intent::Command(Command::Start, _) => {
            is_host
                && listing.is_some_and(|it| {
                    it.quick
                        || it.seated >= *it.game.seats().start()
                        || table.is_some_and(|it| it.info.lends_seats)
                })
        }
        Intent::Command(Command::Bot(..), _) => {
            is_host && listing.is_some_and(|it| it.has_free_seat())
        }
        Intent::Command(
            Command::Kick(_)
            | Command::Host(_)
            | Command::Mute { .. }
            | Command::Set(_)
            | Command::Switch { .. },
            _,
        ) => is_host,
        Intent::Command(Command::Top { game: None, .. }, _) => {
            situation.reads_text || table.is_some()
        }
        Intent::Command(Command::Arrive { arrival: Arrival::Sit, table: None, .. }, _) => {
            table.is_none()
        }
        Intent::Command(Command::Hint, _) => {
            !counts && situation.prompt.is_some_and(|prompt| !prompt.between_rounds)
        }
        Intent::Command(Command::Auto(_), _) => !counts,
        Intent::Command(Command::Open { game, .. }, _) => {
            listing.is_none_or(|it| it.game != *game && it.state == State::Waiting)
        }
        // Whether these work is known only elsewhere.
        Intent::Command(
            Command::Resume(None)
            | Command::Result
            | Command::Nudge
            | Command::Reply(_)
            | Command::Arrive { arrival: Arrival::Queue, table: None, .. }
            | Command::Replay { .. }
            | Command::Tournament(
                TournamentCommand::Enter { .. }
                | TournamentCommand::Standings(_)
                | TournamentCommand::Bracket { .. },
            )
            | Command::Logout { .. },
            _,
        ) => false,
        _ => true,
    }
}
