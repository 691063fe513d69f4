-- +goose Up

-- scale is a JSON array of the points for each place. best is how many of a player's results count, or 0 for all.
CREATE TABLE seasons (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    room_id INTEGER NOT NULL REFERENCES rooms,
    name    TEXT NOT NULL,
    scale   TEXT NOT NULL,
    best    INTEGER NOT NULL,
    ended   INTEGER NOT NULL
) STRICT;
CREATE INDEX seasons_by_room ON seasons (room_id, ended);

-- places is a JSON array of the final places by seed, with 0 for the unranked. It only saves working them out, and is good for as
-- long as the tournament's revision is places_revision and it is not corrected.
ALTER TABLE tournaments ADD COLUMN season_id INTEGER REFERENCES seasons ON DELETE SET NULL;
ALTER TABLE tournaments ADD COLUMN places TEXT;
ALTER TABLE tournaments ADD COLUMN places_revision INTEGER;
CREATE INDEX tournaments_by_season ON tournaments (season_id) WHERE season_id NOTNULL;

-- options is as in tournaments.
CREATE TABLE event_defaults (
    room_id INTEGER PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    options TEXT NOT NULL
) STRICT;
