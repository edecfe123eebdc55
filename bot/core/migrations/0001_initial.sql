-- Instants and lengths of time are milliseconds. `guild` and `player` are Discord ids.
-- Ids that end up in buttons are AUTOINCREMENT, so an old button never reaches a newer row.

CREATE TABLE installation (
    salt BLOB NOT NULL,
    heartbeat INTEGER,
    clock_error INTEGER NOT NULL DEFAULT 0  -- the host's clock less Discord's, at the heartbeat
);
INSERT INTO installation (salt) VALUES (randomblob(16));

CREATE TABLE outages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    began INTEGER NOT NULL,
    ended INTEGER NOT NULL
);

CREATE TABLE servers (
    guild INTEGER PRIMARY KEY,
    choices TEXT NOT NULL
);

CREATE TABLE seen_files (
    guild INTEGER NOT NULL,
    name TEXT NOT NULL,
    digest TEXT NOT NULL,
    contest INTEGER REFERENCES contests ON DELETE SET NULL,  -- which this file may replace
    PRIMARY KEY (guild, name)
) WITHOUT ROWID;

CREATE TABLE names (
    player INTEGER NOT NULL,
    guild INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (player, guild)
) WITHOUT ROWID;

-- What was loaded ------------------------------------------------------------------------------

CREATE TABLE contests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild INTEGER NOT NULL,
    slug TEXT NOT NULL COLLATE NOCASE,
    title TEXT NOT NULL,
    digest TEXT NOT NULL,
    origin TEXT NOT NULL,
    choices TEXT NOT NULL,               -- the settings that its file overrides
    terms TEXT NOT NULL,                 -- all settings, fixed once it opens
    place INTEGER,                       -- in the weekly queue; NULL with dates of its own
    opens INTEGER NOT NULL,
    planned_close INTEGER NOT NULL,
    closes INTEGER NOT NULL,             -- after rulings
    wake INTEGER DEFAULT 0,              -- when a post is next owed; NULL for never
    withheld INTEGER NOT NULL DEFAULT 0, -- it was missed, and waits unseen for new dates
    season INTEGER,
    settled INTEGER NOT NULL DEFAULT 0,  -- whether `finishes` is up to date with it
    UNIQUE (guild, slug)
);
CREATE INDEX contests_by_close ON contests (guild, closes);
CREATE INDEX contests_waking ON contests (wake) WHERE wake IS NOT NULL;
CREATE INDEX contests_unsettled ON contests (closes) WHERE NOT settled;

CREATE TABLE puzzles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    contest INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    slug TEXT NOT NULL COLLATE NOCASE,
    position INTEGER NOT NULL,
    delay INTEGER,                       -- after the contest opens, if its file says
    opens INTEGER NOT NULL,
    edition INTEGER NOT NULL,            -- after rulings, like `voided`
    voided INTEGER NOT NULL DEFAULT 0,
    is_generated INTEGER NOT NULL,
    thread INTEGER,
    UNIQUE (contest, slug)
);

CREATE TABLE editions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    puzzle INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    genre_title TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    sheet TEXT NOT NULL,
    picture BLOB NOT NULL,
    solution BLOB,
    example BLOB
);
CREATE INDEX editions_by_puzzle ON editions (puzzle, fingerprint);

CREATE TABLE testers (
    contest INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    player INTEGER NOT NULL,
    PRIMARY KEY (contest, player)
) WITHOUT ROWID;

-- The record -----------------------------------------------------------------------------------

CREATE TABLE starts (
    puzzle INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    player INTEGER NOT NULL,
    event INTEGER NOT NULL,
    at INTEGER NOT NULL,
    withdrawn INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (puzzle, player, event)
) WITHOUT ROWID;

CREATE TABLE entries (
    puzzle INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    player INTEGER NOT NULL,
    event INTEGER NOT NULL,
    at INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (puzzle, player, event)
) WITHOUT ROWID;

CREATE TABLE claims (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    puzzle INTEGER NOT NULL,
    player INTEGER NOT NULL,
    event INTEGER NOT NULL,
    at INTEGER NOT NULL,
    UNIQUE (puzzle, player, event),
    FOREIGN KEY (puzzle, player, event) REFERENCES entries ON DELETE CASCADE
);

