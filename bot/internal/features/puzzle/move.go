package puzzle

import (
	"context"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/fairplay"
	"xobot/bot/internal/job"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/bot/internal/ui/picker"
	"xobot/game"
	"xobot/game/engine/solve"
)

// spareMoves may be spent beyond a puzzle's length before each move has to bring the five nearer.
const spareMoves = 3

// move takes a typed point.
func (a *attempt) move(c *command.Call) error {
	points, err := picker.Points(c, a.pointButton)
	switch {
	case err != nil:
		return err
	case len(points) == 0:
		return a.repost(c)
	case len(points) == 1:
		return a.play(c, points[0], false)
	case c.Origin == command.Overheard && c.ReplyTo == "":
		return command.ErrNotForUs
	default:
		return command.RefuseWith(command.Code(game.InvalidMove), c.Text("puzzle.one_point"))
	}
}

func (a *attempt) pointButton(point string) chat.Button { return a.button(point, "guess "+point) }

// tap takes a point, or half of one, from the picker. With neither it shows the board.
func (a *attempt) tap(c *command.Call) error {
	point, whole := game.ParsePoint(c.Arg("point"))
	if c.Arg("half") != "" {
		point, whole = picker.Pick(c, &a.pick)
		a.save()
		if !whole {
			return nil
		}
	}
	if !whole {
		return a.repost(c)
	}
	if picker.WantsConfirmation(c) {
		return picker.Confirm(c, point, func(label string) chat.Button { return a.button(label, "sure "+point.String()) })
	}
	return picker.UseUp(c, a.play(c, point, false))
}

// confirm takes a tapped point that has been asked about.
func (a *attempt) confirm(c *command.Call) error {
	point, ok := game.ParsePoint(c.Arg("point"))
	if !ok {
		return refuseStale(c)
	}
	return a.play(c, point, true)
}

// play has a move judged, unless it is no move at all. After a miss it takes the place of the one that missed.
// confirmed is set if it comes from the question of picker.Confirm.
func (a *attempt) play(c *command.Call, point game.Point, confirmed bool) error {
	if !a.takesMoves() {
		return c.Refuse("puzzle_over").Offering(a.nextButton())
	}
	g, err := a.game()
	if err != nil {
		return err
	}
	switch p := solve.Of(g); {
	case p.Board[point] != game.Empty:
		return c.Refuse(command.Code(game.CellNotEmpty), text.Word("point", point.String()))
	case p.Rule.Foul(&p.Board, point, p.Attacker) != game.NoFoul:
		return diagram.RefuseFoul(c.Scope, p.Board, point)
	}
	return a.judgeMove(c, g, point, glance, confirmed)
}

func (a *attempt) judgeMove(c *command.Call, g *game.Game, point game.Point, allowed time.Duration, confirmed bool) error {
	var j judgement
	return a.search(c, g, allowed+counterTime, func(ctx context.Context, w job.Worker) {
		j = judge(ctx, w, solve.Of(g), point, allowed)
	}, func(a *attempt, c *command.Call) error {
		if a.puzzle.isWarmUp() {
			j = j.within(a.puzzle.Length - a.movesMade())
		}
		if j.state() == undecided && allowed < judgingTime {
			return a.judgeMove(c, g, point, judgingTime, confirmed)
		}
		if confirmed {
			picker.Confirmed(c, point)
		}
		return a.record(c, j)
	})
}

func questionAbout(g *game.Game) fairplay.Question {
	return fairplay.Question{Game: g, About: fairplay.Given}
}

// search runs a search about the attempt's game, and then a step, if the board has not changed meanwhile.
func (a *attempt) search(c *command.Call, g *game.Game, cost time.Duration, work job.Work, then step) error {
	return job.Go(c, job.Spec{Lane: job.Short, Cost: cost, Asks: questionAbout(g)}, work, func(c *command.Call) error {
		if now := attemptOf(c.Scope, c.Person, c.Chat.ID); now != nil && now.stamp == a.stamp {
			return then(now, c)
		}
		return c.Refuse("puzzle_moved_on")
	})
}

func (a *attempt) record(c *command.Call, j judgement) error {
	if a.isStalling(j) {
		a.pick = ""
		a.save()
		return c.RefuseAfterAll(c.Refuse("puzzle_no_progress", text.Word("point", j.move.String()), text.Count(a.movesLeft())))
	}
	a.reopen()
	a.markTried()
	if j.Wins {
		a.played, a.line, a.hints = append(a.played, j.shown()...), j.Rest.Line, 0
	} else {
		a.miss = j.shown()
	}
	a.setState(j.state())

	return a.show(c, false)
}

