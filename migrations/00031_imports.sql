-- +goose Up

-- elo_assigned is set once a moderator or an imported list has given the rating, which then ranks without any game.
-- name_is_new is set from a person's arrival or change of name until that name has been looked for in listed_names.
ALTER TABLE members ADD COLUMN elo_assigned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN name_is_new INTEGER NOT NULL DEFAULT 1;
UPDATE members SET name_is_new = 0 WHERE seen_at NOTNULL;
DROP INDEX members_by_elo;
CREATE INDEX members_by_elo ON members (room_id, elo DESC, rated_games DESC) WHERE rated_games + elo_assigned > 0;
CREATE INDEX members_with_new_name ON members (person_id) WHERE name_is_new;

-- imported is the list's figure, in a row that an import wrote.
ALTER TABLE ledger ADD COLUMN imported INTEGER;
CREATE INDEX ledger_imports ON ledger (room_id, person_id, id) WHERE imported NOTNULL;
