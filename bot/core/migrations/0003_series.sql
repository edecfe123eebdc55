-- A server's main series has no row here: its settings are the server's.
CREATE TABLE series (
    guild INTEGER NOT NULL,
    name TEXT NOT NULL,
    choices TEXT NOT NULL,               -- the settings in which it differs from the main series
    PRIMARY KEY (guild, name)
) WITHOUT ROWID;

-- `place` and `season` count within a series.
ALTER TABLE contests ADD COLUMN series TEXT NOT NULL DEFAULT 'main';
CREATE INDEX contests_by_series ON contests (guild, series, closes);
