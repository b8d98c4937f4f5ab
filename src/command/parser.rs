//! Turns a line into a general command.

use super::{COMMANDS, Command, GameWords, Level, Lexer, Setting, Topic, Verb, Words};
use crate::text::{Charset, Lang};

const ALL: Words = Words("all everywhere", "全部 所有", "全部 所有");

#[derive(Debug)]
pub struct ParsedCommand<G> {
    pub verb: Verb,
    pub command: Command<G>,
    /// The language that the line is plainly in, if any.
    pub lang: Option<Lang>,
    /// Set when the line begins with a game's name, not with `create`.
    pub named_game: Option<G>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ParseError {
    Unknown,
    BadArgument(Verb),
}

#[derive(Clone, Copy)]
enum Head<G> {
    Verb(Verb),
    Game(G),
    Move,
}

pub fn parse<G: GameWords>(line: &str) -> Result<ParsedCommand<G>, ParseError> {
    let mut lexer = Lexer::new(line);
    let moves = G::all().iter().flat_map(|game| game.move_words());
    let heads = heads().chain(moves.map(|&words| (words, Head::Move)));
    let mut named_game = None;
    let (verb, command, lang) = match lexer.longest(heads) {
        Some((Head::Verb(verb), lang)) => (verb, arguments(verb, &mut lexer), lang),
        Some((Head::Game(game), lang)) => {
            named_game = Some(game);
            let command = settings(&mut lexer).map(|settings| Command::Open { game, settings });
            (Verb::Create, command, lang)
        }
        Some((Head::Move, _)) | None => return Err(ParseError::Unknown),
    };
    let command = command.filter(|_| lexer.at_end()).ok_or(ParseError::BadArgument(verb))?;
    let lang = Some(lang).filter(|&lang| lang != Lang::En || !verb.spec().neutral);
    Ok(ParsedCommand { verb, command, lang, named_game })
}

fn heads<G: GameWords>() -> impl Iterator<Item = (Words, Head<G>)> {
    let verbs = COMMANDS.iter().map(|spec| (spec.words, Head::Verb(spec.verb)));
    verbs.chain(G::all().iter().map(|&game| (*game.name_words(), Head::Game(game))))
}

fn arguments<G: GameWords>(verb: Verb, lexer: &mut Lexer) -> Option<Command<G>> {
    Some(match verb {
        Verb::Solo => {
            Command::Solo { game: game(lexer)?, level: level(lexer), settings: settings(lexer)? }
        }
        Verb::Play => Command::Play(game(lexer)?),
        Verb::Bar => Command::Bar,
        Verb::Create => Command::Open { game: game(lexer)?, settings: settings(lexer)? },
        Verb::Join => Command::Join { room: lexer.attempt(room), settings: settings(lexer)? },
        Verb::Watch => Command::Watch { room: room(lexer)?, settings: settings(lexer)? },
        Verb::Rooms => Command::Rooms { page: page(lexer)? },
        Verb::Start => Command::Start,
        Verb::Bot => Command::Bot(level(lexer)),
        Verb::Kick => Command::Kick(name(lexer)?),
        Verb::Continue => Command::Continue,
        Verb::Look => Command::Look,
        Verb::Hint => Command::Hint,
        Verb::Auto => Command::Auto(lexer.on_or_off().unwrap_or(true)),
        Verb::Resign => Command::Resign,
        Verb::Leave => Command::Leave,
        Verb::Say => Command::Say(text(lexer)?),
        Verb::Tell => Command::Tell { to: name(lexer)?, text: text(lexer)? },
        Verb::Ignore => Command::Ignore(name(lexer)?),
        Verb::Unignore => Command::Unignore(name(lexer)?),
        Verb::Who => Command::Who { page: page(lexer)? },
        Verb::Name => Command::Name(name(lexer)?),
        Verb::Resume => Command::Resume(lexer.token()?.to_ascii_lowercase()),
        Verb::Register => Command::Register { name: name(lexer)?, password: password(lexer)? },
        Verb::Login => Command::Login { name: name(lexer)?, password: password(lexer)? },
        Verb::Password => Command::Password { old: password(lexer)?, new: password(lexer)? },
        Verb::Logout => Command::Logout { everywhere: lexer.word(ALL) },
        Verb::Top => Command::Top { game: game(lexer), page: page(lexer)? },
        Verb::Stats if lexer.at_end() => Command::Stats(None),
        Verb::Stats => Command::Stats(Some(name(lexer)?)),
        Verb::History => Command::History { page: page(lexer)? },
        Verb::Replay => Command::Replay { id: lexer.hex(), page: page(lexer)? },
        Verb::Salt => Command::Salt(text(lexer)?),
        Verb::Rules => Command::Rules(game(lexer)),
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
        Verb::Json => {
            let asked = lexer.word(Verb::Text.spec().words);
            let narrated = asked && (!lexer.symbol('=') || lexer.on_or_off()?);
            Command::Json { narrated }
        }
        Verb::Text => Command::Text,
        Verb::Ping => Command::Ping,
        Verb::Quit => Command::Quit,
    })
}

fn game<G: GameWords>(lexer: &mut Lexer) -> Option<G> {
    lexer.choice(G::all().iter().map(|&game| (*game.name_words(), game)))
}

fn level(lexer: &mut Lexer) -> Level {
    lexer.choice(Level::ALL.map(|level| (level.words(), level))).unwrap_or_default()
}

fn room(lexer: &mut Lexer) -> Option<u32> {
    lexer.word(Words("room table", "房间", "房間"));
    lexer.symbol('#');
    let number = lexer.number()?;
    lexer.word(Words("", "号 号房 号房间", "號 號房 號房間"));
    Some(number)
}

fn page(lexer: &mut Lexer) -> Option<u32> {
    Some(lexer.number().unwrap_or(1)).filter(|&page| page > 0)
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

fn topic<G: GameWords>(lexer: &mut Lexer) -> Topic<G> {
    if lexer.word(ALL) {
        return Topic::All;
    }
    match lexer.choice(heads()) {
        Some(Head::Verb(verb)) => Topic::Command(verb),
        Some(Head::Game(game)) => Topic::Game(game),
        Some(Head::Move) | None => Topic::Here,
    }
}

fn settings(lexer: &mut Lexer) -> Option<Vec<Setting>> {
    let mut settings = Vec::new();
    while !lexer.at_end() {
        let key = lexer.letters();
        if key.is_empty() || !lexer.symbol('=') {
            return None;
        }
        settings.push(Setting { key, value: lexer.token()?.to_owned() });
    }
    Some(settings)
}

/// The command word that the line's first word is a slip away from.
pub fn nearest<G: GameWords>(line: &str) -> Option<&'static str> {
    let typed = Lexer::new(line).letters();
    let slips_allowed = match (typed.is_ascii(), typed.chars().count()) {
        (true, 3..=5) | (false, 2..=5) => 1,
        (true, 6..=12) => 2,
        _ => return None,
    };
    let moves = G::all().iter().flat_map(|game| game.move_words()).copied();
    let words = moves.chain(heads::<G>().map(|(words, _)| words));
    words
        .flat_map(Words::spellings)
        .map(|(word, _)| (strsim::osa_distance(&typed, word), word))
        .filter(|&(slips, word)| (1..=slips_allowed).contains(&slips) && word.len() > 1)
        .min_by_key(|&(slips, _)| slips)
        .map(|(_, word)| word)
}
