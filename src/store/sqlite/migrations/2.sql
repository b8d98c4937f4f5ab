-- The new shape. `format_2.rs` moves the rows over, and drops the old tables.
-- Each `version` says how to read the JSON in its row.

ALTER TABLE players RENAME TO players_1;
ALTER TABLE tables RENAME TO tables_1;
ALTER TABLE journal RENAME COLUMN room TO table_id;
-- From version 2, a log and each of its pages is a Zstandard frame.
ALTER TABLE games ADD COLUMN version INTEGER NOT NULL DEFAULT 1;

CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    registered INTEGER NOT NULL,
    -- Banned or muted.
    sanctioned INTEGER NOT NULL,
    -- For an absent guest, by the engine's clock.
    expires_at INTEGER,
    -- Set if the name looks like one that a later guest would be given.
    guest_number INTEGER,
    version INTEGER NOT NULL,
    state TEXT NOT NULL,
    -- For an absent guest, the address that they were connected from.
    left_from TEXT
);
CREATE INDEX players_by_address ON players (left_from, expires_at) WHERE left_from IS NOT NULL;
CREATE INDEX players_by_expiry ON players (registered, expires_at);
CREATE INDEX players_sanctioned ON players (id) WHERE sanctioned;
CREATE INDEX players_by_guest_number ON players (guest_number) WHERE guest_number IS NOT NULL;

-- A name claims one key for each way in which another could be mistaken for it.
CREATE TABLE names (
    key TEXT PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX names_by_player ON names (player);

CREATE TABLE tokens (
    hash BLOB PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    -- The oldest is 0.
    position INTEGER NOT NULL,
    -- It has crossed the network in clear.
    exposed INTEGER NOT NULL,
    -- The hash is the fingerprint of an ssh key.
    is_ssh_key INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX tokens_by_player ON tokens (player);

-- It has no foreign key, since with --memory a connected guest has no row in `players`.
CREATE TABLE ratings (
    player INTEGER NOT NULL,
    game TEXT NOT NULL,
    -- These three are copied from the state, to rank by.
    played INTEGER NOT NULL,
    established INTEGER NOT NULL,
    low_estimate REAL NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (player, game)
) WITHOUT ROWID;
CREATE INDEX ratings_by_rank ON ratings (game, established DESC, low_estimate DESC, player) WHERE played > 0;
CREATE TRIGGER ratings_go_with_players AFTER DELETE ON players BEGIN
    DELETE FROM ratings WHERE player = old.id;
END;

-- The rated games that the same accounts have played in a day, which ends at so many seconds since 1970.
CREATE TABLE rated_sets (key TEXT PRIMARY KEY, games INTEGER NOT NULL, ends_at INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX rated_sets_by_age ON rated_sets (ends_at);

-- An id is never used again. A number is, once its table has closed.
CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    -- NULL for a tournament that has not ended, which is kept here as a table is.
    number INTEGER,
    version INTEGER NOT NULL,
    state TEXT NOT NULL,
    -- By the engine's clock. It may be later than the time in `counters`, which a move leaves alone.
    stored_at INTEGER NOT NULL DEFAULT 0
);

-- Someone who is between two tables has a row for each, and the later `seq` counts.
CREATE TABLE memberships (
    seq INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL,
    player INTEGER NOT NULL,
    UNIQUE (table_id, player)
);

-- A long log is here, a page of its replay to a row, and its game's `log` is empty.
CREATE TABLE log_pages (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    page INTEGER NOT NULL,
    entries BLOB NOT NULL,
    PRIMARY KEY (game, page)
);

CREATE TABLE tournaments (
    number INTEGER PRIMARY KEY,
    -- Its row in `tables`, until it ends.
    table_id INTEGER NOT NULL,
    -- 0 open, 1 running, 2 finished, and 3 ended without a round.
    stage INTEGER NOT NULL,
    -- In seconds since 1970.
    ended_at INTEGER,
    version INTEGER NOT NULL,
    listing TEXT NOT NULL,
    last_state TEXT
);
CREATE INDEX tournaments_by_stage ON tournaments (stage, number DESC);
CREATE INDEX tournaments_by_age ON tournaments (ended_at);

-- At most one row.
CREATE TABLE ssh_host_key (pem TEXT NOT NULL);
