//! The options of a tournament: its own, and those that it passes on to its tables.

use super::erased::GameKind;
use super::options::{Accepts, BadOption, OptionSpec, Options, Value};
use super::table_options::{self, PASSWORD, TURN};
use crate::command::{Format, Setting, Words};
use crate::text::{Lang, Phrase};

pub const FORMAT: OptionSpec = OptionSpec {
    key: Words("format", "赛制", "賽制"),
    accepts: Accepts::OneOf(&[Format::Swiss.words(), Format::Knockout.words()]),
    about: Phrase(
        "add up points, or send the better half on",
        "瑞士制按总分排名，淘汰赛每桌前一半晋级",
        "瑞士制依總分排名，淘汰賽每桌前一半晉級",
    ),
};

/// In a game that has rounds of its own, `rounds` means those.
pub const GAMES: OptionSpec = OptionSpec::number(
    Words("games rounds", "局数 轮数", "局數 輪數"),
    (1, 20),
    Some(3),
    Phrase("rounds in a Swiss tournament", "瑞士制打几轮", "瑞士制打幾輪"),
);

/// It stands for `turn=0`, since one silent player would hold up the round for ever.
const LONGEST_TURN: u32 = 600;

pub struct TournamentOptions {
    pub format: Format,
    pub games: u32,
    pub password: Option<String>,
    pub for_tables: Options,
}

/// Nobody picks a character, since the same one may be wanted twice at a table.
pub fn valid(game: GameKind) -> Vec<&'static OptionSpec> {
    let mut specs = table_options::for_table(game);
    let practice = game.about().practice.map(OptionSpec::name);
    specs.retain(|spec| !spec.is_lineup() && !spec.is_per_seat() && Some(spec.name()) != practice);
    specs.extend([&FORMAT, &GAMES]);
    specs
}

pub fn parse(game: GameKind, typed: &[Setting]) -> Result<TournamentOptions, BadOption> {
    let usual = game.about().in_tournaments.iter();
    let usual = usual.map(|&(key, value)| Setting { key: key.into(), value: value.into() });
    let settings: Vec<_> = usual.chain(typed.iter().cloned()).collect();
    let mut options = Options::parse(&settings, &valid(game))?;
    if table_options::turn_seconds(&options).is_none() {
        options.set(&TURN, Value::Number(LONGEST_TURN));
    }
    let games = options.number(&GAMES).unwrap_or(1);
    options.take(&GAMES);
    let knockout = Value::Text(Format::Knockout.words().get(Lang::En).to_owned());
    let is_knockout = options.take(&FORMAT) == Some(knockout);
    Ok(TournamentOptions {
        format: if is_knockout { Format::Knockout } else { Format::Swiss },
        games,
        password: options.take(&PASSWORD).map(|password| password.to_string()),
        for_tables: options.with_defaults(game.about().options),
    })
}
