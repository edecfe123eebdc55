-- Every grid that was ever stored or proved. Turned and mirrored copies share a `likeness`.
CREATE TABLE likenesses (
    fingerprint TEXT PRIMARY KEY,
    likeness TEXT NOT NULL,
    view TEXT                            -- its clues by place; NULL if they have not been read
) WITHOUT ROWID;
CREATE INDEX likenesses_alike ON likenesses (likeness);
INSERT INTO likenesses SELECT DISTINCT fingerprint, fingerprint, NULL FROM editions;

-- Each grid is its own twin too.
CREATE VIEW twin_grids AS SELECT one.fingerprint AS grid, other.fingerprint AS twin
    FROM likenesses one JOIN likenesses other USING (likeness);

-- When players may have started or answered without this database knowing: see `recovery.py`.
CREATE TABLE losses (
    began INTEGER NOT NULL,
    ended INTEGER PRIMARY KEY
);
