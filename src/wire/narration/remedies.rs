//! The part of a refusal that says what would work instead.

use super::lists::first_game;
use crate::command::{Place, Verb};
use crate::engine::TableNumber;
use crate::games::{Accepts, GameKind, OptionSpec, table_options, tournament_options};
use crate::limits::NAME_CHARS;
use crate::text::untrusted::BadName;
use crate::text::{Lang, Phrase, Translated, tr};

pub fn unknown(
    nearest: Option<&str>,
    example: Option<&Translated>,
    can_be_said: bool,
    lang: Lang,
) -> String {
    let head = Phrase("That is not a command.", "没看懂。", "沒看懂。");
    let advice = match (nearest, example) {
        (Some(word), _) => {
            tr!(lang, "Did you mean {word}?", "你是想发“{word}”吗？", "你是想輸入「{word}」嗎？")
        }
        (None, Some(example)) => lang.suggest(example.get(lang)),
        (None, None) => tr!(
            lang,
            "Type help for a list.",
            "“帮助”列出了能用的命令。",
            "「幫助」列出了能用的指令。"
        ),
    };
    let chat = match can_be_said {
        true => Phrase(
            "Type say to send it as chat.",
            "如果是聊天，发送“说”就把它说出去。",
            "如果是聊天，輸入「說」就把它說出去。",
        ),
        false => Phrase(
            "To chat, begin with say.",
            "聊天请以“说”（say）开头。",
            "聊天請以「說」（say）開頭。",
        ),
    };
    // The line to try comes last, where nothing can be taken for part of it.
    lang.then(&lang.then(head.get(lang), chat.get(lang)), &advice)
}

pub fn entering(verb: Verb, number: TableNumber, locked: bool, lang: Lang) -> String {
    format!("{} {number}{}", verb.word(lang), place_for_password(locked, lang))
}

pub fn place_for_password(locked: bool, lang: Lang) -> &'static str {
    if locked { Phrase(" password=...", " 密码=……", " 密碼=……").get(lang) } else { "" }
}

pub fn usage(verb: Verb, lang: Lang) -> String {
    let usage = verb.spec().usage(lang);
    if verb.spec().sample.get(lang).is_empty() {
        return tr!(
            lang,
            "Type {usage} with nothing after it.",
            "“{usage}”后面不用加别的。",
            "「{usage}」後面不用加別的。"
        );
    }
    lang.then(
        &tr!(lang, "It goes: {usage}.", "格式是“{usage}”。", "格式是「{usage}」。"),
        &such_as(verb, lang),
    )
}

pub fn such_as(verb: Verb, lang: Lang) -> String {
    let example = verb.spec().example(lang);
    tr!(lang, "For example: {example}", "比如“{example}”。", "例如「{example}」。")
}

pub fn options_named(game: GameKind, keys: &[String]) -> impl Iterator<Item = &'static OptionSpec> {
    table_options::for_table(game)
        .into_iter()
        .chain([&tournament_options::FORMAT, &tournament_options::GAMES])
        .filter(|spec| keys.iter().any(|key| key == spec.name()))
}

pub fn bad_value(spec: &OptionSpec, lang: Lang) -> String {
    let (usage, about, example) = (spec.usage(), spec.about.get(lang), spec.example());
    tr!(
        lang,
        "That value does not fit {usage} ({about}). For example: {example}",
        "取值不对，应为 {usage}（{about}）。比如“{example}”。",
        "數值不對，應為 {usage}（{about}）。例如「{example}」。"
    )
}

pub fn bad_answer(spec: &OptionSpec, lang: Lang) -> String {
    match (spec.about.get(lang), &spec.accepts) {
        (_, Accepts::Number { min, max, .. }) => tr!(
            lang,
            "That is not a number from {min} to {max}.",
            "需要一个{min}到{max}之间的数。",
            "需要一個{min}到{max}之間的數字。"
        ),
        (wanted, _) => tr!(
            lang,
            "That will not do: it takes {wanted}.",
            "这样不行，需要{wanted}。",
            "這樣不行，需要{wanted}。"
        ),
    }
}

pub fn bad_name(bad: BadName, lang: Lang) -> String {
    match bad {
        BadName::TooLong => tr!(
            lang,
            "A name has {NAME_CHARS} characters at most.",
            "名字最多{NAME_CHARS}个字。",
            "名字最多{NAME_CHARS}個字。"
        ),
        BadName::Characters => tr!(
            lang,
            "A name is made of letters, digits and _ - .",
            "名字只能用文字、数字和 _ - . 这几个符号。",
            "名字只能用文字、數字和 _ - . 這幾個符號。",
        ),
        BadName::Reserved => tr!(
            lang,
            "That name is the house's.",
            "这个名字是酒馆留用的。",
            "這個名字是酒館保留的。"
        ),
    }
}

pub fn whereabouts(place: Place, lang: Lang) -> String {
    let game = first_game(lang);
    match place {
        Place::Lobby => tr!(
            lang,
            "You are in the lobby; try join, or solo {game}.",
            "你在大厅，可以“加入”或“单人 {game}”。",
            "你在大廳，可以「加入」或「單人 {game}」。",
        ),
        Place::Waiting => tr!(
            lang,
            "The table is waiting for its host to type start.",
            "房主发送“开始”即可开局。",
            "房主輸入「開始」即可開局。",
        ),
        Place::Playing => tr!(
            lang,
            "You are in a game; finish it, or type leave.",
            "你正在对局中，请先打完，或发送“退出”。",
            "你正在對局中，請先打完，或輸入「退出」。",
        ),
        Place::Watching => tr!(
            lang,
            "You are only watching; type queue for a seat.",
            "你在旁观。想玩的话，发送“排队”。",
            "你在旁觀。想玩的話，輸入「排隊」。",
        ),
    }
}
