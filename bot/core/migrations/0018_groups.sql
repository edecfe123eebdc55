-- Drawn once a season. Whoever has no row is in the last division.
CREATE TABLE divisions (
    guild INTEGER NOT NULL,
    series TEXT NOT NULL,
    season INTEGER NOT NULL,
    player INTEGER NOT NULL,
    division INTEGER NOT NULL,           -- from 1
    out_of INTEGER NOT NULL,
    PRIMARY KEY (guild, series, season, player)
) WITHOUT ROWID;
CREATE INDEX divisions_by_player ON divisions (player);

CREATE TABLE team_members (
    contest INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    player INTEGER NOT NULL,
    role INTEGER NOT NULL,
    PRIMARY KEY (contest, player)
) WITHOUT ROWID;
CREATE INDEX team_members_by_player ON team_members (player);
