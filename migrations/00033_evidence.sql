-- +goose Up

-- How often the player in one seat of a finished game matched the engine. method is that of package agreement, and a row with
-- another is worked out again.
CREATE TABLE engine_matches (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat     INTEGER NOT NULL,
    method   INTEGER NOT NULL,
    choices  INTEGER NOT NULL,
    matches  INTEGER NOT NULL,
    PRIMARY KEY (table_id, seat)
) STRICT, WITHOUT ROWID;
