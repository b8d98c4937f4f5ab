//! The HTTP port: its routes, the main protocol over WebSocket, and the duel's two.

mod support;

use std::io::Write;
use std::net::TcpStream;

use serde_json::{Value, json};
use support::Server;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

struct Socket(WebSocket<TcpStream>);

fn start(flags: &[&str]) -> Server {
    Server::start(&[&["--http-listen", "127.0.0.1:0"], flags].concat())
}

fn fetch(server: &Server, request: &str) -> String {
    exchange(server, &format!("{request} HTTP/1.1\r\nHost: tavern\r\n\r\n"))
}

fn exchange(server: &Server, requests: &str) -> String {
    let mut client = server.connect_to("http");
    client.write(requests.as_bytes());
    String::from_utf8(client.finish()).unwrap()
}

impl Socket {
    fn open(server: &Server, route: &str, lines: &[&str]) -> Socket {
        let stream = server.connect_to("http").stream.into_inner();
        let mut socket =
            Socket(tungstenite::client(format!("ws://tavern{route}"), stream).unwrap().0);
        lines.iter().for_each(|line| socket.send(line));
        socket
    }

    fn send(&mut self, line: &str) {
        self.0.send(Message::text(line)).unwrap();
    }

    fn frame(&mut self) -> Option<String> {
        match self.0.read() {
            Ok(Message::Text(text)) => Some(text.to_string()),
            _ => None,
        }
    }

    fn close_code(&mut self) -> u16 {
        loop {
            if let Message::Close(frame) = self.0.read().unwrap() {
                return frame.unwrap().code.into();
            }
        }
    }

    fn until(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        let frames = std::iter::from_fn(|| self.frame());
        frames.filter_map(|frame| serde_json::from_str(&frame).ok()).find(wanted).expect("closed")
    }
}

#[test]
fn the_routes_answer_and_the_metrics_count() {
    let server = start(&[]);
    let mut client = server.script();
    client.ok("solo dice");
    client.send("nonsense");
    let prompt = client.until("error");
    assert_eq!(prompt["code"], "unknown_command");
    let metrics = fetch(&server, "GET /metrics");
    for line in [
        r#"tavern_tables{game="dice"} 1"#,
        r#"tavern_refusals_total{code="unknown_command"} 1"#,
        r#"tavern_refusals_total{code="server_fault"} 0"#,
        "tavern_connections 1",
    ] {
        assert!(metrics.lines().any(|it| it == line), "{line} is not in {metrics}");
    }
    let cases = [
        ("GET /healthz", 200),
        ("GET /?from=chat", 200),
        ("GET /../x", 404),
        ("POST /", 405),
        ("GET /ws", 426),
        ("\0", 400),
    ];
    for (request, status) in cases {
        assert!(fetch(&server, request).starts_with(&format!("HTTP/1.1 {status} ")), "{request}");
    }
    assert!(fetch(&server, "HEAD /").ends_with("\r\n\r\n"));
    assert!(fetch(&server, &format!("GET /{}", "a".repeat(50_000))).starts_with("HTTP/1.1 431"));
}

#[test]
fn a_connection_carries_several_requests_and_the_page_can_be_cached() {
    let server = start(&[]);
    let page = fetch(&server, "GET /");
    let tag = page.lines().find_map(|line| line.strip_prefix("Etag: ")).unwrap();
    let again = format!("GET / HTTP/1.1\r\nHost: tavern\r\nIf-None-Match: W/{tag}\r\n\r\n");
    let replies = exchange(&server, &format!("{again}GET /ws HTTP/1.1\r\nHost: tavern\r\n\r\n"));
    let (cached, refused) = replies.split_once("HTTP/1.1 426").unwrap();
    assert!(cached.starts_with("HTTP/1.1 304") && cached.contains("\r\nDate: "), "{cached}");
    assert!(refused.contains("Upgrade: websocket") && refused.contains("-Version: 13"));
    assert!(exchange(&server, "GET /healthz HTTP/1.1\r\n\r\n").contains("Connection: close"));
}

#[test]
fn a_websocket_is_closed_with_the_code_for_its_cause() {
    let server = start(&[]);
    let masked = |first: u8, payload: &[u8]| {
        [&[first, 0x80 | payload.len() as u8, 0, 0, 0, 0], payload].concat()
    };
    let oversized = [&b"\x81\xff\0\0\0\0\0\x02\0\0"[..], &[0; 100_000]].concat();
    let cases = [
        (masked(0x81, b"quit"), 1000),
        (masked(0x88, b"\x03\xe8"), 1000),
        (masked(0x83, b"ping"), 1002),
        (b"\x81\x04ping".to_vec(), 1002),
        (masked(0x81, b"\xff"), 1007),
        (oversized, 1009),
    ];
    for (bytes, code) in cases {
        let mut socket = Socket::open(&server, "/ws", &["json"]);
        socket.until(|it| it["type"] == "ok");
        socket.0.get_mut().write_all(&bytes).unwrap();
        assert_eq!(socket.close_code(), code);
    }
    #[cfg(unix)]
    {
        let mut socket = Socket::open(&server, "/ws", &["json"]);
        socket.until(|it| it["type"] == "ok");
        server.signal("TERM");
        assert_eq!(socket.close_code(), 1001);
    }
}

