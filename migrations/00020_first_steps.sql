-- +goose Up

-- How far a person has come on the way from the shortest puzzles to those of their rating.
CREATE TABLE puzzle_levels (
    person_id INTEGER PRIMARY KEY REFERENCES people ON DELETE CASCADE,
    level     INTEGER NOT NULL
) STRICT;

-- The first game that a person finished with a badge, whose board says what that is. The row outlives the game.
CREATE TABLE first_badges (
    person_id INTEGER PRIMARY KEY REFERENCES people ON DELETE CASCADE,
    table_id  INTEGER NOT NULL
) STRICT;
-- Whoever has a badge already has had their first, with no game to say so.
INSERT INTO first_badges (person_id, table_id) SELECT DISTINCT person_id, 0 FROM badges;
