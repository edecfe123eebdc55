-- The post in whose message this one was last tried, if not in one of its own.
ALTER TABLE posts ADD COLUMN carrier INTEGER REFERENCES posts ON DELETE SET NULL;
CREATE INDEX posts_carried ON posts (carrier) WHERE carrier IS NOT NULL;
