//! Where a connection comes from.

use std::fmt;
use std::net::{AddrParseError, IpAddr, Ipv4Addr, Ipv6Addr};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy)]
pub struct Origin {
    pub address: Address,
    pub encrypted: bool,
}

/// An IPv4 address, or the whole /64 that one IPv6 customer can connect from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Address(IpAddr);

impl Address {
    /// Of a player who has not connected since the server started, and of the server itself.
    pub const UNKNOWN: Address = Address(IpAddr::V4(Ipv4Addr::UNSPECIFIED));
}

impl Default for Address {
    fn default() -> Self {
        Address::UNKNOWN
    }
}

impl<T: Into<IpAddr>> From<T> for Address {
    fn from(address: T) -> Self {
        Address(match address.into().to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            v4 => v4,
        })
    }
}

impl std::str::FromStr for Address {
    type Err = AddrParseError;

    fn from_str(typed: &str) -> Result<Self, AddrParseError> {
        typed.trim_end_matches("/64").parse::<IpAddr>().map(Address::from)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.0, if self.0.is_ipv6() { "/64" } else { "" })
    }
}
