// Package job is the one way for a feature to do slow work, which never runs inside a transaction: a search, a
// download or a call to a platform.
package job

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/fairplay"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/loop"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/quota"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
	"xobot/bot/internal/think"
	"xobot/game/engine/solve"
)

// The lanes.
const (
	NoCore = think.NoCore
	Short  = think.Short
	Long   = think.Long
	Idle   = think.Idle
)

var timeouts = map[think.Lane]time.Duration{Short: 30 * time.Second, Long: 3 * time.Minute, Idle: 3 * time.Minute}

// Spec says how a job is run.
type Spec struct {
	// Lane says what the job waits for before it runs.
	Lane think.Lane
	// Asks is what the work wants an engine's opinion on, which fair play may refuse. Without it the Worker has no engines.
	Asks fairplay.Question
	// Cost is the most of a core that the work takes. A call's speaker pays it, or is refused.
	Cost time.Duration
	// Timeout includes the wait for a core. It defaults to the lane's, and NoCore has none.
	Timeout time.Duration
	// Progress, if it has a Title, is shown in a call's chat until the work is done.
	Progress Progress
	// Reads gives the work a Snapshot, for queries that take too long for the writer.
	Reads bool
	// Key, if set, cancels any earlier job with the same key, and lets Cancel end this one.
	Key string
	// isAnalysis marks a search in the lane NoCore, whose Cost is paid from the budget for analysis.
	isAnalysis bool
}

// Worker is what a job's work has to itself.
type Worker struct {
	// Tools is nil in the lane NoCore.
	*think.Tools
	// Snapshot is the database as it was committed when the work began. It cannot be written, and is nil unless the Spec Reads.
	Snapshot *store.Tx
	report   func(done, total int)
}

// Progress may be called as often as is convenient. It does nothing unless the Spec shows progress.
func (w Worker) Progress(done, total int) {
	if w.report != nil {
		w.report(done, total)
	}
}

// Limits gives the solver about so much time on a core, as nodes, so that waiting for the core costs none of it.
func (w Worker) Limits(allowed time.Duration) solve.Limits {
	return solve.Limits{Nodes: max(1, int(allowed.Seconds()*solve.NodesPerSecond)), Pause: w.Pause}
}

// Work runs off the event loop, and must use no transaction but its Snapshot. It leaves its results in variables for then to
// read.
type Work func(context.Context, Worker)

// Go runs work, and afterwards then, in a later transaction, by when anything may have changed. No job is stored, so a
// restart loses it. A handler returns what Go returns. What happens in between depends on what asked:
//
//   - For a Scope, the work starts after the commit. then is left out if a time-out or the bot's stopping ends a search.
//   - For a Call, all that the handler wrote is undone, and then answers the call in its place.
//   - For a Call with Progress, the handler's writes stand, and the reply of then is posted to the chat. A shared chat
//     must see neither, so there the Progress is ignored.
func Go[S command.Scope | *command.Call](from S, spec Spec, work Work, then func(S) error) error {
	then, refusal := guarded(from, spec.Asks, then)
	if then == nil {
		return refusal
	}
	if c, isCall := any(from).(*command.Call); isCall {
		return spec.forCall(c, work, any(then).(func(*command.Call) error))
	}
	spec.start(any(from).(command.Scope), work, Worker{}, func(s command.Scope, failure error) error {
		switch {
		case isCutShort(failure):
			return nil
		case failure != nil:
			return failure
		}
		return then(any(s).(S))
	})
	return nil
}

// Read is Go for a handler that only reads. It runs on a Snapshot, so it must not look a mentioned person up, which may
// record them, nor use the Bot's Rand or Quotas. Its reply or refusal answers the call.
func Read(c *command.Call, cost time.Duration, handler command.Handler) error {
	reading := *c
	var err error
	return Go(c, Spec{Reads: true, Cost: cost, Timeout: timeouts[Short]}, func(_ context.Context, w Worker) {
		reading.Env = env.Env{Tx: w.Snapshot, Now: reading.Now}
		err = handler(&reading)
	}, func(c *command.Call) error {
		c.Reply = reading.Reply
		return err
	})
}

