//! Sees a full disk coming.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use super::driver::Driver;
use crate::{limits, system};

const RETRY: Duration = Duration::from_secs(60);

/// Tells the node each time that free space crosses the floor.
pub async fn watch(folder: PathBuf, driver: Rc<Driver>) {
    let mut was_low = false;
    loop {
        let (free, size) = match system::disk_space(&folder) {
            Ok(space) => space,
            Err(error) if error.kind() == ErrorKind::Unsupported => return,
            Err(error) => {
                tracing::warn!(%error, "cannot read the disk's free space");
                tokio::time::sleep(RETRY).await;
                continue;
            }
        };
        let floor = driver.limits.disk_floor(size);
        let is_low = free < floor;
        driver.with(|node, _| node.metrics.disk_free.set(free.try_into().unwrap_or(i64::MAX)));
        if is_low != was_low {
            if is_low {
                tracing::error!(free, floor, "the disk is nearly full, so new games are refused");
            } else {
                tracing::info!(free, floor, "the disk has room for new games again");
            }
            driver.with(|node, now| node.set_disk_low(is_low, now));
            was_low = is_low;
        }
        tokio::time::sleep(limits::FREE_SPACE_CHECK).await;
    }
}
