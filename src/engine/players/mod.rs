//! Who people are: names, accounts, tokens, sanctions and records.

mod accounts;
mod claims;
mod directory;
mod guest_names;
mod moderation;
mod player;
mod profile;
mod records;
mod ssh_keys;
mod task;

use std::collections::{BTreeSet, HashMap, VecDeque};

use super::context::Context;
use super::message::{
    Address, AdminId, Asker, Batch, Caller, Claim, JobResult, JobWaiter, Letter, Moderation, Named,
    PlayerId, PlayerRequest, PlayerRow, Query, Refusal, Reply, RestoreError, Snapshot, ToPlayers,
    ToSessions, Verdict, Whom, Work,
};
use crate::command::{GameWords, Place};
use crate::games::GameKind;
use crate::limits;
use accounts::{Accounts, AfterHashing};
use directory::Directory;
use moderation::Moderator;
use profile::PROFILE_VERSION;
use records::AfterQuery;
use task::Task;

/// Knows nothing of connections or tables, only which players have a session.
///
/// Most players are in the store alone. A task first names whom it needs; if any is not in memory,
/// the task waits, and the next batch looks them up. It then runs from start to finish as if
/// everyone were loaded, since whoever changed meanwhile is still in memory.
pub struct Players {
    directory: Directory,
    accounts: Accounts,
    moderator: Moderator,
    /// Tasks for the next batch to load, and those of the batch that is being committed.
    parked: Vec<Task>,
    loading: Vec<Task>,
    /// The same for tasks that must first win something in a cluster's store.
    claims: VecDeque<(Claim, Task)>,
    claiming: Vec<(Claim, Task)>,
    jobs: HashMap<Asker, AfterJob>,
}

enum AfterJob {
    Hashing(Caller, AfterHashing),
    Query(AfterQuery),
}

enum Handled {
    Reply(Reply),
    /// Other mail to the sessions stands for the reply.
    Answered,
    Pending(Work, AfterJob),
}

impl Players {
    pub fn restore(stored: &mut Snapshot, cx: &mut Context) -> Result<Self, RestoreError> {
        let rows = std::mem::take(&mut stored.players);
        if rows.iter().any(|row| row.version > PROFILE_VERSION) {
            return Err(RestoreError::Newer("players"));
        }
        let mut directory = Directory::new(stored, cx.policy.durable);
        let (total, mut unreadable) = (rows.len(), 0);
        for row in rows {
            let id = row.id;
            directory.load(PlayerRow { expires_at: None, ..row }, cx.now);
            if directory[id].is_unreadable {
                unreadable += 1;
            } else {
                cx.tell_sessions(ToSessions::Restored(
                    directory.identity(id),
                    directory.preferences(id),
                ));
            }
        }
        cx.policy.check_unreadable("players", unreadable, total)?;
        Ok(Players {
            directory,
            accounts: Accounts::new(stored.accounts),
            moderator: Moderator::new(std::mem::take(&mut stored.banned)),
            parked: Vec::new(),
            loading: Vec::new(),
            claims: VecDeque::new(),
            claiming: Vec::new(),
            jobs: HashMap::new(),
        })
    }

    pub fn handle(&mut self, mail: ToPlayers, cx: &mut Context) {
        match mail {
            ToPlayers::NewGuest { conn, mode, origin } => {
                let id = self.directory.add_guest();
                cx.tell_sessions(ToSessions::Welcome {
                    conn,
                    mode,
                    origin,
                    guest: self.directory.identity(id),
                });
            }
            ToPlayers::Ask(caller, request) => {
                self.load_and_run(Task::Request(caller, request), cx)
            }
            ToPlayers::Connected(Asker { player, conn }, address) => {
                let address = cx.limits.go_by_address().then_some(address);
                self.directory.set_connection(player, conn, address);
            }
            ToPlayers::Outdated(id, epoch) => self.claimed_elsewhere(id, epoch + 1, cx),
            ToPlayers::AddToken(id, token) => self.directory.add_token(id, token),
            ToPlayers::SetPreferences(id, preferences) => {
                let profile = self.directory.edit(id);
                profile.lang = preferences.lang;
                profile.color = preferences.color;
                profile.bell = preferences.bell;
                profile.is_program = preferences.is_program;
            }
            ToPlayers::Told { listener, teller, payer } => {
                if self.directory[listener].profile.last_teller != Some(teller) {
                    self.directory.edit_for(listener, payer).last_teller = Some(teller);
                    cx.tell_sessions(ToSessions::IdentityChanged(
                        self.directory.identity(listener),
                    ));
                }
            }
            ToPlayers::Active(id) => self.directory.set_active(id),
            ToPlayers::Inactive(id) => self.directory.set_inactive(id, cx.now),
        }
    }

    pub fn moderate(&mut self, id: AdminId, command: Moderation, cx: &mut Context) {
        self.load_and_run(Task::Moderate(id, command), cx);
    }

