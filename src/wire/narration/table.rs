//! What happens at a table, whatever its game.

use super::seating::{next_step, options, players};
use super::{company, lobby, records};
use crate::command::GameWords;
use crate::engine::{LeaveReason, Listing, Notice, Outcome, Prompt, State, TableUpdate, TableView};
use crate::games::{Reader, Seat, SeatView};
use crate::text::untrusted::Name;
use crate::text::{Lang, Phrase, Tint, Voice, tr};

/// As many as a game's id has, which they become.
const FINGERPRINT_DIGITS: usize = 12;

pub fn reader(table_view: &TableView, voice: Voice) -> Reader<'_> {
    Reader {
        voice,
        occupants: &table_view.info.occupants,
        characters: table_view.info.listing.game.about().characters,
        you: table_view.you,
    }
}

pub fn update(update: &TableUpdate, table_view: &TableView, voice: Voice) -> String {
    let reader = reader(table_view, voice);
    match update {
        TableUpdate::Info | TableUpdate::PromptClosed | TableUpdate::View(_) => String::new(),
        TableUpdate::Position(seat_view) => position(table_view, seat_view.as_deref(), &reader),
        TableUpdate::Notice(happened) => notice(happened, table_view, &reader),
        TableUpdate::Event(event) => event.narrate(&reader),
        TableUpdate::Prompt(prompt) => ask(prompt, &reader),
        TableUpdate::Over(outcome) => over(outcome, table_view, &reader),
    }
}

pub fn entered(table_view: &TableView, voice: Voice) -> String {
    let (lang, info) = (voice.lang, &table_view.info);
    let number = info.listing.number;
    let Some(seat) = table_view.you.first() else {
        return tr!(
            lang,
            "You are watching table {number}. Type leave to stop.",
            "你正在旁观{number}号房间，发送“退出”离开。",
            "你正在旁觀{number}號房間，輸入「退出」離開。"
        );
    };
    let name = reader(table_view, voice).name(seat);
    let mut lines = vec![tr!(
        lang,
        "You sit at table {number} as {name}.",
        "你是{name}，已坐进{number}号房间。",
        "你是{name}，已坐進{number}號房間。"
    )];
    lines.extend(options(table_view, lang));
    let about = info.listing.game.about();
    let is_bounded = about.options.iter().any(|spec| {
        about.bounded.iter().any(|&(key, _)| key == spec.name())
            && info.listing.options.given(spec).is_some()
    });
    if let Some(note) = about.unbounded_note
        && info.host == Some(seat)
        && !is_bounded
    {
        lines.push(note.get(lang).to_owned());
    }
    lines.join("\n")
}

pub fn look(
    table_view: &TableView,
    seat_view: Option<&dyn SeatView>,
    prompt: Option<&Prompt>,
    spectators: usize,
    voice: Voice,
) -> String {
    let (lang, reader) = (voice.lang, reader(table_view, voice));
    let table = lobby::table(&table_view.info.listing, lang);
    let mut lines = vec![match spectators {
        0 => table,
        n => tr!(lang, "{table}, {n} watching", "{table}，{n}人旁观", "{table}，{n}人旁觀"),
    }];
    lines.extend(options(table_view, lang));
    if seat_view.is_none() {
        lines.push(fingerprint(table_view, lang));
        for (occupant, salt) in table_view.info.occupants.iter().zip(&table_view.info.salts) {
            lines.extend(salt.as_ref().map(|salt| self::salt(&occupant.name, salt, lang)));
        }
    }
    lines.push(position(table_view, seat_view, &reader));
    lines.extend(prompt.map(|prompt| ask(prompt, &reader)));
    lines.join("\n")
}

fn position(table_view: &TableView, seat_view: Option<&dyn SeatView>, reader: &Reader) -> String {
    match seat_view {
        Some(seat_view) => seat_view.describe(reader),
        None => format!("{}\n{}", players(table_view, reader), next_step(table_view, reader)),
    }
}

