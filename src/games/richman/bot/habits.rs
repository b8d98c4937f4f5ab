//! The simple habits that `hard` is tried against.

use super::normal::{ahead, toll};
use crate::games::contract::BotRng;
use crate::games::contract::habits::{Habits, search};
use crate::games::richman::Richman;
use crate::games::richman::board::{GIFT_HOUSE, SHOP, Trap};
use crate::games::richman::moves::Move;
use crate::games::richman::view::{Phase, View};

impl Habits for Richman {
    const KNOBS: &[(&str, usize)] = &[
        ("reserve", 3),
        ("upgrades", 2),
        ("gift", 3),
        ("spell", 3),
        ("tool", 4),
        ("stops_at_gifts", 2),
        ("stops_at_shop", 2),
        ("ambush", 4),
        ("bombs", 2),
        ("sells", 3),
    ];
    const TABLES: &[(usize, &str)] = &[(2, "rounds=60"), (4, "rounds=60")];
    const GAMES: u64 = 6;
    const IS_SCREENED: bool = true;

    fn by_habit(habit: &[usize], view: &View, legal: &[Move], _: &mut BotRng) -> Move {
        let &[reserve, upgrades, gift, spell, tool, at_gifts, at_shop, ambush, bombs, sells] =
            habit
        else {
            panic!()
        };
        let me = view.mover();
        let suits = |play: &Move| match (view.phase, play) {
            (Phase::Upgrade, Move::No) if upgrades == 0 => true,
            (Phase::Buy | Phase::Upgrade, Move::No) => {
                me.cash - me.at.price() < 600 * reserve as i64
            }
            (Phase::Gift, &Move::Choose(choice)) => choice as usize == gift + 1,
            (Phase::Magic, &Move::Choose(choice)) => choice as usize == spell + 1,
            (Phase::Shop, &Move::Choose(choice)) => choice as usize == tool,
            (_, &Move::Place(Trap::Block, offset)) => {
                let (cell, is_next) = (me.at.offset(offset), (1..=6).contains(&offset));
                let is_own = view.land_at(cell).is_some_and(|land| land.owner == me.seat);
                let traps = |rival| toll(view, rival, cell) >= 300 * ambush as i64;
                (is_next
                    && ((cell == GIFT_HOUSE && at_gifts == 1) || (cell == SHOP && at_shop == 1)))
                    || (offset < 0 && ambush > 0 && is_own && view.rivals().any(traps))
            }
            (_, &Move::Place(Trap::Bomb, offset)) => {
                bombs == 1 && view.rivals().any(|it| it.at.offset(1) == me.at.offset(offset))
            }
            (_, Move::Robot) => ahead(me.at).any(|cell| view.hazard_at(cell).is_some()),
            (_, Move::Sell(_)) => me.cash < 500 * sells as i64,
            _ => false,
        };
        legal.iter().find(|play| suits(play)).unwrap_or(&legal[0]).clone()
    }
}

#[test]
#[ignore = "it takes minutes"]
fn habits_against_hard() {
    search::<Richman>();
}
