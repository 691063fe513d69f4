-- +goose Up

-- seed is given at the start of an event of team matches, and stays 0 for a team that nobody had joined by then.
CREATE TABLE teams (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    name          TEXT NOT NULL,
    seed          INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX teams_by_tournament ON teams (tournament_id);

-- team_place is a player's place in the board order that a moderator has set. Those with 0 come after the others.
ALTER TABLE entrants ADD COLUMN team_id INTEGER REFERENCES teams ON DELETE SET NULL;
ALTER TABLE entrants ADD COLUMN team_place INTEGER NOT NULL DEFAULT 0;
CREATE INDEX entrants_by_team ON entrants (team_id, tournament_id) WHERE team_id NOTNULL;

-- A pairing of two teams' seeds, or a round that first sits out. Its boards are its players' matches of that round, which
-- have the board's number as their slot. Its result is never stored.
CREATE TABLE team_matches (
    id            INTEGER PRIMARY KEY,
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    round         INTEGER NOT NULL,
    first         INTEGER NOT NULL,
    second        INTEGER NOT NULL,
    kind          TEXT NOT NULL
) STRICT;
CREATE INDEX team_matches_by_tournament ON team_matches (tournament_id, round);
