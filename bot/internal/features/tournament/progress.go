package tournament

import (
	"context"
	"errors"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/job"
	"xobot/bot/internal/list"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/table"
)

// A tournament has one deadline, and one function that looks at its state and does whatever is due. So it
// cannot matter how often that runs, or whether a timer, a moderator or a restart set it off.

const (
	timer schedule.Kind[ID] = "tournament"
	// resultDeadline falls due at once when one of a match's games has a new result. The result is not taken in on the
	// spot, because the tournament may itself have ended the game, and would then save its older state over the new.
	resultDeadline schedule.Kind[table.MatchID] = "match"

	startReminder = 10 * time.Minute
	// arenaPace is the time between an arena's pairings, which also lets players see their result.
	arenaPace = 10 * time.Second
	// lookAgain is how soon a step that was lost in a crash, or a game that is blocked, is tried again.
	lookAgain = 15 * time.Second
	// mostAtOnce is how many matches one task attends to. A big round begins in several, with other people's events between them.
	mostAtOnce = 4
)

func noteResult(s command.Scope, played *table.Table) {
	if played.Match.ID != 0 {
		resultDeadline.Set(s.Tx, played.Match.ID, s.Now)
	}
}

func takeResult(s command.Scope, id table.MatchID) error {
	if t, m := loadMatch(s, id); t != nil {
		return t.takeResult(m)
	}
	return nil
}

// proceed does what is due, saves the tournament, and sets its deadline.
func (t *tournament) proceed() error {
	var wake time.Time
	var err error
	if t.state == open && !t.isPaused() {
		wake = t.awaitStart()
	}
	if t.state == running && !t.isPaused() {
		wake, err = t.play()
	}
	if t.state == finished && t.corrected {
		wake, err = t.Now.Add(lookAgain), t.workOut(whole.prepareCorrection)
	}
	t.save()
	if wake.IsZero() {
		timer.Clear(t.Tx, t.id)
	} else {
		// It waits for its own platform, so that nothing begins while the players cannot hear of it.
		timer.SetOn(t.Tx, t.id, wake, t.firstChat().Network)
	}
	return err
}

// proceedNext saves the tournament, and has it proceed in a task of its own, once a ruling has been announced.
func (t *tournament) proceedNext() {
	t.corrected = t.state == finished
	t.save()
	timer.SetOn(t.Tx, t.id, t.Now, t.firstChat().Network)
}

// firstChat gives the chat that the tournament was created in, or the zero Chat.
func (t *tournament) firstChat() room.Chat { return room.LoadChat(t.Tx, append(t.chats(), 0)[0]) }

func (t *tournament) play() (wake time.Time, err error) {
	arena, retry := t.options.format() == pairing.Arena, t.Now.Add(lookAgain)
	if arena && !t.Now.Before(t.endAt) {
		t.cutOffGames()
		return retry, t.workOut(func(w whole) func(*tournament) error { return w.prepareFinish(nil) })
	}
	for _, m := range t.unfinishedWhere(`look_at <= ? ORDER BY look_at, id LIMIT ?`, t.Now, mostAtOnce) {
		err = errors.Join(err, t.continueMatch(m))
		t.tellIfStillIn(m)
	}
	if wake = t.nextLook(); !wake.IsZero() && !wake.After(t.Now) {
		return retry, errors.Join(err, t.afterOthers((*tournament).proceed))
	}
	soon := func(at time.Time) {
		if wake.IsZero() || at.Before(wake) {
			wake = at
		}
	}
	if round := t.round(); !arena && t.listedRound < round {
		t.listedRound = round
		t.announceRound()
	}
	switch {
	case arena:
		soon(t.endAt)
	case t.hasUnfinishedMatches():
		t.nextAt = time.Time{}
		if t.options.roundLength() > 0 && t.Now.Before(t.endAt) {
			soon(t.remindOfRoundEnd())
		}
		return wake, err
	case t.endsWith(t.round()):
		return retry, errors.Join(err, t.workOut(func(w whole) func(*tournament) error { return w.prepareFinish(nil) }))
	case t.nextAt.IsZero():
		return retry, errors.Join(err, t.workOut(whole.prepareInterval))
	}
	if t.Now.Before(t.nextAt) {
		soon(t.nextAt)
	} else {
		err = errors.Join(err, t.workOut(whole.preparePairings))
		soon(retry)
	}
	return wake, err
}

// afterOthers goes on with some work in a later task, so that the events that wait are served first. A restart loses it.
func (t *tournament) afterOthers(work func(*tournament) error) error {
	return job.Go(t.Scope, job.Spec{}, func(context.Context, job.Worker) {},
		func(s command.Scope) error { return work(load(s, t.id)) })
}

// inParts deals with some items a few at a time: the first at once, and the others afterOthers.
func inParts[T any](t *tournament, items []T, size int, deal func(*tournament, []T)) {
	deal(t, list.UpTo(items, size))
	if len(items) > size {
		t.Tx.Fail(t.afterOthers(func(t *tournament) error { inParts(t, items[size:], size, deal); return nil }))
	}
}

// extend gives an arena, or a league's round, back some time in which nobody could play.
func (t *tournament) extend(by time.Duration) {
	if t.state == running && !t.endAt.IsZero() {
		t.endAt = t.endAt.Add(by)
	}
}

// resume gives a platform's downtime back to the tournaments that wait on it.
func resume(s command.Scope, down schedule.Downtime) {
	for _, id := range timer.Subjects(s.Tx, down.Network) {
		s.Bot.Loop.Report("cannot resume a tournament", s.Tx.Try(func() error {
			t := load(s, id)
			if since, was := down.Began(t.firstChat().Community); was {
				t.extend(max(0, s.Now.Sub(since)))
			}
			return t.proceed()
		}))
	}
}

func (t *tournament) roundIsOverdue() bool {
	return t.options.roundLength() > 0 && !t.Now.Before(t.endAt)
}

// remindOfRoundEnd calls a league's players once as their round runs out, and gives when to look again.
func (t *tournament) remindOfRoundEnd() time.Time {
	if due := t.endAt.Add(-min(day, t.options.roundLength()/4)); t.Now.Before(due) {
		return due
	}
	if !t.reminded {
		t.reminded = true
		inParts(t, t.unfinishedWhere(`true ORDER BY id`), mostAtOnce, func(t *tournament, some []*match) {
			for _, m := range some {
				sides := t.sides(m)
				t.call(sides[:], func(t *tournament) outbox.Outgoing {
					return command.Message(t.Text("event.round_ending", t.nameArg(), t.whenArg(t.endAt)), t.readyButtons(m)...)
				})
			}
		})
	}
	return t.endAt
}
