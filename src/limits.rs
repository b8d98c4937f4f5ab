//! Every bound on what clients can use, with what happens when it is reached.

use std::time::Duration;

/// The limits that an operator may set. 0 lifts any of them.
#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Limits (0 lifts one)")]
pub struct Limits {
    /// Connections in all; more are refused
    #[arg(long, value_name = "N", default_value_t = Limits::default().max_connections)]
    pub max_connections: usize,

    /// Connections from one address; more are refused. 0 also lifts every budget that goes by address
    #[arg(long, value_name = "N", default_value_t = Limits::default().max_per_address)]
    pub max_per_address: usize,

    /// Lines a second from one connection, accepted moves aside; a faster one is read more slowly
    #[arg(long, value_name = "N", default_value_t = Limits::default().max_lines_per_second)]
    pub max_lines_per_second: u32,

    /// Chat messages a minute from one player; more are refused
    #[arg(long, value_name = "N", default_value_t = Limits::default().max_chat_per_minute)]
    pub max_chat_per_minute: u32,

    /// Tables; past it a deserted game makes room, or opening another is refused
    #[arg(long, value_name = "N", default_value_t = Limits::default().max_tables)]
    pub max_tables: usize,

    /// Accounts; registering another is refused
    #[arg(long, value_name = "N", default_value_t = Limits::default().max_accounts)]
    pub max_accounts: usize,

    /// Output waiting for one reader; a slower one is dropped, and keeps its seat
    #[arg(long, value_name = "N", default_value_t = Limits::default().max_unsent_bytes)]
    pub max_unsent_bytes: usize,

    /// Free disk space below which no game may begin [default: 200 MiB, or a quarter of a small disk]
    #[arg(long, value_name = "N")]
    pub min_free_bytes: Option<u64>,

    /// Seconds of silence in the lobby, after which the connection is closed
    #[arg(long, value_name = "N", default_value_t = Limits::default().max_idle_seconds)]
    pub max_idle_seconds: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Limits {
            max_connections: 20_000,
            max_per_address: 256,
            max_lines_per_second: 100,
            max_chat_per_minute: 120,
            max_tables: 10_000,
            max_accounts: 200_000,
            max_unsent_bytes: 1 << 20,
            min_free_bytes: None,
            max_idle_seconds: 7200,
        }
    }
}

impl Limits {
    /// `--max-per-address 0` lifts every limit and budget that goes by address.
    pub fn go_by_address(&self) -> bool {
        self.max_per_address != 0
    }

    pub fn queue(&self, limit: QueueLimit) -> QueueLimit {
        let per_address = if self.go_by_address() { limit.per_address } else { limit.in_all };
        QueueLimit { per_address, ..limit }
    }

    pub fn disk_floor(&self, disk_bytes: u64) -> u64 {
        self.min_free_bytes.unwrap_or(FREE_BYTES.min(disk_bytes / 4))
    }

    /// Past it the address's oldest deserted game makes room, or opening another table is refused.
    pub fn tables_per_address(&self) -> usize {
        if self.go_by_address() { self.max_per_address.saturating_add(SPARE_TABLES) } else { 0 }
    }
}

/// How often something may be done: each use costs some time, and so much may be owed.
#[derive(Clone, Copy)]
pub struct Rate {
    pub cost: Duration,
    pub credit: Duration,
}

impl Rate {
    /// `burst` uses at once, and then one in each `cost`.
    pub const fn new(burst: u32, cost: Duration) -> Rate {
        Rate { cost, credit: cost.saturating_mul(burst - 1) }
    }

    /// A `count` of 0 is no limit.
    pub fn per(count: u32, span: Duration, burst: u32) -> Rate {
        Rate::new(burst, span.checked_div(count).unwrap_or_default())
    }

    /// For so many uses at once.
    pub fn times(self, uses: usize) -> Rate {
        Rate { cost: self.cost.saturating_mul(uses.try_into().unwrap_or(u32::MAX)), ..self }
    }
}

/// Whether `count` has reached a limit that 0 lifts.
pub fn reached(count: usize, limit: usize) -> bool {
    limit != 0 && count >= limit
}

/// A longer line is discarded and refused with `line_too_long`.
pub const LINE_BYTES: usize = 8192;

/// Lines that may arrive at once before the rate applies, so that a pasted script runs at once.
pub const LINE_BURST: u32 = 50;

