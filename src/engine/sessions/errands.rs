//! Lines that name another player, once it is known who that is: `tell`, `invite` and `join NAME`.

use super::chat;
use super::connection::{Errand, RestOfLine};
use super::route::Route;
use super::session::Session;
use crate::command::Place;
use crate::engine::context::Context;
use crate::engine::ledger::Budget;
use crate::engine::message::{
    Action, CompanyAction, Contact, Letter, Message, Named, NodeId, PlayerId, Refusal, Reply,
    Scope, Seek, ToLobby, ToPlayers, ToSessions,
};

pub fn describe(session: &Session, asker: PlayerId, cx: &Context) -> Named {
    Named {
        player: session.player(),
        node: cx.nodes.own,
        name: session.identity.name.clone(),
        is_connected: session.connection.is_some(),
        place: session.place(),
        table: session.listing().map(|listing| listing.number),
        ignores_asker: session.ignores(asker),
    }
}

pub fn contact(player: PlayerId, node: NodeId, contact: Contact, cx: &mut Context) {
    if node == cx.nodes.own {
        cx.tell_sessions(ToSessions::Contact(player, contact));
    } else {
        cx.tell_node(node, Letter::Contact(player, contact));
    }
}

pub fn be_contacted(session: &Session, contact: Contact, cx: &mut Context) {
    let listener = session.player();
    match contact {
        Contact::Tell(chat, _) if session.ignores(chat.sender) => {}
        Contact::Tell(chat, payer) => {
            cx.tell_players(ToPlayers::Told { listener, teller: chat.sender, payer });
            session.send(Message::Chat(chat), cx);
        }
        Contact::Invitation { from, listing } => {
            cx.tell_lobby(ToLobby::Invited(listener, listing.number));
            session.send(Message::Invitation { from, listing }, cx);
        }
    }
}

pub fn run(
    errand: Errand,
    named: Named,
    session: &mut Session,
    cx: &mut Context,
) -> Result<Route, Refusal> {
    match errand {
        // A host who has dropped for a moment still has their table.
        Errand::Follow { arrival, settings } => {
            let number = named.table.ok_or(Refusal::AtNoTable(named.name))?;
            Ok(Route::Seek(Seek::Enter { number: Some(number), arrival, settings }))
        }
        _ if !named.is_connected => Err(Refusal::NoSuchPlayer),
        Errand::Tell(typed) => {
            let is_at_same_table = session.listing().map(|listing| listing.number) == named.table;
            if session.place() == Place::Watching
                && named.place == Place::Playing
                && is_at_same_table
            {
                return Err(Refusal::SpectatorsAreSilent);
            }
            let chat = chat::compose(session, Scope::Private, Some(named.name), &typed, cx)?;
            pay_for_reaching(named.player, session, cx)?;
            contact(named.player, named.node, Contact::Tell(chat.clone(), session.address), cx);
            Ok(Route::Reply(Reply::Told(chat)))
        }
        Errand::Invite if named.player == session.player() => Err(Refusal::NotOnYourself),
        Errand::Invite => {
            chat::pay(session, cx)?;
            pay_for_reaching(named.player, session, cx)?;
            // As with a tell, the sender is not shown that they are ignored.
            Ok(if named.ignores_asker {
                Route::Reply(Reply::Invited(named.name))
            } else {
                session.go_on_with(RestOfLine::Invitation(named.node));
                Route::Table(Action::Company(CompanyAction::Invite(named.player, named.name)))
            })
        }
    }
}

fn pay_for_reaching(
    listener: PlayerId,
    speaker: &Session,
    cx: &mut Context,
) -> Result<(), Refusal> {
    let budgets = [Budget::Tells(speaker.address, listener)];
    if cx.ledger.try_charge(&budgets, 1, cx.now) { Ok(()) } else { Err(Refusal::ChatTooFast) }
}
