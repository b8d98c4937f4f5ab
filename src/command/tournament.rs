//! The arguments of `tournament`, `enter` and their like.

use super::lexer::Lexer;
use super::phrases;
use super::settings::{setting, settings};
use super::syntax::{Format, GameWords, Setting, TournamentCommand};
use super::words::Words;
use crate::text::Lang;

const TOURNAMENT: Words = Words("tournament the_tournament", "比赛", "比賽");

/// `扑克 淘汰赛 6人`, `knockout cards`, `dice 5 games`.
pub fn opening<G: GameWords>(lexer: &mut Lexer) -> Option<TournamentCommand<G>> {
    let mut settings = Vec::from_iter(format(lexer));
    let (game, _) = phrases::game(lexer)?;
    while !lexer.at_end() {
        lexer.skip_any(" ,");
        let own = format(lexer).or_else(|| lexer.attempt(games));
        settings.push(own.or_else(|| setting::<G>(lexer))?);
    }
    Some(TournamentCommand::Open { game, settings })
}

/// The game before the word for a tournament: `来一场扑克比赛`, `骰子淘汰赛`, `dice tournament`.
pub fn phrase<G: GameWords>(lexer: &mut Lexer) -> Option<(TournamentCommand<G>, Lang)> {
    lexer.word(Words("open create start", "来 开 办 举办 创建", "來 開 辦 舉辦 建立"));
    lexer.word(Words("", "一场 场 一个 个", "一場 場 一個 個"));
    let (game, lang) = phrases::game::<G>(lexer)?;
    let named = format(lexer);
    if !lexer.word(TOURNAMENT) && named.is_none() {
        return None;
    }
    let rest = format!("{} {}", game.name_words().get(Lang::En), lexer.rest());
    let TournamentCommand::Open { mut settings, .. } = opening::<G>(&mut Lexer::new(&rest))? else {
        return None;
    };
    settings.splice(0..0, named);
    Some((TournamentCommand::Open { game, settings }, lang))
}

pub fn entering<G: GameWords>(lexer: &mut Lexer) -> Option<TournamentCommand<G>> {
    Some(TournamentCommand::Enter { number: number(lexer), settings: settings::<G>(lexer)? })
}

/// `3`, `#3`, `3号比赛`, `tournament 3`.
pub fn number(lexer: &mut Lexer) -> Option<u32> {
    lexer.word(TOURNAMENT);
    lexer.symbol('#');
    let number = lexer.number()?;
    lexer.word(Words("", "号", "號"));
    lexer.word(TOURNAMENT);
    Some(number)
}

fn format(lexer: &mut Lexer) -> Option<Setting> {
    let format = lexer.choice([Format::Swiss, Format::Knockout].map(|it| (it.words(), it)))?;
    Some(Setting { key: "format".into(), value: format.words().get(Lang::En).into() })
}

fn games(lexer: &mut Lexer) -> Option<Setting> {
    let count = lexer.number()?;
    let is_games = lexer.word(Words("games game", "局 场", "場"));
    is_games.then(|| Setting { key: "games".into(), value: count.to_string() })
}
