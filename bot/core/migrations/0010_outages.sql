-- When an outage's grace ends. Those already stored have none, so no stored result changes.
ALTER TABLE outages ADD COLUMN until INTEGER NOT NULL DEFAULT 0;
CREATE INDEX outages_by_grace ON outages (until);

-- A notice opens a conversation, whose channel is 0 until then.
INSERT OR IGNORE INTO conversations (player, channel)
    SELECT player, channel FROM posts WHERE kind = 'notice' AND channel IS NOT NULL;
CREATE TRIGGER notice_tried AFTER UPDATE OF channel ON posts WHEN NEW.kind = 'notice' BEGIN
    INSERT INTO conversations (player, channel) VALUES (NEW.player, NEW.channel)
        ON CONFLICT DO UPDATE SET channel = excluded.channel;
END;
