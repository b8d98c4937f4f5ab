//! The catalog of general commands. Parsing, preconditions and `help` are all read from it.

use super::{Place, Spec, Verb, Words};
use crate::text::{Lang, Phrase};

use Place::{Lobby, Playing, Waiting, Watching};
const ANYWHERE: &[Place] = Place::ALL;
const OUT_OF_GAME: &[Place] = &[Lobby, Waiting, Watching];
const SEATED: &[Place] = &[Waiting, Playing];
const AT_TABLE: &[Place] = &[Waiting, Playing, Watching];

const NAME: Phrase = Phrase("NAME", "名字", "名字");
const SOMEONE: Phrase = Phrase::same("guest2");
const PAGE: Phrase = Phrase("[PAGE]", "[页码]", "[頁碼]");
const CREDENTIALS: Phrase = Phrase("NAME PASSWORD", "名字 密码", "名字 密碼");
const SOME_CREDENTIALS: Phrase =
    Phrase("Robin plum-wine-42", "小明 plum-wine-42", "小明 plum-wine-42");
const TOURNAMENT: Phrase = Phrase("[N]", "[编号]", "[編號]");
const A_GAME: Phrase = Phrase("dice", "骰子", "骰子");

/// In the order of [`Verb`], which is the order of `help`.
pub static COMMANDS: &[Spec] = &[
    Spec::new(
        Verb::Solo,
        Words("solo", "单人 单机 人机 danren", "單人 單機 人機"),
        Phrase("play house bots, right now", "马上和电脑玩一局", "馬上和電腦玩一局"),
    )
    .takes(Phrase("GAME [LEVEL]", "游戏 [难度]", "遊戲 [難度]"), A_GAME)
    .only(OUT_OF_GAME)
    .featured(&[Lobby]),
    Spec::new(
        Verb::Play,
        Words("play", "匹配 快速匹配 pipei", "匹配 配對 快速配對"),
        Phrase(
            "play whoever else is looking for a game",
            "和其他想玩的人凑一桌",
            "和其他想玩的人湊一桌",
        ),
    )
    .takes(Phrase("GAME", "游戏", "遊戲"), A_GAME)
    .only(OUT_OF_GAME)
    .featured(&[Lobby]),
    Spec::new(
        Verb::Bar,
        Words("bar menu games", "骗子酒吧 骗子酒馆 菜单 caidan", "騙子酒吧 騙子酒館 選單"),
        Phrase("the menu of games", "看看有哪些游戏", "看看有哪些遊戲"),
    )
    .featured(&[Lobby]),
    Spec::new(
        Verb::Create,
        Words("create new", "创建 开房 建房 新建", "建立 創建 開房"),
        Phrase(
            "open a table; the game's name alone does too",
            "开一个房间，只发游戏名也行",
            "開一個房間，只輸入遊戲名稱也行",
        ),
    )
    .takes(Phrase("GAME [KEY=VALUE]", "游戏 [选项=值]", "遊戲 [選項=值]"), A_GAME)
    .only(OUT_OF_GAME)
    .featured(&[Lobby]),
    Spec::new(
        Verb::Join,
        Words("join sit sit_down", "加入 进入 坐下 jiaru", "加入"),
        Phrase("sit down at a table", "加入房间", "加入房間"),
    )
    .takes(Phrase("[ROOM|NAME]", "[房号|名字]", "[房號|名字]"), Phrase::same("7122"))
    .only(OUT_OF_GAME)
    .featured(&[Lobby, Watching]),
    Spec::new(
        Verb::Watch,
        Words("watch spectate", "观战 旁观", "觀戰 旁觀"),
        Phrase("watch a table", "旁观一个房间", "旁觀一個房間"),
    )
    .takes(Phrase("ROOM|NAME", "房号|名字", "房號|名字"), Phrase::same("7122"))
    .only(OUT_OF_GAME)
    .featured(&[Lobby]),
    Spec::new(
        Verb::Queue,
        Words("queue", "排队 等位", "排隊 等位"),
        Phrase(
            "watch, and take the next free seat",
            "先旁观，有空位就入座",
            "先旁觀，有空位就入座",
        ),
    )
    .takes(Phrase("[ROOM|NAME]", "[房号|名字]", "[房號|名字]"), Phrase::same("7122"))
    .only(OUT_OF_GAME)
    .featured(&[Watching]),
    Spec::new(
        Verb::Rooms,
        Words("rooms tables list", "房间 房间列表", "房間 房間列表"),
        Phrase("list the tables", "列出所有房间", "列出所有房間"),
    )
    .takes(PAGE, Phrase::same("1"))
    .featured(&[Lobby]),
    Spec::new(
        Verb::Start,
        Words(
            "start begin rematch start_game start_the_game start_tournament start_the_tournament",
            "开始 开始游戏 开始比赛 开赛 开局 开吧 再来一局 kaishi",
            "開始 開始遊戲 開始比賽 開賽 開局 開吧 再來一局",
        ),
        Phrase("start the game (host)", "开始游戏（房主）", "開始遊戲（房主）"),
    )
    .only(&[Waiting])
    .featured(&[Waiting])
    .for_hosts(),
    Spec::new(
        Verb::Bot,
        Words("bot", "电脑 机器人 diannao", "電腦 機器人"),
        Phrase("add a house bot (host)", "加一个电脑玩家（房主）", "加一個電腦玩家（房主）"),
    )
    .takes(
        Phrase("[easy|normal|hard]", "[简单|普通|困难]", "[簡單|普通|困難]"),
        Phrase("easy", "简单", "簡單"),
    )
    .only(&[Waiting])
    .featured(&[Waiting])
    .for_hosts(),
    Spec::new(
        Verb::Invite,
        Words("invite", "邀请", "邀請"),
        Phrase("ask someone to this table", "请人来这个房间", "請人來這個房間"),
    )
    .takes(NAME, SOMEONE)
    .only(SEATED)
    .featured(&[Waiting]),
    Spec::new(
        Verb::Switch,
        Words(
            "switch switch_to change_to",
            "换 换成 换到 换游戏 换个游戏 改玩",
            "換 換成 換到 換遊戲 換個遊戲 改玩",
        ),
        Phrase(
            "play another game at this table (host)",
            "原班人马换个游戏（房主）",
            "原班人馬換個遊戲（房主）",
        ),
    )
    .takes(Phrase("GAME", "游戏", "遊戲"), Phrase("cards", "扑克", "撲克"))
    .only(&[Waiting])
    .featured(&[Waiting])
    .for_hosts(),
    Spec::new(
        Verb::Set,
        Words("set", "设置 设定", "設定 設置"),
        Phrase(
            "change an option; rules lists them (host)",
            "改房间选项，见“规则”（房主）",
            "改房間選項，見「規則」（房主）",
        ),
    )
    .takes(Phrase("KEY=VALUE", "选项=值", "選項=值"), Phrase("turn=30", "限时=30", "限時=30"))
    .only(&[Waiting])
    .featured(&[Waiting])
    .for_hosts(),
    Spec::new(
        Verb::Kick,
        Words("kick", "踢 踢出 踢掉", "踢 踢出"),
        Phrase("send someone away (host)", "请人离开房间（房主）", "請人離開房間（房主）"),
    )
    .takes(NAME, SOMEONE)
    .only(&[Waiting])
    .featured(&[Waiting])
    .for_hosts(),
    Spec::new(
        Verb::Host,
        Words("host", "转让 转让给 转让房主", "轉讓 轉讓給 轉讓房主"),
        Phrase("make someone else the host (host)", "让别人当房主（房主）", "讓別人當房主（房主）"),
    )
    .takes(NAME, SOMEONE)
    .only(SEATED),
    Spec::new(
        Verb::Mute,
        Words("mute", "禁言", "禁言"),
        Phrase(
            "silence someone at this table (host)",
            "不让某人在这里发言（房主）",
            "不讓某人在這裡發言（房主）",
        ),
    )
    .takes(NAME, SOMEONE)
    .only(SEATED),
    Spec::new(
        Verb::Unmute,
        Words("unmute", "解除禁言 取消禁言 解禁", "解除禁言 取消禁言 解禁"),
        Phrase("let them speak again (host)", "让他恢复发言（房主）", "讓他恢復發言（房主）"),
    )
    .takes(NAME, SOMEONE)
    .only(SEATED),
    Spec::new(
        Verb::Hold,
        Words(
            "hold hold_on wait wait_for_me brb",
            "等等 等一下 等一等 稍等 等我 等等我 等我一下",
            "等等 等一下 等一等 稍等",
        ),
        Phrase(
            "stop the automatic start until you are ready",
            "先别自动开局，等你“准备”",
            "先別自動開局，等你「準備」",
        ),
    )
    .only(&[Waiting])
    .featured(&[Waiting]),
    Spec::new(
        Verb::Ready,
        Words("ready i\"m_ready", "准备 准备好 好了", "準備 準備好"),
        Phrase("end your hold", "不用再等你了", "不用再等你了"),
    )
    .only(&[Waiting]),
    Spec::new(
        Verb::Nudge,
        Words("nudge hurry hurry_up", "催 催催 催一催 催一下 快点", "催 催催 催一催 快點"),
        Phrase("ring for whoever must move", "催一催该出手的人", "催一下該出手的人"),
    )
    .only(SEATED),
    Spec::new(
        Verb::Continue,
        Words("continue next next_round go_on", "继续 下一轮 jixu", "繼續 下一輪"),
        Phrase("deal the next round (host)", "进入下一轮（房主）", "進入下一輪（房主）"),
    )
    .only(&[Playing]),
    Spec::new(
        Verb::Look,
        Words(
            "look l hand status whose_turn whose_turn_is_it",
            "查看 状态 看 看看 手牌 看牌 我的牌 轮到谁 该谁 到谁 谁的回合 chakan",
            "查看 狀態 輪到誰 該誰 到誰 誰的回合",
        ),
        Phrase("show the table again", "再看一眼场上情况", "再看一眼場上情況"),
    )
    .featured(AT_TABLE),
    Spec::new(
        Verb::Hint,
        Words("hint", "提示 tishi", "提示"),
        Phrase(
            "what the hard bot would do, and why",
            "看看高手电脑会怎么走",
            "看看高手電腦會怎麼走",
        ),
    )
    .only(&[Playing])
    .featured(&[Playing]),
    Spec::new(
        Verb::Auto,
        Words("auto", "托管 tuoguan", "託管 代打"),
        Phrase(
            "let a bot play until you move",
            "让电脑代打，直到你自己出手",
            "讓電腦代打，直到你自己出手",
        ),
    )
    .takes(Phrase("[off]", "[关]", "[關]"), Phrase("off", "关", "關"))
    .only(&[Playing])
    .featured(&[Playing]),
    Spec::new(
        Verb::Resign,
        Words("resign surrender forfeit give_up", "认输 投降 renshu", "認輸 投降"),
        Phrase(
            "give up this game, and keep your seat",
            "放弃这一局，留在房间",
            "放棄這一局，留在房間",
        ),
    )
    .only(&[Playing])
    .featured(&[Playing]),
    Spec::new(
        Verb::Result,
        Words("result", "结果", "結果"),
        Phrase("once you are out, skip to the end", "出局后直接看结果", "出局後直接看結果"),
    )
    .only(&[Playing]),
    Spec::new(
        Verb::Leave,
        Words("leave", "退出 离开 不玩 tuichu", "退出 離開"),
        Phrase("go back to the lobby", "离开房间，回到大厅", "離開房間，回到大廳"),
    )
    .only(AT_TABLE)
    .featured(AT_TABLE),
    Spec::new(
        Verb::Say,
        Words("say", "说", "說"),
        Phrase("talk to those around you", "和身边的人聊天", "和身邊的人聊天"),
    )
    .takes(Phrase("TEXT", "内容", "內容"), Phrase("hello", "大家好", "大家好"))
    .featured(ANYWHERE),
    Spec::new(
        Verb::Tell,
        Words("tell whisper", "私聊", "私聊 密語 私訊"),
        Phrase("talk to one player", "只对一个人说", "只對一個人說"),
    )
    .takes(
        Phrase("NAME TEXT", "名字 内容", "名字 內容"),
        Phrase("guest2 hello", "guest2 你好", "guest2 你好"),
    ),
    Spec::new(
        Verb::Reply,
        Words("reply", "回复", "回覆 回復"),
        Phrase("answer whoever last told you something", "回复上一条私聊", "回覆上一則私聊"),
    )
    .takes(Phrase("TEXT", "内容", "內容"), Phrase("on my way", "马上来", "馬上來")),
    Spec::new(
        Verb::Ignore,
        Words("ignore", "屏蔽", "屏蔽 封鎖"),
        Phrase("stop hearing a player", "不再接收某人的消息", "不再接收某人的訊息"),
    )
    .takes(NAME, SOMEONE),
    Spec::new(
        Verb::Unignore,
        Words("unignore", "取消屏蔽", "取消屏蔽 解除封鎖"),
        Phrase("hear a player again", "重新接收某人的消息", "重新接收某人的訊息"),
    )
    .takes(NAME, SOMEONE),
    Spec::new(
        Verb::Who,
        Words(
            "who who\"s_online who\"s_here who_is_online who_is_here",
            "在线 谁在线 谁在 都有谁",
            "在線 線上 誰在線 誰在線上 誰在 都有誰",
        ),
        Phrase("list who is here", "看看谁在线", "看看誰在線上"),
    )
    .takes(PAGE, Phrase::same("1")),
    Spec::new(
        Verb::Bots,
        Words("bots", "机器人列表", "機器人列表"),
        Phrase(
            "list players' programs that you can invite",
            "看看有哪些玩家写的程序可以邀请",
            "看看有哪些玩家寫的程式可以邀請",
        ),
    )
    .takes(PAGE, Phrase::same("1")),
    Spec::new(
        Verb::Name,
        Words("name nick", "名字 改名 昵称", "名字 改名 暱稱"),
        Phrase("choose your name", "给自己起个名字", "幫自己取個名字"),
    )
    .takes(Phrase("NAME", "新名字", "新名字"), Phrase("Robin", "小明", "小明"))
    .featured(&[Lobby]),
    Spec::new(
        Verb::Resume,
        Words("resume", "重连", "重連"),
        Phrase("take your seat back after a drop", "掉线后回到座位", "斷線後回到座位"),
    )
    .takes(Phrase("TOKEN", "口令", "代碼"), Phrase::same("7kq2m9xw4hc8r3vd6bnp"))
    .neutral(),
    Spec::new(
        Verb::Register,
        Words("register signup", "注册", "註冊"),
        Phrase(
            "keep your name, and earn ratings",
            "注册账号，保留名字和积分",
            "註冊帳號，保留名字和積分",
        ),
    )
    .takes(CREDENTIALS, SOME_CREDENTIALS),
    Spec::new(
        Verb::Login,
        Words("login", "登录 登陆", "登入 登錄"),
        Phrase("return to your account", "登录已有的账号", "登入已有的帳號"),
    )
    .takes(CREDENTIALS, SOME_CREDENTIALS)
    .only(OUT_OF_GAME),
    Spec::new(
        Verb::Password,
        Words("password passwd", "改密码 修改密码", "改密碼 修改密碼 變更密碼"),
        Phrase("change your account's password", "修改账号的密码", "變更帳號的密碼"),
    )
    .takes(
        Phrase("OLD NEW", "旧密码 新密码", "舊密碼 新密碼"),
        Phrase::same("plum-wine-42 rice-wine-7"),
    ),
    Spec::new(
        Verb::Logout,
        Words("logout", "退出登录 登出", "登出 退出登入"),
        Phrase(
            "log out here, or everywhere",
            "退出账号；加“全部”连别处也退出",
            "登出帳號；加「全部」連別處也登出",
        ),
    )
    .takes(Phrase("[all]", "[全部]", "[全部]"), Phrase("all", "全部", "全部"))
    .only(OUT_OF_GAME),
    Spec::new(
        Verb::Keys,
        Words("keys", "公钥", "公鑰"),
        Phrase(
            "the ssh keys that let you in",
            "管理免密码登录的 ssh 密钥",
            "管理免密碼登入的 ssh 金鑰",
        ),
    )
    .takes(
        Phrase("[add|remove N]", "[添加|删除 编号]", "[新增|刪除 編號]"),
        Phrase("add", "添加", "新增"),
    ),
    Spec::new(
        Verb::Top,
        Words("top leaderboard", "排行 排行榜", "排行 排行榜"),
        Phrase("the best-rated players", "积分排行榜", "積分排行榜"),
    )
    .takes(Phrase("GAME [PAGE]", "游戏 [页码]", "遊戲 [頁碼]"), A_GAME),
    Spec::new(
        Verb::Stats,
        Words("stats", "战绩", "戰績"),
        Phrase("a player's ratings and wins", "查看积分和胜局", "查看積分和勝場"),
    )
    .takes(Phrase("[NAME]", "[名字]", "[名字]"), SOMEONE),
    Spec::new(
        Verb::History,
        Words("history", "历史 历史记录", "歷史 歷史紀錄"),
        Phrase("list your finished games", "列出你打完的对局", "列出你打完的對局"),
    )
    .takes(PAGE, Phrase::same("1")),
    Spec::new(
        Verb::Replay,
        Words("replay", "回放", "回放 重播"),
        Phrase("read a finished game, secrets and all", "明牌重看一局", "明牌重看一局"),
    )
    .takes(Phrase("[ID] [PAGE]", "[编号] [页码]", "[編號] [頁碼]"), Phrase::same("a6d680a64bb0")),
    Spec::new(
        Verb::Tournament,
        Words(
            "tournament new_tournament create_tournament",
            "比赛 举办比赛 创建比赛 办比赛 锦标赛",
            "比賽 舉辦比賽 建立比賽 辦比賽 錦標賽",
        ),
        Phrase(
            "open a tournament, and enter it",
            "办一场比赛，自己也报名",
            "辦一場比賽，自己也報名",
        ),
    )
    .takes(
        Phrase("GAME [knockout]", "游戏 [淘汰赛]", "遊戲 [淘汰賽]"),
        Phrase("cards games=5", "扑克 5局", "撲克 5局"),
    )
    .only(OUT_OF_GAME),
    Spec::new(
        Verb::Enter,
        Words(
            "enter join_tournament join_the_tournament",
            "报名 参赛 参加比赛 加入比赛 报名比赛",
            "報名 參賽 參加比賽 加入比賽 報名比賽",
        ),
        Phrase("enter a tournament", "报名参加比赛", "報名參加比賽"),
    )
    .takes(Phrase("[N] [password=P]", "[编号] [密码=P]", "[編號] [密碼=P]"), Phrase::same("1")),
    Spec::new(
        Verb::Withdraw,
        Words(
            "withdraw leave_tournament leave_the_tournament",
            "退赛 退出比赛 取消报名 弃赛",
            "退賽 退出比賽 取消報名 棄賽",
        ),
        Phrase("leave your tournament", "退出比赛", "退出比賽"),
    ),
    Spec::new(
        Verb::Tournaments,
        Words("tournaments", "赛事 比赛列表 赛事列表", "賽事 比賽列表 賽事列表"),
        Phrase("list the tournaments", "列出所有比赛", "列出所有比賽"),
    )
    .takes(PAGE, Phrase::same("1")),
    Spec::new(
        Verb::Standings,
        Words("standings", "积分榜 排名", "積分榜 排名"),
        Phrase(
            "who leads a tournament, and who still plays",
            "比赛的名次，以及谁还在打",
            "比賽的名次，以及誰還在打",
        ),
    )
    .takes(TOURNAMENT, Phrase::same("1")),
    Spec::new(
        Verb::Bracket,
        Words("bracket pairings", "对阵 对阵表 赛程", "對陣 對陣表 賽程"),
        Phrase("a tournament's games, round by round", "比赛每一轮的对局", "比賽每一輪的對局"),
    )
    .takes(Phrase("[N] [PAGE]", "[编号] [页码]", "[編號] [頁碼]"), Phrase::same("1")),
    Spec::new(
        Verb::Shout,
        Words("shout", "广播", "廣播"),
        Phrase("talk to everyone in your tournament", "对所有参赛的人说", "對所有參賽的人說"),
    )
    .takes(Phrase("TEXT", "内容", "內容"), Phrase("good luck", "大家加油", "大家加油")),
    Spec::new(
        Verb::CancelTournament,
        Words("cancel_tournament cancel_the_tournament", "取消比赛 解散比赛", "取消比賽 解散比賽"),
        Phrase(
            "end it with no champion (organiser)",
            "中止比赛，不设冠军（主办人）",
            "中止比賽，不設冠軍（主辦人）",
        ),
    ),
    Spec::new(
        Verb::Salt,
        Words("salt", "加盐 切牌", "加鹽 切牌"),
        Phrase(
            "mix your own text into the next deal",
            "把你写的话掺进下一局的随机数",
            "把你寫的話摻進下一局的亂數",
        ),
    )
    .takes(Phrase("TEXT", "内容", "內容"), Phrase("lucky seven", "好运来", "好運來"))
    .only(&[Waiting]),
    Spec::new(
        Verb::Fingerprint,
        Words("fingerprint commitment", "指纹", "指紋"),
        Phrase(
            "the proof that the deal is fixed beforehand",
            "查看证明发牌公正的完整指纹",
            "查看證明發牌公正的完整指紋",
        ),
    )
    .only(AT_TABLE),
    Spec::new(
        Verb::Rules,
        Words("rules", "规则 玩法 guize", "規則 玩法"),
        Phrase("how a game is played", "查看游戏规则", "查看遊戲規則"),
    )
    .takes(Phrase("[GAME]", "[游戏]", "[遊戲]"), A_GAME)
    .featured(ANYWHERE),
    Spec::new(
        Verb::Help,
        Words(
            "help ? h how_to_play how_do_i_play",
            "帮助 说明 怎么玩 如何玩 bangzhu",
            "幫助 說明 怎麼玩",
        ),
        Phrase("what can be typed here", "查看现在能用的命令", "查看現在能用的指令"),
    )
    .takes(Phrase("[COMMAND|all]", "[命令|全部]", "[指令|全部]"), Phrase("join", "加入", "加入"))
    .neutral(),
    Spec::new(
        Verb::English,
        Words("en english", "en 英文 英语", "en 英文 英語"),
        Phrase::same("English"),
    ),
    Spec::new(
        Verb::Simplified,
        Words("zh chinese", "中文 简体 简体中文", "中文 簡體 簡體中文"),
        Phrase("Simplified Chinese", "简体中文", "簡體中文"),
    ),
    Spec::new(
        Verb::Traditional,
        Words("tw", "繁体 繁体中文", "繁體 繁體中文 正體"),
        Phrase("Traditional Chinese", "繁体中文", "繁體中文"),
    ),
    Spec::new(
        Verb::Color,
        Words("color colour", "颜色", "顏色"),
        Phrase("turn colour on or off", "打开或关闭颜色", "開啟或關閉顏色"),
    )
    .takes(Phrase("on|off", "开|关", "開|關"), Phrase("off", "关", "關"))
    .neutral(),
    Spec::new(
        Verb::Bell,
        Words("bell", "铃声 响铃", "鈴聲 響鈴"),
        Phrase(
            "ring when your turn comes after a long wait",
            "等久了轮到你时响铃",
            "等久了輪到你時響鈴",
        ),
    )
    .takes(Phrase("on|off", "开|关", "開|關"), Phrase("off", "关", "關"))
    .neutral(),
    Spec::new(
        Verb::Charset,
        Words("charset encoding", "编码", "編碼"),
        Phrase("if Chinese looks garbled", "中文显示乱码时换个编码", "中文顯示亂碼時換個編碼"),
    )
    .takes(Phrase::same("utf8|gbk|big5"), Phrase::same("utf8"))
    .neutral(),
    Spec::new(
        Verb::Telnet,
        Words("telnet", "", ""),
        Phrase(
            "in telnet or a MUD client: fit its window",
            "用 telnet 或 MUD 客户端时，适配窗口",
            "用 telnet 或 MUD 用戶端時，配合視窗",
        ),
    )
    .takes(Phrase::same("on"), Phrase::same("on"))
    .neutral(),
    Spec::new(
        Verb::Json,
        Words("json", "", ""),
        Phrase(
            "JSON output, for programs",
            "改用 JSON 输出，供程序使用",
            "改用 JSON 輸出，供程式使用",
        ),
    )
    .takes(Phrase::same("[text|views|bot=on]"), Phrase::same("text=on"))
    .neutral(),
    Spec::new(
        Verb::Text,
        Words("text", "", ""),
        Phrase("text output, for people", "改回文字输出", "改回文字輸出"),
    )
    .neutral(),
    Spec::new(
        Verb::Ping,
        Words("ping", "", ""),
        Phrase("check the connection", "检查连接是否正常", "檢查連線是否正常"),
    )
    .neutral(),
    Spec::new(
        Verb::Quit,
        Words("quit exit bye", "quit 再见 下线", "quit 再見 下線"),
        Phrase(
            "forfeit any game and disconnect",
            "断开连接，未完的对局算认输",
            "中斷連線，未完的對局算認輸",
        ),
    )
    .neutral(),
];

impl Verb {
    pub fn word(self, lang: Lang) -> &'static str {
        self.spec().words.get(lang)
    }

    pub fn spec(self) -> &'static Spec {
        &COMMANDS[self as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_in_the_order_of_the_verbs() {
        assert!(COMMANDS.iter().all(|spec| spec.verb.spec().verb == spec.verb));
        assert_eq!(COMMANDS.len(), Verb::Quit as usize + 1);
    }
}
