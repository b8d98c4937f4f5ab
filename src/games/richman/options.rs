//! The options of a table, and the configuration that they give the rules.

use super::rules::{Config, Richman};
use crate::command::Words;
use crate::games::contract::{Accepts, Configure, OptionSpec, Options, Value};
use crate::text::Phrase;

pub const CHARACTERS: [Phrase; 4] = [
    Phrase("Madam Qian", "钱夫人", "錢夫人"),
    Phrase("Ah Tu", "阿土伯", "阿土伯"),
    Phrase("Sun Xiaomei", "孙小美", "孫小美"),
    Phrase("Jin Beibei", "金贝贝", "金貝貝"),
];

pub const CASH: OptionSpec = OptionSpec::number(
    Words("cash", "资金", "資金"),
    (1000, 50_000),
    Some(10_000),
    Phrase("starting cash", "初始资金", "初始資金"),
)
.with_unit(Phrase("", "元", "元"));

pub const PLAYERS: OptionSpec = OptionSpec {
    key: Words("players", "角色", "角色"),
    accepts: Accepts::Lineup { least: 2, characters: &CHARACTERS },
    about: Phrase(
        "2 to 4 different characters, in turn order",
        "2到4位不重复的角色，按出场顺序",
        "2到4位不重複的角色，依出場順序",
    ),
};

pub const CHARACTER: OptionSpec = OptionSpec {
    key: Words("character", "角色", "角色"),
    accepts: Accepts::OwnCharacter { characters: &CHARACTERS },
    about: Phrase(
        "your own character; works on join too",
        "你自己的角色；加入时也能选",
        "你自己的角色；加入時也能選",
    ),
};

pub const ROUNDS: OptionSpec = OptionSpec::number(
    Words("rounds", "轮数 轮 回合", "輪數 輪"),
    (1, 10_000),
    None,
    Phrase(
        "end after this many rounds; the richest wins",
        "打满几轮结束，身家最高者胜",
        "打滿幾輪結束，身家最高者勝",
    ),
);

pub const MAGIC: OptionSpec = OptionSpec::switch(
    Words("magic", "魔法屋 魔法", "魔法屋 魔法"),
    true,
    Phrase("whether the magic house is open", "魔法屋是否开放", "魔法屋是否開放"),
);

pub const MINES: OptionSpec = OptionSpec {
    key: Words("mines", "矿地", "礦地"),
    accepts: Accepts::OneOf(&[Words("stop", "停下", "停下"), Words("pass", "路过", "路過")]),
    about: Phrase(
        "mines pay on stopping, or in passing too",
        "矿地停下才给点数，还是路过也给",
        "礦地停下才給點數，還是路過也給",
    ),
};

pub const PRACTICE: OptionSpec = OptionSpec::switch(
    Words("practice", "练习", "練習"),
    false,
    Phrase(
        "allow step N and setup JSON",
        "练习房：可用 step 和 setup",
        "練習房：可用 step 和 setup",
    ),
);

impl Configure for Richman {
    fn config(options: &Options) -> Config {
        Config {
            cash: options.number(&CASH).unwrap_or_default().into(),
            lineup: options.lineup(&PLAYERS),
            rounds: options.number(&ROUNDS),
            magic: options.is_on(&MAGIC),
            mines_pay_in_passing: options.get(&MINES) == Some(Value::Text("pass".to_owned())),
            practice: options.is_on(&PRACTICE),
        }
    }
}