// Cancel ends the context of the job that has a key, once the transaction has committed.
func Cancel(s command.Scope, key string) { s.Tx.AfterCommit(func() { s.Bot.Loop.Cancel(key) }) }

// Deferred is the error by which a handler has its call taken up again after slow work.
type Deferred struct {
	// Work never panics.
	Work func(context.Context)
	Then command.Handler
}

func (*Deferred) Error() string { return "deferred" }

func (spec Spec) forCall(c *command.Call, work Work, then command.Handler) error {
	if spec.Progress.Title != "" && !c.Chat.IsShared() {
		return spec.withProgress(c, work, then)
	}
	if err := spec.charge(c); err != nil {
		return err
	}
	var failure error
	return &Deferred{
		Work: func(ctx context.Context) { failure = spec.run(ctx, c.Bot, work, Worker{}) },
		Then: func(c *command.Call) error {
			switch {
			case isCutShort(failure):
				return c.Refuse("study_crowded_out")
			case failure != nil:
				return failure
			}
			return then(c)
		},
	}
}

func (spec Spec) charge(c *command.Call) error {
	if spec.Lane == NoCore && spec.Cost == 0 {
		return nil
	}
	budget := quota.Study
	if spec.isAnalysis {
		budget = quota.Analysis
	}
	return c.Spend(budget, int(spec.Cost.Milliseconds()))
}

// start runs work after the commit, and then passes on what run gave.
func (spec Spec) start(s command.Scope, work Work, worker Worker, then func(command.Scope, error) error) {
	var failure error
	s.Tx.AfterCommit(func() {
		s.Bot.Loop.Go(spec.Key, func(ctx context.Context) { failure = spec.run(ctx, s.Bot, work, worker) },
			loop.Task{Kind: loop.Named("job"), Work: func(e env.Env) error { return then(s.Bot.Scope(e), failure) }})
	})
}

// run gives the work's panic, or the context's error if that ended a search or its wait for a core.
func (spec Spec) run(ctx context.Context, bot *command.Bot, work Work, worker Worker) (err error) {
	if timeout := cmp.Or(spec.Timeout, timeouts[spec.Lane]); timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
	do := func(tools *think.Tools) {
		worker.Tools = spec.toolsFor(tools)
		if spec.Reads {
			err = bot.Readers.Read(ctx, func(tx *store.Tx) { worker.Snapshot = tx; work(ctx, worker) })
		} else {
			work(ctx, worker)
		}
	}
	if spec.Lane == NoCore {
		panicked := store.Recover(func() { do(nil) })
		if spec.isAnalysis {
			err = ctx.Err()
		}
		return cmp.Or(panicked, err)
	}
	failure := bot.Pool.Study(ctx, spec.Lane, do)
	return cmp.Or(failure, err)
}

func isCutShort(err error) bool {
	return errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled)
}

// Progress is the message that stands in a chat while a job runs. A person can have one such job at a time.
type Progress struct {
	// Title says what is being done, in the bot's own words.
	Title string
	// Again, if set, is the command line that asks for the same work, for a button if the job is cut short.
	Again string
}

// progressView has the person who asked as its subject. What it shows is a row of the SQL table studies.
const progressView outbox.ViewKind[room.PersonID] = "progress"

const (
	mostWithProgress = 32
	reportEvery      = 4 * time.Second
	barLength        = 10
)

