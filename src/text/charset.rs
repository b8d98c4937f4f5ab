//! The charsets that text mode speaks.

use std::borrow::Cow;

use encoding_rs::{BIG5, EncoderResult, Encoding, GB18030, GBK, UTF_8};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Charset {
    #[default]
    Utf8,
    Gbk,
    Gb18030,
    Big5,
}

impl Charset {
    /// GB18030 is left out, since it reads every line just as GBK does.
    pub const GUESSABLE: [Charset; 3] = [Charset::Utf8, Charset::Gbk, Charset::Big5];

    /// By any of the names that people and clients use.
    pub fn named(name: &[u8]) -> Option<Charset> {
        let letters = name.iter().filter(|byte| !b"-_ ".contains(byte)).map(u8::to_ascii_lowercase);
        match &letters.collect::<Vec<u8>>()[..] {
            b"utf8" => Some(Charset::Utf8),
            b"gbk" | b"gb2312" | b"cp936" => Some(Charset::Gbk),
            b"gb18030" => Some(Charset::Gb18030),
            b"big5" | b"cp950" => Some(Charset::Big5),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        // The library spells this one in lower case.
        if self == Charset::Gb18030 { "GB18030" } else { self.encoding().name() }
    }

    /// Bytes that are not valid become U+FFFD.
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        self.encoding().decode_without_bom_handling(bytes).0
    }

    /// A character that the charset lacks becomes `?`, where `Encoding::encode` would write HTML.
    pub fn encode(self, mut text: &str) -> Cow<'_, [u8]> {
        if self == Charset::Utf8 {
            return Cow::Borrowed(text.as_bytes());
        }
        let mut encoder = self.encoding().new_encoder();
        let mut bytes = Vec::new();
        while !text.is_empty() {
            bytes.reserve(text.len() + 4);
            let (result, read) =
                encoder.encode_from_utf8_to_vec_without_replacement(text, &mut bytes, false);
            if let EncoderResult::Unmappable(_) = result {
                bytes.push(b'?');
            }
            text = &text[read..];
        }
        Cow::Owned(bytes)
    }

    fn encoding(self) -> &'static Encoding {
        match self {
            Charset::Utf8 => UTF_8,
            Charset::Gbk => GBK,
            Charset::Gb18030 => GB18030,
            Charset::Big5 => BIG5,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_character_is_a_question_mark() {
        assert_eq!(*Charset::Big5.encode("开個🎲x"), *b"?\xad\xd3?x");
    }
}
