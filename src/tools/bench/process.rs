//! A server under test, and what it costs. The costs are read from `/proc`, so only Linux has them.

use std::collections::HashMap;
use std::fs;
use std::io::{self, BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

/// By kind.
pub type Listeners = HashMap<String, SocketAddr>;

pub struct Process {
    id: u32,
    /// Set for one that was started here, which ends when this is dropped.
    child: Option<Child>,
}

impl Process {
    pub fn with_id(id: u32) -> Process {
        Process { id, child: None }
    }

    /// Runs this same binary, and returns once it is ready.
    pub fn start(arguments: &[&str]) -> io::Result<(Process, Listeners)> {
        Process::start_with(arguments, &[])
    }

    /// Variables are for what holds a password, since anyone can read a command line.
    pub fn start_with(
        arguments: &[&str],
        variables: &[(&str, String)],
    ) -> io::Result<(Process, Listeners)> {
        let mut command = Command::new(std::env::current_exe()?);
        // The operator's own `TAVERN_` variables must not open listeners or data here.
        let mut child = command
            .args(arguments)
            .env_clear()
            .envs(variables.iter().cloned())
            .stdout(Stdio::piped())
            .spawn()?;
        let output = BufReader::new(child.stdout.take().expect("it is piped"));
        let process = Process { id: child.id(), child: Some(child) };
        let lines: Vec<_> =
            output.lines().map_while(Result::ok).take_while(|it| it != "ready").collect();
        let listener = |line: &String| {
            let (kind, address) = line.strip_prefix("listening ")?.split_once(' ')?;
            Some((kind.to_owned(), address.parse().ok()?))
        };
        let listeners: Listeners = lines.iter().filter_map(listener).collect();
        if !listeners.contains_key("text") {
            return Err(io::Error::other("the server did not start"));
        }
        Ok((process, listeners))
    }

    /// To the disk.
    pub fn bytes_written(&self) -> Option<u64> {
        self.figure("io", "write_bytes:")
    }

    /// Of all its threads and its children, in the kernel too. PostgreSQL has a child for each connection.
    pub fn cpu_time(&self) -> Option<Duration> {
        let mut total = self.cpu_time_of_past_children()?;
        for thread in fs::read_dir(format!("/proc/{}/task", self.id)).ok()? {
            let read = |file| fs::read_to_string(thread.as_ref().ok()?.path().join(file)).ok();
            let nanos = read("schedstat").and_then(|it| it.split(' ').next()?.parse().ok());
            total += Duration::from_nanos(nanos.unwrap_or(0));
            for child in read("children").unwrap_or_default().split_whitespace() {
                total += Process::with_id(child.parse().ok()?).cpu_time().unwrap_or_default();
            }
        }
        Some(total)
    }

    /// Linux gives it in hundredths of a second, as the 16th and 17th fields.
    fn cpu_time_of_past_children(&self) -> Option<Duration> {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.id)).ok()?;
        let after_name = stat.rsplit_once(')')?.1.split_whitespace();
        let ticks: Option<u64> = after_name.skip(13).take(2).map(|it| it.parse::<u64>().ok()).sum();
        Some(Duration::from_millis(ticks? * 10))
    }

    /// What it has allocated, without the pages of its code.
    pub fn resident_bytes(&self) -> Option<u64> {
        self.figure("status", "RssAnon:").map(|kibibytes| kibibytes * 1024)
    }

    fn figure(&self, file: &str, label: &str) -> Option<u64> {
        let text = fs::read_to_string(format!("/proc/{}/{file}", self.id)).ok()?;
        text.split_once(label)?.1.split_whitespace().next()?.parse().ok()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Some(child) = &mut self.child {
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}
