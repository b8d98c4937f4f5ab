//! In a cluster, what a task must win in the store before it may run, and losing a player to another node.

use super::Players;
use super::accounts::AfterHashing;
use super::ssh_keys;
use super::task::Task;
use crate::command::{Place, Verb};
use crate::engine::context::Context;
use crate::engine::message::{
    AdminError, Caller, Claim, Effect, Mail, Moderation, PlayerId, PlayerRequest, PlayerRow,
    Refusal, TableRow, ToSessions, Verdict,
};
use crate::limits;
use crate::text::untrusted::Name;

impl Players {
    /// For a task whose players have been loaded.
    pub(super) fn claim_and_run(&mut self, task: Task, cx: &mut Context) {
        if let Some(player) = self.unattended_target(&task) {
            return self.claims.push_back((Claim::Player(player), task));
        }
        let Some(caller) = task.caller().filter(|_| cx.nodes.is_cluster()) else {
            return self.run(task, cx);
        };
        match self.claim_for(&task, cx) {
            Ok(Some(claim)) => self.park_claim(claim, caller, task, cx),
            Ok(None) => self.run(task, cx),
            Err(refusal) => cx.answer(caller.asker, Err(refusal)),
        }
    }

    pub(super) fn park_claim(
        &mut self,
        claim: Claim,
        caller: Caller,
        task: Task,
        cx: &mut Context,
    ) {
        cx.charge_change(caller.origin.address, limits::CLAIM_BYTES);
        self.claims.push_back((claim, task));
    }

    pub(super) fn follow_verdict(
        &mut self,
        claim: Claim,
        task: Task,
        verdict: Verdict,
        cx: &mut Context,
    ) {
        let Some(Caller { asker, .. }) = task.caller() else {
            if let Verdict::Player(row, tables) = verdict {
                self.take_player(*row, tables, cx);
            }
            return self.run(task, cx);
        };
        match (claim, verdict) {
            (_, Verdict::Wait(wait)) => {
                cx.answer(asker, Err(Refusal::TooManyAttempts { seconds: wait.as_secs() + 1 }))
            }
            (Claim::Guess(guess), _) if guess.is_wrong => {
                cx.answer(asker, Err(Refusal::WrongLogin))
            }
            (Claim::Guess(_), _) => self.load_and_run(task, cx),
            (Claim::Name(player, name), Verdict::Granted) => {
                self.directory.reserve_name(player, &name);
                self.run(task, cx);
            }
            (Claim::Name(..), _) => cx.answer(asker, Err(Refusal::NameTaken)),
            (Claim::Player(_), Verdict::Player(row, tables)) => {
                self.take_player(*row, tables, cx);
                self.run(task, cx);
            }
            (Claim::Player(_), _) => cx.answer(asker, Err(Refusal::NoSuchToken)),
        }
    }

    /// Does nothing unless this node holds the player at an earlier epoch.
    pub fn claimed_elsewhere(&mut self, id: PlayerId, epoch: u64, cx: &mut Context) {
        if self.directory.contains(id) && self.directory[id].epoch < epoch {
            self.lose(id, cx);
        }
    }

    /// For a player whose row the store has refused. Nobody may be shown what it held.
    pub(super) fn retract(&mut self, id: PlayerId, cx: &mut Context) {
        cx.effects.extend(self.directory[id].conn.map(Effect::Retract));
        if let Some((admin, _)) = self.moderator.latest.take_if(|(_, player)| *player == id) {
            cx.effects.push(Effect::AdminDone(admin, Err(AdminError::Elsewhere(None))));
        }
    }

    pub(super) fn lose(&mut self, id: PlayerId, cx: &mut Context) {
        if self.directory.give_up(id) {
            self.retract(id, cx);
        }
        cx.tell_sessions(ToSessions::Superseded(id));
    }

    /// Someone whom the operator is to expel, and who has a seat but no session on any node to give it up.
    fn unattended_target(&self, task: &Task) -> Option<PlayerId> {
        let Task::Moderate(_, Moderation::Kick(name) | Moderation::Ban { target: name, on: true }) =
            task
        else {
            return None;
        };
        let id = self.directory.named(name.trim_start_matches('@'))?;
        self.directory[id]
            .unattended_at()
            .filter(|_| !self.directory[id].is_unreadable)
            .and(Some(id))
    }

    /// A task that is bound to be refused claims nothing, since a claim ends another's session.
    fn claim_for(&self, task: &Task, cx: &Context) -> Result<Option<Claim>, Refusal> {
        let directory = &self.directory;
        match *task {
            Task::Request(caller, PlayerRequest::Rename(ref name)) => self.claim_name(caller, name),
            Task::Request(caller, PlayerRequest::Wish(ref name)) => {
                ssh_keys::check_may_wish_for(name, directory)?;
                self.claim_name(caller, name)
            }
            Task::Hashed(caller, AfterHashing::Register(ref name), _) => {
                self.accounts.check_may_register(caller.asker.player, name, directory, cx)?;
                self.claim_name(caller, name)
            }
            Task::Request(caller, PlayerRequest::Resume(ref token)) => {
                self.claim_player(caller, directory.holding(token.hash()), Verb::Resume)
            }
            Task::Request(caller, PlayerRequest::ResumeByKey) => {
                let holder = caller.key.and_then(|key| directory.holding_key(key));
                self.claim_player(caller, holder, Verb::Resume)
            }
            Task::Hashed(caller, AfterHashing::Login(account, ref checked), _) => {
                let is_right = |&id: &_| {
                    directory.contains(id) && directory[id].profile.password() == Some(checked)
                };
                self.claim_player(caller, Some(account).filter(is_right), Verb::Login)
            }
            _ => Ok(None),
        }
    }

    /// Each node names its guests without asking the others, so nobody may choose such a name.
    fn claim_name(&self, caller: Caller, name: &Name) -> Result<Option<Claim>, Refusal> {
        let id = caller.asker.player;
        if name.guest_number().is_some_and(|it| Some(it) != self.directory[id].name.guest_number())
        {
            return Err(Refusal::NameTaken);
        }
        Ok(Some(Claim::Name(id, name.clone())))
    }

    fn claim_player(
        &self,
        caller: Caller,
        wanted: Option<PlayerId>,
        verb: Verb,
    ) -> Result<Option<Claim>, Refusal> {
        let is_fit = |&id: &PlayerId| {
            !self.directory[id].is_unreadable && !self.directory[id].profile.is_banned()
        };
        match wanted.filter(is_fit) {
            Some(id) if caller.is_playing && id != caller.asker.player => {
                Err(Refusal::NotHere(verb, Place::Playing))
            }
            wanted => Ok(wanted.map(Claim::Player)),
        }
    }

    fn take_player(&mut self, row: PlayerRow, tables: Vec<TableRow>, cx: &mut Context) {
        let (id, epoch) = (row.id, row.epoch);
        self.claimed_elsewhere(id, epoch, cx);
        let is_new = self.directory.take(row, cx.now);
        let (identity, preferences) = (self.directory.identity(id), self.directory.preferences(id));
        cx.tell_sessions(ToSessions::Claimed(identity, preferences, epoch));
        for table in tables.into_iter().filter(|_| is_new) {
            cx.mail.push_back(Mail::Reseat(id, Box::new(table)));
        }
    }
}
