//! Runs the commands of tournaments.

use super::route::Route;
use super::session::Session;
use super::{chat, entry};
use crate::command::{Place, Setting, TournamentCommand};
use crate::engine::context::Context;
use crate::engine::message::{
    Asker, Home, NewTournament, Refusal, Scope, ToLobby, TournamentAction, TournamentNumber,
    TournamentQuery, TournamentRefusal,
};
use crate::games::table_options::PASSWORD;
use crate::games::{GameKind, Options, tournament_options};

pub fn command(
    session: &mut Session,
    asker: Asker,
    command: TournamentCommand<GameKind>,
    cx: &mut Context,
) -> Result<Route, Refusal> {
    let or_own = |number: Option<u32>| number.map(TournamentNumber).or(session.last_tournament);
    Ok(match command {
        TournamentCommand::Open { game, settings } => {
            check_not_entered(session)?;
            let options = tournament_options::parse(game, &settings)
                .map_err(|bad| Refusal::of_option(bad, game))?;
            let home = Home { node: cx.nodes.own, epoch: session.epoch };
            let new =
                NewTournament { asker, home, opener: entry::attendee(session), game, options };
            Route::Lobby(ToLobby::OpenTournament(Box::new(new)))
        }
        TournamentCommand::Enter { number, settings } => {
            check_not_entered(session)?;
            let password = password_among(&settings)?;
            chat::slow_down(session, cx)?;
            let has_password = password.is_some();
            let action =
                TournamentAction::Enter { attendee: Box::new(entry::attendee(session)), password };
            match number {
                Some(number) => Route::Tournament(TournamentNumber(number), action),
                None => Route::LookUp(TournamentQuery::ToEnter { has_password, action }),
            }
        }
        TournamentCommand::Withdraw => to_own(session, TournamentAction::Withdraw)?,
        TournamentCommand::Cancel => to_own(session, TournamentAction::Cancel)?,
        TournamentCommand::Shout(text) => {
            let number = session.tournament().ok_or(TournamentRefusal::NotEntered)?;
            let watched =
                session.listing().filter(|_| session.place() == Place::Watching).map(|it| it.id);
            let chat = chat::compose(session, Scope::Tournament, None, &text, cx)?;
            Route::Tournament(number, TournamentAction::Shout(chat, watched))
        }
        TournamentCommand::List { page } => Route::LookUp(TournamentQuery::List { page }),
        TournamentCommand::Standings(number) => {
            Route::LookUp(TournamentQuery::Standings(or_own(number)))
        }
        TournamentCommand::Bracket { number, page } => {
            Route::LookUp(TournamentQuery::Bracket(or_own(number), page))
        }
    })
}

pub fn to_own(session: &Session, action: TournamentAction) -> Result<Route, Refusal> {
    Ok(Route::Tournament(session.tournament().ok_or(TournamentRefusal::NotEntered)?, action))
}

fn check_not_entered(session: &Session) -> Result<(), Refusal> {
    match session.entry.as_ref().filter(|entry| !entry.is_out) {
        Some(entry) => Err(TournamentRefusal::AlreadyEntered(entry.number).into()),
        None => Ok(()),
    }
}

fn password_among(settings: &[Setting]) -> Result<Option<String>, Refusal> {
    let options = Options::parse(settings, &[&PASSWORD])
        .map_err(|bad| Refusal::of_option(bad, GameKind::first()))?;
    Ok(options.given(&PASSWORD).map(ToString::to_string))
}
