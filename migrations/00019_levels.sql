-- +goose Up

-- Set if Xobot's power was named for this game, so that a rematch keeps it.
ALTER TABLE tables ADD COLUMN power_chosen INTEGER NOT NULL DEFAULT 0;
