//! `set` and `switch`: a waiting table's options and game change, and its people stay.

use super::common::Common;
use super::context::TableContext;
use super::roster::Holder;
use crate::command::{Lexer, Setting, Words};
use crate::engine::message::{LeaveReason, Notice, PlayerId, Refusal, TablePassword};
use crate::games::table_options::{self, COMMON, PASSWORD};
use crate::games::{GameKind, OptionSpec, Options, Value};

/// As a password, these take the password away.
const NO_PASSWORD: Words = Words("off none no", "无 关 关闭 取消 没有 不要", "無 關 關閉 沒有");

/// With a `game`, its own options begin at their defaults. Returns whether the table has changed,
/// and not only the asker's own character.
pub fn apply(
    id: PlayerId,
    game: Option<GameKind>,
    settings: &[Setting],
    common: &mut Common,
    cx: &mut TableContext,
) -> Result<bool, Refusal> {
    let is_switch = game.is_some();
    let game = game.unwrap_or(common.game);
    let (mut given, cleared) = read(game, settings)?;
    let character = table_options::own_character(game, &given);
    if let Some(spec) = table_options::per_seat(game) {
        given.take(spec);
    }
    if !is_switch && character.is_some() && settings.len() == 1 {
        common.check_character(id, character, &common.options)?;
        common.roster.set_character(id, character);
        common.publish(cx);
        common.notify_of(id, Notice::Changed { switched: false }, cx);
        return Ok(false);
    }
    common.roster.check_host(id)?;
    let has_switched = game != common.game;
    if has_switched && let Some(name) = common.roster.someone_on_one_games_wire() {
        return Err(Refusal::PlaysOnlyThisGame(name.clone()));
    }
    let password = given.take(&PASSWORD);
    let seats_given = given.given(table_options::seats(game)).cloned();
    let mut options = if is_switch { carried_over(game, common) } else { common.options.clone() };
    cleared.iter().for_each(|spec| drop(options.take(spec)));
    options.merge(given);
    let options = options.with_defaults(game.about().options);
    table_options::check_size(game, &options, seats_given.is_some())
        .map_err(Refusal::LineupFixesSeats)?;
    if !has_switched {
        common.check_character(id, character, &options)?;
    }
    if is_switch && !has_switched && settings.is_empty() && options == common.options {
        return Err(Refusal::AlreadyThere(common.number));
    }

    if let Some(password) = password {
        common.password = Some(TablePassword::new(&password.to_string(), cx.entropy));
    } else if cleared.iter().any(|spec| spec.key == PASSWORD.key) {
        common.password = None;
    }
    let seats = table_options::seats(game);
    if seats_given.is_some() || cleared.iter().any(|spec| spec.key == seats.key) {
        common.seats_wanted = options.given(seats).and(options.number(seats));
    }
    if has_switched {
        common.roster.forget_characters();
    }
    if character.is_some() {
        common.roster.set_character(id, character);
    }
    (common.game, common.options) = (game, options);
    let notices = make_room(common);
    common.publish(cx);
    for notice in [Notice::Changed { switched: has_switched }].into_iter().chain(notices) {
        common.notify(notice, cx);
    }
    Ok(true)
}

/// The options that are given a value, and those that go back to their defaults.
fn read(
    game: GameKind,
    settings: &[Setting],
) -> Result<(Options, Vec<&'static OptionSpec>), Refusal> {
    let (valid, refusal) = (table_options::for_table(game), |bad| Refusal::of_option(bad, game));
    let (mut given, mut cleared) = (Options::default(), Vec::new());
    for setting in settings {
        let spec = OptionSpec::find(&setting.key, &valid).map_err(refusal)?;
        let unlocks = spec.key == PASSWORD.key && Lexer::new(&setting.value).is_one_of(NO_PASSWORD);
        if setting.value.is_empty() || unlocks {
            cleared.push(spec);
        } else {
            given.merge(Options::parse(std::slice::from_ref(setting), &valid).map_err(refusal)?);
        }
    }
    Ok((given, cleared))
}

/// The options that every table has. A table that was opened for six is for six again after a duel.
fn carried_over(game: GameKind, common: &Common) -> Options {
    let mut options = Options::default();
    for spec in COMMON {
        if let Some(value) = common.options.given(spec) {
            options.set(spec, value.clone());
        }
    }
    if let Some(wanted) = common.seats_wanted {
        let seats = wanted.min(*game.seats().end() as u32);
        options.set(table_options::seats(game), Value::Number(seats));
    }
    options
}

/// House bots go first, and then those who sat down last.
fn make_room(common: &mut Common) -> Vec<Notice> {
    let mut notices = Vec::new();
    while common.roster.chairs().len() > common.capacity() {
        let roster = &mut common.roster;
        let bot = roster.chairs().iter().rfind(|chair| matches!(chair.holder, Holder::Bot(_)));
        let last = roster.members().iter().rfind(|member| roster.host() != Some(member.id));
        match (bot.map(|chair| chair.name.clone()), last.map(|member| member.id)) {
            (Some(name), _) => {
                roster.remove_bot(&name);
                notices.push(Notice::Departed { name, reason: LeaveReason::Left });
            }
            (None, Some(id)) => {
                notices.extend(roster.unseat(id).map(|name| Notice::Unseated { name }))
            }
            (None, None) => break,
        }
    }
    notices
}
