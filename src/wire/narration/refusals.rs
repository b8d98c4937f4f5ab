//! Refusals: the reason, then something that would work. What was typed is never repeated.

use super::lists::first_game;
use super::remedies::{
    bad_answer, bad_name, bad_value, entering, options_named, such_as, unknown, usage, whereabouts,
};
use super::tournament;
use crate::command::{Place, Verb};
use crate::engine::Refusal;
use crate::limits::{
    CHAT_CHARS, IGNORED_PLAYERS, LEAST_PASSWORD_CHARS, LINE_BYTES, PASSWORD_CHARS, SALT_CHARS,
};
use crate::text::{Lang, Phrase, tr};

pub fn refuse(refusal: &Refusal, lang: Lang) -> String {
    let game = first_game(lang);
    match refusal {
        Refusal::LineTooLong => tr!(
            lang,
            "That line was over {LINE_BYTES} bytes, and was ignored.",
            "这一行超过了{LINE_BYTES}字节，已忽略。",
            "這一行超過了{LINE_BYTES}位元組，已忽略。",
        ),
        // Partly in ASCII in every language, since the reader may not be able to read the rest.
        Refusal::Undecodable(charset) => {
            let name = charset.name();
            tr!(
                lang,
                "That was not valid {name}. Type it again, or set: charset utf8|gbk|big5",
                "这一行不是有效的 {name}，请重新输入，或设置 charset utf8|gbk|big5",
                "這一行不是有效的 {name}，請重新輸入，或設定 charset utf8|gbk|big5",
            )
        }
        Refusal::ChatTooFast => tr!(
            lang,
            "Too much talk at once. Try again in a moment.",
            "消息太多了，请稍等一下再发。",
            "訊息太多了，請稍等一下再傳。"
        ),
        Refusal::TooManyTables => tr!(
            lang,
            "There is no room for another table. Type join, or try again later.",
            "房间数已到上限。可以“加入”别人的，或稍后再试。",
            "房間數已達上限。可以「加入」別人的，或稍後再試。",
        ),
        Refusal::TooManyTablesFromAddress => tr!(
            lang,
            "Your address has too many tables open. Type join, or finish one first.",
            "你这个地址开的房间太多了。可以“加入”别人的，或先结束一局。",
            "你這個位址開的房間太多了。可以「加入」別人的，或先結束一局。",
        ),
        Refusal::DiskIsLow => tr!(
            lang,
            "The server's disk is nearly full, so no new game can begin. Try again later.",
            "服务器的磁盘快满了，暂时不能开新局，请稍后再试。",
            "伺服器的磁碟快滿了，暫時不能開新局，請稍後再試。",
        ),
        Refusal::Unknown { nearest, example, can_be_said } => {
            unknown(nearest.as_deref(), example.as_ref(), *can_be_said, lang)
        }
        Refusal::BadArgument(verb) => usage(*verb, lang),
        Refusal::UnknownOption { game, valid } => {
            let valid = lang.list(options_named(*game, valid).map(|spec| spec.usage()));
            tr!(
                lang,
                "No such option here. These work: {valid}",
                "这里没有这个选项。可用的有：{valid}",
                "這裡沒有這個選項。可用的有：{valid}"
            )
        }
        Refusal::BadOptionValue { game, key } => options_named(*game, std::slice::from_ref(key))
            .map(|spec| bad_value(spec, lang))
            .collect(),
        &Refusal::BadAnswer { game, question } => {
            bad_answer(game.about().questions[question].0, lang)
        }
        Refusal::BadName(bad) => lang.then(&bad_name(*bad, lang), &such_as(Verb::Name, lang)),
        Refusal::MalformedMove(why) => why.get(lang).to_owned(),
        Refusal::OnlyMovesTakeIds => tr!(
            lang,
            "Only a move can follow @ID. Send the command without it.",
            "@ID 后面只能跟游戏操作，请去掉它再发。",
            "@ID 後面只能接遊戲操作，請拿掉後再輸入。",
        ),
        Refusal::ChatTooLong => tr!(
            lang,
            "Chat holds {CHAT_CHARS} characters at most. Say it in parts.",
            "一条消息最多{CHAT_CHARS}个字，请分开发。",
            "一則訊息最多{CHAT_CHARS}個字，請分開傳。",
        ),
        Refusal::NotHere(Verb::Salt, _) => tr!(
            lang,
            "A salt proves something only once the secret is fixed. Sit at a waiting table first.",
            "密钥定下之后加盐才有意义。请先坐进一个还没开局的房间。",
            "金鑰定下之後加鹽才有意義。請先坐進一個還沒開局的房間。"
        ),
        Refusal::NotHere(Verb::Invite, Place::Lobby) => tr!(
            lang,
            "Open a table first, as with dice, and then invite them.",
            "请先开个房间（比如发送“骰子”），再邀请。",
            "請先開個房間（例如輸入「骰子」），再邀請。"
        ),
        Refusal::NotHere(verb, place) => {
            let word = verb.word(lang);
            let head = tr!(
                lang,
                "You cannot use {word} now.",
                "现在不能“{word}”。",
                "現在不能「{word}」。"
            );
            lang.then(&head, &whereabouts(*place, lang))
        }
        Refusal::NoGameRunning(place) => {
            let head = Phrase("No game is running.", "游戏还没开始。", "遊戲還沒開始。");
            lang.then(head.get(lang), &whereabouts(*place, lang))
        }
        Refusal::Spectating => whereabouts(Place::Watching, lang),
        Refusal::AlreadyThere(number) => tr!(
            lang,
            "You are already at table {number}. Type look to see it, or leave.",
            "你已经在{number}号房间了。发送“查看”看看情况，或“退出”离开。",
            "你已經在{number}號房間了。輸入「查看」看看情況，或「退出」離開。",
        ),
        &Refusal::GameRunning { number, locked } => {
            let [watch, queue] =
                [Verb::Watch, Verb::Queue].map(|verb| entering(verb, number, locked, lang));
            tr!(
                lang,
                "Table {number} is in the middle of a game. Type {watch}, or to play the next: {queue}",
                "{number}号房间已经开局。可以“{watch}”，或“{queue}”等下一局。",
                "{number}號房間已經開局。可以「{watch}」，或「{queue}」等下一局。"
            )
        }
        Refusal::TooManyBots(free) => tr!(
            lang,
            "That is more than the free seats ({free}). Try: fill",
            "只剩{free}个空位了，可以发送“补满”。",
            "只剩{free}個空位了，可以輸入「補滿」。"
        ),
        Refusal::StillPlayedByPeople => tr!(
            lang,
            "You can skip to the result only once you are out, and alone with house bots.",
            "你出局了、桌上又只剩电脑时，才能直接看结果。",
            "你出局了、桌上又只剩電腦時，才能直接看結果。"
        ),
        Refusal::TooFewPlayers => tr!(
            lang,
            "You need an opponent. Wait for one, or type bot.",
            "还缺对手。等人加入，或发送“电脑”。",
            "還缺對手。等人加入，或輸入「電腦」。",
        ),
        Refusal::Away(name) => tr!(
            lang,
            "@{name} has not come back yet. Wait a little.",
            "@{name}还没连回来。请再等等。",
            "@{name}還沒連回來。請再等等。"
        ),
        Refusal::IsLeaving(name) => tr!(
            lang,
            "@{name} is just going to another table. Try again in a moment.",
            "@{name}正要换到别的桌。请稍后再试。",
            "@{name}正要換到別桌。請稍後再試。"
        ),
        Refusal::MidRound => {
            tr!(lang, "The round is still being played.", "这一轮还没结束。", "這一輪還沒結束。")
        }
        Refusal::AlreadyOut => tr!(
            lang,
            "You are already out of this game. Watch on, or type leave.",
            "你已经出局了。可以接着看，或发送“退出”。",
            "你已經出局了。可以繼續看，或輸入「退出」。",
        ),
        Refusal::NotOnYourself => tr!(
            lang,
            "That is your own name. Type who to see the others.",
            "这是你自己。发送“在线”看看别人的名字。",
            "這是你自己。輸入「在線」看看別人的名字。",
        ),
        Refusal::SpectatorsAreSilent => tr!(
            lang,
            "Spectators cannot talk to players until the game is over.",
            "观棋不语：这局结束后才能和玩家说话。",
            "觀棋不語：這局結束後才能和玩家說話。",
        ),
        Refusal::IgnoringTooMany => tr!(
            lang,
            "You can ignore {IGNORED_PLAYERS} players at most. Use unignore first.",
            "最多屏蔽{IGNORED_PLAYERS}人，请先“取消屏蔽”。",
            "最多封鎖{IGNORED_PLAYERS}人，請先「解除封鎖」。",
        ),
        Refusal::StalePrompt => tr!(
            lang,
            "That prompt is no longer open. Answer the latest one.",
            "这个提示已经失效，请回应最新的提示。",
            "這個提示已經失效，請回應最新的提示。",
        ),
        Refusal::NotYourTurn(Some(name)) => tr!(
            lang,
            "It is @{name}'s turn. Meanwhile you can look, or say something.",
            "现在轮到@{name}。等的时候可以“查看”，或“说”点什么。",
            "現在輪到@{name}。等待時可以「查看」，或「說」點什麼。",
        ),
        Refusal::NotYourTurn(None) => tr!(
            lang,
            "The round is over. Wait for the next one.",
            "这一轮已经结束，请等下一轮。",
            "這一輪已經結束，請等下一輪。",
        ),
        Refusal::Illegal(why) => why.0.get(lang).to_owned(),
        Refusal::RoundIsOver => tr!(
            lang,
            "The round is over. Type continue for the next one.",
            "这一轮已经结束，发送“继续”进入下一轮。",
            "這一輪已經結束，輸入「繼續」進入下一輪。",
        ),
        Refusal::NotHost(host) => tr!(
            lang,
            "Only the host, @{host}, can do that.",
            "只有房主@{host}能这么做。",
            "只有房主@{host}能這麼做。",
        ),
        Refusal::HostIsAsked { host, seconds } => tr!(
            lang,
            "Only the host, @{host}, can start, and has been asked. With no answer in {seconds}s, the role passes on.",
            "只有房主@{host}能开始，已经提醒了。{seconds}秒内没有回应就换人当房主。",
            "只有房主@{host}能開始，已經提醒了。{seconds}秒內沒有回應就換人當房主。"
        ),
        Refusal::Barred(number) => tr!(
            lang,
            "You were sent away from table {number}. Only its host can invite you back.",
            "你被请出过{number}号房间，要房主邀请才能再进。",
            "你被請出過{number}號房間，要房主邀請才能再進去。"
        ),
        Refusal::GameChanged(number) => tr!(
            lang,
            "Table {number} has just switched to another game. Type rooms to see it.",
            "{number}号房间刚换了游戏。发送“房间”看看。",
            "{number}號房間剛換了遊戲。輸入「房間」看看。"
        ),
        Refusal::QueueFull => tr!(
            lang,
            "The queue is full. You can still watch.",
            "排队的人太多了，可以先“观战”。",
            "排隊的人太多了，可以先「觀戰」。"
        ),
        Refusal::NoSeatForBots => tr!(
            lang,
            "Every seat is taken. Type start.",
            "座位已经满了，发送“开始”吧。",
            "座位已經滿了，輸入「開始」吧。"
        ),
        Refusal::CharacterIsTaken => tr!(
            lang,
            "That character is taken, or is not in this game. Choose another.",
            "这个角色有人选了，或者这局不出场。换一个吧。",
            "這個角色有人選了，或是這局不出場。換一個吧。"
        ),
        Refusal::LineupFixesSeats(size) => tr!(
            lang,
            "The players option names {size} characters, so there are {size} seats.",
            "已经选了{size}位角色，人数只能是{size}。",
            "已經選了{size}位角色，人數只能是{size}。"
        ),
        Refusal::PlaysOnlyThisGame(name) => tr!(
            lang,
            "@{name}'s client can play only this game.",
            "@{name}的客户端只能玩这个游戏。",
            "@{name}的用戶端只能玩這個遊戲。"
        ),
        Refusal::CannotHost(name) => tr!(
            lang,
            "@{name} cannot be the host: it takes a seat, and a client that has commands.",
            "@{name}不能当房主：房主要有座位，客户端也得能发命令。",
            "@{name}不能當房主：房主要有座位，用戶端也得能下指令。"
        ),
        Refusal::NotOnBots(name) => tr!(
            lang,
            "@{name} is a house bot. Name a person.",
            "@{name}是电脑，请指定一位玩家。",
            "@{name}是電腦，請指定一位玩家。"
        ),
        Refusal::AlreadySeated(name) => tr!(
            lang,
            "@{name} is already at this table.",
            "@{name}已经在这个房间了。",
            "@{name}已經在這個房間了。"
        ),
        Refusal::AtNoTable(name) => tr!(
            lang,
            "@{name} is at no table. Type rooms for a list.",
            "@{name}不在任何房间。发送“房间”查看列表。",
            "@{name}不在任何房間。輸入「房間」查看列表。"
        ),
        Refusal::NobodyToNudge => tr!(
            lang,
            "The table is not waiting for anyone else.",
            "现在没有在等别人。",
            "現在沒有在等別人。"
        ),
        Refusal::NobodyToReplyTo => tr!(
            lang,
            "Nobody has told you anything yet. To begin: tell NAME TEXT",
            "还没有人私聊你。想找人说话，发送“私聊 名字 内容”。",
            "還沒有人私聊你。想找人說話，輸入「私聊 名字 內容」。"
        ),
        Refusal::MutedHere => tr!(
            lang,
            "The host has muted you at this table.",
            "你在这个房间被房主禁言了。",
            "你在這個房間被房主禁言了。"
        ),
        Refusal::NoSuchTable => tr!(
            lang,
            "There is no such table. Type rooms for a list.",
            "没有这个房间。发送“房间”查看列表。",
            "沒有這個房間。輸入「房間」查看列表。",
        ),
        Refusal::NoOpenTable => tr!(
            lang,
            "No open table has a free seat. Type {game} to open one, or solo {game}.",
            "公开的房间都没有空位。发送“{game}”开一个房间，或“单人 {game}”和电脑玩。",
            "公開的房間都沒有空位。輸入「{game}」開一間房，或「單人 {game}」和電腦玩。",
        ),
        Refusal::TableFull(number) => tr!(
            lang,
            "Table {number} is full. To watch, and take the next free seat: queue {number}",
            "{number}号房间已满。发送“排队 {number}”先旁观，有空位就入座。",
            "{number}號房間已滿。輸入「排隊 {number}」先旁觀，有空位就入座。",
        ),
        &Refusal::Password { number, arrival, was_given } => {
            let line = entering(arrival.verb(), number, true, lang);
            let head = match was_given {
                true => tr!(lang, "That password is wrong.", "密码不对。", "密碼不對。"),
                false => tr!(
                    lang,
                    "Table {number} has a password.",
                    "{number}号房间有密码。",
                    "{number}號房間有密碼。"
                ),
            };
            lang.then(
                &head,
                &tr!(
                    lang,
                    "Ask its host, then: {line}",
                    "问问房主，再发送“{line}”。",
                    "問問房主，再輸入「{line}」。"
                ),
            )
        }
        Refusal::NameTaken => tr!(
            lang,
            "Someone has that name, or one that looks like it. Try adding a number.",
            "已经有人叫这个或很像的名字了，加个数字试试。",
            "已經有人用這個或很像的名字了，加個數字試試。",
        ),
        Refusal::NoSuchPlayer => tr!(
            lang,
            "Nobody here has that name. Type who for a list.",
            "这里没有这个人。发送“在线”查看名单。",
            "這裡沒有這個人。輸入「在線」查看名單。",
        ),
        Refusal::NoSuchToken => tr!(
            lang,
            "That token is mistyped or has expired. Copy the whole resume line.",
            "口令不对或已过期，请完整复制 resume 那一行。",
            "代碼不對或已過期，請完整複製 resume 那一行。",
        ),
        Refusal::BadPassword => tr!(
            lang,
            "A password is {LEAST_PASSWORD_CHARS} to {PASSWORD_CHARS} characters, with no spaces.",
            "密码要有{LEAST_PASSWORD_CHARS}到{PASSWORD_CHARS}个字符，中间不能有空格。",
            "密碼要有{LEAST_PASSWORD_CHARS}到{PASSWORD_CHARS}個字元，中間不能有空格。"
        ),
        Refusal::BadSalt => lang.then(
            &tr!(
                lang,
                "A salt is 1 to {SALT_CHARS} characters.",
                "盐要有1到{SALT_CHARS}个字。",
                "鹽要有1到{SALT_CHARS}個字。"
            ),
            &such_as(Verb::Salt, lang),
        ),
        Refusal::LoggedIn => tr!(
            lang,
            "You are logged in, and an account keeps its name. Type logout first.",
            "你已经登录了，账号的名字不能改。请先发送“退出登录”。",
            "你已經登入了，帳號的名字不能改。請先輸入「登出」。"
        ),
        Refusal::NoKey => tr!(
            lang,
            "Only a key that you have connected with by ssh can be added.",
            "只能添加当前 ssh 连接所用的密钥。",
            "只能新增目前 ssh 連線所用的金鑰。"
        ),
        Refusal::NoSuchKey => tr!(
            lang,
            "You have no key of that number. Type keys for the list.",
            "没有这个编号的密钥。发送“公钥”查看。",
            "沒有這個編號的金鑰。輸入「公鑰」查看。"
        ),
        Refusal::KeyOpensNobody => tr!(
            lang,
            "No player has this ssh key. Type resume TOKEN, or login NAME PASSWORD.",
            "这把 ssh 密钥不属于任何玩家。请发送“resume 口令”或“登录 名字 密码”。",
            "這把 ssh 金鑰不屬於任何玩家。請輸入「resume 代碼」或「登入 名字 密碼」。"
        ),
        Refusal::KeyInUse => tr!(
            lang,
            "This key belongs to a player who is still connected or seated.",
            "这把密钥属于另一位玩家，对方还在线或还在座位上。",
            "這把金鑰屬於另一位玩家，對方還在線上或還在座位上。"
        ),
        Refusal::TooManyKeys => tr!(
            lang,
            "You have as many keys as are allowed. Type keys, and remove one.",
            "密钥数量已到上限。请发送“公钥”，先删除一把。",
            "金鑰數量已達上限。請輸入「公鑰」，先刪除一把。"
        ),
        Refusal::NoAccount => tr!(
            lang,
            "You are a guest. Type login NAME PASSWORD, or register NAME PASSWORD.",
            "你还是游客。请先发送“登录 名字 密码”或“注册 名字 密码”。",
            "你還是訪客。請先輸入「登入 名字 密碼」或「註冊 名字 密碼」。"
        ),
        Refusal::WrongLogin => tr!(
            lang,
            "Wrong name or password. New here? Type register NAME PASSWORD",
            "名字或密码不对。还没有账号的话，发送“注册 名字 密码”。",
            "名字或密碼不對。還沒有帳號的話，輸入「註冊 名字 密碼」。"
        ),
        Refusal::TooManyAttempts { seconds } => tr!(
            lang,
            "Too many attempts. Try again in {seconds}s.",
            "尝试次数太多了，请{seconds}秒后再试。",
            "嘗試次數太多了，請{seconds}秒後再試。"
        ),
        Refusal::TooManyAccounts => tr!(
            lang,
            "This tavern takes no more accounts. You can still play as a guest.",
            "这家酒馆的账号已满，不过游客一样能玩。",
            "這家酒館的帳號已滿，不過訪客一樣能玩。"
        ),
        Refusal::Rated => tr!(
            lang,
            "This game counts, so you must play it yourself.",
            "本局计积分，只能靠你自己。",
            "這一局計積分，只能靠你自己。"
        ),
        Refusal::NoSuchGame => tr!(
            lang,
            "There is no such finished game. Type history for a list of yours.",
            "找不到这一局，或者它还没打完。发送“历史”查看你的对局。",
            "找不到這一局，或者它還沒打完。輸入「歷史」查看你的對局。"
        ),
        Refusal::PrivateGame => tr!(
            lang,
            "That table had a password, so only its players may replay it.",
            "那个房间设了密码，只有当时的玩家才能回放。",
            "那個房間設了密碼，只有當時的玩家才能回放。"
        ),
        Refusal::NotEncrypted => tr!(
            lang,
            "Passwords are taken only on encrypted connections here. Come in by ssh, TLS or the https page.",
            "这里只在加密连接上接受密码，请改用 ssh、TLS 端口或 https 网页。",
            "這裡只在加密連線上接受密碼，請改用 ssh、TLS 連接埠或 https 網頁。"
        ),
        Refusal::Banned => tr!(
            lang,
            "The operator has banned that account.",
            "这个账号已被管理员封禁。",
            "這個帳號已被管理員停權。"
        ),
        Refusal::Muted => tr!(
            lang,
            "The operator has muted you. You can still play.",
            "你已被管理员禁言，但还可以继续玩。",
            "你已被管理員禁言，但還可以繼續玩。"
        ),
        Refusal::Tournament(refusal) => tournament::refuse(refusal, lang),
        Refusal::Busy => tr!(
            lang,
            "The server is busy. Try again in a moment.",
            "服务器正忙，请稍后再试。",
            "伺服器正忙，請稍後再試。"
        ),
        Refusal::Fault => tr!(
            lang,
            "The server could not do that.",
            "服务器出错，没能完成。",
            "伺服器出錯，沒能完成。"
        ),
    }
}
