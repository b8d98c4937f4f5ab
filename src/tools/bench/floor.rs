//! The floor: one thread that only relays, writing straight to the sockets.
//!
//! A client's first line names its table. Each later line goes to every member, once, padded to
//! the size that the real server sent.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, Write};
use std::net::Ipv4Addr;
use std::rc::Rc;

use tokio::io::AsyncReadExt;
use tokio::net::tcp::OwnedWriteHalf;
use tokio::net::{TcpSocket, TcpStream};
use tokio::task::{LocalSet, spawn_local};

const BACKLOG: u32 = 4096;
/// Every line is shorter, and a client sends one at a time.
const LINE_BYTES: usize = 64;

type Members = Rc<RefCell<Vec<OwnedWriteHalf>>>;

struct Relay {
    tables: RefCell<HashMap<Vec<u8>, Members>>,
    message: RefCell<Vec<u8>>,
}

pub fn serve(message_bytes: usize) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    LocalSet::new().block_on(&runtime, async {
        let socket = TcpSocket::new_v4()?;
        socket.bind((Ipv4Addr::LOCALHOST, 0).into())?;
        let listener = socket.listen(BACKLOG)?;
        writeln!(io::stdout(), "listening text {}\nready", listener.local_addr()?)?;
        let message = [vec![b'.'; message_bytes.max(3) - 1], vec![b'\n']].concat().into();
        let relay = Rc::new(Relay { tables: RefCell::default(), message });
        loop {
            spawn_local(relay.clone().attend(listener.accept().await?.0));
        }
    })
}

impl Relay {
    async fn attend(self: Rc<Self>, stream: TcpStream) -> io::Result<()> {
        stream.set_nodelay(true)?;
        let ((mut reader, writer), mut line) = (stream.into_split(), [0; LINE_BYTES]);
        let length = reader.read(&mut line).await?;
        writer.writable().await?;
        writer.try_write(b"seated\n")?;
        let members = self.tables.borrow_mut().entry(line[..length].to_vec()).or_default().clone();
        members.borrow_mut().push(writer);
        while reader.read(&mut line).await? > 0 {
            let mut message = self.message.borrow_mut();
            message[..2].copy_from_slice(&line[..2]);
            members.borrow().iter().try_for_each(|member| member.try_write(&message).map(drop))?;
        }
        Ok(())
    }
}
