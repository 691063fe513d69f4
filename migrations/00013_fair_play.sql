-- +goose Up

-- The keys of six parts of a live rated game's position, by which a slightly changed copy finds it. A key of 0 is none.
CREATE TABLE halves (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    key      INTEGER NOT NULL,
    PRIMARY KEY (table_id, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX halves_by_key ON halves (key) WHERE key != 0;

-- The hint that the board shows until the next play, as JSON.
ALTER TABLE tables ADD COLUMN hint TEXT NOT NULL DEFAULT '';

-- Who gave a record, which older rows do not say, and who played it, if it is one of the bot's games.
ALTER TABLE exhibits ADD COLUMN owner_id INTEGER REFERENCES people;
ALTER TABLE exhibits ADD COLUMN host_id INTEGER REFERENCES people;
ALTER TABLE exhibits ADD COLUMN guest_id INTEGER REFERENCES people;
