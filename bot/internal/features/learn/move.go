package learn

import (
	"context"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/fairplay"
	"xobot/bot/internal/job"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/picker"
	"xobot/game"
)

// move takes a typed point.
func (a *attempt) move(c *command.Call) error {
	typed, err := picker.Points(c, a.pointButton)
	switch {
	case err != nil:
		return err
	case len(typed) == 0:
		return a.repost(c)
	case len(typed) == 1:
		return a.play(c, typed[0])
	case c.Origin == command.Overheard && c.ReplyTo == "":
		return command.ErrNotForUs
	default:
		return command.RefuseWith(command.Code(game.InvalidMove), c.Text("learn.one_point"))
	}
}

// tap takes a side, a point or half of one. A slip costs nothing here, so no point has to be confirmed.
func (a *attempt) tap(c *command.Call) error {
	point, whole := game.ParsePoint(c.Arg("point"))
	switch {
	case c.Arg("side") != "":
		return a.takeSide(c, c.Arg("side") == a.lesson.learner.String())
	case c.Arg("half") != "":
		point, whole = picker.Pick(c, &a.pick)
		a.save()
		if !whole {
			return nil
		}
	case !whole:
		return a.repost(c)
	}
	return picker.UseUp(c, a.play(c, point))
}

// checkTakesMoves refuses a move or a hint where the lesson waits for neither.
func (a *attempt) checkTakesMoves(c *command.Call) error {
	switch {
	case a.state == passed:
		return c.Refuse("lesson_over").Offering(a.onwardButtons()...)
	case a.awaitsSide():
		return c.Refuse("lesson_side_first").Offering(a.sideButtons()...)
	}
	return nil
}

// play has a move judged. After a mistake it takes the place of that.
func (a *attempt) play(c *command.Call, point game.Point) error {
	if err := a.checkTakesMoves(c); err != nil {
		return err
	}
	p := a.position()
	if p.Board[point] != game.Empty {
		return c.Refuse(command.Code(game.CellNotEmpty), text.Word("point", point.String()))
	}
	var v verdict
	return a.search(c, glance,
		func(ctx context.Context, j judge) bool {
			v = j.move(ctx, a.lesson, p, point)
			return v.state != unproved
		},
		func(a *attempt, c *command.Call) error {
			a.state, a.line = v.state, v.line
			if v.state == playing {
				a.played, a.line, a.hint = append(a.played, v.line...), nil, nil
			}
			if v.state == passed {
				a.markPassed()
			}
			return a.show(c)
		})
}

// takeSide goes on to the task, or shows how the side that was left to the opponent wins.
func (a *attempt) takeSide(c *command.Call, isRight bool) error {
	if !a.awaitsSide() {
		return refuseStale(c)
	}
	var win []game.Point
	return a.search(c, glance,
		func(ctx context.Context, j judge) bool {
			win = j.win(ctx, a.lesson.start())
			return win != nil
		},
		func(a *attempt, c *command.Call) error {
			a.state, a.line = wrongSide, win
			if isRight {
				a.state, a.line = playing, nil
			}
			return a.show(c)
		})
}

func (a *attempt) giveHint(c *command.Call) error {
	if err := a.checkTakesMoves(c); err != nil {
		return err
	}
	var point game.Point
	var found bool
	return a.search(c, glance,
		func(ctx context.Context, j judge) bool {
			point, found = j.hint(ctx, a.lesson, a.position())
			return found
		},
		func(a *attempt, c *command.Call) error {
			if !found {
				return c.Refuse("lesson_too_deep").Offering(a.lessonButton(a.lesson))
			}
			a.state, a.line, a.hint = playing, nil, []game.Point{point}
			return a.show(c)
		})
}

// question is work for the solver. It reports whether the time was enough to settle it.
type question func(context.Context, judge) bool

// search asks the solver about the attempt's position, if fair play allows, and asks again with a longLook if the time that was
// allowed settles nothing. then follows if the board has not changed meanwhile.
func (a *attempt) search(c *command.Call, allowed time.Duration, ask question, then step) error {
	g, err := gameAt(a.position())
	if err != nil {
		return err
	}
	var settled bool
	spec := job.Spec{Lane: job.Short, Cost: mostSearches * allowed, Asks: fairplay.Question{Game: g, About: fairplay.Given}}
	return job.Go(c, spec, func(ctx context.Context, w job.Worker) { settled = ask(ctx, judge{w.Solver, w.Limits(allowed)}) },
		func(c *command.Call) error {
			switch now := attemptOf(c.Scope, c.Person, c.Chat.ID); {
			case now == nil || now.stamp != a.stamp:
				return refuseStale(c)
			case !settled && allowed < longLook:
				return now.search(c, longLook, ask, then)
			default:
				return then(now, c)
			}
		})
}

func (a *attempt) retry(c *command.Call) error {
	a.takeBack()
	return a.show(c)
}

func (a *attempt) repost(c *command.Call) error {
	a.listing = false
	return a.deliver(c, true)
}
