// Package overlap finds how well package agreement tells Xobot's games from people's. It promises nothing to other programs.
package overlap

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"xobot/game"
	"xobot/game/engine"
	"xobot/game/engine/agreement"
)

// Config says which games are measured. Equal ones give equal reports, and one with more games begins with the same ones.
type Config struct {
	// From names a file of people's renju games, and Journal the file that keeps Xobot's games and each game's tally.
	From, Journal string
	// Humans and Games are how many of people's and of Xobot's games are measured.
	Humans, Games int
	// Power is Xobot's, and Rival its opponent's. Both are counted in nodes.
	Power, Rival time.Duration
	Seed         uint64
	// Progress gets a line for each of Xobot's games, and for every hundredth human one.
	Progress io.Writer
}

// Sample has a tally for one side of each game.
type Sample struct{ Humans, Xobot []agreement.Tally }

// Measure gives the sample, working out only what the journal lacks.
func Measure(ctx context.Context, c Config) (s Sample, err error) {
	games, err := humanGames(c.From, c.Seed)
	if err != nil {
		return s, err
	}
	starts := openings(games)
	switch {
	case c.Humans < 1 || c.Games < 1 || c.Power <= 0 || c.Rival <= 0:
		return s, errors.New("the numbers of games and the powers must all be more than 0")
	case c.Humans > len(games) || c.Games > len(starts):
		return s, fmt.Errorf("%s has only %d distinct legal games, with %d distinct openings", c.From, len(games), len(starts))
	}
	j, err := openJournal(c.Journal)
	if err != nil {
		return s, err
	}
	defer func() { err = errors.Join(err, j.file.Close()) }()

	meter, e := new(agreement.Meter), engine.New()
	measure := func(g *game.Game, colour game.Colour) (agreement.Tally, error) {
		key := fmt.Sprintf("method %08x for %v: %v", agreement.Method(), colour, g.Moves())
		return recall(j, key, func() (agreement.Tally, error) { return meter.Measure(ctx, g, colour, nil) })
	}
	for i, g := range games[:c.Humans] {
		tally, err := measure(g, colourIn(i))
		if err != nil {
			return s, err
		}
		if s.Humans = append(s.Humans, tally); len(s.Humans)%100 == 0 {
			_, _ = fmt.Fprintf(c.Progress, "%d human games\n", len(s.Humans))
		}
	}
	mark, err := engineMark(ctx, e)
	if err != nil {
		return s, err
	}
	for i, opening := range starts[:c.Games] {
		p := pairing{opening, colourIn(i), c.Power, c.Rival, c.Seed}
		moves, err := recall(j, p.key(mark), func() (string, error) { return p.play(ctx, e) })
		if err != nil {
			return s, err
		}
		g := parse(moves)
		if g == nil {
			return s, fmt.Errorf("%s has an illegal game: %s", c.Journal, moves)
		}
		tally, err := measure(g, p.colour)
		if err != nil {
			return s, err
		}
		s.Xobot = append(s.Xobot, tally)
		_, _ = fmt.Fprintf(c.Progress, "Xobot's game %d: %d of %d\n", i+1, tally.Matches, tally.Choices)
	}
	return s, nil
}

// colourIn gives the side that is measured in a game, which is Black in every other one.
func colourIn(number int) game.Colour { return [...]game.Colour{game.Black, game.White}[number%2] }
