//! The options of a table, and the configuration that they give the rules.

use super::rules::{Cards, Config};
use crate::command::Words;
use crate::games::contract::{Configure, OptionSpec, Options};
use crate::text::Phrase;

pub const DEVIL: OptionSpec = OptionSpec::switch(
    Words("devil", "恶魔 恶魔牌 魔鬼", "惡魔 惡魔牌 魔鬼"),
    false,
    Phrase(
        "a card that makes all the others shoot; see rules devil cards",
        "加一张恶魔牌，见“规则 恶魔扑克”",
        "加一張惡魔牌，見「規則 惡魔撲克」",
    ),
);

impl Configure for Cards {
    fn config(options: &Options) -> Config {
        Config { devil: options.is_on(&DEVIL) }
    }
}
