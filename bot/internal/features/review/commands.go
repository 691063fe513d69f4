// Package review tells a game's players what decided it: an overview with a graph, and a page for each moment.
package review

import (
	"context"
	"strconv"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/desk"
	"xobot/bot/internal/table"
	"xobot/bot/internal/think"
	analysis "xobot/game/engine/review"
)

// Commands gives /review and its buttons. Each button names the game again, and so passes the same checks.
func Commands() command.Registry {
	anyNumber := table.Param()
	anyNumber.Unnamed = nil
	exhibit, to := command.Param{Name: "exhibit", Rest: true}, command.Param{Name: "to", Rest: true}
	return command.Registry{
		{Name: "review", Section: command.Learning, Run: open, Params: []command.Param{anyNumber}},
		{Name: "moment", Run: open, Params: []command.Param{
			table.Param(), exhibit, to, {Name: "by", Rest: true}, {Name: "for", Key: "person", Rest: true},
		}},
		{Name: "relive", Run: relive, Params: []command.Param{table.Param(), exhibit, to}},
	}
}

// costPerMove is about the most that a review takes of a core, up to mostCost.
const (
	costPerMove = 80 * time.Millisecond
	mostCost    = 5 * time.Second
)

// open shows a page of a review, and first has the game analysed if it has not been.
func open(c *command.Call) error {
	s, err := findSubject(c)
	if err != nil {
		return err
	}
	page, _ := strconv.Atoi(c.Arg("to"))
	if findings, ok := recall(c.Tx, s.game); ok {
		// Pages are turned in place only by the person for whom they were written.
		manner := command.Public
		if reader := c.Arg("for"); reader == readerOf(c) {
			manner = command.Replacing
		} else if reader != "" {
			manner = command.Private
		}
		c.Reply = newReport(c, s, findings).page(page, manner)
		return nil
	}
	return desk.Begin(c, desk.Task{
		Title: c.Label("review.working"),
		Cost:  min(time.Duration(1+len(s.game.Moves()))*costPerMove, mostCost),
		Again: "moment " + s.reference,
		Work: func(ctx context.Context, tools *think.Tools, progress func(done, total int)) desk.Finish {
			findings, err := tools.Reviewer().Review(ctx, analysis.Job{Game: s.game, Solver: tools.Solver, Pause: tools.Pause, Progress: progress})
			return func(c *command.Call) error {
				if err != nil {
					return err
				}
				// A rated game may have reached one of these positions meanwhile.
				if err := table.CheckFair(c, s.game); err != nil {
					return err
				}
				keep(c.Scope, s.game, findings)
				c.Reply = newReport(c, s, findings).page(page, command.Public)
				return nil
			}
		},
	})
}

func readerOf(c *command.Call) string { return strconv.FormatInt(int64(c.Person), 10) }

// relive starts a game against Xobot in which the speaker is to make one of a game's moves again.
func relive(c *command.Call) error {
	s, err := findSubject(c)
	if err != nil {
		return err
	}
	move, _ := strconv.Atoi(c.Arg("to"))
	g, err := s.before(move)
	if err != nil {
		return err
	}
	return table.StartFrom(c, g)
}
