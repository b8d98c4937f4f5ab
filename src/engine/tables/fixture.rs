//! What is different about a tournament's table: how it is filled, who may come, and what its tournament hears.

use super::common::Common;
use super::context::TableContext;
use crate::engine::message::{
    Action, Arrival, Change, CompanyAction, GameAction, GameResult, PlayerId, PlayerReport,
    Refusal, Seating, TournamentRefusal,
};

pub fn seat_everyone(seating: Seating, common: &mut Common, cx: &mut TableContext) {
    let ids: Vec<_> = seating.players.iter().map(|&(id, ..)| id).collect();
    for (id, person, _) in seating.players {
        common.roster.seat_person(id, person, None);
    }
    ids.into_iter().for_each(|id| summon(id, common, cx));
}

pub fn summon(id: PlayerId, common: &mut Common, cx: &mut TableContext) {
    if common.roster.member(id).is_some() {
        cx.report(id, PlayerReport::Summoned(common.view_for(id)));
    }
}

/// Its host is only the one who is asked to continue, and has no say over the others.
pub fn check(action: &Action, common: &Common) -> Result<(), Refusal> {
    let is_allowed = match action {
        Action::Enter(newcomer) => newcomer.arrival == Arrival::Watch,
        Action::Company(action) => matches!(action, CompanyAction::Nudge),
        Action::Game(GameAction::Hint | GameAction::Auto(true)) => false,
        _ => true,
    };
    if is_allowed || !common.is_fixture() {
        Ok(())
    } else {
        Err(TournamentRefusal::NotAtItsTable.into())
    }
}

/// Among what a table has stored as it closed.
pub fn result(changes: &[Change]) -> Option<GameResult> {
    changes.iter().find_map(|change| match change {
        Change::Finished(game) if game.record.winner.is_some() => {
            let ranking = game.ranked_players().into_iter().map(|(player, _)| player).collect();
            Some(GameResult { id: game.record.id.clone(), ranking })
        }
        _ => None,
    })
}
