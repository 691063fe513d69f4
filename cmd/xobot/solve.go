package main

import (
	"context"
	"fmt"
	"io"
	"time"

	"xobot/game"
	"xobot/game/engine/solve"
)

type solveCommand struct {
	ruleFlag
	Time time.Duration `default:"2s" help:"The longest search for each position (default: ${default})."`
	JSON bool          `help:"Print one line of JSON for each position."`

	QuietMoves bool `help:"Also look for wins that begin with a quiet move. A position without a win then takes longer."`
}

func (c *solveCommand) Validate() error { return checkSearchTime(c.Time) }

func (c *solveCommand) Run() error {
	solver := solve.New()
	return answerPositions(c.winRule(), c.JSON, func(g *game.Game, fault error) (positionAnswer, error) {
		if fault != nil {
			return solution{fault: fault}, fault
		}
		return c.solve(solver, g), nil
	})
}

// solution is the answer for one position.
type solution struct {
	position solve.Position
	win      solve.Win
	found    bool
	timedOut bool
	// triedQuiet is set if wins that begin with a quiet move were looked for.
	triedQuiet bool
	fault      error
}

func (c *solveCommand) solve(solver *solve.Solver, g *game.Game) solution {
	ctx, cancel := context.WithTimeout(context.Background(), c.Time)
	defer cancel()
	s := solution{position: solve.Of(g), triedQuiet: c.QuietMoves}
	s.win, s.found = solver.Solve(ctx, s.position, solve.Limits{Quiet: c.QuietMoves})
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
	return jsonLines(out).Encode(fields)
}

func (s solution) String() string {
	rule, attacker := s.position.Rule, s.position.Attacker
	switch {
	case s.fault != nil:
		return "error: " + s.fault.Error()
	case !s.found && s.timedOut:
		return fmt.Sprintf("%s: time ran out before a forced win was found for %s; a longer --time may find one", rule, attacker)
	case !s.found && s.triedQuiet:
		return fmt.Sprintf("%s: found no forced win by threes and fours for %s, even after a quiet move", rule, attacker)
	case !s.found:
		return fmt.Sprintf("%s: found no forced win by threes and fours for %s", rule, attacker)
	}
	text := fmt.Sprintf("%s: %s wins in %d (%s): %s", rule, attacker, s.win.Moves, s.win.Kind, joined(s.win.Line, " "))
	if s.win.ByFoul {
		text += ", a foul"
	}
	return text
}
