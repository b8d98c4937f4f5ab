//! What only a real socket and a real process can show.

mod support;

use std::io::BufRead;
use std::process::Command;

use serde_json::Value;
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

#[test]
fn two_scripts_that_know_only_the_duel_wire_play_a_whole_duel() {
    let server = Server::start(&["--duel-listen", "127.0.0.1:0"]);
    let play = |mut client: support::Client| {
        let (mut hand, mut last) = (Value::Null, Value::Null);
        while let Some(line) = client.line() {
            last = serde_json::from_str(&line).unwrap();
            assert!(last.get("error").is_none(), "{last}");
            hand = last.pointer("/player/hand").cloned().unwrap_or(hand);
            let offered =
                ["enemy_card", "hand", "cards"].iter().find_map(|key| last["value"].get(key));
            match last["action"].as_str() {
                Some("toDefend" | "toBeRobbed") => client.send("0"),
                Some(_) => client.send(&offered.unwrap_or(&hand)[0].to_string()),
                None if last["now"] == "player" => client.send(&hand[0].to_string()),
                None => {}
            }
        }
        assert_eq!(last["msg"], "win");
        last["data"][0].as_str().unwrap().to_owned()
    };
    let [mut first, mut second] = [(); 2].map(|()| server.connect_to("duel"));
    first.write(b"\"5\"\n\"n\"\n");
    second.write(format!("2\n{}", first.line().unwrap()).as_bytes());
    let mut winners = std::thread::scope(|scope| {
        [first, second].map(|client| scope.spawn(|| play(client))).map(|side| side.join().unwrap())
    });
    winners.sort();
    assert_eq!(winners, ["enemy", "player"]);
}

#[test]
fn moves_that_outrun_a_readers_socket_reach_it_whole_and_in_order() {
    let server = Server::start(&["--max-unsent-bytes", "0", "--max-lines-per-second", "0"]);
    let (mut mover, mut late) = (server.script(), server.script());
    mover.ok("rich practice=on turn=0 players=12");
    late.ok("join");
    late.ok("json text=on");
    mover.ok("start");
    // Each of these is told to the other seat, which reads none until the last.
    let land: Vec<_> =
        (1..14).map(|cell| format!(r#"{{"cell":{cell},"owner":0,"level":0}}"#)).collect();
    let rounds = 3000;
    for _ in 0..rounds {
        mover.ok(&format!(r#"setup {{"turn":0,"land":[{}]}}"#, land.join(",")));
        (1..14).for_each(|cell| drop(mover.ok(&format!("sell {cell}"))));
    }
    let sold = std::iter::repeat_with(|| late.json()).filter(|message| message["event"] == "sold");
    assert!(sold.take(13 * rounds).zip((1..14).cycle()).all(|(sold, cell)| sold["cell"] == cell));
}

#[test]
fn a_telnet_synch_does_not_spoil_the_next_line() {
    let server = Server::start(&[]);
    let mut client = server.script();
    socket2::SockRef::from(client.stream.get_ref()).send_out_of_band(b"\xff").unwrap();
    client.write(b"\xf2ping\r\n");
    let mut reply = Vec::new();
    client.stream.read_until(b'\n', &mut reply).unwrap();
    assert!(String::from_utf8_lossy(&reply).contains("pong"), "{reply:?}");
}
