//! The simple habits that `hard` is tried against.

use super::normal::worth_in_hand;
use crate::games::contract::BotRng;
use crate::games::contract::habits::{Habits, search};
use crate::games::duel::Duel;
use crate::games::duel::card::Card;
use crate::games::duel::moves::Move;
use crate::games::duel::view::{Question, View};

impl Habits for Duel {
    /// First how keen it is to play each card, where 0 is never.
    const KNOBS: &[(&str, usize)] = &[
        ("attack", 4),
        ("defend", 2),
        ("heal", 4),
        ("supply", 3),
        ("rob", 4),
        ("surprise", 4),
        ("trade", 3),
        ("aware", 3),
        ("plan", 3),
        ("bless", 3),
        ("sweep", 4),
        ("lead_to_draw", 6),
        ("answers_with_aware", 2),
        ("reverse_at", 5),
        ("counter_at", 5),
    ];
    const TABLES: &[(usize, &str)] = &[(2, "")];
    const GAMES: u64 = 3;
    const IS_SCREENED: bool = true;

    fn by_habit(habit: &[usize], view: &View, legal: &[Move], _: &mut BotRng) -> Move {
        let &[.., lead_to_draw, answers_with_aware, reverse_at, counter_at] = habit else {
            panic!()
        };
        let (me, enemy) = (&view.player, &view.enemy);
        let may_draw = me.deck_left + 6 >= enemy.deck_left + 3 * lead_to_draw;
        let keenness = |card: Card| match (&view.request, card) {
            (None, Card::Poison | Card::Curse | Card::Chaos) => 5,
            (None, Card::Bless) if me.poison > 0 => 6,
            (None, Card::Counter) => 5 * i32::from(enemy.life >= 5 * counter_at as i32),
            (None, Card::Reverse) => 7 * i32::from(enemy.life - me.life > 3 * reverse_at as i32),
            (None, Card::Supply | Card::Aware | Card::Plan | Card::Bless) if !may_draw => 0,
            (None, card) => habit[card as usize] as i32,
            (Some(Question::Defend { .. }), Card::Defend) => 2,
            (Some(Question::Defend { damage, .. }), _) if damage + me.poison >= me.life => 1,
            (Some(Question::Defend { .. } | Question::BeRobbed), _) => {
                i32::from(card == Card::Aware && answers_with_aware == 1)
            }
            (Some(Question::Rob { .. } | Question::Add { .. }), _) => worth_in_hand(card),
            (Some(Question::Offer { .. } | Question::GiveBack), _) => -worth_in_hand(card),
        };
        // The pass is last, and so wins a tie with a card that it is never keen on.
        let worth = |play: &&Move| {
            if let Move::Card(id) = **play { Card::with_id(id).map_or(0, keenness) } else { 0 }
        };
        *legal.iter().max_by_key(worth).unwrap()
    }
}

#[test]
#[ignore = "it takes minutes"]
fn habits_against_hard() {
    search::<Duel>();
}
