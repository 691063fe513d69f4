package job

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/fairplay"
	"xobot/bot/internal/loop"
	"xobot/bot/internal/quota"
	"xobot/game"
	"xobot/game/engine/analysis"
	"xobot/game/engine/solve"
)

const (
	// leastCharge is paid for a watched analysis before it begins. The rest is paid afterwards, by the time that it took, since
	// most are stopped early by the next move.
	leastCharge = 200 * time.Millisecond
	// showEvery is the shortest time between two findings, each of which takes a turn of the writer.
	showEvery = 250 * time.Millisecond
)

// Finding is how far a watched analysis has got.
type Finding struct {
	analysis.Result
	// Done is set on the last. Refusal is then set too if it was cut short, and there is no Result.
	Done    bool
	Refusal *command.Refusal
}

// Watch analyses a game for the page that gave a call, which is answered at once. show gets each finding once fair play has
// passed it, until the page shows something else. A person's newer analysis ends their older one.
func Watch(c *command.Call, g *game.Game, lines int, longest time.Duration, show func(Finding)) error {
	w := &watch{call: *c, question: fairplay.Question{Game: g, About: fairplay.Analysed}, longest: longest, show: show}
	if err := fairplay.Check(c.Env, c.Speaker, w.question); err != nil || c.Page.WhileShown.Err() != nil {
		return err
	}
	if err := c.Spend(quota.Analysis, int(leastCharge.Milliseconds())); err != nil {
		return err
	}
	ctx, stop := context.WithTimeout(c.Page.WhileShown, longest+timeouts[Long])
	w.stop = stop
	job := analysis.Job{Position: solve.Of(g), Lines: lines, Time: longest, Repeatable: c.Bot.Repeatable, Report: w.report}
	var result analysis.Result
	var failure error
	think := func(untilReplaced context.Context) {
		defer stop()
		defer context.AfterFunc(untilReplaced, stop)()
		result, failure = w.call.Bot.Analyst.Analyse(ctx, job)
	}
	c.Tx.AfterCommit(func() {
		w.call.Bot.Loop.Go(fmt.Sprintf("analysis/%d", w.call.Person), think,
			loop.Task{Kind: loop.Named("analysis"), Work: func(e env.Env) error { return w.finish(e, result, failure) }})
	})
	return nil
}

// watch is one analysis that a page is watching.
type watch struct {
	// call and isOver belong to the event loop's goroutine.
	call     command.Call
	isOver   bool
	question fairplay.Question
	longest  time.Duration
	show     func(Finding)
	stop     context.CancelFunc

	mu sync.Mutex
	// began is when the first result came, so that waiting for a core is not charged.
	began, nextShowing time.Time
	// newest is set while a result waits to be shown.
	newest *analysis.Result
}

func (w *watch) report(result analysis.Result) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.began.IsZero() {
		w.began = time.Now()
		// The first few depths come within milliseconds.
		w.nextShowing = w.began.Add(showEvery / 5)
	}
	if w.newest == nil {
		bot := w.call.Bot
		time.AfterFunc(time.Until(w.nextShowing), func() { bot.Loop.PostUnhurried("analysis", w.showNewest) })
	}
	w.newest = &result
}

func (w *watch) showNewest(e env.Env) error {
	w.mu.Lock()
	newest := w.newest
	w.newest, w.nextShowing = nil, time.Now().Add(showEvery)
	w.mu.Unlock()
	if newest != nil {
		w.pass(e, Finding{Result: *newest})
	}
	return nil
}

func (w *watch) finish(e env.Env, result analysis.Result, failure error) error {
	w.mu.Lock()
	began := w.began
	w.mu.Unlock()
	if c := &w.call; !began.IsZero() && !c.Abilities(c.Chat).Unmetered {
		owed := max(0, min(time.Since(began), w.longest)-leastCharge)
		c.Bot.Quotas.Owe(e.Now, quota.Analysis, quota.Payer{Person: c.Person, Room: c.Room}, int(owed.Milliseconds()))
	}
	if failure == nil {
		w.pass(e, Finding{Result: result, Done: true})
		return nil
	}
	w.pass(e, Finding{Done: true, Refusal: w.call.Refuse("analysis_stopped")})
	if isCutShort(failure) {
		return nil
	}
	return failure
}

// pass shows a finding, or else fair play's refusal, since a rated game may have come to the position meanwhile.
func (w *watch) pass(e env.Env, f Finding) {
	if w.isOver {
		return
	}
	c := &w.call
	c.Env = e
	if err := fairplay.Check(e, c.Speaker, w.question); err != nil {
		f = Finding{Done: true}
		f.Refusal, _ = errors.AsType[*command.Refusal](c.Bot.Explain(c, err))
		w.stop()
	}
	w.isOver = f.Done
	w.show(f)
}
