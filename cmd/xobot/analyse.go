package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"xobot/game"
	"xobot/game/engine/analysis"
	"xobot/game/engine/solve"
)

type analyseCommand struct {
	ruleFlag
	Time  time.Duration `default:"500ms" help:"The longest search for each position (default: ${default})."`
	Lines int           `default:"3" help:"How many moves to give for each position, up to 8 (default: ${default})."`
	JSON  bool          `help:"Print one line of JSON for each position."`
}

func (c *analyseCommand) Validate() error {
	if c.Lines < 1 || c.Lines > analysis.MostLines {
		return fmt.Errorf("--lines must be from 1 to %d, and is %d", analysis.MostLines, c.Lines)
	}
	return checkSearchTime(c.Time)
}

func (c *analyseCommand) Run() error {
	analyser := new(analysis.Analyser)
	return answerPositions(c.winRule(), c.JSON, func(g *game.Game, fault error) (positionAnswer, error) {
		if fault != nil {
			return bestMoves{fault: fault}, fault
		}
		b := bestMoves{position: solve.Of(g)}
		b.result, b.fault = analyser.Analyse(context.Background(), analysis.Job{Position: b.position, Lines: c.Lines, Time: c.Time})
		return b, b.fault
	})
}

// bestMoves is the analysis of one position.
type bestMoves struct {
	position solve.Position
	result   analysis.Result
	fault    error
}

func (b bestMoves) writeJSON(out io.Writer) error {
	type line struct {
		Move      string  `json:"move"`
		WinChance float64 `json:"win_chance"`
		Line      string  `json:"line"`
		Proved    bool    `json:"proved"`
	}
	fields := struct {
		Lines []line `json:"lines"`
		Error string `json:"error,omitempty"`
	}{Lines: []line{}}
	for _, l := range b.result.Lines {
		rounded := math.Round(1000*l.WinChance) / 1000
		fields.Lines = append(fields.Lines, line{l.Moves[0].String(), rounded, joined(l.Moves, ""), l.Proved})
	}
	if b.fault != nil {
		fields.Error = b.fault.Error()
	}
	return jsonLines(out).Encode(fields)
}

func (b bestMoves) String() string {
	rule, mover := b.position.Rule, b.position.Attacker
	switch {
	case b.fault != nil:
		return "error: " + b.fault.Error()
	case len(b.result.Lines) == 0:
		return fmt.Sprintf("%s: %s has no legal point", rule, mover)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s to move, depth %d", rule, mover, b.result.Depth)
	for _, line := range b.result.Lines {
		verdict := fmt.Sprintf("%.0f%%", 100*line.WinChance)
		if line.Proved && line.WinChance == 1 {
			verdict = "proved win"
		} else if line.Proved {
			verdict = "proved loss"
		}
		fmt.Fprintf(&text, "\n  %-3s  %-11s  %s", line.Moves[0], verdict, joined(line.Moves, " "))
	}
	return text.String()
}
