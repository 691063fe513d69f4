package puzzle

import (
	"context"
	"errors"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/desk"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/think"
	"xobot/bot/internal/ui/diagram"
	"xobot/game"
	"xobot/game/engine/solve"
)

// spareMoves may be spent beyond a puzzle's length before each move has to bring the five nearer.
const spareMoves = 3

// move takes a typed point.
func (a *attempt) move(c *command.Call) error {
	points, err := table.Points(c, a.pointButton)
	switch {
	case err != nil:
		return err
	case len(points) == 0:
		return a.repost(c)
	case len(points) == 1:
		return a.play(c, points[0])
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
		point, whole = table.Pick(c, &a.pick)
		if a.save(); !whole {
			return nil
		}
	}
	if !whole {
		return a.repost(c)
	}
	if room.LoadPreferences(c.Tx, c.Person).Has(room.Confirm) {
		named := text.Word("point", point.String())
		return c.Answer(command.Private, c.Text("move.sure", text.Name("name", c.Name), named), []chat.Button{
			command.Styled(chat.Primary, a.button(c.Label("button.put", named), "sure "+point.String())),
			command.Press{Line: "dismiss", Owner: c.Person}.Button(c.Label("button.cancel")),
		})
	}
	return keepingPick(c, a.play(c, point))
}

// keepingPick lets a refusal use the first half of a point up.
func keepingPick(c *command.Call, err error) error {
	if refusal, ok := errors.AsType[*command.Refusal](err); ok {
		return c.RefuseAfterAll(refusal)
	}
	return err
}

// confirm takes a tapped point that has been asked about.
func (a *attempt) confirm(c *command.Call) error {
	point, ok := game.ParsePoint(c.Arg("point"))
	if !ok {
		return refuseStale(c)
	}
	return a.play(c, point)
}

// play has a move judged, unless it is no move at all. After a miss it takes the place of the one that missed.
func (a *attempt) play(c *command.Call, point game.Point) error {
	if !a.takesMoves() {
		return c.Refuse("puzzle_over").Offering(a.nextButton())
	}
	g, err := a.game()
	if err != nil {
		return err
	}
	if err := checkLegal(c, solve.Of(g), point); err != nil {
		return err
	}
	return a.weigh(c, g, point, glance)
}

func (a *attempt) weigh(c *command.Call, g *game.Game, point game.Point, allowed time.Duration) error {
	return a.study(c, g, allowed+counterTime, func(ctx context.Context, tools *think.Tools) step {
		j := judge(ctx, tools, solve.Of(g), point, allowed)
		return func(a *attempt, c *command.Call) error {
			if j.state() == undecided && allowed < judgingTime {
				return a.weigh(c, g, point, judgingTime)
			}
			return a.record(c, j)
		}
	})
}

func checkLegal(c *command.Call, p solve.Position, point game.Point) error {
	if p.Board[point] != game.Empty {
		return c.Refuse(command.Code(game.CellNotEmpty), text.Word("point", point.String()))
	}
	if foul := p.Board.Foul(point); p.Rule == game.Renju && p.Attacker == game.Black && foul != game.NoFoul {
		words, board := diagram.Verdict(c.Printer, p.Board, point)
		refusal := c.Refuse(command.Code("forbidden_"+foul), text.Part("verdict", words))
		refusal.Figure = diagram.Figure(c.Printer, board)
		return refusal
	}
	return nil
}

// study runs a search about the attempt's game, and then the step that it gives, if the board has not changed meanwhile.
func (a *attempt) study(c *command.Call, g *game.Game, cost time.Duration, search func(context.Context, *think.Tools) step) error {
	if err := table.CheckFair(c, g); err != nil {
		return err
	}
	stamp := a.stamp
	return desk.Quickly(c, cost, func(ctx context.Context, tools *think.Tools) func(*command.Call) error {
		then := search(ctx, tools)
		return func(c *command.Call) error {
			if now := attemptOf(c.Scope, c.Person, c.Chat.ID); now != nil && now.stamp == stamp {
				return then(now, c)
			}
			return c.Refuse("puzzle_moved_on")
		}
	})
}

func (a *attempt) record(c *command.Call, j judgement) error {
	if a.isStalling(j) {
		a.pick = ""
		a.save()
		return c.RefuseAfterAll(c.Refuse("puzzle_no_progress", text.Word("point", j.move.String()), text.Count(a.movesLeft())))
	}
	a.reopen()
	a.touch()
	if j.Wins {
		a.played, a.line, a.hints = append(a.played, j.shown()...), j.Rest.Line, 0
	} else {
		a.miss = j.shown()
	}
	a.reach(j.state())
	if c.Command.Name == "sure" {
		c.Reply = command.NewReply(command.Dismissing, c.Text("move.done", text.Word("point", j.move.String())))
	}
	return a.show(c, false)
}

// isStalling reports whether a move keeps the win only by putting it off, once the spare moves are spent.
func (a *attempt) isStalling(j judgement) bool {
	return j.Wins && !j.Done && a.movesMade() >= a.puzzle.Length+spareMoves && j.Rest.Moves >= a.movesLeft() && j.move != a.line[0]
}
