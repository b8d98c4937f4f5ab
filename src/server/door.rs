//! Counts connections, and turns away those over a limit.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use crate::engine::Address;
use crate::limits::{self, Limits, reached};

pub struct Door {
    limits: Limits,
    inside: Cell<usize>,
    by_address: RefCell<HashMap<Address, usize>>,
    being_refused: Cell<usize>,
}

/// Holds a connection's place in the counts, until it is dropped.
pub struct Place {
    door: Rc<Door>,
    address: Option<Address>,
    /// Set for one that is here only to be told why it cannot stay.
    pub refusal: Option<&'static TurnedAway>,
}

/// The reason, in Chinese and in English.
pub type TurnedAway = (&'static str, &'static str);

const FULL: TurnedAway = ("酒馆客满了，请稍后再来。", "The tavern is full. Try again later.");
const CROWDED: TurnedAway = (
    "来自你这个地址的连接太多了，请稍后再试。",
    "Too many connections from your address. Try again later.",
);
const BANNED: TurnedAway = ("你的地址已被管理员封禁。", "The operator has banned your address.");

impl Door {
    pub fn new(limits: Limits) -> Rc<Self> {
        Rc::new(Door {
            limits,
            inside: Cell::new(0),
            by_address: RefCell::default(),
            being_refused: Cell::new(0),
        })
    }

    /// Behind a proxy the address is not known at first. `None` if there is no room even to refuse.
    pub fn admit(self: &Rc<Self>, address: Option<Address>, is_banned: bool) -> Option<Place> {
        let mut by_address = self.by_address.borrow_mut();
        let from_there = address.and_then(|address| by_address.get(&address).copied());
        let refusal = match () {
            () if is_banned => &BANNED,
            () if reached(self.inside.get(), self.limits.max_connections) => &FULL,
            () if reached(from_there.unwrap_or(0), self.limits.max_per_address) => &CROWDED,
            () => {
                by_address.extend(address.map(|address| (address, from_there.unwrap_or(0) + 1)));
                self.inside.update(|inside| inside + 1);
                return Some(Place { door: self.clone(), address, refusal: None });
            }
        };
        (self.being_refused.get() < limits::REFUSALS_AT_ONCE).then(|| {
            self.being_refused.update(|count| count + 1);
            Place { door: self.clone(), address: None, refusal: Some(refusal) }
        })
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let count =
            if self.refusal.is_some() { &self.door.being_refused } else { &self.door.inside };
        count.update(|count| count - 1);
        let Some(address) = self.address else { return };
        let mut by_address = self.door.by_address.borrow_mut();
        match by_address.get_mut(&address) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(by_address.remove(&address)),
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
        let admit = |address: &str| {
            door.admit(address.parse().ok(), false).filter(|it| it.refusal.is_none())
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
