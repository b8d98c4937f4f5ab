//! What a session does with all that comes from a table.

use std::time::Duration;

use super::connection::RestOfLine;
use super::dialogue::Dialogue;
use super::places::Membership;
use super::session::Session;
use super::{entry, errands};
use crate::command::{Place, Verb};
use crate::engine::context::Context;
use crate::engine::message::{
    Asker, CloseReason, Contact, JobResult, JobWaiter, LeaveReason, LineOutcome, Message, News,
    Notice, PlayerReport, Presence, Refusal, Reply, State, TableAnswer, TableId, TableReply,
    TableUpdate, TableView, Tip, ToPlayers, ToSessions, Work,
};
use crate::text::Lang;

/// A turn that comes this long after its player last typed anything rings the bell.
const LONG_WAIT: Duration = Duration::from_secs(15);

pub fn answer(session: &mut Session, asker: Asker, answer: TableAnswer, cx: &mut Context) {
    session.answer_arrived(cx);
    let reply = match answer {
        Ok(TableReply::Entered(view)) => return entered(session, asker, view, cx),
        Ok(TableReply::EnteredTournament(number)) => {
            return entry::entered(session, asker, number, cx);
        }
        Ok(TableReply::Withdrawn(number)) => {
            entry::end(session, number, cx);
            if !session.is_asker(asker) {
                return;
            }
            Reply::Withdrawn(number)
        }
        _ if !session.is_asker(asker) => return,
        Err(refusal) => {
            if let Refusal::Password { number, arrival, .. } = refusal
                && session.reads_text()
            {
                session.set_dialogue(Some(Dialogue::Password { number, arrival }));
            }
            return session.reply(Err(refusal), cx);
        }
        Ok(TableReply::Done) => Reply::Done,
        Ok(TableReply::Moved) => {
            if let Some(line) = session.open_line() {
                line.outcome = LineOutcome::AcceptedMove;
            }
            Reply::Done
        }
        Ok(TableReply::Look { table_view, seat_view, prompt, spectators }) => {
            Reply::Look { table_view, seat_view, prompt, spectators }
        }
        Ok(TableReply::Panel { table_view, seat_view, name }) => {
            Reply::Panel { table_view, seat_view, name }
        }
        Ok(TableReply::Invited { guest, name, listing }) => {
            if let Some(RestOfLine::Invitation(node)) = session.take_rest_of_line() {
                let from = session.identity.name.clone();
                errands::contact(guest, node, Contact::Invitation { from, listing }, cx);
            }
            Reply::Invited(name)
        }
        Ok(TableReply::WouldForfeit(exit)) => {
            session.set_dialogue(Some(Dialogue::Confirm(exit)));
            Reply::Done
        }
        Ok(TableReply::MayQuit) => {
            cx.tell_sessions(ToSessions::Expel(session.player(), CloseReason::Quit));
            Reply::Done
        }
        Ok(TableReply::MayHint { prompt, seed }) => {
            session.await_answer();
            let task = prompt.seat_view.bot_task(seed);
            let owner = JobWaiter::Hint { asker, prompt: prompt.id };
            return cx.start_job(owner, session.address, Work::Hint(task));
        }
    };
    session.reply(Ok(reply), cx);
}

pub fn hint(session: &Session, prompt: u64, result: JobResult) -> Result<Reply, Refusal> {
    match result {
        JobResult::Advice(_) if session.prompt().is_none_or(|open| open.id != prompt) => {
            Err(Refusal::StalePrompt)
        }
        JobResult::Advice(advice) => Ok(Reply::Hint(advice.into())),
        JobResult::Busy => Err(Refusal::Busy),
        _ => Err(Refusal::Fault),
    }
}

pub fn report(session: &mut Session, table: TableId, report: PlayerReport, cx: &mut Context) {
    let is_here = session.listing().is_some_and(|listing| listing.id == table);
    match report {
        PlayerReport::Noted => {
            session.answer_arrived(cx);
            if !session.is_waiting() {
                session
                    .membership
                    .iter_mut()
                    .for_each(|membership| membership.is_returning = false);
            }
        }
        PlayerReport::RatingDue => session.awaits_rating = true,
        PlayerReport::Rated(rating) => session.send_or_keep(News::Rated(rating), cx),
        PlayerReport::RatedEnough => session.send(Message::RatedEnough, cx),
        PlayerReport::RatingSettled => {
            session.awaits_rating = false;
            session.advance_later(cx);
        }
        PlayerReport::Outdated(epoch) => {
            cx.tell_players(ToPlayers::Outdated(session.player(), epoch))
        }
        report if table.as_tournament().is_some() => entry::report(session, table, report, cx),
        PlayerReport::Summoned(view) => entry::summoned(session, view, cx),
        PlayerReport::Bulletin(_) => {}
        PlayerReport::Adopted if session.is_superseded => {}
        PlayerReport::Adopted => {
            let presence = match session.connection {
                _ if !is_here => Presence::Left,
                Some(_) => Presence::Connected(session.person()),
                None => Presence::Dropped,
            };
            session.inform(table, presence, cx);
        }
        // A table may have said more before it heard that the player had left.
        _ if !is_here => {}
        PlayerReport::WelcomedBack => {
            if let Some(membership) = &mut session.membership {
                (membership.is_returning, membership.prompt) = (false, None);
            }
        }
        PlayerReport::UpdateBy(doer, ..) if session.ignores(doer) => {}
        PlayerReport::Update(view, update) | PlayerReport::UpdateBy(_, view, update) => {
            updated(session, view, update, cx)
        }
        PlayerReport::Chat(chat) => session.hear(Message::Chat(chat), cx),
        PlayerReport::Released(_, reason) => released(session, reason, cx),
    }
}

