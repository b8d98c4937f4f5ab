//! What the status line and completion know, gathered from the messages that pass.

use std::collections::VecDeque;

use crate::engine::{Message, Prompt, Question, Reply, State, TableUpdate, TableView, Tip};
use crate::text::untrusted::Name;
use crate::wire::narration::Turn;

const NAMES_REMEMBERED: usize = 64;

#[derive(Default)]
pub struct Surroundings {
    pub table: Option<TableView>,
    pub prompt: Option<Prompt>,
    pub turn: Turn,
    /// The next line may be a table's password and nothing else.
    pub is_asked_for_password: bool,
    heard_of: VecDeque<Name>,
}

impl Surroundings {
    pub fn note(&mut self, message: &Message) {
        match message {
            Message::Table { table_view, update } => self.note_update(table_view, update),
            Message::Ok(Reply::Entered(table)) => self.move_to(Some(table)),
            Message::Ok(Reply::Resumed { .. } | Reply::LoggedOut { .. }) => self.move_to(None),
            Message::Left { number, .. }
                if self.table.as_ref().is_some_and(|it| it.info.listing.number == *number) =>
            {
                self.move_to(None)
            }
            Message::Ok(Reply::Who(page) | Reply::Bots(page)) => {
                page.rows.iter().for_each(|player| self.hear_of(&player.name))
            }
            Message::Chat(chat) => self.hear_of(&chat.from),
            Message::Invitation { from, .. } => self.hear_of(from),
            Message::Tip(Tip::NewTable(listing)) => {
                listing.host.iter().for_each(|it| self.hear_of(it))
            }
            Message::Tip(Tip::Question(Question::Password)) => self.is_asked_for_password = true,
            _ => {}
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        let here = self.table.iter().flat_map(|TableView { info, .. }| {
            info.occupants.iter().map(|occupant| &occupant.name).chain(&info.queue)
        });
        here.chain(&self.heard_of)
    }

    fn note_update(&mut self, table: &TableView, update: &TableUpdate) {
        match update {
            TableUpdate::Info if table.info.listing.state == State::Waiting => {
                self.move_to(Some(table))
            }
            TableUpdate::Info => self.table = Some(table.clone()),
            TableUpdate::View(view) => {
                self.table = Some(table.clone());
                self.turn = Turn { deciding: view.deciding, seconds: view.seconds };
            }
            TableUpdate::Prompt(prompt) => self.prompt = Some(prompt.clone()),
            TableUpdate::PromptClosed => self.prompt = None,
            _ => {}
        }
    }

    fn move_to(&mut self, table: Option<&TableView>) {
        (self.table, self.prompt, self.turn) = (table.cloned(), None, Turn::default());
    }

    fn hear_of(&mut self, name: &Name) {
        if !self.heard_of.contains(name) {
            self.heard_of.push_front(name.clone());
            self.heard_of.truncate(NAMES_REMEMBERED);
        }
    }
}
