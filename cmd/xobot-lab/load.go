package main

import (
	"context"
	"os"
	"time"

	"xobot/adapters/lab"
)

type loadCommand struct {
	Games    int           `default:"5000" help:"How many games to keep going."`
	Rate     int           `default:"200" help:"Moves a second, in all of them."`
	Duration time.Duration `default:"10m" help:"How long to play them."`
	Fewer    int           `default:"500" help:"Play this many games first, to compare with. 0 leaves that out."`
	Xobot    int           `default:"50" help:"Add this many people playing Xobot at power 1000 afterwards. 0 leaves that out."`
	Compare  time.Duration `default:"30s" help:"How long each of those two phases lasts."`
	Hostile  bool          `help:"Play the main phase again, while one person sends the worst messages and one group's calls hang."`
	Flood    int           `default:"50" help:"That person's messages a second on each platform. 0 is as many as the bot takes."`
	Live     int           `placeholder:"RATE" help:"Play the main phase again on the live board, at so many moves a second."`
	Tapped   int           `default:"25" help:"The percentage of moves made with the picker, and not typed."`
	Profile  string        `placeholder:"FOLDER" help:"Write the bot's CPU profile of each phase there."`
	Seed     uint64        `default:"1" help:"The seed of the games and of the moves' times."`
}

func (l *loadCommand) Run(ctx context.Context) error { return lab.Run(ctx, lab.Config(*l), os.Stdout) }
