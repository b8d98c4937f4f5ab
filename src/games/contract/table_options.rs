//! The options that every table has.

use super::{GameKind, OptionSpec, Options};
use crate::command::Words;
use crate::text::Phrase;

pub const TURN: OptionSpec = OptionSpec::number(
    Words("turn seconds", "限时 秒", "限時"),
    (0, 600),
    Some(60),
    Phrase(
        "seconds for a turn; 0 for no clock",
        "每回合限时几秒，0为不限时",
        "每回合限時幾秒，0為不限時",
    ),
)
.with_unit(Phrase("s", "秒", "秒"));

pub const PAUSE: OptionSpec = OptionSpec::number(
    Words("pause", "间歇", "間歇"),
    (0, 60),
    Some(15),
    Phrase("most seconds between rounds", "两轮之间最多等几秒", "兩輪之間最多等幾秒"),
)
.with_unit(Phrase("s", "秒", "秒"));

pub const PACE: OptionSpec = OptionSpec::number(
    Words("pace", "节奏", "節奏"),
    (0, 5000),
    None,
    Phrase("milliseconds a house bot takes to move", "电脑每步想几毫秒", "電腦每步想幾毫秒"),
)
.with_unit(Phrase("ms", "毫秒", "毫秒"));

pub const PASSWORD: OptionSpec = OptionSpec::password(
    Words("password pw", "密码 口令 mima", "密碼"),
    Phrase("needed to join or watch", "加入或观战都要密码", "加入或觀戰都需要密碼"),
);

pub const COMMON: [&OptionSpec; 4] = [&TURN, &PAUSE, &PACE, &PASSWORD];

pub fn for_table(game: GameKind) -> Vec<&'static OptionSpec> {
    game.about().options.iter().chain(COMMON).collect()
}

/// Those that everyone at the table may see.
pub fn shown(game: GameKind) -> Vec<&'static OptionSpec> {
    let mut specs = for_table(game);
    specs.retain(|spec| spec.key != PASSWORD.key && !spec.is_per_seat());
    specs
}

/// Every table takes `pause`, but people are told of it only where it does something.
pub fn matters(spec: &OptionSpec, game: GameKind) -> bool {
    game.about().pauses || spec.key != PAUSE.key
}

pub fn for_entering(game: GameKind) -> Vec<&'static OptionSpec> {
    game.about().options.iter().filter(|spec| spec.is_per_seat()).chain([&PASSWORD]).collect()
}

/// `None` with no clock.
pub fn turn_seconds(options: &Options) -> Option<u32> {
    options.number(&TURN).filter(|&seconds| seconds > 0)
}
