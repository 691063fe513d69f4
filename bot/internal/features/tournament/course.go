package tournament

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
)

// An event has one deadline, and one function that looks at its state and does whatever is due. So it
// cannot matter how often that runs, or whether a timer, a moderator or a restart set it off.

const (
	eventDeadline schedule.Kind = "tournament"

	startReminder = 10 * time.Minute
	// arenaPace is the time between an arena's pairings, which also lets players see their result.
	arenaPace = 10 * time.Second
	// lookAgain is how soon a pairing that was lost in a crash, or a game that is blocked, is tried again.
	lookAgain = 15 * time.Second
)

// Deadlines gives the handlers that keep events running.
func Deadlines() command.Deadlines {
	return command.Deadlines{
		eventDeadline: func(s command.Scope, id int64) error { return load(s, id).proceed() },
		table.MatchDeadline: func(s command.Scope, id int64) error {
			e := load(s, store.Value[int64](s.Tx, `SELECT tournament_id FROM matches WHERE id = ?`, id))
			return e.takeResult(e.matches[slices.IndexFunc(e.matches, func(m *match) bool { return m.id == id })])
		},
	}
}

// proceed does what is due, saves the event, and sets its deadline.
func (e *event) proceed() error {
	var wake time.Time
	var err error
	if e.state == open && !e.isPaused() {
		wake = e.awaitStart()
	}
	if e.state == running && !e.isPaused() {
		wake, err = e.play()
	}
	e.save()
	if wake.IsZero() {
		schedule.Clear(e.Tx, eventDeadline, e.id)
	} else {
		// It waits for its own platform, so that nothing begins while the players cannot hear of it.
		schedule.Set(e.Tx, schedule.Deadline{Kind: eventDeadline, Subject: e.id, Due: wake, Network: e.network()})
	}
	return err
}

func (e *event) network() chat.Network {
	if chats := e.chats(); len(chats) > 0 {
		return room.LoadChat(e.Tx, chats[0]).Network
	}
	return ""
}

func (e *event) play() (wake time.Time, err error) {
	if e.options.format() == pairing.Arena && !e.Now.Before(e.endAt) {
		e.finish(nil)
		return time.Time{}, nil
	}
	soon := func(t time.Time) {
		if wake.IsZero() || t.Before(wake) {
			wake = t
		}
	}
	for _, m := range e.unfinishedMatches() {
		if !m.playing || e.roundIsOverdue() {
			err = errors.Join(err, e.carryOn(m))
		}
		if !m.Done && !m.blockedSince.IsZero() {
			soon(e.Now.Add(lookAgain))
		}
	}
	switch unfinished := e.unfinishedMatches(); {
	case e.options.format() == pairing.Arena:
		soon(e.endAt)
	case len(unfinished) > 0:
		if e.nextAt = (time.Time{}); e.options.roundLength() > 0 && e.Now.Before(e.endAt) {
			soon(e.remindOfRoundEnd(unfinished))
		}
		return wake, err
	case e.round() >= e.history().TotalRounds():
		e.finish(nil)
		return time.Time{}, err
	case e.nextAt.IsZero():
		e.nextAt = e.Now.Add(e.options.pause())
		e.announceInterval()
	}
	if e.Now.Before(e.nextAt) {
		soon(e.nextAt)
	} else {
		e.askForPairings()
		soon(e.Now.Add(lookAgain))
	}
	return wake, err
}

// extend gives an arena, or a league's round, back some time in which nobody could play.
func (e *event) extend(by time.Duration) {
	if e.state == running && !e.endAt.IsZero() {
		e.endAt = e.endAt.Add(by)
	}
}

// Resume gives back the time since a platform was last alive to the events that wait on it.
func Resume(s command.Scope, network chat.Network, aliveAt time.Time) error {
	var errs []error
	for _, id := range schedule.Subjects(s.Tx, eventDeadline, network) {
		errs = append(errs, s.Tx.Try(func() error {
			e := load(s, id)
			e.extend(max(0, s.Now.Sub(aliveAt)))
			return e.proceed()
		}))
	}
	return errors.Join(errs...)
}

func (e *event) roundIsOverdue() bool { return e.options.roundLength() > 0 && !e.Now.Before(e.endAt) }

// remindOfRoundEnd calls a league's players once as their round runs out, and gives when to look again.
func (e *event) remindOfRoundEnd(unfinished []*match) time.Time {
	if due := e.endAt.Add(-min(day, e.options.roundLength()/4)); e.Now.Before(due) {
		return due
	}
	if !e.reminded {
		e.reminded = true
		for _, m := range unfinished {
			sides := e.sides(m)
			e.call(sides[:], func(e *event) outbox.Outgoing {
				return notice(e.Text("event.round_ending", e.nameArg(), e.whenArg(e.endAt)), e.readyButtons(m)...)
			})
		}
	}
	return e.endAt
}

// pairable gives the players for the next pairings.
func (e *event) pairable() []pairing.Seed {
	var seeds []pairing.Seed
	playing := map[pairing.Seed]bool{}
	for _, m := range e.unfinishedMatches() {
		playing[m.First], playing[m.Second] = true, true
	}
	for _, n := range e.presentEntrants() {
		if e.options.format() != pairing.Arena || !playing[n.seed] && !table.IsBusy(e.Scope, n.person) {
			seeds = append(seeds, n.seed)
		}
	}
	return seeds
}

// askForPairings has the next round worked out away from the transaction. The answer is used only if
// nothing has changed meanwhile, so two requests for one round make one round.
func (e *event) askForPairings() {
	id, history, seeds := e.id, e.history(), e.pairable()
	e.Later(func(context.Context) func(command.Scope) error {
		matches, err := history.Pair(seeds)
		return func(s command.Scope) error {
			e := load(s, id)
			switch {
			case e.state != running || e.isPaused() || !reflect.DeepEqual(history, e.history()) || !slices.Equal(seeds, e.pairable()):
			case history.Format == pairing.Arena:
				e.publish(matches)
				e.nextAt = e.Now.Add(arenaPace)
			case err != nil && !errors.Is(err, pairing.ErrNoPairing):
				return err
			case err != nil && len(seeds) < 2:
				e.finish(saying("event.ended_deserted"))
			case err != nil:
				e.finish(saying("event.ended_unpairable", text.Int("round", e.round()+1)))
			case len(matches) == 0:
				e.finish(nil)
			default:
				e.publish(matches)
				e.nextAt, e.endAt, e.reminded = time.Time{}, e.Now.Add(e.options.roundLength()), false
				e.announceRound()
			}
			return e.proceed()
		}
	})
}

func (e *event) publish(matches []pairing.Match) {
	round := e.round() + 1
	for _, m := range matches {
		e.matches = append(e.matches, &match{Match: m, round: round})
		e.saveMatch(e.matches[len(e.matches)-1])
	}
}
