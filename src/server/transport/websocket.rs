//! A connection's lines as WebSocket frames.

use std::io;

use futures_util::stream::{self, SplitSink};
use futures_util::{SinkExt, StreamExt};
use tokio::io::AsyncWriteExt;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::server::{create_response, write_response};
use tokio_tungstenite::tungstenite::http::Request;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{self, Message};

use super::connection::{self, ConnContext};
use super::stream::{Stream, within};
use crate::limits;
use crate::server::write_handle::Sink;
use crate::wire::{Dialect, Frame};

const BUFFER_BYTES: usize = 4096;

struct Frames(SplitSink<WebSocketStream<Box<dyn Stream>>, Message>);

/// The response that completes the handshake, if the request is one.
pub fn acceptance(request: &Request<()>) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    write_response(&mut bytes, &create_response(request).ok()?).ok()?;
    Some(bytes)
}

pub async fn serve(
    context: &ConnContext<'_>,
    dialect: Dialect,
    mut stream: Box<dyn Stream>,
    acceptance: &[u8],
    already_read: Vec<u8>,
) -> io::Result<()> {
    within(stream.write_all(acceptance)).await?;
    within(stream.flush()).await?;
    let config = WebSocketConfig::default()
        .read_buffer_size(BUFFER_BYTES)
        .write_buffer_size(BUFFER_BYTES)
        // Bounds the answers to pings from a peer that never reads.
        .max_write_buffer_size(4 * limits::FRAME_BYTES)
        .max_message_size(Some(limits::FRAME_BYTES))
        .max_frame_size(Some(limits::FRAME_BYTES));
    let socket =
        WebSocketStream::from_partially_read(stream, already_read, Role::Server, Some(config));
    let (sink, mut messages) = socket.await.split();
    let mut frames = messages.by_ref().flat_map(|message| stream::iter(lines(message)));
    if connection::serve(context, dialect, &mut frames, Frames(sink), &Default::default()).await {
        let _ = tokio::time::timeout(
            limits::LINGER,
            messages.take(limits::LINE_BURST as usize).count(),
        )
        .await;
    }
    Ok(())
}

/// A frame is a line, with or without its line end; several lines in one are taken too.
fn lines(message: tungstenite::Result<Message>) -> Vec<io::Result<Frame>> {
    let bytes = match message {
        Ok(message @ (Message::Text(_) | Message::Binary(_))) => message.into_data(),
        Ok(_) => return vec![Ok(Frame::Noise)],
        Err(error) => return vec![Err(io::Error::other(error))],
    };
    let line = |line: &[u8]| match line.strip_suffix(b"\r").unwrap_or(line) {
        line if line.len() > limits::LINE_BYTES => Ok(Frame::TooLong),
        line => Ok(Frame::Line(line.to_vec())),
    };
    bytes.strip_suffix(b"\n").unwrap_or(&bytes).split(|&byte| byte == b'\n').map(line).collect()
}

impl Sink for Frames {
    async fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        for line in String::from_utf8_lossy(bytes).lines() {
            self.0.feed(Message::text(line)).await.map_err(io::Error::other)?;
        }
        self.0.flush().await.map_err(io::Error::other)
    }

    async fn close(&mut self) -> io::Result<()> {
        self.0.close().await.map_err(io::Error::other)
    }
}
