-- A player's latest go at a puzzle in practice. Each go has a board of its own.
CREATE TABLE attempts (
    player INTEGER NOT NULL,
    puzzle INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    began INTEGER NOT NULL,              -- 0 if no Start began it
    solved INTEGER NOT NULL DEFAULT 0,
    ms INTEGER,                          -- of the solve, if it had a clock
    PRIMARY KEY (player, puzzle)
) WITHOUT ROWID;
