//! The shared suite, and the cases that are this game's own.

use serde_json::{Value, json};

use super::board::{CELLS, MOST_TOOLS, TOP_LEVEL, Trap};
use super::changes::BadSetup;
use super::events::Event;
use super::moves::{Illegal, Move};
use super::rules::Richman;
use crate::games::contract::suite::{Probe, Rig, join_suite, json, occupants};
use crate::games::contract::{BotRng, HouseBot, Narration, Reader, Rules, Seat, Seats};
use crate::text::{Lang, Voice};

join_suite!(Richman);

impl Probe for Richman {
    const VARIANTS: &[&str] =
        &["rounds=40 cash=3000", "rounds=70 mines=pass", "rounds=70 cash=1000 magic=off"];
    const GAMES: u64 = 9;

    fn candidates() -> Vec<Move> {
        let traps =
            (-11..=11).flat_map(|n| [Move::Place(Trap::Block, n), Move::Place(Trap::Bomb, n)]);
        let numbers = (0..=4).flat_map(|n| [Move::SellTool(n), Move::Choose(n)]);
        let words = [Move::Roll, Move::Robot, Move::Yes, Move::No, Move::Finish, Move::Step(3)];
        traps.chain(numbers).chain((0..=70).map(Move::Sell)).chain(words).collect()
    }

    fn check(&self) {
        let now = &self.now;
        assert!(
            now.land.is_sorted_by(|a, b| a.cell < b.cell)
                && now.hazards.is_sorted_by(|a, b| a.cell < b.cell)
        );
        assert!(now.land.iter().all(|land| land.cell.price() > 0
            && land.level <= TOP_LEVEL
            && now.player(land.owner).alive));
        for player in &now.players {
            assert!(player.cash >= 0 && player.at.0 < CELLS && player.tools.total() <= MOST_TOOLS);
            assert_eq!(player.held > 0, player.held_in.is_some());
        }
    }

    fn scramble(&mut self, _: Seat, _: &mut BotRng) {}

    fn reveals(_: &Event, _: Seat, _: Option<Seat>) -> bool {
        false
    }
}

fn table(options: &str, position: &Value) -> Rig<Richman> {
    let (mut rig, _) = Rig::<Richman>::new(3, &format!("practice=on {options}"), 0);
    rig.play(&format!("setup {position}")).unwrap();
    rig
}

/// Each scenario of `tests/cases/richman.txt`, whose top lines give the format.
#[test]
fn scenarios() {
    let text = include_str!("../../../tests/cases/richman.txt");
    for scenario in text.split("\n\n").skip(1) {
        let (title, lines) = scenario.split_once('\n').unwrap();
        let options = title.split_once('|').map_or("", |(_, options)| options);
        let mut rig = table(options, &json!({}));
        for line in lines.lines() {
            let before = json(&rig.game);
            if let Some(refused) = line.strip_prefix("! ") {
                let (typed, why) = refused.split_once(" => ").unwrap();
                let illegal = format!("{:?}", rig.play(typed).unwrap_err());
                assert!(illegal.starts_with(why), "{title}: {typed} gave {illegal}");
                assert_eq!(json(&rig.game), before, "{title}: {typed}");
            } else if let Some(checks) = line.strip_prefix("= ") {
                let mut seen = json(&rig.game.view(None));
                seen["legal"] = rig
                    .game
                    .legal()
                    .iter()
                    .map(|play| play.to_string().replace(' ', "_"))
                    .collect();
                seen["ranking"] =
                    json(&rig.game.survivors.winner().map(|_| rig.game.survivors.ranking()));
                for (path, wanted) in checks.split(' ').map(|check| check.split_once(':').unwrap())
                {
                    let path = if path.starts_with(char::is_numeric) {
                        format!("/players/{path}")
                    } else {
                        format!("/{path}")
                    };
                    let found = seen.pointer(&path).unwrap_or_else(|| panic!("{title}: no {path}"));
                    assert_eq!(found.to_string().replace('"', ""), wanted, "{title}: {path}");
                }
            } else {
                line.split("; ").for_each(|typed| {
                    drop(rig.play(typed).unwrap_or_else(|why| panic!("{title}: {typed}: {why:?}")))
                });
            }
        }
    }
}

