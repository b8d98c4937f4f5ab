//! Counts connections, and turns away those over a limit.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::rc::Rc;

use crate::limits::{Limits, reached};

pub struct Door {
    limits: Limits,
    inside: Cell<usize>,
    by_address: RefCell<HashMap<IpAddr, usize>>,
}

/// Holds a place until it is dropped.
pub struct Admission {
    door: Rc<Door>,
    pub address: IpAddr,
}

/// The reason, in Chinese and in English.
pub type TurnedAway = (&'static str, &'static str);

impl Door {
    pub fn new(limits: Limits) -> Rc<Self> {
        Rc::new(Door { limits, inside: Cell::new(0), by_address: RefCell::default() })
    }

    pub fn admit(self: &Rc<Self>, peer: IpAddr) -> Result<Admission, TurnedAway> {
        let address = subscriber(peer);
        let mut by_address = self.by_address.borrow_mut();
        if reached(self.inside.get(), self.limits.max_connections) {
            return Err(("酒馆客满了，请稍后再来。", "The tavern is full. Try again later."));
        }
        if reached(by_address.get(&address).copied().unwrap_or(0), self.limits.max_per_address) {
            return Err((
                "来自你这个地址的连接太多了，请稍后再试。",
                "Too many connections from your address. Try again later.",
            ));
        }
        *by_address.entry(address).or_default() += 1;
        self.inside.update(|inside| inside + 1);
        Ok(Admission { door: self.clone(), address })
    }
}

/// One IPv6 subscriber has a whole /64 to connect from.
fn subscriber(peer: IpAddr) -> IpAddr {
    match peer.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        v4 => v4,
    }
}

impl Drop for Admission {
    fn drop(&mut self) {
        self.door.inside.update(|inside| inside - 1);
        let mut by_address = self.door.by_address.borrow_mut();
        match by_address.get_mut(&self.address) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(by_address.remove(&self.address)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_are_counted_by_subscriber_and_in_all_and_given_back() {
        let door =
            Door::new(Limits { max_per_address: 1, max_connections: 3, ..Limits::default() });
        let admit = |address: &str| door.admit(address.parse().unwrap());
        let inside = [admit("192.0.2.1"), admit("2001:db8::1")];
        assert!(inside.iter().all(Result::is_ok));
        assert!(admit("::ffff:192.0.2.1").is_err() && admit("2001:db8::2").is_err());
        let last = admit("2001:db8:0:1::1");
        assert!(last.is_ok() && admit("192.0.2.2").is_err());
        drop(inside);
        assert!(admit("192.0.2.1").is_ok());
    }
}
