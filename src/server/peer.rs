//! Who is at the other end of a connection. Behind a proxy, that is learned after it is accepted.

use std::cell::{Cell, RefCell};
use std::io;

use super::admission::Permit;
use super::driver::Driver;
use super::fair_queue::{Consumer, Payer};
use crate::engine::{ConnId, Origin};
use crate::wire::TurnedAway;

pub struct Peer {
    pub origin: Cell<Origin>,
    /// Set once it has a session.
    pub conn: Cell<Option<ConnId>>,
    consumer: Consumer,
    /// `None` only while it is being exchanged.
    permit: RefCell<Option<Permit>>,
}

impl Peer {
    /// A proxy's own address is neither counted nor banned, since it stands for everyone's.
    pub fn admit(origin: Origin, is_proxy: bool, driver: &Driver) -> io::Result<Peer> {
        let permit = driver.admit((!is_proxy).then_some(origin.address))?;
        let consumer = Consumer::Socket(permit.serial);
        Ok(Peer {
            origin: Cell::new(origin),
            conn: Cell::new(None),
            consumer,
            permit: RefCell::new(Some(permit)),
        })
    }

    /// The connection now counts as this client's.
    pub fn identify(&self, client: Origin, driver: &Driver) -> io::Result<()> {
        self.origin.set(client);
        self.permit.take();
        self.permit.replace(Some(driver.admit(Some(client.address))?));
        Ok(())
    }

    pub fn payer(&self) -> Payer {
        Payer { address: self.origin.get().address, consumer: self.consumer }
    }

    /// Set for one that is here only to be told why it cannot stay.
    pub fn refusal(&self) -> Option<TurnedAway> {
        self.permit.borrow().as_ref()?.refusal
    }
}
