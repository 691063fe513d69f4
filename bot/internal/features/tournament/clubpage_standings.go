package tournament

import (
	"slices"
	"strconv"

	"xobot/bot/chat"
	"xobot/bot/internal/clubpage"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/list"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/badge"
	"xobot/render"
)

// mostCrossColumns bounds a crosstable's results: an arena's latest, or those of a round robin that fits a square.
const mostCrossColumns = 64

// standingRow begins a player's row, up to their points.
func (p eventPage) standingRow(s pairing.Standing) clubpage.Row {
	n := p.seeded(s.Seed)
	row := clubpage.Row{Place: strconv.Itoa(s.Rank), Name: p.visit.Player(n.person),
		Cells: []clubpage.Cell{{Text: text.Halves(s.Points), Tone: clubpage.Main}}}
	switch {
	case s.Rank == unranked:
		row.Place = "–"
	case p.state == finished && s.Rank <= ladder.PodiumPlaces:
		row.Place = badge.Medal(p.Scope, s.Rank).String()
	}
	// Why someone is out, or has had their points changed, is the room's own business.
	var remarks []chat.Text
	if team := p.teamRemark(n); team != "" {
		remarks = append(remarks, text.Quote(team))
	}
	if n.presence != present {
		remarks = append(remarks, p.Text("club.withdrawn"))
	}
	if n.adjustment != 0 {
		remarks = append(remarks, p.Text("club.adjusted", text.Word("amount", signedHalves(n.adjustment))))
	}
	row.Remark = text.Join(" · ", remarks...).String()
	return row
}

// addTieBreakColumns gives the note that explains their headings, if there are any.
func (p eventPage) addTieBreakColumns(table *clubpage.Table, kinds []pairing.TieBreak) []string {
	var legend []chat.Text
	for _, kind := range kinds {
		short := p.Label(text.ID("tiebreak_short." + kind))
		table.Columns = append(table.Columns, short)
		legend = append(legend, p.Detailed(text.Plain(short), p.Text(text.ID("club.tiebreak_"+kind))))
	}
	if legend == nil {
		return nil
	}
	return []string{text.Join(" · ", legend...).String()}
}

// pointsNotes explains points that are not the sum of the results.
func (p eventPage) pointsNotes() []string {
	if p.options.format() != pairing.Arena {
		return nil
	}
	return []string{p.Label("club.arena_points")}
}

func (p eventPage) addStandings() {
	table := &clubpage.Table{Label: p.Label("button.standings"), Names: p.Label("club.player"),
		Columns: []string{p.Label("ranking.points")}}
	kinds := p.options.tieBreaks()
	s := clubpage.Section{Table: table, Notes: append(p.pointsNotes(), p.addTieBreakColumns(table, kinds)...)}
	table.Columns = append(table.Columns, p.Label("ranking.elo"))
	var standings []pairing.Standing
	standings, s.Pages = clubpage.Paged(p.visit, p.standings(), rowsOnPage)
	for _, standing := range standings {
		row, n := p.standingRow(standing), p.seeded(standing.Seed)
		for i, tieBreak := range standing.TieBreaks {
			cell := clubpage.Cell{Text: p.Decimal(value(tieBreak))}
			if kinds[i] == pairing.Performance && tieBreak == 0 {
				cell.Text = "–"
			}
			row.Cells = append(row.Cells, cell)
		}
		row.Cells = append(row.Cells, p.eloCell(n, n.elo))
		table.Rows = append(table.Rows, row)
	}
	p.visit.Add(s)
}

// addCrosstable has a column for each opponent in a round robin, and otherwise for each round. Players go by their rows' numbers.
func (p eventPage) addCrosstable() {
	all := p.standings()
	numbers := map[pairing.Seed]int{}
	for i, s := range all {
		numbers[s.Seed] = i + 1
	}
	table := &clubpage.Table{Label: p.Label("club.crosstable"), Names: p.Label("club.player"),
		Columns: []string{p.Label("ranking.points")}}
	shown, pages := clubpage.Paged(p.visit, all, rowsOnPage)
	isSquare := p.options.format() == pairing.RoundRobin && len(all) <= mostCrossColumns
	gamesPages := p.gamesPages()
	for _, s := range shown {
		row, rounds := p.standingRow(s), p.appearances(s.Seed)
		if row.Place = strconv.Itoa(numbers[s.Seed]); isSquare {
			row.Cells = append(row.Cells, p.cellsByOpponent(s.Seed, rounds, all)...)
		} else {
			for _, a := range rounds[max(0, len(rounds)-mostCrossColumns):] {
				row.Cells = append(row.Cells, p.roundCell(a, numbers, gamesPages))
			}
		}
		for len(table.Columns) < len(row.Cells) {
			table.Columns = append(table.Columns, strconv.Itoa(len(table.Columns)))
		}
		table.Rows = append(table.Rows, row)
	}
	for i, row := range table.Rows {
		table.Rows[i].Cells = slices.Concat(row.Cells, make([]clubpage.Cell, len(table.Columns)-len(row.Cells)))
	}
	legend := p.Label("club.cross_rounds")
	if isSquare {
		legend = p.Label("club.cross_square")
	}
	p.visit.Add(clubpage.Section{Table: table, Pages: pages, Notes: append(p.pointsNotes(), legend)})
}

var resultTones = map[render.Result]clubpage.Tone{
	render.Won: clubpage.Won, render.Drew: clubpage.Drew, render.Lost: clubpage.Lost,
}

func (p eventPage) roundCell(a appearance, numbers map[pairing.Seed]int, gamesPages map[*match]clubpage.Address) clubpage.Cell {
	if a.match == nil || a.match.Kind == pairing.Rest {
		return clubpage.Cell{Text: "–"}
	}
	cell := clubpage.Cell{Text: "…", Tone: resultTones[a.result()]}
	if a.match.Done {
		cell.Text = text.Halves(a.match.Points[a.side])
	}
	if a.opponent() != 0 {
		cell.Small, cell.URL = strconv.Itoa(numbers[a.opponent()]), p.visit.URL(gamesPages[a.match])
		cell.Label = p.Label("club.against", text.Word("score", cell.Text), text.Word("number", cell.Small),
			text.Name("name", p.nameOf(p.seeded(a.opponent()))))
	}
	return cell
}

// cellsByOpponent adds up what a player has scored against each of the standings.
func (p eventPage) cellsByOpponent(own pairing.Seed, rounds []appearance, all []pairing.Standing) []clubpage.Cell {
	return list.Map(all, func(other pairing.Standing) clubpage.Cell {
		if other.Seed == own {
			return clubpage.Cell{Text: "×"}
		}
		met := list.Filter(rounds, func(a appearance) bool { return a.match != nil && a.opponent() == other.Seed })
		if !slices.ContainsFunc(met, func(a appearance) bool { return a.match.Done }) {
			return clubpage.Cell{Text: map[bool]string{true: "…"}[len(met) > 0]}
		}
		sum := appearance{match: &match{Match: pairing.Match{Kind: pairing.Played, Done: true}}}
		for _, a := range met {
			sum.match.Points[0] += a.match.Points[a.side]
			sum.match.Points[1] += a.match.Points[1-a.side]
		}
		return clubpage.Cell{Text: text.Halves(sum.match.Points[0]), Tone: resultTones[sum.result()]}
	})
}
