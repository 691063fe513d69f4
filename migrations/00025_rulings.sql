-- +goose Up

-- A proposal's ruling names its kind, winner is the person whom it is about, and terms is the JSON of whatever else it needs.
ALTER TABLE proposals ADD COLUMN terms TEXT NOT NULL DEFAULT 'null';
-- by_button_only is set once its moderator has had a later command refused.
ALTER TABLE proposals ADD COLUMN by_button_only INTEGER NOT NULL DEFAULT 0;

-- other_id is a second person, event_id a tournament, and amount a figure as it is shown. Each is 0 or empty where it has no use.
ALTER TABLE mod_log ADD COLUMN other_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE mod_log ADD COLUMN event_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE mod_log ADD COLUMN round INTEGER NOT NULL DEFAULT 0;
ALTER TABLE mod_log ADD COLUMN amount TEXT NOT NULL DEFAULT '';
