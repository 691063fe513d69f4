-- +goose Up

-- revision changes with a tournament's entrants and matches. listed_round is the last whose pairings have been announced.
-- corrected is set while a finished tournament's podium waits to be worked out again.
ALTER TABLE tournaments ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN listed_round INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN corrected INTEGER NOT NULL DEFAULT 0;
UPDATE tournaments SET listed_round = (SELECT coalesce(max(round), 0) FROM matches WHERE tournament_id = tournaments.id);

-- silent is set from a player's pairing until their next command.
ALTER TABLE entrants ADD COLUMN silent INTEGER NOT NULL DEFAULT 0;
CREATE INDEX entrants_silent ON entrants (person_id) WHERE silent;
CREATE INDEX entrants_by_seed ON entrants (tournament_id, seed);
DROP INDEX entrants_by_tournament;

-- look_at is when an unfinished match next needs attention, and NULL while it waits for a game's result.
ALTER TABLE matches ADD COLUMN look_at INTEGER;
UPDATE matches SET look_at = 0 WHERE NOT done;
CREATE INDEX matches_unfinished ON matches (tournament_id, look_at) WHERE NOT done;
