//! The rows of `tests/cases/bytes.tsv`, and a peer that speaks in raw bytes.

use bytes::BytesMut;
use tokio_util::codec::Decoder;

use crate::engine::{ClientInput, ConnId};
use crate::server::outbox::ConnState;
use crate::tests::harness::Tavern;
use crate::text::{Charset, width};
use crate::wire::{Dialect, Frame, LineCodec};

pub struct Peer {
    pub conn: ConnId,
    codec: LineCodec,
}

impl Peer {
    /// With what it is sent on connecting.
    pub fn connect(tavern: &mut Tavern, dialect: Dialect) -> (Peer, Vec<u8>) {
        let conn = tavern.connect(dialect);
        (Peer { conn, codec: LineCodec::default() }, tavern.node.take_output(conn).to_vec())
    }

    /// Sends one read's worth, and returns all that has come back.
    pub fn write(&mut self, tavern: &mut Tavern, bytes: &[u8]) -> Vec<u8> {
        let mut input = BytesMut::from(bytes);
        while let Some(frame) = self.codec.decode(&mut input).unwrap() {
            tavern.feed(self.conn, &frame);
        }
        tavern.node.take_output(self.conn).to_vec()
    }

    fn half_close(&mut self, tavern: &mut Tavern) -> Vec<u8> {
        let last: Option<Frame> = self.codec.decode_eof(&mut BytesMut::new()).unwrap();
        last.iter().for_each(|frame| tavern.feed(self.conn, frame));
        tavern.node.submit(self.conn, ClientInput::End, tavern.now);
        tavern.settle();
        self.write(tavern, b"")
    }
}

pub fn count(bytes: &[u8], wanted: &[u8]) -> usize {
    bytes.windows(wanted.len()).filter(|&window| window == wanted).count()
}

/// The text alone, less telnet commands and colour.
pub fn shown(bytes: &[u8], charset: Charset) -> String {
    let (mut codec, mut input) = (LineCodec::default(), BytesMut::from(bytes));
    let frames = std::iter::from_fn(|| codec.decode_eof(&mut input).unwrap());
    let lines =
        frames.filter_map(|frame| if let Frame::Line(line) = frame { Some(line) } else { None });
    let text = lines.map(|line| format!("{}\n", charset.decode(&line))).collect::<String>();
    assert!(!text.contains(char::REPLACEMENT_CHARACTER), "{text}");
    let mut parts = text.split('\x1b');
    parts.next().into_iter().chain(parts.map(|part| part.split_once('m').unwrap().1)).collect()
}

struct Run {
    tavern: Tavern,
    peer: Peer,
    bystander: ConnId,
    /// By read.
    replies: Vec<Vec<u8>>,
}

/// The peer sits at a dice table and must bid, if `in_game`.
fn run(hex: &str, before: &str, in_game: bool) -> Run {
    let mut tavern = Tavern::new();
    let bystander = tavern.person();
    let (mut peer, _) = Peer::connect(&mut tavern, Dialect::Main);
    peer.write(
        &mut tavern,
        format!("{before}\n{}", if in_game { "solo dice pace=0\n" } else { "" }).as_bytes(),
    );
    let mut replies = Vec::new();
    for read in hex.split(" / ") {
        let mut bytes: Vec<u8> = Vec::new();
        for word in read.split(' ').filter(|&word| word != "FIN") {
            match word.strip_prefix('x') {
                Some(times) => {
                    bytes.extend(vec![*bytes.last().unwrap(); times.parse::<usize>().unwrap() - 1])
                }
                None => bytes.push(u8::from_str_radix(word, 16).unwrap()),
            }
        }
        replies.push(peer.write(&mut tavern, &bytes));
        if read.ends_with("FIN") {
            replies.push(peer.half_close(&mut tavern));
        }
    }
    Run { tavern, peer, bystander, replies }
}

