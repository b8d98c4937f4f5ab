//! `KEY=VALUE` options: how they are declared, checked and read.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::command::{Lexer, OptionShape, Setting, Words};
use crate::limits;
use crate::text::{Lang, Phrase, tr};

#[derive(Debug)]
pub struct OptionSpec {
    /// The first English word is the key on the wire.
    pub key: Words,
    pub accepts: Accepts,
    pub about: Phrase,
}

#[derive(Debug)]
pub enum Accepts {
    Switch {
        default: Option<bool>,
    },
    Number {
        min: u32,
        max: u32,
        default: Option<u32>,
        unit: Phrase,
    },
    /// The first is the default.
    OneOf(&'static [Words]),
    /// Different characters by number, as in `31`. The table gets one seat for each, and any
    /// that is still free at the start is played by the host.
    Lineup {
        least: usize,
        characters: &'static [Phrase],
    },
    /// A character by number. It belongs to the seat of whoever gives it, on opening or joining.
    OwnCharacter {
        characters: &'static [Phrase],
    },
    /// Taken as typed.
    Password,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    Switch(bool),
    Number(u32),
    Text(String),
}

/// The options that were given. The others have their defaults.
///
/// Copies share the map, since every listing of a table has one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Options(Arc<BTreeMap<String, Value>>);

#[derive(Debug)]
pub enum BadOption {
    Key { valid: Vec<&'static OptionSpec> },
    Value(&'static OptionSpec),
}

impl OptionSpec {
    pub const fn switch(key: Words, default: bool, about: Phrase) -> Self {
        OptionSpec { key, accepts: Accepts::Switch { default: Some(default) }, about }
    }

    pub const fn number(
        key: Words,
        range: (u32, u32),
        default: Option<u32>,
        about: Phrase,
    ) -> Self {
        OptionSpec {
            key,
            accepts: Accepts::Number {
                min: range.0,
                max: range.1,
                default,
                unit: Phrase::same(""),
            },
            about,
        }
    }

    pub const fn with_unit(mut self, shown: Phrase) -> Self {
        if let Accepts::Number { unit, .. } = &mut self.accepts {
            *unit = shown;
        }
        self
    }

    pub const fn password(key: Words, about: Phrase) -> Self {
        OptionSpec { key, accepts: Accepts::Password, about }
    }

    pub fn find(
        key: &str,
        valid: &[&'static OptionSpec],
    ) -> Result<&'static OptionSpec, BadOption> {
        let found = valid.iter().find(|spec| spec.key.spellings().any(|(word, _)| word == key));
        found.copied().ok_or_else(|| BadOption::Key { valid: valid.to_vec() })
    }

    pub fn name(&self) -> &'static str {
        self.key.get(Lang::En)
    }

    pub fn is_per_seat(&self) -> bool {
        matches!(self.accepts, Accepts::OwnCharacter { .. })
    }

    pub fn is_lineup(&self) -> bool {
        matches!(self.accepts, Accepts::Lineup { .. })
    }

    pub fn shape(&self) -> OptionShape {
        match self.accepts {
            Accepts::Switch { .. } => OptionShape::Switch,
            Accepts::Number { .. } => OptionShape::Number,
            Accepts::OneOf(_) | Accepts::Password => OptionShape::Token,
            Accepts::Lineup { .. } | Accepts::OwnCharacter { .. } => OptionShape::List,
        }
    }

    /// As people say it, and as it can be typed: `限时30秒`, `no magic`. `None` for the default.
    pub fn in_words(&self, options: &Options, lang: Lang) -> Option<String> {
        let value = options.get(self).filter(|value| Some(value) != self.default().as_ref())?;
        let key = self.key.get(lang);
        let value = match (&self.accepts, value) {
            (_, Value::Switch(true)) => return Some(key.to_owned()),
            (_, Value::Switch(false)) => return Some(tr!(lang, "no {key}", "无{key}", "無{key}")),
            (Accepts::Number { unit, .. }, number) => format!("{number}{}", unit.get(lang)),
            (Accepts::OneOf(choices), value) => choices
                .iter()
                .find(|it| it.get(Lang::En) == value.to_string())?
                .get(lang)
                .to_owned(),
            (Accepts::Lineup { characters, .. }, _) => {
                let names = options.lineup(self)?.into_iter().map(|at| characters[at].get(lang));
                names.collect::<Vec<_>>().join(Phrase("/", "、", "、").get(lang))
            }
            (_, value) => value.to_string(),
        };
        Some(tr!(lang, "{key} {value}", "{key}{value}", "{key}{value}"))
    }

    /// The key with its valid values, as in `turn=0..600`.
    pub fn usage(&self) -> String {
        let name = self.name();
        match self.accepts {
            Accepts::Switch { .. } => format!("{name}=on|off"),
            Accepts::Number { min, max, .. } if min == max => format!("{name}={min}"),
            Accepts::Number { min, max, .. } => format!("{name}={min}..{max}"),
            Accepts::OneOf(words) => format!(
                "{name}={}",
                words.iter().map(|it| it.get(Lang::En)).collect::<Vec<_>>().join("|")
            ),
            Accepts::Lineup { .. } => self.example(),
            Accepts::OwnCharacter { characters } => format!("{name}=1..{}", characters.len()),
            Accepts::Password => format!("{name}=P"),
        }
    }

    pub fn example(&self) -> String {
        let value = match self.accepts {
            Accepts::Switch { default } => Value::Switch(default != Some(true)),
            Accepts::Number { max, default, .. } => Value::Number(default.unwrap_or(max)),
            Accepts::OneOf(words) => Value::Text(words[words.len() - 1].get(Lang::En).to_owned()),
            Accepts::Lineup { least, .. } => {
                Value::Text((1..=least).map(|n| n.to_string()).collect())
            }
            Accepts::OwnCharacter { .. } => Value::Number(1),
            Accepts::Password => Value::Text("sesame".to_owned()),
        };
        format!("{}={value}", self.name())
    }

    pub fn default(&self) -> Option<Value> {
        match self.accepts {
            Accepts::Switch { default } => default.map(Value::Switch),
            Accepts::Number { default, .. } => default.map(Value::Number),
            Accepts::OneOf(words) => Some(Value::Text(words[0].get(Lang::En).to_owned())),
            Accepts::Lineup { .. } | Accepts::OwnCharacter { .. } | Accepts::Password => None,
        }
    }

    fn read(&self, typed: &str) -> Option<Value> {
        let mut lexer = Lexer::new(typed);
        let value = match self.accepts {
            Accepts::Switch { .. } => Value::Switch(lexer.on_or_off()?),
            Accepts::Number { min, max, unit, .. } => {
                Value::Number(number_of(unit, &mut lexer).filter(|n| (min..=max).contains(n))?)
            }
            Accepts::OneOf(words) => Value::Text(
                lexer.choice(words.iter().map(|&words| (words, words.get(Lang::En))))?.to_owned(),
            ),
            Accepts::Lineup { least, characters } => {
                let lineup: Vec<u32> =
                    std::iter::from_fn(|| lexer.listed_character(characters)).collect();
                let fits = |(at, n): (usize, &u32)| {
                    (1..=characters.len() as u32).contains(n) && !lineup[..at].contains(n)
                };
                let is_valid = lineup.len() >= least && lineup.iter().enumerate().all(fits);
                Value::Text(is_valid.then(|| lineup.iter().map(u32::to_string).collect())?)
            }
            Accepts::OwnCharacter { characters } => Value::Number(
                lexer
                    .menu_item(|lexer| lexer.character(characters))
                    .filter(|n| (1..=characters.len() as u32).contains(n))?,
            ),
            Accepts::Password => {
                let fits = (1..=limits::PASSWORD_CHARS).contains(&typed.chars().count());
                return fits.then(|| Value::Text(typed.to_owned()));
            }
        };
        lexer.at_end().then_some(value)
    }
}

/// A time may be typed in any unit, if it comes to a whole number of this one. `off` is 0.
fn number_of(unit: Phrase, lexer: &mut Lexer) -> Option<u32> {
    if lexer.off() {
        return Some(0);
    }
    let Some(milliseconds) = lexer.milliseconds() else { return lexer.amount() };
    let each = Lexer::new(unit.get(Lang::En)).time_unit()?;
    milliseconds.is_multiple_of(each).then_some(milliseconds / each)
}

impl Options {
    pub fn parse(settings: &[Setting], valid: &[&'static OptionSpec]) -> Result<Self, BadOption> {
        let mut options = Options::default();
        for Setting { key, value } in settings {
            let spec = OptionSpec::find(key, valid)?;
            let value = spec.read(value).ok_or(BadOption::Value(spec))?;
            options.set(spec, value);
        }
        Ok(options)
    }

    /// Those among `specs`, with their defaults filled in.
    pub fn resolved<'a>(&self, specs: impl IntoIterator<Item = &'a OptionSpec>) -> Options {
        let entry = |spec: &OptionSpec| Some((spec.name().to_owned(), self.get(spec)?));
        Options(Arc::new(specs.into_iter().filter_map(entry).collect()))
    }

