// Package evidence shows a moderator how someone's play compares with the room's: matches with the engine, move times and
// opponents. It gives no verdict, and nobody else sees it.
package evidence

import (
	"context"
	"slices"
	"strconv"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/fairplay"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/job"
	"xobot/bot/internal/room"
)

const (
	usualGames = 20
	mostGames  = 50

	gatherCost    = time.Second
	gatherTimeout = 30 * time.Second
	// costPerSide is about the most that measuring one side of a game takes of a core.
	costPerSide = 1500 * time.Millisecond
	// longestSearch is when the engine is stopped, and the report goes out with what it has.
	longestSearch = time.Minute
)

// Feature gives /mod evidence. Asking is not logged: it changes nothing, and the log lasts and may be shown to a group.
func Feature() feature.Feature {
	return feature.Feature{
		Commands: command.Registry{{
			Name: "mod evidence", Section: command.Moderating, Moderators: true, Run: ask,
			Params: []command.Param{{Name: "person", Kind: command.Person}, {Name: "games", Key: "evidence_games", Read: readGames}},
		}},
		Tables:    []string{"engine_matches"},
		Listeners: []feature.Listener{feature.After(feature.Forgetting, forgetTallies)},
	}
}

func readGames(word string) (string, bool) {
	games, err := strconv.Atoi(word)
	return strconv.Itoa(games), err == nil && games >= 1 && games <= mostGames
}

func ask(c *command.Call) error {
	person, err := c.Anyone("person")
	if err != nil {
		return err
	}
	if err := c.CheckConfidential(); err != nil {
		return err
	}
	games := usualGames
	if c.Arg("games") != "" {
		games = command.NumberArg[int](c, "games")
	}
	asker, now, name := c.Speaker, c.Now, c.NameOf(c.Room, person)
	var f *findings
	return job.Go(c, job.Spec{Reads: true, Cost: gatherCost, Timeout: gatherTimeout},
		func(_ context.Context, w job.Worker) {
			f = gather(env.Env{Tx: w.Snapshot, Now: now}, asker, person, games)
		},
		func(c *command.Call) error {
			f.name = name
			return c.Confidentially(f.measureAndAnswer)
		})
}

// measureAndAnswer has the engine measure what it has not yet.
func (f *findings) measureAndAnswer(c *command.Call) error {
	sides := f.unmeasured()
	if len(sides) == 0 {
		return f.answer(c)
	}
	// The lane Long may have one job at a time, and players' reviews must not wait for this. Fair play has passed every game in
	// gather, and the report names no position.
	spec := job.Spec{Lane: job.Idle, Asks: question(sides[0]), Cost: min(time.Duration(len(sides))*costPerSide, longestSearch)}
	if c.Chat.Private {
		// Progress is a message that the whole chat sees.
		spec.Progress.Title = c.Label("evidence.working")
	}
	var err error
	return job.Go(c, spec, func(ctx context.Context, w job.Worker) { err = measure(ctx, w, sides) }, func(c *command.Call) error {
		if err != nil {
			return err
		}
		keepTallies(c.Tx, f.method, slices.DeleteFunc(sides, func(s *side) bool { return s.tally == nil }))
		return f.answer(c)
	})
}

func (f *findings) answer(c *command.Call) error {
	if f.games > 0 && room.LoadMember(c.Tx, f.room, f.person).Person == 0 {
		return c.Refuse("player_gone")
	}
	return c.AnswerConfidentially(command.Message(f.report(c.Scope)))
}

func question(s *side) fairplay.Question {
	return fairplay.Question{Game: s.game, About: fairplay.Given}
}

// measure gives each side its tally in turn, until the time is up.
func measure(ctx context.Context, w job.Worker, sides []*side) error {
	ctx, stop := context.WithTimeout(ctx, longestSearch)
	defer stop()
	for i, s := range sides {
		tally, err := w.Meter().Measure(ctx, s.game, s.game.ColourOf(s.seat), w.Pause)
		switch {
		case ctx.Err() != nil:
			return nil
		case err != nil:
			return err
		}
		s.tally = &tally
		w.Progress(i+1, len(sides))
	}
	return nil
}
