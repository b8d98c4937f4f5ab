//! What one address cannot do to the rest, and what a crowd can still do. Work is counted, not timed.

use std::task::Waker;
use std::time::Duration;

use crate::engine::{Address, Change, Committed, Time};
use crate::limits::{self, Limits};
use crate::server::fair_queue::{Consumer, Payer};
use crate::server::outbox::ConnState;
use crate::server::turns::Turn;
use crate::store::Store;
use crate::tests::harness::{Script, TURN_COST, Tavern, UNIX_SECONDS, find, has, kinds};
use crate::wire::Frame;

const HOG: u32 = 66;
const ONLY_BOTS: &str = r#"setup {"turn":1,"players":[{"seat":0,"alive":false},
    {"seat":1,"cash":2000000000},{"seat":2,"cash":2000000000}]}"#;

fn address(number: u32) -> Address {
    std::net::Ipv4Addr::from_bits(0x0a00_0000 + number).into()
}

fn socket(number: u32, serial: u64) -> Payer {
    Payer { address: address(number), consumer: Consumer::Socket(serial) }
}

impl Tavern {
    fn guest_from(&mut self, number: u32) -> Script {
        self.origin.address = address(number);
        self.guest()
    }

    /// As if a commit of the address's changes had written all that it may write at once.
    fn use_up_disk_burst(&mut self, script: &Script) {
        self.feed(script.conn, &Frame::Line("color on".into()));
        let batch = self.node.take_batch(self.now);
        let committed = self.store.commit(&batch, UNIX_SECONDS).unwrap();
        self.node.batch_stored(Committed { bytes_written: 32 << 20, ..committed }, self.now);
    }

    /// Tables where house bots play each other flat out, for ever.
    fn endless_games(&mut self, count: usize) -> Vec<Script> {
        let mut open = |_| {
            let host = self.guest_from(HOG);
            self.ok(&host, "solo rich practice=on pace=0");
            self.ok(&host, &ONLY_BOTS.replace('\n', ""));
            host
        };
        (0..count).map(&mut open).collect()
    }

    /// Gives every turn that is ready, and returns the bytes of the rows and logs that it then commits.
    fn one_commit(&mut self) -> usize {
        self.node.tick(self.now);
        while let Some((payer, Turn::Table(table))) = self.node.next_turn(self.now) {
            self.node.wake_table(table, self.now);
            self.node.turns.charge(payer, TURN_COST, self.now);
            self.deliver_mail();
        }
        let batch = self.node.take_batch(self.now);
        self.node.batch_stored(Committed::default(), self.now);
        let size = |change: &Change| match change {
            Change::Table(row) => row.state.len(),
            Change::Logged(_, entries) => entries.len(),
            _ => 0,
        };
        batch.changes.iter().map(size).sum()
    }
}

#[test]
fn endless_games_fill_no_batch_and_then_keep_to_their_owners_budget() {
    let mut tavern = Tavern::durable(1);
    let hosts = tavern.endless_games(40);
    let run = |tavern: &mut Tavern, commits: usize| -> Vec<usize> {
        let mut commit = |_| {
            tavern.now += Duration::from_millis(10);
            tavern.one_commit()
        };
        (0..commits).map(&mut commit).collect()
    };
    let largest = run(&mut tavern, 10).into_iter().max().unwrap();
    let most = limits::UNSTORED_BYTES_PER_ADDRESS;
    assert!((most..most * 3 / 2).contains(&largest), "{largest}");

    tavern.use_up_disk_burst(&hosts[0]);
    let began = tavern.now;
    tavern.now = tavern.node.engine().may_store_at(address(HOG)).unwrap().max(began);
    let (began, written) = (tavern.now, run(&mut tavern, 200).iter().sum::<usize>());
    let per_second = written as f64 / (tavern.now - began).as_secs_f64();
    assert!((500e3..1048e3).contains(&per_second), "{per_second}");
    assert!(tavern.node.may_store(address(1), tavern.now));
}

