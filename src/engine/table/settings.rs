//! The options that every table has, and the fixed times that its rules name.

use std::time::Duration;

use crate::command::Words;
use crate::games::{GameKind, OptionSpec};
use crate::text::Phrase;

pub const WAITING_EXPIRY: Duration = Duration::from_secs(600);
pub const AUTO_START: Duration = Duration::from_secs(10);
pub const QUICK_MATCH_WAIT: Duration = Duration::from_secs(10);
pub const SEAT_KEPT: Duration = Duration::from_secs(120);
pub const PAUSED_GAME_KEPT: Duration = Duration::from_secs(3600);
/// Added to every clock after a restart.
pub const RESTART_GRACE: Duration = Duration::from_secs(30);
/// How long before a clock runs out it warns; a short clock warns when half is left.
pub const WARNING: Duration = Duration::from_secs(15);
pub const TIMEOUTS_BEFORE_AUTO: u8 = 2;
pub const AUTO_WAIT: Duration = Duration::from_secs(5);
pub const READING_PACE: Duration = Duration::from_secs(1);

pub const TURN: OptionSpec = OptionSpec::number(
    Words("turn", "限时", "限時"),
    (0, 600),
    Some(60),
    Phrase(
        "seconds for a turn; 0 for no clock",
        "每回合限时几秒，0为不限时",
        "每回合限時幾秒，0為不限時",
    ),
);

pub const PAUSE: OptionSpec = OptionSpec::number(
    Words("pause", "间歇", "間歇"),
    (0, 60),
    Some(15),
    Phrase("most seconds between rounds", "两轮之间最多等几秒", "兩輪之間最多等幾秒"),
);

pub const PACE: OptionSpec = OptionSpec::number(
    Words("pace", "节奏", "節奏"),
    (0, 5000),
    None,
    Phrase("milliseconds a house bot takes to move", "电脑每步想几毫秒", "電腦每步想幾毫秒"),
);

pub const PASSWORD: OptionSpec = OptionSpec::password(
    Words("password", "密码", "密碼"),
    Phrase("needed to join or watch", "加入或观战都要密码", "加入或觀戰都需要密碼"),
);

pub fn for_table(game: GameKind) -> Vec<&'static OptionSpec> {
    game.about().options.iter().chain([&TURN, &PAUSE, &PACE, &PASSWORD]).collect()
}

/// Every table takes `pause`, but people are told of it only where it does something.
pub fn matters(spec: &OptionSpec, game: GameKind) -> bool {
    game.about().pauses || spec.key != PAUSE.key
}

pub fn for_entering(game: GameKind) -> Vec<&'static OptionSpec> {
    game.about().options.iter().filter(|spec| spec.is_per_seat()).chain([&PASSWORD]).collect()
}
