//! Reads words, numbers and symbols from a line, however an input method spelled them.
//!
//! Characters are folded as they are read, so chat and passwords can still be taken as typed.

use super::{Words, numerals};
use crate::text::Lang;

const YES: Words = Words("y yes ok", "是 好 要 确定 是的 好的", "是 好 要 確定 是的 好的");
const NO: Words = Words("n no", "不 否 不要 不是", "不 否 不要 不是");
const ON: Words = Words("on true", "开 开启 打开", "開 開啟 打開");
const OFF: Words = Words("off false", "关 关闭 取消", "關 關閉 取消");

/// What may trail a command without changing it, once folded.
const TRAILING: &str = " .,;!?~\"…吧啊呀啦了";

#[derive(Clone, Copy, Debug)]
pub struct Lexer<'a> {
    rest: &'a str,
}

impl<'a> Lexer<'a> {
    /// Starts after the quotes or slash that people put around a command.
    pub fn new(line: &'a str) -> Self {
        let is_quote = |c| fold(c) == '"';
        let mut rest = line.trim_matches(|c| fold(c) == ' ');
        if let Some(quoted) = rest.strip_prefix(is_quote) {
            rest = quoted.strip_suffix(is_quote).unwrap_or(quoted);
        }
        let mut lexer = Lexer { rest };
        lexer.symbol('/');
        lexer
    }

    /// Whether nothing but closing punctuation is left.
    pub fn at_end(&self) -> bool {
        self.folded().all(|c| TRAILING.contains(c))
    }

    pub fn at_space(&self) -> bool {
        self.folded().next() == Some(' ')
    }

    pub fn symbol(&mut self, symbol: char) -> bool {
        self.attempt(|lexer| lexer.next_char().filter(|&c| c == symbol)).is_some()
    }

    /// Skips any run of the given folded characters.
    pub fn skip_any(&mut self, symbols: &str) {
        self.rest = self.rest.trim_start_matches(|c| symbols.contains(fold(c)));
    }

    /// The next folded character that is not a space.
    pub fn next_char(&mut self) -> Option<char> {
        self.skip_any(" ");
        let mut chars = self.rest.chars();
        let next = chars.next()?;
        self.rest = chars.as_str();
        Some(fold(next))
    }

