//! Ratings, the leaderboard and a player's history.

use super::lobby::{first_game, next_page};
use crate::command::{GameWords, Verb};
use crate::engine::{NewRating, Page, Played, Ranked, Score};
use crate::games::GameKind;
use crate::text::untrusted::Name;
use crate::text::{Lang, Phrase, pad, tr};

const HOW_TO_BE_RATED: Phrase = Phrase(
    "A game is rated when all its players have accounts and no option is changed.",
    "同桌都是注册玩家、又没改房间选项的对局，才计积分。",
    "同桌都是註冊玩家、又沒改房間選項的對局，才計積分。",
);

pub fn new_rating(NewRating { game, rating, change }: NewRating, lang: Lang) -> String {
    let title = game.about().title.get(lang);
    tr!(
        lang,
        "Your {title} rating is now {rating} ({change:+}).",
        "你的{title}积分：{rating}（{change:+}）",
        "你的{title}積分：{rating}（{change:+}）",
    )
}

pub fn stats(name: &Name, registered: bool, games: &[(GameKind, Score)], lang: Lang) -> String {
    let row = |&(game, score): &(GameKind, Score)| {
        let unrated = score.unrated;
        let rated = (score.played > 0).then(|| standing(score, lang));
        let others = (unrated > 0).then(|| {
            tr!(lang, "{unrated} unrated", "{unrated}局（不计分）", "{unrated}局（不計分）")
        });
        let all = match lang.list(rated.into_iter().chain(others)) {
            none if none.is_empty() => tr!(lang, "not played yet", "还没玩过", "還沒玩過"),
            all => all,
        };
        format!("  {}{all}", pad(game.about().title.get(lang), 14))
    };
    let mut lines = vec![tr!(lang, "@{name}'s record:", "@{name}的战绩：", "@{name}的戰績：")];
    lines.extend(games.iter().map(row));
    if !registered {
        let register = Verb::Register.spec().usage(lang);
        lines.push(tr!(
            lang,
            "Guests have no ratings. For an account: {register}",
            "游客没有积分，发送“{register}”注册账号。",
            "訪客沒有積分，輸入「{register}」註冊帳號。",
        ));
    } else if games.iter().all(|(_, score)| score.played == 0) {
        lines.push(HOW_TO_BE_RATED.get(lang).to_owned());
    }
    lines.join("\n")
}

pub fn top(game: GameKind, page: &Page<Ranked>, lang: Lang) -> String {
    let title = game.about().title.get(lang);
    if page.rows.is_empty() {
        let none = tr!(
            lang,
            "Nobody is rated at {title} yet.",
            "{title}还没有人上榜。",
            "{title}還沒有人上榜。"
        );
        return format!("{none}\n{}", HOW_TO_BE_RATED.get(lang));
    }
    let row = |Ranked { rank, name, score }: &Ranked| {
        format!("{rank:>4}  {} {}", pad(&format!("@{name}"), 17), standing(*score, lang))
    };
    let command = format!("{} {}", Verb::Top.word(lang), game.name_words().get(lang));
    let mut lines = vec![tr!(lang, "The best at {title}:", "{title}排行榜：", "{title}排行榜：")];
    lines.extend(page.rows.iter().map(row));
    lines.extend(next_page(page.page, page.pages, &command, lang));
    lines.join("\n")
}

pub fn leaders(games: &[(GameKind, Vec<Ranked>)], lang: Lang) -> String {
    let row = |(game, best): &(GameKind, Vec<Ranked>)| {
        let names =
            match lang.list(best.iter().map(|it| format!("@{} {}", it.name, it.score.rating))) {
                none if none.is_empty() => tr!(lang, "nobody yet", "还没有人上榜", "還沒有人上榜"),
                names => names,
            };
        format!("  {}{names}", pad(game.about().title.get(lang), 14))
    };
    let more = Verb::Top.spec().example(lang);
    let mut lines = vec![tr!(lang, "The leaders:", "各游戏的高手：", "各遊戲的高手：")];
    lines.extend(games.iter().map(row));
    lines.push(tr!(
        lang,
        "For a whole list: {more}",
        "发送“{more}”看完整的排行。",
        "輸入「{more}」看完整的排行。"
    ));
    lines.join("\n")
}

pub fn history(page: &Page<Played>, lang: Lang) -> String {
    let Some(latest) = page.rows.first() else {
        let game = first_game(lang);
        return tr!(
            lang,
            "You have no finished games. Type solo {game} to play one.",
            "你还没有打完的对局。发送“单人 {game}”来一局吧。",
            "你還沒有打完的對局。輸入「單人 {game}」來一局吧。",
        );
    };
    let row = |Played { game, seat }: &Played| {
        let record = &game.record;
        let place = 1 + record.ranking.iter().take_while(|&other| other != seat).count();
        let result = match (record.winner, record.seats.len()) {
            (None, _) => tr!(lang, "no winner", "没有赢家", "沒有贏家"),
            (_, of) if place == 1 => tr!(lang, "won, of {of}", "{of}人中获胜", "{of}人中獲勝"),
            (_, of) => tr!(lang, "place {place} of {of}", "{of}人中第{place}", "{of}人中第{place}"),
        };
        let rated = record.rated.then(|| tr!(lang, "rated", "计分", "計分"));
        let title = pad(record.game.title(&record.options).get(lang), 14);
        let result = lang.list([result].into_iter().chain(rated));
        format!("  {}  {}  {title}{result}", record.id, date(game.ended_at))
    };
    let (total, id) = (page.total, &latest.game.record.id);
    let mut lines = vec![tr!(
        lang,
        "Your finished games: {total}",
        "你打完了{total}局：",
        "你打完了{total}局："
    )];
    lines.extend(page.rows.iter().map(row));
    lines.extend(next_page(page.page, page.pages, Verb::History.word(lang), lang));
    lines.push(tr!(
        lang,
        "Type replay {id} to read one again.",
        "发送“回放 {id}”重看一局。",
        "輸入「回放 {id}」重看一局。",
    ));
    lines.join("\n")
}

pub fn date(unix_seconds: i64) -> String {
    let at = jiff::Timestamp::from_second(unix_seconds).unwrap_or_default();
    at.strftime("%Y-%m-%d %H:%M UTC").to_string()
}

fn standing(Score { played, won, rating, .. }: Score, lang: Lang) -> String {
    tr!(
        lang,
        "rating {rating}, won {won} of {played}",
        "{rating}分，{played}局{won}胜",
        "{rating}分，{played}局{won}勝",
    )
}
