//! Whether a game that is about to begin is rated.

use super::common::Common;
use super::context::TableContext;
use crate::engine::message::{RatedSet, WhyUnrated};
use crate::games::table_options::{self, RATED};

/// A refusal has its reason only if the players may have expected otherwise.
pub fn judge(common: &Common, cx: &TableContext) -> Result<(), Option<WhyUnrated>> {
    let (chairs, members) = (common.roster.chairs(), common.roster.members());
    let if_asked = |why| Err(common.options.is_on(&RATED).then_some(why));
    if !cx.rates_games {
        return Err(None);
    }
    if members.len() != chairs.len() || !members.iter().all(|member| member.registered) {
        return if_asked(WhyUnrated::Players);
    }
    if !table_options::allow_rating(common.game, &common.options, common.was_matched) {
        return if_asked(WhyUnrated::Options);
    }
    let set = RatedSet::new(common.game, members.iter().map(|member| member.id));
    if cx.spent_sets.contains(&set, cx.ledger_time) {
        return Err(Some(WhyUnrated::DailyLimit));
    }
    Ok(())
}