#[test]
fn only_a_trusted_proxy_is_believed() {
    for (trusted, is_believed) in [("127.0.0.0/8", true), ("192.0.2.9", false)] {
        let server =
            start(&["--trusted-proxy", trusted, "--max-per-address", "1", "--secure-login"]);
        let mut request = "ws://tavern/ws".into_client_request().unwrap();
        request.headers_mut().insert("X-Forwarded-For", "192.0.2.1".parse().unwrap());
        request.headers_mut().insert("X-Forwarded-Proto", "https".parse().unwrap());
        let stream = server.connect_to("http").stream.into_inner();
        let mut socket = Socket(tungstenite::client(request, stream).unwrap().0);
        socket.send("json\nregister ann plum-wine");
        let reply = socket.until(|it| it["name"] == "ann" || it["type"] == "error");
        assert_eq!(reply["type"] == "ok", is_believed);
        let is_let_in = |client: &str| {
            exchange(&server, &format!("GET / HTTP/1.1\r\nX-Forwarded-For: {client}\r\n\r\n"))
                .starts_with("HTTP/1.1 200")
        };
        assert!(!is_let_in("192.0.2.2, 192.0.2.1"));
        assert_eq!(is_let_in("192.0.2.2"), is_believed);
    }
}

#[test]
fn a_frame_is_a_line_in_both_modes_and_the_limits_hold() {
    let server = start(&["--max-per-address", "1"]);
    let mut socket =
        Socket::open(&server, "/ws", &["charset gbk", "telnet on", "单人 骰子 pace=0", "ping"]);
    let frames: Vec<_> =
        std::iter::from_fn(|| socket.frame()).take_while(|it| it != "pong").collect();
    assert!(
        frames.iter().all(|it| !it.contains(['\r', '\n', '\u{fffd}']) && !it.starts_with('>')),
        "{frames:?}"
    );
    assert!(frames.iter().any(|it| it.contains("轮到你了")));
    assert!(fetch(&server, "GET /").starts_with("HTTP/1.1 503"));
    assert!(fetch(&server, "GET /metrics").contains("tavern_turned_away_total 2"));

    socket.send("json");
    socket.send(&"x".repeat(9000));
    assert_eq!(socket.until(|it| it["type"] == "error")["code"], "line_too_long");
}

#[test]
fn elegy_finds_a_waiting_duel_and_numbers_two_cards_its_own_way() {
    let server = start(&[]);
    let mut first = Socket::open(&server, "/duel/elegy", &["1", "n"]);
    let room = first.until(Value::is_number);
    let mut watcher = server.script();
    watcher.ok(&format!("watch {room}"));
    assert_eq!(watcher.until("room")["options"]["turn"], 30);
    let mut second = Socket::open(&server, "/duel/elegy", &["2", "n"]);
    assert_eq!(second.until(|it| it["room"].is_number())["room"], room);
    let mut third = Socket::open(&server, "/duel/elegy", &["3", &room.to_string()]);
    assert!(third.frame().unwrap().contains("error") && third.frame().is_none());

    // Each plays its 10 and its 11 when it can, and otherwise passes.
    let play = |mut socket: Socket| {
        let heard = std::iter::from_fn(|| {
            let message: Value = serde_json::from_str(&socket.frame()?).unwrap();
            let hand = message["player"]["hand"].as_array().cloned().unwrap_or_default();
            if message["now"] == "player" || message["action"].is_string() {
                socket.send(
                    ["10", "11"].into_iter().find(|&id| hand.contains(&json!(id))).unwrap_or("0"),
                );
            }
            Some(message)
        });
        heard.collect::<Vec<_>>()
    };
    let other = std::thread::spawn(move || play(second));
    let heard = play(first);
    other.join().unwrap();
    let used = heard.windows(2).filter(|pair| pair[0]["msg"] == "use");
    let mut effects: Vec<_> =
        used.map(|pair| format!("{} {}", pair[0]["data"][1], pair[1]["msg"])).collect();
    effects.sort();
    effects.dedup();
    assert_eq!(effects, [r#""10" "sweep""#, r#""11" "bless""#]);
    assert_eq!(
        (&heard[heard.len() - 2]["now"], &heard[heard.len() - 1]["msg"]),
        (&Value::Null, &json!("win"))
    );
}

#[test]
fn the_duels_wire_is_served_and_a_closed_socket_forfeits() {
    let server = start(&[]);
    let mut first = Socket::open(&server, "/duel", &["1", "7"]);
    assert_eq!(first.frame().unwrap(), "7");
    let mut second = Socket::open(&server, "/duel", &["\"2\"", "7"]);
    second.until(|it| it["msg"] == "firstAttack");
    second.0.close(None).unwrap();
    assert_eq!(first.until(|it| it["msg"] == "eneDisconn")["data"], json!(["安"]));
}
