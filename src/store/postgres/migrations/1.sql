-- Every `state` and `record` is JSON, and its row's `version` says how to read it. A log is JSON
-- too, one entry to a line. A time in a bigint is in milliseconds, unless it says otherwise.

CREATE TABLE cluster (
    -- It is in the name of every subject on the bus.
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    -- It rises each time that a node joins or is fenced.
    generation bigint NOT NULL DEFAULT 0,
    -- By the server that was imported.
    guests_named bigint NOT NULL DEFAULT 0
);
INSERT INTO cluster DEFAULT VALUES;

-- Counting the players would take too long to do at every roll call.
CREATE TABLE accounts (count bigint NOT NULL);
INSERT INTO accounts VALUES (0);

-- One row for each start of a node. Every transaction of that node begins by updating it.
CREATE TABLE nodes (
    id bigserial PRIMARY KEY,
    -- The remainder that the numbers of its guests leave.
    slot bigint NOT NULL,
    guests_named bigint NOT NULL,
    lease interval NOT NULL,
    renewed_at timestamptz NOT NULL DEFAULT now(),
    -- Since then it has reached the database without a break, and so could the others have.
    steady_since timestamptz NOT NULL DEFAULT now(),
    -- What it gets from the bus, where more is better, and since when.
    hearing smallint NOT NULL DEFAULT 2,
    hearing_since timestamptz NOT NULL DEFAULT now(),
    last_batch bigint NOT NULL DEFAULT 0,
    -- By the node's own clock.
    time bigint NOT NULL DEFAULT 0,
    -- Both are generations.
    joined_in bigint NOT NULL,
    fenced_in bigint
) WITH (fillfactor = 20);
CREATE INDEX nodes_by_fence ON nodes (fenced_in);

-- Reports that their receiver may not have, which it reads if their sender dies.
CREATE TABLE mail (
    sender bigint NOT NULL,
    receiver bigint NOT NULL,
    start bigint NOT NULL,
    bytes bytea NOT NULL,
    PRIMARY KEY (sender, receiver, start)
) WITH (toast_tuple_target = 8160);
ALTER TABLE mail ALTER bytes SET STORAGE EXTERNAL;

CREATE TABLE players (
    id bigint PRIMARY KEY,
    name text NOT NULL,
    registered boolean NOT NULL,
    -- Banned or muted.
    sanctioned boolean NOT NULL,
    -- For an absent guest, since 1970. It does not count while they are at a table.
    expires_at bigint,
    -- For an absent guest, the address that they were connected from.
    left_from text,
    -- Set if the name looks like one that a later guest would be given.
    guest_number bigint,
    version integer NOT NULL,
    state text NOT NULL,
    -- The one that has their session.
    node bigint,
    -- It rises when a node claims them, which keeps the last one from writing this row.
    epoch bigint NOT NULL DEFAULT 0
);
CREATE INDEX players_by_node ON players (node) WHERE node IS NOT NULL;
CREATE INDEX players_by_address ON players (left_from, expires_at) WHERE left_from IS NOT NULL;
CREATE INDEX players_by_expiry ON players (expires_at) WHERE expires_at IS NOT NULL;
CREATE INDEX players_sanctioned ON players (id) WHERE sanctioned;
CREATE INDEX players_by_guest_number ON players (guest_number) WHERE guest_number IS NOT NULL;

-- Players who have been claimed from a node, until its next roll call.
CREATE TABLE taken (from_node bigint NOT NULL, player bigint NOT NULL, node bigint NOT NULL, epoch bigint NOT NULL);
CREATE INDEX taken_by_node ON taken (from_node);

-- For absent guests whose names are taken from them.
CREATE SEQUENCE guests_renamed;

-- A key is bytes, since one that is looked up may hold a character that text cannot.
CREATE TABLE names (key bytea PRIMARY KEY, player bigint NOT NULL REFERENCES players ON DELETE CASCADE);
CREATE INDEX names_by_player ON names (player);

CREATE TABLE tokens (
    hash bytea PRIMARY KEY,
    player bigint NOT NULL REFERENCES players ON DELETE CASCADE,
    -- The oldest is 0.
    position integer NOT NULL,
    -- It has crossed the network in clear.
    exposed boolean NOT NULL,
    -- The hash is the fingerprint of an ssh key.
    is_ssh_key boolean NOT NULL
);
CREATE INDEX tokens_by_player ON tokens (player);