#[test]
fn another_address_has_the_very_next_turn() {
    let mut tavern = Tavern::new();
    tavern.endless_games(40);
    tavern.now += limits::BOT_REST;
    tavern.node.tick(tavern.now);
    (0..256).for_each(|serial| {
        tavern.node.wait_for_turn(socket(HOG, serial), None, Waker::noop().clone())
    });
    let (first, _) = tavern.node.next_turn(tavern.now).unwrap();
    tavern.node.turns.charge(first, TURN_COST, tavern.now);

    assert!(!tavern.node.may_skip_queue(address(1), tavern.now));
    tavern.node.wait_for_turn(socket(1, 256), None, Waker::noop().clone());
    assert_eq!(tavern.node.next_turn(tavern.now).unwrap().0, socket(1, 256));
    assert_eq!(std::iter::from_fn(|| tavern.node.next_turn(tavern.now)).count(), 40 + 256 - 1);
    assert!(tavern.node.may_skip_queue(address(HOG), tavern.now));
}

#[test]
fn a_crowd_of_newcomers_does_not_go_before_a_player() {
    let mut tavern = Tavern::new();
    let ann = tavern.guest_from(0);
    tavern.ok(&ann, "solo dice");
    tavern.node.turns.charge(socket(0, 0), TURN_COST, tavern.now);
    for number in 1..=2000 {
        tavern.node.wait_for_turn(socket(number, number.into()), None, Waker::noop().clone());
    }
    tavern.node.wait_for_turn(socket(0, 0), Some(ann.conn), Waker::noop().clone());
    let mut turns = std::iter::from_fn(|| tavern.node.next_turn(tavern.now));
    assert!(turns.position(|(payer, _)| payer == socket(0, 0)).unwrap() <= 1);
}

#[test]
fn a_table_is_paid_for_by_its_present_host() {
    let mut tavern = Tavern::durable(1);
    let (ann, hog) = (tavern.guest_from(1), tavern.guest_from(HOG));
    for (script, line) in [(&ann, "dice"), (&hog, "join"), (&ann, "leave"), (&hog, "bot")] {
        tavern.ok(script, line);
    }
    tavern.now += Duration::from_secs(600);
    tavern.node.tick(tavern.now);
    assert_eq!(tavern.node.next_turn(tavern.now).unwrap().0.address, address(HOG));
}

