package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"strings"

	"golang.org/x/term"

	"xobot/game"
	"xobot/game/record"
	"xobot/render"
)

type renderCommand struct {
	ruleFlag
	Out      string `short:"o" default:"-" placeholder:"FILE" help:"Where to write the PNG (default: standard output)."`
	Game     int    `default:"1" placeholder:"N" help:"Which of the record's games to draw (default: the first)."`
	Numbered bool   `help:"Print the move numbers on the stones."`
	Record   string `arg:"" optional:"" default:"-" help:"A file, moves such as h8i9j10, or - for standard input."`
}

func (c *renderCommand) Run() error {
	signal.Reset() // Ctrl-C must end a read of standard input at once.
	if c.Out == "-" && term.IsTerminal(int(os.Stdout.Fd())) {
		return errors.New("a PNG cannot go to a terminal: add -o board.png")
	}
	if _, absent := os.Stat(c.Record); absent != nil && c.Record != "-" {
		err := c.draw(strings.NewReader(c.Record))
		if err != nil && errors.Is(absent, fs.ErrNotExist) {
			return fmt.Errorf("no file is called %q, and as moves: %w", c.Record, err)
		}
		return err
	}
	return withInput(c.Record, c.draw)
}

func (c *renderCommand) draw(in io.Reader) error {
	games := 0
	var chosen *game.Game
	for judgement := range record.Judge(in, c.winRule()) {
		games++
		if games < c.Game || c.Game < 1 {
			continue
		}
		warn(c.Record, judgement)
		if games != c.Game {
			break
		}
		if judgement.Fault != nil {
			return judgement.Fault
		}
		// A game of one move may be the top of a column, and then the next has a warning.
		if chosen = judgement.Game; len(chosen.Moves()) != 1 {
			break
		}
	}
	if chosen == nil {
		return fmt.Errorf("there is no game %d: the record has %d", c.Game, games)
	}
	png := c.board(chosen).PNG()
	if c.Out != "-" {
		return os.WriteFile(c.Out, png, 0o666)
	}
	_, err := os.Stdout.Write(png)
	return err
}

func (c *renderCommand) board(g *game.Game) render.Board {
	board := render.Board{Stones: g.Board(), Moves: g.Moves(), Offers: g.Offers(), Numbered: c.Numbered}
	if outcome := g.Outcome(); outcome.Reason == game.ByFive {
		board.Winning = outcome.Lines[0]
	} else {
		board.FoulLines = outcome.Lines
	}
	return board
}
