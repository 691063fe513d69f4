-- +goose Up

-- adjustment is the half points that moderators have added or taken away.
ALTER TABLE entrants ADD COLUMN adjustment INTEGER NOT NULL DEFAULT 0;

-- first_game is 0 until a match is replayed, and then the lowest table number that counts for it.
ALTER TABLE matches ADD COLUMN first_game INTEGER NOT NULL DEFAULT 0;
CREATE INDEX matches_by_first ON matches (tournament_id, first);
CREATE INDEX matches_by_second ON matches (tournament_id, second);

-- What moderators have ruled about a round that is not paired yet. The players are entrants, who have no seeds before the start.
CREATE TABLE advance_rulings (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    round         INTEGER NOT NULL,
    kind          TEXT NOT NULL,
    first_id      INTEGER NOT NULL REFERENCES entrants ON DELETE CASCADE,
    second_id     INTEGER REFERENCES entrants ON DELETE CASCADE,
    bye           TEXT NOT NULL,
    walkover      INTEGER NOT NULL
) STRICT;
CREATE INDEX advance_rulings_by_round ON advance_rulings (tournament_id, round);
CREATE INDEX advance_rulings_by_first ON advance_rulings (first_id);
CREATE INDEX advance_rulings_by_second ON advance_rulings (second_id);
