//! A server under test, and what it costs. The costs are read from `/proc`, so only Linux has them.

use std::fs;
use std::io::{self, BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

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
    pub fn start(arguments: &[&str]) -> io::Result<(Process, SocketAddr)> {
        let mut command = Command::new(std::env::current_exe()?);
        // The operator's own `TAVERN_` variables must not open listeners or data here.
        let mut child = command.args(arguments).env_clear().stdout(Stdio::piped()).spawn()?;
        let output = BufReader::new(child.stdout.take().expect("it is piped"));
        let process = Process { id: child.id(), child: Some(child) };
        let lines: Vec<_> =
            output.lines().map_while(Result::ok).take_while(|it| it != "ready").collect();
        let address =
            lines.first().and_then(|line| line.strip_prefix("listening text ")?.parse().ok());
        Ok((process, address.ok_or_else(|| io::Error::other("the server did not start"))?))
    }

    /// Of all its threads, in the kernel too.
    pub fn cpu_time(&self) -> Option<Duration> {
        let of_thread = |thread: io::Result<fs::DirEntry>| {
            let counts = fs::read_to_string(thread.ok()?.path().join("schedstat")).ok()?;
            Some(Duration::from_nanos(counts.split(' ').next()?.parse().ok()?))
        };
        fs::read_dir(format!("/proc/{}/task", self.id)).ok()?.map(of_thread).sum()
    }

    /// What it has allocated, without the pages of its code.
    pub fn resident_bytes(&self) -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.id)).ok()?;
        let kibibytes = status.split_once("RssAnon:")?.1.split_whitespace().next()?;
        Some(kibibytes.parse::<u64>().ok()? * 1024)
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
