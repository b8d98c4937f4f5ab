//! Richman's entry in the menu, and the questions of a bare `rich`.

use crate::games::contract::About;
use crate::games::richman::options::{
    CASH, CHARACTER, CHARACTERS, MAGIC, MINES, PLAYERS, PRACTICE, ROUNDS,
};
use crate::text::Phrase;

const ASK_CASH: Phrase = Phrase(
    "Richman, with everyone at this keyboard. (For house bots, type solo rich;\n\
     for friends on the network, create rich. Type leave to cancel.)\n\
     Starting cash, from 1000 to 50000? Press Enter for 10000.",
    "大富翁，所有角色都在这个终端上玩。\n\
     （和电脑玩请发送 solo rich，和朋友联机请发送“大富翁”，“退出”取消）\n\
     请设置初始资金，1000~50000，直接回车为10000：",
    "大富翁，所有角色都在這個終端機上玩。\n\
     （和電腦玩請輸入 solo rich，和朋友連線請輸入「大富翁」，「退出」取消）\n\
     請設定初始資金，1000~50000，直接按 Enter 為10000：",
);

const ASK_PLAYERS: Phrase = Phrase(
    "Choose 2 to 4 different characters by number, in turn order, like 12.\n\
     (1.Madam Qian; 2.Ah Tu; 3.Sun Xiaomei; 4.Jin Beibei)",
    "请选择2~4位不重复的角色，按出场顺序输入编号，比如12。\n(1.钱夫人; 2.阿土伯; 3.孙小美; 4.金贝贝)",
    "請選擇2~4位不重複的角色，依出場順序輸入編號，例如12。\n(1.錢夫人; 2.阿土伯; 3.孫小美; 4.金貝貝)",
);

const RULES: Phrase = Phrase(
    "Roll, and walk clockwise round 70 cells. Cash below 0 is bankruptcy;\n\
     the last one in wins.\n\
     0-3  Land, at 200, 300 or 500. Buy it, and upgrade it up to three times for the\n     \
          same price. Visitors pay half the price, doubled for each level, unless\n     \
          they are blessed or you are in hospital or prison.\n\
     $    A mine gives points, which buy tools at the shop, T.\n\
     G    The gift house: 2000 cash, 200 points, or a blessing for five turns.\n\
     M    The magic house: a free upgrade, a rival put to sleep, or a trip to T.\n\
     P    Prison: miss two turns. S is the start, and H the hospital.\n\
     #    A roadblock stops whoever walks onto it.\n\
     @    A bomb sends whoever walks onto it to hospital for three turns.\n\
     Before you roll you may use tools, and sell land for twice what it cost.",
    "掷骰子，沿70格的地图顺时针走。资金低于0就破产，留到最后的人获胜。\n\
     0-3  地产，售价200、300或500。可以买下，再按原价升级三次。别人停在上面要付\n     \
          地价的一半，每升一级翻倍；对方有福神，或你在医院、监狱时免收。\n\
     $    矿地，停下得点数，点数可以在道具屋 T 买道具。\n\
     G    礼品屋：2000元、200点，或福神附身五轮。\n\
     M    魔法屋：免费升级、催眠对手，或传送到道具屋。\n\
     P    监狱，扣留两轮。S 是起点，H 是医院。\n\
     #    路障，走到就停下。\n\
     @    炸弹，走到就被炸进医院，住院三轮。\n\
     掷骰子之前可以用道具，也可以按成本的两倍卖地。",
    "擲骰子，沿70格的地圖順時針走。資金低於0就破產，撐到最後的人獲勝。\n\
     0-3  地產，售價200、300或500。可以買下，再依原價升級三次。別人停在上面要付\n     \
          地價的一半，每升一級加倍；對方有福神，或你在醫院、監獄時免收。\n\
     $    礦地，停下得點數，點數可以在道具屋 T 買道具。\n\
     G    禮品屋：2000元、200點，或福神附身五輪。\n\
     M    魔法屋：免費升級、催眠對手，或傳送到道具屋。\n\
     P    監獄，關押兩輪。S 是起點，H 是醫院。\n\
     #    路障，走到就停下。\n\
     @    炸彈，走到就被炸進醫院，住院三輪。\n\
     擲骰子之前可以用道具，也可以用成本的兩倍賣地。",
);

pub const ABOUT: About = About {
    title: Phrase("Richman", "大富翁", "大富翁"),
    pitch: Phrase(
        "buy land, build, and bankrupt the rest",
        "买地盖楼，让对手破产",
        "買地蓋樓，讓對手破產",
    ),
    rules: RULES,
    moves: &[
        (
            Phrase("roll", "掷骰子", "擲骰子"),
            Phrase(
                "walk 1 to 6 cells (r for short)",
                "走1到6步，发 roll 或 r 也行",
                "走1到6步，輸入 roll 或 r 也行",
            ),
        ),
        (
            Phrase("block N", "路障 N", "路障 N"),
            Phrase(
                "put a roadblock N cells away, -10 to 10",
                "在N步处放路障，-10到10，负数是后方",
                "在N步處放路障，-10到10，負數是後方",
            ),
        ),
        (
            Phrase("bomb N", "炸弹 N", "炸彈 N"),
            Phrase("put a bomb there", "在N步处放炸弹", "在N步處放炸彈"),
        ),
        (
            Phrase("robot", "机器娃娃", "機器娃娃"),
            Phrase("clear the 10 cells ahead", "清扫前方10步", "清掃前方10步"),
        ),
        (
            Phrase("sell N", "卖 N", "賣 N"),
            Phrase("sell your land on cell N", "卖掉N号地", "賣掉N號地"),
        ),
        (
            Phrase("sellTool N", "卖道具 N", "賣道具 N"),
            Phrase(
                "sell a tool: 1 roadblock, 2 robot, 3 bomb",
                "卖道具：1路障，2机器娃娃，3炸弹",
                "賣道具：1路障，2機器娃娃，3炸彈",
            ),
        ),
        (
            Phrase("Y, N, 1, 2...", "Y、N、1、2……", "Y、N、1、2……"),
            Phrase(
                "answer a question, before any other move; look repeats it",
                "有提问时要先回答，“查看”可以再看一遍",
                "有提問時要先回答，「查看」可以再看一次",
            ),
        ),
        (
            Phrase("query", "查询", "查詢"),
            Phrase("your cash, points, land and tools", "查看自己的资产", "查看自己的資產"),
        ),
        (
            Phrase("map", "地图", "地圖"),
            Phrase("the board, with cell numbers", "查看带编号的地图", "查看有編號的地圖"),
        ),
    ],
    options: &[CASH, PLAYERS, ROUNDS, MAGIC, MINES, PRACTICE, CHARACTER],
    variants: &[],
    bounded: &[("rounds", "60")],
    in_tournaments: &[("rounds", "30")],
    practice: Some(&PRACTICE),
    unbounded_note: Some(Phrase(
        "A whole game lasts about 140 rounds. For a shorter one, open it with rounds=30.",
        "一局大约要140轮。想玩短一点，开房时加上 rounds=30。",
        "一局大約要140輪。想玩短一點，開房時加上 rounds=30。",
    )),
    characters: &CHARACTERS,
    questions: &[(&CASH, ASK_CASH), (&PLAYERS, ASK_PLAYERS)],
    redraws: true,
    pauses: false,
};