// isStalling reports whether a move keeps the win only by putting it off, once the spare moves are spent.
func (a *attempt) isStalling(j judgement) bool {
	return j.Wins && !j.Done && a.movesMade() >= a.puzzle.Length+spareMoves && j.Rest.Moves >= a.movesLeft() && j.move != a.line[0]
}

const (
	// Most moves are decided at a glance. Only the others are charged to the study budget at the full time.
	glance      = 100 * time.Millisecond
	judgingTime = 800 * time.Millisecond
	// counterTime is for the defender's own win, after a wrong move.
	counterTime = 20 * time.Millisecond
)

// judgement is what the solver makes of a move.
type judgement struct {
	move game.Point
	solve.Verdict
	// counter is the defender's own win after the move, if it has one by fours.
	counter []game.Point
}

func judge(ctx context.Context, w job.Worker, p solve.Position, move game.Point, allowed time.Duration) judgement {
	j := judgement{move: move, Verdict: w.Solver.Try(ctx, p, move, w.Limits(allowed))}
	if !j.Wins {
		limits := w.Limits(counterTime)
		p.Board[move], p.Attacker, limits.OnlyFours = p.Attacker, p.Attacker.Other(), true
		counter, _ := w.Solver.Solve(ctx, p, limits)
		j.counter = counter.Line
	}
	return j
}

// within takes nothing but a win in so many moves, which a glance is sure to find. A beginner who has overlooked a five is not
// to be led on into a long win.
func (j judgement) within(moves int) judgement {
	if j.Wins && j.Rest.Moves < moves {
		return j
	}
	return judgement{move: j.move, Verdict: solve.Verdict{Refuted: true, Defence: j.Defence, HasDefence: j.HasDefence}}
}

func (j judgement) state() state {
	switch {
	case j.Wins && j.Done:
		return solved
	case j.Wins:
		return solving
	case j.counter != nil:
		return punished
	case j.Refuted:
		return refuted
	default:
		return undecided
	}
}

// shown gives the move with what follows it, which may end in a block that is forbidden.
func (j judgement) shown() []game.Point {
	if j.counter == nil && (j.HasDefence || j.ByFoul) {
		return []game.Point{j.move, j.Defence}
	}
	return append([]game.Point{j.move}, j.counter...)
}

// The first hint for a move gives its row, and the second its point.
const mostHints = 2

func (a *attempt) hint(c *command.Call) error {
	if !a.takesMoves() {
		return c.Refuse("puzzle_over").Offering(a.nextButton())
	}
	return a.withLine(c, func(a *attempt, c *command.Call) error {
		a.reopen()
		a.hints = min(a.hints+1, mostHints)
		if a.stake == rated {
			a.stake = hinted
		}
		return a.show(c, false)
	})
}

// reveal shows the rest of a win, which gives the puzzle up if it was open.
func (a *attempt) reveal(c *command.Call) error {
	if !a.takesMoves() {
		return a.repost(c)
	}
	return a.withLine(c, func(a *attempt, c *command.Call) error {
		a.miss = nil
		a.setState(revealed)
		return a.show(c, false)
	})
}

// withLine takes a step that needs to know a win from here.
func (a *attempt) withLine(c *command.Call, then step) error {
	g, err := a.game()
	if err != nil {
		return err
	}
	if len(a.line) > 0 {
		if err := fairplay.Check(c.Env, c.Speaker, questionAbout(g)); err != nil {
			return err
		}
		a.markTried()
		return then(a, c)
	}
	var win solve.Win
	var found bool
	return a.search(c, g, judgingTime, func(ctx context.Context, w job.Worker) {
		win, found = w.Solver.Solve(ctx, solve.Of(g), w.Limits(judgingTime))
	}, func(a *attempt, c *command.Call) error {
		if !found {
			return c.Refuse("puzzle_too_deep")
		}
		a.line = win.Line
		return a.withLine(c, then)
	})
}

// retry takes a missed move back, or starts a finished puzzle again.
func (a *attempt) retry(c *command.Call) error {
	wasOpen := a.state == solving
	a.reopen()
	return a.show(c, wasOpen)
}

func (a *attempt) repost(c *command.Call) error { return a.show(c, true) }
