-- Version 1 of the database. Later versions are steps in server/store/migrations.c.
-- Times are Unix ms. A name_key or email_key is the folded form under which two spellings are one.

CREATE TABLE players (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    guest INTEGER NOT NULL,
    role TEXT NOT NULL DEFAULT 'player' CHECK (role IN ('player', 'admin')),
    banned INTEGER NOT NULL DEFAULT 0,
    email TEXT,
    email_key TEXT,
    password_hash TEXT,
    password_epoch INTEGER NOT NULL DEFAULT 0, -- Counts changes of password, but not rehashes.
    recovery_hash TEXT,
    created_at INTEGER NOT NULL,
    seen_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX accounts_by_name ON players (name_key) WHERE guest = 0;
CREATE UNIQUE INDEX accounts_by_email ON players (email_key) WHERE email_key IS NOT NULL;
CREATE INDEX guests_by_idleness ON players (seen_at) WHERE guest = 1;
CREATE INDEX guests_by_name ON players (name_key, seen_at) WHERE guest = 1;

CREATE TABLE tokens (
    hash TEXT PRIMARY KEY,
    player TEXT NOT NULL,
    used_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX tokens_by_player ON tokens (player, used_at);
CREATE INDEX tokens_by_idleness ON tokens (used_at);

-- What `nolpan admin` did, for the running server to act on.
CREATE TABLE notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL CHECK (kind IN ('banned', 'logged_out')),
    player TEXT NOT NULL,
    at INTEGER NOT NULL
) STRICT;

-- A null state is a code that was claimed and not yet saved.
CREATE TABLE rooms (
    code TEXT NOT NULL UNIQUE,
    match TEXT,
    resting INTEGER NOT NULL DEFAULT 0,
    saved_at INTEGER NOT NULL,
    state TEXT
) STRICT;
CREATE INDEX resting_rooms ON rooms (saved_at) WHERE resting = 1;

-- A live match's journal is its parts in order, and then its entries in the log: one row a commit.
CREATE TABLE journal_log (
    id INTEGER PRIMARY KEY,
    entries BLOB NOT NULL
) STRICT;

CREATE TABLE journal_parts (
    id INTEGER PRIMARY KEY,
    match TEXT NOT NULL,
    lines BLOB NOT NULL
) STRICT;
CREATE INDEX journal_parts_by_match ON journal_parts (match);

CREATE TABLE matches (
    id TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    options TEXT NOT NULL,
    started_at INTEGER NOT NULL,
    ended_at INTEGER NOT NULL,
    kept_since INTEGER NOT NULL, -- When it ended, or was last found worth keeping.
    seats INTEGER NOT NULL,
    variant TEXT,
    board TEXT,
    unranked TEXT,
    ratings TEXT,
    date TEXT,
    sealed_until INTEGER,
    summary TEXT
) STRICT;
CREATE INDEX matches_by_age ON matches (kept_since);

CREATE TABLE replays (
    match TEXT NOT NULL UNIQUE,
    length INTEGER NOT NULL,
    journal BLOB NOT NULL -- zlib
) STRICT;

CREATE TABLE results (
    match TEXT NOT NULL,
    seat INTEGER NOT NULL,
    player TEXT, -- Null for a bot.
    at INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    score INTEGER NOT NULL,
    won INTEGER NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('unranked', 'ranked', 'held', 'struck')),
    board TEXT,       -- Of a record.
    sort_key INTEGER, -- Of a record: its score, arranged so that lower is better.
    previous_best INTEGER,
    new_best INTEGER NOT NULL DEFAULT 0,
    rating_before REAL,
    rating_after REAL,
    details TEXT NOT NULL, -- The result as it was sent, without a person's name.
    PRIMARY KEY (match, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX results_by_player ON results (player, at) WHERE player IS NOT NULL;
CREATE INDEX records_by_player ON results (player, board, sort_key, at)
    WHERE status = 'ranked' AND board IS NOT NULL;
CREATE INDEX held_results ON results (at) WHERE status = 'held';

-- These totals outlive the matches behind them.
CREATE TABLE stats (
    player TEXT NOT NULL,
    game TEXT NOT NULL,
    variant TEXT NOT NULL,
    played INTEGER NOT NULL,
    won INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    PRIMARY KEY (player, game, variant)
) STRICT, WITHOUT ROWID;

-- One leaderboard over one period. first_day counts from 1970; a list for all time never expires.
CREATE TABLE lists (
    id INTEGER PRIMARY KEY,
    board TEXT NOT NULL,
    period TEXT NOT NULL CHECK (period IN ('all', 'month', 'week', 'day')),
    first_day INTEGER NOT NULL,
    expires_at INTEGER,
    total INTEGER NOT NULL DEFAULT 0,
    UNIQUE (board, period, first_day)
) STRICT;
CREATE INDEX lists_by_expiry ON lists (expires_at) WHERE expires_at IS NOT NULL;

-- In the order of a page, and with the name, so that a page is one short scan.
CREATE TABLE entries (
    list INTEGER NOT NULL,
    sort_key INTEGER NOT NULL,
    at INTEGER NOT NULL,
    player TEXT NOT NULL,
    name TEXT NOT NULL,
    guest INTEGER NOT NULL,
    score INTEGER NOT NULL,
    match TEXT NOT NULL,
    PRIMARY KEY (list, sort_key, at, player)
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX entries_by_player ON entries (player, list);

-- How many entries have sort_key >> (6 * level) = bucket. A rank is a few sums of these.
CREATE TABLE tallies (
    list INTEGER NOT NULL,
    level INTEGER NOT NULL,
    bucket INTEGER NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (list, level, bucket)
) STRICT, WITHOUT ROWID;

CREATE TABLE ratings (
    player TEXT NOT NULL,
    board TEXT NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    played INTEGER NOT NULL,
    match TEXT NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (player, board)
) STRICT, WITHOUT ROWID;

-- How often two players have met in rated matches on one day.
CREATE TABLE meetings (
    day INTEGER NOT NULL,
    board TEXT NOT NULL,
    lower_player TEXT NOT NULL,
    higher_player TEXT NOT NULL,
    count INTEGER NOT NULL,
    UNIQUE (day, board, lower_player, higher_player)
) STRICT;

CREATE TABLE daily_deals (
    day INTEGER NOT NULL,
    board TEXT NOT NULL,
    deal TEXT NOT NULL,
    UNIQUE (day, board)
) STRICT;

-- The last three are null until the attempt ends.
CREATE TABLE daily_attempts (
    player TEXT NOT NULL,
    board TEXT NOT NULL,
    day INTEGER NOT NULL,
    match TEXT,
    won INTEGER,
    score INTEGER,
    PRIMARY KEY (player, board, day)
) STRICT, WITHOUT ROWID;

-- In a cluster: which one, and the last record of its ledger that is applied here.
CREATE TABLE ledger (
    only INTEGER PRIMARY KEY CHECK (only = 1),
    cluster TEXT NOT NULL,
    position INTEGER NOT NULL
) STRICT;
