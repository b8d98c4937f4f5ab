//! No client can hurt another. All of it is on loopback, and bounded in count.

mod support;

use std::io::{Read, Write};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use support::{Client, Server};

const MEGABYTE: usize = 1 << 20;

/// Stops early if the server gives up on the client.
fn pour(client: &mut Client, opening: &[u8], filling: &[u8], megabytes: usize) {
    let megabyte = filling.repeat(MEGABYTE / filling.len());
    let stream = client.stream.get_mut();
    let _ = stream
        .write_all(opening)
        .and_then(|()| (0..megabytes).try_for_each(|_| stream.write_all(&megabyte)));
}

/// The most memory that the server has held, where the system tells.
fn peak_megabytes(server: &Server) -> Option<usize> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.id())).ok()?;
    let kilobytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim_end_matches("kB");
    Some(kilobytes.trim().parse::<usize>().ok()? / 1024)
}

#[test]
fn games_finish_beside_four_abusers_in_bounded_memory() {
    // With the rate limit lifted, the flood is as heavy as it can be.
    let server = Server::start(&["--max-lines-per-second", "0"]);
    let [mut deaf, mut endless_line, mut flood, mut endless_option] =
        [(); 4].map(|()| server.connect());
    let mut flood_replies = flood.stream.get_ref().try_clone().unwrap();
    let mut player = server.script();
    let (before, abuse_is_over) = (peak_megabytes(&server), AtomicBool::new(false));
    thread::scope(|scope| {
        let games = scope.spawn(|| {
            player.send("solo dice pause=0");
            while player.play_to_the_end()["winner"].is_u64()
                && !abuse_is_over.load(Ordering::Relaxed)
            {
                player.send("start");
            }
        });
        scope.spawn(move || std::io::copy(&mut flood_replies, &mut std::io::sink()));
        thread::scope(|abuse| {
            abuse.spawn(|| pour(&mut deaf, b"", b"help all\n", 20));
            abuse.spawn(|| pour(&mut endless_line, b"", b"a", 100));
            abuse.spawn(|| pour(&mut endless_option, b"\xff\xfa\x18", b"A", 30));
            abuse.spawn(|| flood.write(format!("{}quit\n", "who\n".repeat(10_000)).as_bytes()));
        });
        abuse_is_over.store(true, Ordering::Relaxed);
        games.join().unwrap();
    });
    endless_line.write(b"\njson\nwho\n");
    let online = std::iter::repeat_with(|| endless_line.until("ok"))
        .find(|reply| reply["players"].is_array());
    assert_eq!(
        online.unwrap()["total"],
        3,
        "the one that never reads was dropped, and the flood has quit"
    );
    if let Some((before, after)) = before.zip(peak_megabytes(&server)) {
        assert!(after - before < 16, "memory grew from {before} to {after} MB");
    }
}

#[test]
#[cfg(unix)]
fn running_out_of_file_descriptors_only_slows_accepting() {
    let mut command = Command::new("sh");
    command.args([
        "-c",
        r#"ulimit -n 32 && exec "$0" --memory --listen 127.0.0.1:0"#,
        env!("CARGO_BIN_EXE_tavern"),
    ]);
    command.stderr(std::process::Stdio::null());
    let server = Server::spawn(command);
    let mut player = server.script();
    let crowd: Vec<Client> = (0..40).map(|_| server.connect()).collect();
    let mut last = server.connect();
    player.send("solo cards pause=0");
    assert!(player.play_to_the_end()["winner"].is_u64());
    drop(crowd);
    assert_eq!(last.stream.read(&mut [0]).unwrap(), 1);
}

#[test]
fn thirty_colleagues_play_from_one_address() {
    let server = Server::start(&[]);
    let mut colleagues: Vec<Client> = (0..30).map(|_| server.script()).collect();
    colleagues.iter_mut().for_each(|colleague| colleague.send("solo dice pause=0"));
    assert!(colleagues.iter_mut().all(|colleague| colleague.play_to_the_end()["winner"].is_u64()));
}
