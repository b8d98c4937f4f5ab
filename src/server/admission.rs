//! Counts connections, and turns away those over a limit.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use crate::engine::Address;
use crate::limits::{self, Limits, reached};
use crate::wire::TurnedAway;

pub struct Admission {
    limits: Limits,
    inside: Cell<usize>,
    by_address: RefCell<HashMap<Address, usize>>,
    being_refused: Cell<usize>,
    permits_given: Cell<u64>,
}

/// Holds a connection's share in the counts, until it is dropped.
pub struct Permit {
    admission: Rc<Admission>,
    pub serial: u64,
    address: Option<Address>,
    /// Set for one that is here only to be told why it cannot stay.
    pub refusal: Option<TurnedAway>,
}

impl Admission {
    pub fn new(limits: Limits) -> Rc<Self> {
        Rc::new(Admission {
            limits,
            inside: Cell::new(0),
            by_address: RefCell::default(),
            being_refused: Cell::new(0),
            permits_given: Cell::new(0),
        })
    }

    /// Behind a proxy the address is not known at first. `None` if there is no room even to refuse.
    pub fn admit(self: &Rc<Self>, address: Option<Address>, is_banned: bool) -> Option<Permit> {
        self.permits_given.update(|given| given + 1);
        let serial = self.permits_given.get();
        let mut by_address = self.by_address.borrow_mut();
        let from_there = address.and_then(|address| by_address.get(&address).copied()).unwrap_or(0);
        let refusal = if is_banned {
            TurnedAway::Banned
        } else if reached(self.inside.get(), self.limits.max_connections) {
            TurnedAway::Full
        } else if reached(from_there, self.limits.max_per_address) {
            TurnedAway::Crowded
        } else {
            if let Some(address) = address {
                by_address.insert(address, from_there + 1);
            }
            self.inside.update(|inside| inside + 1);
            return Some(Permit { admission: self.clone(), serial, address, refusal: None });
        };
        if self.being_refused.get() >= limits::REFUSALS_AT_ONCE {
            return None;
        }
        self.being_refused.update(|count| count + 1);
        Some(Permit { admission: self.clone(), serial, address: None, refusal: Some(refusal) })
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let count = if self.refusal.is_some() {
            &self.admission.being_refused
        } else {
            &self.admission.inside
        };
        count.update(|count| count - 1);
        let Some(address) = self.address else { return };
        let mut by_address = self.admission.by_address.borrow_mut();
        match by_address.get_mut(&address) {
            Some(count) if *count > 1 => *count -= 1,
            _ => {
                by_address.remove(&address);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_are_counted_by_subscriber_and_in_all_and_given_back() {
        let admission =
            Admission::new(Limits { max_per_address: 1, max_connections: 3, ..Limits::default() });
        let admit = |address: &str| {
            admission.admit(address.parse().ok(), false).filter(|it| it.refusal.is_none())
        };
        let inside = [admit("192.0.2.1"), admit("2001:db8::1")];
        assert!(inside.iter().all(Option::is_some));
        assert!(admit("::ffff:192.0.2.1").is_none() && admit("2001:db8::2").is_none());
        let last = admit("2001:db8:0:1::1");
        assert!(last.is_some() && admit("192.0.2.2").is_none());
        drop(inside);
        assert!(admit("192.0.2.1").is_some());
    }
}