/// The old table is left only now that the new one has said yes, so a refusal costs nothing.
fn entered(session: &mut Session, asker: Asker, view: TableView, cx: &mut Context) {
    let listing = view.info.listing.clone();
    if session.is_superseded {
        return session.inform(listing.id, Presence::Left, cx);
    }
    let is_elsewhere = session.listing().is_some_and(|old| old.id != listing.id);
    // A tournament has seated them while the request was under way.
    if is_elsewhere && session.plays_in_tournament() {
        session.inform(listing.id, Presence::Left, cx);
        if session.is_asker(asker) {
            session.reply(Err(Refusal::NotHere(Verb::Join, Place::Playing)), cx);
        }
        return;
    }
    let left = if is_elsewhere { session.leave_table(cx) } else { None };
    session.membership = Some(Membership::new(view.clone()));
    session.set_dialogue(None);
    session.show_in_lobby(cx);
    if !session.is_asker(asker) {
        // The connection went, or was replaced, while the request was under way.
        let presence = match session.connection {
            Some(_) => Presence::Returned(session.person()),
            None => Presence::Dropped,
        };
        return session.inform_table(presence, cx);
    }
    session.adopt_shown_language(cx);
    settle_language(session, &view, cx);
    let is_seated = view.you.first().is_some();
    session.reply_after_leaving(Reply::Entered(view), left, cx);
    if is_seated && session.entry.as_ref().is_some_and(|entry| !entry.is_out) {
        session.send(Message::Tip(Tip::MayMissRound), cx);
    }
    session.tell_way_back(cx);
}

fn updated(session: &mut Session, table_view: TableView, update: TableUpdate, cx: &mut Context) {
    if calls_for_attention(&update, &table_view, session, cx) {
        session.ring(cx);
    }
    let wants_views = session.wants_views();
    let Some(membership) = &mut session.membership else { return };
    let is_shown = !membership.is_returning;
    match &update {
        TableUpdate::Info => {
            let listing = table_view.info.listing.clone();
            let has_changed_state = membership.listing.state != listing.state;
            membership.watching = table_view.you.first().is_none();
            membership.listing = listing;
            membership.view = Some(table_view.clone());
            if has_changed_state {
                session.set_dialogue(None);
            }
            settle_language(session, &table_view, cx);
            if session.entry.is_some() {
                session.advance_later(cx);
            }
        }
        TableUpdate::Prompt(prompt) => {
            membership.prompt = Some(prompt.clone());
            membership.prompted_at = cx.now;
            end_confirmation(session);
        }
        TableUpdate::PromptClosed => {
            membership.prompt = None;
            end_confirmation(session);
        }
        TableUpdate::Over(outcome) => {
            return session.send_or_keep(News::Over(table_view, outcome.clone()), cx);
        }
        TableUpdate::View(_) if !wants_views => return,
        TableUpdate::View(_)
        | TableUpdate::Position(_)
        | TableUpdate::Notice(_)
        | TableUpdate::Event(_) => {}
    }
    if is_shown {
        session.send(Message::Table { table_view, update }, cx);
    }
}

fn calls_for_attention(
    update: &TableUpdate,
    view: &TableView,
    session: &Session,
    cx: &Context,
) -> bool {
    match update {
        TableUpdate::Prompt(prompt)
            if !prompt.between_rounds && !view.info.auto.contains(prompt.seat) =>
        {
            session.connection.as_ref().is_some_and(|it| cx.now - it.last_line_at >= LONG_WAIT)
        }
        TableUpdate::Notice(notice) => match **notice {
            Notice::Nudged { seat, .. } => view.you.contains(seat),
            Notice::StartAsked { .. } => true,
            _ => false,
        },
        _ => false,
    }
}

fn end_confirmation(session: &mut Session) {
    if let Some(Dialogue::Confirm(_)) = session.dialogue() {
        session.set_dialogue(None);
    }
}

fn released(session: &mut Session, reason: LeaveReason, cx: &mut Context) {
    let Some(membership) = session.membership.take() else { return };
    let left = News::Left(membership.listing.number, reason);
    if reason == LeaveReason::Left {
        session.send(left.into(), cx);
    } else {
        session.send_or_keep(left, cx);
    }
    session.set_dialogue(None);
    session.show_in_lobby(cx);
    session.advance_later(cx);
}

/// A reader of text who has shown no language by the time that a game runs is given Simplified Chinese.
fn settle_language(session: &mut Session, view: &TableView, cx: &mut Context) {
    if view.info.listing.state == State::Playing && session.reads_text() {
        session.guess_language(Lang::Zh, cx);
    }
}
