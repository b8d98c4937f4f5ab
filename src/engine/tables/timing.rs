//! The fixed times that the rules of a table name.

use std::time::Duration;

pub const WAITING_EXPIRY: Duration = Duration::from_secs(600);
pub const AUTO_START: Duration = Duration::from_secs(10);
pub const QUICK_MATCH_WAIT: Duration = Duration::from_secs(10);
pub const SEAT_KEPT: Duration = Duration::from_secs(120);
pub const PAUSED_GAME_KEPT: Duration = Duration::from_secs(3600);
/// Added to every clock after a restart.
pub const RESTART_GRACE: Duration = Duration::from_secs(30);
/// How long before a clock runs out it warns; a short clock warns when half is left.
pub const WARNING: Duration = Duration::from_secs(15);
pub const TIMEOUTS_BEFORE_AUTO: u8 = 2;
pub const AUTO_WAIT: Duration = Duration::from_secs(5);
pub const READING_PACE: Duration = Duration::from_secs(1);
/// How long before a waiting table closes it says so.
pub const CLOSING_WARNING: Duration = Duration::from_secs(60);
pub const HOLD: Duration = Duration::from_secs(120);
/// How long a host may ignore another's `start`.
pub const HOST_PATIENCE: Duration = Duration::from_secs(30);
pub const PAUSES_IGNORED_BEFORE_HOST_PASSES: u8 = 2;
/// How long someone who is asking for a place at another table can put off the start of their own.
pub const LEAVING: Duration = Duration::from_secs(15);
