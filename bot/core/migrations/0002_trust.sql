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
