//! Commands that are said as a phrase, with no command word at its head.

use super::heads::topic;
use super::settings::settings;
use super::{Bots, Command, GameWords, Level, Lexer, Topic, Verb, Words};
use crate::text::Lang;

const GET: Words =
    Words("add open a an another", "来 再来 来玩 玩 玩玩 打 开 加 再加 添加 叫", "來 再來 來玩 開");
const TABLE: Words = Words("table room game mode", "房间 房 间 桌 局 游戏 模式", "房間 間 遊戲");
const BOTS: Words = Words("bots house_bot house_bots", "电脑玩家 人机", "電腦玩家 人機");
const FILL: Words = Words("fill fill_up fill_with", "补满 加满 填满 坐满", "補滿 加滿 填滿 坐滿");
const MY_NAME_IS: Words = Words("my_name_is call_me", "我叫 叫我 我的名字是 我的名字叫", "");
/// These make it a sentence, as in 我叫你别开 and 我叫什么.
const NO_NAME: Words = Words("later back maybe", "你 他 她 大家 什么 啥", "妳 什麼");
const CHANGE: Words = Words("change change_to make_it", "改 改成 改为 换成", "改為 換成");
const AGAINST: Words = Words("with against vs", "跟 和 与 找", "與");
const WHAT_IS: Words = Words(
    "what_is what\"s what_does",
    "什么是 是什么 怎么用 什么意思",
    "什麼是 是什麼 怎麼用 什麼意思",
);

/// Each with the language that it is in.
pub fn phrase<G: GameWords>(line: Lexer) -> Option<(Verb, Command<G>, Lang)> {
    let readers = [
        table_for_a_game,
        house_bots,
        game_against_bots,
        question,
        introduction,
        whisper,
        change,
        handover,
    ];
    readers.into_iter().find_map(|read| {
        let mut lexer = line;
        read(&mut lexer).filter(|_| lexer.at_end())
    })
}

/// A game's name, with any word for a table of it: `骰子模式`, `a dice table`.
pub fn game<G: GameWords>(lexer: &mut Lexer) -> Option<(G, Lang)> {
    lexer.attempt(|lexer| {
        lexer.word(Words("a an", "", ""));
        lexer.attempt(|lexer| lexer.count().filter(|&count| count == 1));
        lexer.word(TABLE);
        lexer.word(Words("of for", "", ""));
        let named = lexer.longest(G::all().iter().map(|&game| (*game.name_words(), game)))?;
        lexer.word(TABLE);
        Some(named)
    })
}

pub fn level(lexer: &mut Lexer) -> Option<Level> {
    let level = lexer.choice(Level::ALL.map(|level| (level.words(), level)))?;
    lexer.word(Words("mode", "的 模式 难度", "難度"));
    Some(level)
}

/// `来一局骰子`, or the game before its verb: `骰子怎么玩`, `dice solo hard`.
fn table_for_a_game<G: GameWords>(lexer: &mut Lexer) -> Option<(Verb, Command<G>, Lang)> {
    lexer.word(GET);
    let (game, lang) = game(lexer)?;
    lexer.word(Words("", "的", ""));
    let verbs = [Verb::Rules, Verb::Help, Verb::Top, Verb::Play, Verb::Solo];
    let (verb, command) = match lexer.choice(verbs.map(|verb| (verb.spec().words, verb))) {
        Some(Verb::Rules | Verb::Help) => {
            (Verb::Rules, Command::Rules { game: Some(game), settings: Vec::new() })
        }
        Some(Verb::Top) => (Verb::Top, Command::Top { game: Some(game), page: 1 }),
        Some(Verb::Play) => (Verb::Play, Command::Play { game, settings: settings::<G>(lexer)? }),
        Some(_) => {
            let level = level(lexer).unwrap_or_default();
            (Verb::Solo, Command::Solo { game, level, settings: settings::<G>(lexer)? })
        }
        None => (Verb::Create, Command::Open { game, settings: settings::<G>(lexer)? }),
    };
    Some((verb, command, lang))
}

