//! Ratings, the leaderboard and a player's history.

use super::lists::{first_game, next_page, program_mark};
use crate::command::{GameWords, Verb};
use crate::engine::{NewRating, Page, Played, Ranked, Score, WhyUnrated};
use crate::games::GameKind;
use crate::limits::{GAMES_TO_BE_ESTABLISHED, RATED_GAMES_A_DAY, RIVALS_TO_BE_ESTABLISHED};
use crate::text::untrusted::Name;
use crate::text::{Lang, Phrase, pad, tr};

const HOW_TO_BE_RATED: Phrase = Phrase(
    "A game is rated when all its players have accounts and no option is changed.\nWith rated=on you may change its pace and seats.",
    "同桌都是注册玩家、又没改房间选项的对局，才计积分。\n加上“计分”选项，改了节奏和人数也算。",
    "同桌都是註冊玩家、又沒改房間選項的對局，才計積分。\n加上「計分」選項，改了節奏和人數也算。",
);

pub fn unrated(why: WhyUnrated, lang: Lang) -> String {
    match why {
        WhyUnrated::Players => tr!(
            lang,
            "This game is not rated: that takes an account in every seat.",
            "本局不计积分：每个座位都得是注册玩家。",
            "這一局不計積分：每個座位都得是註冊玩家。"
        ),
        WhyUnrated::Options => tr!(
            lang,
            "This game is not rated: its options change more than its pace and seats.",
            "本局不计积分：改动的不只是节奏和人数。",
            "這一局不計積分：改動的不只是節奏和人數。"
        ),
        WhyUnrated::DailyLimit => tr!(
            lang,
            "This game is not rated: the same players get {RATED_GAMES_A_DAY} rated games a day.",
            "本局不计积分：同一桌人每天最多计{RATED_GAMES_A_DAY}局。",
            "這一局不計積分：同一桌人每天最多計{RATED_GAMES_A_DAY}局。"
        ),
    }
}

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
        let Score { unrated, unrated_won: won, .. } = score;
        let rated = (score.played > 0).then(|| rating(score, lang));
        let others = (unrated > 0).then(|| {
            tr!(
                lang,
                "won {won} of {unrated} unrated",
                "不计分{unrated}局{won}胜",
                "不計分{unrated}局{won}勝"
            )
        });
        let all = match lang.list(rated.into_iter().chain(others)) {
            none if none.is_empty() => tr!(lang, "not played yet", "还没玩过", "還沒玩過"),
            all => all,
        };
        format!("  {}{all}", pad(game.about().title.get(lang), 14))
    };
    let mut lines = vec![tr!(lang, "@{name}'s record:", "@{name}的战绩：", "@{name}的戰績：")];
    lines.extend(games.iter().map(row));
    lines.extend(provisional_note(games.iter().map(|(_, score)| score), lang));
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
    let row = |Ranked { rank, name, bot, score }: &Ranked| {
        format!(
            "{rank:>4}  {} {}{}",
            pad(&format!("@{name}"), 17),
            rating(*score, lang),
            program_mark(*bot, lang)
        )
    };
    let command = format!("{} {}", Verb::Top.word(lang), game.name_words().get(lang));
    let mut lines = vec![tr!(lang, "The best at {title}:", "{title}排行榜：", "{title}排行榜：")];
    lines.extend(page.rows.iter().map(row));
    lines.push(tr!(
        lang,
        "The order is by rating less three times the ±, which shrinks with play.",
        "名次按积分减去三倍误差（±）排，打得越多误差越小。",
        "名次按積分減去三倍誤差（±）排，打得越多誤差越小。"
    ));
    lines.extend(provisional_note(page.rows.iter().map(|row| &row.score), lang));
    lines.extend(next_page(page.page, page.pages, &command, lang));
    lines.join("\n")
}

pub fn leaders(games: &[(GameKind, Vec<Ranked>)], lang: Lang) -> String {
    let row = |(game, best): &(GameKind, Vec<Ranked>)| {
        let names = match lang.list(
            best.iter().map(|it| format!("@{} {}{}", it.name, it.score.rating, mark(it.score))),
        ) {
            none if none.is_empty() => tr!(lang, "nobody yet", "还没有人上榜", "還沒有人上榜"),
            names => names,
        };
        format!("  {}{names}", pad(game.about().title.get(lang), 14))
    };
    let more = Verb::Top.spec().example(lang);
    let mut lines = vec![tr!(lang, "The leaders:", "各游戏的高手：", "各遊戲的高手：")];
    lines.extend(games.iter().map(row));
    lines.extend(provisional_note(
        games.iter().flat_map(|(_, best)| best).map(|it| &it.score),
        lang,
    ));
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

fn rating(score: Score, lang: Lang) -> String {
    let (Score { played, won, rating, deviation, .. }, mark) = (score, mark(score));
    tr!(
        lang,
        "rating {rating}{mark} ±{deviation}, won {won} of {played}",
        "{rating}{mark}分（±{deviation}），{played}局{won}胜",
        "{rating}{mark}分（±{deviation}），{played}局{won}勝"
    )
}

fn mark(score: Score) -> &'static str {
    if score.provisional { "?" } else { "" }
}

fn provisional_note<'a>(mut scores: impl Iterator<Item = &'a Score>, lang: Lang) -> Option<String> {
    let (games, rivals) = (GAMES_TO_BE_ESTABLISHED, RIVALS_TO_BE_ESTABLISHED);
    scores.any(|score| score.provisional && score.played > 0).then(|| tr!(lang,
  "A ? marks a provisional rating, until {games} games against {rivals} different accounts.",
  "带 ? 的是暂定积分：打满{games}局、遇到{rivals}个不同的对手才转正。",
  "帶 ? 的是暫定積分：打滿{games}局、遇到{rivals}個不同的對手才轉正。"))
}
