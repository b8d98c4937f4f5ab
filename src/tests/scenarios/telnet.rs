use super::bytes::{Peer, count, shown};
use crate::tests::harness::Tavern;
use crate::text::{Charset, width};
use crate::wire::Dialect;

const OFFERS: &[u8] = b"\xff\xfd\x18\xff\xfd\x1f\xff\xfb\x2a\xff\xfb\x19\xff\xfb\xc9";

#[test]
fn the_main_port_is_silent_until_the_peer_speaks_telnet_or_asks() {
    for trigger in [&b"telnet on\n"[..], b"\xff\xf1"] {
        let mut tavern = Tavern::new();
        let (mut peer, greeting) = Peer::connect(&mut tavern, Dialect::Main);
        let greeting = String::from_utf8(greeting).unwrap();
        let names_all = |line: &str| {
            line.is_ascii() && ["en", "charset", "telnet on"].iter().all(|word| line.contains(word))
        };
        assert!(greeting.lines().any(names_all) && !greeting.contains('\x1b'));
        assert!(!peer.write(&mut tavern, b"solo dice pace=0\n\xff\xffx\n\xffy\n").contains(&0xff));
        assert_eq!(count(&peer.write(&mut tavern, trigger), OFFERS), 1);
        assert!(!peer.write(&mut tavern, trigger).contains(&0xff));
    }
}

#[test]
fn acknowledgements_are_not_acknowledged_and_the_rest_is_refused() {
    let mut tavern = Tavern::new();
    let (mut peer, greeting) = Peer::connect(&mut tavern, Dialect::Mud);
    assert!(greeting.starts_with(&[OFFERS, b"\xff\xfb\x46"].concat()));
    let exchanges: [(&[u8], &[u8]); 15] = [
        (b"\xff\xfd\x19\xff\xfd\x19\xff\xfb\x1f", b""),
        (b"\xff\xfe\x19", b"\xff\xfc\x19"),
        (b"\xff\xfe\x19\xff\xfe\xc9\xff\xfc\x03", b""),
        (b"\xff\xfd\x19", b"\xff\xfb\x19"),
        (b"\xff\xfd\x01\xff\xfd\x03\xff\xfb\x00", b"\xff\xfc\x01\xff\xfc\x03\xff\xfe\x00"),
        (b"\xff\xfb\x18\xff\xfb\x18", b"\xff\xfa\x18\x01\xff\xf0"),
        (b"\xff\xfd\x2a", b"\xff\xfa\x2a\x01;UTF-8;GB18030;GBK;BIG-5;BIG5\xff\xf0"),
        (b"\xff\xfb\x2a", b"\xff\xfd\x2a"),
        (b"\xff\xfa\x18\x00ANSI\xff\xf0", b"\xff\xfa\x18\x01\xff\xf0"),
        (b"\xff\xfa\x18\x00VT100\xff\xf0", b""),
        (b"\xff\xfa\x2a\x01[TTABLE]\xff\xf0", b"\xff\xfa\x2a\x03\xff\xf0"),
        (b"\xff\xfa\x2a\x01\xff\xf0", b"\xff\xfa\x2a\x03\xff\xf0"),
        (b"\xff\xfa\x2a\x01[TTABLE ]\x01;KOI8-R\xff\xf0", b"\xff\xfa\x2a\x03\xff\xf0"),
        (b"\xff\xfa\x2a\x01;KOI8-R;\xff\xf0", b"\xff\xfa\x2a\x03\xff\xf0"),
        (b"\xff\xfa\x2a\x01 KOI8-R\xff\xf0", b"\xff\xfa\x2a\x03\xff\xf0"),
    ];
    for (sent, reply) in exchanges {
        assert_eq!(peer.write(&mut tavern, sent), reply, "{sent:x?}");
    }
    let mssp = peer.write(&mut tavern, b"\xff\xfd\x46");
    assert!(
        mssp.starts_with(b"\xff\xfa\x46\x01NAME\x02tavern\x01PLAYERS\x020\x01UPTIME\x021700000000")
    );
    let (mut other, _) = Peer::connect(&mut tavern, Dialect::Main);
    assert!(other.write(&mut tavern, b"\xff\xfd\x46").starts_with(b"\xff\xfc\x46"));
}

#[test]
fn the_mud_port_greets_in_chinese_once_the_charset_is_known() {
    let mut tavern = Tavern::new();
    let (mut peer, greeting) = Peer::connect(&mut tavern, Dialect::Mud);
    assert!(shown(&greeting, Charset::Utf8).is_ascii());
    let rest = peer.write(&mut tavern, b"\xff\xfa\x2a\x02BIG-5\xff\xf0");
    assert!(shown(&rest, Charset::Big5).starts_with("歡迎光臨酒館"));
    let (silent, _) = Peer::connect(&mut tavern, Dialect::Mud);
    tavern.node.finish_greeting(silent.conn);
    assert!(tavern.screen(silent.conn).starts_with("欢迎光临酒馆"));
}

