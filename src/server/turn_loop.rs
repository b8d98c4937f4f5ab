//! Gives out turns on the loop, and charges each by the time that it really took.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::Poll;

use tokio::task::yield_now;
use tokio::time::{Instant, timeout_at};

use super::driver::Driver;
use super::fair_queue::{Consumer, Payer};
use super::node::Node;
use super::notify::LocalNotify;
use super::peer::Peer;
use super::turns::Turn;
use crate::engine::Time;
use crate::limits;

pub struct TurnLoop {
    driver: Rc<Driver>,
    /// The connection that has been woken for its turn, until it has had it.
    granted: Cell<Option<Consumer>>,
    turn_ended: LocalNotify,
    /// When the connection that is running began its turn.
    began: Cell<Instant>,
}

impl TurnLoop {
    pub fn new(driver: Rc<Driver>) -> Self {
        let began = Cell::new(Instant::now());
        TurnLoop { driver, granted: Cell::new(None), turn_ended: LocalNotify::default(), began }
    }

    pub async fn run(self: Rc<Self>) {
        let driver = &self.driver;
        loop {
            match driver.with_quietly(Node::next_turn) {
                Some((payer, Turn::Connection(task))) => {
                    self.granted.set(Some(payer.consumer));
                    task.wake();
                    self.turn_ended.notified().await;
                }
                Some((payer, Turn::Table(table))) => {
                    self.charge_for(payer, |node, now| node.wake_table(table, now))
                }
                Some((payer, Turn::Requests(player))) => {
                    self.charge_for(payer, |node, now| node.serve_requests(player, now))
                }
                None => match driver.with_quietly(|node, _| node.next_turn_at()) {
                    Some(at) => {
                        let _ =
                            timeout_at(driver.instant(at), driver.until_turn_is_awaited()).await;
                    }
                    None => driver.until_turn_is_awaited().await,
                },
            }
            // The runtime looks at its sockets before it comes back here.
            yield_now().await;
        }
    }

    fn charge_for(&self, payer: Payer, work: impl FnOnce(&mut Node, Time)) {
        let began = Instant::now();
        self.driver.with(|node, now| {
            work(node, now);
            node.turns.charge(payer, began.elapsed(), now);
        });
    }

    /// Runs a connection's task only in its peer's turns. That covers all that it can make the
    /// loop do, whether or not it ever amounts to a line.
    pub fn take_turns(
        &self,
        peer: &Peer,
        mut task: Pin<&mut impl Future<Output = ()>>,
    ) -> impl Future<Output = ()> {
        let mut is_waiting = false;
        poll_fn(move |context| {
            if !self.driver.limits.go_by_address() {
                return task.as_mut().poll(context);
            }
            if is_waiting {
                if self.granted.get() != Some(peer.payer().consumer) {
                    return Poll::Pending;
                }
                is_waiting = false;
                self.granted.set(None);
                self.turn_ended.notify();
            } else if !self
                .driver
                .with_quietly(|node, now| node.may_skip_queue(peer.payer().address, now))
            {
                is_waiting = true;
                let task = context.waker().clone();
                self.driver.with(|node, _| node.wait_for_turn(peer.payer(), peer.conn.get(), task));
                return Poll::Pending;
            }
            self.began.set(Instant::now());
            let polled = task.as_mut().poll(context);
            let spent = self.began.get().elapsed();
            self.driver.with_quietly(|node, now| node.turns.charge(peer.payer(), spent, now));
            polled
        })
    }

    /// Whether the connection that is running must yield before its next line.
    pub fn is_turn_over(&self, peer: &Peer) -> bool {
        let address = peer.origin.get().address;
        self.driver.limits.go_by_address()
            && (self.began.get().elapsed() >= limits::TURN
                || !self.driver.with_quietly(|node, now| node.may_store(address, now)))
    }
}
