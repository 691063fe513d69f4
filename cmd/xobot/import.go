package main

import (
	"context"
	"fmt"
	"os"

	"xobot/bot"
)

type importCommand struct {
	Ratings importRatingsCommand `cmd:"" help:"Preview a club's rating list, and with --yes import it. The bot must be stopped."`
}

type importRatingsCommand struct {
	File string `arg:"" help:"A CSV file with columns for name or id, and rating; or - for standard input."`
	Room string `placeholder:"R" help:"The room's id or name. Not needed where there is one besides the public lobby."`
	Yes  bool   `help:"Import the list. Without this, nothing is written."`
}

func (c *importRatingsCommand) Run(ctx context.Context, db database) (err error) {
	file := os.Stdin
	if c.File != "-" {
		if file, err = os.Open(c.File); err != nil {
			return fmt.Errorf("cannot read the list: %w", err)
		}
		defer file.Close()
	}
	return bot.ImportRatings(ctx, string(db), bot.RatingImport{List: file, Room: c.Room, Apply: c.Yes}, os.Stdout)
}
