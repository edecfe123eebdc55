-- Who has asked a server for word of their own results and streaks.
CREATE TABLE subscribers (
    guild INTEGER NOT NULL,
    player INTEGER NOT NULL,
    PRIMARY KEY (guild, player)
) WITHOUT ROWID;