#[test]
fn a_plain_terminal_gets_no_colour_unless_its_player_asks() {
    let cases = [
        ("DUMB", false),
        ("xterm xterm", true),
        ("TINTIN++ dumb", false),
        ("AXMUD ansi dumb", true),
    ];
    for (answers, has_colour) in cases {
        let mut tavern = Tavern::new();
        let (mut peer, _) = Peer::connect(&mut tavern, Dialect::Mud);
        peer.write(&mut tavern, b"\xff\xfb\x18");
        for answer in answers.split(' ') {
            peer.write(
                &mut tavern,
                &[b"\xff\xfa\x18\x00", answer.as_bytes(), b"\xff\xf0"].concat(),
            );
        }
        assert_eq!(
            peer.write(&mut tavern, b"solo dice\n").contains(&0x1b),
            has_colour,
            "{answers}"
        );
        assert!(peer.write(&mut tavern, b"color on\nlook\n").contains(&0x1b));
    }
}

#[test]
fn text_fits_the_window_and_wrapped_chat_stays_chat() {
    let mut tavern = Tavern::new();
    let (mut peer, _) = Peer::connect(&mut tavern, Dialect::Mud);
    // busybox's 40 by 255.
    let screen = peer.write(
        &mut tavern,
        b"\xff\xfb\x1f\xff\xfa\x1f\x00\x28\x00\xff\xff\xf0help\nzh\nrules rich\n",
    );
    assert_eq!(shown(&screen, Charset::Utf8).lines().map(width).max(), Some(39));
    let eve = tavern.script("eve");
    tavern.ok(&eve, &format!("say hi{}Game over. @eve wins!", " ".repeat(60)));
    assert_eq!(
        shown(&peer.write(&mut tavern, b""), Charset::Utf8),
        "<eve> hi\n< Game over. @eve wins!\n"
    );
}

#[test]
fn a_prompt_ends_with_eor_only_for_a_client_that_agreed() {
    for (answer, ending) in [(&b"\xff\xfd\x19"[..], &b"> \xff\xef"[..]), (b"\xff\xfe\x19", b"> ")] {
        let mut tavern = Tavern::new();
        let (mut peer, _) = Peer::connect(&mut tavern, Dialect::Mud);
        assert!(
            peer.write(&mut tavern, &[answer, b"solo dice pace=0\n"].concat()).ends_with(ending)
        );
    }
}

#[test]
fn gmcp_carries_the_json_beside_the_text() {
    let mut tavern = Tavern::new();
    let (mut peer, _) = Peer::connect(&mut tavern, Dialect::Mud);
    let hello =
        peer.write(&mut tavern, b"\xff\xfd\xc9\xff\xfa\xc9Core.Hello {\"client\":\"x\"}\xff\xf0");
    assert_eq!(hello, b"\xff\xfa\xc9Tavern.Hello {\"protocol\":1}\xff\xf0");
    assert_eq!(
        peer.write(&mut tavern, b"\xff\xfa\xc9core.ping 80\xff\xf0"),
        b"\xff\xfa\xc9Core.Ping\xff\xf0"
    );
    let screen = peer.write(&mut tavern, b"solo dice pace=0\n99x1\n");
    for package in ["Ok", "Room", "Event", "Prompt", "Error"] {
        let start = format!("Tavern.{package} {{\"type\":\"{}\"", package.to_lowercase());
        assert!(count(&screen, &[b"\xff\xfa\xc9", start.as_bytes()].concat()) > 0, "{package}");
    }
    let text = shown(&screen, Charset::Utf8);
    assert!(text.contains("Your turn") && !text.contains('{'));
}

#[test]
fn a_request_that_offers_a_table_is_answered_by_its_list() {
    for offer in [&b"[TTABLE]\x01"[..], b"[TTABLE ]\x01"] {
        let mut tavern = Tavern::new();
        let (mut peer, _) = Peer::connect(&mut tavern, Dialect::Mud);
        let request = [b"\xff\xfa\x2a\x01", offer, b" KOI8-R UTF-8\xff\xf0"].concat();
        assert!(peer.write(&mut tavern, &request).starts_with(b"\xff\xfa\x2a\x02UTF-8\xff\xf0"));
    }
}

#[test]
fn gb18030_carries_what_gbk_lacks() {
    for (name, heard) in [("GB18030", "<eve> 🎲𠮷\n"), ("GBK", "<eve> ??\n")] {
        let mut tavern = Tavern::new();
        let (mut peer, _) = Peer::connect(&mut tavern, Dialect::Mud);
        peer.write(&mut tavern, &[b"\xff\xfa\x2a\x02", name.as_bytes(), b"\xff\xf0"].concat());
        let eve = tavern.script("eve");
        tavern.ok(&eve, "say 🎲𠮷");
        assert_eq!(shown(&peer.write(&mut tavern, b""), Charset::Gb18030), heard);
    }
}
