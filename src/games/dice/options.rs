//! The options of a table, and the configuration that they give the rules.

use super::bidding::Style;
use super::bottles::USUAL_BOTTLES;
use super::rules::{Config, Dice};
use crate::command::Words;
use crate::games::contract::{Accepts, Configure, OptionSpec, Options, Value};
use crate::text::Phrase;

const BAR_BOTTLES: u8 = 3;

pub const WILD: OptionSpec = OptionSpec::switch(
    Words("wild wilds wild_ones", "万能 癞子 赖子 百搭 1点万能", "萬用 萬能 1點萬用"),
    false,
    Phrase(
        "ones count as any face until someone bids ones",
        "1点可当任意点数，有人喊过1后失效",
        "1點可當任意點數，有人喊過1後失效",
    ),
);

pub const STYLE: OptionSpec = OptionSpec {
    key: Words("style", "玩法", "玩法"),
    accepts: Accepts::OneOf(&[
        Words("standard classic", "标准 普通", "標準 普通"),
        Words("bar", "大话骰 吹牛", "大話骰 吹牛"),
    ]),
    about: Phrase(
        "bar: as Chinese bars play it; see rules bar dice",
        "bar 是大话骰，见“规则 大话骰”",
        "bar 是大話骰，見「規則 大話骰」",
    ),
};

/// Its default goes by the style.
pub const BOTTLES: OptionSpec = OptionSpec::number(
    Words("bottles bottle lives", "毒药 瓶 瓶数 瓶毒药 条命", "毒藥 瓶 瓶數 瓶毒藥 條命"),
    (1, 6),
    None,
    Phrase(
        "bottles each: 2, or 3 in bar dice",
        "每人几瓶毒药：2瓶，大话骰3瓶",
        "每人幾瓶毒藥：2瓶，大話骰3瓶",
    ),
)
.with_unit(Phrase("", "瓶", "瓶"));

impl Configure for Dice {
    fn config(options: &Options) -> Config {
        let is_bar = options.get(&STYLE) == Some(Value::Text("bar".to_owned()));
        let usual = if is_bar { BAR_BOTTLES } else { USUAL_BOTTLES };
        Config {
            style: if is_bar { Style::Bar } else { Style::Standard },
            wild: options.is_on(&WILD),
            bottles: options.number(&BOTTLES).map_or(usual, |bottles| bottles as u8),
        }
    }

    fn imply(options: &mut Options) {
        options.set(&BOTTLES, Value::Number(Self::config(options).bottles.into()));
    }
}
