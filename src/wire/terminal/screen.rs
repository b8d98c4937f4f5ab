//! The main protocol on one connection: messages become bytes, and a prompt's marker stays below them.

use super::capabilities::{Source, Terminal};
use super::telnet::{self, Learned, MsspStatus, Negotiator, codes};
use crate::engine::{Message, Mode, Refusal, Reply, Style, TableUpdate, Tip};
use crate::text::Charset;
use crate::wire::frame::Telnet;
use crate::wire::{json, narration};

pub const BELL: u8 = 0x07;

#[derive(Default)]
pub struct Screen {
    terminal: Terminal,
    telnet: Negotiator,
    /// Shown with no line end for as long as a prompt is open in text mode.
    marker: Option<String>,
    marker_is_showing: bool,
    /// On the MUD port, Chinese would be junk until the charset is agreed.
    awaits_charset: bool,
    /// A line to a frame, which leaves no room for a marker, telnet or another charset.
    is_framed: bool,
    rest_of_greeting: Option<Box<(Message, Style)>>,
}

impl Screen {
    pub fn for_mud_port(out: &mut Vec<u8>) -> Self {
        Screen { telnet: Negotiator::for_mud_port(out), awaits_charset: true, ..Screen::default() }
    }

    pub fn framed() -> Self {
        let mut screen = Screen { is_framed: true, ..Screen::default() };
        screen.terminal.set_charset(Charset::Utf8, Source::Player);
        screen
    }

    pub fn read(&mut self, bytes: &[u8], mode: Mode) -> Result<String, Refusal> {
        self.terminal.read(bytes, mode)
    }

    pub fn negotiate(&mut self, telnet: &Telnet, mssp: MsspStatus, out: &mut Vec<u8>) {
        let Some(learned) = self.telnet.receive(telnet, mssp, out) else { return };
        self.terminal.learn(&learned);
        if let Learned::Charset(_) = learned {
            self.finish_greeting(out);
        }
    }

    pub fn finish_greeting(&mut self, out: &mut Vec<u8>) {
        if let Some((greeting, style)) = self.rest_of_greeting.take().map(|boxed| *boxed) {
            self.write_text(&greeting, style, |line| !line.is_ascii(), out);
        }
    }

    pub fn show(&mut self, message: &Message, style: Style, out: &mut Vec<u8>) {
        match (message, style.mode) {
            (Message::Ok(Reply::Charset(charset)), _)
                if self.is_framed && *charset != Charset::Utf8 =>
            {
                return self.show(&Message::Ok(Reply::Charset(Charset::Utf8)), style, out);
            }
            _ if self.is_framed => {}
            (Message::Tip(Tip::Greeting(_)), _) if self.awaits_charset => {
                self.rest_of_greeting = Some(Box::new((message.clone(), style)));
                return self.write_text(message, style, str::is_ascii, out);
            }
            (Message::Ok(Reply::Charset(charset)), _) => {
                self.terminal.set_charset(*charset, Source::Player)
            }
            (Message::Tip(Tip::Bell), _) => return out.push(BELL),
            (Message::Ok(Reply::Telnet), _) => self.telnet.offer(out),
            (Message::Table { table_view, update: TableUpdate::Prompt(prompt) }, Mode::Text) => {
                self.marker =
                    Some(narration::marker(prompt, table_view, self.terminal.adapt(style)));
            }
            (Message::Table { update: TableUpdate::PromptClosed, .. }, _)
            | (Message::Left { .. } | Message::Goodbye(_), _)
            | (_, Mode::Json { .. }) => self.marker = None,
            _ => {}
        }
        if let Mode::Json { narrated, .. } = style.mode {
            self.rest_of_greeting = None;
            self.end_marker_line(out);
            json::write(message, style, narrated, out);
        } else if self.telnet.speaks_gmcp()
            && let Some(package) = json::gmcp(message, style)
        {
            telnet::send(codes::GMCP, &[&package], out);
        }
        if style.mode == Mode::Text || json::switches_to_text(message) {
            self.finish_greeting(out);
            self.write_text(message, Style { mode: Mode::Text, ..style }, |_| true, out);
        }
    }

    /// Ends a batch of output. Nothing is ever erased: half-typed input would vanish with it.
    pub fn finish(&mut self, out: &mut Vec<u8>) {
        if let Some(marker) = self.marker.as_ref().filter(|_| !self.marker_is_showing) {
            self.terminal.write(marker, out);
            self.telnet.end_prompt(out);
            self.marker_is_showing = true;
        }
    }

    fn write_text(
        &mut self,
        message: &Message,
        style: Style,
        wanted: fn(&str) -> bool,
        out: &mut Vec<u8>,
    ) {
        for line in narration::narrate(message, self.terminal.adapt(style))
            .lines()
            .filter(|line| wanted(line))
        {
            self.end_marker_line(out);
            self.terminal.write_line(line, indent_of(message), out);
        }
    }

    fn end_marker_line(&mut self, out: &mut Vec<u8>) {
        if std::mem::take(&mut self.marker_is_showing) {
            out.extend_from_slice(b"\r\n");
        }
    }
}

/// For every row of a line but its first. Chat that runs on must not look like a line of the server's.
pub fn indent_of(message: &Message) -> &'static str {
    if matches!(message, Message::Chat(_)) { "< " } else { "  " }
}
