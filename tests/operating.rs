//! What an operator does: TLS, signals, a proxy in front, `tavern admin`, flags as variables.
#![cfg(unix)]

mod support;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixDatagram;
use std::path::Path;
use std::process::Stdio;
use std::sync::Arc;

use support::{Client, Server, run, tavern};
use tokio_rustls::rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};

fn admin(folder: &Path, order: &str) -> Result<String, String> {
    let words = ["admin", "--data", folder.to_str().unwrap()].into_iter().chain(order.split(' '));
    let (succeeded, output, errors) = run(&words.collect::<Vec<_>>());
    if succeeded { Ok(output) } else { Err(errors) }
}

fn refusal(client: &mut Client, line: &str) -> String {
    client.send(line);
    client.until("error")["text"].as_str().unwrap().to_owned()
}

/// Writes a new certificate, and returns a client that trusts only it.
fn certify(folder: &Path) -> Arc<ClientConfig> {
    let made = rcgen::generate_simple_self_signed(["tavern".to_owned()]).unwrap();
    fs::write(folder.join("cert"), made.cert.pem()).unwrap();
    fs::write(folder.join("key"), made.signing_key.serialize_pem()).unwrap();
    let mut roots = RootCertStore::empty();
    roots.add(made.cert.der().clone()).unwrap();
    #[allow(deprecated, reason = "it is the one that the server is built with")]
    let provider = tokio_rustls::rustls::crypto::ring::default_provider();
    let config =
        ClientConfig::builder_with_provider(provider.into()).with_safe_default_protocol_versions();
    Arc::new(config.unwrap().with_root_certificates(roots).with_no_client_auth())
}

/// All that the server sends, if the handshake succeeds.
fn over_tls(server: &Server, kind: &str, trust: &Arc<ClientConfig>, sent: &str) -> Option<String> {
    let tls = ClientConnection::new(trust.clone(), "tavern".try_into().unwrap()).unwrap();
    let mut stream = StreamOwned::new(tls, server.connect_to(kind).stream.into_inner());
    stream.write_all(sent.as_bytes()).ok()?;
    // As `ncat --ssl` does, it ends its input with no close_notify.
    stream.sock.shutdown(Shutdown::Write).ok()?;
    std::io::read_to_string(stream).ok()
}

#[test]
fn tls_guards_passwords_and_its_certificate_can_be_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let old = certify(folder.path());
    let flags = "--memory --listen 127.0.0.1:0 --tls-listen 127.0.0.1:0 --https-listen 127.0.0.1:0 \
                 --tls-cert cert --tls-key key --secure-login --log-json";
    let mut command = tavern(&flags.split(' ').collect::<Vec<_>>());
    command.current_dir(folder.path()).stderr(Stdio::piped());
    let mut server = Server::spawn(command);
    let mut log = BufReader::new(server.process.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(refusal(&mut server.script(), "register ann plum-wine").contains("encrypted"));
    let screen = over_tls(&server, "tls", &old, "register ann plum-wine\nquit\n").unwrap();
    assert!(screen.contains("your account") && !screen.contains("overheard"), "{screen}");
    assert!(
        over_tls(&server, "https", &old, "GET /healthz HTTP/1.1\r\n\r\n")
            .unwrap()
            .ends_with("ok\n")
    );

    let screen = over_tls(&server, "tls", &old, "ping\nping\nping").unwrap();
    assert_eq!(screen.matches("pong").count(), 2, "{screen}");

    fs::write(folder.path().join("key"), "spoilt").unwrap();
    server.signal("HUP");
    assert!(log.any(|line| line.starts_with('{') && line.contains("kept the old certificate")));
    assert!(over_tls(&server, "tls", &old, "quit\n").is_some());
    let new = certify(folder.path());
    server.signal("HUP");
    assert!(log.any(|line| line.contains("reloaded")));
    assert!(
        over_tls(&server, "tls", &new, "quit\n").is_some()
            && over_tls(&server, "tls", &old, "quit\n").is_none()
    );
}

#[test]
fn a_signal_stops_the_server_and_the_next_start_carries_on() {
    for name in ["TERM", "INT"] {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Server::stored(folder.path(), &[]);
        let (mut playing, mut waiting) = (server.script(), server.connect());
        let resume = format!("resume {}", playing.ok("json")["token"].as_str().unwrap());
        playing.ok("solo cards");
        let prompt = playing.until("prompt");
        waiting.send("dice");
        while !waiting.line().unwrap().contains("Friends") {}

        server.signal(name);
        assert_eq!(playing.until("bye")["reason"], "restart");
        let goodbye = std::io::read_to_string(waiting.stream).unwrap();
        assert!(server.process.wait().unwrap().success() && goodbye.contains("restarting"));

        let server = Server::stored(folder.path(), &[]);
        let mut client = server.script();
        client.ok(&resume);
        assert_eq!(client.until("prompt")["view"], prompt["view"]);
        let way_back = goodbye.lines().find_map(|line| line.split_once("type: ")).unwrap().1;
        assert!(server.script().ok(way_back)["room"].is_number());
    }
}