    /// With the defaults of `specs` written out, so that a later change of default cannot reach them.
    pub fn with_defaults(mut self, specs: &[OptionSpec]) -> Options {
        self.merge(self.resolved(specs));
        self
    }

    pub fn set(&mut self, spec: &OptionSpec, value: Value) {
        Arc::make_mut(&mut self.0).insert(spec.name().to_owned(), value);
    }

    /// Those that `newer` gives replace these.
    pub fn merge(&mut self, newer: Options) {
        Arc::make_mut(&mut self.0).extend(Arc::unwrap_or_clone(newer.0));
    }

    pub fn has(&self, (key, value): (&str, &str)) -> bool {
        self.0.get(key).is_some_and(|given| given.to_string() == value)
    }

    pub fn take(&mut self, spec: &OptionSpec) -> Option<Value> {
        Arc::make_mut(&mut self.0).remove(spec.name())
    }

    /// Whether they could have been typed. For options that come from a file.
    pub fn are_valid(&self, specs: &[OptionSpec]) -> bool {
        self.0.iter().all(|(key, value)| {
            let spec = specs.iter().find(|spec| spec.name() == key);
            spec.and_then(|spec| spec.read(&value.to_string())).as_ref() == Some(value)
        })
    }

    /// Whether play is the same with the others. A password and characters make no difference to it.
    pub fn play_like(&self, others: &Options, specs: &[&OptionSpec]) -> bool {
        specs.iter().all(|spec| match spec.accepts {
            Accepts::Lineup { .. } | Accepts::OwnCharacter { .. } | Accepts::Password => true,
            _ => self.get(spec) == others.get(spec),
        })
    }

