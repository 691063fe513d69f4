-- +goose Up

-- The position that a table's game starts from, as a word of package notation. Its moves are also the game's first actions.
ALTER TABLE tables ADD COLUMN from_position TEXT NOT NULL DEFAULT '';
