//! An ssh channel as a source of frames and a sink of output.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use bytes::{Bytes, BytesMut};
use futures_util::Stream;
use russh::server::Msg;
use russh::{Channel, ChannelMsg, ChannelReadHalf, ChannelWriteHalf};
use tokio::sync::oneshot;
use tokio::time::{Interval, MissedTickBehavior};
use tokio_util::codec::Decoder;

use crate::engine::SshLogin;
use crate::limits;
use crate::server::transport::sink::Sink;
use crate::wire::{Dialect, Frame, KeyCodec, LineCodec, WindowSize};

pub struct ShellInput {
    channel: ChannelReadHalf,
    first_frames: VecDeque<Frame>,
    unread: BytesMut,
    typing: Typing,
    has_ended: bool,
}

enum Typing {
    Lines(LineCodec),
    /// With the ticks of the status line's clock.
    Keys(Interval),
}

pub struct ShellOutput {
    channel: ChannelWriteHalf<Msg>,
    /// Nothing is sent on it. It closes with the ssh connection.
    connection: oneshot::Receiver<()>,
    pub exit_status: u32,
}

/// Waits until the client asks for its shell.
pub async fn open(
    channel: Channel<Msg>,
    mut login: SshLogin,
    connection: oneshot::Receiver<()>,
) -> io::Result<(ShellInput, ShellOutput)> {
    let (mut reader, writer) = channel.split();
    let mut size = WindowSize::default();
    loop {
        match reader.wait().await {
            Some(ChannelMsg::RequestPty { col_width, row_height, .. }) => {
                (login.has_terminal, size) = (true, WindowSize::new(col_width, row_height));
            }
            Some(ChannelMsg::WindowChange { col_width, row_height, .. }) => {
                size = WindowSize::new(col_width, row_height);
            }
            Some(ChannelMsg::RequestShell { .. }) => break,
            Some(ChannelMsg::Close) | None => return Err(io::ErrorKind::ConnectionAborted.into()),
            Some(_) => {}
        }
    }
    let typing = if login.has_terminal {
        let mut ticks = tokio::time::interval(Duration::from_secs(1));
        ticks.set_missed_tick_behavior(MissedTickBehavior::Skip);
        Typing::Keys(ticks)
    } else {
        Typing::Lines(LineCodec::default())
    };
    let first_frames = [Frame::Window(size), Frame::SshLogin(Box::new(login))].into();
    let input = ShellInput {
        channel: reader,
        first_frames,
        unread: BytesMut::new(),
        typing,
        has_ended: false,
    };
    Ok((input, ShellOutput { channel: writer, connection, exit_status: 0 }))
}

impl ShellInput {
    pub fn dialect(&self) -> Dialect {
        match self.typing {
            Typing::Lines(_) => Dialect::Ssh,
            Typing::Keys(_) => Dialect::SshTerminal,
        }
    }

    pub fn frames(self) -> impl Stream<Item = io::Result<Frame>> {
        futures_util::stream::try_unfold(self, |mut input| async {
            Ok(input.next_frame().await?.map(|frame| (frame, input)))
        })
    }

    async fn next_frame(&mut self) -> io::Result<Option<Frame>> {
        if let Some(frame) = self.first_frames.pop_front() {
            return Ok(Some(frame));
        }
        loop {
            let frame = match &mut self.typing {
                Typing::Lines(codec) if self.has_ended => codec.decode_eof(&mut self.unread)?,
                Typing::Lines(codec) => codec.decode(&mut self.unread)?,
                Typing::Keys(_) => KeyCodec.decode(&mut self.unread)?,
            };
            if frame.is_some() || self.has_ended {
                return Ok(frame);
            }
            let message = match &mut self.typing {
                Typing::Lines(_) => self.channel.wait().await,
                Typing::Keys(ticks) => tokio::select! {
                    message = self.channel.wait() => message,
                    _ = ticks.tick() => return Ok(Some(Frame::Tick)),
                },
            };
            match message {
                Some(ChannelMsg::Data { data }) => self.unread.extend_from_slice(&data),
                Some(ChannelMsg::WindowChange { col_width, row_height, .. }) => {
                    return Ok(Some(Frame::Window(WindowSize::new(col_width, row_height))));
                }
                Some(ChannelMsg::Eof) => self.has_ended = true,
                Some(ChannelMsg::Close) | None => {
                    return Err(io::ErrorKind::ConnectionAborted.into());
                }
                Some(_) => {}
            }
        }
    }
}

impl Sink for ShellOutput {
    async fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.channel.data_bytes(Bytes::copy_from_slice(bytes)).await.map_err(io::Error::other)
    }

    /// It waits for the client to go, since until then the last output may be only in a queue.
    async fn close(&mut self) -> io::Result<()> {
        self.channel.exit_status(self.exit_status).await.map_err(io::Error::other)?;
        self.channel.eof().await.map_err(io::Error::other)?;
        self.channel.close().await.map_err(io::Error::other)?;
        let _ = tokio::time::timeout(limits::LINGER, &mut self.connection).await;
        Ok(())
    }
}
