-- +goose Up

-- by_link is set for a challenge that only the holder of its code can take, and for a game whose players met outside any room.
-- met_in_shared is set for a game that was offered and taken in one shared chat, and for those that follow it.
-- The series columns tell how a match or a run of rematches stood before this game, in half points. series_games is the length
-- of a match, and otherwise 0.
ALTER TABLE tables ADD COLUMN by_link       INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN met_in_shared INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN series_games  INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN series_host   INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN series_guest  INTEGER NOT NULL DEFAULT 0;

-- The code by which a challenge can be taken from anywhere. It is kept as it is, since its host is shown it again and again.
CREATE TABLE challenge_codes (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    code     TEXT    NOT NULL UNIQUE
) STRICT;

-- The challenges that a person has been offered to post in a chat that the bot is not in. One becomes a table at the first press.
-- terms has the options of /play.
CREATE TABLE inline_offers (
    id        INTEGER PRIMARY KEY,
    token     TEXT    NOT NULL UNIQUE,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    terms     TEXT    NOT NULL,
    at        INTEGER NOT NULL
) STRICT;
CREATE INDEX inline_offers_by_person ON inline_offers (person_id);
CREATE INDEX inline_offers_by_age ON inline_offers (at);
