//! The options of a table, and the configuration that they give the rules.

use super::rules::{CHARACTER_COUNT, Config, Duel};
use crate::command::Words;
use crate::games::contract::{Accepts, Configure, OptionSpec, Options};
use crate::text::Phrase;

pub const CHARACTERS: [Phrase; CHARACTER_COUNT] = [
    Phrase("An", "安", "安"),
    Phrase("Guiyue", "圭月", "圭月"),
    Phrase("Mei", "梅", "梅"),
    Phrase("Bunny", "小兔", "小兔"),
    Phrase("Silver", "银", "銀"),
    Phrase("Shosaku", "正作", "正作"),
    Phrase::same("W"),
    Phrase("Sander", "桑德", "桑德"),
    Phrase("Haier", "海尔", "海爾"),
    Phrase("Yukimura", "雪村", "雪村"),
];

pub const LIFE: OptionSpec = OptionSpec::number(
    Words("life", "生命", "生命"),
    (1, 1000),
    Some(20),
    Phrase("starting life", "初始生命", "初始生命"),
);

pub const CHARACTER: OptionSpec = OptionSpec {
    key: Words("character", "角色", "角色"),
    accepts: Accepts::OwnCharacter { characters: &CHARACTERS },
    about: Phrase(
        "your character, a name only; works on join too",
        "你的角色，只是个名字；加入时也能选",
        "你的角色，只是個名字；加入時也能選",
    ),
};

impl Configure for Duel {
    fn config(options: &Options) -> Config {
        Config { life: options.number(&LIFE).unwrap_or_default() as i32 }
    }
}
