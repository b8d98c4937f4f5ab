//! One connection's way of speaking, in both directions.

use bytes::{BufMut, BytesMut};

use super::duel::{DuelInput, DuelOutput};
use super::screen::Screen;
use crate::engine::{ConnId, Input, Message, Mode, Style};

/// What a listener speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Main,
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
            Dialect::Duel => "duel",
        }
    }
}

impl Session {
    pub fn new(dialect: Dialect) -> Self {
        match dialect {
            Dialect::Main => Session::Main(Screen::default()),
            Dialect::Duel => Session::Duel(DuelInput::default(), DuelOutput::default()),
        }
    }

    pub fn first_mode(&self) -> Mode {
        match self {
            Session::Main(_) => Mode::Text,
            Session::Duel(..) => Mode::Bare,
        }
    }

    pub fn read<'a>(&mut self, conn: ConnId, line: &'a str, is_seated: bool) -> Option<Input<'a>> {
        match self {
            Session::Main(_) => Some(Input::Line(conn, line)),
            Session::Duel(input, _) => input.read(conn, line, is_seated),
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

    /// Ends a batch of output.
    pub fn finish(&mut self, out: &mut BytesMut) {
        if let Session::Main(screen) = self {
            screen.finish(out);
        }
    }
}
