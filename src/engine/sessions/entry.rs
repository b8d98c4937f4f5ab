//! A session and the tournament that its player is entered in.

use super::places::{Entry, Membership};
use super::session::Session;
use crate::command::Place;
use crate::engine::context::Context;
use crate::engine::message::{
    Asker, Attendee, Bulletin, EntrantStatus, Message, News, Occasion, PlayerReport, Presence,
    Reply, State, TableId, TableView, Tip, TournamentNotice, TournamentNumber, TournamentUpdate,
};

pub fn attendee(session: &Session) -> Attendee {
    let is_free = session.place() != Place::Playing || session.plays_in_tournament();
    Attendee { person: session.person(), is_free }
}

/// Tells the tournament whatever has changed since it was last told.
pub fn report_attendance(session: &mut Session, cx: &mut Context) {
    if session.entry.is_none() {
        return;
    }
    let now = session.connection.as_ref().map(|_| attendee(session));
    let Some(entry) = &mut session.entry else { return };
    let wants_board = std::mem::take(&mut entry.wants_board);
    if wants_board || entry.reported.as_ref() != Some(&now) {
        entry.reported = Some(now.clone());
        let presence =
            now.map_or(Presence::Dropped, |attendee| Presence::Attending { attendee, wants_board });
        let id = TableId::of_tournament(entry.number);
        session.inform(id, presence, cx);
    }
}

/// Any earlier one, which they are out of, is left only now that this one has said yes.
pub fn entered(session: &mut Session, asker: Asker, number: TournamentNumber, cx: &mut Context) {
    if session.is_superseded {
        return session.inform(TableId::of_tournament(number), Presence::Left, cx);
    }
    reenter(session, number, cx);
    if session.is_asker(asker) {
        session.reply(Ok(Reply::EnteredTournament(number)), cx);
        session.tell_way_back(cx);
    }
}

pub fn reenter(session: &mut Session, number: TournamentNumber, cx: &mut Context) {
    if session.tournament() != Some(number) {
        session.leave_tournament(cx);
    }
    session.entry =
        Some(Box::new(Entry { number, is_out: false, reported: None, wants_board: false }));
    session.last_tournament = Some(number);
    session.show_in_lobby(cx);
}

pub fn end(session: &mut Session, number: TournamentNumber, cx: &mut Context) {
    if session.entry.take_if(|entry| entry.number == number).is_some() {
        session.show_in_lobby(cx);
        session.advance_later(cx);
    }
}

/// For what a tournament itself reports, and not one of its tables.
pub fn report(session: &mut Session, from: TableId, report: PlayerReport, cx: &mut Context) {
    let Some(number) = from.as_tournament() else { return };
    let entry = session.entry.as_mut().filter(|entry| entry.number == number);
    match (report, entry) {
        (PlayerReport::Bulletin(bulletin), _) if bulletin.is_last => {
            end(session, number, cx);
            session.send_or_keep(News::Tournament(bulletin), cx);
        }
        (PlayerReport::Bulletin(bulletin), Some(entry)) => {
            entry.is_out |= is_knocked_out(&bulletin);
            if matches!(bulletin.update, TournamentUpdate::Board(_, Occasion::RoundBegins))
                && !entry.is_out
            {
                session.ring(cx);
            }
            session.send(Message::Tournament(bulletin), cx);
        }
        (PlayerReport::Chat(chat), Some(_)) => session.hear(Message::Chat(chat), cx),
        (PlayerReport::Released(..), _) => end(session, number, cx),
        (PlayerReport::Adopted, Some(entry)) => {
            entry.reported = None;
            session.advance_later(cx);
        }
        (PlayerReport::Adopted, None) if !session.is_superseded => {
            session.inform(from, Presence::Left, cx)
        }
        _ => {}
    }
}

/// Things may have changed since the tournament was last told that they were free.
pub fn summoned(session: &mut Session, view: TableView, cx: &mut Context) {
    let (table, number) = (view.info.listing.id, view.info.listing.number);
    if session.is_superseded || session.listing().is_some_and(|here| here.id == table) {
        return;
    }
    if session.tournament() != table.tournament() || session.place() == Place::Playing {
        return session.inform(table, Presence::Left, cx);
    }
    if let Some(left) = session.leave_table(cx) {
        session.send(left, cx);
    }
    let has_missed_start = view.info.listing.state == State::Playing;
    session.membership = Some(Membership::new(view));
    session.set_dialogue(None);
    session.show_in_lobby(cx);
    session.send(Message::Tip(Tip::Summoned(number)), cx);
    match session.connection {
        None => session.inform_table(Presence::Dropped, cx),
        Some(_) if has_missed_start => {
            session.inform_table(Presence::Returned(session.person()), cx)
        }
        Some(_) => {}
    }
}

fn is_knocked_out(bulletin: &Bulletin) -> bool {
    match &bulletin.update {
        TournamentUpdate::Board(board, _) => board
            .standing_of(bulletin.reader)
            .is_some_and(|(_, own)| own.status == EntrantStatus::Out),
        TournamentUpdate::Notice(_, notice) => {
            matches!(**notice, TournamentNotice::KnockedOut { .. })
        }
    }
}
