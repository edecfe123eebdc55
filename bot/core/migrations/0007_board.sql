-- Signs the links to the board. A new value ends every link at the next start.
ALTER TABLE installation ADD COLUMN link_key BLOB;
UPDATE installation SET link_key = randomblob(32);

-- A player's work on the board: a row for each save, with the moves that it added.
CREATE TABLE saves (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    puzzle INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    player INTEGER NOT NULL,
    at INTEGER NOT NULL,
    grid TEXT NOT NULL,                  -- its fingerprint, since a corrected grid starts blank
    total INTEGER NOT NULL,              -- bytes, with the player's earlier saves on this puzzle
    moves TEXT NOT NULL
);
CREATE INDEX saves_by_puzzle ON saves (puzzle, player);
CREATE INDEX saves_by_player ON saves (player);

-- Who lets others watch their solve, should it be the fastest.
CREATE TABLE replay_consents (
    puzzle INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    player INTEGER NOT NULL,
    PRIMARY KEY (puzzle, player)
) WITHOUT ROWID;
