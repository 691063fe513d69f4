package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"time"

	"xobot/game"
	"xobot/game/engine/solve"
	"xobot/game/record"
)

type solveCommand struct {
	ruleFlag
	Time time.Duration `default:"2s" help:"The longest search for each position (default: ${default})."`
	JSON bool          `help:"Print one line of JSON for each position."`
}

func (c *solveCommand) Validate() error {
	if c.Time <= 0 {
		return fmt.Errorf("--time must be more than 0, such as 2s, and is %v", c.Time)
	}
	return nil
}

func (c *solveCommand) Run() error {
	signal.Reset() // Ctrl-C must end a read of standard input at once.
	solver, positions, faults := solve.New(), 0, 0
	for judgement := range record.Judge(os.Stdin, c.winRule()) {
		positions++
		answer := c.solve(solver, judgement)
		if answer.fault != nil {
			faults++
		}
		var err error
		if c.JSON {
			err = answer.writeJSON(os.Stdout)
		} else {
			_, err = fmt.Printf("position %d: %s\n", positions, answer)
		}
		if err != nil {
			return err
		}
	}
	if faults > 0 {
		return fmt.Errorf("standard input: a fault in %d of %d positions", faults, positions)
	}
	return nil
}

// solution is the answer for one position.
type solution struct {
	position solve.Position
	win      solve.Win
	found    bool
	timedOut bool
	fault    error
}

func (c *solveCommand) solve(solver *solve.Solver, j record.Judgement) solution {
	if j.Fault != nil {
		return solution{fault: j.Fault}
	}
	if j.Game.Over() {
		return solution{fault: fmt.Errorf("the game is already over: %s", j)}
	}
	ctx, cancel := context.WithTimeout(context.Background(), c.Time)
	defer cancel()
	s := solution{position: solve.Of(j.Game)}
	s.win, s.found = solver.Solve(ctx, s.position, solve.Limits{})
	s.timedOut = ctx.Err() != nil
	return s
}

func (s solution) writeJSON(out io.Writer) error {
	fields := struct {
		Win   bool       `json:"win"`
		Kind  solve.Kind `json:"kind,omitempty"`
		Line  string     `json:"line,omitempty"`
		Error string     `json:"error,omitempty"`
	}{Win: s.found, Kind: s.win.Kind, Line: joined(s.win.Line, "")}
	if s.fault != nil {
		fields.Error = s.fault.Error()
	}
	lines := json.NewEncoder(out)
	lines.SetEscapeHTML(false)
	return lines.Encode(fields)
}

func (s solution) String() string {
	rule, attacker := s.position.Rule, s.position.Attacker
	switch {
	case s.fault != nil:
		return "error: " + s.fault.Error()
	case !s.found && s.timedOut:
		return fmt.Sprintf("%s: time ran out before a forced win was found for %s; a longer --time may find one", rule, attacker)
	case !s.found:
		return fmt.Sprintf("%s: found no forced win by threes and fours for %s", rule, attacker)
	}
	text := fmt.Sprintf("%s: %s wins in %d (%s): %s", rule, attacker, s.win.Moves, s.win.Kind, joined(s.win.Line, " "))
	if s.win.ByFoul {
		text += ", a foul"
	}
	return text
}

func joined(points []game.Point, separator string) string {
	names := make([]string, len(points))
	for i, point := range points {
		names[i] = point.String()
	}
	return strings.Join(names, separator)
}
