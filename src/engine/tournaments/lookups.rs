//! `tournaments`, `standings`, `bracket` and a bare `enter`. The store answers them, so they are the
//! same on every node, and for a tournament that has ended.

use std::collections::HashMap;
use std::rc::Rc;

use super::board;
use crate::engine::context::Context;
use crate::engine::message::{
    Action, Address, Asker, JobResult, JobWaiter, Query, Refusal, Reply, Request, Rows, TableId,
    TournamentQuery, TournamentRefusal, Work,
};

#[derive(Default)]
pub struct Lookups(HashMap<Asker, TournamentQuery>);

impl Lookups {
    pub fn begin(
        &mut self,
        asker: Asker,
        payer: Address,
        lookup: TournamentQuery,
        cx: &mut Context,
    ) {
        let query = match lookup {
            TournamentQuery::List { page } => Query::Tournaments { page },
            TournamentQuery::ToEnter { .. } => Query::Tournaments { page: 1 },
            TournamentQuery::Standings(number) | TournamentQuery::Bracket(number, _) => {
                Query::Tournament(number)
            }
        };
        self.0.insert(asker, lookup);
        cx.start_job(JobWaiter::Tournaments(asker), payer, Work::Query(query));
    }

    pub fn finish(&mut self, asker: Asker, result: JobResult, cx: &mut Context) {
        let Some(lookup) = self.0.remove(&asker) else { return };
        let rows = match result {
            JobResult::Rows(rows) => rows,
            JobResult::Busy => return cx.answer(asker, Err(Refusal::Busy)),
            _ => return cx.answer(asker, Err(Refusal::Fault)),
        };
        let answer = match (lookup, rows) {
            (TournamentQuery::ToEnter { has_password, action }, Rows::Tournaments(page)) => {
                let open = page.rows.iter().filter(|listing| listing.takes_entries);
                match open.min_by_key(|listing| listing.locked != has_password) {
                    Some(listing) => {
                        let request = Request::Ask(asker, Action::Tournament(action));
                        return cx.tell_table(TableId::of_tournament(listing.number), request);
                    }
                    None => Err(TournamentRefusal::NoneIsOpen.into()),
                }
            }
            (_, Rows::Tournaments(page)) => Ok(Reply::Tournaments(page)),
            (_, Rows::Tournament(None)) => Err(TournamentRefusal::NoSuchTournament.into()),
            (TournamentQuery::Bracket(_, page), Rows::Tournament(Some(record))) => {
                Ok(Reply::Bracket(Box::new(board::listing(&record)), board::bracket(&record, page)))
            }
            (_, Rows::Tournament(Some(record))) => {
                Ok(Reply::Standings { board: Rc::new(board::board(&record)), reader: asker.player })
            }
            _ => Err(Refusal::Fault),
        };
        cx.answer(asker, answer);
    }
}
