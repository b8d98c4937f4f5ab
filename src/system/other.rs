//! Files take the folder's permissions, Ctrl-C is the only signal, and there is no local socket.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::Path;

use tokio::process::{Child, Command};

pub fn create_private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

pub fn is_open_to_all(_: &Path) -> io::Result<bool> {
    Ok(false)
}

pub fn open_private_file(path: &Path) -> io::Result<File> {
    OpenOptions::new().write(true).create(true).truncate(false).open(path)
}

pub fn sync_folder(_path: &Path) -> io::Result<()> {
    Ok(())
}

pub fn disk_space(_path: &Path) -> io::Result<(u64, u64)> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn lower_thread_priority() {}

pub fn tell_supervisor_ready() -> io::Result<()> {
    Ok(())
}

pub struct Signals;

impl Signals {
    pub fn listen() -> io::Result<Self> {
        Ok(Signals)
    }

    pub async fn until_stop(&mut self, _reload: impl Fn()) {
        let _ = tokio::signal::ctrl_c().await;
    }
}

pub enum LocalSocket {}

impl LocalSocket {
    pub fn replace(_folder: &Path, _name: &str) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub async fn accept(&self) -> io::Result<tokio::io::DuplexStream> {
        match *self {}
    }
}

pub fn ask_local_socket(_folder: &Path, _name: &str, _request: &[u8]) -> io::Result<Vec<u8>> {
    Err(io::ErrorKind::Unsupported.into())
}

/// What a process starts is not followed.
pub struct Family;

impl Family {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Family)> {
        Ok((command.spawn()?, Family))
    }
}
