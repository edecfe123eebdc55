-- Part of the record: when a player gave up. A replaced grid can be given up again.
CREATE TABLE resignations (
    puzzle INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    player INTEGER NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (puzzle, player, at)
) WITHOUT ROWID;
CREATE INDEX resignations_by_player ON resignations (player);

CREATE TABLE opinions (
    puzzle INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    player INTEGER NOT NULL,
    stars INTEGER,                       -- NULL with a comment alone
    comment TEXT NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (puzzle, player)
) WITHOUT ROWID;
CREATE INDEX opinions_by_player ON opinions (player);
