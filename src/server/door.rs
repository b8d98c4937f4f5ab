//! Counts connections, and turns away those over a limit.

use std::cell::RefCell;
use std::collections::HashMap;
use std::net::IpAddr;
use std::rc::Rc;

pub struct Door {
    /// 0 is no limit.
    most_per_address: usize,
    inside: RefCell<HashMap<IpAddr, usize>>,
}

/// Holds a place until it is dropped.
pub struct Admission {
    door: Rc<Door>,
    address: IpAddr,
}

impl Door {
    pub fn new(most_per_address: usize) -> Rc<Self> {
        Rc::new(Door { most_per_address, inside: RefCell::default() })
    }

    pub fn admit(self: &Rc<Self>, address: IpAddr) -> Option<Admission> {
        let mut inside = self.inside.borrow_mut();
        let count = inside.entry(address).or_default();
        if self.most_per_address != 0 && *count >= self.most_per_address {
            return None;
        }
        *count += 1;
        Some(Admission { door: self.clone(), address })
    }
}

impl Drop for Admission {
    fn drop(&mut self) {
        let mut inside = self.door.inside.borrow_mut();
        match inside.get_mut(&self.address) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(inside.remove(&self.address)),
        }
    }
}
