//! The line editor, as a terminal emulator shows it.

use bytes::BytesMut;
use proptest::prelude::*;
use tokio_util::codec::Decoder;

use super::ssh::login;
use crate::engine::ConnId;
use crate::limits;
use crate::tests::harness::Tavern;
use crate::wire::{Dialect, Frame, KeyCodec, WindowSize};

struct Seat {
    tavern: Tavern,
    conn: ConnId,
    terminal: vt100::Parser,
}

fn emulator(columns: u16, rows: u16) -> vt100::Parser {
    vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0)
}

impl Seat {
    fn new(columns: u16, rows: u16) -> Seat {
        let mut tavern = Tavern::new();
        let conn = tavern.connect(Dialect::SshTerminal);
        let mut seat = Seat { tavern, conn, terminal: emulator(columns, rows) };
        seat.resize(columns, rows);
        seat.feed(&login("robin", Some(1), true));
        seat.press("en\r\x0c");
        seat
    }

    fn feed(&mut self, frame: &Frame) {
        self.tavern.feed(self.conn, frame);
        self.terminal.process(self.tavern.screen(self.conn).as_bytes());
    }

    fn resize(&mut self, columns: u16, rows: u16) {
        self.terminal.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        self.feed(&Frame::Window(WindowSize::new(columns.into(), rows.into())));
    }

    fn press(&mut self, keys: impl AsRef<[u8]>) -> &mut Seat {
        let mut bytes = BytesMut::from(keys.as_ref());
        while let Some(frame) = KeyCodec.decode(&mut bytes).unwrap() {
            self.feed(&frame);
        }
        self
    }

    fn press_slowly(&mut self, keys: &str) -> &mut Seat {
        keys.bytes().fold(self, |seat, byte| seat.press([byte]))
    }

    fn rows(&self) -> Vec<String> {
        self.terminal.screen().contents().lines().map(|row| row.trim_end().to_owned()).collect()
    }

    fn status(&self) -> String {
        self.rows().pop().unwrap()
    }

    /// The cursor's row, and its column.
    fn input(&self) -> (String, u16) {
        let (row, column) = self.terminal.screen().cursor_position();
        (self.rows()[usize::from(row)].clone(), column)
    }

    fn hear(&mut self, text: &str) {
        let friend = self.tavern.script("kim");
        self.tavern.ok(&friend, &format!("tell robin {text}"));
        self.tavern.hang_up(friend.conn);
        self.feed(&Frame::Noise);
    }
}

#[test]
fn keys_edit_by_grapheme_and_width_however_their_bytes_are_cut() {
    let cases = [
        ("4个5\x7f\x7fx5", "> 4x5", 5),
        ("你好\x1b[D们", "> 你们好", 6),
        ("ae\u{301}👨\u{200d}👩\u{200d}👧\x08\x08b", "> ab", 4),
        ("one two\x01\x1b[3~\x04x\x05!", "> xe two!", 9),
        ("one two\x1bOH\x1b[1;5C\x0b", "> one", 5),
        ("one two three\x17\x1b[1~\x19 ", "> three one two", 8),
        ("one two\x02\x02\x15\x1b[4~", "> wo", 4),
        ("hwo\x02\x02\x14\x06 21\x14", "> who 12", 8),
        ("a b\x17\x0b\x19", "> a b", 5),
        ("oops\x03who", "> who", 5),
        ("w\x1b[15~\x1b[[A\x1b[200~h\x1b[201~\x07\x1a\u{9b}o", "> who", 5),
    ];
    for (keys, row, column) in cases {
        assert_eq!(Seat::new(40, 8).press(keys).input(), (row.into(), column), "{keys:?}");
        assert_eq!(Seat::new(40, 8).press_slowly(keys).input(), (row.into(), column), "{keys:?}");
    }
    assert_eq!(Seat::new(40, 8).press("q\t1").input().0, "> q 1");
    assert_eq!(Seat::new(40, 8).press("a\x1b").press("b").input().0, "> ab");
}

