//! Who hears a line of chat at a table.

use std::rc::Rc;

use super::common::Common;
use super::context::TableContext;
use crate::engine::ledger::Budget;
use crate::engine::message::{Chat, PlayerReport};
use crate::limits;

/// A line is never refused for the size of its audience. When the crowd has heard all that it can
/// be sent, a spectator is still heard by those around them.
pub fn say(chat: &Rc<Chat>, is_game_running: bool, common: &Common, cx: &mut TableContext) {
    let roster = &common.roster;
    let is_spectator = roster.is_watching(chat.sender);
    // During a game, spectators are heard only by each other.
    if !(is_spectator && is_game_running) {
        for member in roster.members() {
            cx.report(member.id, PlayerReport::Chat(chat.clone()));
        }
    }
    let mut budgets = vec![Budget::Listeners(common.payer_for(chat.sender))];
    if is_spectator {
        budgets.push(Budget::TableListeners(common.id));
    }
    let crowd = roster.spectators().len();
    let is_affordable =
        crowd <= limits::NEIGHBOURS || cx.ledger.try_charge(&budgets, crowd, cx.ledger_time);
    let heard_by = if is_affordable { crowd } else { limits::NEIGHBOURS };
    for id in roster.gallery.present_from(chat.sender).take(heard_by) {
        cx.report(id, PlayerReport::Chat(chat.clone()));
    }
}
