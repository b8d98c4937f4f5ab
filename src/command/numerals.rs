//! Numbers as people write them: `12`, `十二`, `两千五`, `1万`, `twelve`.

use super::Words;

const ENGLISH: [&str; 21] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];

const PINYIN: [&str; 10] = ["yi", "er liang", "san", "si", "wu", "liu", "qi", "ba", "jiu", "shi"];

pub fn in_letters() -> impl Iterator<Item = (Words, u32)> {
    let english = ENGLISH.into_iter().map(|word| Words(word, "", "")).zip(0..);
    english.chain(PINYIN.into_iter().map(|word| Words("", word, "")).zip(1..))
}

pub fn is_numeral(c: char) -> bool {
    digit(c).is_some() || unit(c).is_some()
}

/// The value of a run of numerals, or `None` if its units are out of order (`十十`).
pub fn read(numeral: impl Iterator<Item = char>) -> Option<u32> {
    let mut total: u32 = 0;
    let mut digits: Option<u32> = None;
    let mut last_unit = u32::MAX;
    let mut digits_since_unit = 0;
    for c in numeral {
        if let Some(digit) = digit(c) {
            digits = Some(digits.unwrap_or(0).saturating_mul(10).saturating_add(digit));
            digits_since_unit += 1;
            continue;
        }
        let unit = unit(c)?;
        total = if unit < last_unit {
            total.saturating_add(digits.unwrap_or(1).saturating_mul(unit))
        } else if unit == 10_000 && last_unit < unit {
            total.saturating_add(digits.unwrap_or(0)).saturating_mul(unit)
        } else {
            return None;
        };
        (digits, last_unit, digits_since_unit) = (None, unit, 0);
    }
    // A lone digit after a unit takes the next unit down: 两千五 is 2500, but 两千零五 is 2005.
    let scale = if total > 0 && digits_since_unit == 1 { last_unit / 10 } else { 1 };
    Some(total.saturating_add(digits.unwrap_or(0).saturating_mul(scale)))
}

pub fn digit(c: char) -> Option<u32> {
    const CHINESE: [&str; 10] =
        ["零〇", "一幺么", "二两兩", "三", "四", "五", "六", "七", "八", "九"];
    if c.is_ascii() {
        return c.to_digit(10);
    }
    (0..).zip(CHINESE).find(|(_, forms)| forms.contains(c)).map(|(digit, _)| digit)
}

fn unit(c: char) -> Option<u32> {
    match c {
        '十' => Some(10),
        '百' => Some(100),
        '千' => Some(1000),
        '万' | '萬' => Some(10_000),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use crate::command::Lexer;

    #[test]
    fn reads_every_kind_of_number() {
        let cases = [
            ("007", 7),
            ("１２", 12),
            ("十", 10),
            ("十二", 12),
            ("二十", 20),
            ("六十九", 69),
            ("一百零五", 105),
            ("两千五", 2500),
            ("一万五千", 15_000),
            ("1万", 10_000),
            ("十万", 100_000),
            ("七一二二", 7122),
            ("Sixteen", 16),
            ("99999999999999999999", u32::MAX),
        ];
        for (typed, value) in cases {
            assert_eq!(Lexer::new(typed).number(), Some(value), "{typed}");
        }
        for typed in ["", "²", "十十", "often"] {
            assert_eq!(Lexer::new(typed).number(), None, "{typed}");
        }
    }
}
