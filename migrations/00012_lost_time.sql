-- +goose Up

-- The one row has all the time, in milliseconds, for which the event loop has stalled.
CREATE TABLE stalls (total INTEGER NOT NULL) STRICT;
INSERT INTO stalls VALUES (0);

-- The communities whose shard is down. That of private chats is ''.
CREATE TABLE shard_outages (
    network   TEXT NOT NULL,
    community TEXT NOT NULL,
    since     INTEGER NOT NULL,
    PRIMARY KEY (network, community)
) STRICT, WITHOUT ROWID;

-- How much of stalls.total the game has been given back, or was not owed.
ALTER TABLE tables ADD COLUMN stalls_seen INTEGER NOT NULL DEFAULT 0;
-- Whether the mover's chat has refused their board in this turn, and how long the game has waited for such boards.
ALTER TABLE tables ADD COLUMN board_refused INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN refusal_credit INTEGER NOT NULL DEFAULT 0;
-- When time was last given back for an outage, so that none is given twice.
ALTER TABLE tables ADD COLUMN outage_credited_to INTEGER;