    pub fn finish_job(&mut self, asker: Asker, result: JobResult, cx: &mut Context) {
        match self.jobs.remove(&asker) {
            Some(AfterJob::Query(next)) => cx.answer(asker, records::reply(next, result)),
            Some(AfterJob::Hashing(caller, next)) => {
                let hashed = accounts::hashed(caller, &next, result, cx);
                // A cluster counts guesses in its store, which must allow any verdict.
                let guess = next.guess(caller, hashed.is_err()).filter(|_| cx.nodes.is_cluster());
                match (hashed, guess) {
                    (hashed @ (Ok(_) | Err(Refusal::WrongLogin)), Some(guess)) => {
                        let task = Task::Hashed(caller, next, hashed.unwrap_or_default());
                        self.park_claim(Claim::Guess(guess), caller, task, cx);
                    }
                    (Ok(hashed), None) => self.load_and_run(Task::Hashed(caller, next, hashed), cx),
                    (Err(refusal), _) => cx.answer(asker, Err(refusal)),
                }
            }
            None => {}
        }
    }

    pub fn accounts(&self) -> usize {
        self.accounts.count()
    }

    pub fn is_banned(&self, address: Address) -> bool {
        self.moderator.is_banned(address)
    }

    pub fn has_changes(&self) -> bool {
        self.directory.has_changes() || self.moderator.has_changes() || self.awaits_commit()
    }

    pub fn awaits_commit(&self) -> bool {
        !self.parked.is_empty() || !self.claims.is_empty()
    }

    pub fn charge_for_changes(&mut self, cx: &mut Context) {
        for payer in self.directory.take_payers() {
            cx.charge_change(payer, limits::PLAYER_ROW_BYTES);
        }
    }

    pub fn fill(&mut self, batch: &mut Batch) {
        self.directory.fill(batch);
        batch.changes.extend(self.moderator.take_changes());
        batch.lookups = self.parked.iter().flat_map(|task| task.lookups(&self.directory)).collect();
        self.claiming =
            self.claims.drain(..self.claims.len().min(limits::CLAIMS_AT_ONCE)).collect();
        batch.claims.players = self.claiming.iter().map(|(claim, _)| claim.clone()).collect();
        self.loading.append(&mut self.parked);
    }

    pub fn committed(
        &mut self,
        found: Vec<PlayerRow>,
        superseded: &[PlayerId],
        verdicts: Vec<Verdict>,
        cx: &mut Context,
    ) {
        for &id in superseded {
            self.retract(id, cx);
            self.lose(id, cx);
        }
        for ((claim, task), verdict) in std::mem::take(&mut self.claiming).into_iter().zip(verdicts)
        {
            self.follow_verdict(claim, task, verdict, cx);
        }
        for row in found {
            self.claimed_elsewhere(row.id, row.epoch, cx);
            self.directory.load(row, cx.now);
        }
        for task in std::mem::take(&mut self.loading) {
            self.claim_and_run(task, cx);
        }
        self.directory.evict_idle();
    }

    pub fn roll_called(&mut self, banned: BTreeSet<Address>, accounts: usize, cx: &mut Context) {
        self.moderator.follow(banned, cx);
        self.accounts = Accounts::new(accounts);
    }

    fn load_and_run(&mut self, task: Task, cx: &mut Context) {
        if task.lookups(&self.directory).iter().all(|lookup| self.directory.knows(lookup)) {
            self.claim_and_run(task, cx);
        } else {
            self.parked.push(task);
        }
    }

    fn run(&mut self, task: Task, cx: &mut Context) {
        let (Caller { asker, origin, .. }, handled) = match task {
            Task::Moderate(id, command) => {
                return self.moderator.run(id, command, &mut self.directory, cx);
            }
            Task::Request(caller, request) => (caller, self.request(caller, request, cx)),
            Task::Hashed(caller, next, hashed) => {
                let finished = self.accounts.finish(caller, next, hashed, &mut self.directory, cx);
                (caller, finished.map(|()| Handled::Answered))
            }
        };
        match handled {
            Ok(Handled::Reply(reply)) => cx.answer(asker, Ok(reply)),
            Ok(Handled::Answered) => {}
            Ok(Handled::Pending(work, next)) => {
                self.jobs.insert(asker, next);
                cx.start_job(JobWaiter::Players(asker), origin.address, work);
            }
            Err(refusal) => cx.answer(asker, Err(refusal)),
        }
    }

