-- +goose Up

-- Who is signed in to the live board, and from which chat. A row begins as a personal link, which can be used once, and then
-- gets another token and a longer life. Only a token's SHA-256 is kept. first_table is the table that a link opens, or 0.
CREATE TABLE sign_ins (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    hash        BLOB    NOT NULL UNIQUE,
    is_link     INTEGER NOT NULL,
    person_id   INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    chat_id     INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    first_table INTEGER NOT NULL,
    expires     INTEGER NOT NULL
) STRICT;
CREATE INDEX sign_ins_by_person ON sign_ins (person_id, is_link);
CREATE INDEX sign_ins_by_chat ON sign_ins (chat_id);
CREATE INDEX sign_ins_by_expiry ON sign_ins (expires);
