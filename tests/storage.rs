//! The real binary and its data folder: crashes, a full disk, and the export checked offline.

mod support;

use std::fs;
use std::io::{BufRead, Read};
use std::process::{Command, Stdio};

use serde_json::Value;
use support::{Server, run};

const OPENINGS: [&str; 4] = ["dice", "cards", "rich rounds=20", "duel"];

#[test]
fn all_four_games_outlive_kill_9_and_their_export_can_be_checked() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("new/data");
    let server = Server::stored(&data, &["--seed", "1"]);
    let mut players = OPENINGS.map(|opening| {
        let mut client = server.script();
        let mut back = format!("resume {}", client.ok("json")["token"].as_str().unwrap());
        if opening == "duel" {
            client.ok("register ann plum-wine");
            back = "login ann plum-wine".to_owned();
        }
        client.ok(&format!("solo {opening}"));
        let prompt = client.until("prompt");
        client.ok(prompt["legal"][0].as_str().unwrap());
        (back, client.until("prompt"), client)
    });
    let (started, _, refusal) = run(&["--listen", "127.0.0.1:0", "--data", data.to_str().unwrap()]);
    assert!(!started && refusal.contains("already using it"), "{refusal}");
    drop(server);

    let server = Server::stored(&data, &[]);
    for (back, last_seen, client) in &mut players {
        *client = server.script();
        client.ok(back);
        let mut prompt = client.until("prompt");
        prompt["seconds"] = last_seen["seconds"].clone();
        assert_eq!(prompt, *last_seen);
        client.ok(prompt["legal"][0].as_str().unwrap());
        client.play_to_the_end();
    }

    let (_, export, _) = run(&["export", "--data", data.to_str().unwrap()]);
    let file = folder.path().join("games.jsonl");
    let verify = |games: &str| {
        fs::write(&file, games).unwrap();
        run(&["verify", file.to_str().unwrap()])
    };
    let (passed, verdicts, _) = verify(&export);
    assert!(passed && verdicts.matches(" ok\n").count() == 4, "{verdicts}");

    let mut games: Vec<Value> =
        export.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    games[0]["log"][2]["event"]["dice"] = [6, 6, 6, 6, 6].into();
    games[1]["log"][0]["event"]["bullet"] = 7.into();
    let (passed, verdicts, summary) =
        verify(&games.iter().map(|it| format!("{it}\n")).collect::<String>());
    assert!(!passed && summary.contains("2 of 4"), "{summary}");
    assert!(
        verdicts.contains(r#"entry 3 does not follow: "dealt" of seat 1 has dice [6,6,6,6,6]"#),
        "{verdicts}"
    );
    assert!(verdicts.contains("has bullet 7"), "{verdicts}");
    assert!(!verify("").0 && !verify("{}").0);
}

#[test]
fn lines_sent_together_are_answered_in_order_around_slow_work() {
    let server = Server::start(&[]);
    let mut client = server.script();
    client.write(b"register ann plum-wine\nsolo duel\nresign\nhistory\nping\n");
    let replies: Vec<Value> = (0..5).map(|_| client.until("ok")).collect();
    assert_eq!((&replies[0]["name"], &replies[3]["total"]), (&"ann".into(), &1.into()));
    assert_eq!(replies[4]["pong"], true);
}

#[cfg(unix)]
#[test]
fn the_data_is_private_and_memory_leaves_none() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let serve = |flags: &[&str]| {
        let mut command = support::tavern(&["--listen", "127.0.0.1:0"]);
        command.args(flags).current_dir(folder.path());
        Server::spawn(command).script().ok("solo dice");
    };
    serve(&["--memory"]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    serve(&[]);
    let data = folder.path().join("tavern-data");
    for path in fs::read_dir(&data).unwrap().map(|entry| entry.unwrap().path()).chain([data]) {
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_stops_the_server_before_it_shows_what_it_could_not_store() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new("sh");
    let limited = r#"trap '' XFSZ; ulimit -f 1000; exec "$0" --listen 127.0.0.1:0 --data "$1""#;
    command
        .args(["-c", limited, env!("CARGO_BIN_EXE_tavern")])
        .arg(folder.path())
        .stderr(Stdio::piped());
    let mut server = Server::spawn(command);
    let mut client = server.script();
    let token = client.ok("json")["token"].clone();
    client.ok("rich players=12");
    client.send("start");
    let (mut line, mut last_seen) = (String::new(), Value::Null);
    while client.stream.read_line(&mut line).is_ok_and(|read| read > 0) {
        let message: Value = serde_json::from_str(&std::mem::take(&mut line)).unwrap();
        if message["type"] == "prompt" {
            client.send(message["legal"][0].as_str().unwrap());
            last_seen = message;
        }
    }
    let mut errors = String::new();
    server.process.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
    assert!(!server.process.wait().unwrap().success());
    assert!(errors.lines().last().unwrap().contains("could not be stored"), "{errors}");

    let server = Server::stored(folder.path(), &[]);
    let mut client = server.script();
    client.ok(&format!("resume {}", token.as_str().unwrap()));
    assert_eq!(client.until("prompt"), last_seen);
}

#[cfg(unix)]
#[test]
fn below_the_floor_of_free_space_the_log_and_a_metric_say_why_no_game_begins() {
    let folder = tempfile::tempdir().unwrap();
    let flags =
        format!("--listen 127.0.0.1:0 --http-listen 127.0.0.1:0 --min-free-bytes {}", u64::MAX);
    let mut command = support::tavern(&flags.split(' ').collect::<Vec<_>>());
    command.current_dir(folder.path()).stderr(Stdio::piped());
    let mut server = Server::spawn(command);
    let log = std::io::BufReader::new(server.process.stderr.take().unwrap());
    assert!(log.lines().any(|line| line.unwrap().contains("the disk is nearly full")));
    let mut client = server.script();
    client.send("solo dice");
    assert_eq!(client.until("error")["code"], "server_full");
    let mut scraper = server.connect_to("http");
    scraper.write(b"GET /metrics HTTP/1.0\r\n\r\n");
    assert!(String::from_utf8(scraper.finish()).unwrap().contains("\ntavern_disk_low 1\n"));
}
