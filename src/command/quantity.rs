//! Numbers with the words that go round them: counts, sums of money and ordinals.

use super::{Lexer, Words, numerals};

const MEASURE: Words = Words("x", "个 张 颗 粒 位 名 局 把 盘 次 轮 间 桌 ge", "個 張 顆 盤 輪 間");
/// Each holds its measure word.
const TWO_OF: Words = Words("a_pair_of pair_of", "俩 对 一对", "倆 對 一對");
const THREE_OF: Words = Words("", "仨", "");
const UNIT: Words = Words("", "元 块 轮 点", "塊 輪 點");
const MULTIPLES: [(Words, u32); 2] = [(Words("w", "万", "萬"), 10_000), (Words("k", "", ""), 1000)];
/// With the milliseconds in each.
const TIME_UNITS: [(Words, u32); 3] = [
    (Words("ms", "毫秒", ""), 1),
    (Words("s sec secs second seconds", "秒 秒钟", "秒鐘"), 1000),
    (Words("m min mins minute minutes", "分钟 分", "分鐘"), MINUTE),
];
const MINUTE: u32 = 60_000;
const HALF: Words = Words("half_a", "半", "");
const PICK: Words = Words(
    "pick choose take play use buy give_me",
    "选 选择 要 拿 出 用 买 给我 来个",
    "選 選擇 買 給我 來個",
);
const ORDINALS: [&str; 6] =
    ["first 1st", "second 2nd", "third 3rd", "fourth 4th", "fifth 5th", "sixth 6th"];

impl Lexer<'_> {
    /// A number of things that has its measure word: `两张`, `3个`, `一对`, `2x`, or a bare `个`.
    pub fn count(&mut self) -> Option<u32> {
        if let Some(count) =
            self.choice([(TWO_OF, 2), (THREE_OF, 3), (Words("", "个 张 把 局", "個 張"), 1)])
        {
            self.word(Words("", "个", "個"));
            return Some(count);
        }
        self.attempt(|lexer| lexer.number().filter(|_| lexer.word(MEASURE)))
    }

    /// A number that may be written as money or with its unit: `10,000`, `$500`, `1.5w`, `60轮`.
    pub fn amount(&mut self) -> Option<u32> {
        self.attempt(|lexer| {
            lexer.skip_any(" $¥￥");
            let amount = lexer.scaled(&MULTIPLES).or_else(|| lexer.grouped())?;
            lexer.word(UNIT);
            Some(amount)
        })
    }

    /// A time that has its unit: `30秒`, `1.5s`, `two minutes`, `一分半`, `1m30s`.
    pub fn milliseconds(&mut self) -> Option<u32> {
        let first = self.time_in_one_unit()?;
        if !first.is_multiple_of(MINUTE) {
            return Some(first);
        }
        let seconds = self.attempt(|lexer| lexer.time_in_one_unit().filter(|&rest| rest < MINUTE));
        let rest = seconds.or_else(|| self.word(HALF).then_some(MINUTE / 2));
        Some(first.saturating_add(rest.unwrap_or(0)))
    }

    fn time_in_one_unit(&mut self) -> Option<u32> {
        self.scaled(&TIME_UNITS).or_else(|| {
            self.attempt(|lexer| match lexer.word(HALF) {
                true => Some(lexer.time_unit()? / 2),
                false => Some(lexer.grouped()?.saturating_mul(lexer.time_unit()?)),
            })
        })
    }

    /// Returns the milliseconds in it.
    pub fn time_unit(&mut self) -> Option<u32> {
        self.choice(TIME_UNITS)
    }

    /// A place in a list, from 1: `第二个`, `the third one`.
    pub fn ordinal(&mut self) -> Option<u32> {
        self.attempt(|lexer| {
            lexer.word(PICK);
            lexer.word(Words("the", "", ""));
            let place = match lexer.symbol('第') {
                true => lexer.number()?,
                false => {
                    lexer.choice(ORDINALS.map(|words| Words(words, "", "")).into_iter().zip(1..))?
                }
            };
            lexer.word(Words("one card", "个 张 项 种 件", "個 張 項 種"));
            Some(place)
        })
    }

    /// An item of a menu by its number, its label or both, as in `3`, `选福神` and `3. 福神`. A
    /// number and a label that disagree are no choice.
    pub fn menu_item(&mut self, mut label: impl FnMut(&mut Self) -> Option<u32>) -> Option<u32> {
        self.attempt(|lexer| {
            lexer.word(PICK);
            lexer.skip_any(" ([#");
            if let Some(count) = lexer.attempt(|lexer| lexer.count().zip(label(lexer))) {
                return (count.0 == 1).then_some(count.1);
            }
            lexer.word(Words("a the number option", "", ""));
            let number = lexer.number();
            if number.is_some() {
                lexer.word(Words(". /", "号", "號"));
            }
            let labelled = label(lexer);
            lexer.skip_any(")]");
            match (number, labelled) {
                (Some(number), Some(labelled)) if number != labelled => None,
                _ => number.or(labelled),
            }
        })
    }

    /// Digits that may have a fraction, times the unit that follows: `2w`, `1.5万`, `0.5s`.
    fn scaled(&mut self, units: &[(Words, u32)]) -> Option<u32> {
        self.attempt(|lexer| {
            lexer.skip_any(" ");
            let whole = lexer.digits();
            let fraction = if lexer.symbol('.') { lexer.digits() } else { String::new() };
            let scale = lexer.choice(units.iter().copied())?;
            if whole.is_empty() || fraction.len() > 3 || lexer.number_follows_at_once() {
                return None;
            }
            let digits = numerals::read(whole.chars().chain(fraction.chars()))?;
            Some(digits.saturating_mul(scale / 10_u32.pow(fraction.len() as u32)))
        })
    }

    /// `1万5` is one number, which `grouped` reads.
    fn number_follows_at_once(mut self) -> bool {
        !self.at_space() && self.number().is_some()
    }

    fn grouped(&mut self) -> Option<u32> {
        let mut amount = self.number()?;
        let group = |lexer: &mut Self| {
            let digits = lexer.symbol(',').then(|| lexer.digits())?;
            numerals::read(digits.chars()).filter(|_| digits.len() == 3)
        };
        while let Some(group) = self.attempt(group) {
            amount = amount.saturating_mul(1000).saturating_add(group);
        }
        Some(amount)
    }
}
