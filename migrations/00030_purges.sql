-- +goose Up

-- over_limits is the set of limits that keep a result out of the monthly rankings, which package ladder describes. Only a result
-- with month_limits is held to those of a month, so what was recorded before them stays as it was counted. newcomer is set if the
-- opponent had few rated games then.
ALTER TABLE results ADD COLUMN over_limits INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN month_limits INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN newcomer INTEGER NOT NULL DEFAULT 0;
UPDATE results SET over_limits = iif(person_id = opponent_id, 8, 1) WHERE rated AND NOT counted;
UPDATE results SET newcomer = 1 WHERE month = (SELECT max(month) FROM months WHERE room_id = results.room_id)
    AND xobot_game = 0 AND opponent_id IN (SELECT person_id FROM members WHERE room_id = results.room_id)
    AND 5 > (SELECT count(*) FROM (SELECT 1 FROM results AS earlier WHERE room_id = results.room_id
        AND person_id = results.opponent_id AND month <= results.month AND id < results.id AND table_id != results.table_id
        AND rated AND NOT void LIMIT 5));

-- The limits go by who the players were when they played. When a merge or /forget rewrites person_id or opponent_id, the rows get
-- a group, which is the id of one of them, and so they stay apart from those that they have joined.
ALTER TABLE results ADD COLUMN person_group INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN opponent_group INTEGER NOT NULL DEFAULT 0;

-- gain, void and counted are as purges leave them. withheld is the gain that those have taken away, purged is set if only they make
-- the game void, and cheated if they are about this side's player.
ALTER TABLE results ADD COLUMN withheld INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN purged INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN cheated INTEGER NOT NULL DEFAULT 0;

CREATE INDEX results_of_pair_in_month ON results (room_id, person_id, opponent_id, month)
    WHERE rated AND NOT tournament AND (purged OR NOT void);
CREATE INDEX results_won_over_newcomers ON results (room_id, person_id, month)
    WHERE newcomer AND score = 2 AND NOT tournament AND (purged OR NOT void);
CREATE INDEX results_counted ON results (room_id, person_id, month) WHERE counted AND NOT void;

-- A purge of a person's games from since, if that is set, to until, and up to the result last_result. Its games are listed as far
-- as the result (listed_month, listed_result). month is when it was made. elo_month and xobot_month are the first in which it has
-- changed the person's rating, and voided a game of theirs with Xobot.
CREATE TABLE purges (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    room_id       INTEGER NOT NULL REFERENCES rooms,
    person_id     INTEGER NOT NULL REFERENCES people,
    chat_id       INTEGER REFERENCES chats ON DELETE SET NULL,
    since         INTEGER,
    until         INTEGER NOT NULL,
    all_games     INTEGER NOT NULL,
    stage         TEXT NOT NULL,
    last_result   INTEGER NOT NULL,
    listed_month  INTEGER NOT NULL,
    listed_result INTEGER NOT NULL DEFAULT 0,
    month         INTEGER NOT NULL,
    elo_month     INTEGER,
    xobot_month   INTEGER
) STRICT;
CREATE INDEX purges_by_member ON purges (room_id, person_id);

-- side is the purged person's. The last three columns are what the purge, or then its reversal, did: whether the game became void
-- or ceased to be, and each side's change of Elo.
CREATE TABLE purged_games (
    table_id INTEGER NOT NULL,
    side     INTEGER NOT NULL,
    purge_id INTEGER NOT NULL REFERENCES purges,
    applied  INTEGER NOT NULL DEFAULT 0,
    flipped  INTEGER NOT NULL DEFAULT 0,
    change_0 INTEGER NOT NULL DEFAULT 0,
    change_1 INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (table_id, side, purge_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX purged_games_by_purge ON purged_games (purge_id, applied, table_id);

-- The podiums that a purge or its reversal has changed, until its summary is sent.
CREATE TABLE purged_podiums (
    purge_id INTEGER NOT NULL REFERENCES purges,
    month    INTEGER NOT NULL,
    ranking  TEXT NOT NULL,
    PRIMARY KEY (purge_id, month, ranking)
) STRICT, WITHOUT ROWID;

ALTER TABLE tables ADD COLUMN purged INTEGER NOT NULL DEFAULT 0;

-- An entry that a purge is about. presence is what it was before any purge. applied is set while the purge is in force on it, and
-- settled once the tournament's points have followed.
CREATE TABLE disqualifications (
    purge_id   INTEGER NOT NULL REFERENCES purges,
    entrant_id INTEGER NOT NULL REFERENCES entrants ON DELETE CASCADE,
    presence   TEXT NOT NULL DEFAULT '',
    applied    INTEGER NOT NULL DEFAULT 0,
    settled    INTEGER NOT NULL DEFAULT 1,
    PRIMARY KEY (purge_id, entrant_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX disqualifications_by_entrant ON disqualifications (entrant_id);