// Feature shows jobs' progress, and tells those whose jobs were under way when the bot stopped.
func Feature() feature.Feature {
	return feature.Feature{
		Views:  []feature.View{{Kind: string(progressView), Compose: composeProgress}},
		Tables: []string{"studies"},
		Listeners: []feature.Listener{
			feature.After(feature.Started, func(s command.Scope, _ struct{}) {
				for _, id := range store.Column[outbox.ViewID](s.Tx, `SELECT view_id FROM studies`) {
					v := outbox.LoadView(s.Tx, id)
					again := store.Value[string](s.Tx, `SELECT again FROM studies WHERE view_id = ?`, id)
					v.Withdraw(s.Env)
					apologise(s.In(v.Chat), v.Chat, again)
				}
			}),
			feature.After(feature.PeopleMerged, func(s command.Scope, m feature.PersonMerge) {
				for _, v := range progressView.Of(s.Tx, m.From) {
					v.Withdraw(s.Env)
				}
			}),
		},
	}
}

func (spec Spec) withProgress(c *command.Call, work Work, then command.Handler) error {
	var all, own int
	c.Tx.First(`SELECT count(*), count(*) FILTER (WHERE person_id = ?) FROM studies`, c.Person).Scan(&all, &own)
	switch {
	case own > 0:
		return c.Refuse("study_under_way")
	case all >= mostWithProgress:
		return c.Refuse("study_crowded_out")
	}
	if err := spec.charge(c); err != nil {
		return err
	}
	view, call := progressView.Add(c.Tx, c.Person, c.Chat.ID), *c
	c.Tx.Exec(`INSERT INTO studies (view_id, person_id, title, again) VALUES (?, ?, ?, ?)`,
		view.ID, c.Person, spec.Progress.Title, spec.Progress.Again)
	view.Refresh(c.Env)
	spec.start(c.Scope, work, Worker{report: reporter(c.Bot.Loop, view.ID)}, func(s command.Scope, failure error) error {
		// If the bot is stopping, the row stays for its next start.
		if !errors.Is(failure, context.Canceled) {
			call.Env, call.Reply, call.Answering = s.Env, nil, chat.NoAnswer
			outbox.LoadView(s.Tx, view.ID).Withdraw(s.Env)
			spec.conclude(&call, then, failure)
		}
		return nil
	})
	return nil
}

// conclude posts the result, whatever its mode, or says that there will be none.
func (spec Spec) conclude(c *command.Call, then command.Handler, failure error) {
	if failure == nil && room.IsMember(c.Tx, c.Room, c.Person) {
		failure = c.Run(then)
	}
	switch {
	case failure != nil:
		apologise(c.Scope, c.Chat.ID, spec.Progress.Again)
	case c.Reply != nil:
		outbox.Send(c.Env, c.Chat.ID, c.Reply.Outgoing)
	}
	if !isCutShort(failure) {
		c.Bot.Loop.Report("a job failed", failure)
	}
}

// reporter gives the function that keeps a progress bar up to date, with few edits.
func reporter(l *loop.Loop, id outbox.ViewID) func(done, total int) {
	last := time.Now()
	return func(done, total int) {
		if time.Since(last) < reportEvery {
			return
		}
		last = time.Now()
		percent := min(99, 100*done/max(1, total))
		l.Post(func(e env.Env) error {
			if e.Tx.Exec(`UPDATE studies SET percent = ?1 WHERE view_id = ?2 AND percent < ?1`, percent, id) > 0 {
				outbox.LoadView(e.Tx, id).Refresh(e)
			}
			return nil
		})
	}
}

func composeProgress(s command.Scope, v outbox.View, _ outbox.Pings) outbox.Draft {
	var title string
	var percent int
	s.Tx.First(`SELECT title, percent FROM studies WHERE view_id = ?`, v.ID).Scan(&title, &percent)
	body := text.Plain("⏳ " + title)
	if filled := percent * barLength / 100; percent > 0 {
		body = text.Lines(body, text.Plain(strings.Repeat("▰", filled)+strings.Repeat("▱", barLength-filled)))
	}
	return outbox.Draft{Outgoing: command.Message(body)}
}

func apologise(s command.Scope, in room.ChatID, again string) {
	var buttons []chat.Button
	if again != "" {
		buttons = append(buttons, s.Button("button.study_again", again))
	}
	outbox.Send(s.Env, in, command.Message(s.Text("study.cut_short"), buttons...))
}
