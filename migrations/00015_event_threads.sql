-- +goose Up

-- The threads that have been opened for tournaments' games, numbered within their channel. table_id is NULL while a thread is
-- free, and reused is set from its second game on.
CREATE TABLE event_threads (
    chat_id    INTEGER PRIMARY KEY REFERENCES chats ON DELETE CASCADE,
    parent_id  INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    number     INTEGER NOT NULL,
    table_id   INTEGER REFERENCES tables ON DELETE SET NULL,
    last_match INTEGER NOT NULL,
    reused     INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX event_threads_by_parent ON event_threads (parent_id, number);
CREATE INDEX event_threads_by_table ON event_threads (table_id);
