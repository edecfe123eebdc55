ALTER TABLE contests ADD COLUMN intro TEXT NOT NULL DEFAULT '';

-- Who may play one puzzle before it opens.
CREATE TABLE insiders (
    puzzle INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    player INTEGER NOT NULL,
    role TEXT NOT NULL CHECK (role IN ('setter', 'tester')),
    PRIMARY KEY (puzzle, player)
) WITHOUT ROWID;
CREATE INDEX insiders_by_player ON insiders (player);

CREATE TABLE submissions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild INTEGER NOT NULL,
    player INTEGER NOT NULL,
    at INTEGER NOT NULL,
    sheet TEXT NOT NULL,
    picture BLOB NOT NULL,
    solution BLOB,
    example BLOB,
    warnings TEXT NOT NULL,
    puzzle INTEGER REFERENCES puzzles ON DELETE SET NULL,  -- so one that is taken out waits again
    ended TEXT CHECK (ended IN ('declined', 'withdrawn')),
    word TEXT NOT NULL DEFAULT ''                          -- from whoever declined it
);
CREATE INDEX submissions_by_player ON submissions (player, guild);
CREATE INDEX submissions_by_puzzle ON submissions (puzzle, guild);