#[test]
fn output_scrolls_above_a_line_of_several_rows() {
    let seat = &mut Seat::new(20, 8);
    seat.press("say 一二三四五六七八九十\x1b[D");
    seat.hear("hi");
    let foot = ["> say 一二三四五六", "七八九十", "Lobby"];
    assert_eq!(seat.rows(), [&["<kim -> robin> hi"][..], &foot].concat());
    assert_eq!(seat.input(), ("七八九十".into(), 6));

    seat.resize(40, 8);
    assert_eq!(seat.rows()[..2], ["<kim -> robin> hi", "> say 一二三四五六七八九十"]);
    assert_eq!((seat.rows().len(), seat.input().1), (3, 24));
}

#[test]
fn a_line_taller_than_the_window_leaves_nothing_behind_and_one_too_long_is_refused() {
    let seat = &mut Seat::new(20, 4);
    seat.press("x".repeat(200)).press("\x01y\x03");
    assert_eq!(seat.rows(), [">", "Lobby"]);
    seat.resize(80, 4);
    seat.press(format!("say {}\r", "x".repeat(limits::LINE_BYTES)));
    assert!(seat.rows().concat().contains("was ignored"), "{:?}", seat.rows());
}

#[test]
fn a_paste_runs_each_line_once_and_history_brings_them_back() {
    let seat = &mut Seat::new(60, 12);
    seat.press("ping\r\nsay\ta\tb\nhalf");
    assert_eq!(seat.rows()[..5], ["> ping", "pong", "> say a b", "<robin> a b", "> half"]);
    let mut shown = |keys| seat.press(keys).input().0;
    let walked = ["\x1b[A", "\x10", "\x1b[A", "\x1b[B", "\x0e"].map(&mut shown);
    assert_eq!(walked, ["> say a b", "> ping", "> en", "> ping", "> say a b"]);
    assert_eq!(shown("\x1b[B"), "> half");
}

#[test]
fn passwords_are_masked_and_kept_out_of_history() {
    let lines = [
        ("register Robin zzzz9", "> register Robin *****"),
        ("/LOGIN Robin zzzz9", "> /LOGIN Robin *****"),
        ("logni Robin zzzz9", "> logni Robin *****"),
        ("please login Robin zzzz9 thanks", "> please login Robin ***** ******"),
        ("登录 小明 zzzz9", "> 登录 小明 *****"),
        ("password zzzz9 zzzz8", "> password ***** *****"),
        ("resume zzzz9", "> resume *****"),
        ("註測 ann zzzz9", "> 註測 ann *****"),
        ("join 1234 password=zzzz9", "> join 1234 password=*****"),
        ("dice passwrd=zzzz9", "> dice passwrd=*****"),
        ("加入 1234 密码zzzz9", "> 加入 1234 密码*****"),
    ];
    for (line, shown) in lines {
        let seat = &mut Seat::new(80, 24);
        assert_eq!(seat.press_slowly(line).input().0, shown);
        seat.press("\r\x1b[A");
        assert!(seat.input().0 == "> en" && !seat.rows().concat().contains("zzz"), "{line}");
    }
    let seat = &mut Seat::new(80, 24);
    assert_eq!(seat.press("login Robin zzzz9").press("\x01\x1bd").input().0, ">  Robin *****");
    assert_eq!(seat.press("\x05\x7f\t").input().0, ">  Robin ****");
    assert_eq!(seat.press("\x05\x17\x03\x19").input().0, ">");
    assert_eq!(seat.press("register zzzz9\r\x1b[A").input().0, "> en");
    seat.press("\x03");
    assert_eq!(seat.press("say my password is long").input().0, "> say my password is long");

    let (_, number) = seat.tavern.seated::<1>("dice password=zzzz9");
    assert_eq!(seat.press(format!("\x03join {number}\rzzzz9")).input().0, "> *****");
    assert!(seat.press("\r").status().ends_with("waiting (2/4)"), "{:?}", seat.rows());
}

