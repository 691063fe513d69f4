-- +goose Up

CREATE TABLE lessons_passed (
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    lesson    TEXT NOT NULL,
    PRIMARY KEY (person_id, lesson)
) STRICT, WITHOUT ROWID;

-- A person's latest lesson in a chat. played is the right moves with their answers, and line is what the board shows after
-- them: a wrong move with its refutation, or the last move. hint is a point or empty.
CREATE TABLE lesson_attempts (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    chat_id   INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    lesson    TEXT NOT NULL,
    state     TEXT NOT NULL,
    played    TEXT NOT NULL,
    line      TEXT NOT NULL,
    hint      TEXT NOT NULL,
    listing   INTEGER NOT NULL,
    set_aside INTEGER NOT NULL,
    pick      TEXT NOT NULL,
    stamp     INTEGER NOT NULL,
    at        INTEGER NOT NULL,
    UNIQUE (person_id, chat_id)
) STRICT;
CREATE INDEX lesson_attempts_by_chat ON lesson_attempts (chat_id);
