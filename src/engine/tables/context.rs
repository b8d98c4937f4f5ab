//! What a table has at hand during one request, and what it leaves behind.

use rand::Rng;

use crate::engine::context::Context;
use crate::engine::ledger::Ledger;
use crate::engine::message::{Change, LeaveReason, PlayerId, PlayerReport, Report};
use crate::engine::spent_sets::SpentSets;
use crate::engine::time::Time;
use crate::games::{BotTask, Seat};

const USUAL_REPORTS: usize = 8;

pub struct TableContext<'a> {
    /// By the table's own clock.
    pub now: Time,
    /// By the node's, which the ledger goes by.
    pub ledger_time: Time,
    pub entropy: &'a mut dyn Rng,
    pub ledger: &'a mut Ledger,
    pub spent_sets: &'a SpentSets,
    pub rates_games: bool,
    pub is_disk_low: bool,
    pub outputs: Outputs,
}

/// Only `reports` leave the table's own node.
#[derive(Default)]
pub struct Outputs {
    pub reports: Vec<Report>,
    pub changes: Vec<Change>,
    /// Each with its seed.
    pub bot_tasks: Vec<(u64, BotTask)>,
    /// The table's state must be stored again.
    pub is_dirty: bool,
}

/// What a phase asks its table to do next. Only the table changes its phase.
#[must_use]
#[derive(PartialEq)]
pub enum Next {
    Stay,
    Start,
    /// With the winner, if there is one.
    Finish(Option<Seat>),
    Close(LeaveReason),
}

impl<'a> TableContext<'a> {
    pub fn new(now: Time, cx: &'a mut Context) -> Self {
        let outputs = Outputs { reports: Vec::with_capacity(USUAL_REPORTS), ..Outputs::default() };
        TableContext {
            now,
            ledger_time: cx.now,
            entropy: &mut cx.entropy.tables,
            ledger: &mut cx.ledger,
            spent_sets: &cx.spent_sets,
            rates_games: cx.policy.rates_games,
            is_disk_low: cx.is_disk_low,
            outputs,
        }
    }

    pub fn report(&mut self, to: PlayerId, report: PlayerReport) {
        self.outputs.reports.push(Report::Player(to, report));
    }
}
