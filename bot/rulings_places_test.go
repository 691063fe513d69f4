package bot

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"xobot/bot/internal/features/tournament"
	"xobot/bot/internal/list"
)

// This is the part of TestRulingsMixedWithPlay that works places out by docs/pairing.md, with no help from package pairing.

// trialRound is a round from one player's side, in points. Its kind is empty if they were absent.
type trialRound struct {
	kind, opponent string
	own, conceded  float64
	done           bool
}

func (r trialRound) isMissed() bool {
	return r.kind != "played" && r.kind != "bye" && (r.kind != "forfeited" || r.own == 0)
}

// trialTable has everyone's rounds, in order.
type trialTable struct {
	rounds map[string][]trialRound
	swiss  bool
	// draw is what a drawn pairing scores.
	draw float64
	elo  func(name string) float64
}

func (x *trial) crosstable(r tournament.Record, matches []trialMatch) trialTable {
	t := trialTable{rounds: map[string][]trialRound{}, swiss: r.Format == "swiss", draw: float64(x.games) / 2,
		elo: func(name string) float64 {
			return query[float64](x.club, `SELECT entrants.elo FROM entrants JOIN members USING (person_id) WHERE name = ?`, name)
		}}
	for _, s := range r.Standings {
		t.rounds[s.Name] = slices.Repeat([]trialRound{{done: true}}, len(r.Rounds))
		for _, m := range matches {
			if side := slices.Index(m.names[:], s.Name); side >= 0 {
				t.rounds[s.Name][m.round-1] = trialRound{m.kind, m.names[1-side],
					float64(m.points[side]) / 2, float64(m.points[1-side]) / 2, m.done}
			}
		}
	}
	return t
}

// sum adds up a value of a player's finished rounds.
func (t trialTable) sum(name string, value func(trialRound) float64) (total float64) {
	for _, r := range t.rounds[name] {
		if r.done {
			total += value(r)
		}
	}
	return total
}

func (t trialTable) score(name string) float64 {
	return t.sum(name, func(r trialRound) float64 { return r.own })
}

// worth is the value of one of a player's rounds, by the table of unplayed rounds.
func (t trialTable) worth(name string, r trialRound) float64 {
	switch {
	case !t.swiss:
		return t.score(r.opponent)
	case r.opponent == "":
		return min(t.score(name), t.draw*float64(len(t.rounds[name])))
	}
	adjusted := t.score(r.opponent)
	for _, last := range slices.Backward(t.rounds[r.opponent]) {
		if !last.isMissed() {
			break
		}
		if last.kind == "" || last.kind == "rest" {
			adjusted += t.draw
		}
	}
	if r.kind == "forfeited" {
		return min(t.score(name), adjusted)
	}
	return adjusted
}

func (t trialTable) median(name string) (total float64) {
	rounds := list.Filter(t.rounds[name], func(r trialRound) bool { return r.done })
	slices.SortFunc(rounds, func(a, b trialRound) int { return cmp.Compare(t.worth(name, a), t.worth(name, b)) })
	if len(rounds) < 2 {
		return 0
	}
	cut := max(0, slices.IndexFunc(rounds, trialRound.isMissed))
	rounds = slices.Delete(rounds, cut, cut+1)
	for _, r := range rounds[:len(rounds)-1] {
		total += t.worth(name, r)
	}
	return total
}

// direct is a player's points against some rivals, or 0 unless those have all met.
func (t trialTable) direct(name string, level []string) float64 {
	for _, a := range level {
		for _, b := range level {
			if a != b && !slices.ContainsFunc(t.rounds[a], func(r trialRound) bool { return r.done && r.opponent == b }) {
				return 0
			}
		}
	}
	return t.sum(name, func(r trialRound) float64 { return r.own * oneIf(slices.Contains(level, r.opponent)) })
}

func (t trialTable) performance(name string) float64 {
	played := list.Filter(t.rounds[name], func(r trialRound) bool { return r.done && r.kind == "played" && r.own+r.conceded > 0 })
	total := 0.0
	for _, r := range played {
		total += t.elo(r.opponent) + 400*(r.own-r.conceded)/(r.own+r.conceded)
	}
	return math.Round(total / float64(max(1, len(played))))
}

func oneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// tieBreaks gives the values of a format's default tie-breaks. level has those who have as many points as the player.
func (t trialTable) tieBreaks(r tournament.Record, name string, level []string) []float64 {
	berger, running := t.sum(name, func(r trialRound) float64 { return r.own * t.worth(name, r) }), 0.0
	switch {
	case r.Format == "arena" || r.Boards > 0:
		return []float64{t.performance(name)}
	case t.swiss:
		return []float64{t.median(name), t.sum(name, func(r trialRound) float64 { return t.worth(name, r) }), berger,
			t.sum(name, func(r trialRound) float64 { running += r.own; return running })}
	default:
		return []float64{t.direct(name, level), berger,
			t.sum(name, func(r trialRound) float64 { return oneIf(r.opponent != "" && r.own > r.conceded) })}
	}
}

// recountPlaces holds that players share a place only if they are level on points and on every tie-break.
func (x *trial) recountPlaces(r tournament.Record, ranked []tournament.StandingRecord, matches []trialMatch) {
	t := x.crosstable(r, matches)
	for _, s := range ranked {
		level := list.Filter(r.Standings, func(other tournament.StandingRecord) bool { return other.Points == s.Points })
		want := t.tieBreaks(r, s.Name, list.Map(level, func(other tournament.StandingRecord) string { return other.Name }))
		x.expect(slices.Equal(s.TieBreaks, want), "%s has the tie-breaks %v, and %v by the results", s.Name, s.TieBreaks, want)
		place := 1
		for _, other := range ranked {
			place += max(0, cmp.Or(cmp.Compare(other.Points, s.Points), slices.Compare(other.TieBreaks, s.TieBreaks)))
		}
		x.expect(s.Rank == place, "%s is placed %d, and %d by points and tie-breaks", s.Name, s.Rank, place)
	}
}

// recountKnockoutPlaces holds that in the end there is at most one winner, that nobody is above someone who got further, and that
// only those who went out at one stage share a place.
func (x *trial) recountKnockoutPlaces(r tournament.Record, ranked []tournament.StandingRecord, matches []trialMatch) {
	for i, s := range ranked {
		x.expect(i == 0 || s.Rank == ranked[i-1].Rank || s.Rank > i, "%s is placed %d below %d others", s.Name, s.Rank, i)
		if !r.Finished {
			continue
		}
		least, most := stageReached(r, matches, s.Name)
		for _, above := range ranked[:i] {
			theirLeast, theirMost := stageReached(r, matches, above.Name)
			x.expect(s.Rank > 1, "%s and %s both win", s.Name, above.Name)
			x.expect(theirMost >= least, "%s got further than %s", s.Name, above.Name)
			x.expect(above.Rank < s.Rank || theirLeast <= most, "%s and %s went out at different stages", s.Name, above.Name)
		}
	}
}

// stageReached gives the round of a knockout, or of a double one's losers' bracket, in which a player went out. It is a range
// only for someone whose last pairing did not put them out, as after a late correction.
func stageReached(r tournament.Record, matches []trialMatch, name string) (least, most int) {
	own := list.Filter(matches, func(m trialMatch) bool { return slices.Contains(m.names[:], name) })
	m := own[len(own)-1]
	side := slices.Index(m.names[:], name)
	won := int(oneIf(m.points[side] > m.points[1-side]))
	if r.Format == "knockout" {
		return m.round, m.round + won
	}
	depth := bits.Len(uint(len(r.Standings) - 1))
	final, slots := 2*depth-1, 0
	// The slots are numbered through the winners' bracket, and then the losers', whose rounds come in pairs of equal length.
	for level := 1; level <= depth; level++ {
		if slots += 1 << (depth - level); m.slot <= slots {
			least = max(2*level-2, 1)
			return least, least + final*int(oneIf(m.kind != "forfeited" || m.points != [2]int{}))
		}
	}
	for level := 1; level < final; level++ {
		if slots += 1 << (depth - 1 - (level+1)/2); m.slot <= slots {
			return level, level + final*int(oneIf(m.points[side] >= m.points[1-side] && (m.kind == "played" || won == 1)))
		}
	}
	return final + won, final + won
}
