// Package lab measures the bot under load. It is for developers, and promises nothing.
package lab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"time"
)

// Config describes a run of phases on one bot: Fewer games, then Games, then Games while it is Hostile, then Games beside the
// people who play Xobot, or else Games on the Live board.
type Config struct {
	Games int
	// Rate is the moves a second in all the games between people.
	Rate     int
	Duration time.Duration
	// Fewer and Xobot each leave their phase out if 0. Those two phases last for Compare.
	Fewer   int
	Xobot   int
	Compare time.Duration
	// Hostile plays the main phase again, while one person floods the bot and one group's calls hang.
	Hostile bool
	// Flood is that person's messages a second on each platform, or 0 for as many as the bot takes.
	Flood int
	// Live, unless 0, plays the main phase again on the live board, at so many moves a second.
	Live int
	// Tapped is the percentage of moves that are made with the picker. The others are typed.
	Tapped int
	// Profile, if set, is a folder that gets the bot's CPU profile of each phase.
	Profile string
	Seed    uint64
}

func (c Config) check() error {
	switch {
	case c.Games < 1 || c.Rate < 1 || c.Duration <= 0:
		return errors.New("games, rate and duration must be above 0")
	case c.Fewer < 0 || c.Fewer >= c.Games:
		return fmt.Errorf("fewer must be below the %d games, or 0 to leave that phase out", c.Games)
	case c.Xobot < 0:
		return errors.New("xobot must be a number of people, or 0 to leave that phase out")
	case c.Compare <= 0 && c.Fewer+c.Xobot > 0:
		return errors.New("compare must be above 0")
	case c.Flood < 0:
		return errors.New("flood must be a number of messages a second, or 0 for no limit")
	case c.Live < 0 || c.Live > 0 && (c.Hostile || c.Xobot > 0):
		return errors.New("live must be a number of moves a second, or 0 to leave that phase out, and takes xobot 0 and no hostile")
	case c.Tapped < 0 || c.Tapped > 100:
		return errors.New("tapped must be a percentage")
	default:
		return nil
	}
}

// Run plays the load and reports on it. It fails if a move goes without its board.
//
// The bot gets a process of its own: Run starts this program again with the same arguments, and that copy's
// call of Run is the bot.
func Run(ctx context.Context, config Config, report io.Writer) (err error) {
	if setup := os.Getenv(botVariable); setup != "" {
		return runBot(ctx, setup)
	}
	if err := config.check(); err != nil {
		return err
	}
	// This process shares the cores with the bot, so its own collections would show as the bot's latency.
	defer debug.SetGCPercent(debug.SetGCPercent(1000))
	club, err := openClub(ctx, config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, club.close()) }()

	results := map[phaseName]result{}
	for _, s := range phases(config) {
		began := time.Now()
		if err := club.seat(s.games, s.xobot); err != nil {
			return err
		}
		if config.Hostile && s.name == allGames {
			if err := club.seatBullets(); err != nil {
				return err
			}
		}
		if s.name == onPages {
			if err := club.openPages(); err != nil {
				return err
			}
		}
		fmt.Fprintf(report, "%s, for %s (seated in %s)\n", s, s.duration, time.Since(began).Round(time.Second))
		r, err := club.measure(s, config)
		if err != nil {
			return err
		}
		r.print(report)
		results[s.name] = r
	}
	printRatios(report, results)
	if !config.Hostile {
		return nil
	}
	lost, err := lostOnTime(ctx, club.bot.database())
	if err == nil {
		printHostility(report, results, lost)
	}
	return err
}
