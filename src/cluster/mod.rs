//! What makes several nodes one tavern: a link to each of the others, and the roll call that says who they are.
//!
//! Only `bus` does I/O. The store's part, with the leases and the fence, is in `store/postgres`.

mod bus;
mod encoding;
mod link;
mod packet;
mod peers;
mod stream;

pub use bus::{Bus, BusError};
pub use peers::{Counts, Peers, RollCallNews};
