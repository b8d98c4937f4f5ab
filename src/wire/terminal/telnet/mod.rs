//! Telnet negotiation. It never waits for an answer, and never acknowledges an acknowledgement.

pub mod codes;

use crate::text::Charset;
use crate::wire::frame::Telnet;
use crate::wire::json::PROTOCOL;
use codes::*;

/// TinTin++ rejects the names GBK and BIG5, and Mudlet keeps the first name that it knows.
const CHARSETS_OFFERED: &[u8] = b";UTF-8;GB18030;GBK;BIG-5;BIG5";
const COLOURLESS_TERMINALS: [&str; 3] = ["dumb", "unknown", "network-virtual-terminal"];

/// RFC 2066 spells this both ways. A version byte follows it.
const TABLE_OFFERS: [&[u8]; 2] = [b"[TTABLE]", b"[TTABLE ]"];

/// By the verb that offers each. SGA, BINARY and ECHO are refused: they would force character
/// mode, or turn echo off.
const OPTIONS: [(u8, u8); 7] = [
    (DO, TTYPE),
    (DO, NAWS),
    (WILL, CHARSET),
    (WILL, EOR),
    (WILL, GMCP),
    (WILL, MSSP),
    (DO, CHARSET),
];

/// What MSSP tells the crawlers of MUD lists.
#[derive(Clone, Copy)]
pub struct MsspStatus {
    pub players: usize,
    pub started_unix_seconds: u64,
}

/// What the peer has told of its terminal.
#[derive(Debug, PartialEq)]
pub enum Learned {
    Columns(u16),
    Colour(bool),
    Charset(Charset),
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Off,
    Offered,
    On,
}

#[derive(Default)]
pub struct Negotiator {
    is_mud_port: bool,
    has_offered: bool,
    terminal_types_heard: u8,
    /// In the order of [`OPTIONS`].
    states: [State; OPTIONS.len()],
}

impl Negotiator {
    pub fn for_mud_port(out: &mut Vec<u8>) -> Self {
        let mut negotiator = Negotiator { is_mud_port: true, ..Negotiator::default() };
        negotiator.offer(out);
        negotiator
    }

    /// Until this is called no telnet byte is sent, since each is junk to netcat.
    pub fn offer(&mut self, out: &mut Vec<u8>) {
        if std::mem::replace(&mut self.has_offered, true) {
            return;
        }
        // A peer may ask to propose the charset itself, but is not invited to.
        for (verb, option) in OPTIONS.into_iter().filter(|&offer| offer != (DO, CHARSET)) {
            if let Some(state @ State::Off) = self.state(verb, option) {
                *state = State::Offered;
                out.extend_from_slice(&[IAC, verb, option]);
            }
        }
    }

    pub fn receive(
        &mut self,
        telnet: &Telnet,
        mssp: MsspStatus,
        out: &mut Vec<u8>,
    ) -> Option<Learned> {
        let mut learned = None;
        match telnet {
            &Telnet::Negotiate { verb, option } => self.negotiate(verb, option, mssp, out),
            Telnet::Sub(sub) => learned = self.subnegotiate(sub, out),
            Telnet::Command(_) => {}
        }
        self.offer(out);
        learned
    }

    pub fn end_prompt(&self, out: &mut Vec<u8>) {
        if self.is_on(EOR) {
            out.extend_from_slice(&[IAC, END_OF_RECORD]);
        }
    }

    pub fn speaks_gmcp(&self) -> bool {
        self.is_on(GMCP)
    }

    fn is_on(&self, option: u8) -> bool {
        OPTIONS.into_iter().zip(self.states).any(|found| found == ((WILL, option), State::On))
    }

    fn state(&mut self, verb: u8, option: u8) -> Option<&mut State> {
        let at = OPTIONS.iter().position(|&known| known == (verb, option))?;
        (option != MSSP || self.is_mud_port).then(|| &mut self.states[at])
    }

