//! A table's house bots. `hard` thinks off the loop, and `normal` moves for it if it is late.

use rand::{Rng, SeedableRng};

use super::context::TableContext;
use crate::command::Level;
use crate::games::{AnyMove, BotRng, SeatView};

/// It is not stored: after a restart the bots have a new generator, and think again.
pub struct HouseBots {
    rng: BotRng,
    /// The seed of the hard bot's task that is under way.
    task: Option<u64>,
}

impl Default for HouseBots {
    fn default() -> Self {
        HouseBots { rng: BotRng::seed_from_u64(0), task: None }
    }
}

impl HouseBots {
    pub fn new(cx: &mut TableContext) -> Self {
        HouseBots { rng: BotRng::from_rng(&mut cx.entropy), task: None }
    }

    /// `None` if a task has begun. Asked again before that is done, it moves as `normal`.
    pub fn choose(
        &mut self,
        level: Level,
        view: &dyn SeatView,
        cx: &mut TableContext,
    ) -> Option<AnyMove> {
        if level == Level::Hard && self.task.is_none() {
            let seed = self.rng.next_u64();
            self.task = Some(seed);
            cx.outputs.bot_tasks.push((seed, view.bot_task(seed)));
            return None;
        }
        Some(view.quick_move(level, &mut self.rng))
    }

    pub fn awaits(&self, seed: u64) -> bool {
        self.task == Some(seed)
    }

    /// The game has moved on, so the result of any task is to be dropped.
    pub fn forget_task(&mut self) {
        self.task = None;
    }
}
