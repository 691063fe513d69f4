package think

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"

	"xobot/game"
	"xobot/game/engine"
)

var (
	// errNoFreeWorker is no fault: there are no workers, all are busy, or NATS is down.
	errNoFreeWorker = errors.New("no worker is free")
	// errBusy is none either: a worker has handed an analysis or a batch back.
	errBusy = errors.New("games have all its cores")
	// These two do not count towards the breaker. They say nothing about the other workers, and a dead machine
	// drops all of its jobs at once.
	errDropped = errors.New("it dropped the job")
	errRefused = errors.New("it refused the job")
)

// isWorkersFault reports whether an attempt's error counts towards the breaker.
func isWorkersFault(err error) bool {
	return !errors.Is(err, errDropped) && !errors.Is(err, errRefused)
}

// A worker's turn costs Xobot at most its clock over chargeDivisor, which is more than either engine takes.
const chargeDivisor = 10

// attempt is the bot's side of one try at having a worker do a job.
type attempt struct {
	inbox   *nats.Subscription
	offered time.Time
	// latest is the worker's last report.
	latest         report
	maxReportBytes int
}

// startAttempt offers a job, and returns when a worker has acknowledged it. The caller must then await it.
func startAttempt(ctx context.Context, c *natsConn, kind jobKind, encoded []byte) (*attempt, error) {
	offered := time.Now()
	inbox, err := c.publishRequest(kind.subject, encoded)
	if err != nil {
		return nil, errNoFreeWorker
	}
	a := &attempt{inbox: inbox, offered: offered, maxReportBytes: kind.maxReportBytes}
	err = a.receiveReport(ctx)
	if err == nil {
		return a, nil
	}
	_ = inbox.Unsubscribe()
	switch {
	case errors.Is(err, nats.ErrNoResponders) || !c.up.Load():
		return nil, errNoFreeWorker
	case errors.Is(err, errDropped):
		return nil, errors.New("the offer was not acknowledged")
	default:
		return nil, err
	}
}

// receiveReport takes the next report, and tells the worker that the job is still wanted.
func (a *attempt) receiveReport(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, silenceTimeout)
	defer cancel()
	message, err := a.inbox.NextMsgWithContext(ctx)
	if err != nil {
		return fmt.Errorf("%w (%w)", errDropped, err)
	}
	if message.Reply != "" {
		// If this is lost, the worker gives up and says so.
		_ = message.Respond(nil)
	}
	a.latest, err = decodeUpTo[report](a.maxReportBytes, message.Data)
	return err
}

// await returns nil when the worker has reported that it is done. It gives heard each heartbeat before that. If it
// returns an error, the worker stops at its next heartbeat, which gets no reply.
func (a *attempt) await(ctx context.Context, allowed time.Duration, heard func(report) error) error {
	defer func() { _ = a.inbox.Unsubscribe() }()
	for a.latest.State == thinking {
		if time.Since(a.offered) > allowed {
			return fmt.Errorf("it had no answer after %v", allowed)
		}
		if err := heard(a.latest); err != nil {
			return err
		}
		if err := a.receiveReport(ctx); err != nil {
			return err
		}
	}
	switch a.latest.State {
	case done:
		return nil
	case busy:
		return errBusy
	case refused:
		return fmt.Errorf("%w: %.200s", errRefused, a.latest.Error)
	case failed:
		return fmt.Errorf("%w: %.200s", errDropped, a.latest.Error)
	default:
		return fmt.Errorf("it reported the unknown state %.40q", a.latest.State)
	}
}

// finish waits for a turn and checks it.
func (a *attempt) finish(ctx context.Context, job engine.Job, asked time.Time) (Thought, error) {
	if err := a.await(ctx, jobTimeout(job.Power), func(report) error { return nil }); err != nil {
		return Thought{}, err
	}
	actions, err := checkTurn(job.Game, a.latest.Plays)
	return Thought{Actions: actions, Waited: time.Since(asked) - a.chargedTime(job), Nodes: a.latest.Nodes}, err
}

// chargedTime is what Xobot's clock pays: the time that the worker reports, capped so that it cannot make Xobot lose on time.
func (a *attempt) chargedTime(job engine.Job) time.Duration {
	limit := min(time.Since(a.offered), job.Power)
	if job.Clock != 0 {
		limit = min(limit, job.Clock/chargeDivisor)
	}
	return max(0, min(a.latest.Took, limit))
}

// worker gives the worker's name for the log. The attempt may be nil.
func (a *attempt) worker() string {
	if a == nil {
		return ""
	}
	return fmt.Sprintf("%.80s", a.latest.Worker)
}

// checkTurn replays a worker's answer on a copy of an untimed game. It gives the actions if they are one whole
// legal turn that does not throw the game away.
func checkTurn(g *game.Game, plays []play) ([]game.Action, error) {
	g = g.Clone()
	seat := g.Turn().Seat
	goesOn := func() bool { return !g.Over() && g.Turn().Seat == seat }
	var actions []game.Action
	for _, p := range plays {
		if !goesOn() {
			return nil, errors.New("it played on after its turn")
		}
		if p == play(game.Resign) && !onlyBlocksAreFouls(g) || p == play(game.Pass) && hasPlayablePoint(g) {
			return nil, fmt.Errorf("it had no need to %s", p)
		}
		action, err := p.apply(g)
		if err != nil {
			return nil, err
		}
		// Black can always pass or resign instead.
		if outcome := g.Outcome(); action.Kind != game.Resign && outcome.Winner == g.ColourOf(seat.Other()) {
			return nil, fmt.Errorf("%q is a foul (%s)", p, outcome.Reason)
		}
		actions = append(actions, action)
	}
	if goesOn() {
		return nil, errors.New("it did not finish its turn")
	}
	return actions, nil
}

// foulsApply reports whether the next stone can be a foul.
func foulsApply(g *game.Game) bool {
	return g.Settings().Rule.HasFouls(g.Turn().Stone) && !g.Turn().InOpening
}

// playable reports whether the next stone can go on a point without a foul.
func playable(g *game.Game, point game.Point) bool {
	board := g.Board()
	return board[point] == game.Empty && (!foulsApply(g) || board.Foul(point) == game.NoFoul)
}

func hasPlayablePoint(g *game.Game) bool {
	for point := range game.Point(game.Points) {
		if playable(g, point) {
			return true
		}
	}
	return false
}

func mustPassOrResign(g *game.Game) bool {
	return foulsApply(g) && (onlyBlocksAreFouls(g) || !hasPlayablePoint(g))
}

// onlyBlocksAreFouls reports whether the opponent threatens five, and the mover can neither block nor win first.
func onlyBlocksAreFouls(g *game.Game) bool {
	board := g.Board()
	makesFive := func(point game.Point, colour game.Colour) bool {
		return board[point] == game.Empty && g.Settings().Rule.WinningLine(&board, point, colour) != nil
	}
	mover, threatened := g.Turn().Stone, false
	for point := range game.Point(game.Points) {
		threat := makesFive(point, mover.Other())
		if makesFive(point, mover) || threat && playable(g, point) {
			return false
		}
		threatened = threatened || threat
	}
	return threatened
}
