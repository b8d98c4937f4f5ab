//! How one reader is addressed: in which language, and with or without colour.

use std::fmt::Display;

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
    pub fn paint(self, tint: Tint, text: impl Display) -> String {
        if !self.color {
            return text.to_string();
        }
        let code = match tint {
            Tint::Bold => 1,
            Tint::Red => 31,
            Tint::Green => 32,
            Tint::Yellow => 33,
            Tint::Cyan => 36,
        };
        format!("\x1b[{code}m{text}\x1b[0m")
    }
}