#[test]
fn the_operator_can_remove_a_nuisance_for_good() {
    let folder = tempfile::tempdir().unwrap();
    let data = &folder.path().join(
        "a-folder-too-deep-for-a-socket/".repeat(if cfg!(target_os = "linux") { 4 } else { 0 }),
    );
    assert!(admin(data, "status").unwrap_err().contains("no server answers"));
    let server = Server::stored(data, &[]);
    let (mut ann, mut troll, mut guest) = (server.script(), server.script(), server.script());
    ann.ok("register ann plum-wine");
    let token = troll.ok("register troll plum-wine")["token"].take();
    let room = ann.ok("solo dice")["room"].take();
    assert!(admin(data, "status").unwrap().contains("dice 1"));
    assert!(admin(data, "who").unwrap().contains("127.0.0.1"));

    admin(data, "announce back in five").unwrap();
    assert_eq!(ann.until("announcement")["text"], "back in five");
    admin(data, "mute troll").unwrap();
    assert!(refusal(&mut troll, "tell ann boo").contains("muted"));
    admin(data, "ban troll").unwrap();
    assert_eq!(troll.until("bye")["reason"], "banned");
    assert!(admin(data, "ban guest3").unwrap_err().contains("127.0.0.1"));
    admin(data, "kick guest3").unwrap();
    assert_eq!(guest.until("bye")["reason"], "kicked");
    admin(data, &format!("close {room}")).unwrap();
    assert_eq!(ann.until("left")["reason"], "operator");
    let password =
        admin(data, "reset-password ann").unwrap().split_whitespace().last().unwrap().to_owned();

    let restored = tempfile::tempdir().unwrap();
    let backup = format!("backup {}/tavern.db", restored.path().display());
    assert!(admin(data, &backup).is_ok() && admin(data, &backup).is_err());
    let server = Server::stored(restored.path(), &[]);
    let mut client = server.script();
    assert!(refusal(&mut client, "login troll plum-wine").contains("banned"));
    assert!(
        refusal(&mut client, &format!("resume {}", token.as_str().unwrap())).contains("banned")
    );
    assert!(refusal(&mut client, "login ann plum-wine").contains("Wrong"));
    client.ok(&format!("login ann {password}"));
    assert_eq!(admin(restored.path(), "bans").unwrap(), "banned troll\nmuted troll\n");
}

#[test]
fn behind_a_proxy_limits_and_bans_go_by_the_real_address() {
    let folder = tempfile::tempdir().unwrap();
    let start =
        || Server::stored(folder.path(), &["--proxy-protocol", "text", "--max-per-address", "1"]);
    let from = |server: &Server, header: &[u8]| {
        let mut client = server.connect();
        client.write(header);
        let second_line = client.line().and_then(|_| client.line());
        (second_line.unwrap_or_default(), client)
    };
    let one = b"PROXY TCP4 192.0.2.1 192.0.2.9 5000 7777\r\n";
    let two = b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0c\xc0\0\x02\x02\xc0\0\x02\x09\x13\x88\x1e\x61";
    let server = start();
    let inside = [from(&server, one), from(&server, two)];
    assert!(inside.iter().all(|(line, _)| line.starts_with("Welcome")));
    assert!(from(&server, one).0.starts_with("Too many"));
    assert_eq!(from(&server, b"say I have no header\r\n").0, "");
    assert!(admin(folder.path(), "ban 192.0.2.2").unwrap().contains("disconnected 1"));

    drop(server);
    let server = start();
    assert!(from(&server, two).0.contains("banned"));
    admin(folder.path(), "unban 192.0.2.2").unwrap();
    assert!(from(&server, two).0.starts_with("Welcome"));
}

#[test]
fn flags_are_variables_too_and_a_bad_start_gets_one_sentence() {
    let mut command = tavern(&[]);
    command.envs([
        ("TAVERN_LISTEN", "127.0.0.1:0"),
        ("TAVERN_MEMORY", "1"),
        ("TAVERN_MAX_TABLES", "1"),
    ]);
    let server = Server::spawn(command);
    let mut host = server.script();
    host.ok("dice");
    assert!(refusal(&mut server.script(), "dice").contains("no room"));

    let taken = format!("--memory --listen {}", server.addresses["text"]);
    let cases = [
        (taken.as_str(), "cannot listen on"),
        ("--listen 127.0.0.1:0 --data /dev/null/data", "cannot use the data folder"),
        (
            "--memory --listen 127.0.0.1:0 --tls-cert /dev/null --tls-key /dev/null",
            "holds no certificate",
        ),
    ];
    for (flags, reason) in cases {
        let (started, _, errors) = run(&flags.split(' ').collect::<Vec<_>>());
        assert!(!started && errors.contains(reason) && errors.lines().count() == 1, "{errors}");
    }
    assert!(run(&["completions", "bash"]).1.contains("--tls-listen"));
}

#[test]
fn a_key_of_an_unknown_kind_is_blamed_and_not_its_certificate() {
    let folder = tempfile::tempdir().unwrap();
    certify(folder.path());
    let [cert, key] = ["cert", "key"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&key, "-----BEGIN PRIVATE KEY-----\nAAAA\n-----END PRIVATE KEY-----\n").unwrap();
    let (_, _, errors) = run(&["--memory", "--tls-cert", &cert, "--tls-key", &key]);
    assert!(errors.contains(&key) && errors.contains("P-256"), "{errors}");
}

#[test]
fn systemd_is_told_when_the_server_is_ready() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notify");
    let systemd = UnixDatagram::bind(&path).unwrap();
    systemd.set_read_timeout(Some(support::PATIENCE)).unwrap();
    let mut command = tavern(&["--memory", "--listen", "127.0.0.1:0"]);
    command.env("NOTIFY_SOCKET", &path);
    let (_server, mut message) = (Server::spawn(command), [0; 64]);
    let length = systemd.recv(&mut message).unwrap();
    assert_eq!(&message[..length], b"READY=1\n");
}
