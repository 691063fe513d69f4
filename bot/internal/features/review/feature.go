// Package review tells a game's players what decided it: an overview with a graph, and a page for each moment.
package review

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/job"
	"xobot/bot/internal/savedrecord"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
	analysis "xobot/game/engine/review"
)

// Feature gives /review and its buttons. Each button names the game again, and so passes the same checks.
func Feature() feature.Feature {
	where := []command.Param{tableui.MarkedParam(), savedrecord.Param(), {Name: "to", Kind: command.FreeText}}
	return feature.Feature{
		Commands: command.Registry{
			{Name: "review", Section: command.Learning, Run: command.On(findSubject, open), Params: []command.Param{tableui.Param()}},
			{Name: "moment", Run: command.On(findSubject, open), Params: append(slices.Clip(where),
				command.Param{Name: "by", Kind: command.FreeText}, command.Param{Name: "for", Key: "person", Kind: command.FreeText})},
			{Name: "graph", OnPage: true, OnlyOnPage: true, Run: graph, Params: []command.Param{{Name: "record", Kind: command.FreeText}}},
			{Name: "relive", Run: command.On(findSubject, tryAgain), Params: append(slices.Clip(where),
				command.Param{Name: "as", Choices: []string{game.Black.String(), game.White.String()}})},
		},
		Deadlines: []feature.Deadline{feature.When(expiry, func(s command.Scope, id reviewID) error { discard(s.Tx, id); return nil })},
		Tables:    []string{"reviews"},
	}
}

// costPerMove is about the most that a review takes of a core, up to mostCost.
const (
	costPerMove = 80 * time.Millisecond
	mostCost    = 5 * time.Second
)

// open shows a page of a review, and first has the game analysed if it has not been.
func open(c *command.Call, s subject) error {
	page := command.NumberArg[int](c, "to")
	if findings, ok := recall(c.Tx, s.game); ok {
		// Pages are turned in place only by the person for whom they were written.
		mode := command.Public
		if reader := c.Arg("for"); reader == readerOf(c) {
			mode = command.Replacing
		} else if reader != "" {
			mode = command.Private
		}
		c.Reply = newReport(c, s, findings).page(page, mode)
		return nil
	}
	progress := job.Progress{Title: c.Label("review.working"), Again: "moment " + s.reference}
	return examine(c, s, progress, func(c *command.Call, findings analysis.Review) error {
		c.Reply = newReport(c, s, findings).page(page, command.Public)
		return nil
	})
}

// examine has a game reviewed, keeps the findings, and hands them to then.
func examine(c *command.Call, s subject, progress job.Progress, then func(*command.Call, analysis.Review) error) error {
	var findings analysis.Review
	var err error
	return job.Go(c, job.Spec{
		Lane: job.Long, Asks: s.question(), Cost: min(time.Duration(1+len(s.game.Moves()))*costPerMove, mostCost), Progress: progress,
	}, func(ctx context.Context, w job.Worker) {
		findings, err = w.Reviewer().Review(ctx, analysis.Job{Game: s.game, Solver: w.Solver, Pause: w.Pause, Progress: w.Progress})
	}, func(c *command.Call) error {
		if err != nil {
			return err
		}
		keep(c.Scope, s.game, findings)
		return then(c, findings)
	})
}

func readerOf(c *command.Call) string { return strconv.FormatInt(int64(c.Person), 10) }

type reviewID int64

const (
	expiry   schedule.Kind[reviewID] = "review"
	life                             = 7 * 24 * time.Hour
	mostKept                         = 2000
)

// keep stores a game's findings, so that turning a page costs no thinking.
func keep(s command.Scope, g *game.Game, findings analysis.Review) {
	encoded, err := json.Marshal(findings)
	s.Tx.Fail(err)
	key := analysis.Key(g)
	id := store.Value[reviewID](s.Tx, `INSERT INTO reviews (hash, findings) VALUES (?, ?)
		ON CONFLICT DO UPDATE SET findings = excluded.findings RETURNING id`, key[:], string(encoded))
	expiry.Set(s.Tx, id, s.Now.Add(life))
	for _, old := range store.Column[reviewID](s.Tx, `SELECT id FROM reviews WHERE id <= ?`, id-mostKept) {
		discard(s.Tx, old)
	}
}

func discard(tx *store.Tx, id reviewID) {
	tx.Exec(`DELETE FROM reviews WHERE id = ?`, id)
	expiry.Clear(tx, id)
}

func recall(tx *store.Tx, g *game.Game) (findings analysis.Review, ok bool) {
	key := analysis.Key(g)
	encoded := store.Value[string](tx, `SELECT findings FROM reviews WHERE hash = ?`, key[:])
	err := json.Unmarshal([]byte(encoded), &findings)
	return findings, err == nil
}
