package purge

import (
	"context"
	"slices"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/job"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
)

// nextStep is when a purge goes on. All that it has yet to do is stored, so it goes on after a kill too.
const nextStep schedule.Kind[ladder.PurgeID] = "purge"

const (
	// stepPause leaves the writer to others for several times as long as a step takes.
	stepPause = 20 * time.Millisecond
	// jobRetry is how soon a job is started again if a restart has lost it.
	jobRetry = 30 * time.Second
)

// takeStep does a little of a purge or its reversal. The tournaments come first, since the cheat may be playing in one.
func takeStep(s command.Scope, id ladder.PurgeID) error {
	p := ladder.LoadPurge(s.Tx, id)
	again := func(e env.Env, after time.Duration) { nextStep.Set(e.Tx, id, e.Now.Add(after)) }
	switch p.Stage {
	case ladder.Listing:
		p.ListSome(s.Tx)
	case ladder.Applying, ladder.Reversing:
		step := &feature.PurgeStep{Purge: p, Resume: func(e env.Env) { again(e, stepPause) }}
		if feature.Purging.Fire(s.Env, step); step.Waits {
			again(s.Env, jobRetry)
			return nil
		}
		if !step.Taken && !restateGame(s.Env, p) {
			again(s.Env, jobRetry)
			return conclude(s, p)
		}
	case ladder.Erasing:
		if !p.EraseSome(s.Tx) {
			return nil
		}
	default:
		return nil
	}
	again(s.Env, stepPause)
	return nil
}

func restateGame(e env.Env, p ladder.Purge) (found bool) {
	game, verdict := p.Step(e)
	if game != 0 {
		table.FollowPurge(e, table.ID(game), verdict)
	}
	return game != 0
}

// conclude adds up what has been done, off the writer, and sends the summary in the commit that ends the work.
func conclude(s command.Scope, p ladder.Purge) error {
	var r report
	return job.Go(s, job.Spec{Reads: true}, func(_ context.Context, w job.Worker) {
		reading := s
		reading.Tx = w.Snapshot
		r = newReport(reading, ladder.LoadPurge(w.Snapshot, p.ID), false)
	}, func(s command.Scope) error {
		now := ladder.LoadPurge(s.Tx, p.ID)
		if now.Stage != p.Stage {
			return nil
		}
		nextStep.Set(s.Tx, p.ID, s.Now.Add(stepPause))
		if now.Room != r.purge.Room || now.Person != r.purge.Person {
			// A merge or /forget has come in between, so the summary may name someone who is gone.
			return nil
		}
		heading := text.ID("purge.done")
		if now.IsReversal() {
			heading = "purge.reversed"
			feature.PurgeReversed.Fire(s.Env, now)
		}
		for _, to := range audience(s, now) {
			told := s.In(to)
			outbox.Send(s.Env, to, command.Message(text.Paragraphs(told.Text(heading, told.NameArg("name", now.Room, now.Person)),
				r.words(told))))
		}
		now.Conclude(s.Tx)
		return nil
	})
}

// audience gives the chats that hear of a purge: the room's, and the one that it was confirmed in.
func audience(s command.Scope, p ladder.Purge) []room.ChatID {
	chats := room.AnnouncementChats(s.Tx, p.Room)
	if p.Chat != 0 && !slices.Contains(chats, p.Chat) {
		chats = append(chats, p.Chat)
	}
	return chats
}
