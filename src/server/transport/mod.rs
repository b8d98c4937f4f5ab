//! From a socket to lines: listeners, TLS, ssh, HTTP, WebSocket, and each connection's task.

mod connection;
mod http;
mod line_limit;
pub mod listener;
mod offload;
mod page_files;
mod routes;
pub mod sink;
pub mod socket;
pub mod ssh;
pub mod stream;
pub mod tls;
mod websocket;
