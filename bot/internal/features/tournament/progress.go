package tournament

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/job"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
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
	// lookAgain is how soon a pairing that was lost in a crash, or a game that is blocked, is tried again.
	lookAgain = 15 * time.Second
)

func noteResult(s command.Scope, played *table.Table) {
	if played.Match.ID != 0 {
		resultDeadline.Set(s.Tx, played.Match.ID, s.Now)
	}
}

func takeResult(s command.Scope, id table.MatchID) error {
	t := load(s, store.Value[ID](s.Tx, `SELECT tournament_id FROM matches WHERE id = ?`, id))
	return t.takeResult(t.matches[slices.IndexFunc(t.matches, func(m *match) bool { return m.id == id })])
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
	t.save()
	if wake.IsZero() {
		timer.Clear(t.Tx, t.id)
	} else {
		// It waits for its own platform, so that nothing begins while the players cannot hear of it.
		timer.SetOn(t.Tx, t.id, wake, t.firstChat().Network)
	}
	return err
}

// firstChat gives the chat that the tournament was created in, or the zero Chat.
func (t *tournament) firstChat() room.Chat { return room.LoadChat(t.Tx, append(t.chats(), 0)[0]) }

func (t *tournament) play() (wake time.Time, err error) {
	if t.options.format() == pairing.Arena && !t.Now.Before(t.endAt) {
		t.finish(nil)
		return time.Time{}, nil
	}
	soon := func(at time.Time) {
		if wake.IsZero() || at.Before(wake) {
			wake = at
		}
	}
	for _, m := range t.unfinishedMatches() {
		if !m.playing || t.roundIsOverdue() {
			err = errors.Join(err, t.continueMatch(m))
		}
		if !m.Done && !m.blockedSince.IsZero() {
			soon(t.Now.Add(lookAgain))
		}
	}
	switch unfinished := t.unfinishedMatches(); {
	case t.options.format() == pairing.Arena:
		soon(t.endAt)
	case len(unfinished) > 0:
		t.nextAt = time.Time{}
		if t.options.roundLength() > 0 && t.Now.Before(t.endAt) {
			soon(t.remindOfRoundEnd(unfinished))
		}
		return wake, err
	case t.round() >= t.history().TotalRounds():
		t.finish(nil)
		return time.Time{}, err
	case t.nextAt.IsZero():
		t.nextAt = t.Now.Add(t.options.pause())
		t.announceInterval()
	}
	if t.Now.Before(t.nextAt) {
		soon(t.nextAt)
	} else {
		err = errors.Join(err, t.askForPairings())
		soon(t.Now.Add(lookAgain))
	}
	return wake, err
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
func (t *tournament) remindOfRoundEnd(unfinished []*match) time.Time {
	if due := t.endAt.Add(-min(day, t.options.roundLength()/4)); t.Now.Before(due) {
		return due
	}
	if !t.reminded {
		t.reminded = true
		for _, m := range unfinished {
			sides := t.sides(m)
			t.call(sides[:], func(t *tournament) outbox.Outgoing {
				return command.Message(t.Text("event.round_ending", t.nameArg(), t.whenArg(t.endAt)), t.readyButtons(m)...)
			})
		}
	}
	return t.endAt
}

// pairable gives the players for the next pairings.
func (t *tournament) pairable() (seeds []pairing.Seed) {
	playing := map[pairing.Seed]bool{}
	for _, m := range t.unfinishedMatches() {
		playing[m.First], playing[m.Second] = true, true
	}
	for _, n := range t.presentEntrants() {
		if t.options.format() != pairing.Arena || !playing[n.seed] && !table.IsBusy(t.Tx, n.person) {
			seeds = append(seeds, n.seed)
		}
	}
	return seeds
}

// askForPairings has the next round worked out away from the transaction. The answer is used only if
// nothing has changed meanwhile, so two requests for one round make one round.
func (t *tournament) askForPairings() error {
	id, history, seeds := t.id, t.history(), t.pairable()
	var matches []pairing.Match
	var err error
	pair := func(context.Context, job.Worker) { matches, err = history.Pair(seeds) }
	return job.Go(t.Scope, job.Spec{}, pair, func(s command.Scope) error {
		t := load(s, id)
		switch {
		case t.state != running || t.isPaused() || !reflect.DeepEqual(history, t.history()) || !slices.Equal(seeds, t.pairable()):
		case history.Format == pairing.Arena:
			t.publish(matches)
			t.nextAt = t.Now.Add(arenaPace)
		case err != nil && !errors.Is(err, pairing.ErrNoPairing):
			return err
		case err != nil && len(seeds) < 2:
			t.finish(announcementOf("event.ended_deserted"))
		case err != nil:
			t.finish(announcementOf("event.ended_unpairable", text.Int("round", t.round()+1)))
		case len(matches) == 0:
			t.finish(nil)
		default:
			t.publish(matches)
			t.nextAt, t.endAt, t.reminded = time.Time{}, t.Now.Add(t.options.roundLength()), false
			t.announceRound()
		}
		return t.proceed()
	})
}

func (t *tournament) publish(matches []pairing.Match) {
	round := t.round() + 1
	for _, m := range matches {
		t.matches = append(t.matches, &match{Match: m, round: round})
		t.saveMatch(t.matches[len(t.matches)-1])
	}
}
