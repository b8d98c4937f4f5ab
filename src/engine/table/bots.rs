//! House bots' moves, and hints. `hard` thinks off the loop, and `normal` moves if it is late.

use rand::Rng;

use super::{Context, Holder, Report, Table};
use crate::command::Level;
use crate::engine::lines::Answer;
use crate::engine::{BotTaskId, Job, PlayerId, Refusal, Reply};
use crate::games::{Advice, AnyMove};
use crate::limits;

impl Table {
    pub(super) fn bot_move(&mut self, cx: &mut Context) {
        let Some(seat) = self.play().and_then(|play| play.wait.seat) else { return };
        let level = match self.holder(seat) {
            Holder::Bot(level) => level,
            Holder::Person(_) | Holder::Nobody => Level::Normal,
        };
        let room = self.number;
        let Some(play) = self.play_mut() else { return };
        let seat_view = play.game.seat_view(Some(seat));
        if level == Level::Hard && play.thinking.is_none() {
            let ticket = BotTaskId { room, seed: play.bot_rng.next_u64() };
            play.thinking = Some(ticket);
            play.wait.bot_moves_at = Some(cx.now + limits::BOT_TASK_TIMEOUT);
            return cx.reports.push(Report::Thinking(ticket, seat_view.bot_task(ticket.seed)));
        }
        let choice = seat_view.quick_move(level, &mut play.bot_rng);
        self.play_for_bot(&choice, cx);
    }

    /// `None` if nothing was free to think. A thought that the game has moved on from is dropped.
    pub fn finish_thought(&mut self, ticket: BotTaskId, choice: Option<AnyMove>, cx: &mut Context) {
        if self.play().is_some_and(|play| play.thinking == Some(ticket)) {
            self.unsaved = true;
            match choice {
                Some(choice) => self.play_for_bot(&choice, cx),
                None => self.bot_move(cx),
            }
            self.wake(cx);
        }
    }

    pub(super) fn hint(
        &mut self,
        id: PlayerId,
        advice: Option<(u64, Advice)>,
        cx: &mut Context,
    ) -> Answer {
        if self.is_rated() {
            return Err(Refusal::Rated);
        }
        self.check_turn(id, advice.as_ref().map(|&(prompt, _)| prompt))?;
        if let Some((_, advice)) = advice {
            return Ok(Reply::Hint(advice.into()));
        }
        // Asking twice gives the same hint.
        let (prompt, seat_view) =
            (self.prompts_issued, self.seat_view_of(id).ok_or(Refusal::Spectating)?);
        let bot_task = seat_view.bot_task(prompt << 32 | u64::from(self.number));
        cx.reports.push(Report::Deferred(Job::Hint { prompt, bot_task }));
        Ok(Reply::Done)
    }

    fn play_for_bot(&mut self, choice: &AnyMove, cx: &mut Context) {
        let Some(play) = self.play_mut() else { return };
        play.wait.take_over();
        let told = play.act(choice, true).expect("house bots choose from the legal moves");
        self.proceed(told, cx);
    }
}
