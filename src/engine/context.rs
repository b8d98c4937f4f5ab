//! All that a part of the engine may touch besides its own state.

use std::collections::VecDeque;

use rand::Rng;

use super::ledger::{Budget, Ledger};
use super::message::{
    Address, Asker, Effect, Job, JobWaiter, Letter, Mail, NodeId, Order, Refusal, Reply, Request,
    TableId, TableMail, ToLobby, ToPlayers, ToSessions, ToTournaments, Work,
};
use super::nodes::Nodes;
use super::policy::Policy;
use super::spent_sets::SpentSets;
use super::time::Time;
use super::unstored::Unstored;
use crate::limits::Limits;

/// Where the engine's randomness comes from. The sources are separate so that repeatable deals
/// neither depend on who has connected nor make tokens guessable.
pub struct Entropy {
    pub tables: Box<dyn Rng>,
    pub tokens: Box<dyn Rng>,
}

pub struct Context {
    pub now: Time,
    pub limits: Limits,
    pub policy: Policy,
    pub nodes: Nodes,
    pub entropy: Entropy,
    pub mail: VecDeque<Mail>,
    pub effects: Vec<Effect>,
    pub ledger: Ledger,
    pub unstored: Unstored,
    pub spent_sets: SpentSets,
    /// No game may begin, so that those which are running can end.
    pub is_disk_low: bool,
}

impl Context {
    pub fn new(now: Time, limits: Limits, policy: Policy, node: NodeId, entropy: Entropy) -> Self {
        Context {
            now,
            limits,
            policy,
            nodes: Nodes::new(node),
            entropy,
            mail: VecDeque::new(),
            effects: Vec::new(),
            ledger: Ledger::new(&limits),
            unstored: Unstored::default(),
            spent_sets: SpentSets::default(),
            is_disk_low: false,
        }
    }

    pub fn tell_sessions(&mut self, mail: ToSessions) {
        self.mail.push_back(Mail::Sessions(mail));
    }

    pub fn tell_players(&mut self, mail: ToPlayers) {
        self.mail.push_back(Mail::Players(mail));
    }

    pub fn tell_lobby(&mut self, mail: ToLobby) {
        self.mail.push_back(Mail::Lobby(mail));
    }

    pub fn tell_tournaments(&mut self, mail: ToTournaments) {
        self.mail.push_back(Mail::Tournaments(mail));
    }

    pub fn order_table(&mut self, table: TableId, order: Order) {
        self.mail.push_back(Mail::Order(table, order));
    }

    pub fn tell_table(&mut self, table: TableId, request: Request) {
        self.mail.push_back(Mail::Table(TableMail::Request(table, request, None)));
    }

    pub fn tell_node(&mut self, node: NodeId, letter: Letter) {
        self.mail.push_back(Mail::Letter(node, Box::new(letter)));
    }

    pub fn answer(&mut self, asker: Asker, answer: Result<Reply, Refusal>) {
        self.tell_sessions(ToSessions::Answer(asker, answer));
    }

    pub fn start_job(&mut self, owner: JobWaiter, payer: Address, work: Work) {
        self.effects.push(Effect::Work(Job { owner, payer, work }));
    }

    /// Every change is paid for twice, as SQLite writes it twice: here by its size, which stands for
    /// the copy that is made later, and in [`Context::charge_commit`] by what its commit wrote.
    pub fn charge_change(&mut self, payer: Address, bytes: usize) {
        if self.policy.durable && bytes > 0 {
            self.unstored.add(self.limits.go_by_address().then_some(payer), bytes);
            self.ledger.charge(&[Budget::DiskBytes(payer)], bytes, self.now);
        }
    }

    pub fn charge_commit(&mut self, bytes_written: usize) {
        for (payer, share) in self.unstored.batch_stored(bytes_written) {
            self.ledger.charge(&[Budget::DiskBytes(payer)], share, self.now);
        }
    }
}
