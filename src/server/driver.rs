//! Shares the node among the tasks of the one thread, and gives it the real time and its workers.

use std::cell::{Cell, RefCell};
use std::io;
use std::rc::Rc;
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::Instant;

use super::admission::{Admission, Permit};
use super::jobs::Workers;
use super::node::Node;
use super::notify::LocalNotify;
use super::outbox::ConnState;
use crate::engine::{
    Address, AdminCommand, AdminResult, Committed, ConnId, LineOutcome, Time, Work,
};
use crate::limits::Limits;

const LAG_PROBE: Duration = Duration::from_millis(500);

/// Every task reaches the node through [`Driver::with`], which then wakes whichever loop has new work.
pub struct Driver {
    node: RefCell<Node>,
    pub limits: Limits,
    admission: Rc<Admission>,
    /// One moment, by the system's clock and by the engine's.
    started: (Instant, Time),
    /// The deadline that `timer_loop` is sleeping toward.
    alarm: Cell<Option<Time>>,
    alarm_moved: LocalNotify,
    changed: LocalNotify,
    stored: Notify,
    has_jobs: LocalNotify,
    turn_is_awaited: LocalNotify,
    has_packets: LocalNotify,
}

impl Driver {
    pub fn new(node: Node, limits: Limits) -> Self {
        Driver {
            limits,
            admission: Admission::new(limits),
            started: (Instant::now(), node.engine().now()),
            alarm: Cell::new(node.deadline()),
            node: RefCell::new(node),
            alarm_moved: LocalNotify::default(),
            changed: LocalNotify::default(),
            stored: Notify::new(),
            has_jobs: LocalNotify::default(),
            turn_is_awaited: LocalNotify::default(),
            has_packets: LocalNotify::default(),
        }
    }

    /// The node is lent only to synchronous code, so no task can hold it while waiting.
    pub fn with<T>(&self, run: impl FnOnce(&mut Node, Time) -> T) -> T {
        let mut node = self.node.borrow_mut();
        let now = self.now();
        let result = run(&mut node, now);
        if let Some(deadline) = node.deadline()
            && self.alarm.get().is_none_or(|alarm| deadline < alarm)
        {
            self.alarm.set(Some(deadline));
            self.alarm_moved.notify();
        }
        if node.has_packets(now) {
            self.has_packets.notify();
        }
        if node.has_changes() {
            self.changed.notify();
        }
        if node.has_jobs() {
            self.has_jobs.notify();
        }
        if node.turns.waiting() > 0 {
            self.turn_is_awaited.notify();
        }
        result
    }

    /// The same for what can give no loop any new work.
    pub fn with_quietly<T>(&self, run: impl FnOnce(&mut Node, Time) -> T) -> T {
        run(&mut self.node.borrow_mut(), self.now())
    }

    pub fn now(&self) -> Time {
        self.started.1 + self.started.0.elapsed()
    }

    pub fn instant(&self, at: Time) -> Instant {
        self.started.0 + (at - self.started.1)
    }

    /// An error if there is no room even to tell the peer why it cannot stay.
    pub fn admit(&self, address: Option<Address>) -> io::Result<Permit> {
        let node = self.node.borrow();
        let is_banned = address.is_some_and(|address| node.engine().is_banned(address));
        let permit = self.admission.admit(address, is_banned);
        if permit.as_ref().is_none_or(|permit| permit.refusal.is_some()) {
            node.metrics.turned_away.inc();
        }
        permit.ok_or(io::ErrorKind::ConnectionRefused.into())
    }

    pub fn line_outcome(&self, conn: ConnId) -> Option<LineOutcome> {
        self.node.borrow().line_outcome(conn)
    }

    /// It changes nothing in the engine, so it needs neither the clock nor the checks of `with`.
    pub fn take_output(&self, conn: ConnId) -> (Vec<u8>, ConnState) {
        let mut node = self.node.borrow_mut();
        (node.take_output(conn), node.state(conn))
    }

    pub async fn timer_loop(&self) {
        loop {
            let Some(alarm) = self.alarm.get() else {
                self.alarm_moved.notified().await;
                continue;
            };
            let due = self.instant(alarm);
            if tokio::time::timeout_at(due, self.alarm_moved.notified()).await.is_err() {
                self.alarm.set(None);
                self.with(Node::tick);
                tokio::task::yield_now().await;
            }
        }
    }

    pub async fn watch_lag(&self) {
        loop {
            let due = Instant::now() + LAG_PROBE;
            tokio::time::sleep_until(due).await;
            self.node.borrow().metrics.loop_lag.observe(due.elapsed().as_secs_f64());
        }
    }

    pub async fn job_loop(self: Rc<Self>, workers: Rc<Workers>) {
        loop {
            self.has_jobs.notified().await;
            for job in self.with(|node, _| node.take_jobs()) {
                let (driver, workers, owner) = (self.clone(), workers.clone(), job.owner);
                tokio::task::spawn_local(async move {
                    if let Work::Query(_) = job.work {
                        driver.until_stored().await;
                    }
                    let result = workers.run(job).await;
                    driver.with(|node, now| node.finish_job(owner, result, now));
                });
            }
        }
    }

    pub async fn admin(&self, command: AdminCommand) -> AdminResult {
        let id = self.with(|node, now| node.admin(command, now));
        loop {
            if let Some(result) = self.with(|node, _| node.take_admin_result(id)) {
                self.until_stored().await;
                // In a cluster the commit may have undone it.
                return self.with(|node, _| node.take_admin_result(id)).unwrap_or(result);
            }
            self.stored.notified().await;
        }
    }

    pub async fn until_commit_is_awaited(&self) {
        self.changed.until(|| self.node.borrow().engine().awaits_commit()).await;
    }

    /// It may also end when nothing is new.
    pub async fn until_turn_is_awaited(&self) {
        self.turn_is_awaited.notified().await;
    }

    pub fn is_backed_up(&self, conn: ConnId) -> bool {
        self.node.borrow().is_backed_up(conn)
    }

    pub async fn until_next_commit(&self) {
        self.stored.notified().await;
    }

    /// It may also end when nothing is new.
    pub async fn until_packets(&self) {
        self.has_packets.notified().await;
    }

    /// What keeps a node of a cluster from serving, if anything does.
    pub fn ailment(&self) -> Option<&'static str> {
        if self.node.borrow().has_lost_its_store(self.now()) {
            Some("PostgreSQL does not answer")
        } else {
            self.node.borrow().has_lost_its_bus().then_some("NATS is not connected")
        }
    }

    pub async fn until_changed(&self) {
        while !self.node.borrow().has_changes() {
            self.changed.notified().await;
        }
    }

    pub async fn until_empty(&self) {
        while self.node.borrow().has_connections() {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    }

    pub fn batch_stored(&self, committed: Committed) {
        self.with(|node, now| node.batch_stored(committed, now));
        self.stored.notify_waiters();
    }

    /// Until all that has happened so far is stored.
    async fn until_stored(&self) {
        let batch = self.node.borrow().latest_batch();
        while !self.node.borrow().is_stored(batch) {
            self.stored.notified().await;
        }
    }
}
