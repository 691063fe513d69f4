-- +goose Up

-- slug is the random part of the pages' address. It is kept while they are off, so that links work again afterwards.
CREATE TABLE club_pages (
    room_id INTEGER PRIMARY KEY REFERENCES rooms,
    slug    TEXT NOT NULL UNIQUE,
    public  INTEGER NOT NULL
) STRICT;

CREATE INDEX tables_for_club_pages ON tables (room_id, id)
    WHERE state = 'over' AND (recorded OR match_id != 0) AND NOT hidden AND NOT locked AND NOT by_link;
