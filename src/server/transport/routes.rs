//! The response to each HTTP request.

use hyper::header::{self, HeaderName, HeaderValue};
use hyper::{Method, Request, Response, StatusCode};
use sha2::{Digest, Sha256};
use tokio_tungstenite::tungstenite::handshake::server::create_response;

use super::page_files;
use crate::server::driver::Driver;
use crate::wire::{Dialect, TurnedAway};

const TEXT: &str = "text/plain; charset=utf-8";
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// The page may load nothing from elsewhere, and run no script that is not one of these files.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// With the dialect, if the connection is now a WebSocket.
///
/// A peer that has been turned away may still ask after the server's health.
pub fn respond(
    request: &Request<()>,
    refusal: Option<TurnedAway>,
    driver: &Driver,
) -> (Response<String>, Option<Dialect>) {
    let path = request.uri().path();
    if let Some(reason) = refusal
        && !matches!(path, "/healthz" | "/metrics")
    {
        return (plain(StatusCode::SERVICE_UNAVAILABLE, Dialect::Main.refusal(reason)), None);
    }
    let dialect = match path {
        "/ws" => Dialect::Framed,
        "/duel" => Dialect::Duel,
        "/duel/elegy" => Dialect::Elegy,
        _ => return (document(request, driver), None),
    };
    match create_response(request) {
        Ok(acceptance) => (acceptance.map(|()| String::new()), Some(dialect)),
        Err(_) => (upgrade_required(), None),
    }
}

fn document(request: &Request<()>, driver: &Driver) -> Response<String> {
    if !matches!(*request.method(), Method::GET | Method::HEAD) {
        let mut response = plain(StatusCode::METHOD_NOT_ALLOWED, "Only GET and HEAD are served.\n");
        set(&mut response, header::ALLOW, "GET, HEAD");
        return response;
    }
    match request.uri().path() {
        "/healthz" => match driver.ailment() {
            Some(ailment) => plain(StatusCode::SERVICE_UNAVAILABLE, format!("{ailment}\n")),
            None => plain(StatusCode::OK, "ok\n"),
        },
        "/metrics" => {
            let metrics = driver.with(|node, _| {
                node.metrics.render(
                    &node.engine().status(),
                    node.turns.waiting(),
                    node.cluster_counts(),
                )
            });
            response(StatusCode::OK, OPEN_METRICS, metrics)
        }
        path => match page_files::find(path) {
            Some((kind, body)) => file(request, kind, body),
            None => plain(StatusCode::NOT_FOUND, "There is nothing here.\n"),
        },
    }
}

/// A browser keeps it, and asks each time whether it has changed, so an upgrade is seen at once.
fn file(request: &Request<()>, kind: &'static str, body: &str) -> Response<String> {
    let tag = format!("\"{}\"", hex::encode(&Sha256::digest(body)[..8]));
    let mut known = request.headers().get_all(header::IF_NONE_MATCH).into_iter();
    let is_cached = known.any(|tags| tags.to_str().is_ok_and(|it| it == "*" || it.contains(&tag)));
    let mut response = if is_cached {
        response(StatusCode::NOT_MODIFIED, kind, String::new())
    } else {
        response(StatusCode::OK, kind, body.into())
    };
    set(&mut response, header::CACHE_CONTROL, "no-cache");
    response.headers_mut().insert(header::ETAG, tag.try_into().expect("it is ASCII"));
    response
}

fn upgrade_required() -> Response<String> {
    let mut response = plain(StatusCode::UPGRADE_REQUIRED, "This route is a WebSocket.\n");
    set(&mut response, header::UPGRADE, "websocket");
    set(&mut response, header::CONNECTION, "Upgrade");
    set(&mut response, header::SEC_WEBSOCKET_VERSION, "13");
    response
}

fn plain(status: StatusCode, body: impl Into<String>) -> Response<String> {
    response(status, TEXT, body.into())
}

fn response(status: StatusCode, kind: &'static str, body: String) -> Response<String> {
    let mut response = Response::new(body);
    *response.status_mut() = status;
    set(&mut response, header::CONTENT_TYPE, kind);
    set(&mut response, header::CONTENT_SECURITY_POLICY, POLICY);
    set(&mut response, header::X_CONTENT_TYPE_OPTIONS, "nosniff");
    set(&mut response, header::CACHE_CONTROL, "no-store");
    response
}

fn set(response: &mut Response<String>, name: HeaderName, value: &'static str) {
    response.headers_mut().insert(name, HeaderValue::from_static(value));
}
