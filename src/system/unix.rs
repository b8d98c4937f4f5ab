//! Unix: private files, signals, the operator's socket and process groups.

use std::fs::{self, DirBuilder, File, OpenOptions, Permissions};
use std::io::{self, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use rustix::process::{Pid, kill_process_group};
use tokio::net::{UnixListener, UnixStream};
use tokio::process::{Child, Command};
use tokio::signal::unix::{Signal, SignalKind, signal};

/// The shortest limit on a socket's path among the Unixes.
const SOCKET_PATH_BYTES: usize = 100;

/// A folder that is already there keeps its permissions.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().mode(0o700).recursive(true).create(path)
}

pub fn is_open_to_all(file: &Path) -> io::Result<bool> {
    Ok(file.metadata()?.permissions().mode() & 0o004 != 0)
}

/// Creates it if need be, and keeps what it holds. One that was copied in is made private.
pub fn open_private_file(path: &Path) -> io::Result<File> {
    let file =
        OpenOptions::new().mode(0o600).write(true).create(true).truncate(false).open(path)?;
    file.set_permissions(Permissions::from_mode(0o600))?;
    Ok(file)
}

/// Makes a new name in the folder survive a power cut.
pub fn sync_folder(path: &Path) -> io::Result<()> {
    File::open(path)?.sync_all()
}

/// The bytes that this user may still take, and the disk's size.
pub fn disk_space(path: &Path) -> io::Result<(u64, u64)> {
    let disk = rustix::fs::statvfs(path)?;
    Ok((disk.f_bavail.saturating_mul(disk.f_frsize), disk.f_blocks.saturating_mul(disk.f_frsize)))
}

/// Only Linux gives each thread a priority of its own. The server works without it, so a failure is ignored.
pub fn lower_thread_priority() {
    if cfg!(target_os = "linux") {
        let _ = rustix::process::nice(5);
    }
}

/// Does nothing unless systemd started the server.
pub fn tell_supervisor_ready() -> io::Result<()> {
    sd_notify::notify(&[sd_notify::NotifyState::Ready])
}

pub struct Signals {
    interrupt: Signal,
    terminate: Signal,
    hangup: Signal,
}

impl Signals {
    pub fn listen() -> io::Result<Self> {
        Ok(Signals {
            interrupt: signal(SignalKind::interrupt())?,
            terminate: signal(SignalKind::terminate())?,
            hangup: signal(SignalKind::hangup())?,
        })
    }

    pub async fn until_stop(&mut self, reload: impl Fn()) {
        loop {
            tokio::select! {
                _ = self.interrupt.recv() => return,
                _ = self.terminate.recv() => return,
                _ = self.hangup.recv() => reload(),
            }
        }
    }
}

/// For the owner alone. Its file goes when it does.
pub struct LocalSocket(UnixListener, PathBuf);

impl LocalSocket {
    pub fn replace(folder: &Path, name: &str) -> io::Result<Self> {
        let path = folder.join(name);
        let _ = fs::remove_file(&path);
        let socket = LocalSocket(with_short_path(folder, name, UnixListener::bind)?, path);
        fs::set_permissions(&socket.1, Permissions::from_mode(0o600))?;
        Ok(socket)
    }

    pub async fn accept(&self) -> io::Result<UnixStream> {
        Ok(self.0.accept().await?.0)
    }
}

impl Drop for LocalSocket {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.1);
    }
}

pub fn ask_local_socket(folder: &Path, name: &str, request: &[u8]) -> io::Result<Vec<u8>> {
    let mut stream = with_short_path(folder, name, std::os::unix::net::UnixStream::connect)?;
    stream.write_all(request)?;
    stream.shutdown(std::net::Shutdown::Write)?;
    let mut reply = Vec::new();
    stream.read_to_end(&mut reply)?;
    Ok(reply)
}

/// On Linux, an open folder has a short name however deep it lies.
fn with_short_path<T>(
    folder: &Path,
    name: &str,
    open: impl FnOnce(PathBuf) -> io::Result<T>,
) -> io::Result<T> {
    match folder.join(name) {
        path if path.as_os_str().len() < SOCKET_PATH_BYTES || !cfg!(target_os = "linux") => {
            open(path)
        }
        _ => {
            let folder = File::open(folder)?;
            open(format!("/proc/self/fd/{}/{name}", folder.as_raw_fd()).into())
        }
    }
}

/// A process and all that it starts. They are killed when this is dropped.
pub struct Family(Option<Pid>);

impl Family {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Family)> {
        let child = command.process_group(0).spawn()?;
        let leader = child.id().and_then(|id| Pid::from_raw(id as i32));
        Ok((child, Family(leader)))
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        if let Some(leader) = self.0 {
            let _ = kill_process_group(leader, rustix::process::Signal::KILL);
        }
    }
}
