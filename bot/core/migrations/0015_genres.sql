-- A server's own genres, kept for later contests. A puzzle holds its own copy of its definition.
CREATE TABLE genres (
    guild INTEGER NOT NULL,
    name TEXT NOT NULL,
    genre TEXT NOT NULL,
    PRIMARY KEY (guild, name)
) WITHOUT ROWID;