#[test]
fn every_row_has_its_right_outcome() {
    for row in include_str!("../../../tests/cases/bytes.tsv").lines().skip(1) {
        let [case, hex, outcome] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let before = if case.contains("charset big5") { "charset big5" } else { "" };
        let in_game = ["4x5", "`开`", "一個5"].iter().any(|play| outcome.contains(play));
        let Run { mut tavern, mut peer, bystander, replies } = run(hex, before, in_game);
        let all = replies.concat();
        // What the given lines get when they are typed plainly.
        let plainly = |lines: &str, charset: Charset| {
            let hex: Vec<String> =
                charset.encode(lines).iter().map(|byte| format!("{byte:02x}")).collect();
            let chosen = format!("charset {}", charset.name());
            shown(&run(&hex.join(" "), &chosen, in_game).replies.concat(), charset)
        };
        let text = |charset| shown(&all, charset);
        let holds = match outcome {
            "the line `who`" | "option handled; the line `who`" => {
                text(Charset::Utf8) == plainly("who\n", Charset::Utf8)
            }
            "the line `4x5`" => text(Charset::Utf8).contains("@guest2 bids 4x5"),
            "the line `开`" => text(Charset::Utf8).contains("@guest2 slams the table"),
            "the line `一個5`" => text(Charset::Big5) == plainly("1x5\n", Charset::Big5),
            "a window of 255 by 80" => {
                let screen = shown(
                    &peer.write(&mut tavern, format!("say {}\n", "x".repeat(400)).as_bytes()),
                    Charset::Utf8,
                );
                screen.lines().map(width).max() == Some(254)
            }
            "no WONT ECHO in reply" => count(&all, b"\xff\xfc\x01") == 0,
            "ff fc 06 twice" => replies.iter().all(|reply| count(reply, b"\xff\xfc\x06") == 1),
            "exactly two lines" => text(Charset::Utf8) == plainly("who\nwho\n", Charset::Utf8),
            "`who` runs at once; the LF adds no line" => {
                // An empty line would take the default cash.
                let Run { replies: asked, .. } = run("72 69 63 68 0d / 0a", "", false);
                count(&replies[0], b"Online") == 1 && replies[1].is_empty() && asked[1].is_empty()
            }
            "an empty line" => {
                all.is_empty() && count(&run(hex, "rich", false).replies[0], b"1.Madam Qian") == 1
            }
            "the charset stays UTF-8; `4x5` or a clear refusal" => {
                text(Charset::Utf8).contains("not valid UTF-8")
                    && count(&peer.write(&mut tavern, b"zh\n"), "简体".as_bytes()) == 1
            }
            "a dice table; replies are in GBK from here on" => {
                text(Charset::Gbk).contains("骰子房间(1/4)")
                    && shown(&peer.write(&mut tavern, b"who\n"), Charset::Gbk).contains("在线")
            }
            "a cards table; replies are Traditional, in Big5" => {
                text(Charset::Big5).contains("撲克房間(1/4)")
            }
            "`帮助`, then `who`" => text(Charset::Gbk) == plainly("帮助\nwho\n", Charset::Gbk),
            "others get `hi`, and no ESC or C1 byte from it" => {
                tavern.screen(bystander) == "<guest2> hi\r\n"
            }
            "the whole help, a goodbye, then close" => {
                text(Charset::Utf8) == plainly("help\nquit\n", Charset::Utf8)
                    && tavern.node.state(peer.conn) == ConnState::Closing
            }
            "one `line_too_long`, bounded memory, then `who` runs" => {
                count(&all, b"was over 8192") == 1 && count(&all, b"Online") == 1
            }
            // The codec's own test looks at its buffers.
            "bounded memory and linear time" => {
                all.is_empty() && count(&peer.write(&mut tavern, b"\xff\xf0who\n"), b"Online") == 1
            }
            _ => panic!("no check for {row}"),
        };
        assert!(holds, "{row}\n{}", String::from_utf8_lossy(&all));
    }
}
