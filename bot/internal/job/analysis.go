package job

import (
	"context"
	"sync"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/fairplay"
	"xobot/game"
	"xobot/game/engine/analysis"
	"xobot/game/engine/solve"
)

// Analysis asks for the best moves where a game stands.
type Analysis struct {
	// Game is not over.
	Game  *game.Game
	Lines int
	// Time is the longest that the Analyst thinks, and what the speaker pays of the budget for analysis.
	Time     time.Duration
	Progress Progress
}

// Analyse is Go for the Analyst, and the one way to it from a chat. The job itself takes no core: the Analyst waits for one, or
// has a worker think.
func Analyse(c *command.Call, a Analysis, then func(*command.Call, analysis.Result) error) error {
	wait := timeouts[Short]
	if a.Progress.Title != "" {
		wait = timeouts[Long]
	}
	spec := Spec{
		Lane: NoCore, Asks: fairplay.Question{Game: a.Game, About: fairplay.Analysed},
		Cost: a.Time, Timeout: a.Time + wait, Progress: a.Progress, isAnalysis: true,
	}
	analyst := c.Bot.Analyst
	asked := analysis.Job{Position: solve.Of(a.Game), Lines: a.Lines, Time: a.Time, Repeatable: c.Bot.Repeatable}
	var result analysis.Result
	var failure error
	return Go(c, spec, func(ctx context.Context, w Worker) {
		defer w.progressByTheClock(a.Time)()
		result, failure = analyst.Analyse(ctx, asked)
	}, func(c *command.Call) error {
		if failure != nil {
			return failure
		}
		return then(c, result)
	})
}

// progressByTheClock reports how much of some time has passed, until it is stopped. A deep search reports too seldom.
func (w Worker) progressByTheClock(total time.Duration) (stop func()) {
	began, stopped := time.Now(), make(chan struct{})
	var ticking sync.WaitGroup
	ticking.Go(func() {
		for ticks := time.Tick(time.Second); ; {
			select {
			case <-ticks:
				w.Progress(int(time.Since(began).Milliseconds()), int(total.Milliseconds()))
			case <-stopped:
				return
			}
		}
	})
	return func() { close(stopped); ticking.Wait() }
}
