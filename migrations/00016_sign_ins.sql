-- +goose Up

-- Who is signed in to the live board, and from which chat. kind is 'link' for a personal link, which is traded
-- once for a 'browser' sign-in, or 'app'. Only a token's SHA-256 is kept. first_table is the table that a link opens, or 0.
CREATE TABLE sign_ins (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    hash        BLOB    NOT NULL UNIQUE,
    kind        TEXT    NOT NULL,
    person_id   INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    chat_id     INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    first_table INTEGER NOT NULL,
    expires     INTEGER NOT NULL
) STRICT;
CREATE INDEX sign_ins_by_person ON sign_ins (person_id, kind);
CREATE INDEX sign_ins_by_chat ON sign_ins (chat_id);
CREATE INDEX sign_ins_by_expiry ON sign_ins (expires);