    pub fn lineup_size(&self, specs: &[OptionSpec]) -> Option<usize> {
        specs.iter().find_map(|spec| self.lineup(spec)).map(|lineup| lineup.len())
    }

    pub fn given(&self, spec: &OptionSpec) -> Option<&Value> {
        self.0.get(spec.name())
    }

    pub fn get(&self, spec: &OptionSpec) -> Option<Value> {
        self.given(spec).cloned().or_else(|| spec.default())
    }

    pub fn is_on(&self, spec: &OptionSpec) -> bool {
        self.get(spec) == Some(Value::Switch(true))
    }

    /// The characters, counted from 0, if `spec` is a lineup and was given.
    pub fn lineup(&self, spec: &OptionSpec) -> Option<Vec<usize>> {
        match (&spec.accepts, self.given(spec)?) {
            (Accepts::Lineup { .. }, Value::Text(digits)) => {
                Some(digits.bytes().map(|digit| usize::from(digit - b'1')).collect())
            }
            _ => None,
        }
    }

    pub fn number(&self, spec: &OptionSpec) -> Option<u32> {
        match self.get(spec) {
            Some(Value::Number(number)) => Some(number),
            _ => None,
        }
    }
}

impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Value::Switch(on) => f.write_str(if *on { "on" } else { "off" }),
            Value::Number(number) => write!(f, "{number}"),
            Value::Text(text) => f.write_str(text),
        }
    }
}
