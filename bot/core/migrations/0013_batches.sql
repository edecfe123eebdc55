-- Work on a whole field goes a batch of players at a time. These say how far it has come.

-- Results that are yet to follow a ruling in force.
CREATE TABLE rejudgings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    contest INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    puzzle INTEGER REFERENCES puzzles ON DELETE CASCADE,
    ruling INTEGER,                      -- NULL if nobody is to be told
    word TEXT NOT NULL,                  -- for all who have started the puzzle
    since INTEGER NOT NULL,              -- whoever had solved by then is untouched
    after INTEGER NOT NULL DEFAULT 0     -- the last player done
);

-- The one contest that is being folded into the history, and its field.
CREATE TABLE settlements (
    contest INTEGER PRIMARY KEY REFERENCES contests ON DELETE CASCADE,
    after INTEGER DEFAULT 0,             -- the last player gathered; NULL once all are
    placed INTEGER NOT NULL DEFAULT 0,
    rated INTEGER NOT NULL DEFAULT 0     -- heats
);
CREATE TABLE finishers (
    player INTEGER PRIMARY KEY,
    contest INTEGER NOT NULL REFERENCES settlements ON DELETE CASCADE,
    points INTEGER NOT NULL,
    ms INTEGER NOT NULL,
    solves INTEGER NOT NULL,
    place INTEGER                        -- from 0, with no ties
);
CREATE INDEX finishers_by_merit ON finishers (place, points DESC, solves = 0, ms);
