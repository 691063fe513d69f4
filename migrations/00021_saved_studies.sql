-- +goose Up

-- A tree of variations that a person has saved. Whoever has its token can read it, and a study without one is its owner's alone.
-- The tree comes last, so that a list of studies need not read past it.
CREATE TABLE saved_studies (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    owner_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    token    TEXT UNIQUE,
    title    TEXT NOT NULL,
    moves    INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    saved_at INTEGER NOT NULL,
    sgf      TEXT NOT NULL
) STRICT;
CREATE INDEX saved_studies_by_owner ON saved_studies (owner_id, saved_at);

-- The variations and comments of a game that /show has drawn, for its button that keeps it as a study.
CREATE TABLE exhibit_trees (
    exhibit_id INTEGER PRIMARY KEY REFERENCES exhibits ON DELETE CASCADE,
    sgf        TEXT NOT NULL
) STRICT;

-- Dropping someone's oldest trees, or forgetting them, reads nobody else's records.
CREATE INDEX exhibits_by_owner ON exhibits (owner_id);
CREATE INDEX exhibits_by_host ON exhibits (host_id) WHERE host_id NOTNULL;
CREATE INDEX exhibits_by_guest ON exhibits (guest_id) WHERE guest_id NOTNULL;
