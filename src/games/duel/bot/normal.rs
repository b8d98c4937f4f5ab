//! The two bots that are quick enough for the game loop.

use rand::seq::IndexedRandom;

use crate::games::contract::BotRng;
use crate::games::duel::card::Card;
use crate::games::duel::effects::{ATTACK_DAMAGE, CHAOS_SWING, CURSE_DAMAGE, SURPRISE_DAMAGE};
use crate::games::duel::moves::Move;
use crate::games::duel::view::{Question, View};

/// Worth is counted in half points of life, so that small differences can be told apart.
pub const WINS: i32 = 1000;
/// With fewer cards than this in the deck, drawing more only brings the empty deck closer.
const THIN_DECK: usize = 14;

pub fn easy(_: &View, legal: &[Move], rng: &mut BotRng) -> Move {
    *legal.choose(rng).unwrap_or(&legal[0])
}

pub fn normal(view: &View, legal: &[Move], _: &mut BotRng) -> Move {
    let worth = |card: Card| match view.request {
        None => worth_now(card, view),
        Some(Question::Defend { damage, .. }) => worth_as_answer(card, damage, view),
        Some(Question::BeRobbed) => 1,
        Some(Question::Rob { .. } | Question::Add { .. }) => worth_in_hand(card),
        Some(Question::Offer { .. } | Question::GiveBack) => -worth_in_hand(card),
    };
    let worth = |play: &Move| match *play {
        Move::Card(id) => Card::with_id(id).map_or(0, worth),
        Move::Pass => 0,
    };
    legal.iter().copied().max_by_key(worth).unwrap_or(legal[0])
}

fn worth_now(card: Card, view: &View) -> i32 {
    let (me, enemy) = (&view.player, &view.enemy);
    let drawing =
        |worth| if me.deck_left < THIN_DECK.min(enemy.deck_left + 3) { -1 } else { worth };
    let is_short = me.hand.count() < 4;
    match card {
        Card::Bless if me.poison == 0 => drawing(6),
        Card::Heal if me.life <= 6 => 7,
        Card::Defend if me.hand.cards().iter().filter(|&&held| held == card).count() > 2 => 1,
        Card::Plan => drawing(7),
        Card::Supply | Card::Aware => drawing(if is_short { 8 } else { 3 }),
        Card::Rob if enemy.hand.count() > 0 => 6,
        _ => plain_worth(card, [me.life, enemy.life], [me.poison, enemy.poison]),
    }
}

/// What playing a card is worth by life and poison alone, one's own first.
pub fn plain_worth(
    card: Card,
    [life, enemy_life]: [i32; 2],
    [poison, enemy_poison]: [i32; 2],
) -> i32 {
    let harm =
        |damage: i32, worth| if damage + enemy_poison >= enemy_life { WINS + worth } else { worth };
    match card {
        Card::Attack => harm(ATTACK_DAMAGE, 4),
        Card::Surprise => harm(SURPRISE_DAMAGE, 5),
        Card::Sweep => harm(3, 5),
        Card::Curse => harm(CURSE_DAMAGE, 11),
        Card::Chaos => harm(CHAOS_SWING, 12),
        Card::Counter => harm(enemy_life - enemy_life / 2, enemy_life),
        Card::Poison => 30,
        // It is kept until the swap is a large one, or the last chance.
        Card::Reverse if enemy_life - life >= 7 || life <= 4 => 4 * (enemy_life - life),
        Card::Bless => 30 * poison,
        Card::Heal => 4,
        Card::Rob | Card::Trade => 1,
        Card::Reverse | Card::Defend | Card::Plan | Card::Supply | Card::Aware => -1,
    }
}

fn worth_as_answer(card: Card, damage: i32, view: &View) -> i32 {
    let is_fatal = damage + view.player.poison >= view.player.life;
    match card {
        Card::Counter if damage >= view.enemy.life => WINS,
        // Otherwise it is worth more for halving.
        Card::Counter => {
            if is_fatal {
                1
            } else {
                -1
            }
        }
        _ if damage == 0 => -1,
        Card::Aware => 3,
        _ => 2,
    }
}

pub fn worth_in_hand(card: Card) -> i32 {
    match card {
        Card::Poison => 10,
        Card::Counter | Card::Reverse => 9,
        Card::Chaos | Card::Curse => 8,
        Card::Bless => 7,
        Card::Aware | Card::Plan => 6,
        Card::Sweep | Card::Rob | Card::Surprise => 5,
        Card::Attack | Card::Heal | Card::Defend => 4,
        Card::Supply => 3,
        Card::Trade => 1,
    }
}