/// The loop works for this long in the order that things arrive. After that it is busy, and whoever
/// has used least goes first. It is also the longest turn, unless one line takes longer.
pub const TURN: Duration = Duration::from_millis(1);

/// What an address has used counts for half after this long. It is short, so that one who has been
/// idle cannot go first for long.
pub const ADDRESS_USE_HALF_LIFE: Duration = Duration::from_millis(100);

/// The same among one address's connections and tables, whose turns may be seconds apart.
pub const CONSUMER_USE_HALF_LIFE: Duration = Duration::from_secs(5);

/// Bytes written to the disk for one address: 32 MiB, and then 0.95 MB a second. Past it the
/// address's connections and tables wait.
pub const DISK_BYTES_FROM_ADDRESS: Rate = Rate::new(32 << 20, Duration::from_nanos(1050));

/// With this much of its own unstored, an address waits for a commit, so that no commit takes long.
pub const UNSTORED_BYTES_PER_ADDRESS: usize = 128 << 10;

/// With this much in the next batch, nobody's lines are read until it is taken.
pub const BATCH_BYTES: usize = 8 << 20;

/// With this much output waiting for a commit, a connection's lines are not read.
pub const HELD_BYTES: usize = 64 << 10;

/// What a changed player is charged as, with their names and tokens.
pub const PLAYER_ROW_BYTES: usize = 6 << 10;

/// What a finished game is charged as besides its log, with its seats and ratings.
pub const GAME_ROW_BYTES: usize = 8 << 10;

/// What a table is charged as, until it has been stored once.
pub const TABLE_ROW_BYTES: usize = 2 << 10;

/// The default of `--min-free-bytes`.
pub const FREE_BYTES: u64 = 200 << 20;

/// How often free space is looked at.
pub const FREE_SPACE_CHECK: Duration = Duration::from_secs(1);

/// Tables that an address may have beyond one for each connection that it is allowed.
pub const SPARE_TABLES: usize = 64;

/// Output waiting for all the readers at one address; past it the one furthest behind is dropped.
pub const UNSENT_BYTES_PER_ADDRESS: usize = 24 << 20;

/// The same for all readers. `--max-unsent-bytes 0` lifts both.
pub const UNSENT_BYTES_IN_ALL: usize = 512 << 20;

/// A reader with less output waiting is left out of those two sums.
pub const UNSENT_BYTES_UNCOUNTED: usize = 16 << 10;

/// A reader who is this far behind, or a quarter of `--max-unsent-bytes`, is sent no chat, and no news
/// of who comes and goes but the latest `room`.
pub const UNSENT_BYTES_FOR_CHAT: usize = 64 << 10;

/// Lines run for one connection before the others get their turn.
pub const LINES_PER_TURN: u32 = 16;

/// Connections over a limit are told why; past this many at once they are just closed.
pub const REFUSALS_AT_ONCE: usize = 64;

/// A longer telnet subnegotiation is ignored.
pub const SUBNEGOTIATION_BYTES: usize = 1024;

/// Chat messages that may be sent at once before the rate applies.
pub const CHAT_BURST: u32 = 20;

/// Listeners to lobby chat, counted for each line; further chat is refused.
pub const LISTENERS_IN_LOBBY: Rate = Rate::new(50_000, Duration::from_micros(200));

/// Spectators who hear one table's spectators; further lines reach only [`NEIGHBOURS`].
pub const LISTENERS_AT_TABLE: Rate = Rate::new(10_000, Duration::from_micros(200));

/// Listeners of both kinds to chat from one address. It is less than the lobby's, so that one
/// address cannot silence the lobby.
pub const LISTENERS_FROM_ADDRESS: Rate = Rate::new(20_000, Duration::from_micros(500));

/// The spectators who hear a line that the whole crowd cannot be sent, its speaker among them.
pub const NEIGHBOURS: usize = 16;

/// Seats taken at one table from one address, each of which everyone there is told of.
pub const SEATINGS_FROM_ADDRESS_AT_TABLE: Rate = Rate::new(40, Duration::from_secs(2));

/// Nudges at one table; a further one is refused.
pub const NUDGES_AT_TABLE: Rate = Rate::new(1, Duration::from_secs(10));

/// People in the queue for one table's seats; a further `queue` is refused.
pub const QUEUED_FOR_SEATS: usize = 32;