fn ask(prompt: &Prompt, reader: &Reader) -> String {
    if !prompt.between_rounds {
        return prompt.seat_view.ask(reader);
    }
    let seconds = prompt.seconds.unwrap_or(0);
    tr!(
        reader.lang(),
        "Type continue for the next round, or it starts in {seconds}s.",
        "发送“继续”进入下一轮，{seconds}秒后自动开始。",
        "輸入「繼續」進入下一輪，{seconds}秒後自動開始。",
    )
}

fn notice(notice: &Notice, table_view: &TableView, reader: &Reader) -> String {
    let lang = reader.lang();
    let table = lobby::table(&table_view.info.listing, lang);
    let name = |seat: &Seat| reader.name(*seat);
    let with_players = |head: String| format!("{head}\n{}", position(table_view, None, reader));
    match notice {
        Notice::Opened { seat, .. } => {
            let (name, next) = (name(seat), next_step(table_view, reader));
            tr!(
                lang,
                "{name} opened {table}.\n{next}",
                "{name}创建了{table}。\n{next}",
                "{name}建立了{table}。\n{next}"
            )
        }
        Notice::Joined { seat, .. } => {
            let name = name(seat);
            with_players(tr!(
                lang,
                "{name} joined {table}.",
                "{name}加入了{table}。",
                "{name}加入了{table}。"
            ))
        }
        Notice::Departed { name, reason } => {
            let how = match reason {
                LeaveReason::Kicked => Phrase("was sent away from", "被请出了", "被請出了"),
                LeaveReason::Dropped => {
                    Phrase("lost the connection to", "掉线，离开了", "斷線，離開了")
                }
                _ => Phrase("left", "离开了", "離開了"),
            };
            let how = how.get(lang);
            let head = tr!(
                lang,
                "@{name} {how} {table}.",
                "@{name}{how}{table}。",
                "@{name}{how}{table}。"
            );
            match table_view.info.listing.state {
                State::Waiting => with_players(head),
                State::Playing => head,
            }
        }
        Notice::Host { seat, .. } => {
            let name = name(seat);
            tr!(lang, "{name} is now the host.", "{name}成为新房主。", "{name}成為新房主。")
        }
        Notice::Renamed { from, name, .. } => {
            tr!(lang, "@{from} is now @{name}.", "@{from}改名为@{name}。", "@{from}改名為@{name}。")
        }
        Notice::Starting { seconds } if table_view.info.listing.quick => tr!(
            lang,
            "In {seconds}s house bots take any free seats, and the game starts.",
            "{seconds}秒后开局，到时空位由电脑补上。",
            "{seconds}秒後開局，到時空位由電腦補上。"
        ),
        Notice::Starting { seconds } => tr!(
            lang,
            "The table is full, so the game starts in {seconds}s.",
            "人数已满，{seconds}秒后自动开始。",
            "人數已滿，{seconds}秒後自動開始。",
        ),
        &Notice::Held { seat, seconds } => company::held(seat, seconds, reader),
        Notice::Ready { seat } => {
            let name = name(seat);
            tr!(lang, "{name} is ready.", "{name}准备好了。", "{name}準備好了。")
        }
        &Notice::StartAsked { seat, seconds } => company::start_asked(seat, seconds, reader),
        &Notice::Nudged { seat, by } => company::nudged(seat, by, reader),
        Notice::Muted { name, on } => company::muted(name, *on, lang),
        Notice::Queued { name, place } => company::queued(name, *place, lang),
        Notice::Unseated { name } => company::unseated(name, lang),
        &Notice::Closing { seconds } => {
            company::closing(table_view.info.listing.number, seconds, lang)
        }
        Notice::Changed { .. } => {
            let head = tr!(lang, "This is now {table}.", "现在是{table}。", "現在是{table}。");
            let options = options(table_view, lang)
                .unwrap_or_else(|| tr!(lang, "Options: the usual", "选项：默认", "選項：預設"));
            with_players(format!("{head}\n{options}"))
        }
        Notice::Started => {
            let Listing { game, options, .. } = &*table_view.info.listing;
            let (title, players) = (game.title(options).get(lang), players(table_view, reader));
            let word = game.name_words().get(lang);
            let players = match table_view.info.rated {
                true => tr!(
                    lang,
                    "{players}\nThis game is rated.",
                    "{players}\n本局计积分。",
                    "{players}\n這一局計積分。"
                ),
                false => players,
            };
            tr!(
                lang,
                "\n{title} begins! New to it? Type rules {word}\n{players}",
                "\n{title}开局！不熟悉玩法可以发送“规则”。\n{players}",
                "\n{title}開局！不熟悉玩法可以輸入「規則」。\n{players}",
            )
        }
        Notice::Lent { seats } => {
            let host =
                table_view.info.listing.host.as_ref().map(ToString::to_string).unwrap_or_default();
            let characters = lang.list(seats.iter().map(|&seat| reader.character(seat)));
            tr!(
                lang,
                "@{host} also plays {characters}.",
                "{characters}也由@{host}操作。",
                "{characters}也由@{host}操作。"
            )
        }
        Notice::Intermission { seconds } => {
            let host = table_view.info.host.as_ref().map(name).unwrap_or_default();
            tr!(
                lang,
                "The next round starts when {host} types continue, or in {seconds}s.",
                "等房主{host}发送“继续”，最多{seconds}秒。",
                "等房主{host}輸入「繼續」，最多{seconds}秒。",
            )
        }
        &Notice::Unrated { reason } => records::unrated(reason, lang),
        Notice::ClockWarning { seconds, forfeits: true, .. } => reader.paint(
            Tint::Yellow,
            tr!(
                lang,
                "{seconds}s left. Run out of time again, and you forfeit.",
                "还剩{seconds}秒，再超时就判负。",
                "還剩{seconds}秒，再逾時就判負。"
            ),
        ),
        Notice::ClockWarning { seconds, .. } => reader.paint(
            Tint::Yellow,
            tr!(
                lang,
                "{seconds}s left, then a bot moves for you.",
                "还剩{seconds}秒，超时由电脑代打。",
                "還剩{seconds}秒，逾時由電腦代打。"
            ),
        ),
        Notice::Timeout { seat, forfeits: true } => {
            let name = name(seat);
            tr!(
                lang,
                "{name} ran out of time twice in a row.",
                "{name}连续两次超时。",
                "{name}連續兩次逾時。"
            )
        }
        Notice::Timeout { seat, .. } => {
            let name = name(seat);
            tr!(
                lang,
                "{name} ran out of time, so a bot plays this turn.",
                "{name}超时了，这回合由电脑代打。",
                "{name}逾時了，這回合由電腦代打。"
            )
        }
        Notice::Auto { seat, on: true } if reader.you.contains(*seat) => tr!(
            lang,
            "A bot now plays for you. Make a move, or type auto off, to take over.",
            "已托管给电脑。自己出手或发送“托管 关”即可收回。",
            "已交給電腦代打。自己出手或輸入「託管 關」即可收回。",
        ),
        Notice::Auto { seat, on } => match (name(seat), on) {
            (name, true) => tr!(
                lang,
                "A bot now plays for {name}.",
                "{name}托管给了电脑。",
                "{name}交給電腦代打了。"
            ),
            (name, false) => tr!(
                lang,
                "{name} takes over from the bot.",
                "{name}取消了托管。",
                "{name}收回了代打。"
            ),
        },
        Notice::Disconnected { seat, seconds } => {
            let name = name(seat);
            tr!(
                lang,
                "{name} lost the connection. The seat is kept for {seconds}s.",
                "{name}掉线了，座位保留{seconds}秒。",
                "{name}斷線了，座位保留{seconds}秒。",
            )
        }
        Notice::Reconnected { seat } => {
            let name = name(seat);
            tr!(lang, "{name} is back.", "{name}回来了。", "{name}回來了。")
        }
        Notice::Paused => tr!(
            lang,
            "No player is connected, so the game is paused.",
            "玩家都掉线了，游戏暂停。",
            "玩家都斷線了，遊戲暫停。"
        ),
        &Notice::Forfeit { seat } => forfeit(seat, reader),
        Notice::Salted { seat, .. } if table_view.you.contains(*seat) => {
            let mixed = tr!(
                lang,
                "Your salt is mixed into the next deal.",
                "你的盐会掺进下一局的随机数。",
                "你的鹽會摻進下一局的亂數。"
            );
            format!("{mixed}\n{}", fingerprint(table_view, lang))
        }
        Notice::OnlyBotsLeft => tr!(
            lang,
            "Only house bots are left. Watch them, or type result to skip to the end.",
            "场上只剩电脑了。可以接着看，或发送“结果”直接看谁赢。",
            "場上只剩電腦了。可以繼續看，或輸入「結果」直接看誰贏。"
        ),
        Notice::Salted { seat, .. } => {
            let name = name(seat);
            tr!(
                lang,
                "{name} salts the next deal.",
                "{name}给下一局的随机数加了盐。",
                "{name}幫下一局的亂數加了鹽。"
            )
        }
        Notice::Waiting => next_step(table_view, reader),
    }
}

