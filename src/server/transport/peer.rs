//! Who is at the other end of a connection. Behind a proxy, that is learned after it is accepted.

use std::io;

use crate::engine::Origin;
use crate::server::admission::Permit;
use crate::server::driver::Driver;
use crate::wire::TurnedAway;

pub struct Peer {
    pub origin: Origin,
    /// `None` only while it is being exchanged.
    permit: Option<Permit>,
}

impl Peer {
    /// A proxy's own address is neither counted nor banned, since it stands for everyone's.
    pub fn admit(origin: Origin, is_proxy: bool, driver: &Driver) -> io::Result<Peer> {
        let permit = driver.admit((!is_proxy).then_some(origin.address))?;
        Ok(Peer { origin, permit: Some(permit) })
    }

    /// The connection now counts as this client's.
    pub fn identify(&mut self, client: Origin, driver: &Driver) -> io::Result<()> {
        self.permit = None;
        *self = Peer::admit(client, false, driver)?;
        Ok(())
    }

    /// Set for one that is here only to be told why it cannot stay.
    pub fn refusal(&self) -> Option<TurnedAway> {
        self.permit.as_ref()?.refusal
    }
}
