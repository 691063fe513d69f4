// Package review tells a game's players what decided it: an overview with a graph, and a page for each moment.
package review

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/fairplay"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/gametype"
	"xobot/bot/internal/job"
	"xobot/bot/internal/room"
	"xobot/bot/internal/savedrecord"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
	analysis "xobot/game/engine/review"
	"xobot/ratings"
)

// Feature gives /review and its buttons. Each button names the game again, and so passes the same checks.
func Feature() feature.Feature {
	where := []command.Param{tableui.MarkedParam(), savedrecord.Param(), {Name: "to", Kind: command.FreeText}}
	return feature.Feature{
		Commands: command.Registry{
			{Name: "review", Section: command.Learning, Run: command.On(findSubject, open), Params: []command.Param{tableui.Param()}},
			{Name: "moment", Run: command.On(findSubject, open), Params: append(slices.Clip(where),
				command.Param{Name: "by", Kind: command.FreeText}, command.Param{Name: "for", Key: "person", Kind: command.FreeText})},
			{Name: "relive", Run: command.On(findSubject, tryAgain), Params: where},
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
	var findings analysis.Review
	var err error
	return job.Go(c, job.Spec{
		Lane: job.Long, Asks: s.question(), Cost: min(time.Duration(1+len(s.game.Moves()))*costPerMove, mostCost),
		Progress: job.Progress{Title: c.Label("review.working"), Again: "moment " + s.reference},
	}, func(ctx context.Context, w job.Worker) {
		findings, err = w.Reviewer().Review(ctx, analysis.Job{Game: s.game, Solver: w.Solver, Pause: w.Pause, Progress: w.Progress})
	}, func(c *command.Call) error {
		if err != nil {
			return err
		}
		keep(c.Scope, s.game, findings)
		c.Reply = newReport(c, s, findings).page(page, command.Public)
		return nil
	})
}

func readerOf(c *command.Call) string { return strconv.FormatInt(int64(c.Person), 10) }

// practicePower is the least at which Xobot overlooks nothing, so that a win against it is a real one.
const practicePower ratings.Power = 8

// tryAgain starts a friendly game against Xobot in which the speaker is to make one of a game's moves again.
func tryAgain(c *command.Call, s subject) error {
	g, err := s.before(command.NumberArg[int](c, "to"))
	switch {
	case err != nil:
		return err
	case g.Over() || g.Settings().Setup != nil:
		return c.Refuse(command.Code(table.CannotPlayFromHere))
	}
	err = fairplay.Check(c.Env, c.Speaker, fairplay.Question{Game: g, About: fairplay.Given})
	if err = cmp.Or(err, tableui.CheckRoomForXobot(c)); err != nil {
		return err
	}
	was := g.Settings()
	return table.New(c.Env, c.Room, table.Terms{
		Type: gametype.Of(was.Rule), HostTurn: table.HostIn(g.Turn().Seat),
		Settings: game.Settings{Rule: was.Rule, Opening: was.Opening, RefuseFouls: was.RefuseFouls},
	}, c.Speaker).StartWithXobot(max(room.LoadMember(c.Tx, c.Room, c.Person).Power, practicePower), g.Plays()...)
}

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