/// A table remembers so many who were kicked, and likewise invited, muted or gone with wins. It forgets the oldest.
pub const PLAYERS_REMEMBERED: usize = 100;

/// A further `tell` or `invite` from that address to that player is refused.
pub const TELLS_FROM_ADDRESS_TO_PLAYER: Rate = Rate::new(60, Duration::from_millis(250));

/// A PROXY header, a TLS handshake, each HTTP request or operator's command, and closing get this long; then
/// the connection is dropped.
pub const HANDSHAKE: Duration = Duration::from_secs(10);

/// From an ssh client's first step, which gets [`HANDSHAKE`], until it has asked for its shell. A person
/// may have to accept the host key and type a passphrase.
pub const SSH_LOGIN: Duration = Duration::from_secs(120);

/// How long an ssh client has to go, once its channel is closed. OpenSSH drops what it has not yet
/// passed to a slow pipe if the server goes first.
pub const SSH_LINGER: Duration = Duration::from_secs(120);

/// A longer packet closes an ssh connection. RFC 4253 lets no client count on more.
pub const SSH_PACKET_BYTES: usize = 35_000;

/// What the line editor remembers of earlier lines.
pub const HISTORY_BYTES: usize = 16 << 10;

/// A longer HTTP request, or command from the operator, is refused.
pub const REQUEST_BYTES: usize = 16 << 10;

/// A longer WebSocket message closes its connection, since it cannot be discarded piece by piece.
pub const FRAME_BYTES: usize = 64 << 10;

/// A WebSocket is pinged this often, since a proxy closes one that is quiet for a minute.
pub const PING_GAP: Duration = Duration::from_secs(25);

/// A WebSocket that sends nothing for this long, not even the answer to a ping, counts as dropped.
pub const PONG_WAIT: Duration = Duration::from_secs(60);

/// On a signal to stop, connections get this long to take their goodbye.
pub const SHUTDOWN_GRACE: Duration = Duration::from_secs(2);

/// After a crowd is written to, its further output gathers for this long for each member, so that
/// it takes a bounded share of the loop's time.
pub const CROWD_WRITE_GAP: Duration = Duration::from_micros(250);

/// So many of a crowd are written to before the loop turns to others.
pub const CROWD_WRITES_AT_ONCE: usize = 64;

/// What the system may hold of a connection's output. Linux doubles it, for its own bookkeeping.
pub const SOCKET_SEND_BYTES: usize = 64 << 10;

/// A peer that has been silent for this long is probed, and is gone if it answers no probe.
pub const KEEPALIVE_AFTER: Duration = Duration::from_secs(60);

/// See [`KEEPALIVE_AFTER`].
pub const KEEPALIVE_INTERVAL: Duration = Duration::from_secs(10);

/// See [`KEEPALIVE_AFTER`].
pub const KEEPALIVE_PROBES: u32 = 6;

/// A closing connection gets this long to take its last output.
pub const LINGER: Duration = Duration::from_secs(5);

/// A longer name is refused.
pub const NAME_CHARS: usize = 16;

/// A longer password is refused.
pub const PASSWORD_CHARS: usize = 64;

/// A shorter password for an account is refused.
pub const LEAST_PASSWORD_CHARS: usize = 6;

/// A longer salt is refused.
pub const SALT_CHARS: usize = 64;

/// An account's tokens; a further login ends the oldest.
pub const TOKENS: usize = 8;

/// A player's ssh keys; a further one is refused.
pub const SSH_KEYS: usize = 8;

/// Wrong passwords for one account from one address.
pub const GUESSES_FROM_ADDRESS_AT_ACCOUNT: Rate = Rate::new(5, Duration::from_secs(30));

/// Wrong passwords for one account. It refills faster than one address may guess, so that one
/// address cannot lock the owner out.
pub const GUESSES_AT_ACCOUNT: Rate = Rate::new(20, Duration::from_secs(10));

/// Wrong passwords for accounts from one address, and likewise for tables.
pub const GUESSES_FROM_ADDRESS: Rate = Rate::new(50, Duration::from_secs(5));

/// Wrong passwords for one table from one address. Four digits then hold for seven hours on average.
pub const GUESSES_FROM_ADDRESS_AT_TABLE: Rate = Rate::new(20, Duration::from_secs(5));

/// Wrong passwords for one table. It too refills faster than one address may guess.
pub const GUESSES_AT_TABLE: Rate = Rate::new(60, Duration::from_secs(2));