#[test]
fn a_stalled_disk_stops_input_before_it_fills_the_memory() {
    for max_per_address in [256, 0] {
        let limits = Limits { max_per_address, ..Limits::default() };
        let mut tavern = Tavern::start(1, limits, true, Tavern::new().store);
        let hosts = [(); 8].map(|()| tavern.guest_from(HOG));
        for host in &hosts {
            tavern.ok(host, "rich players=12 practice=on");
            tavern.ok(host, "start");
        }
        let _stalled = tavern.node.take_batch(tavern.now);
        let setup = format!(r#"setup {{"players":[{}]}}"#, [r#"{"seat":0}"#; 740].join(","));
        let mut lines = 0;
        for host in hosts.iter().cycle().take(200) {
            if tavern.node.may_store(address(HOG), tavern.now)
                && !tavern.node.is_backed_up(host.conn)
            {
                tavern.feed(host.conn, &Frame::Line(setup.clone().into()));
                lines += 1;
            }
        }
        assert!(lines < 100, "{lines}");
        assert_eq!(lines <= 2, max_per_address != 0, "{lines}");
    }
}

#[test]
fn one_address_cannot_take_every_table() {
    let limits = Limits { max_per_address: 6, max_tables: 100, ..Limits::default() };
    let mut tavern = Tavern::limited(1, limits);
    let mut desert = |number| {
        let guest = tavern.guest_from(number);
        tavern.ok(&guest, "solo dice");
        tavern.hang_up(guest.conn);
        guest
    };
    let mut honest = desert(1);
    (0..150).for_each(|_| drop(desert(HOG)));
    assert_eq!(tavern.node.engine().table_count(), 1 + limits.tables_per_address());

    for _ in 0..limits.tables_per_address() {
        let guest = tavern.guest_from(HOG);
        tavern.ok(&guest, "dice");
    }
    let last = tavern.guest_from(HOG);
    tavern.refused(&last, "dice", "server_full");
    assert!(has(&tavern.resume(&mut honest), "prompt"));
}

#[test]
fn guests_who_come_and_go_cost_nobody_else_their_token() {
    let mut tavern = Tavern::durable(1);
    let mut visit = |number| {
        let guest = tavern.guest_from(number);
        tavern.hang_up(guest.conn);
        guest
    };
    let (honest, first) = (visit(1), visit(HOG));
    (0..limits::ABSENT_PLAYERS_PER_ADDRESS).for_each(|_| drop(visit(HOG)));
    tavern.commit();
    assert!(tavern.token_works(&honest) && !tavern.token_works(&first));
}

#[test]
fn a_crowd_at_one_address_logs_in_at_once_and_guessing_at_once_gains_nothing() {
    let mut tavern = Tavern::new();
    let names: Vec<_> = (0..80).map(|number| format!("p{number}x")).collect();
    names.iter().for_each(|name| drop(tavern.account(name)));
    let mut at_once = |lines: Vec<String>| -> Vec<String> {
        let guests: Vec<_> = lines.iter().map(|_| tavern.guest()).collect();
        let jobs: Vec<_> =
            guests.iter().zip(&lines).map(|(it, line)| tavern.begin(it.conn, line)).collect();
        jobs.into_iter().for_each(|job| tavern.do_job(job));
        tavern.settle();
        let code = |guest| tavern.heard(guest)[0]["code"].as_str().unwrap_or("ok").to_owned();
        guests.iter().map(code).collect()
    };
    assert_eq!(
        at_once(names.iter().map(|name| format!("login {name} plum-wine")).collect()),
        ["ok"; 80]
    );

    let guesses = ["wrong-1"; 6].into_iter().chain(["plum-wine"]);
    let codes = at_once(guesses.map(|guess| format!("login p0x {guess}")).collect());
    assert_eq!(codes, [&["wrong_password"; 5][..], &["rate_limited"; 2]].concat());
}

#[test]
fn a_tables_password_cannot_be_guessed_nor_its_guests_locked_out() {
    let mut tavern = Tavern::new();
    let (_, room) = tavern.seated::<1>("dice password=4711");
    let (hog, began) = (tavern.guest_from(HOG), tavern.now);
    let mut verdicts = 0;
    while tavern.now - began < Duration::from_secs(99) {
        let heard = tavern.send(&hog, &format!("watch {room} password=1000"));
        verdicts += usize::from(heard[0]["code"] == "wrong_password");
        tavern.wait(0.1);
    }
    assert_eq!(verdicts, 20 + 19);
    tavern.refused(&hog, &format!("join {room} password=4711"), "rate_limited");
    let friend = tavern.guest_from(1);
    tavern.ok(&friend, &format!("join {room} password=4711"));
}

#[test]
fn a_flood_of_tells_is_shed_and_never_its_reader() {
    let mut tavern = Tavern::new();
    let ([ann, bob], _) = tavern.seated("dice");
    tavern.stop_reading(bob.conn);
    let tell = format!("tell bob {}", "𠮷".repeat(limits::CHAT_CHARS));
    let mut flood = |numbers: Vec<u32>| {
        let senders: Vec<_> = numbers.into_iter().map(|it| tavern.guest_from(it)).collect();
        let lines = senders.iter().cycle().take(senders.len() * 20);
        lines.filter(|sender| tavern.send(sender, &tell)[0]["type"] == "ok").count()
    };
    assert!(flood(vec![HOG; 40]) < 70);
    assert_eq!(flood((100..140).collect()), 800);
    tavern.ok(&ann, "start");
    assert_eq!(tavern.node.state(bob.conn), ConnState::Open);
    let heard = tavern.heard(&bob);
    assert!(heard.len() < 50 && has(&heard, "chat") && has(&heard, "dealt"), "{:?}", kinds(&heard));
}

#[test]
fn coming_and_going_is_bounded_and_cannot_drop_a_slow_reader() {
    let mut tavern = Tavern::limited(1, Limits { max_unsent_bytes: 20_000, ..Limits::default() });
    let ([ann], room) = tavern.seated("dice");
    tavern.stop_reading(ann.conn);
    let hog = tavern.guest_from(HOG);
    for _ in 0..40 {
        tavern.ok(&hog, &format!("join {room}"));
        tavern.ok(&hog, "leave");
    }
    tavern.refused(&hog, &format!("join {room}"), "rate_limited");
    let friend = tavern.guest_from(1);
    tavern.ok(&friend, &format!("join {room}"));
    let heard = tavern.heard(&ann);
    assert!(heard.len() < 40, "{}", heard.len());
    assert_eq!(find(&heard, "room")["seats"][1]["name"], tavern.look(&friend)["seats"][1]["name"]);
}

#[test]
fn every_spectator_can_speak_and_a_player_is_heard_by_all() {
    let mut tavern = Tavern::new();
    let ([ann], room) = tavern.seated("dice");
    let crowd: Vec<_> = (0..400).map(|number| tavern.guest_from(number)).collect();
    crowd.iter().for_each(|it| drop(tavern.ok(it, &format!("watch {room}"))));
    crowd.iter().for_each(|it| tavern.feed(it.conn, &Frame::Line("say gg".into())));
    tavern.ok(&ann, "say thanks");
    let mut deliveries = 0;
    for spectator in &crowd {
        let heard = tavern.heard(spectator);
        assert!(has(&heard, "ok") && find(&heard, "chat")["text"] == "thanks");
        deliveries += heard.len() - 2;
    }
    assert!((400 * limits::NEIGHBOURS..20_000).contains(&deliveries), "{deliveries}");
}

#[test]
fn one_address_cannot_silence_the_lobby() {
    let mut tavern = Tavern::new();
    let hogs: Vec<_> = (0..250).map(|_| tavern.guest_from(HOG)).collect();
    let said = hogs.iter().filter(|hog| tavern.send(hog, "say hi")[0]["type"] == "ok").count();
    assert_eq!(said, 81);
    let ann = tavern.guest_from(1);
    tavern.ok(&ann, "say hi");
}

#[test]
fn readers_that_never_read_share_one_allowance() {
    let mut tavern = Tavern::new();
    let slow = tavern.guest_from(1);
    let deaf: Vec<_> = (0..40).map(|_| tavern.guest_from(HOG)).collect();
    for script in [&slow].into_iter().chain(&deaf) {
        tavern.stop_reading(script.conn).stuck_bytes.set(700 << 10);
    }
    for script in [&slow].into_iter().chain(&deaf).cycle().take(1000) {
        tavern.feed(script.conn, &Frame::Line("help all".into()));
    }
    let kept = deaf.iter().filter(|it| tavern.node.state(it.conn) == ConnState::Open).count();
    assert!((25..40).contains(&kept), "{kept}");
    assert_eq!(tavern.node.state(slow.conn), ConnState::Open);
}

#[test]
fn a_crowd_is_written_to_a_few_at_a_time() {
    let mut tavern = Tavern::new();
    let crowd: Vec<_> = (0..200).map(|number| tavern.guest_from(number)).collect();
    tavern.feed(crowd[0].conn, &Frame::Line("say hi".into()));
    let mut ticks = 0;
    while tavern.node.deadline() == Some(Time::EPOCH) {
        tavern.node.tick(tavern.now);
        ticks += 1;
    }
    assert_eq!(ticks, crowd.len().div_ceil(limits::CROWD_WRITES_AT_ONCE));
}

#[test]
fn on_a_nearly_full_disk_games_finish_and_none_begins() {
    let mut tavern = Tavern::durable(1);
    let ([ann, bob], room) = tavern.seated("dice pause=0");
    let (cy, di) = (tavern.guest(), tavern.guest());
    tavern.ok(&ann, "start");
    let waiting = tavern.ok(&cy, "cards")[0]["room"].clone();
    tavern.node.set_disk_low(true, tavern.now);

    for line in ["dice", "solo duel", "play rich", &format!("join {waiting}")] {
        tavern.refused(&di, line, "server_full");
    }
    tavern.refused(&cy, "fill", "server_full");
    tavern.ok(&di, &format!("watch {room}"));
    tavern.play_out(&[ann.clone(), bob]);
    tavern.refused(&ann, "start", "server_full");
    tavern.node.set_disk_low(false, tavern.now);
    tavern.ok(&ann, "start");
}

#[test]
fn on_a_nearly_full_disk_an_endless_game_stops_its_log() {
    let mut tavern = Tavern::durable(1);
    let host = tavern.endless_games(1).remove(0);
    tavern.node.set_disk_low(true, tavern.now);
    tavern.wait(0.5);
    tavern.ok(&host, "resign");
    let game = tavern.archive().remove(0);
    assert_eq!(crate::games::audit(&game), Ok(()));
    let bytes = serde_json::to_string(&game.log).unwrap().len();
    assert!(
        !game.game.record.whole && bytes < limits::GAME_LOG_BYTES_ON_LOW_DISK * 5 / 4,
        "{bytes}"
    );
}
