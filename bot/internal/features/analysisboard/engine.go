package analysisboard

import (
	"context"
	"encoding/json"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/fairplay"
	"xobot/bot/internal/job"
	"xobot/bot/internal/screen"
	"xobot/game"
	"xobot/game/engine/analysis"
	"xobot/game/engine/solve"
)

// longer is the argument that asks for longerTime.
const longer = "longer"

const (
	usualTime  = 8 * time.Second
	longerTime = time.Minute
)

// think answers with how many milliseconds it may think, and the lines follow as they deepen.
func think(c *command.Call, g *game.Game) error {
	if g.Over() {
		return c.Refuse("solve_game_over")
	}
	page, allowed := c.Page, usualTime
	if c.Arg("time") == longer {
		allowed = longerTime
	}
	wanted := min(max(page.Place.Analysis.Lines, 1), analysis.MostLines)
	var show func(json.RawMessage)
	if err := job.Watch(c, g, wanted, allowed, func(f job.Finding) { show(encode(page.Place.Analysis.Position, f)) }); err != nil {
		return err
	}
	// The page's earlier analysis is heard until this one is sure to replace it.
	c.Tx.AfterCommit(func() { show = page.TakeLines() })
	return command.AnswerWith(c, allowed.Milliseconds())
}

func encode(position string, f job.Finding) json.RawMessage {
	shown := screen.EngineLines{Position: position, Lines: []screen.EngineLine{}, Depth: f.Depth, Done: f.Done}
	for _, line := range f.Lines {
		shown.Lines = append(shown.Lines,
			screen.EngineLine{Moves: screen.Points(line.Moves), WinChance: line.WinChance, Proved: line.Proved})
	}
	if f.Refusal != nil {
		shown.Refusal = f.Refusal.Text.String()
	}
	// A chance is never NaN, so this cannot fail.
	encoded, _ := json.Marshal(shown)
	return encoded
}

// proofs has the wins that are being walked through, so that each answer to a defence comes from the one proof that was checked.
// It belongs to the event loop's goroutine.
type proofs map[solve.Position]solve.Win

const mostProofs = 256

// prove answers with the forced win of the side to move.
func (known proofs) prove(c *command.Call, g *game.Game) error {
	if g.Over() {
		return c.Refuse("solve_game_over")
	}
	if win, found := known.recall(g); found {
		return known.answer(c, g, win)
	}
	return known.search(c, g, job.Spec{Lane: job.Short, Cost: glance})
}

// Most wins are found at a glance, which costs little of the budget.
const (
	glance    = 250 * time.Millisecond
	longSolve = 10 * time.Second
)

func (known proofs) search(c *command.Call, g *game.Game, spec job.Spec) error {
	var win solve.Win
	var found bool
	spec.Asks = fairplay.Question{Game: g, About: fairplay.Analysed}
	shown := c.Page.WhileShown
	return job.Go(c, spec, func(ctx context.Context, w job.Worker) {
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		defer context.AfterFunc(shown, stop)()
		win, found = w.Solver.Solve(ctx, solve.Of(g), w.Limits(spec.Cost))
	}, func(c *command.Call) error {
		switch {
		case found:
			return known.answer(c, g, win)
		case spec.Lane == job.Short && shown.Err() == nil:
			return known.search(c, g, job.Spec{Lane: job.Long, Cost: longSolve})
		}
		return c.Refuse("no_proof")
	})
}

// recall finds the position's own win, or the rest of the one from two moves before.
func (known proofs) recall(g *game.Game) (solve.Win, bool) {
	position, moves := solve.Of(g), g.Moves()
	if win, found := known[position]; found {
		return win, true
	}
	if len(moves) < 2 {
		return solve.Win{}, false
	}
	attack, defence := moves[len(moves)-2], moves[len(moves)-1]
	if attack.Pass || defence.Pass {
		return solve.Win{}, false
	}
	position.Board[attack.Point], position.Board[defence.Point] = game.Empty, game.Empty
	if before, found := known[position]; found && before.Line[0] == attack.Point {
		return before.After(defence.Point)
	}
	return solve.Win{}, false
}

func (known proofs) answer(c *command.Call, g *game.Game, win solve.Win) error {
	if len(known) >= mostProofs {
		clear(known)
	}
	known[solve.Of(g)] = win
	return command.AnswerWith(c, screen.Proof{Line: screen.Points(win.Line), Moves: win.Moves})
}
