-- A practice puzzle, a race, or a puzzle in stock for either. See `record/games.py`.
CREATE TABLE games (
    contest INTEGER PRIMARY KEY REFERENCES contests ON DELETE CASCADE,
    variety TEXT NOT NULL,               -- such as `cave 9x9 medium`
    ended INTEGER,
    channel INTEGER,                     -- of a race's post
    message INTEGER,
    changes INTEGER NOT NULL DEFAULT 0,
    shown INTEGER NOT NULL DEFAULT 0     -- how many of them the post has
);
CREATE INDEX games_unshown ON games (contest) WHERE shown != changes;

CREATE TABLE entrants (
    id INTEGER PRIMARY KEY,
    contest INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    player INTEGER NOT NULL,
    rating INTEGER,                      -- after the race
    gain INTEGER,
    UNIQUE (contest, player)
);
CREATE INDEX entrants_by_player ON entrants (player);

-- These two outlive the games that they come from.
CREATE TABLE best_times (
    player INTEGER NOT NULL,
    variety TEXT NOT NULL,
    ms INTEGER NOT NULL,
    PRIMARY KEY (player, variety)
) WITHOUT ROWID;

CREATE TABLE race_ratings (
    player INTEGER NOT NULL,
    guild INTEGER NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    PRIMARY KEY (player, guild)
) WITHOUT ROWID;
