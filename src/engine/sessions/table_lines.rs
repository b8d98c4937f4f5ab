//! What a game's name or an option means, beyond what the parser makes of it.

use super::dialogue::Dialogue;
use super::intent::{Intent, Situation};
use crate::command::{self, Command, GameWords, Lexer, Place, Setting, Topic};
use crate::games::{GameKind, OptionSpec, table_options};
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
    | Command::Rules { settings, .. } = &mut command
    {
        settings.insert(0, setting);
    }
    command
}

/// In text mode a game's name must not split a party by accident.
pub fn in_company(
    command: &Command<GameKind>,
    line: Lexer,
    situation: Situation,
) -> Option<Intent> {
    let (Command::Open { game, settings }, Some(table)) = (command, situation.table) else {
        return None;
    };
    if !situation.reads_text || situation.place != Place::Waiting || !table.has_company() {
        return None;
    }
    if table.is_host() {
        return Some(Intent::Command(
            Command::Switch { game: *game, settings: settings.clone() },
            None,
        ));
    }
    // The lobby answers that they are at such a table already.
    let is_this_game = *game == table.info.listing.game && settings.is_empty();
    let dialogue = Dialogue::LeaveCompany(line.remaining().to_owned());
    (!is_this_game).then_some(Intent::Ask(dialogue, None))
}

/// `turn=30` or `限时30`, alone on a line at a waiting table, is a `set`.
pub fn bare_options(line: Lexer, situation: Situation) -> Option<Intent> {
    let game = situation.table.filter(|_| situation.place == Place::Waiting)?.info.listing.game;
    let settings = line.whole(command::settings::<GameKind>)?;
    let valid = table_options::for_table(game);
    let is_known = |setting: &Setting| OptionSpec::find(&setting.key, &valid).is_ok();
    settings.first().is_some_and(is_known).then_some(Intent::Command(Command::Set(settings), None))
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
