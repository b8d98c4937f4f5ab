//! How one reader is addressed: in which language, and with or without colour.

use super::Lang;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Voice {
    pub lang: Lang,
    pub color: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tint {
    Bold,
    Red,
    Green,
    Yellow,
    Cyan,
}

impl Voice {
    pub fn paint(self, tint: Tint, text: impl Into<String>) -> String {
        let text = text.into();
        if !self.color {
            return text;
        }
        let code = match tint {
            Tint::Bold => "1",
            Tint::Red => "31",
            Tint::Green => "32",
            Tint::Yellow => "33",
            Tint::Cyan => "36",
        };
        ["\x1b[", code, "m", &text, "\x1b[0m"].concat()
    }
}
