//! What is kept for a player who was away when it happened.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::tournament_info::Bulletin;
use super::{
    LeaveReason, Message, NewRating, Outcome, PlayerReport, TableNumber, TableUpdate, TableView,
};

#[derive(Clone, Serialize, Deserialize)]
pub enum News {
    Over(TableView, Rc<Outcome>),
    Left(TableNumber, LeaveReason),
    Rated(NewRating),
    Tournament(Bulletin),
}

impl News {
    /// How a game or a tournament ended, or a place was lost, if the report tells that.
    pub fn of(report: &PlayerReport) -> Option<News> {
        match report {
            PlayerReport::Update(view, TableUpdate::Over(outcome)) => {
                Some(News::Over(view.clone(), outcome.clone()))
            }
            &PlayerReport::Released(Some(number), reason) if reason != LeaveReason::Left => {
                Some(News::Left(number, reason))
            }
            &PlayerReport::Rated(rating) => Some(News::Rated(rating)),
            PlayerReport::Bulletin(bulletin) if bulletin.is_last => {
                Some(News::Tournament(bulletin.clone()))
            }
            _ => None,
        }
    }
}

impl From<News> for Message {
    fn from(news: News) -> Message {
        match news {
            News::Over(table_view, outcome) => {
                Message::Table { table_view, update: TableUpdate::Over(outcome) }
            }
            News::Left(number, reason) => Message::Left { number, reason },
            News::Rated(rating) => Message::Rated(rating),
            News::Tournament(bulletin) => Message::Tournament(bulletin),
        }
    }
}
