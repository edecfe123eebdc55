-- The way through an edition's or a submission's grid. A row without `steps` is still to be done.
CREATE TABLE walkthroughs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    edition INTEGER UNIQUE REFERENCES editions ON DELETE CASCADE,
    submission INTEGER UNIQUE REFERENCES submissions ON DELETE CASCADE,
    tries INTEGER NOT NULL DEFAULT 0,
    summary TEXT,                        -- for its setter, a sentence a line
    steps BLOB                           -- packed by `authoring`
);
CREATE INDEX walkthroughs_wanted ON walkthroughs (tries, id DESC) WHERE steps IS NULL;

INSERT INTO walkthroughs (edition)
    SELECT id FROM editions WHERE json_extract(sheet, '$.source') != '' ORDER BY id;
INSERT INTO walkthroughs (submission)
    SELECT id FROM submissions WHERE json_extract(sheet, '$.source') != '' AND ended IS NULL;

-- So that a grid is explained however it comes in.
CREATE TRIGGER edition_added AFTER INSERT ON editions
WHEN json_extract(NEW.sheet, '$.source') != '' BEGIN
    INSERT INTO walkthroughs (edition) VALUES (NEW.id);
END;
CREATE TRIGGER submission_added AFTER INSERT ON submissions
WHEN json_extract(NEW.sheet, '$.source') != '' BEGIN
    INSERT INTO walkthroughs (submission) VALUES (NEW.id);
END;
CREATE TRIGGER submission_changed AFTER UPDATE OF sheet, ended ON submissions BEGIN
    DELETE FROM walkthroughs WHERE submission = NEW.id;
    INSERT INTO walkthroughs (submission)
        SELECT NEW.id WHERE json_extract(NEW.sheet, '$.source') != '' AND NEW.ended IS NULL;
END;

-- Who has had a hint or seen a step of the walkthrough.
CREATE TABLE hints (
    player INTEGER NOT NULL,
    puzzle INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    at INTEGER NOT NULL,                 -- of the first
    step INTEGER NOT NULL,               -- where Hint, in Discord, goes on from
    PRIMARY KEY (player, puzzle)
) WITHOUT ROWID;
CREATE INDEX hints_by_puzzle ON hints (puzzle);