/// New accounts and new passwords from one address.
pub const NEW_PASSWORDS_FROM_ADDRESS: Rate = Rate::new(100, Duration::from_secs(60));

/// How many jobs may wait for one worker. Past `in_all`, the address that has most loses one.
#[derive(Clone, Copy)]
pub struct QueueLimit {
    pub per_address: usize,
    pub in_all: usize,
}

/// Passwords, queries, hints, TLS handshakes and steps of ssh, of each. A connection has one job at a time, so
/// a crowd waits its turn; only jobs whose askers have gone can fill this, and are then refused.
pub const WAITING_JOBS: QueueLimit = QueueLimit { per_address: 1024, in_all: 32_768 };

/// Hard bots waiting to think. A further one plays as `normal` at once.
pub const WAITING_BOT_TASKS: QueueLimit = QueueLimit { per_address: 8, in_all: 24 };

/// A hard bot that has not moved by then plays as `normal`.
pub const BOT_TASK_TIMEOUT: Duration = Duration::from_secs(1);

/// A game's log stops here; the game goes on, and its replay ends early.
pub const GAME_LOG_BYTES: usize = 4 << 20;

/// The same while the disk is nearly full, so that games which never end cannot fill the rest.
pub const GAME_LOG_BYTES_ON_LOW_DISK: usize = 256 << 10;

/// With `--memory`, the oldest finished games are forgotten beyond this.
pub const MEMORY_ARCHIVE_BYTES: i64 = 64 << 20;

/// Log entries in one page of a replay.
pub const REPLAY_PAGE_ENTRIES: usize = 100;

/// A page ends early with the entry that brings it to this size.
pub const REPLAY_PAGE_BYTES: usize = 64 << 10;

/// Later pages of a replay come without positions, since each takes playing the game from its start.
pub const REPLAY_PAGES_DRAWN: usize = 200;
/// Places that `top` lists.
pub const TOP_PLACES: usize = 100;

/// Places that a bare `top` lists for each game.
pub const LEADERS: usize = 3;

/// House bots make this many moves for `result`; a game that is still not over then has no winner.
pub const MOVES_SKIPPED: u32 = 5000;

/// A longer chat message is refused.
pub const CHAT_CHARS: usize = 500;

/// A further `ignore` is refused.
pub const IGNORED_PLAYERS: usize = 100;

/// Rows in one page of a list.
pub const PAGE_ROWS: usize = 20;

/// How long a guest with neither a connection nor a seat can still `resume`.
pub const ABSENT_PLAYER_KEPT: Duration = Duration::from_secs(3600);

/// The same for a guest who is known by an ssh key.
pub const ABSENT_PLAYER_WITH_KEY_KEPT: Duration = Duration::from_secs(90 * 24 * 3600);

/// Beyond this many absent guests of either kind, the longest absent of that kind is forgotten.
pub const ABSENT_PLAYERS: usize = 5_000;
pub const ABSENT_PLAYERS_WITH_KEYS: usize = 20_000;

/// The same for those who left from one address.
pub const ABSENT_PLAYERS_PER_ADDRESS: usize = 500;

/// How a game ended is kept for this many absent players; beyond it the address that has most loses its oldest.
pub const PLAYERS_WITH_MISSED_NEWS: usize = 10_000;

/// While a commit takes longer than this the engine's time stands still, since nobody can see their prompt.
pub const COMMIT_OVERDUE: Duration = Duration::from_millis(250);

/// The server refuses to start if the unreadable tables, tournaments or players number more than this, and
/// more than [`UNREADABLE_PERCENT`] of those read.
pub const UNREADABLE_ROWS: usize = 2;

/// See [`UNREADABLE_ROWS`].
pub const UNREADABLE_PERCENT: usize = 10;

/// Accounts that are read at the start, only to see that they can be.
pub const ACCOUNTS_SAMPLED: usize = 100;

/// Finished games deleted in one commit beyond those that it adds, so that no commit takes long.
pub const GAMES_FORGOTTEN_AT_ONCE: usize = 200;

/// The write-ahead log is cut back to this once no reader needs more of it.
pub const WAL_BYTES_KEPT: i64 = 16 << 20;

/// How long to wait for another program that is using the database; then the server stops.
pub const DATABASE_BUSY_WAIT: Duration = Duration::from_secs(10);