pub fn salt(name: &Name, salt: &str, lang: Lang) -> String {
    tr!(lang, "@{name}'s salt: {salt}", "@{name}加的盐：{salt}", "@{name}加的鹽：{salt}")
}

pub fn forfeit(seat: Seat, reader: &Reader) -> String {
    let name = reader.name(seat);
    tr!(reader.lang(), "{name} forfeits.", "{name}认输出局。", "{name}認輸出局。")
}

pub fn result(winner: Option<Seat>, reader: &Reader) -> String {
    let lang = reader.lang();
    match winner.map(|seat| reader.name(seat)) {
        Some(name) => tr!(
            lang,
            "Game over. {name} wins!",
            "游戏结束，恭喜{name}笑到最后！",
            "遊戲結束，恭喜{name}笑到最後！"
        ),
        None => {
            tr!(lang, "Game over, with no winner.", "游戏结束，没有赢家。", "遊戲結束，沒有贏家。")
        }
    }
}

fn over(outcome: &Outcome, table_view: &TableView, reader: &Reader) -> String {
    let (lang, result, id) = (reader.lang(), result(outcome.winner, reader), &outcome.id);
    let entry =
        |&seat: &Seat| format!("{} {}", reader.name(seat), table_view.info.wins[seat.index()]);
    let score = lang.list(outcome.ranking.iter().map(entry));
    let placing = |(place, &seat): (usize, &Seat)| format!("{place}. {}", reader.name(seat));
    let placings = lang.list((1..).zip(&outcome.ranking).map(placing));
    let result = match outcome.winner {
        Some(_) => tr!(
            lang,
            "{result}\nPlacings: {placings}",
            "{result}\n名次：{placings}",
            "{result}\n名次：{placings}"
        ),
        None => result,
    };
    let result = match table_view.info.listing.id.tournament() {
        Some(_) => result,
        None => tr!(
            lang,
            "{result}\nGames won: {score}",
            "{result}\n累计胜局：{score}",
            "{result}\n累計勝場：{score}"
        ),
    };
    tr!(
        lang,
        "\n{result}\nTo see it again with nothing hidden: replay {id}",
        "\n{result}\n发送“回放 {id}”可以明牌重看这一局。",
        "\n{result}\n輸入「回放 {id}」可以明牌重看這一局。"
    )
}

fn fingerprint(table_view: &TableView, lang: Lang) -> String {
    let short: String = table_view.info.commitment.chars().take(FINGERPRINT_DIGITS).collect();
    tr!(
        lang,
        "The next deal's fingerprint: {short} (type fingerprint for all of it)",
        "下一局的发牌指纹：{short}（发送“指纹”看完整的）",
        "下一局的發牌指紋：{short}（輸入「指紋」看完整的）"
    )
}

pub fn whole_fingerprint(commitment: &str, lang: Lang) -> String {
    tr!(
        lang,
        "The deal follows from a secret that is shown after the game. Its SHA-256 is\n{commitment}",
        "发牌由一个事先定好的密钥决定，打完才公开。它的 SHA-256 是：\n{commitment}",
        "發牌由一把事先定好的金鑰決定，打完才公開。它的 SHA-256 是：\n{commitment}"
    )
}