    fn negotiate(&mut self, verb: u8, option: u8, mssp: MsspStatus, out: &mut Vec<u8>) {
        let (agree, refuse) = if matches!(verb, DO | DONT) { (WILL, WONT) } else { (DO, DONT) };
        let is_wanted = matches!(verb, DO | WILL);
        let wanted = if is_wanted { State::On } else { State::Off };
        match (self.state(agree, option).map(|state| std::mem::replace(state, wanted)), is_wanted) {
            // Refused every time: after Ctrl-C, GNU telnet shows nothing until TIMING-MARK is answered.
            (None, true) | (Some(State::On), false) => {
                out.extend_from_slice(&[IAC, refuse, option])
            }
            (Some(before @ (State::Off | State::Offered)), true) => {
                if before == State::Off {
                    out.extend_from_slice(&[IAC, agree, option]);
                }
                match (agree, option) {
                    (DO, TTYPE) => send(TTYPE, &[&[TTYPE_SEND]], out),
                    (WILL, CHARSET) => send(CHARSET, &[&[CHARSET_REQUEST], CHARSETS_OFFERED], out),
                    (WILL, MSSP) => send_census(mssp, out),
                    _ => {}
                }
            }
            _ => {}
        }
    }

    fn subnegotiate(&mut self, sub: &[u8], out: &mut Vec<u8>) -> Option<Learned> {
        match *sub {
            [NAWS, high, low, _, _] => Some(Learned::Columns(u16::from_be_bytes([high, low]))),
            [TTYPE, TTYPE_IS, ref name @ ..] => self.hear_terminal_type(name, out),
            [CHARSET, CHARSET_ACCEPTED, ref name @ ..] => {
                Charset::named(name).map(Learned::Charset)
            }
            [CHARSET, CHARSET_REQUEST, ref request @ ..] => {
                let known = names_in(request).find_map(|name| Some((name, Charset::named(name)?)));
                match known {
                    Some((name, _)) => send(CHARSET, &[&[CHARSET_ACCEPTED], name], out),
                    None => send(CHARSET, &[&[CHARSET_REJECTED]], out),
                }
                known.map(|(_, charset)| Learned::Charset(charset))
            }
            [GMCP, ref message @ ..] if self.speaks_gmcp() => {
                let package = message.split(|&byte| byte == b' ').next()?;
                if package.eq_ignore_ascii_case(b"Core.Ping") {
                    send(GMCP, &[b"Core.Ping"], out);
                } else if package.eq_ignore_ascii_case(b"Core.Hello") {
                    send(
                        GMCP,
                        &[format!(r#"Tavern.Hello {{"protocol":{PROTOCOL}}}"#).as_bytes()],
                        out,
                    );
                }
                None
            }
            _ => None,
        }
    }

    /// A MUD client gives its own name first, and its terminal's when it is asked again (MTTS).
    /// Nobody is asked a third time, since a client may become each type that it names (RFC 1091).
    fn hear_terminal_type(&mut self, name: &[u8], out: &mut Vec<u8>) -> Option<Learned> {
        let is_plain =
            COLOURLESS_TERMINALS.iter().any(|plain| plain.as_bytes().eq_ignore_ascii_case(name));
        self.terminal_types_heard = self.terminal_types_heard.saturating_add(1);
        if self.terminal_types_heard == 1 && !is_plain {
            send(TTYPE, &[&[TTYPE_SEND]], out);
        }
        (self.terminal_types_heard <= 2).then_some(Learned::Colour(!is_plain))
    }
}

/// The charsets that a request lists. An offer to take a translation table needs no answer.
fn names_in(request: &[u8]) -> impl Iterator<Item = &[u8]> {
    let after_offer = TABLE_OFFERS.iter().find_map(|offer| request.strip_prefix(*offer)?.get(1..));
    let list = after_offer.unwrap_or(request);
    list.split(move |byte| Some(byte) == list.first())
}

/// Sends a subnegotiation. Its parts are text or small codes, so none holds a 255 to be doubled.
pub fn send(option: u8, parts: &[&[u8]], out: &mut Vec<u8>) {
    out.extend_from_slice(&[IAC, SB, option]);
    parts.iter().for_each(|part| out.extend_from_slice(part));
    out.extend_from_slice(&[IAC, SE]);
}

fn send_census(mssp: MsspStatus, out: &mut Vec<u8>) {
    let (players, uptime) = (mssp.players.to_string(), mssp.started_unix_seconds.to_string());
    let variables = [
        ("NAME", "tavern"),
        ("PLAYERS", &players),
        ("UPTIME", &uptime),
        ("CODEBASE", concat!("tavern ", env!("CARGO_PKG_VERSION"))),
        ("ANSI", "1"),
        ("UTF-8", "1"),
    ];
    let pairs = variables
        .map(|(name, value)| [&[MSSP_VARIABLE], name.as_bytes(), &[MSSP_VALUE], value.as_bytes()]);
    send(MSSP, pairs.as_flattened(), out);
}