/// `加两个困难电脑`, `add 2 bots`, `补满`.
fn house_bots<G>(lexer: &mut Lexer) -> Option<(Verb, Command<G>, Lang)> {
    if let Some(((), lang)) = lexer.longest([(FILL, ())]) {
        let level = level(lexer).unwrap_or_default();
        bot_word(lexer);
        return Some((Verb::Bot, Command::Bot(level, Bots::Fill), lang));
    }
    lexer.word(GET);
    lexer.word(Words("a an another", "", ""));
    let count = lexer.count().or_else(|| lexer.number()).unwrap_or(1);
    let level_before = level(lexer);
    let lang = bot_word(lexer)?;
    let level = level_before.or_else(|| level(lexer)).unwrap_or_default();
    (count > 0).then_some((Verb::Bot, Command::Bot(level, Bots::Count(count)), lang))
}

fn bot_word(lexer: &mut Lexer) -> Option<Lang> {
    lexer.longest([(Verb::Bot.spec().words, ()), (BOTS, ())]).map(|((), lang)| lang)
}

/// `跟电脑玩骰子`, `play dice against hard bots`.
fn game_against_bots<G: GameWords>(lexer: &mut Lexer) -> Option<(Verb, Command<G>, Lang)> {
    let play = Words("play", "玩 打 来", "來");
    lexer.word(play);
    let game_before = game(lexer);
    let level = lexer.word(AGAINST).then(|| level(lexer).unwrap_or_default())?;
    bot_word(lexer)?;
    lexer.word(play);
    let (game, lang) = game_before.or_else(|| game(lexer))?;
    Some((Verb::Solo, Command::Solo { game, level, settings: settings::<G>(lexer)? }, lang))
}

/// `攻击是什么`, `what is attack`.
fn question<G: GameWords>(lexer: &mut Lexer) -> Option<(Verb, Command<G>, Lang)> {
    let asked_before = lexer.longest([(WHAT_IS, ())]);
    let topic = topic(lexer);
    let ((), lang) = asked_before.or_else(|| lexer.longest([(WHAT_IS, ())]))?;
    lexer.word(Words("do mean", "", ""));
    (!matches!(topic, Topic::Here)).then_some((Verb::Help, Command::Help(topic), lang))
}

fn introduction<G>(lexer: &mut Lexer) -> Option<(Verb, Command<G>, Lang)> {
    let ((), lang) = lexer.longest([(MY_NAME_IS, ())])?;
    if lexer.word(NO_NAME) || lexer.is_question() || lexer.clone().count().is_some() {
        return None;
    }
    let name = lexer.token()?.trim_end_matches(['。', '！', '!', '.']);
    Some((Verb::Name, Command::Name(name.to_owned()), lang))
}

/// `改成扑克`, `改成6人`.
fn change<G: GameWords>(lexer: &mut Lexer) -> Option<(Verb, Command<G>, Lang)> {
    let ((), lang) = lexer.longest([(CHANGE, ())])?;
    match (game(lexer), settings::<G>(lexer)?) {
        (Some((game, _)), settings) => {
            Some((Verb::Switch, Command::Switch { game, settings }, lang))
        }
        (None, settings) if settings.is_empty() => None,
        (None, settings) => Some((Verb::Set, Command::Set(settings), lang)),
    }
}

/// `make bob host`.
fn handover<G>(lexer: &mut Lexer) -> Option<(Verb, Command<G>, Lang)> {
    lexer.word(Words("make", "", "")).then(|| lexer.symbol('@'))?;
    let name = lexer.token()?.to_owned();
    lexer.word(Words("host the_host", "", "")).then_some((
        Verb::Host,
        Command::Host(name),
        Lang::En,
    ))
}

/// `@NAME TEXT`. A number there is a prompt's id.
fn whisper<G>(lexer: &mut Lexer) -> Option<(Verb, Command<G>, Lang)> {
    let to = lexer.symbol('@').then(|| lexer.token())??;
    let text = lexer.rest();
    let lang = if text.is_ascii() { Lang::En } else { Lang::Zh };
    let is_whole = !text.is_empty() && !to.chars().all(|c| c.is_ascii_digit());
    is_whole.then(|| (Verb::Tell, Command::Tell { to: to.to_owned(), text: text.to_owned() }, lang))
}
