-- +goose Up

-- The exhibits that /analyse has stored, of which a person keeps only so many. A variation leaves the exhibit game after some
-- moves, and may outlive it. For any other line both are 0.
CREATE TABLE analysed_lines (
    exhibit_id INTEGER PRIMARY KEY REFERENCES exhibits ON DELETE CASCADE,
    owner_id   INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    game       INTEGER NOT NULL,
    moves      INTEGER NOT NULL
) STRICT;
CREATE INDEX analysed_lines_by_owner ON analysed_lines (owner_id);

-- A private exhibit was shown to its owner alone, in a chat that others read.
ALTER TABLE exhibits ADD COLUMN private INTEGER NOT NULL DEFAULT 0;
