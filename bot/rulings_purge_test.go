package bot

import (
	"fmt"
	"slices"

	"xobot/bot/internal/features/tournament"
)

// purge disqualifies someone, unless the tournament has yet to begin.
func (x *trial) purge() (said string, note func()) {
	name := x.pick(x.people...)
	entered := slices.ContainsFunc(x.record().Standings, func(s tournament.StandingRecord) bool { return s.Name == name })
	return "/mod purge <@" + name + ">" + x.pick("", " games=all"), func() {
		x.finishPurges()
		x.purges = append(x.purges, trialPurge{name, entered})
	}
}

type trialPurge struct {
	name         string
	disqualifies bool
}

// unpurge reverses a person's latest purge.
func (x *trial) unpurge() (said string, note func()) {
	if len(x.purges) == 0 {
		return "/mod unpurge " + x.someone(), nil
	}
	name := x.purges[x.rng.IntN(len(x.purges))].name
	return "/mod unpurge <@" + name + ">", func() {
		x.finishPurges()
		for i, p := range slices.Backward(x.purges) {
			if p.name == name {
				x.purges = slices.Delete(x.purges, i, i+1)
				return
			}
		}
	}
}

func (x *trial) isDisqualified(name string) bool {
	return slices.Contains(x.purges, trialPurge{name, true})
}

// afterPurges gives the matches as docs/cheating.md has the standings count them.
func (x *trial) afterPurges(r tournament.Record, matches []trialMatch) []trialMatch {
	keepsResults := r.Format.IsKnockout() && r.Boards == 0
	for _, s := range r.Standings {
		x.expect(s.Rank == 0 || !x.isDisqualified(s.Name), "%s is purged, and placed %d", s.Name, s.Rank)
	}
	matches = slices.Clone(matches)
	for i, m := range matches {
		if keepsResults || m.kind != "played" || m.points == [2]int{} || !slices.ContainsFunc(m.names[:], x.isDisqualified) {
			continue
		}
		matches[i].kind, matches[i].points = "forfeited", [2]int{}
		for side, name := range m.names {
			if !x.isDisqualified(name) {
				matches[i].points[side] = 2 * x.games
			}
		}
	}
	return matches
}

// purgeAndReverse holds, for a tournament that is over, that the one undoes the other.
func (x *trial) purgeAndReverse() {
	x.do("+1h")
	before, standings := x.everything(), fmt.Sprint(x.record().Standings)
	said, note := x.purge()
	if !x.do("boss: "+said) || !x.do("boss: /mod confirm") {
		return
	}
	note()
	x.recount()
	last := len(x.purges) - 1
	x.do("boss: /mod unpurge <@" + x.purges[last].name + "> | /mod confirm")
	x.finishPurges()
	x.purges = x.purges[:last]
	x.expectEverything(before)
	x.expect(fmt.Sprint(x.record().Standings) == standings, "the standings were %s", standings)
}
