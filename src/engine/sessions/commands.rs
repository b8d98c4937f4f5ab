//! Runs a line: the session answers it, or passes it to the one part that can.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::classify::classify;
use super::connection::{Connection, Errand, RestOfLine};
use super::dialogue::Dialogue;
use super::intent::Intent;
use super::places::Membership;
use super::route::Route;
use super::session::Session;
use super::{chat, ssh_login, table_lines, tournament_lines};
use crate::command::{Command, Place, Setting, TableName, Verb};
use crate::engine::context::Context;
use crate::engine::message::{
    Action, Asker, Caller, CloseReason, CompanyAction, Exit, GameAction, Home, Message, Mode,
    Opening, Origin, PlayerRequest, Preferences, Presence, Prompt, Refusal, Reply, Request, Scope,
    Seek, Seeker, TableId, TableNumber, TableUpdate, TableView, Tip, ToLobby, ToPlayers,
    ToSessions, ToTournaments, Token, TournamentAction, WaitingAction, Whom,
};
use crate::games::{GameKind, Options, table_options};

pub fn line(
    session: &mut Session,
    asker: Asker,
    line: &str,
    cx: &mut Context,
) -> Result<Route, Refusal> {
    let situation = session.situation();
    let Ok(intent) = catch_unwind(AssertUnwindSafe(|| classify(line, situation))) else {
        // At a running table the line went to the game's grammar.
        if let Some(listing) = session.listing()
            && situation.running.is_some()
        {
            cx.tell_table(listing.id, Request::Fault);
        }
        return Err(Refusal::Fault);
    };
    // Someone on another node may have been shown a change already, and have told this player.
    if matches!(intent, Intent::Refused(_))
        && cx.nodes.is_cluster()
        && session.membership.is_some()
        && let Some(open) = session.open_line().filter(|open| !open.has_caught_up)
    {
        open.has_caught_up = true;
        session.go_on_with(RestOfLine::Text(line.to_owned()));
        session.inform_table(Presence::CatchingUp, cx);
        return Ok(Route::Finished);
    }
    if !matches!(intent, Intent::KeepAlive | Intent::Blank)
        && session.dialogue().is_some_and(|dialogue| !dialogue.outlasts_other_lines())
    {
        session.set_dialogue(None);
    }
    if let Some(open) = session.open_line() {
        open.asks_question = !matches!(intent, Intent::KeepAlive);
        if let Intent::Command(_, lang) | Intent::Ask(_, lang) = intent {
            open.shown_lang = lang;
        }
    }
    if let Some(connection) = &mut session.connection {
        match intent {
            Intent::Refused(Refusal::Unknown { can_be_said, .. }) => {
                connection.unknown_line = can_be_said.then(|| line.into())
            }
            Intent::Command(Command::Say(_), _) => connection.unknown_line = None,
            _ => {}
        }
    }
    match intent {
        Intent::Blank => {
            repeat_prompt(session, cx);
            Ok(Route::Finished)
        }
        Intent::KeepAlive => Ok(Route::Reply(Reply::Pong)),
        Intent::Table(action) => Ok(Route::Table(action)),
        Intent::Command(typed, _) => command(session, asker, typed, cx),
        Intent::Exit(Exit::Withdraw) if session.plays_in_tournament() => {
            session.set_dialogue(Some(Dialogue::Confirm(Exit::Withdraw)));
            Ok(Route::Reply(Reply::Done))
        }
        Intent::Exit(Exit::CancelTournament) if session.entry.is_some() => {
            session.set_dialogue(Some(Dialogue::Confirm(Exit::CancelTournament)));
            Ok(Route::Reply(Reply::Done))
        }
        Intent::Exit(Exit::CancelTournament) | Intent::Confirmed(Exit::CancelTournament) => {
            tournament_lines::to_own(session, TournamentAction::Cancel)
        }
        Intent::Exit(Exit::Withdraw) | Intent::Confirmed(Exit::Withdraw) => {
            tournament_lines::to_own(session, TournamentAction::Withdraw)
        }
        Intent::Exit(exit) => Ok(Route::Table(Action::ExitUnlessForfeit(exit))),
        Intent::Confirmed(Exit::Leave) => Ok(Route::Table(Action::Leave)),
        Intent::Confirmed(Exit::Resign) => command(session, asker, Command::Resign, cx),
        Intent::Confirmed(Exit::Quit) => command(session, asker, Command::Quit, cx),
        Intent::SetUp { game, answers } => Ok(set_up(session, game, answers)),
        Intent::Ask(dialogue, _) => {
            session.set_dialogue(Some(dialogue));
            Ok(Route::Reply(Reply::Done))
        }
        Intent::Cancel => {
            session.set_dialogue(None);
            Ok(Route::Reply(Reply::Cancelled))
        }
        Intent::Stay => Ok(Route::Reply(Reply::Staying)),
        Intent::Refused(refusal) => Err(refusal),
    }
}