#[test]
fn a_bad_setup_is_refused_whole() {
    let land = |cell, owner, level| json!({"cell": cell, "owner": owner, "level": level});
    let cases = [
        (json!({"players": [{"seat": 3}]}), BadSetup::NoSuchSeat),
        (json!({"land": [land(1, 200, 0)]}), BadSetup::NoSuchSeat),
        (json!({"players": [{"seat": 0, "at": 70}]}), BadSetup::NoSuchCell),
        (json!({"hazards": [{"cell": 70, "kind": "bomb"}]}), BadSetup::NoSuchCell),
        (json!({"land": [land(14, 0, 0)]}), BadSetup::NotLand),
        (
            json!({"players": [{"seat": 1, "alive": false}], "land": [land(1, 1, 0)]}),
            BadSetup::DeadOwner,
        ),
        (json!({"land": [land(1, 0, 4)]}), BadSetup::Level),
        (json!({"land": [land(1, 0, 0), land(1, 1, 0)]}), BadSetup::CellTwice),
        (
            json!({"hazards": [{"cell": 3, "kind": "bomb"}, {"cell": 3, "kind": "block"}]}),
            BadSetup::CellTwice,
        ),
        (
            json!({"players": [{"seat": 0, "tools": {"block": 255, "bomb": 2}}]}),
            BadSetup::TooManyTools,
        ),
        (
            json!({"players": [{"seat": 0, "points": 5}, {"seat": 1, "cash": -1}]}),
            BadSetup::NegativeCash,
        ),
        (json!({"players": [{"seat": 0, "alive": false}]}), BadSetup::DeadTurn),
        (
            json!({"players": [{"seat": 1, "alive": false}, {"seat": 2, "alive": false}]}),
            BadSetup::TooFewAlive,
        ),
    ];
    for (position, fault) in cases {
        let mut rig = table("", &json!({}));
        let before = json(&rig.game);
        assert_eq!(rig.play(&format!("setup {position}")), Err(Illegal::Setup(fault)));
        assert_eq!(json(&rig.game), before);
    }
    assert_eq!(Rig::<Richman>::new(2, "", 0).0.play("setup {}"), Err(Illegal::PracticeOnly));
}

#[test]
fn the_board_and_the_assets_are_drawn_exactly() {
    let position = json!({
        "players": [
            {"seat": 0, "at": 5, "points": 120, "blessing": 3, "tools": {"block": 2, "robot": 1}},
            {"seat": 1, "at": 49, "held": 2}, {"seat": 2, "at": 5, "cash": 80},
        ],
        "land": [
            {"cell": 2, "owner": 0, "level": 3}, {"cell": 3, "owner": 1, "level": 1},
            {"cell": 30, "owner": 0, "level": 2}, {"cell": 60, "owner": 2, "level": 0},
        ],
        "hazards": [{"cell": 3, "kind": "block"}, {"cell": 68, "kind": "bomb"}],
    });
    let rig = table("", &position);
    let occupants = occupants(&rig.game);
    let panel = |name, color| {
        let reader = Reader {
            voice: Voice { lang: Lang::Zh, color },
            occupants: &occupants,
            characters: Richman::ABOUT.characters,
            you: Seats::from_iter((name != "map").then_some(Seat(0))),
        };
        Richman::panel(name, &rig.game.view(None), &reader)
    };
    let board = "\
0    5    10   15   20   25 28
  qa
S03#0S00000000H0000000000000T
$                           0
@                           2q
$                           0
$                           0
$                           0
$                           0
M0000000000000A0000000000000G
   s
63 60   55   50   45   40   35
Q 钱夫人  10000元  120点   5号  福神3轮
A 阿土伯  10000元    0点  49号  坐牢2轮
S 孙小美     80元    0点   5号";
    assert_eq!(panel("map", false), board);
    assert!(panel("map", true).contains("S0\x1b[32m3\x1b[0m#0\x1b[31mS\x1b[0m0"));
    let assets = "\
资金：10000元
点数：120点
地产：空地0处；茅屋0处；洋房1处；摩天楼1处。
道具：路障2个；炸弹0个；机器娃娃1个
  卖 2：摩天楼 1600元       卖 30：洋房 3000元";
    assert_eq!(panel("query ", false), assets);
}

#[test]
fn the_normal_bot_has_a_purpose_for_every_tool_and_sells_to_survive() {
    let me = |changes: Value| {
        let mut me = json!({"seat": 0, "at": 20});
        me.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        json!([me, {"seat": 1, "at": 12}])
    };
    let tower = |cell, owner| json!({"cell": cell, "owner": owner, "level": 3});
    let cases = [
        (
            json!({"players": me(json!({"tools": {"robot": 1}})), "hazards": [{"cell": 24, "kind": "bomb"}]}),
            "robot",
        ),
        (json!({"players": me(json!({"tools": {"robot": 1}}))}), "roll"),
        (
            json!({"players": me(json!({"tools": {"block": 1}})), "land": [tower(17, 0)]}),
            "block -3",
        ),
        (json!({"players": me(json!({"tools": {"bomb": 1}}))}), "bomb -7"),
        (
            json!({"players": me(json!({"cash": 700})), "land": [tower(2, 0), tower(23, 1)]}),
            "sell 2",
        ),
        (json!({"players": me(json!({"cash": 800})), "land": [tower(2, 0), tower(23, 1)]}), "roll"),
    ];
    let choice = |rig: &Rig<Richman>| {
        let mut rng = <BotRng as rand::SeedableRng>::seed_from_u64(0);
        Richman::normal(&rig.game.view(None), &rig.game.legal(), &mut rng).to_string()
    };
    for (position, wanted) in cases {
        assert_eq!(choice(&table("", &position)), wanted, "{position}");
    }
    let mut rig = table("", &json!({"players": me(json!({"cash": 900})), "land": [tower(23, 1)]}));
    rig.play("step 1").unwrap();
    assert_eq!(choice(&rig), "n", "the reserve is kept");
}
