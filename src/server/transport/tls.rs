//! TLS handshakes, and the certificate, which can be replaced while the server runs.

use std::cell::RefCell;
use std::io;
use std::path::Path;
use std::sync::Arc;

use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer, pem};
use tokio_rustls::{TlsAcceptor, rustls};

use super::offload::offload;
use super::stream::Stream;
use crate::limits;
use crate::limits::Limits;
use crate::server::config::PemFiles;
use crate::server::error::Error;
use crate::server::fair_queue::Payer;
use crate::server::worker::{Priority, Worker};

pub struct Tls {
    files: PemFiles,
    acceptor: RefCell<TlsAcceptor>,
    worker: Worker<()>,
}

impl Tls {
    pub fn start(files: &PemFiles, limits: &Limits) -> Result<Self, Error> {
        let worker = Worker::spawn("tls", Priority::Lower, limits.queue(limits::WAITING_JOBS), ())?;
        Ok(Tls { acceptor: RefCell::new(read(files)?), files: files.clone(), worker })
    }

    pub fn reload(&self) {
        match read(&self.files) {
            Ok(acceptor) => {
                self.acceptor.replace(acceptor);
                tracing::info!("reloaded the certificate");
            }
            Err(error) => tracing::error!(%error, "kept the old certificate"),
        }
    }

    /// Each step runs on the worker, since a signature can take milliseconds.
    pub async fn accept(
        &self,
        stream: Box<dyn Stream>,
        payer: Payer,
    ) -> io::Result<Box<dyn Stream>> {
        let handshake = self.acceptor.borrow().accept(stream);
        Ok(Box::new(offload(&self.worker, payer, handshake).await??))
    }
}

fn read(PemFiles { certificate, key }: &PemFiles) -> Result<TlsAcceptor, Error> {
    let chain: Result<Vec<_>, _> =
        CertificateDer::pem_file_iter(certificate).and_then(Iterator::collect);
    let chain = chain
        .and_then(|chain| if chain.is_empty() { Err(pem::Error::NoItemsFound) } else { Ok(chain) });
    let chain = chain.map_err(|error| unreadable(certificate, "certificate", error))?;
    let secret =
        PrivateKeyDer::from_pem_file(key).map_err(|error| unreadable(key, "private key", error))?;
    #[allow(
        deprecated,
        reason = "ring has no post-quantum key exchange, but is far quicker to build"
    )]
    let provider = rustls::crypto::ring::default_provider();
    if provider.key_provider.load_private_key(secret.clone_key()).is_err() {
        let kinds = "it is no key of RSA (2,048 to 4,096 bits), P-256, P-384 or Ed25519";
        return Err(Error::KeyFile(key.clone(), kinds.into()));
    }
    let config =
        ServerConfig::builder_with_provider(provider.into()).with_safe_default_protocol_versions();
    match config.and_then(|it| it.with_no_client_auth().with_single_cert(chain, secret)) {
        Ok(config) => Ok(Arc::new(config).into()),
        Err(rustls::Error::InconsistentKeys(_)) => {
            Err(Error::KeyFile(key.clone(), "it is not that certificate's key".into()))
        }
        Err(error) => Err(Error::KeyFile(certificate.clone(), error.to_string())),
    }
}

fn unreadable(path: &Path, wanted: &str, error: pem::Error) -> Error {
    let why = match error {
        pem::Error::Io(error) => error.to_string(),
        _ => format!("it holds no {wanted} in PEM form"),
    };
    Error::KeyFile(path.to_owned(), why)
}