    /// Runs `read`, and consumes nothing if it fails.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut trial = *self;
        let found = read(&mut trial)?;
        *self = trial;
        Some(found)
    }

    pub fn word(&mut self, words: Words) -> bool {
        self.longest([(words, ())]).is_some()
    }

    /// The choice with the longest spelling that comes next, and that spelling's language.
    /// The earlier choice wins a tie.
    pub fn longest<T: Copy>(
        &mut self,
        choices: impl IntoIterator<Item = (Words, T)>,
    ) -> Option<(T, Lang)> {
        let mut start = *self;
        start.skip_any(" ");
        let mut best: Option<(&str, T, Lang)> = None;
        let initial = start.folded().next()?;
        for (words, choice) in choices.into_iter().filter(|(words, _)| words.contain(initial)) {
            for (spelling, lang) in words.spellings() {
                if let Some(rest) = after_word(start.rest, spelling)
                    && best.is_none_or(|(best_rest, ..)| rest.len() < best_rest.len())
                {
                    best = Some((rest, choice, lang));
                }
            }
        }
        let (rest, choice, lang) = best?;
        self.rest = rest;
        Some((choice, lang))
    }

    pub fn choice<T: Copy>(&mut self, choices: impl IntoIterator<Item = (Words, T)>) -> Option<T> {
        self.longest(choices).map(|(choice, _)| choice)
    }

    pub fn yes_or_no(&mut self) -> Option<bool> {
        self.choice([(YES, true), (NO, false)])
    }

    pub fn on_or_off(&mut self) -> Option<bool> {
        self.choice([(ON, true), (OFF, false)]).or_else(|| self.yes_or_no())
    }

    /// A whole number in digits, Chinese numerals or English words. One too large to hold
    /// reads as `u32::MAX`, which is out of every range.
    pub fn number(&mut self) -> Option<u32> {
        self.attempt(|lexer| {
            lexer.skip_any(" ");
            let numeral = lexer.take_while(|c| numerals::is_numeral(fold(c)));
            if numeral.is_empty() {
                return lexer.choice(numerals::english());
            }
            numerals::read(numeral.chars().map(fold))
        })
    }

    /// A number that may be written as money: `10,000`, `$500`, `5000元`.
    pub fn amount(&mut self) -> Option<u32> {
        self.skip_any(" $¥￥");
        let mut amount = self.number()?;
        let group = |lexer: &mut Self| {
            let digits =
                lexer.symbol(',').then(|| lexer.take_while(|c| fold(c).is_ascii_digit()))?;
            numerals::read(digits.chars().map(fold)).filter(|_| digits.chars().count() == 3)
        };
        while let Some(group) = self.attempt(group) {
            amount = amount.saturating_mul(1000).saturating_add(group);
        }
        self.word(Words("", "元 块 秒 轮", "元 塊 秒 輪"));
        Some(amount)
    }

    /// One digit of a list such as `12`, `1 2` or `3，1`.
    pub fn listed_digit(&mut self) -> Option<u32> {
        self.attempt(|lexer| {
            lexer.skip_any(" ,/;和");
            numerals::digit(lexer.next_char()?)
        })
    }

    /// The next run of characters up to a space, as typed.
    pub fn token(&mut self) -> Option<&'a str> {
        self.skip_any(" ");
        Some(self.take_while(|c| fold(c) != ' ')).filter(|token| !token.is_empty())
    }

    /// The next run of hexadecimal digits, folded.
    pub fn hex(&mut self) -> Option<String> {
        self.skip_any(" #");
        let digits = self.take_while(|c| fold(c).is_ascii_hexdigit());
        (!digits.is_empty()).then(|| digits.chars().map(fold).collect())
    }

    /// The next run of letters, folded.
    pub fn letters(&mut self) -> String {
        self.skip_any(" ");
        self.take_while(char::is_alphabetic).chars().map(fold).collect()
    }

    /// All that is left, as typed.
    pub fn rest(&mut self) -> &'a str {
        self.skip_any(" ");
        std::mem::take(&mut self.rest)
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(end);
        self.rest = rest;
        taken
    }

    fn folded(&self) -> impl Iterator<Item = char> {
        self.rest.chars().map(fold)
    }
}

/// What follows `word` at the start of `text`. An English word must end there; Chinese has no spaces.
fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let mut chars = text.chars();
    if !word.chars().all(|wanted| chars.next().map(fold) == Some(wanted)) {
        return None;
    }
    let rest = chars.as_str();
    let runs_on = word.ends_with(|c: char| c.is_ascii_lowercase())
        && rest.starts_with(|c| fold(c).is_ascii_lowercase());
    (!runs_on).then_some(rest)
}

/// Not NFKC, which would read `4²` as `42` and leave `×` and `。` alone.
fn fold(c: char) -> char {
    let narrow = match c {
        '！'..='～' => char::from_u32(c as u32 - 0xfee0).unwrap_or(c),
        _ => c,
    };
    match narrow {
        '×' | '✕' | '✖' | '╳' => 'x',
        '∗' | '﹡' | '✱' => '*',
        '。' | '｡' => '.',
        '、' => '/',
        '−' | '–' | '—' | '‐' => '-',
        '【' | '〔' => '[',
        '】' | '〕' => ']',
        '\'' | '`' | '“' | '”' | '‘' | '’' | '「' | '」' | '『' | '』' => '"',
        '\u{200b}' | '\u{feff}' => ' ',
        _ if narrow.is_whitespace() => ' ',
        _ => narrow.to_ascii_lowercase(),
    }
}