pub fn command(
    session: &mut Session,
    asker: Asker,
    command: Command<GameKind>,
    cx: &mut Context,
) -> Result<Route, Refusal> {
    let game_here = session.listing().map(|listing| listing.game);
    let is_for_tournament = session.is_with_tournament();
    let waiting = |action| Route::Table(Action::Waiting(action));
    let playing = |action| Route::Table(Action::Game(action));
    let company = |action| Route::Table(Action::Company(action));
    let find = |name, errand| Route::Find(Whom::Name(name), errand);
    Ok(match command {
        Command::Help(topic) => Route::Reply(Reply::Help {
            topic,
            place: session.place(),
            is_host: session.view().is_some_and(TableView::is_host),
            table: session.listing().cloned(),
        }),
        Command::Rules { game, settings } => {
            match game.or(game_here).or_else(|| table_lines::game_with_variant(&settings)) {
                Some(shown) => {
                    let typed = Options::parse(&settings, &table_options::for_table(shown))
                        .map_err(|bad| Refusal::of_option(bad, shown))?;
                    let here =
                        session.listing().filter(|it| it.game == shown && settings.is_empty());
                    Route::Reply(Reply::Rules(
                        shown,
                        shown.variant(here.map_or(&typed, |it| &it.options)),
                    ))
                }
                None => show_menu(session),
            }
        }
        Command::Bar => show_menu(session),
        Command::Fingerprint => {
            let view = session.view().ok_or(Refusal::NoSuchTable)?;
            Route::Reply(Reply::Fingerprint(view.info.commitment.clone()))
        }
        Command::Ping => Route::Reply(Reply::Pong),
        Command::Charset(charset) => Route::Reply(Reply::Charset(charset)),
        Command::Telnet => Route::Reply(Reply::Telnet),
        Command::Language(lang) => {
            session.set_preferences(Preferences { lang: Some(lang), ..session.preferences() }, cx);
            Route::Reply(Reply::Language(lang))
        }
        Command::Color(on) => {
            session.set_preferences(Preferences { color: Some(on), ..session.preferences() }, cx);
            Route::Reply(Reply::Color(on))
        }
        Command::Bell(on) => {
            session.set_preferences(Preferences { bell: Some(on), ..session.preferences() }, cx);
            Route::Reply(Reply::Bell(on))
        }
        Command::Json { narrated, views, is_program } => {
            if let Some(is_program) = is_program.filter(|&it| it != session.is_program()) {
                chat::slow_down(session, cx)?;
                session.set_preferences(
                    Preferences { is_program: Some(is_program), ..session.preferences() },
                    cx,
                );
                session.show_in_lobby(cx);
                session.inform_table(Presence::Changed(session.person()), cx);
            }
            set_mode(session, Mode::Json { narrated, views }, cx);
            let token = session.token(cx).ok_or(Refusal::Fault)?;
            Route::Reply(Reply::Json { name: session.identity.name.clone(), token })
        }
        Command::Text => {
            // Its reply is in the mode that it was sent in.
            session.reply(Ok(Reply::Text), cx);
            set_mode(session, Mode::Text, cx);
            Route::Finished
        }
        Command::Quit => {
            cx.tell_sessions(ToSessions::Expel(session.player(), CloseReason::Quit));
            Route::Reply(Reply::Done)
        }

        Command::Name(name) => {
            Route::Players(PlayerRequest::Rename(chat::new_name(session, &name, cx)?))
        }
        Command::Resume(Some(token)) => Route::Players(PlayerRequest::Resume(Token(token))),
        Command::Resume(None) if session.key().is_some() => {
            Route::Players(PlayerRequest::ResumeByKey)
        }
        Command::Resume(None) => return Err(Refusal::BadArgument(Verb::Resume)),
        Command::Keys(command) => Route::Players(PlayerRequest::Keys(command)),
        Command::Register { name, password } => {
            Route::Players(PlayerRequest::Register { name, password })
        }
        Command::Login { name, password } => {
            Route::Players(PlayerRequest::Login { name, password })
        }
        Command::Password { old, new } => {
            Route::Players(PlayerRequest::ChangePassword { old, new })
        }
        Command::Logout { everywhere } => {
            let token = session.connection.as_ref().and_then(|connection| connection.token.clone());
            Route::Players(PlayerRequest::Logout { everywhere, token })
        }
        Command::Top { game: None, .. } if game_here.is_none() && session.reads_text() => {
            Route::Players(PlayerRequest::Leaders)
        }
        Command::Top { game, page } => {
            let game = game.or(game_here).ok_or(Refusal::BadArgument(Verb::Top))?;
            Route::Players(PlayerRequest::Top { game, page })
        }
        Command::Stats(name) => Route::Players(PlayerRequest::Stats(name)),
        Command::History { page } => Route::Players(PlayerRequest::History { page }),
        Command::Replay { id, page } => Route::Players(PlayerRequest::Replay {
            id,
            page,
            with_positions: session.draws_games(),
        }),
        Command::Tell { to, text } => find(to, Errand::Tell(text)),
        Command::Invite(name) => find(name, Errand::Invite),
        Command::Reply(text) => {
            let teller = session.identity.last_teller.ok_or(Refusal::NobodyToReplyTo)?;
            Route::Find(Whom::Id(teller), Errand::Tell(text))
        }
        Command::Ignore(name) => Route::Players(PlayerRequest::Ignore { name, on: true }),
        Command::Unignore(name) => Route::Players(PlayerRequest::Ignore { name, on: false }),

        Command::Rooms { page } => Route::Lobby(ToLobby::ListTables(asker, page)),
        Command::Bots { page } => Route::Lobby(ToLobby::Bots(asker, page)),
        Command::Who { page } => Route::Lobby(ToLobby::Who(asker, page)),
        Command::Look if game_here.is_none() => Route::Lobby(ToLobby::ListTables(asker, 1)),
        Command::Say(text) if game_here.is_none() => Route::Lobby(ToLobby::Say(
            asker,
            session.address,
            chat::compose(session, Scope::Lobby, None, &text, cx)?,
        )),
        Command::Open { game, settings } => {
            Route::Seek(Seek::Open { game, settings, opening: Opening::Wait })
        }
        Command::Solo { game, level, settings } => {
            Route::Seek(Seek::Open { game, settings, opening: Opening::WithBots(level) })
        }
        Command::Play { game, settings } => Route::Seek(Seek::QuickMatch { game, settings }),
        Command::Arrive { arrival, table, settings } => match table {
            Some(TableName::Player(name)) => find(name, Errand::Follow { arrival, settings }),
            Some(TableName::Number(number)) => {
                Route::Seek(Seek::Enter { number: Some(TableNumber(number)), arrival, settings })
            }
            None => Route::Seek(Seek::Enter { number: None, arrival, settings }),
        },

        // The game may have begun since the table last reported.
        Command::Leave if session.reads_text() => {
            Route::Table(Action::ExitUnlessForfeit(Exit::Leave))
        }
        Command::Leave => Route::Table(Action::Leave),
        Command::Look => Route::Table(Action::Look(None)),
        Command::Say(text) => {
            Route::Table(Action::Say(chat::compose(session, Scope::Table, None, &text, cx)?))
        }
        Command::Tournament(command) => tournament_lines::command(session, asker, command, cx)?,
        Command::Start if is_for_tournament => {
            tournament_lines::to_own(session, TournamentAction::Start)?
        }
        Command::Kick(name) if is_for_tournament => {
            tournament_lines::to_own(session, TournamentAction::Remove(name))?
        }
        Command::Host(name) if is_for_tournament => {
            chat::slow_down(session, cx)?;
            tournament_lines::to_own(session, TournamentAction::HandOver(name))?
        }
        Command::Bot(level, how_many) => waiting(WaitingAction::AddBots(level, how_many)),
        Command::Kick(name) => waiting(WaitingAction::Kick(name)),
        Command::Salt(text) => waiting(WaitingAction::Salt(chat::salt(session, &text, cx)?)),
        Command::Set(settings) => waiting(WaitingAction::Change { game: None, settings }),
        Command::Switch { game, settings } => {
            waiting(WaitingAction::Change { game: Some(game), settings })
        }
        Command::Hold => chat::slow_down(session, cx).map(|()| waiting(WaitingAction::Hold))?,
        Command::Ready => chat::slow_down(session, cx).map(|()| waiting(WaitingAction::Ready))?,
        Command::Host(name) => company(CompanyAction::Host(name)),
        Command::Mute { name, on } => company(CompanyAction::Mute { name, on }),
        Command::Nudge => company(CompanyAction::Nudge),
        Command::Start => waiting(WaitingAction::Start),
        Command::Continue => playing(GameAction::Continue { prompt: None }),
        Command::Hint => playing(GameAction::Hint),
        Command::Auto(on) => playing(GameAction::Auto(on)),
        Command::Result => playing(GameAction::SkipToResult),
        Command::Resign => playing(GameAction::Resign),
    })
}

