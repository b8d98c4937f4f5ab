//! One connection's way of speaking, in both directions.

use super::console::Console;
use super::duel::{DuelInput, DuelOutput};

use super::terminal::{MsspStatus, Screen, Terminal};
use super::{Frame, TurnedAway};
use crate::command::Place;
use crate::engine::{ClientInput, ConnStatus, Message, Mode, Refusal, Style, Tip};
use crate::text::Lang;

/// What a listener speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Main,
    /// The same, but telnet negotiation starts at once.
    Mud,
    /// The same, a line to a WebSocket frame.
    Framed,
    /// The same by ssh, where the greeting waits until the client is known.
    Ssh,
    /// The same with a line editor.
    SshTerminal,
    Duel,
    /// The duel's wire, as the browser client Elegy speaks it.
    Elegy,
}

pub enum Codec {
    Main(Screen),
    Ssh(Screen),
    Console(Box<Console>),
    Duel(DuelInput, Box<DuelOutput>),
}

impl Dialect {
    pub fn first_mode(self) -> Mode {
        if matches!(self, Dialect::Duel | Dialect::Elegy) { Mode::SingleGame } else { Mode::Text }
    }

    /// For a connection that is turned away before it has a session.
    pub fn refusal(self, reason: TurnedAway) -> String {
        let [chinese, english] = [Lang::Zh, Lang::En].map(|lang| reason.phrase().get(lang));
        match self {
            Dialect::Duel => format!("{}\n", serde_json::json!({"error": english})),
            _ => format!("{chinese}\r\n{english}\r\n"),
        }
    }
}

impl Codec {
    pub fn open(dialect: Dialect, out: &mut Vec<u8>) -> Self {
        match dialect {
            Dialect::Main => Codec::Main(Screen::default()),
            Dialect::Framed => Codec::Main(Screen::framed()),

            Dialect::Ssh => Codec::Ssh(Screen::default()),
            Dialect::SshTerminal => Codec::Console(Box::default()),
            Dialect::Elegy => {
                Codec::Duel(DuelInput::for_elegy(), Box::new(DuelOutput::for_elegy()))
            }
            Dialect::Mud => Codec::Main(Screen::for_mud_port(out)),
            Dialect::Duel => Codec::Duel(DuelInput::default(), Box::default()),
        }
    }

    /// `None` for a frame that needs nothing of the engine.
    pub fn receive(
        &mut self,
        frame: &Frame,
        status: ConnStatus,
        mssp: MsspStatus,
        out: &mut Vec<u8>,
    ) -> Option<ClientInput> {
        let line = match (frame, self) {
            (Frame::TooLong, _) => Err(Refusal::LineTooLong),
            (Frame::Line(bytes), Codec::Main(screen) | Codec::Ssh(screen)) => {
                screen.read(bytes, status.mode)
            }
            (Frame::Line(bytes), Codec::Duel(input, _)) => {
                match Terminal::default().read(bytes, Mode::SingleGame) {
                    Ok(line) => return input.read(&line, status.place != Place::Lobby),
                    refused => refused,
                }
            }
            (Frame::Telnet(telnet), Codec::Main(screen) | Codec::Ssh(screen)) => {
                screen.negotiate(telnet, mssp, out);
                return None;
            }
            (Frame::SshLogin(login), _) => return Some(ClientInput::SshLogin(login.clone())),
            (Frame::Keys(keys), Codec::Console(console)) => {
                return console.press(keys, status.place, out);
            }
            (&Frame::Window(size), Codec::Console(console)) => {
                console.resize(size, out);
                return None;
            }
            (Frame::Tick, Codec::Console(console)) => {
                console.tick(out);
                return None;
            }
            _ => return None,
        };
        Some(line.map_or_else(ClientInput::Garbled, ClientInput::Line))
    }

    pub fn show(&mut self, message: &Message, style: Style, out: &mut Vec<u8>) {
        match self {
            Codec::Ssh(_) | Codec::Console(_)
                if matches!(message, Message::Tip(Tip::Greeting(_))) => {}
            Codec::Main(screen) | Codec::Ssh(screen) => screen.show(message, style, out),
            Codec::Console(console) => console.show(message, style, out),
            Codec::Duel(_, output) => {
                for line in output.show(message) {
                    out.extend_from_slice(format!("{line}\n").as_bytes());
                }
            }
        }
    }

    /// Sends what was held back for a charset that the peer has not named.
    pub fn finish_greeting(&mut self, out: &mut Vec<u8>) {
        if let Codec::Main(screen) = self {
            screen.finish_greeting(out);
        }
    }

    /// Whether the connection is to be closed, as the only refusal that its client understands.
    pub fn has_given_up(&self) -> bool {
        matches!(self, Codec::Duel(_, output) if output.has_given_up)
    }

    /// Ends a batch of output.
    pub fn finish(&mut self, out: &mut Vec<u8>) {
        match self {
            Codec::Main(screen) | Codec::Ssh(screen) => screen.finish(out),
            Codec::Console(console) => console.finish(out),
            Codec::Duel(..) => {}
        }
    }
}
