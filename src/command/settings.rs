//! A table's options, as `KEY=VALUE` or in words: `限时30`, `60轮`, `wild`, `不要癞子`, `密码 123`.

use super::{GameWords, Lexer, OptionShape, Setting, Words};

const WITHOUT: Words = Words("no without remove", "不 无 不要 不带 没有 取消 去掉", "無 不帶 沒有");
const WITH: Words = Words("with and", "带 有", "帶");
const IS: Words = Words(": is", "是 为", "為");

pub fn settings<G: GameWords>(lexer: &mut Lexer) -> Option<Vec<Setting>> {
    let mut settings = Vec::new();
    while !lexer.at_end() {
        lexer.skip_any(" ,");
        settings.push(setting::<G>(lexer)?);
    }
    Some(settings)
}

pub fn setting<G: GameWords>(lexer: &mut Lexer) -> Option<Setting> {
    lexer.attempt(assignment).or_else(|| in_words::<G>(lexer))
}

/// Any key will do, so that a wrong one can be answered with the right ones.
fn assignment(lexer: &mut Lexer) -> Option<Setting> {
    let key = lexer.letters();
    if key.is_empty() || !lexer.symbol('=') {
        return None;
    }
    let is_left_empty =
        lexer.at_space() && lexer.clone().token().is_some_and(|it| it.contains('='));
    let value = if is_left_empty { None } else { lexer.token() };
    Some(Setting { key, value: value.unwrap_or_default().to_owned() })
}

fn in_words<G: GameWords>(lexer: &mut Lexer) -> Option<Setting> {
    let is_negated = lexer.word(WITHOUT);
    lexer.word(WITH);
    lexer.word(Words("for", "", ""));
    let number_before = if is_negated { None } else { lexer.number() };
    let (key, shape) = key::<G>(lexer, number_before.is_some())?;
    let value = match (shape, number_before) {
        (OptionShape::Number, Some(number)) => number.to_string(),
        (_, Some(_)) => return None,
        (OptionShape::Switch, None) if is_negated => "off".to_owned(),
        (OptionShape::Switch, None) => {
            if lexer.on_or_off_alone() == Some(false) { "off" } else { "on" }.to_owned()
        }
        (OptionShape::Number, None) if is_negated => "0".to_owned(),
        (OptionShape::Token, None) if is_negated => String::new(),
        _ if is_negated => return None,
        (OptionShape::Number, None) => {
            lexer.word(IS);
            match lexer.milliseconds() {
                Some(milliseconds) => format!("{milliseconds}ms"),
                None => lexer.amount()?.to_string(),
            }
        }
        (OptionShape::Token, None) => {
            lexer.word(IS);
            lexer.token()?.to_owned()
        }
        (OptionShape::List, None) => {
            lexer.word(IS);
            let mut items = vec![lexer.token()?];
            while !lexer.at_end() && self::key::<G>(&mut lexer.clone(), false).is_none() {
                items.extend(lexer.token());
            }
            items.join(" ")
        }
    };
    Some(Setting { key: key.to_owned(), value })
}

/// In the language that it was typed in, since two games may use one word for different options.
/// `6 players` is a number of seats, and `players 12` a lineup.
fn key<G: GameWords>(
    lexer: &mut Lexer,
    follows_number: bool,
) -> Option<(&'static str, OptionShape)> {
    let options = G::option_words()
        .filter(|(_, shape)| !follows_number || matches!(shape, OptionShape::Number))
        .map(|(words, shape)| (words, (words, shape)));
    let ((words, shape), lang) = lexer.longest(options)?;
    Some((words.get(lang), shape))
}