pub fn follow(
    route: Result<Route, Refusal>,
    session: &mut Session,
    asker: Asker,
    origin: Origin,
    cx: &mut Context,
) {
    let caller =
        Caller { asker, origin, key: session.key(), is_playing: session.place() == Place::Playing };
    match route {
        Err(refusal) => return session.reply(Err(refusal), cx),
        Ok(Route::Reply(reply)) => return session.reply(Ok(reply), cx),
        Ok(Route::Finished) => return,
        Ok(Route::Table(action)) => match session.listing() {
            Some(listing) => cx.tell_table(listing.id, Request::Ask(asker, action)),
            None => return session.reply(Err(Refusal::NoSuchTable), cx),
        },
        Ok(Route::Players(request)) => cx.tell_players(ToPlayers::Ask(caller, request)),
        Ok(Route::Find(whom, errand)) => {
            session.go_on_with(RestOfLine::Errand(errand));
            cx.tell_players(ToPlayers::Ask(caller, PlayerRequest::Find(whom)));
        }
        Ok(Route::Tournament(number, action)) => cx.tell_table(
            TableId::of_tournament(number),
            Request::Ask(asker, Action::Tournament(action)),
        ),
        Ok(Route::LookUp(lookup)) => {
            cx.tell_tournaments(ToTournaments::LookUp(asker, session.address, lookup))
        }
        Ok(Route::Lobby(request)) => cx.tell_lobby(request),
        Ok(Route::Seek(seek)) => {
            // In a cluster a seek takes time, in which the table that they are at must not start.
            if cx.nodes.is_cluster()
                && session.place() == Place::Waiting
                && let Some(line) = session.open_line().filter(|line| !line.is_leaving)
            {
                line.is_leaving = true;
                session.go_on_with(RestOfLine::Seek(seek));
                return session.inform_table(Presence::Leaving, cx);
            }
            // A game may have begun there since the line was read.
            if caller.is_playing {
                return session.reply(Err(Refusal::NotHere(Verb::Join, Place::Playing)), cx);
            }
            let watching =
                session.membership.as_ref().is_some_and(|membership| membership.watching);
            let seeker = Seeker {
                asker,
                home: Home { node: cx.nodes.own, epoch: session.epoch },
                person: session.person(),
                here: session.listing().cloned(),
                watching,
            };
            cx.tell_lobby(ToLobby::Seek(seeker, seek));
        }
    }
    session.await_answer();
}

