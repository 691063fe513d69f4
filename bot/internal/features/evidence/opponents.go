package evidence

import (
	"cmp"
	"maps"
	"slices"

	"xobot/bot/internal/env"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/game"
	"xobot/ratings"
)

const (
	opponentsShown = 3
	// regularFrom is how many games someone needs for their opponents to count towards what is usual.
	regularFrom = 10
)

// opponents is whom a person plays, among people.
type opponents struct {
	// games counts all of theirs that have a result.
	games    int
	frequent []opponent
	// usualShares has, for each other regular player, the share of their games that is against their most frequent opponent.
	usualShares []float64
}

// opponent has the person's score against someone, and everyone else's.
type opponent struct {
	person     room.PersonID
	own, usual score
}

type score struct {
	halves ratings.Score
	games  int
}

// findOpponents takes a person's games, and the room's without them.
func findOpponents(e env.Env, in room.ID, person room.PersonID, theirs, others []table.Summary) opponents {
	var found opponents
	for other, games := range byOpponent(theirs)[person] {
		o := opponent{person: other, own: scoreAgainst(e, other, games)}
		if found.games += o.own.games; o.own.games > 0 {
			found.frequent = append(found.frequent, o)
		}
	}
	slices.SortFunc(found.frequent, func(a, b opponent) int {
		return cmp.Or(b.own.games-a.own.games, cmp.Compare(a.person, b.person))
	})
	found.frequent = list.UpTo(found.frequent, opponentsShown)
	for i, o := range found.frequent {
		met := byOpponent(table.FinishedContests(e.Tx, in, o.person, ownWindow))[o.person]
		delete(met, person)
		found.frequent[i].usual = scoreAgainst(e, o.person, slices.Concat(slices.Collect(maps.Values(met))...))
	}
	for _, met := range byOpponent(others) {
		all, most := 0, 0
		for _, games := range met {
			all, most = all+len(games), max(most, len(games))
		}
		if all >= regularFrom {
			found.usualShares = append(found.usualShares, float64(most)/float64(all))
		}
	}
	return found
}

// byOpponent sorts the games between people by each player, and then by their opponent.
func byOpponent(games []table.Summary) map[room.PersonID]map[room.PersonID][]table.ID {
	sorted := map[room.PersonID]map[room.PersonID][]table.ID{}
	for _, g := range games {
		for role, person := range g.People {
			if other := g.People[1-role]; person.IsReal() && other.IsReal() && other != person {
				if sorted[person] == nil {
					sorted[person] = map[room.PersonID][]table.ID{}
				}
				sorted[person][other] = append(sorted[person][other], g.ID)
			}
		}
	}
	return sorted
}

// scoreAgainst adds up what a person's opponents scored in some games, purged or not. It leaves out no-shows and void games.
func scoreAgainst(e env.Env, person room.PersonID, games []table.ID) (sum score) {
	tables := list.Map(games, func(id table.ID) *table.Table { return table.State(e, id) })
	for _, t := range table.IgnoringPurges(slices.DeleteFunc(tables, func(t *table.Table) bool { return t == nil })) {
		if t.Game != nil && t.Outcome().Result() != game.NoResult && !t.Ruling.IsUnplayed() {
			sum = score{sum.halves + t.ScoreOf(t.OpponentOf(person)), sum.games + 1}
		}
	}
	return sum
}
