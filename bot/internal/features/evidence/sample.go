package evidence

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"xobot/bot/internal/env"
	"xobot/bot/internal/fairplay"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/game"
	"xobot/game/engine/agreement"
)

const (
	// ownWindow and roomWindow are how many of a person's and of the room's latest games are looked through.
	ownWindow, roomWindow = 200, 2000
	// The room's usual figures come from so many sides of games, and no more than sidesEach from one person.
	usualSides, sidesEach = 60, 10
	clocksShown           = 2
	// openingMoves are played from memory, so their times tell nothing.
	openingMoves = 8
	// fewestMoves gives each side a move beyond those.
	fewestMoves = openingMoves + 2
)

// findings are all that a report says.
type findings struct {
	room   room.ID
	person room.PersonID
	// name is noted when the moderator asks, since the room may not know the person afterwards.
	name   string
	method uint32
	// games counts the person's that were looked at, and withheld those of them that fair play keeps from the engine.
	games, withheld int
	// own and usual are the sides for the engine: the person's, and other people's under the same win rules.
	own, usual []*side
	clocks     []clockTimes
	opponents  opponents
}

// side is one player's part in a finished game.
type side struct {
	table.Seating
	game  *game.Game
	seat  game.Seat
	times []time.Duration
	// tally is nil until it has been measured.
	tally *agreement.Tally
}

// clockTimes has the sides that were played on one clock.
type clockTimes struct {
	clock      game.Clock
	own, usual []*side
}

// gather reads all that needs no engine. It is too slow for the writer.
func gather(e env.Env, asker room.Speaker, person room.PersonID, games int) *findings {
	f := &findings{room: asker.Room, person: person, method: agreement.Method()}
	theirs := table.FinishedContests(e.Tx, f.room, person, ownWindow)
	var own []*side
	for _, summary := range theirs {
		if len(own) < games {
			own = appendSide(e, own, table.Seating{Table: summary.ID, Person: person})
		}
	}
	if f.games = len(own); f.games == 0 {
		return f
	}
	others := slices.DeleteFunc(table.FinishedContests(e.Tx, f.room, 0, roomWindow),
		func(s table.Summary) bool { return slices.Contains(s.People[:], person) })
	usual := usualSample(e, others, func(summary table.Summary) bool {
		return slices.ContainsFunc(own, func(s *side) bool { return s.game.Settings().Rule == summary.Rule })
	})
	isAllowed := func(s *side) bool { return fairplay.Check(e, asker, question(s)) == nil }
	f.own, f.usual = list.Filter(own, isAllowed), list.Filter(usual, isAllowed)
	f.withheld = len(own) - len(f.own)
	for _, s := range slices.Concat(f.own, f.usual) {
		s.tally = recallTally(e.Tx, f.method, s)
	}
	f.clocks, f.opponents = timesByClock(e, own, others), findOpponents(e, f.room, person, theirs, others)
	return f
}

// appendSide leaves out a game that ended before the person had a move beyond the opening.
func appendSide(e env.Env, sides []*side, seating table.Seating) []*side {
	t := table.State(e, seating.Table)
	if t == nil || t.Game == nil || len(t.Game.Moves()) < fewestMoves {
		return sides
	}
	seat := t.SeatOf(seating.Person)
	return append(sides, &side{Seating: seating, game: t.Game, seat: seat, times: t.MoveTimes(seat, openingMoves)})
}

// usualSample gives people's sides in the latest of some games that are alike.
func usualSample(e env.Env, games []table.Summary, isAlike func(table.Summary) bool) (sides []*side) {
	taken := map[room.PersonID]int{}
	for _, summary := range list.Filter(games, isAlike) {
		for _, person := range summary.People {
			if before := len(sides); person.IsReal() && before < usualSides && taken[person] < sidesEach {
				sides = appendSide(e, sides, table.Seating{Table: summary.ID, Person: person})
				taken[person] += len(sides) - before
			}
		}
	}
	return sides
}

// timesByClock takes the clocks of most of a person's games.
func timesByClock(e env.Env, own []*side, others []table.Summary) []clockTimes {
	byClock := map[game.Clock][]*side{}
	for _, s := range own {
		byClock[s.game.Settings().Clock] = append(byClock[s.game.Settings().Clock], s)
	}
	clocks := slices.SortedFunc(maps.Keys(byClock), func(a, b game.Clock) int {
		return cmp.Or(len(byClock[b])-len(byClock[a]), cmp.Compare(byClock[b][0].Table, byClock[a][0].Table))
	})
	return list.Map(list.UpTo(clocks, clocksShown), func(clock game.Clock) clockTimes {
		return clockTimes{clock, byClock[clock], usualSample(e, others, func(s table.Summary) bool { return s.Clock == clock })}
	})
}

// unmeasured gives the sides without a tally, the person's own first.
func (f *findings) unmeasured() []*side {
	return list.Filter(slices.Concat(f.own, f.usual), func(s *side) bool { return s.tally == nil })
}
