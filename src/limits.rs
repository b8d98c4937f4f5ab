//! Every bound the server keeps, with what happens when it is reached.

use std::time::Duration;

/// A longer line is discarded and refused with `line_too_long`.
pub const LINE_BYTES: usize = 8192;

/// A faster sender is slowed by not being read. Accepted moves are not counted.
pub const LINES_PER_SECOND: u32 = 100;

/// Lines that may arrive at once before the rate applies, so that a pasted script runs at once.
pub const LINE_BURST: u32 = 50;

/// Lines run for one connection before the others get their turn.
pub const LINES_PER_TURN: u32 = 16;

/// Further connections from one address are refused.
pub const CONNECTIONS_PER_ADDRESS: usize = 256;

/// A reader with more output waiting is dropped, and keeps its seat.
pub const UNSENT_BYTES: usize = 1 << 20;

/// A closing connection gets this long to take its last output.
pub const LINGER: Duration = Duration::from_secs(5);

/// A longer name is refused.
pub const NAME_CHARS: usize = 16;

/// A longer table password is refused.
pub const PASSWORD_CHARS: usize = 64;

/// A longer chat message is refused.
pub const CHAT_CHARS: usize = 500;

/// A further `ignore` is refused.
pub const IGNORED_PLAYERS: usize = 100;

/// Rows in one page of a list.
pub const PAGE_ROWS: usize = 20;

/// How long a player with neither a connection nor a seat can still `resume`.
pub const ABSENT_PLAYER_KEPT: Duration = Duration::from_secs(3600);

/// Beyond this many such players, the longest absent is forgotten.
pub const ABSENT_PLAYERS: usize = 5_000;

/// New tables are announced no more often than this; the newest one waits for its turn.
pub const ANNOUNCEMENT_GAP: Duration = Duration::from_secs(2);

/// The gap grows by this for each listener, so that a crowded lobby costs a bounded share of time.
pub const ANNOUNCEMENT_GAP_PER_LISTENER: Duration = Duration::from_millis(1);

/// Unused gaps are saved up to this, so that a few tables opened together are all announced.
pub const ANNOUNCEMENT_CREDIT: Duration = Duration::from_secs(10);

/// House bots make this many moves in a row at one table, then rest for [`BOT_REST`].
pub const BOT_MOVES_IN_A_ROW: u32 = 64;

/// See [`BOT_MOVES_IN_A_ROW`].
pub const BOT_REST: Duration = Duration::from_millis(10);
