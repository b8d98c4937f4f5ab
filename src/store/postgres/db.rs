//! One connection, used from a thread that may block.

use std::collections::HashMap;
use std::error::Error as _;
use std::io;
use std::time::Duration;

use bytes::Bytes;
use futures_util::SinkExt;
use tokio::runtime::Runtime;
use tokio_postgres::config::{Host, SslMode, TargetSessionAttrs};
use tokio_postgres::types::{FromSqlOwned, ToSql};
use tokio_postgres::{Client, Config, NoTls, Row, Statement};
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::store::contract::Error;

const CONNECT_WAIT: Duration = Duration::from_secs(5);

/// A host that has vanished is given up after about this long.
const SILENCE: Duration = Duration::from_secs(5);

/// Plans are made once, often on empty tables, so sequential scans are turned off. Every statement has an
/// index.
const SETTINGS: &str =
    "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET jit = off";

type Parameters<'a> = &'a [&'a (dyn ToSql + Sync)];

/// Where a database is, and how to get in. It has no `Debug`, which keeps its password out of logs.
#[derive(Clone)]
pub struct PostgresUrl(Box<Config>);

pub struct Db {
    runtime: Runtime,
    url: PostgresUrl,
    client: Client,
    statements: HashMap<&'static str, Statement>,
}

impl PostgresUrl {
    /// Encryption is all or nothing: with `sslmode=require` the certificate is always verified.
    pub fn parse(url: &str) -> Result<Self, Error> {
        // The end of such a password would be taken for the host, which messages show.
        if url.contains("://") && url.matches('@').count() > 1 {
            return Err(Error::Url);
        }
        let url = url.replace("sslmode=verify-full", "sslmode=require");
        // The parser's error may quote a part of the password.
        let mut config: Config = url.parse().map_err(|_| Error::Url)?;
        if config.get_ssl_mode() == SslMode::Prefer {
            config.ssl_mode(SslMode::Disable);
        }
        config
            .application_name("tavern")
            .connect_timeout(SILENCE / 2)
            .tcp_user_timeout(SILENCE)
            .keepalives_idle(SILENCE / 2)
            .keepalives_interval(SILENCE / 2);
        Ok(PostgresUrl(Box::new(config)))
    }

    /// Among several hosts, it is then the primary that is used.
    pub fn for_writing(mut self) -> Self {
        self.0.target_session_attrs(TargetSessionAttrs::ReadWrite);
        self
    }

    /// For messages.
    pub fn place(&self) -> String {
        let port = self.0.get_ports().first().unwrap_or(&5432);
        match self.0.get_hosts().first() {
            Some(Host::Tcp(host)) => format!("{host}:{port}"),
            _ => format!("port {port}"),
        }
    }

    #[cfg(test)]
    pub fn config(&mut self) -> &mut Config {
        &mut self.0
    }

    async fn dial(&self) -> Result<Client, Error> {
        // A connection's failure also fails its client's next statement.
        let client = if self.0.get_ssl_mode() == SslMode::Disable {
            let (client, connection) = self.0.connect(NoTls).await?;
            tokio::spawn(connection);
            client
        } else {
            let (tls, _) = MakeRustlsConnect::with_native_certs().map_err(|_| {
                io::Error::other("no certificate authority was found; set SSL_CERT_FILE")
            })?;
            let (client, connection) = self.0.connect(tls).await?;
            tokio::spawn(connection);
            client
        };
        client.batch_execute(SETTINGS).await?;
        Ok(client)
    }
}

impl Db {
    pub fn connect(url: &PostgresUrl) -> Result<Db, Error> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let client = connect_on(&runtime, url)?;
        Ok(Db { runtime, url: url.clone(), client, statements: HashMap::new() })
    }

    /// Any transaction is abandoned.
    pub fn reconnect(&mut self) -> Result<(), Error> {
        self.client = connect_on(&self.runtime, &self.url)?;
        self.statements.clear();
        Ok(())
    }

    /// For statements that have no parameters, and return nothing.
    pub fn run(&mut self, sql: &str) -> Result<(), Error> {
        Ok(self.runtime.block_on(self.client.batch_execute(sql))?)
    }

    pub fn query(&mut self, sql: &'static str, parameters: Parameters) -> Result<Vec<Row>, Error> {
        if !self.statements.contains_key(sql) {
            self.statements.insert(sql, self.runtime.block_on(self.client.prepare(sql))?);
        }
        Ok(self.runtime.block_on(self.client.query(&self.statements[sql], parameters))?)
    }

    pub fn execute(&mut self, sql: &'static str, parameters: Parameters) -> Result<(), Error> {
        self.query(sql, parameters).map(drop)
    }

    /// The first column of each row.
    pub fn column<T: FromSqlOwned>(
        &mut self,
        sql: &'static str,
        parameters: Parameters,
    ) -> Result<Vec<T>, Error> {
        self.query(sql, parameters)?.iter().map(|row| Ok(row.try_get(0)?)).collect()
    }

    /// For a statement that always gives one value.
    pub fn one<T: FromSqlOwned>(
        &mut self,
        sql: &'static str,
        parameters: Parameters,
    ) -> Result<T, Error> {
        self.column(sql, parameters)?.pop().ok_or(Error::Damaged)
    }

    /// `rows` are in the text format of `COPY`.
    pub fn copy_in(&mut self, into: &str, rows: Vec<u8>) -> Result<(), Error> {
        self.runtime.block_on(async {
            let sink = self.client.copy_in(&format!("COPY {into} FROM STDIN")).await?;
            let mut sink = std::pin::pin!(sink);
            sink.send(Bytes::from(rows)).await?;
            sink.finish().await?;
            Ok(())
        })
    }
}

fn connect_on(runtime: &Runtime, url: &PostgresUrl) -> Result<Client, Error> {
    let connected =
        runtime.block_on(async { tokio::time::timeout(CONNECT_WAIT, url.dial()).await });
    connected.unwrap_or_else(|_| Err(Error::Unavailable("it does not answer".into())))
}

impl From<tokio_postgres::Error> for Error {
    /// Only the server's main message is kept, since its detail may quote a row.
    fn from(error: tokio_postgres::Error) -> Error {
        let message = match (error.as_db_error(), error.source()) {
            (Some(refusal), _) => refusal.message().to_owned(),
            (None, Some(cause)) => format!("{error}: {cause}"),
            (None, None) => error.to_string(),
        };
        // Bad data, a broken constraint and bad SQL would only fail again.
        let is_final = match error.code() {
            Some(code) => ["22", "23", "42"].iter().any(|class| code.code().starts_with(class)),
            None => !error.is_closed() && !error.source().is_some_and(|it| it.is::<io::Error>()),
        };
        if is_final { Error::Database(message.into()) } else { Error::Unavailable(message) }
    }
}
