-- Contests that are already stored, even those still queued, keep their rules: no cap.
UPDATE contests SET
    terms = json_set(terms, '$.max_wrong', 0),
    choices = json_set(choices, '$.max_wrong', 0);

-- Players' direct-message channels, to be read for what the bot misses.
CREATE TABLE conversations (
    player INTEGER PRIMARY KEY,
    channel INTEGER NOT NULL,
    heard INTEGER NOT NULL DEFAULT 0,    -- every message up to this id has been handled
    missed_from INTEGER,                 -- an absence whose messages are yet to be read
    missed_to INTEGER
);
CREATE INDEX conversations_unread ON conversations (missed_to) WHERE missed_to IS NOT NULL;

-- Grids whose keys a server has been shown, and when that ended ranked play on each puzzle.
CREATE TABLE publications (
    guild INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,
    PRIMARY KEY (guild, fingerprint)
) WITHOUT ROWID;
ALTER TABLE puzzles ADD COLUMN public INTEGER;
ALTER TABLE entries ADD COLUMN decided INTEGER NOT NULL DEFAULT 0;  -- can be later than `at`

CREATE TEMP TABLE posted AS
    SELECT o.guild, e.fingerprint, min(o.tried) AS at FROM posts o
    JOIN puzzles p ON p.contest = o.contest JOIN editions e ON e.id = p.edition
    WHERE o.kind = 'answers' AND o.tried IS NOT NULL GROUP BY o.guild, e.fingerprint;
INSERT INTO publications SELECT guild, fingerprint FROM posted;
-- No earlier than the last stored press or entry, so that every stored result stands.
UPDATE puzzles SET public = max(
        posted.at,
        coalesce((SELECT max(at) + 1 FROM starts WHERE puzzle = puzzles.id), 0),
        coalesce((SELECT max(at) + 1 FROM entries WHERE puzzle = puzzles.id), 0))
    FROM posted, contests c, editions e
    WHERE c.id = puzzles.contest AND e.id = puzzles.edition
        AND posted.guild = c.guild AND posted.fingerprint = e.fingerprint;
DROP TABLE posted;

-- What the organiser was last shown of a proposed ruling.
CREATE TABLE previews (
    ruling INTEGER PRIMARY KEY REFERENCES rulings ON DELETE CASCADE,
    shown TEXT NOT NULL
);

-- Set when a backup is opened, until the bot has made up for what the backup does not know.
ALTER TABLE installation ADD COLUMN restored INTEGER NOT NULL DEFAULT 0;

-- Servers that have removed the bot. Their settings wait for its return.
CREATE TABLE absences (guild INTEGER PRIMARY KEY);

-- An edit that is never posted anew, even if the message cannot be reached.
ALTER TABLE posts ADD COLUMN edit_only INTEGER NOT NULL DEFAULT 0;

DROP INDEX posts_owed;
CREATE INDEX posts_owed ON posts (guild, kind, next_try, due) WHERE state = 'owed';

-- Differs whenever the contest's rulings do. Random, as a rollback would repeat a count.
ALTER TABLE contests ADD COLUMN rulings_stamp INTEGER NOT NULL DEFAULT 0;
CREATE TRIGGER ruling_added AFTER INSERT ON rulings WHEN NEW.state != 'proposed' BEGIN
    UPDATE contests SET rulings_stamp = random() WHERE id = NEW.contest;
END;
CREATE TRIGGER ruling_changed AFTER UPDATE ON rulings WHEN NEW.state != 'proposed' BEGIN
    UPDATE contests SET rulings_stamp = random() WHERE id = NEW.contest;
END;
CREATE TRIGGER ruling_deleted AFTER DELETE ON rulings WHEN OLD.state != 'proposed' BEGIN
    UPDATE contests SET rulings_stamp = random() WHERE id = OLD.contest;
END;

-- Free text is now read more strictly. Entries that are already stored keep their verdicts.
UPDATE editions SET sheet = json_set(sheet, '$.loose_until', last.at)
    FROM (SELECT puzzle, max(at) AS at FROM entries GROUP BY puzzle) AS last
    WHERE last.puzzle = editions.puzzle AND json_extract(sheet, '$.key.shape.style') = 'free';

-- When the bot came back and asked, if it had missed the message; otherwise 0.
ALTER TABLE held_answers ADD COLUMN asked_late INTEGER NOT NULL DEFAULT 0;

CREATE INDEX editions_by_grid ON editions (fingerprint, puzzle);

-- What a deletion of a player's data leaves of their wrong entries. `mask` is as in `exposures`.
CREATE TABLE erased_guesses (
    puzzle INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    mask BLOB NOT NULL,
    wrong INTEGER NOT NULL,
    at INTEGER NOT NULL,                 -- of the last
    PRIMARY KEY (puzzle, mask)
) WITHOUT ROWID;
