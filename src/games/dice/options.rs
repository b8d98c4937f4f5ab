//! The options of a table, and the configuration that they give the rules.

use super::rules::{Config, Dice};
use crate::command::Words;
use crate::games::contract::{Configure, OptionSpec, Options};
use crate::text::Phrase;

pub const WILD: OptionSpec = OptionSpec::switch(
    Words("wild wilds wild_ones", "万能 癞子 赖子 百搭 1点万能", "萬用 萬能 1點萬用"),
    false,
    Phrase(
        "ones count as any face until someone bids ones",
        "1点可当任意点数，有人喊过1后失效",
        "1點可當任意點數，有人喊過1後失效",
    ),
);

impl Configure for Dice {
    fn config(options: &Options) -> Config {
        Config { wild: options.is_on(&WILD) }
    }
}
