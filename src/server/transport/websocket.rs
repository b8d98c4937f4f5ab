//! A connection's lines as WebSocket frames.

use std::cell::Cell;
use std::io;
use std::pin::pin;
use std::rc::Rc;

use bytes::Bytes;
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt, stream};
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message};

use super::connection;
use super::connection::ConnContext;
use super::sink::Sink;
use super::stream::{Stream, say_and_close};
use crate::engine::CloseReason;
use crate::limits;
use crate::server::write_handle::WriteHandle;
use crate::wire::{Dialect, Frame};

const BUFFER_BYTES: usize = 4096;

type Socket = WebSocketStream<Box<dyn Stream>>;

struct Reader<'a> {
    messages: &'a mut SplitStream<Socket>,
    /// The lines of the last message that have not been run. They are cut one at a time, since
    /// a line takes more memory than its bytes.
    rest: Option<Bytes>,
    fault: &'a Cell<Option<CloseCode>>,
}

struct Writer<'a> {
    messages: &'a mut SplitSink<Socket, Message>,
    pings: Interval,
    /// What was wrong with the peer's last message.
    fault: &'a Cell<Option<CloseCode>>,
    write_handle: &'a WriteHandle,
}

pub async fn serve(
    context: ConnContext<'_>,
    dialect: Dialect,
    stream: Box<dyn Stream>,
    already_read: Vec<u8>,
) -> io::Result<()> {
    let config = WebSocketConfig::default()
        .read_buffer_size(BUFFER_BYTES)
        .write_buffer_size(BUFFER_BYTES)
        // Bounds the answers to pings from a peer that never reads.
        .max_write_buffer_size(2 * limits::FRAME_BYTES)
        .max_message_size(Some(limits::FRAME_BYTES))
        .max_frame_size(Some(limits::FRAME_BYTES));
    let socket =
        WebSocketStream::from_partially_read(stream, already_read, Role::Server, Some(config));
    let (mut outgoing, mut incoming) = socket.await.split();
    let (fault, write_handle) = (&Cell::new(None), &Rc::<WriteHandle>::default());
    let mut pings = interval_at(Instant::now() + limits::PING_GAP, limits::PING_GAP);
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);

    let is_in_order = {
        let reader = Reader { messages: &mut incoming, rest: None, fault };
        let mut frames = pin!(stream::unfold(reader, async |mut reader| {
            Some((reader.next_frame().await?, reader))
        }));
        let writer = Writer { messages: &mut outgoing, pings, fault, write_handle };
        connection::serve(context, dialect, &mut frames, writer, write_handle).await
    };
    if !is_in_order {
        return Ok(());
    }
    let socket = incoming.reunite(outgoing).expect("they are halves of one socket");
    say_and_close(socket.into_inner(), b"").await
}

impl Reader<'_> {
    /// `None` at the end of input, which a bad message also is: the lines before it are still answered.
    async fn next_frame(&mut self) -> Option<io::Result<Frame>> {
        if let Some(lines) = self.rest.take() {
            return Some(Ok(self.first_line(lines)));
        }
        // Only time spent here counts, since an answer to a ping may be behind lines that must wait.
        let Ok(message) = timeout(limits::PONG_WAIT, self.messages.next()).await else {
            return Some(Err(io::ErrorKind::TimedOut.into()));
        };
        let code = match message? {
            Ok(message @ (Message::Text(_) | Message::Binary(_))) => {
                return Some(Ok(self.first_line(message.into_data())));
            }
            Ok(_) => return Some(Ok(Frame::Noise)),
            Err(Error::Io(error)) => return Some(Err(error)),
            Err(Error::Capacity(_)) => CloseCode::Size,
            Err(Error::Utf8(_)) => CloseCode::Invalid,
            Err(_) => CloseCode::Protocol,
        };
        self.fault.set(Some(code));
        None
    }

    /// A message is a line, with or without its line end; several lines in one are taken too.
    fn first_line(&mut self, lines: Bytes) -> Frame {
        let end = lines.iter().position(|&byte| byte == b'\n').unwrap_or(lines.len());
        self.rest = (end + 1 < lines.len()).then(|| lines.slice(end + 1..));
        match lines[..end].strip_suffix(b"\r").unwrap_or(&lines[..end]) {
            line if line.len() > limits::LINE_BYTES => Frame::TooLong,
            line => Frame::Line(line.to_vec()),
        }
    }
}

impl Sink for Writer<'_> {
    async fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        for line in String::from_utf8_lossy(bytes).lines() {
            self.messages.feed(Message::text(line)).await.map_err(io::Error::other)?;
        }
        self.messages.flush().await.map_err(io::Error::other)
    }

    async fn keep_alive(&mut self) -> io::Error {
        loop {
            self.pings.tick().await;
            if let Err(error) = self.messages.send(Message::Ping(Bytes::new())).await {
                return io::Error::other(error);
            }
        }
    }

    async fn close(&mut self) -> io::Result<()> {
        let code = self.fault.get().unwrap_or(match self.write_handle.goodbye.get() {
            Some(CloseReason::Restart | CloseReason::Shutdown) => CloseCode::Away,
            Some(CloseReason::Kicked | CloseReason::Banned) => CloseCode::Policy,
            _ => CloseCode::Normal,
        });
        let frame = CloseFrame { code, reason: "".into() };
        self.messages.send(Message::Close(Some(frame))).await.map_err(io::Error::other)
    }
}
