-- +goose Up

-- A book counts the openings of some games of one rule: a room's or, with person_id, one player's in that room. A hidden book has
-- that player's hidden games. Books that a merge has made alike are added up when they are read. One without a room is being erased.
CREATE TABLE explorer_books (
    id        INTEGER PRIMARY KEY,
    room_id   INTEGER REFERENCES rooms,
    person_id INTEGER REFERENCES people,
    rule      TEXT NOT NULL,
    hidden    INTEGER NOT NULL
) STRICT;
CREATE INDEX explorer_books_by_room ON explorer_books (room_id, person_id, rule);
CREATE INDEX explorer_books_by_person ON explorer_books (person_id, rule) WHERE person_id NOTNULL;

-- What a book has counted of a game, so that it can be taken out again, also once its table is gone. won_by is a colour.
CREATE TABLE explorer_entries (
    table_id INTEGER NOT NULL,
    book_id  INTEGER NOT NULL REFERENCES explorer_books,
    line     BLOB NOT NULL,
    won_by   INTEGER NOT NULL,
    PRIMARY KEY (table_id, book_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX explorer_entries_by_line ON explorer_entries (book_id, line);

-- All that a book knows of a position is one row. Package explorer describes the two encodings.
CREATE TABLE explorer_positions (
    book_id  INTEGER NOT NULL REFERENCES explorer_books,
    position BLOB NOT NULL,
    tally    BLOB NOT NULL,
    PRIMARY KEY (book_id, position)
) STRICT, WITHOUT ROWID;

-- The games that have yet to be counted, or counted anew.
CREATE TABLE explorer_queue (table_id INTEGER PRIMARY KEY) STRICT;
INSERT INTO explorer_queue SELECT id FROM tables WHERE recorded;
