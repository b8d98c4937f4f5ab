//! An HTTP connection: it carries requests until it closes, or becomes a WebSocket.

use std::cell::Cell;
use std::future::{poll_fn, ready};
use std::io;

use hyper::body::Incoming;
use hyper::header::{CONNECTION, HOST, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response};
use hyper_util::rt::{TokioIo, TokioTimer};

use super::connection::ConnContext;
use super::stream::{Stream, say_and_close};
use super::{routes, websocket};
use crate::limits;
use crate::server::forwarded::TrustedProxies;
use crate::wire::Dialect;

/// `proxies` is set if the peer is one of them.
pub async fn serve(
    context: ConnContext<'_>,
    proxies: Option<&TrustedProxies>,
    stream: Box<dyn Stream>,
) -> io::Result<()> {
    let ConnContext { driver, peer, .. } = context;
    let (direct, upgrade) = (peer.origin.get(), Cell::new(None));
    let respond = |request: Request<Incoming>| -> io::Result<Response<String>> {
        let request = request.map(drop);
        if let Some(proxies) = proxies {
            peer.identify(proxies.client(direct, request.headers()), driver)?;
        }
        let (mut response, dialect) = routes::respond(&request, peer.refusal(), driver);
        // A health check that names no host is likely to read until the connection ends.
        let is_last = peer.refusal().is_some() || !request.headers().contains_key(HOST);
        if is_last && dialect.is_none() {
            response.headers_mut().append(CONNECTION, HeaderValue::from_static("close"));
        }
        upgrade.set(dialect);
        Ok(response)
    };
    let mut connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(limits::HANDSHAKE)
        .max_header_size(limits::REQUEST_BYTES)
        .max_buf_size(2 * limits::REQUEST_BYTES)
        .max_headers(limits::REQUEST_HEADERS)
        .half_close(true)
        .title_case_headers(true)
        .serve_connection(TokioIo::new(stream), service_fn(|request| ready(respond(request))));
    let served = poll_fn(|task| connection.poll_without_shutdown(task)).await;
    let http1::Parts { io, read_buf, .. } = connection.into_parts();
    let upgrade: Option<Dialect> = upgrade.get().filter(|_| served.is_ok());
    match upgrade {
        Some(dialect) => websocket::serve(context, dialect, io.into_inner(), read_buf.into()).await,
        None => say_and_close(io.into_inner(), b"").await,
    }
}
