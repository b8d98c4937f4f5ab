//! The flags that say where a tavern keeps its data. The server and the tools share them.

use std::path::PathBuf;

use super::output::Failure;
use crate::store::PostgresUrl;

#[derive(clap::Args)]
pub struct StorageFlags {
    /// The folder where tables, accounts and finished games are kept
    #[arg(
        long,
        value_name = "DIR",
        default_value = "tavern-data",
        global = true,
        help_heading = "Storage"
    )]
    pub data: PathBuf,

    /// Be a node of the cluster that has this database, in place of --data
    #[arg(long, value_name = "URL", global = true, help_heading = "Cluster")]
    postgres: Option<String>,

    /// The NATS servers of that cluster, separated by commas
    #[arg(long, value_name = "URL", global = true, help_heading = "Cluster")]
    nats: Option<String>,
}

impl StorageFlags {
    /// It is parsed here, since clap's error would show its password.
    pub fn postgres(&self) -> Result<Option<PostgresUrl>, Failure> {
        Ok(self.postgres.as_deref().map(PostgresUrl::parse).transpose()?)
    }

    /// For a node that is to be started in the same cluster.
    pub fn variables(&self) -> Option<[(&'static str, String); 2]> {
        Some([("TAVERN_POSTGRES", self.postgres.clone()?), ("TAVERN_NATS", self.nats.clone()?)])
    }

    /// For what needs both services.
    pub fn cluster(&self) -> Result<Option<(PostgresUrl, String)>, Failure> {
        match (self.postgres()?, self.nats.clone()) {
            (Some(postgres), Some(nats)) => Ok(Some((postgres, nats))),
            (None, None) => Ok(None),
            _ => Err("a cluster needs both --postgres and --nats".into()),
        }
    }
}
