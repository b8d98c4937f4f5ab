//! What only a real socket and a real process can show.

mod support;

use std::process::Command;

use support::Server;

#[test]
fn every_line_end_ends_one_line() {
    let server = Server::start(&[]);
    let mut client = server.script();
    client.write(b"ping\nping\r\nping\r\0ping\r\n\nping\rping");
    let replies = String::from_utf8(client.finish()).unwrap();
    let bye = "{\"type\":\"bye\",\"reason\":\"end_of_input\"}\n";
    assert_eq!(replies, "{\"type\":\"ok\",\"pong\":true}\n".repeat(6) + bye);
}

#[test]
fn a_line_holds_8192_bytes_and_no_more() {
    let server = Server::start(&[]);
    let mut client = server.script();
    for (bytes, code) in
        [(8192, "unknown_command"), (8193, "line_too_long"), (100_000, "line_too_long")]
    {
        client.send(&"z".repeat(bytes));
        client.send("who");
        assert_eq!(client.json()["code"], code);
        assert_eq!(client.json()["total"], 1);
    }
}

#[test]
fn a_piped_script_gets_every_reply_and_a_goodbye() {
    let server = Server::start(&["--max-lines-per-second", "0"]);
    let mut client = server.connect();
    client.write(format!("en\n{}quit\n{}", "who\n".repeat(500), "who\n".repeat(500)).as_bytes());
    let screen = String::from_utf8(client.finish()).unwrap();
    assert_eq!(screen.matches("Online: 1").count(), 500);
    assert!(screen.ends_with("Goodbye!\r\n"));
}

#[test]
fn accepted_moves_are_not_held_back_by_the_rate_limit() {
    let server = Server::start(&["--max-lines-per-second", "1"]);
    let mut client = server.script();
    // Far more moves than the burst: at one a second they would outlast any test run.
    client.send("solo cards pause=0");
    for _ in 0..40 {
        assert!(client.play_to_the_end()["winner"].is_u64());
        client.send("start");
    }
}

#[test]
fn one_address_gets_only_so_many_connections() {
    let server = Server::start(&["--max-per-address", "2"]);
    let _inside = [server.script(), server.script()];
    let refusal = String::from_utf8(server.connect().finish()).unwrap();
    assert!(refusal.contains("Too many connections"), "{refusal}");
}

#[test]
fn a_port_in_use_is_one_plain_sentence() {
    let server = Server::start(&[]);
    let address = &server.addresses["text"];
    let second = Command::new(env!("CARGO_BIN_EXE_tavern"))
        .args(["--memory", "--listen", address])
        .output()
        .unwrap();
    let said = String::from_utf8(second.stderr).unwrap();
    assert!(!second.status.success() && second.stdout.is_empty());
    assert!(
        said.starts_with(&format!("tavern: cannot listen on {address}"))
            && said.lines().count() == 1
    );
}
