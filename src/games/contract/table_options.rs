//! The options that every table has.

use super::{Accepts, GameKind, OptionSpec, Options, Value};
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

pub const RATED: OptionSpec = OptionSpec {
    key: Words("rated", "计分 排位", "計分 排位"),
    accepts: Accepts::Switch { default: None },
    about: Phrase(
        "rate it at any pace and size, or never",
        "改了节奏、人数也计分，或者不计分",
        "改了節奏、人數也計分，或者不計分",
    ),
};

/// With less time for a turn it is a game of typing.
const LEAST_RATED_TURN: u32 = 10;

/// The `seats` option of games for at most 2, 4 and 8 players. A game of another size adds its own.
pub static SEATS: [OptionSpec; 3] = [seats_up_to(2, 2), seats_up_to(4, 4), seats_up_to(8, 4)];

pub const COMMON: [&OptionSpec; 5] = [&TURN, &PAUSE, &PACE, &RATED, &PASSWORD];

const fn seats_up_to(most: u32, usual: u32) -> OptionSpec {
    OptionSpec::number(
        Words(
            "seats seat people players",
            "人数 人 个人 人桌 人局 座位",
            "人數 人 個人 人桌 人局 座位",
        ),
        (2, most),
        Some(usual),
        Phrase("how many can sit at the table", "这一桌坐几个人", "這一桌坐幾個人"),
    )
}

pub fn seats(game: GameKind) -> &'static OptionSpec {
    let fits = |spec: &&OptionSpec| matches!(spec.accepts, Accepts::Number { max, .. } if max as usize == *game.seats().end());
    SEATS.iter().find(fits).expect("there is one for every game")
}

/// A lineup of characters has a seat for each.
pub fn capacity(game: GameKind, options: &Options) -> usize {
    let seats = options.number(seats(game)).map_or(game.usual_seats(), |seats| seats as usize);
    options.lineup_size(game.about().options).unwrap_or(seats)
}

/// The error is the size of a lineup that disagrees with `seats`, if that was asked for too.
pub fn check_size(game: GameKind, options: &Options, asks_for_seats: bool) -> Result<(), usize> {
    match (options.lineup_size(game.about().options), options.number(seats(game))) {
        (Some(size), Some(seats)) if asks_for_seats && size != seats as usize => Err(size),
        _ => Ok(()),
    }
}

/// The option by which a player chooses their character.
pub fn per_seat(game: GameKind) -> Option<&'static OptionSpec> {
    game.about().options.iter().find(|spec| spec.is_per_seat())
}

/// Counted from 0.
pub fn own_character(game: GameKind, options: &Options) -> Option<usize> {
    options.number(per_seat(game)?).map(|number| number as usize - 1)
}

/// The characters that can be chosen, in a game where no two players may share one.
pub fn cast(game: GameKind, options: &Options) -> Option<Vec<usize>> {
    let spec = game.about().options.iter().find(|spec| spec.is_lineup())?;
    Some(options.lineup(spec).unwrap_or_else(|| (0..game.about().characters.len()).collect()))
}

/// Those that a quick match can be asked for with.
pub fn for_matching(game: GameKind) -> Vec<&'static OptionSpec> {
    let mut specs = shown(game);
    specs.retain(|spec| !spec.is_lineup());
    specs
}

/// Whether a game would go the same with either.
pub fn play_alike(game: GameKind, these: &Options, those: &Options) -> bool {
    game.effective(these).play_like(&game.effective(those), &for_table(game))
}

/// A quick match is rated despite the options that make sure that it ends.
pub fn allow_rating(game: GameKind, options: &Options, is_matched: bool) -> bool {
    let mut rest = options.clone();
    match rest.take(&RATED) {
        Some(Value::Switch(false)) => return false,
        Some(_) => {
            for spec in [&PAUSE, &PACE, seats(game)] {
                rest.take(spec);
            }
            if rest.number(&TURN) >= Some(LEAST_RATED_TURN) {
                rest.take(&TURN);
            }
        }
        None => {}
    }
    let bounded = Options::parse(&game.bounded(&[]), &for_table(game)).ok().filter(|_| is_matched);
    bounded.into_iter().chain([Options::default()]).any(|usual| play_alike(game, &rest, &usual))
}

pub fn for_table(game: GameKind) -> Vec<&'static OptionSpec> {
    game.about().options.iter().chain([seats(game)]).chain(COMMON).collect()
}

/// Those that everyone at the table may see.
pub fn shown(game: GameKind) -> Vec<&'static OptionSpec> {
    let mut specs = for_table(game);
    specs.retain(|spec| spec.key != PASSWORD.key && !spec.is_per_seat());
    specs
}

/// Every table takes `pause` and `seats`, but people are told of them only where they do something.
pub fn matters(spec: &OptionSpec, game: GameKind) -> bool {
    let has_one_size = game.seats().count() == 1;
    (game.about().pauses || spec.key != PAUSE.key) && !(has_one_size && spec.key == seats(game).key)
}

pub fn for_entering(game: GameKind) -> Vec<&'static OptionSpec> {
    per_seat(game).into_iter().chain([&PASSWORD]).collect()
}

/// `None` with no clock.
pub fn turn_seconds(options: &Options) -> Option<u32> {
    options.number(&TURN).filter(|&seconds| seconds > 0)
}
