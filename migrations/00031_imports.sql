-- +goose Up

-- elo_assigned is set once a moderator or an imported list has given the rating, which then ranks without any game.
-- name_is_new is set from a person's arrival or change of name until that name has been looked for in listed_names.
ALTER TABLE members ADD COLUMN elo_assigned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN name_is_new INTEGER NOT NULL DEFAULT 1;
UPDATE members SET name_is_new = 0 WHERE seen_at NOTNULL;
DROP INDEX members_by_elo;
CREATE INDEX members_by_elo ON members (room_id, elo DESC, rated_games DESC, person_id, elo_assigned)
    WHERE rated_games + elo_assigned > 0;
CREATE INDEX members_with_new_name ON members (person_id) WHERE name_is_new;

-- imported is the list's figure, in a row that an import wrote.
ALTER TABLE ledger ADD COLUMN imported INTEGER;
CREATE INDEX ledger_imports ON ledger (room_id, person_id, id) WHERE imported NOTNULL;

-- A rating list that has been previewed, or is confirmed and being applied.
CREATE TABLE imports (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    room_id   INTEGER NOT NULL REFERENCES rooms,
    confirmed INTEGER NOT NULL DEFAULT 0
) STRICT;

-- What an import has yet to do, some hundreds of entries to a row. Each is a line: person, Elo and name, with tabs between.
CREATE TABLE import_parts (
    id        INTEGER PRIMARY KEY,
    import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    entries   TEXT NOT NULL
) STRICT;
CREATE INDEX import_parts_by_import ON import_parts (import_id);

-- The names of a room's imported lists. key is the name without case. person_id is whose it is, or null while it waits.
CREATE TABLE listed_names (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    room_id   INTEGER NOT NULL REFERENCES rooms,
    key       TEXT NOT NULL,
    name      TEXT NOT NULL,
    elo       INTEGER NOT NULL,
    person_id INTEGER REFERENCES people,
    UNIQUE (room_id, key)
) STRICT;
CREATE INDEX listed_names_by_person ON listed_names (person_id, room_id);

-- Someone who has come under a name that waits. A rejected one stays, so that nobody is asked twice.
CREATE TABLE arrivals (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    listed_id INTEGER NOT NULL REFERENCES listed_names ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people,
    rejected  INTEGER NOT NULL DEFAULT 0,
    UNIQUE (listed_id, person_id)
) STRICT;
CREATE INDEX arrivals_by_person ON arrivals (person_id);

-- The content of a letter's file, which as JSON would cost the writer several times as much.
ALTER TABLE outbox ADD COLUMN file BLOB;
