//! One connection's output: messages become bytes, and a prompt's marker stays below them.

use bytes::{BufMut, BytesMut};

use super::{json, narration};
use crate::engine::{Message, Mode, News, Style};

#[derive(Default)]
pub struct Screen {
    /// Shown with no line end for as long as a prompt is open in text mode.
    marker: Option<String>,
    marker_is_showing: bool,
}

impl Screen {
    pub fn show(&mut self, message: &Message, style: Style, out: &mut BytesMut) {
        match (message, style.mode) {
            (Message::Table { scene, news: News::Prompt(prompt) }, Mode::Text) => {
                self.marker = Some(narration::marker(prompt, scene, style));
            }
            (Message::Table { news: News::PromptClosed, .. }, _)
            | (Message::Left { .. } | Message::Goodbye(_), _)
            | (_, Mode::Json { .. }) => self.marker = None,
            _ => {}
        }
        if let Mode::Json { narrated } = style.mode {
            self.end_marker_line(out);
            json::write(message, style, narrated, out);
        }
        if style.mode == Mode::Text || json::switches_to_text(message) {
            for line in narration::narrate(message, style).lines() {
                self.end_marker_line(out);
                out.put_slice(line.as_bytes());
                out.put_slice(b"\r\n");
            }
        }
    }

    /// Ends a batch of output. Nothing is ever erased: half-typed input would vanish with it.
    pub fn finish(&mut self, out: &mut BytesMut) {
        if let Some(marker) = self.marker.as_ref().filter(|_| !self.marker_is_showing) {
            out.put_slice(marker.as_bytes());
            self.marker_is_showing = true;
        }
    }

    fn end_marker_line(&mut self, out: &mut BytesMut) {
        if std::mem::take(&mut self.marker_is_showing) {
            out.put_slice(b"\r\n");
        }
    }
}
