//! One connection's way of speaking, in both directions.

use bytes::{BufMut, BytesMut};

use super::duel::{DuelInput, DuelOutput};
use super::screen::Screen;
use super::terminal::Terminal;
use super::{Census, Frame};
use crate::engine::{ConnId, Engine, Input, Message, Mode, Refusal, Style};

/// What a listener speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Main,
    /// The same, but telnet negotiation starts at once.
    Mud,
    Duel,
}

pub enum Session {
    Main(Screen),
    Duel(DuelInput, DuelOutput),
}

impl Dialect {
    /// As printed after `listening`.
    pub fn name(self) -> &'static str {
        match self {
            Dialect::Main => "text",
            Dialect::Mud => "mud",
            Dialect::Duel => "duel",
        }
    }

    pub fn first_mode(self) -> Mode {
        if self == Dialect::Duel { Mode::Bare } else { Mode::Text }
    }

    /// For a connection that is turned away before it has a session.
    pub fn refusal(self, chinese: &str, english: &str) -> String {
        match self {
            Dialect::Duel => format!("{}\n", serde_json::json!({"error": english})),
            Dialect::Main | Dialect::Mud => format!("{chinese}\r\n{english}\r\n"),
        }
    }
}

impl Session {
    pub fn open(dialect: Dialect, out: &mut BytesMut) -> Self {
        match dialect {
            Dialect::Main => Session::Main(Screen::default()),
            Dialect::Mud => Session::Main(Screen::for_mud_port(out)),
            Dialect::Duel => Session::Duel(DuelInput::default(), DuelOutput::default()),
        }
    }

    /// `None` for a frame that needs nothing of the engine.
    pub fn receive(
        &mut self,
        conn: ConnId,
        frame: &Frame,
        engine: &Engine,
        census: Census,
        out: &mut BytesMut,
    ) -> Option<Input> {
        let line = match (frame, &mut *self) {
            (Frame::TooLong, _) => Err(Refusal::LineTooLong),
            (Frame::Line(bytes), Session::Main(screen)) => screen.read(bytes, engine.mode(conn)?),
            (Frame::Line(bytes), Session::Duel(..)) => Terminal::default().read(bytes, Mode::Bare),
            (Frame::Telnet(telnet), Session::Main(screen)) => {
                screen.negotiate(telnet, census, out);
                return None;
            }
            (Frame::Telnet(_), Session::Duel(..)) => return None,
        };
        match (line, self) {
            (Err(refusal), _) => Some(Input::Garbled(conn, refusal)),
            (Ok(line), Session::Main(_)) => Some(Input::Line(conn, line)),
            (Ok(line), Session::Duel(input, _)) => input.read(conn, &line, engine.is_seated(conn)),
        }
    }

    pub fn show(&mut self, message: &Message, style: Style, out: &mut BytesMut) {
        match self {
            Session::Main(screen) => screen.show(message, style, out),
            Session::Duel(_, output) => {
                for line in output.show(message) {
                    out.put_slice(format!("{line}\n").as_bytes());
                }
            }
        }
    }

    /// Sends what was held back for a charset that the peer has not named.
    pub fn finish_greeting(&mut self, out: &mut BytesMut) {
        if let Session::Main(screen) = self {
            screen.finish_greeting(out);
        }
    }

    /// Ends a batch of output.
    pub fn finish(&mut self, out: &mut BytesMut) {
        if let Session::Main(screen) = self {
            screen.finish(out);
        }
    }
}