CREATE TABLE rulings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    contest INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    puzzle INTEGER REFERENCES puzzles ON DELETE CASCADE,
    player INTEGER,
    action TEXT NOT NULL,
    organiser INTEGER NOT NULL,
    why TEXT NOT NULL,
    at INTEGER NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('proposed', 'active', 'undone'))
);
CREATE INDEX rulings_by_contest ON rulings (contest);

-- Who saw a puzzle without a ranked clock. `mask` is a salted hash of the player, so that a row
-- can outlive the deletion of their data; `subject` is a grid's fingerprint or `puzzle:ID`.
CREATE TABLE exposures (
    mask BLOB NOT NULL,
    guild INTEGER NOT NULL,
    subject TEXT NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (guild, subject, mask)
) WITHOUT ROWID;

-- What follows from the record -----------------------------------------------------------------

CREATE TABLE results (
    puzzle INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    player INTEGER NOT NULL,
    started INTEGER,
    solved INTEGER,
    ms INTEGER,
    wrong INTEGER NOT NULL,
    standard TEXT,
    points INTEGER NOT NULL,
    unranked TEXT,                       -- why, or NULL if it is ranked
    PRIMARY KEY (puzzle, player)
) WITHOUT ROWID;
CREATE INDEX results_by_time ON results (puzzle, ms, points, unranked)
    WHERE unranked IS NULL AND ms IS NOT NULL;
CREATE INDEX results_by_player ON results (player, started);

CREATE TABLE finishes (
    contest INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    player INTEGER NOT NULL,
    guild INTEGER NOT NULL,
    closes INTEGER NOT NULL,
    points INTEGER NOT NULL,
    ms INTEGER NOT NULL,
    solves INTEGER NOT NULL,
    mu REAL NOT NULL,                    -- the player's skill after this contest
    sigma REAL NOT NULL,
    PRIMARY KEY (contest, player)
) WITHOUT ROWID;
CREATE INDEX finishes_by_player ON finishes (player, guild, closes, contest);

CREATE TABLE careers (
    guild INTEGER NOT NULL,
    player INTEGER NOT NULL,
    points INTEGER NOT NULL,
    ms INTEGER NOT NULL,
    solves INTEGER NOT NULL,
    weeks INTEGER NOT NULL,
    rating INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild, player)
) WITHOUT ROWID;

-- Work in hand ---------------------------------------------------------------------------------

CREATE TABLE practice (
    player INTEGER NOT NULL,
    puzzle INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    banked INTEGER NOT NULL,             -- time on the clock before `since`
    since INTEGER,                       -- NULL while paused
    PRIMARY KEY (player, puzzle)
) WITHOUT ROWID;

-- An answer that waits for its sender to say which puzzle it is for.
CREATE TABLE held_answers (
    player INTEGER NOT NULL,
    event INTEGER NOT NULL,
    at INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (player, event)
) WITHOUT ROWID;

CREATE TABLE posts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild INTEGER NOT NULL,
    key TEXT NOT NULL,
    kind TEXT NOT NULL,
    contest INTEGER REFERENCES contests ON DELETE CASCADE,
    puzzle INTEGER REFERENCES puzzles ON DELETE CASCADE,
    player INTEGER,
    text TEXT NOT NULL,
    due INTEGER NOT NULL,
    state TEXT NOT NULL DEFAULT 'owed' CHECK (state IN ('owed', 'sent', 'dropped')),
    next_try INTEGER NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0,
    tried INTEGER,                       -- once set, Discord may already have it
    channel INTEGER,
    message INTEGER,
    UNIQUE (guild, key)
);
CREATE INDEX posts_owed ON posts (guild, next_try) WHERE state = 'owed';
CREATE INDEX posts_by_contest ON posts (contest, kind);
CREATE INDEX posts_by_puzzle ON posts (puzzle) WHERE puzzle IS NOT NULL;

CREATE TABLE role_grants (
    guild INTEGER NOT NULL,
    role INTEGER NOT NULL,
    player INTEGER NOT NULL,
    PRIMARY KEY (guild, role, player)
) WITHOUT ROWID;