#[test]
fn tab_completes_what_can_be_typed_now() {
    let seat = &mut Seat::new(80, 24);
    seat.hear("hi");
    let cases = [
        ("sol\t", "> solo"),
        ("solo di\tha\t", "> solo dice hard"),
        ("单\t骰\t", "> 单人 骰子"),
        ("单人骰\t", "> 单人骰子"),
        ("logout \t", "> logout all"),
        ("tell K\t", "> tell kim"),
        ("say hi @k\t", "> say hi @kim"),
        ("dice wi\t", "> dice wild="),
        ("tournament dice for\t", "> tournament dice format="),
        ("resig\t", "> resig"),
    ];
    for (keys, row) in cases {
        assert_eq!(seat.press("\x03").press_slowly(keys).input().0, row);
    }
    seat.press("\x03\x0cre\t");
    assert!(seat.rows()[0].contains("register") && seat.input().0 == "> re", "{:?}", seat.rows());

    seat.press("\x03solo dice turn=0 pace=0 pause=0\r");
    seat.tavern.wait(30.0);
    assert_eq!(seat.press("resig\t").input().0, "> resign");
    seat.press("\x03\x0c\t");
    assert!(seat.rows()[0].contains('x') && !seat.rows().concat().contains("help"));
}

#[test]
fn the_status_line_follows_the_table_the_turn_and_the_clock() {
    let seat = &mut Seat::new(80, 24);
    let ([host], number) = seat.tavern.seated("dice turn=30");
    seat.press(format!("join {number}\r"));
    assert_eq!(seat.status(), format!("Liar's Dice | table {number} | waiting (2/4)"));
    seat.tavern.ok(&host, "start");
    seat.press("sa");
    if seat.status().ends_with("'s turn 30s") {
        seat.tavern.ok(&host, "1x2");
        seat.feed(&Frame::Noise);
    }
    assert!(seat.status().ends_with("| YOUR TURN 30s"), "{}", seat.status());
    let before = seat.rows().len();
    seat.feed(&Frame::Tick);
    assert!(seat.status().ends_with("YOUR TURN 29s"));
    assert_eq!((seat.rows().len(), seat.input()), (before, ("> sa".into(), 4)));
    assert!(seat.press("\x032x2\r").status().ends_with("'s turn 30s"), "{}", seat.status());
    assert!(seat.press("leave\ry\r").status().ends_with("Lobby"));
}

#[test]
fn ctrl_d_keeps_the_seat_and_leaves_the_terminal_as_it_was() {
    let seat = &mut Seat::new(80, 24);
    seat.press("telnet on\rcharset gbk\rsolo dice\r\x04");
    let (screen, fresh) = (seat.terminal.screen(), emulator(80, 24));
    assert_eq!((seat.status(), screen.cursor_position().1), ("Goodbye!".into(), 0));
    assert_eq!(screen.input_mode_formatted(), fresh.screen().input_mode_formatted());
    assert_eq!(screen.attributes_formatted(), fresh.screen().attributes_formatted());

    seat.conn = seat.tavern.connect(Dialect::SshTerminal);
    seat.feed(&login("robin", Some(1), true));
    assert!(seat.status().contains("| table "), "{:?}", seat.rows());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn no_keys_disturb_the_output_above(
        keys in prop::collection::vec(prop::sample::select(&[
            "a", " ", "好", "e\u{301}", "\"", "login ", "pw=", "\x01", "\x02", "\x05", "\x06", "\x0b", "\x14", "\x15",
            "\x17", "\x19", "\x7f", "\x1b", "\x1b[", "\x1b[A", "\x1b[B", "\x1b[3~", "\x1bb", "\x1bd", "\u{3000}",
        ][..]), 0..60),
        columns in 20..40u16,
    ) {
        let seat = &mut Seat::new(columns, 24);
        seat.hear("hi");
        keys.iter().for_each(|key| { seat.press(key); });
        seat.press([0xe5, 0xff, 0x03]);
        prop_assert_eq!(&seat.rows()[..2], ["<kim -> robin> hi", ">"]);
        prop_assert_eq!(seat.rows().len(), 3);
    }
}
