package render

import (
	"cmp"
	"strconv"

	"xobot/render/internal/font"
)

const maxRows = 32

// layoutMetrics describes the space for standings, in a picture or in a terminal. Its widths are in the units of measure.
type layoutMetrics struct {
	measure font.Measure
	// name gives what can be shown of users' text.
	name  func(string) string
	score func(float64) score

	width, gap, round, minRank int
	// A name is cut to shortName to make room for rounds, and to longName in any case.
	shortName, longName int
}

// standingsLayout is standings fitted to some layoutMetrics. From left to right it has ranks, seeds, names, rounds and scores.
type standingsLayout struct {
	rows  []StandingsRow
	names []string
	// more tells of the rows that are left out.
	more string

	rankWidth, seedWidth, nameWidth, width int
	firstRound, rounds                     int
	// scores are the points, and then the tie-breaks.
	scores []scoreColumn
}

type scoreColumn struct {
	heading string
	values  []score
	// The values' two pieces meet at point.
	width, point int
}

func (m layoutMetrics) column(heading string, rows []StandingsRow, value func(StandingsRow) score) scoreColumn {
	c := scoreColumn{heading: heading}
	var wholes, fractions int
	for _, row := range rows {
		s := value(row)
		c.values = append(c.values, s)
		wholes, fractions = max(wholes, m.measure(s.whole)), max(fractions, m.measure(s.fraction))
	}
	c.width = max(wholes+fractions, m.measure(heading))
	c.point = (c.width-wholes-fractions+1)/2 + wholes
	return c
}

// fit gives out room in order of need: to the points, short names, a few rounds, the tie-breaks, the other
// rounds and at last whole names.
func (m layoutMetrics) fit(s Standings) standingsLayout {
	const fewRounds = 7
	t := standingsLayout{rows: s.Rows[:min(len(s.Rows), maxRows)], rankWidth: m.minRank}
	if others := len(s.Rows) - len(t.rows); others > 0 {
		t.more = "+" + strconv.Itoa(others)
	}
	var longestName int
	for _, row := range t.rows {
		name := m.name(row.Name)
		t.names, longestName = append(t.names, name), max(longestName, m.measure(name))
		t.rankWidth = max(t.rankWidth, m.measure(rankLabel(row.Rank)))
		t.seedWidth = max(t.seedWidth, m.measure(seedLabel(row.Seed)))
	}
	t.nameWidth = min(longestName, m.shortName)
	points := func(r StandingsRow) score { return m.score(r.Points) }
	t.scores = []scoreColumn{m.column(cmp.Or(m.name(s.Points), "Pts"), t.rows, points)}
	room := m.width - t.rankWidth - t.seedWidth - t.nameWidth - t.scores[0].width - 4*m.gap

	rounds, played := countRounds(t.rows)
	for i, heading := range s.TieBreaks {
		heading = m.measure.Truncate(m.name(heading), m.measure("Heading"), "")
		column := m.column(heading, t.rows, func(r StandingsRow) score {
			if i >= len(r.TieBreaks) {
				return score{}
			}
			return m.score(r.TieBreaks[i])
		})
		if room-m.gap-column.width < min(rounds, fewRounds)*m.round {
			break
		}
		t.scores, room = append(t.scores, column), room-m.gap-column.width
	}
	t.rounds = min(rounds, room/m.round)
	t.firstRound = max(played-t.rounds, 0)
	room -= t.rounds * m.round

	extra := min(room, min(longestName, m.longName)-t.nameWidth)
	t.nameWidth, t.width = t.nameWidth+extra, m.width-room+extra
	return t
}

// countRounds gives how many rounds there are, and the number of the last that has a result.
func countRounds(rows []StandingsRow) (rounds, played int) {
	for _, row := range rows {
		rounds = max(rounds, len(row.Results))
		for round := range row.Results {
			if row.result(round) != NoResult {
				played = max(played, round+1)
			}
		}
	}
	return rounds, played
}

// roundHeading numbers a column of results. Numbers of several digits would touch, so of those only
// every other is given, counting back from the last.
func (t *standingsLayout) roundHeading(column int) string {
	round, last := t.firstRound+column+1, t.firstRound+t.rounds
	if last >= 10 && (last-round)%2 == 1 {
		return ""
	}
	return strconv.Itoa(round)
}
