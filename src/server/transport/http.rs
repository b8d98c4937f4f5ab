//! The HTTP port's routes. A connection carries one request, or becomes a WebSocket.

use std::io;

use tokio::io::AsyncReadExt;
use tokio_tungstenite::tungstenite::http::Request;

use super::connection::ConnContext;
use super::stream::{Stream, say_and_close, within};
use super::websocket;
use crate::limits;
use crate::wire::Dialect;

const TEXT: &str = "text/plain; charset=utf-8";
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// The page may load nothing from elsewhere, and run no script that is not one of these files.
const POLICY: &str =
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:";

/// A connection that has been turned away may still ask after the server's health.
pub async fn serve(
    context: &ConnContext<'_>,
    mut stream: Box<dyn Stream>,
    refusal: Option<String>,
) -> io::Result<()> {
    let Some((request, rest)) = within(read_request(&mut stream)).await? else {
        return say_and_close(
            stream,
            plain("400 Bad Request", "This port speaks HTTP.\n").as_bytes(),
        )
        .await;
    };
    if let Some(refusal) =
        refusal.filter(|_| !matches!(request.uri().path(), "/healthz" | "/metrics"))
    {
        return say_and_close(stream, plain("503 Service Unavailable", &refusal).as_bytes()).await;
    }
    let file = |kind, body| response("200 OK", kind, body);
    let dialect = match (request.uri().path(), request.uri().query()) {
        ("/ws", Some("page")) => Some(Dialect::Page),
        ("/ws", _) => Some(Dialect::Framed),
        ("/duel", _) => Some(Dialect::Duel),
        ("/duel/elegy", _) => Some(Dialect::Elegy),
        _ => None,
    };
    let mut reply = match (request.method().as_str(), request.uri().path(), dialect) {
        (_, _, Some(dialect)) => match websocket::acceptance(&request) {
            Some(acceptance) => {
                return websocket::serve(context, dialect, stream, &acceptance, rest).await;
            }
            None => plain("426 Upgrade Required", "This route is a WebSocket.\n"),
        },
        ("GET" | "HEAD", "/", _) => {
            file("text/html; charset=utf-8", include_str!("../web/index.html"))
        }
        ("GET" | "HEAD", "/page.js", _) => {
            file("text/javascript; charset=utf-8", include_str!("../web/page.js"))
        }
        ("GET" | "HEAD", "/page.css", _) => file("text/css", include_str!("../web/page.css")),
        ("GET" | "HEAD", "/healthz", _) => plain("200 OK", "ok\n"),
        ("GET" | "HEAD", "/metrics", _) => response(
            "200 OK",
            OPEN_METRICS,
            &context.driver.with(|node, _| node.metrics.render(&node.engine().status())),
        ),
        ("GET" | "HEAD", ..) => plain("404 Not Found", "There is nothing here.\n"),
        _ => plain("405 Method Not Allowed", "Only GET and HEAD are served.\n"),
    };
    if request.method() == "HEAD" {
        reply.truncate(reply.find("\r\n\r\n").map_or(0, |end| end + 4));
    }
    say_and_close(stream, reply.as_bytes()).await
}

fn plain(status: &str, body: &str) -> String {
    response(status, TEXT, body)
}

fn response(status: &str, kind: &str, body: &str) -> String {
    format!(
        "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {}\r\nAllow: GET, HEAD\r\n\
         Content-Security-Policy: {POLICY}\r\nX-Content-Type-Options: nosniff\r\n\
         Cache-Control: no-cache\r\nConnection: close\r\n\r\n{body}",
        body.len()
    )
}

/// With the bytes that came after it. `None` if it is not HTTP, or is too long.
async fn read_request(stream: &mut impl Stream) -> io::Result<Option<(Request<()>, Vec<u8>)>> {
    let mut bytes = Vec::with_capacity(1024);
    while bytes.len() < limits::REQUEST_BYTES && stream.read_buf(&mut bytes).await? > 0 {
        let mut headers = [httparse::EMPTY_HEADER; limits::REQUEST_HEADERS];
        let mut parsed = httparse::Request::new(&mut headers);
        let Ok(status) = parsed.parse(&bytes) else { break };
        if let (httparse::Status::Complete(length), Some(method), Some(path)) =
            (status, parsed.method, parsed.path)
        {
            let request = Request::builder().method(method).uri(path);
            let request = parsed
                .headers
                .iter()
                .fold(request, |it, header| it.header(header.name, header.value));
            return Ok(request.body(()).ok().map(|request| (request, bytes[length..].to_vec())));
        }
    }
    Ok(None)
}
