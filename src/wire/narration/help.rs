//! The menu, `help` and `rules`, made from the catalog of commands and the registry of games.

use super::lists::first_game;
use crate::command::{COMMANDS, GameWords, Place, Spec, Topic, Verb, Words};
use crate::engine::Listing;
use crate::games::{GameKind, Variant, VariantPage, table_options, tournament_options};
use crate::text::{Lang, Phrase, pad, tr, width};

pub fn menu(lang: Lang) -> String {
    let games = (1..).zip(GameKind::all()).map(|(number, game)| {
        (format!("{number} {}", game.name_words().get(lang)), game.about().pitch.get(lang))
    });
    let (games, game) = (columns(games), first_game(lang));
    tr!(
        lang,
        "Welcome to the Liar's Bar. What will it be?\n{games}\n\
         Type a name or number to open a table, or join to sit at someone else's.\n\
         On your own? play {game} finds company, and solo {game} seats house bots.\n\
         rules {game} explains the game.",
        "欢迎来到骗子酒吧，今晚想玩点什么？\n{games}\n\
         发送游戏名或编号创建房间，或发送“加入”坐到别人那桌。\n\
         一个人？“匹配 {game}”帮你找人，“单人 {game}”有电脑陪你玩。\n\
         “规则 {game}”查看玩法。",
        "歡迎來到騙子酒吧，今晚想玩點什麼？\n{games}\n\
         輸入遊戲名稱或編號建立房間，或輸入「加入」坐到別人那桌。\n\
         一個人？「匹配 {game}」幫你找人，「單人 {game}」有電腦陪你玩。\n\
         「規則 {game}」查看玩法。",
    )
}

pub fn help(
    topic: Topic<GameKind>,
    place: Place,
    is_host: bool,
    table: Option<&Listing>,
    lang: Lang,
) -> String {
    let game = table.map(|table| table.game);
    let variant_of = |game: GameKind| game.variant(&table.filter(|it| it.game == game)?.options);
    let moves = |game, lang| moves(game, variant_of(game), lang);
    let row = |spec: &Spec| (spec.usage(lang), spec.about.get(lang));
    match topic {
        Topic::Game(game) => rules(game, variant_of(game), lang),
        Topic::Move(first, words) => {
            let game = game.filter(|here| here.move_words().contains(&words)).unwrap_or(first);
            help_with_move(words, game, variant_of(game), lang)
        }
        Topic::All => columns(COMMANDS.iter().map(row)),
        Topic::Command(verb) => {
            let spec = verb.spec();
            let own = [&tournament_options::FORMAT, &tournament_options::GAMES]
                .into_iter()
                .filter(|_| verb == Verb::Tournament);
            let options = own.map(|option| (option.usage(), option.about.get(lang)));
            let related =
                [Verb::Enter, Verb::Start, Verb::Standings, Verb::Withdraw, Verb::CancelTournament];
            let related =
                related.into_iter().filter(|_| verb == Verb::Tournament).map(|it| row(it.spec()));
            let (usage, example) = (
                columns([row(spec)].into_iter().chain(options).chain(related)),
                spec.example(lang),
            );
            tr!(
                lang,
                "{usage}\nFor example: {example}",
                "{usage}\n例如：{example}",
                "{usage}\n例如：{example}"
            )
        }
        Topic::Here => {
            let moves = game
                .filter(|_| place == Place::Playing)
                .into_iter()
                .flat_map(|game| moves(game, lang));
            let featured = COMMANDS
                .iter()
                .filter(|spec| spec.featured.contains(&place) && (is_host || !spec.is_for_hosts));
            let mut rows = columns(moves.chain(featured.map(row)));
            if place == Place::Lobby {
                rows += Phrase(
                    "\nregister keeps your name and ratings. See also: top, stats, tournament",
                    "\n“注册”可以保留名字和积分；“排行榜”“战绩”查看成绩；人多可以办“比赛”。",
                    "\n「註冊」可以保留名字和積分；「排行榜」「戰績」查看成績；人多可以辦「比賽」。",
                )
                .get(lang);
            }
            tr!(
                lang,
                "Here you can type:\n{rows}\nhelp all lists every command; quit disconnects.",
                "现在可以发送：\n{rows}\n“帮助 全部”列出所有命令，quit 断开连接。",
                "現在可以輸入：\n{rows}\n「幫助 全部」列出所有指令，quit 中斷連線。",
            )
        }
    }
}