/// Connections that wait to be accepted; the system refuses more.
pub const LISTEN_BACKLOG: u32 = 4096;

/// An HTTP request with more headers is refused.
pub const REQUEST_HEADERS: usize = 100;

/// The highest number of a table, unless there are so many that half the numbers would be taken.
pub const TABLE_NUMBERS: u32 = 99_999;

/// New tables are announced no more often than this; the newest one waits for its turn.
pub const ANNOUNCEMENT_GAP: Duration = Duration::from_secs(2);

/// The gap grows by this for each listener, so that a crowded lobby costs a bounded share of time.
pub const ANNOUNCEMENT_GAP_PER_LISTENER: Duration = Duration::from_millis(1);

/// Unused gaps are saved up to this, so that a few tables opened together are all announced.
pub const ANNOUNCEMENT_CREDIT: Duration = Duration::from_secs(10);

/// House bots make this many moves in a row at one table, then rest for [`BOT_REST`].
pub const BOT_MOVES_IN_A_ROW: u32 = 64;

/// They rest sooner once they have caused this many messages, as they do before a crowd.
pub const BOT_MESSAGES_IN_A_ROW: usize = 512;

/// See [`BOT_MOVES_IN_A_ROW`].
pub const BOT_REST: Duration = Duration::from_millis(10);

/// Log lines waiting to be written; more are dropped.
pub const LOG_LINES: usize = 4096;

/// Nodes in one cluster; a further one does not start.
pub const NODES: u64 = 63;

/// What a claim on a name, a player or a table's number is charged as.
pub const CLAIM_BYTES: usize = 4 << 10;

/// What a table's reports to one other node are charged as, unless they show the whole table.
pub const LETTER_BYTES: usize = 1 << 10;

/// Claims of each kind in one batch, so that no commit takes long; the rest wait for the next.
pub const CLAIMS_AT_ONCE: usize = 128;

/// A line waits this long for its table to be adopted, and is then refused.
pub const ADOPTION_WAIT: Duration = Duration::from_secs(60);

/// Tables that a node adopts in one roll call; it calls another at once for more.
pub const ADOPTIONS_AT_ONCE: usize = 200;

/// How long a node remembers which other has a table that it has not used.
pub const TABLE_LOCATION_REMEMBERED: Duration = Duration::from_secs(600);

/// A node that has been out of reach for longer is sent no changes to the lobby, and later the whole of it.
pub const GOSSIP_KEPT: Duration = Duration::from_secs(10);

/// Listings that a node repeats to the others at each roll call.
pub const LISTINGS_REPEATED: usize = 20;

/// A node that has said nothing, or acknowledged nothing, for this long is out of reach.
pub const OUT_OF_REACH: Duration = Duration::from_millis(750);

/// Bytes of each stream to another node that may be under way; the rest waits.
pub const STREAM_WINDOW_BYTES: u64 = 4 << 20;

/// With this much unacknowledged by other nodes, nobody's lines are read.
pub const UNACKNOWLEDGED_BYTES: u64 = 256 << 20;

/// Packets that wait for a roll call, since their senders know of a later one; more are dropped, and sent again.
pub const EARLY_PACKETS: usize = 1024;

/// Tables whose seats one node remembers having told another; past it they are told afresh.
pub const TABLES_REMEMBERED_FOR_NODE: usize = 16_384;

/// A node whose commit has been overdue for this long tells the balancer that it cannot serve.
pub const STORE_LOST: Duration = Duration::from_secs(1);

/// On a signal to stop, a node waits this long for the database. Its lease then runs out instead.
pub const HANDOVER_WAIT: Duration = Duration::from_secs(5);

/// People in one tournament; a further one is refused, unless an entrant is away before it starts.
pub const ENTRANTS: usize = 256;
/// Unfinished tournaments from one address on one node; past it a deserted one makes room, or another is refused.
pub const TOURNAMENTS_PER_ADDRESS: usize = 8;
/// A tournament's game that ends so often with no result is decided by lot.
pub const FIXTURE_ATTEMPTS: u8 = 3;

/// A rating is provisional until so many rated games, against so many different accounts.
pub const GAMES_TO_BE_ESTABLISHED: u32 = 10;
pub const RIVALS_TO_BE_ESTABLISHED: usize = 3;

/// Rated games of one kind among the same accounts, in the day that begins with their first. The rest are unrated.
pub const RATED_GAMES_A_DAY: i64 = 10;
