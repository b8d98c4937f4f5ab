//! From a socket to lines: listeners, TLS, HTTP, WebSocket, and each connection's task.

mod connection;
mod http;
mod line_limit;
pub mod listener;
mod page_files;
mod routes;
pub mod socket;
pub mod stream;
pub mod tls;
mod websocket;