/// A variant's moves are shown together, since it may give a word another meaning.
fn help_with_move(words: Words, game: GameKind, played: Option<&Variant>, lang: Lang) -> String {
    let is_word = |word: &str| word.eq_ignore_ascii_case(words.get(Lang::En));
    let row_in = |variant| {
        moves(game, variant, Lang::En).position(|(typed, _)| typed.split(' ').any(is_word))
    };
    if let (None, Some(at)) = (played, row_in(None)) {
        return columns(moves(game, None, lang).nth(at));
    }
    let with_word = game.about().variants.iter().find(|&it| row_in(Some(it)).is_some());
    columns(moves(game, played.or(with_word), lang))
}

pub fn rules(game: GameKind, variant: Option<&Variant>, lang: Lang) -> String {
    let about = game.about();
    let title = variant.map_or(about.title, |variant| variant.title).get(lang);
    let name =
        variant.map_or(game.name_words(), |variant| &variant.name).get(lang).replace('_', " ");
    let mut options = table_options::for_table(game);
    options.retain(|spec| {
        table_options::matters(spec, game) && variant.is_none_or(|it| it.setting.0 != spec.name())
    });
    let rules = match variant.map(|variant| &variant.page) {
        None => about.rules.get(lang).to_owned(),
        Some(VariantPage::Addition(more)) => {
            format!("{}\n{}", about.rules.get(lang), more.get(lang))
        }
        Some(VariantPage::Own { rules, ignored_option, .. }) => {
            options.retain(|spec| spec.name() != *ignored_option);
            rules.get(lang).to_owned()
        }
    };
    let moves = columns(moves(game, variant, lang));
    let example = format!("{name} {}", options[0].example());
    let options = columns(options.iter().map(|spec| (spec.usage(), spec.about.get(lang))))
        + &characters(game, lang);
    tr!(
        lang,
        "-- {title} --\n{rules}\nMoves:\n{moves}\nOptions, as in {example}:\n{options}",
        "-- {title} --\n{rules}\n怎么操作：\n{moves}\n房间选项，比如“{example}”：\n{options}",
        "-- {title} --\n{rules}\n怎麼操作：\n{moves}\n房間選項，例如「{example}」：\n{options}",
    )
}

/// Five to a line, after a line end. Empty for a game that has none.
fn characters(game: GameKind, lang: Lang) -> String {
    let names: Vec<_> = (1..)
        .zip(game.about().characters)
        .map(|(number, name)| format!("{number} {}", name.get(lang)))
        .collect();
    if names.is_empty() {
        return String::new();
    }
    let rows: String = names.chunks(5).map(|row| format!("\n  {}", row.join("  "))).collect();
    tr!(lang, "\nCharacters:{rows}", "\n角色：{rows}", "\n角色：{rows}")
}

fn moves(
    game: GameKind,
    variant: Option<&Variant>,
    lang: Lang,
) -> impl Iterator<Item = (String, &'static str)> + use<> {
    let moves = match variant.map(|variant| &variant.page) {
        Some(VariantPage::Own { moves, .. }) => moves,
        _ => game.about().moves,
    };
    moves.iter().map(move |(typed, about)| (typed.get(lang).to_owned(), about.get(lang)))
}

fn columns(rows: impl IntoIterator<Item = (String, &'static str)>) -> String {
    let rows: Vec<_> = rows.into_iter().collect();
    let widest = rows.iter().map(|(left, _)| width(left)).max().unwrap_or(0);
    let lines: Vec<_> =
        rows.iter().map(|(left, right)| format!("  {}  {right}", pad(left, widest))).collect();
    lines.join("\n")
}
