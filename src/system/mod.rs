//! All that differs between Unix and other systems.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "other.rs")]
mod this;

pub use this::*;
