-- Answers that could not be the key when they were sent, as typed. A ruling may yet make one right.
CREATE TABLE misfits (
    puzzle INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    player INTEGER NOT NULL,
    event INTEGER NOT NULL,
    at INTEGER NOT NULL,
    text TEXT NOT NULL,
    decided INTEGER NOT NULL,
    PRIMARY KEY (puzzle, player, event)
) WITHOUT ROWID;
