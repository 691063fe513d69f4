-- +goose Up

-- A view shows the subject of a kind, such as table 12, so that a new feature needs no column of its own.
-- The columns that said this before stay, and are null.
ALTER TABLE views ADD COLUMN kind TEXT NOT NULL DEFAULT '';
ALTER TABLE views ADD COLUMN subject INTEGER NOT NULL DEFAULT 0;
UPDATE views SET
    kind = CASE
        WHEN table_id NOTNULL THEN 'table'
        WHEN tournament_id NOTNULL THEN 'tournament'
        WHEN attempt_id NOTNULL THEN 'puzzle.attempt'
        WHEN puzzle_id NOTNULL THEN 'puzzle.daily'
        ELSE 'progress'
    END,
    subject = coalesce(table_id, tournament_id, attempt_id, puzzle_id, (SELECT person_id FROM studies WHERE view_id = views.id), 0),
    table_id = NULL, tournament_id = NULL, attempt_id = NULL, puzzle_id = NULL;
CREATE INDEX views_by_subject ON views (kind, subject, chat_id);

-- A subject has no foreign key, so these take a view away with what it shows.
-- +goose StatementBegin
CREATE TRIGGER views_of_deleted_table AFTER DELETE ON tables BEGIN
    DELETE FROM views WHERE kind = 'table' AND subject = old.id;
END;
-- +goose StatementEnd
-- +goose StatementBegin
CREATE TRIGGER views_of_deleted_attempt AFTER DELETE ON attempts BEGIN
    DELETE FROM views WHERE kind = 'puzzle.attempt' AND subject = old.id;
END;
-- +goose StatementEnd

-- A chat that has several people in it, and belongs to no community.
ALTER TABLE chats ADD COLUMN shared INTEGER NOT NULL DEFAULT 0;

-- /forget looks for the challenges that name a person by their handle.
CREATE INDEX tables_by_guest_handle ON tables (guest_handle) WHERE guest_handle != '';

-- A proposal's reason may name someone who has been forgotten since.
UPDATE proposals SET reason = '' WHERE table_id NOT IN (SELECT id FROM tables)
    OR table_id IN (SELECT table_id FROM players WHERE person_id = 2);
