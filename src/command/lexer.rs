//! Reads words, numbers and symbols from a line, however an input method spelled them.
//!
//! Characters are folded as they are read, so chat and passwords can still be taken as typed.

use super::{Words, numerals};
use crate::text::{Lang, Phrase};

const YES: Words = Words(
    "y yes ok okay yeah yep sure",
    "是 好 要 确定 确认 是的 好的 可以 行 对 嗯 当然",
    "是 好 要 確定 確認 是的 好的 對 當然",
);
const NO: Words =
    Words("n no nope nah no_thanks", "不 否 不要 不是 不用 不行 不可以 算了", "不 否 不要 不是");
const ON: Words = Words("on true", "开 开启 打开", "開 開啟 打開");
const OFF: Words = Words("off false", "关 关闭 取消", "關 關閉 取消");

/// What may trail a command without changing it, once folded.
const TRAILING: &str = " .,;!?~\"…吧啊呀啦了呗唄咯喽哦";

#[derive(Clone, Copy, Debug)]
pub struct Lexer<'a> {
    rest: &'a str,
    lead: Lead,
    /// No quote or slash has been taken from around the line.
    is_unadorned: bool,
}

/// What a reading has left out of its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lead {
    None,
    /// The same word said again, or a closing "please".
    Padding,
    /// Words such as 我要 and "let's".
    Intent,
    /// Words such as 我的 and "show".
    Viewing,
}

impl<'a> Lexer<'a> {
    /// Starts after the quotes, slash or bang that people put around a command.
    pub fn new(line: &'a str) -> Self {
        let is_quote = |c| fold(c) == '"';
        let trimmed = line.trim_matches(|c| fold(c) == ' ');
        let mut rest = trimmed;
        if let Some(quoted) = rest.strip_prefix(is_quote) {
            rest = quoted.strip_suffix(is_quote).unwrap_or(quoted);
        }
        rest = rest.trim_start_matches(|c| fold(c) == ' ');
        rest = rest.strip_prefix(|c| matches!(fold(c), '/' | '!')).unwrap_or(rest);
        Lexer { rest, lead: Lead::None, is_unadorned: rest.len() == trimmed.len() }
    }

    pub(super) fn reread(self, rest: &'a str, lead: Lead) -> Self {
        Lexer { rest, lead, is_unadorned: false }
    }

    pub fn lead(&self) -> Lead {
        self.lead
    }

    pub fn is_unadorned(&self) -> bool {
        self.is_unadorned
    }

    pub fn is_question(&self) -> bool {
        self.folded().any(|c| c == '?')
    }

    /// Whether what is left is `text`, but for case, width and spaces.
    pub fn is_exactly(&self, text: &str) -> bool {
        self.folded().filter(|&c| c != ' ').eq(text.chars().map(fold).filter(|&c| c != ' '))
    }

    /// Whether what is left is one of `words`, and no more.
    pub fn is_one_of(mut self, words: Words) -> bool {
        self.word(words) && self.at_end()
    }

    /// Runs `read` on a copy, which must then be at its end.
    pub fn whole<T>(mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        read(&mut self).filter(|_| self.at_end())
    }

    pub fn at_digit(&self) -> bool {
        self.folded().next().is_some_and(|c| c.is_ascii_digit())
    }

    /// Whether a word goes straight on here, with no space.
    pub fn at_letter(&self) -> bool {
        self.folded().next().is_some_and(char::is_alphabetic) && !self.at_end()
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

    /// Takes `text`, even from the middle of a word.
    pub fn literal(&mut self, text: &str) -> bool {
        let is_next = |lexer: &mut Self, wanted| lexer.next_char() == Some(wanted);
        let mut letters = text.chars().map(fold).filter(|&c| c != ' ');
        self.attempt(|lexer| letters.all(|wanted| is_next(lexer, wanted)).then_some(())).is_some()
    }

    /// Skips an English word, or one character of anything else.
    pub fn skip_word(&mut self) {
        if self.next_char().is_some_and(|c| c.is_ascii_lowercase()) {
            self.take_while(|c| fold(c).is_ascii_lowercase());
        }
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

    pub fn off(&mut self) -> bool {
        self.word(OFF)
    }

    pub fn on_or_off(&mut self) -> Option<bool> {
        self.choice([(ON, true), (OFF, false)]).or_else(|| self.yes_or_no())
    }

    /// The same, unless the word belongs to what follows, as the `no` of `no magic` does.
    pub fn on_or_off_alone(&mut self) -> Option<bool> {
        self.choice([(ON, true), (OFF, false)])
            .or_else(|| self.attempt(|lexer| lexer.yes_or_no().filter(|_| lexer.at_end())))
    }

    /// A whole number in digits, Chinese numerals, English words or pinyin. One too large to hold
    /// reads as `u32::MAX`, which is out of every range.
    pub fn number(&mut self) -> Option<u32> {
        self.attempt(|lexer| {
            lexer.skip_any(" ");
            let numeral = lexer.take_while(|c| numerals::is_numeral(fold(c)));
            if numeral.is_empty() {
                return lexer.choice(numerals::in_letters());
            }
            numerals::read(numeral.chars().map(fold))
        })
    }

    /// One of a list of characters, by its digit, its name or both, as in `12` and `3.孙小美，钱夫人`.
    pub fn listed_character(&mut self, names: &[Phrase]) -> Option<u32> {
        self.attempt(|lexer| {
            lexer.skip_any(" ,/;和");
            lexer.word(Words("and", "", ""));
            let digit = lexer.attempt(|lexer| numerals::digit(lexer.next_char()?));
            let labelled = lexer.attempt(|lexer| {
                lexer.symbol('.');
                lexer.character(names).filter(|&named| digit.is_none_or(|digit| digit == named))
            });
            digit.or(labelled)
        })
    }

    /// The place of a name among `names`, from 1.
    pub fn character(&mut self, names: &[Phrase]) -> Option<u32> {
        let mut numbered = (1..).zip(names);
        numbered
            .find(|(_, name)| Lang::ALL.into_iter().any(|lang| self.literal(name.get(lang))))
            .map(|(number, _)| number)
    }

    /// The next run of characters up to a space, as typed.
    pub fn token(&mut self) -> Option<&'a str> {
        self.skip_any(" ");
        Some(self.take_while(|c| fold(c) != ' ')).filter(|token| !token.is_empty())
    }

    /// The next run of digits, folded.
    pub(super) fn digits(&mut self) -> String {
        self.take_while(|c| fold(c).is_ascii_digit()).chars().map(fold).collect()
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

    pub fn remaining(&self) -> &'a str {
        self.rest
    }

    /// Takes all that is left, as typed.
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
    let mut rest = text;
    for wanted in word.chars() {
        rest = match wanted {
            '_' => rest.trim_start_matches(|c| fold(c) == ' '),
            _ => rest.strip_prefix(|c| fold(c) == wanted)?,
        };
    }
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
