-- Every `state` and `record` is JSON. A log is JSON too, one entry to a line.

CREATE TABLE counters (only INTEGER PRIMARY KEY CHECK (only = 1), state TEXT NOT NULL);

CREATE TABLE players (id INTEGER PRIMARY KEY, state TEXT NOT NULL);

CREATE TABLE tables (room INTEGER PRIMARY KEY, state TEXT NOT NULL);

-- The logs of running games, in pieces, so that a move writes only what it adds.
CREATE TABLE journal (part INTEGER PRIMARY KEY, room INTEGER NOT NULL, entries TEXT NOT NULL);
CREATE INDEX journal_by_room ON journal (room);

CREATE TABLE games (
    serial INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    ended_at INTEGER NOT NULL,
    record TEXT NOT NULL,
    log TEXT NOT NULL
);
CREATE INDEX games_by_id ON games (id);
CREATE INDEX games_by_age ON games (ended_at);

CREATE TABLE seats (
    player INTEGER NOT NULL,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) WITHOUT ROWID;
CREATE INDEX seats_by_game ON seats (game);

CREATE TABLE bans (address TEXT PRIMARY KEY) WITHOUT ROWID;

-- Players and tables that could not be read.
CREATE TABLE set_aside (kind TEXT NOT NULL, key INTEGER NOT NULL, at INTEGER NOT NULL, state, log);