    fn request(
        &mut self,
        caller: Caller,
        request: PlayerRequest,
        cx: &mut Context,
    ) -> Result<Handled, Refusal> {
        let (asker, id) = (caller.asker, caller.asker.player);
        let Players { directory, accounts, .. } = self;
        let hashing =
            |(work, next)| Handled::Pending(Work::Passwords(work), AfterJob::Hashing(caller, next));
        let query = |query, next| Handled::Pending(Work::Query(query), AfterJob::Query(next));
        Ok(match request {
            PlayerRequest::Wish(name) => {
                ssh_keys::check_may_wish_for(&name, directory)?;
                self.request(caller, PlayerRequest::Rename(name), cx)?
            }
            PlayerRequest::Rename(name) => {
                if !directory.is_free_for(id, &name) {
                    return Err(Refusal::NameTaken);
                }
                directory.rename(id, name.clone());
                cx.tell_sessions(ToSessions::IdentityChanged(directory.identity(id)));
                Handled::Reply(Reply::Named(name))
            }
            PlayerRequest::Resume(token) => {
                accounts::resume(caller, token, directory, cx)?;
                Handled::Answered
            }
            PlayerRequest::ResumeByKey => {
                ssh_keys::resume(caller, directory, cx)?;
                Handled::Answered
            }
            PlayerRequest::Keys(command) => {
                Handled::Reply(ssh_keys::run(caller, command, directory, cx)?)
            }
            PlayerRequest::Logout { everywhere, token } => {
                accounts::logout(caller, everywhere, token, directory, cx)?;
                Handled::Answered
            }
            PlayerRequest::Register { name, password } => {
                hashing(accounts.register(caller, &name, &password, directory, cx)?)
            }
            PlayerRequest::Login { name, password } => {
                hashing(accounts::login(caller, &name, &password, directory, cx)?)
            }
            PlayerRequest::ChangePassword { old, new } => {
                hashing(accounts::change_password(caller, &old, &new, directory, cx)?)
            }
            PlayerRequest::Ignore { name, on } => {
                Handled::Reply(self.set_ignored(id, &name, on, cx)?)
            }
            PlayerRequest::Find(whom) => {
                find(asker, whom, directory, cx)?;
                Handled::Answered
            }
            PlayerRequest::Stats(name) => {
                let subject = match name {
                    Some(name) => directory.named(&name).ok_or(Refusal::NoSuchPlayer)?,
                    None => id,
                };
                let identity = directory.identity(subject);
                query(
                    Query::Careers(subject),
                    AfterQuery::Stats { name: identity.name, registered: identity.registered },
                )
            }
            PlayerRequest::Top { game, page } => query(
                Query::Top { games: vec![game], places: limits::TOP_PLACES },
                AfterQuery::Top { game, page },
            ),
            PlayerRequest::Leaders => query(
                Query::Top { games: GameKind::all().to_vec(), places: limits::LEADERS },
                AfterQuery::Leaders,
            ),
            PlayerRequest::History { page } => {
                query(Query::History { player: id, page }, AfterQuery::Games)
            }
            PlayerRequest::Replay { id: game, page, with_positions } => query(
                Query::Replay { id: game, reader: id, page, with_positions },
                AfterQuery::Games,
            ),
        })
    }

    fn set_ignored(
        &mut self,
        id: PlayerId,
        name: &str,
        on: bool,
        cx: &mut Context,
    ) -> Result<Reply, Refusal> {
        let directory = &mut self.directory;
        let other = directory.named(name).ok_or(Refusal::NoSuchPlayer)?;
        if other == id {
            return Err(Refusal::NotOnYourself);
        }
        let mut ignored = directory[id].profile.ignored.clone();
        // A full list has been looked up whole, so guests who have expired can make room.
        let is_full = ignored.len() >= limits::IGNORED_PLAYERS;
        ignored.retain(|&it| it != other && (!is_full || directory.contains(it)));
        if on {
            ignored.push(other);
        }
        if ignored.len() > limits::IGNORED_PLAYERS {
            return Err(Refusal::IgnoringTooMany);
        }
        directory.edit(id).ignored = ignored;
        cx.tell_sessions(ToSessions::IdentityChanged(directory.identity(id)));
        Ok(Reply::Ignoring { name: directory[other].name.clone(), on })
    }
}

/// Has whichever node knows most of the player describe them to the asker.
fn find(asker: Asker, whom: Whom, directory: &Directory, cx: &mut Context) -> Result<(), Refusal> {
    let found = match whom {
        Whom::Name(name) => directory.named(&name),
        Whom::Key(key) => directory.holding_key(key),
        Whom::Id(id) => Some(id).filter(|&id| directory.contains(id)),
    };
    let id = found.ok_or(Refusal::NoSuchPlayer)?;
    let (player, own) = (&directory[id], cx.nodes.own);
    if let Some(node) = player.node.filter(|&it| it != own && cx.nodes.is_alive(it)) {
        cx.tell_node(node, Letter::Find(asker, id));
    } else if let table @ Some(_) = player.unattended_at() {
        let named = Named {
            player: id,
            node: own,
            name: player.name.clone(),
            is_connected: false,
            place: Place::Waiting,
            table,
            ignores_asker: false,
        };
        cx.tell_sessions(ToSessions::Found(asker, Some(named)));
    } else {
        cx.tell_sessions(ToSessions::Locate(asker, id));
    }
    Ok(())
}
