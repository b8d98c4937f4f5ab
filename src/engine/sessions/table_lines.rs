//! What a game's name or an option means, beyond what the parser makes of it.

use super::dialogue::Dialogue;
use super::intent::{Intent, Situation};
use crate::command::{
    self, Command, GameWords, Lead, Lexer, Place, Setting, Topic, TournamentCommand, Words,
};
use crate::games::{GameKind, OptionSpec, Options, table_options};
use crate::text::Lang;

/// Adds the option that a variant's name stands for. A program's `大话骰` has always been the
/// standard game, so in JSON mode only the English names count.
pub fn with_variant(
    command: Command<GameKind>,
    line: Lexer,
    reads_text: bool,
) -> Command<GameKind> {
    let Some((setting, _)) =
        variant_named(line).filter(|&(_, lang)| reads_text || lang == Lang::En)
    else {
        return command;
    };
    let mut command = match command {
        Command::Help(Topic::Game(game)) => {
            Command::Rules { game: Some(game), settings: Vec::new() }
        }
        other => other,
    };
    if let Command::Open { settings, .. }
    | Command::Solo { settings, .. }
    | Command::Play { settings, .. }
    | Command::Switch { settings, .. }
    | Command::Tournament(TournamentCommand::Open { settings, .. })
    | Command::Rules { settings, .. } = &mut command
    {
        settings.insert(0, setting);
    }
    command
}

/// In text mode a party must not split by accident. `solo`, `匹配` and a table's number are no accident.
pub fn in_company(
    command: &Command<GameKind>,
    line: Lexer,
    situation: Situation,
) -> Option<Intent> {
    let table = situation.table?;
    if !situation.reads_text || situation.place != Place::Waiting || !table.has_company() {
        return None;
    }
    let ask = || Intent::Ask(Dialogue::LeaveCompany(line.remaining().to_owned()), None);
    let (game, settings, may_switch) = match command {
        Command::Open { game, settings } => (*game, settings, true),
        // "Let's play cards" is said to the table; a bare `play cards` may be meant for the lobby.
        Command::Play { game, settings } if line.clone().word(Words("play", "", "")) => {
            (*game, settings, line.lead() != Lead::None)
        }
        Command::Arrive { table: None, .. } => return Some(ask()),
        _ => return None,
    };
    if table.is_host() && may_switch {
        return Some(Intent::Command(Command::Switch { game, settings: settings.clone() }, None));
    }
    // The lobby answers that they are at such a table already.
    let listing = &table.info.listing;
    let is_this_table = game == listing.game
        && settings.is_empty()
        && (listing.quick || matches!(command, Command::Open { .. }));
    (!is_this_table).then(ask)
}

/// `turn=30` or `限时30`, alone on a line at a waiting table, is a `set`.
pub fn bare_options(line: Lexer, situation: Situation) -> Option<Intent> {
    let game = situation.table.filter(|_| situation.place == Place::Waiting)?.info.listing.game;
    let settings = line.whole(command::settings::<GameKind>)?;
    let valid = table_options::for_table(game);
    let is_known = |setting: &Setting| OptionSpec::find(&setting.key, &valid).is_ok();
    settings.first().is_some_and(is_known).then_some(Intent::Command(Command::Set(settings), None))
}

/// `rules devil` names no game, but only one has that variant.
pub fn game_with_variant(settings: &[Setting]) -> Option<GameKind> {
    GameKind::all().iter().copied().find(|&game| {
        let options = Options::parse(settings, &table_options::for_table(game));
        options.is_ok_and(|options| game.variant(&options).is_some())
    })
}

/// By the first name of a game in the line.
fn variant_named(mut line: Lexer) -> Option<(Setting, Lang)> {
    let names = || GameKind::all().iter().map(|&game| (*game.name_words(), game));
    while !line.at_end() {
        if let Some(game) = line.clone().choice(names()) {
            let variants =
                game.about().variants.iter().map(|variant| (variant.name, variant.setting));
            let ((key, value), lang) = line.longest(variants)?;
            return Some((Setting { key: key.into(), value: value.into() }, lang));
        }
        line.skip_word();
    }
    None
}