/// For a line that has waited for its table. Returns whether it had more to do.
pub fn go_on(session: &mut Session, cx: &mut Context) -> bool {
    let player = session.player();
    let Some(Connection { conn, origin, line: Some(open), .. }) = &mut session.connection else {
        return false;
    };
    let (asker, origin) = (Asker { player, conn: *conn }, *origin);
    let route = match open.rest.take().map(|rest| *rest) {
        Some(RestOfLine::Text(text)) => line(session, asker, &text, cx),
        Some(RestOfLine::Seek(seek)) => Ok(Route::Seek(seek)),
        Some(RestOfLine::SshLogin(progress)) => Ok(ssh_login::go_on(session, progress, cx)),
        _ if std::mem::take(&mut open.is_leaving) => {
            session.inform_table(Presence::Staying, cx);
            Ok(Route::Finished)
        }
        _ => return false,
    };
    follow(route, session, asker, origin, cx);
    session.advance_later(cx);
    true
}

/// Puts the question that is open, if one is.
pub fn ask_question(session: &Session, cx: &mut Context) {
    if let Some(question) = session.dialogue().and_then(Dialogue::question) {
        session.send(Message::Tip(Tip::Question(question)), cx);
    }
}

/// A dialogue is the later question, and is put again when the line is done.
fn repeat_prompt(session: &Session, cx: &mut Context) {
    if let Some(Membership { view: Some(view), prompt: Some(prompt), prompted_at, .. }) =
        &session.membership
        && session.reads_text()
        && session.dialogue().and_then(Dialogue::question).is_none()
    {
        let seconds =
            prompt.seconds.map(|seconds| seconds.saturating_sub((cx.now - *prompted_at).as_secs()));
        let update = TableUpdate::Prompt(Prompt { seconds, ..prompt.clone() });
        session.send(Message::Table { table_view: view.clone(), update }, cx);
    }
}

fn show_menu(session: &mut Session) -> Route {
    if session.reads_text() && session.dialogue().is_none() && session.situation().running.is_none()
    {
        session.set_dialogue(Some(Dialogue::Menu));
    }
    Route::Reply(Reply::Menu)
}

fn set_up(session: &mut Session, game: GameKind, answers: Vec<Setting>) -> Route {
    if answers.len() < game.about().questions.len() {
        session.set_dialogue(Some(Dialogue::SetUp { game, answers }));
        return Route::Reply(Reply::Done);
    }
    session.set_dialogue(None);
    Route::Seek(Seek::Open { game, settings: answers, opening: Opening::AtOnce })
}

fn set_mode(session: &mut Session, mode: Mode, cx: &mut Context) {
    if let Some(connection) = &mut session.connection
        && connection.mode != mode
    {
        connection.mode = mode;
        connection.dialogue = None;
        session.show_in_lobby(cx);
        session.catch_up(cx);
    }
}
