package tournament

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/room"
)

func (e *event) awaitStart() (wake time.Time) {
	notice := cmp.Or(e.options.checkIn(), startReminder)
	switch {
	case e.startAt.IsZero():
		return time.Time{}
	case !e.reminded && e.Now.Before(e.startAt.Add(-notice)):
		return e.startAt.Add(-notice)
	case !e.reminded || e.Now.Sub(e.startAt) > time.Minute:
		// After downtime or a pause, people get their notice and their time to check in all the same.
		if e.reminded = true; e.startAt.Sub(e.Now) < time.Minute {
			e.startAt = e.Now.Add(max(notice/2, time.Minute))
		}
		e.remindOfStart()
		return e.startAt
	case e.Now.Before(e.startAt):
		return e.startAt
	}
	if e.dropUnchecked(); len(e.entrants) < 2 {
		e.callOff(saying("event.too_few"))
		e.scheduleNextEdition()
	} else {
		e.begin()
	}
	return time.Time{}
}

func (e *event) isCheckingIn() bool { return e.state == open && e.reminded && e.options.checkIn() > 0 }

func (e *event) dropUnchecked() {
	if !e.isCheckingIn() {
		return
	}
	unchecked := slices.DeleteFunc(slices.Clone(e.entrants), func(n *entrant) bool { return n.checkedIn })
	for _, n := range unchecked {
		e.deleteEntrant(n)
	}
	e.call(unchecked, saying("event.not_checked_in"))
}

// begin seeds the players by their ratings now.
func (e *event) begin() {
	for _, n := range e.entrants {
		n.elo = ladder.Load(e.Tx, e.room, n.person).Elo
	}
	slices.SortStableFunc(e.entrants, func(a, b *entrant) int { return cmp.Compare(b.elo, a.elo) })
	for i, n := range e.entrants {
		n.seed = pairing.Seed(i + 1)
		e.saveEntrant(n)
	}
	switch e.options.format() {
	case pairing.Swiss:
		if e.options["rounds"] == "" {
			e.options["rounds"] = strconv.Itoa(pairing.DefaultRounds(len(e.entrants)))
			e.options[roundsByDefault] = room.On
		}
	case pairing.Arena:
		e.endAt = e.Now.Add(e.options.arenaLength())
	case pairing.RoundRobin, pairing.Knockout:
	}
	if e.startAt = e.Now; e.plannedAt.IsZero() {
		e.plannedAt = e.Now
	}
	e.state, e.nextAt, e.pausedAt = running, e.Now, time.Time{}
	if e.options.format() == pairing.Arena {
		e.showCard(false)
	}
}

// roundsByDefault marks a number of rounds that the size of the field gave, and no moderator.
const roundsByDefault = "rounds_by_default"