-- Wrong passwords. The row with an empty address counts those from all.
CREATE TABLE guesses (
    account bigint NOT NULL,
    address text NOT NULL,
    paid_at bigint NOT NULL,
    PRIMARY KEY (account, address)
);
CREATE INDEX guesses_by_age ON guesses (paid_at);

CREATE TABLE ratings (
    player bigint NOT NULL,
    game text NOT NULL,
    -- These three are copied from the state, to rank by.
    played integer NOT NULL,
    established boolean NOT NULL,
    low_estimate double precision NOT NULL,
    state text NOT NULL,
    PRIMARY KEY (player, game)
) WITH (fillfactor = 70);
CREATE INDEX ratings_by_rank ON ratings (game, established DESC, low_estimate DESC, player) WHERE played > 0;

-- The rated games that the same accounts have played in a day, which ends at so many seconds since 1970.
CREATE TABLE rated_sets (key text PRIMARY KEY, games bigint NOT NULL, ends_at bigint NOT NULL);
CREATE INDEX rated_sets_by_age ON rated_sets (ends_at);

-- Each move rewrites a row, so there is room to do it within the page, and nothing is compressed.
CREATE TABLE tables (
    id bigint PRIMARY KEY,
    -- NULL for a tournament that has not ended, which is kept here as a table is.
    number bigint UNIQUE,
    -- NULL while it waits to be adopted.
    node bigint,
    orphaned_at timestamptz,
    version integer NOT NULL DEFAULT 0,
    -- NULL while only its number is claimed.
    state text,
    -- Its own clock: how far that is behind its node's, and where it stands if it is stopped.
    behind bigint NOT NULL DEFAULT 0,
    stopped_at bigint
) WITH (fillfactor = 30, toast_tuple_target = 8160);
ALTER TABLE tables ALTER state SET STORAGE EXTERNAL;
CREATE INDEX tables_by_node ON tables (node);

-- Someone who is between two tables has a row for each, and the later `seq` counts.
CREATE TABLE memberships (
    seq bigserial,
    table_id bigint NOT NULL,
    player bigint NOT NULL,
    PRIMARY KEY (table_id, player)
);
CREATE INDEX memberships_by_player ON memberships (player);

-- The logs of running games, in pieces, so that a move writes only what it adds.
CREATE TABLE journal (part bigserial, table_id bigint NOT NULL, entries text NOT NULL);
CREATE INDEX journal_by_table ON journal (table_id);

CREATE TABLE games (
    serial bigserial PRIMARY KEY,
    id text NOT NULL,
    -- Ids are short enough to collide, so this decides whether a game is here already.
    commitment text NOT NULL,
    -- In seconds since 1970.
    ended_at bigint NOT NULL,
    version integer NOT NULL,
    record text NOT NULL,
    -- Empty if it is in `log_pages`. From version 2, it and each of its pages is a Zstandard frame.
    log bytea NOT NULL
);
CREATE INDEX games_by_id ON games (id);
CREATE INDEX games_by_age ON games (ended_at);

CREATE TABLE log_pages (game bigint NOT NULL, page integer NOT NULL, entries bytea NOT NULL, PRIMARY KEY (game, page));

CREATE TABLE seats (player bigint NOT NULL, game bigint NOT NULL, seat smallint NOT NULL, PRIMARY KEY (player, game));
CREATE INDEX seats_by_game ON seats (game);

CREATE TABLE bans (address text PRIMARY KEY);

CREATE TABLE ssh_host_key (pem text NOT NULL);
CREATE UNIQUE INDEX one_ssh_host_key ON ssh_host_key ((true));

-- Tables that failed, or could not be read.
CREATE TABLE set_aside (kind text NOT NULL, key bigint NOT NULL, at bigint NOT NULL, state text, log text);

CREATE TABLE tournaments (
    number bigint PRIMARY KEY,
    -- Its row in `tables`, until it ends.
    table_id bigint NOT NULL,
    -- 0 open, 1 running, 2 finished, and 3 ended without a round.
    stage smallint NOT NULL,
    -- In seconds since 1970.
    ended_at bigint,
    version integer NOT NULL,
    listing text NOT NULL,
    last_state text
);
CREATE INDEX tournaments_by_stage ON tournaments (stage, number DESC);
CREATE INDEX tournaments_by_age ON tournaments (ended_at);
CREATE SEQUENCE tournament_numbers;
