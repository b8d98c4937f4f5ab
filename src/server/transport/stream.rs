//! What every kind of connection needs of its stream.

use std::io;

use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};

use crate::limits;

pub trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}
impl<S: AsyncRead + AsyncWrite + Send + Unpin> Stream for S {}

/// For each step of opening or closing a connection.
pub async fn within<T>(step: impl Future<Output = io::Result<T>>) -> io::Result<T> {
    tokio::time::timeout(limits::HANDSHAKE, step).await?
}

pub async fn say_and_close(mut stream: impl Stream, bytes: &[u8]) -> io::Result<()> {
    within(stream.write_all(bytes)).await?;
    within(stream.shutdown()).await?;
    linger(stream).await;
    Ok(())
}

/// Closing with input unread would reset the connection, and the peer could lose our last lines.
pub async fn linger(mut reader: impl AsyncRead + Unpin) {
    let drain = Box::pin(async move { tokio::io::copy(&mut reader, &mut tokio::io::sink()).await });
    let _ = tokio::time::timeout(limits::LINGER, drain).await;
}
