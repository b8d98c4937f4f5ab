//! Whom a reverse proxy says that a request is from.

use std::net::{AddrParseError, IpAddr, SocketAddr};
use std::str::FromStr;

use hyper::HeaderMap;
use ipnet::IpNet;

use crate::engine::Origin;

/// Peers whose `X-Forwarded-For` and `X-Forwarded-Proto` are believed.
#[derive(Clone, Default)]
pub struct TrustedProxies(pub Vec<Network>);

/// In CIDR form, or a single address.
#[derive(Clone, Copy)]
pub struct Network(IpNet);

impl FromStr for Network {
    type Err = AddrParseError;

    fn from_str(typed: &str) -> Result<Self, AddrParseError> {
        typed.parse().or_else(|_| typed.parse::<IpAddr>().map(IpNet::from)).map(Network)
    }
}

impl TrustedProxies {
    pub fn includes(&self, peer: IpAddr) -> bool {
        self.0.iter().any(|Network(network)| network.contains(&peer.to_canonical()))
    }

    /// For a request from a trusted proxy, whose own connection is `direct`.
    ///
    /// Each proxy appends its peer, and all before the first untrusted one may be the client's invention.
    pub fn client(&self, direct: Origin, headers: &HeaderMap) -> Origin {
        let mut origin = direct;
        for hop in last_first(headers, "x-forwarded-for") {
            let Some(address) = address_of(hop) else { break };
            origin.address = address.into();
            if !self.includes(address) {
                break;
            }
        }
        if let Some(scheme) = last_first(headers, "x-forwarded-proto").next() {
            origin.encrypted = ["https", "wss"].iter().any(|it| it.eq_ignore_ascii_case(scheme));
        }
        origin
    }
}

/// The items of a list, which may be spread over several headers. One that is not text is empty.
fn last_first<'a>(headers: &'a HeaderMap, name: &str) -> impl Iterator<Item = &'a str> {
    let lines = headers.get_all(name).into_iter().rev();
    let items = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
    items.map(|item| str::from_utf8(item).unwrap_or_default().trim())
}

/// Some proxies add the port.
fn address_of(hop: &str) -> Option<IpAddr> {
    hop.parse().or_else(|_| hop.parse::<SocketAddr>().map(|it| it.ip())).ok()
}

#[cfg(test)]
mod tests {
    use hyper::header::HeaderValue;

    use super::*;

    #[test]
    fn the_client_is_the_last_hop_that_is_not_trusted() {
        let proxies = TrustedProxies(["10.0.0.0/8", "::1"].map(|it| it.parse().unwrap()).into());
        let cases: [(&[&[u8]], &str); 8] = [
            (&[], "10.0.0.1"),
            (&[b"192.0.2.1"], "192.0.2.1"),
            (&[b"198.51.100.7, 192.0.2.1"], "192.0.2.1"),
            (&[b"198.51.100.7", b"192.0.2.1:4711 , 10.2.3.4,::1"], "192.0.2.1"),
            (&[b"[2001:db8::5]:4711"], "2001:db8::/64"),
            (&[b"\xff\xfe, 192.0.2.1"], "192.0.2.1"),
            (&[b"192.0.2.1, unknown"], "10.0.0.1"),
            (&[b"192.0.2.1, ::2"], "::/64"),
        ];
        for (lines, expected) in cases {
            let mut headers = HeaderMap::new();
            for line in lines {
                headers.append("x-forwarded-for", HeaderValue::from_bytes(line).unwrap());
            }
            let direct = Origin { address: [10, 0, 0, 1].into(), encrypted: false };
            assert_eq!(proxies.client(direct, &headers).address.to_string(), expected);
        }
        assert!(proxies.includes("::ffff:10.0.0.1".parse().unwrap()));
    }
}
