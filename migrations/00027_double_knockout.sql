-- +goose Up
-- A pairing's place in a double knockout (pairing.Slot), and 0 in other formats. It cannot be worked out from the results,
-- since those may be corrected after the pairing is published.
ALTER TABLE matches ADD COLUMN slot INTEGER NOT NULL DEFAULT 0;
