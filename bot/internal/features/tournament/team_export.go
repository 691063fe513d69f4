package tournament

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"xobot/bot/internal/command"
	"xobot/bot/internal/csvfile"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
)

// withTeamColumn adds each player's team to the rows of the crosstable, whose second column is the seed, if there are teams.
func (w whole) withTeamColumn(rows [][]string) [][]string {
	teams := w.teams()
	if len(teams) == 0 {
		return rows
	}
	cells := map[string]string{"seed": "team"}
	for player, team := range w.teamsByPlayer(teams) {
		cells[strconv.Itoa(int(player))] = csvfile.Text(teams[team-1].name)
	}
	after := slices.Index(rows[0], "name") + 1
	return list.Map(rows, func(row []string) []string { return slices.Insert(row, after, cells[row[1]]) })
}

// teamsCSV gives the teams' standings, or nothing if there are none.
func (w whole) teamsCSV() ([]byte, error) {
	r := w.teamResults()
	if len(r.standings) == 0 {
		return nil, nil
	}
	header := []string{"rank", "seed", "team", "points", "counted"}
	if r.hasMatches() {
		header = append([]string{"rank", "seed", "team", "match points", "board points"},
			command.Choices(w.options.teamTieBreaks()...)...)
		for i := range r.history.Rounds {
			header = append(header, "round "+strconv.Itoa(i+1))
		}
	}
	rows := [][]string{header}
	for _, s := range r.standings {
		row := []string{strconv.Itoa(s.Rank), strconv.Itoa(int(s.Seed)), csvfile.Text(s.name), figures(points(s.Points))}
		if r.hasMatches() {
			row = slices.Concat(row, []string{figures(points(s.BoardPoints))}, list.Map(list.Map(s.TieBreaks, value), figures),
				list.Map(r.matchesOf(s.Seed), func(m pairing.TeamMatch) string { return r.cell(m, s.Seed) }))
		} else {
			row = append(row, csvfile.Text(strings.Join(list.Map(s.players[:len(s.counted)], w.nameOf), ", ")))
		}
		rows = append(rows, row)
	}
	return csvfile.Write(rows)
}

// cell gives a team's round as "2.5 to 1.5 v 3": its board points, the other team's, and that one's seed.
func (r teamResults) cell(m pairing.TeamMatch, of pairing.Seed) string {
	score, opponent := m.Score(), m.Second
	if of == m.Second {
		score[0], score[1], opponent = score[1], score[0], m.First
	}
	switch {
	case opponent == 0:
		return string(m.Kind)
	case !m.Done():
		return fmt.Sprintf("playing v %d", opponent)
	default:
		return fmt.Sprintf("%s to %s v %d", figures(points(score[0])), figures(points(score[1])), opponent)
	}
}

// TeamsRecord is the fields that a Record has only if its tournament has teams.
type TeamsRecord struct {
	// Boards is set where the teams play matches, and Best where that many players' points count instead.
	Boards            int                 `json:"boards,omitempty"`
	Best              int                 `json:"best,omitempty"`
	Teams             []TeamRecord        `json:"teams,omitempty"`
	TeamTieBreakOrder []pairing.TieBreak  `json:"team_tiebreak_order,omitempty"`
	TeamRounds        [][]TeamMatchRecord `json:"team_rounds,omitempty"`
}

// TeamRecord is a team and how it stands. Rank is 0 before the start, and for one without a ranked player.
type TeamRecord struct {
	Rank        int       `json:"rank"`
	Name        string    `json:"name"`
	Points      float64   `json:"points"`
	BoardPoints *float64  `json:"board_points,omitempty"`
	TieBreaks   []float64 `json:"tiebreaks,omitempty"`
	Players     []string  `json:"players"`
}

// TeamMatchRecord is a pairing of teams, whose scores are board points. On each board, First is the first team's player, and a
// missing player's name is empty.
type TeamMatchRecord struct {
	PairingRecord
	Boards []PairingRecord `json:"boards"`
}

func (w whole) teamsRecord() (record TeamsRecord) {
	r := w.teamResults()
	record.Boards, record.TeamTieBreakOrder = w.options.boards(), w.options.teamTieBreaks()
	if len(r.teams) > 0 && record.Boards == 0 {
		record.Best = w.options.bestOfTeam()
	}
	for _, s := range r.standings {
		row := TeamRecord{Rank: s.Rank, Name: s.name, Points: points(s.Points), TieBreaks: list.Map(s.TieBreaks, value),
			Players: list.Map(s.players, w.nameOf)}
		if r.hasMatches() {
			row.BoardPoints = new(points(s.BoardPoints))
		}
		record.Teams = append(record.Teams, row)
	}
	for _, m := range r.teams {
		if !slices.ContainsFunc(r.standings, func(s teamStanding) bool { return s.Seed == m.seed }) {
			record.Teams = append(record.Teams, TeamRecord{Name: m.name, Players: list.Map(w.roster(m), w.nameOf)})
		}
	}
	playerName := func(seed pairing.Seed) string { return w.nameOf(w.seeded(seed)) }
	for _, round := range r.history.Rounds {
		record.TeamRounds = append(record.TeamRounds, list.Map(round, func(m pairing.TeamMatch) TeamMatchRecord {
			return TeamMatchRecord{pairingRecord([2]pairing.Seed{m.First, m.Second}, r.nameOf, r.history.BoardPoints(m), m.Done()),
				list.Map(m.Boards, func(b pairing.Board) PairingRecord { return pairingRecord(b.Players(), playerName, b.Score(), b.Done) })}
		}))
	}
	return record
}

func pairingRecord(sides [2]pairing.Seed, nameOf func(pairing.Seed) string, score [2]pairing.Halves, done bool) PairingRecord {
	var p PairingRecord
	if sides[0] != 0 {
		p.First = nameOf(sides[0])
	}
	if sides[1] != 0 {
		p.Second = nameOf(sides[1])
	}
	if done {
		p.Score, p.SecondScore = new(points(score[0])), new(points(score[1]))
	}
	return p
}
