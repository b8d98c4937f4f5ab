//! Turns a line into a general command.

use super::heads::{ALL, Head, heads, topic};
use super::phrases::{self, level};
use super::settings::settings;
use super::syntax::{KeysCommand, TournamentCommand};
use super::{Arrival, Bots, Command, GameWords, Lead, Lexer, TableName, Verb, Words, tournament};
use crate::text::{Charset, Lang};

/// With 说 before them these make an ordinary word, so the 说 belongs to what is said.
const AFTER_SHUO: Words = Words(
    "",
    "真的 真话 实话 实在 不定 不准 不好 不清 好的 好了 白了 起来 到 得 的 过 了 啥 什么 话 错 来",
    "真話 實話 實在 不準 起來 過 什麼 話 錯 來",
);

#[derive(Debug)]
pub struct ParsedCommand<G> {
    pub verb: Verb,
    pub command: Command<G>,
    /// The language that the line is plainly in, if any.
    pub lang: Option<Lang>,
    /// Set when the line begins with a game's name, not with `create`.
    pub named_game: Option<G>,
    /// It has no command word at its head, as `我叫小明` has none.
    pub is_phrase: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ParseError {
    Unknown,
    BadArgument(Verb),
}

pub fn parse<G: GameWords>(line: &str) -> Result<ParsedCommand<G>, ParseError> {
    parse_reading(Lexer::new(line))
}

pub fn parse_reading<G: GameWords>(line: Lexer) -> Result<ParsedCommand<G>, ParseError> {
    headed(line).or_else(|error| {
        let as_tournament = || {
            let (command, lang) = line.whole(tournament::phrase)?;
            Some((Verb::Tournament, Command::Tournament(command), lang))
        };
        let (verb, command, lang) = phrases::phrase(line).or_else(as_tournament).ok_or(error)?;
        Ok(ParsedCommand { verb, command, lang: Some(lang), named_game: None, is_phrase: true })
    })
}

fn headed<G: GameWords>(line: Lexer) -> Result<ParsedCommand<G>, ParseError> {
    let mut lexer = line;
    let (head, lang) = lexer.longest(heads()).ok_or(ParseError::Unknown)?;
    // Chinese has no spaces, so a command's word may be only the start of a sentence.
    let runs_on = lang != Lang::En && lexer.at_letter();
    let (verb, command, named_game) = match head {
        Head::Verb(Verb::Say) if runs_on && lexer.word(AFTER_SHUO) => {
            lexer = line;
            (Verb::Say, Some(Command::Say(lexer.rest().to_owned())), None)
        }
        Head::Verb(verb) if runs_on && line.lead() != Lead::None && takes_any_text(verb) => {
            return Err(ParseError::Unknown);
        }
        Head::Verb(verb) => (verb, arguments(verb, &mut lexer), None),
        Head::Game(game) => {
            let command =
                settings::<G>(&mut lexer).map(|settings| Command::Open { game, settings });
            (Verb::Create, command, Some(game))
        }
        Head::Move(..) => return Err(ParseError::Unknown),
    };
    match command {
        Some(command) if lexer.at_end() => {
            let lang = Some(lang).filter(|&lang| lang != Lang::En || !verb.spec().neutral);
            Ok(ParsedCommand { verb, command, lang, named_game, is_phrase: false })
        }
        _ if runs_on => Err(ParseError::Unknown),
        _ => Err(ParseError::BadArgument(verb)),
    }
}

fn takes_any_text(verb: Verb) -> bool {
    use Verb::*;
    matches!(
        verb,
        Say | Shout
            | Tell
            | Salt
            | Name
            | Kick
            | Invite
            | Host
            | Mute
            | Unmute
            | Reply
            | Ignore
            | Unignore
            | Stats
            | Resume
            | Register
            | Login
            | Password
    )
}

fn arguments<G: GameWords>(verb: Verb, lexer: &mut Lexer) -> Option<Command<G>> {
    Some(match verb {
        Verb::Solo => {
            let level_before = level(lexer);
            let game = game(lexer)?;
            let level = level_before.or_else(|| level(lexer)).unwrap_or_default();
            Command::Solo { game, level, settings: settings::<G>(lexer)? }
        }
        Verb::Play => Command::Play { game: game(lexer)?, settings: settings::<G>(lexer)? },
        Verb::Bar => Command::Bar,
        Verb::Create => Command::Open { game: game(lexer)?, settings: settings::<G>(lexer)? },
        Verb::Join => entering(Arrival::Sit, lexer)?,
        Verb::Watch => entering(Arrival::Watch, lexer)?,
        Verb::Queue => entering(Arrival::Queue, lexer)?,
        Verb::Set => Command::Set(settings::<G>(lexer).filter(|settings| !settings.is_empty())?),
        Verb::Switch => Command::Switch { game: game(lexer)?, settings: settings::<G>(lexer)? },
        Verb::Invite => Command::Invite(name(lexer)?),
        Verb::Host => Command::Host(name(lexer)?),
        Verb::Mute | Verb::Unmute => Command::Mute { name: name(lexer)?, on: verb == Verb::Mute },
        Verb::Hold => Command::Hold,
        Verb::Ready => Command::Ready,
        Verb::Nudge => Command::Nudge,
        Verb::Reply => Command::Reply(text(lexer)?),
        Verb::Bell => Command::Bell(lexer.on_or_off()?),
        Verb::Rooms => Command::Rooms { page: page(lexer)? },
        Verb::Start => Command::Start,
        Verb::Bot => {
            let level_before = level(lexer);
            lexer.symbol('x');
            let count = lexer.count().or_else(|| lexer.number()).unwrap_or(1);
            let level = level_before.or_else(|| level(lexer)).unwrap_or_default();
            (count > 0).then_some(Command::Bot(level, Bots::Count(count)))?
        }
        Verb::Kick => Command::Kick(name(lexer)?),
        Verb::Continue => Command::Continue,
        Verb::Look => Command::Look,
        Verb::Hint => Command::Hint,
        Verb::Auto => Command::Auto(lexer.on_or_off().unwrap_or(true)),
        Verb::Resign => Command::Resign,
        Verb::Result => Command::Result,
        Verb::Leave => {
            lexer.word(Words("table room game", "房间 游戏", "房間 遊戲"));
            Command::Leave
        }
        Verb::Say => Command::Say(text(lexer)?),
        Verb::Tell => Command::Tell { to: name(lexer)?, text: text(lexer)? },
        Verb::Ignore => Command::Ignore(name(lexer)?),
        Verb::Unignore => Command::Unignore(name(lexer)?),
        Verb::Who => Command::Who { page: page(lexer)? },
        Verb::Bots => Command::Bots { page: page(lexer)? },
        Verb::Name => Command::Name(name(lexer)?),
        Verb::Resume => Command::Resume(lexer.token().map(str::to_ascii_lowercase)),
        Verb::Keys => Command::Keys(keys(lexer)?),
        Verb::Register => Command::Register { name: name(lexer)?, password: password(lexer)? },
        Verb::Login => Command::Login { name: name(lexer)?, password: password(lexer)? },
        Verb::Password => Command::Password { old: password(lexer)?, new: password(lexer)? },
        Verb::Logout => Command::Logout { everywhere: lexer.word(ALL) },
        Verb::Top => Command::Top { game: game(lexer), page: page(lexer)? },
        Verb::Stats if lexer.at_end() => Command::Stats(None),
        Verb::Stats => Command::Stats(Some(name(lexer)?)),
        Verb::History => Command::History { page: page(lexer)? },
        Verb::Replay => Command::Replay { id: lexer.hex(), page: page(lexer)? },
        Verb::Tournament => Command::Tournament(tournament::opening(lexer)?),
        Verb::Enter => Command::Tournament(tournament::entering(lexer)?),
        Verb::Withdraw => Command::Tournament(TournamentCommand::Withdraw),
        Verb::Tournaments => Command::Tournament(TournamentCommand::List { page: page(lexer)? }),
        Verb::Standings => {
            Command::Tournament(TournamentCommand::Standings(tournament::number(lexer)))
        }
        Verb::Bracket => Command::Tournament(TournamentCommand::Bracket {
            number: tournament::number(lexer),
            page: page(lexer)?,
        }),
        Verb::Shout => Command::Tournament(TournamentCommand::Shout(text(lexer)?)),
        Verb::CancelTournament => Command::Tournament(TournamentCommand::Cancel),
        Verb::Salt => Command::Salt(text(lexer)?),
        Verb::Fingerprint => Command::Fingerprint,
        Verb::Rules => Command::Rules { game: game(lexer), settings: settings::<G>(lexer)? },
        Verb::Help => Command::Help(topic(lexer)),
        Verb::English => Command::Language(Lang::En),
        Verb::Simplified => Command::Language(Lang::Zh),
        Verb::Traditional => Command::Language(Lang::Tw),
        Verb::Color => Command::Color(lexer.on_or_off()?),
        Verb::Charset => {
            let name: String = std::iter::from_fn(|| lexer.next_char()).collect();
            Command::Charset(Charset::named(name.trim_end_matches(['.', '!']).as_bytes())?)
        }
        Verb::Telnet => lexer.on_or_off()?.then_some(Command::Telnet)?,
        Verb::Json => json(lexer)?,
        Verb::Text => Command::Text,
        Verb::Ping => Command::Ping,
        Verb::Quit => Command::Quit,
    })
}

fn json<G>(lexer: &mut Lexer) -> Option<Command<G>> {
    let (mut narrated, mut views, mut is_program) = (false, false, None);
    let keys = [
        (Verb::Text.spec().words, Verb::Text),
        (Words("views", "", ""), Verb::Look),
        (Verb::Bot.spec().words, Verb::Bot),
    ];
    while let Some(key) = lexer.choice(keys) {
        let is_on = !lexer.symbol('=') || lexer.on_or_off()?;
        match key {
            Verb::Text => narrated = is_on,
            Verb::Look => views = is_on,
            _ => is_program = Some(is_on),
        }
    }
    Some(Command::Json { narrated, views, is_program })
}

fn keys(lexer: &mut Lexer) -> Option<KeysCommand> {
    if lexer.word(Words("add keep", "添加 保存 新增", "新增 儲存")) {
        return Some(KeysCommand::Add);
    }
    if lexer.word(Words("remove delete rm", "删除 移除", "刪除 移除")) {
        return lexer.number().map(KeysCommand::Remove);
    }
    lexer.word(Words("list", "列表", "清單"));
    Some(KeysCommand::List)
}

fn game<G: GameWords>(lexer: &mut Lexer) -> Option<G> {
    phrases::game(lexer).map(|(game, _)| game)
}

/// A word is a player's name only if it is neither a table's number nor an option.
fn entering<G: GameWords>(arrival: Arrival, lexer: &mut Lexer) -> Option<Command<G>> {
    let by_number = |lexer: &mut Lexer| {
        Some((lexer.attempt(room).map(TableName::Number), settings::<G>(lexer)?))
    };
    let by_name = |lexer: &mut Lexer| {
        // A loose reading that takes any word for a name would make commands of chat.
        let is_plain = lexer.lead() == Lead::None || lexer.at_space();
        Some((Some(TableName::Player(name(lexer).filter(|_| is_plain)?)), settings::<G>(lexer)?))
    };
    let is_marked = lexer.remaining().trim_start().starts_with(['@', '＠']);
    let (table, settings) = lexer
        .attempt(|lexer| by_number(lexer).filter(|_| !is_marked))
        .or_else(|| by_name(lexer))?;
    (table.is_some() || arrival != Arrival::Watch).then_some(Command::Arrive {
        arrival,
        table,
        settings,
    })
}

pub fn room(lexer: &mut Lexer) -> Option<u32> {
    lexer.word(Words("room table", "房间", "房間"));
    lexer.symbol('#');
    let number = lexer.number()?;
    lexer.word(Words("", "号 号房 号房间 房间 号桌", "號 號房 號房間 房間 號桌"));
    Some(number)
}

fn page(lexer: &mut Lexer) -> Option<u32> {
    lexer.word(Words("page", "第", ""));
    let page = lexer.number().unwrap_or(1);
    lexer.word(Words("", "页", "頁"));
    (page > 0).then_some(page)
}

fn name(lexer: &mut Lexer) -> Option<String> {
    lexer.skip_any(" :@");
    lexer.token().map(str::to_owned)
}

fn password(lexer: &mut Lexer) -> Option<String> {
    lexer.token().map(str::to_owned)
}

fn text(lexer: &mut Lexer) -> Option<String> {
    // A colon that touches the command belongs to it; after a space it may begin a smiley.
    if !lexer.at_space() {
        lexer.symbol(':');
    }
    Some(lexer.rest().to_owned()).filter(|text| !text.is_empty())
}
