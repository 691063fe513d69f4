package swisstest

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/google/go-cmp/cmp"

	"xobot/bot"
)

type gameRecord struct {
	ID                          int
	Black, White, Moves, Result string
}

type tournamentRecord struct {
	Finished bool
	Rounds   [][]struct {
		First, Second string
		Score         float64
	}
	Standings []struct {
		Name   string
		Points float64
	}
}

func exported[Record any](e *tournament, export func(context.Context, string, io.Writer) error) []Record {
	var output bytes.Buffer
	if err := export(e.t.Context(), e.Database, &output); err != nil {
		e.t.Fatal(err)
	}
	var records []Record
	for line := range bytes.Lines(output.Bytes()) {
		var record Record
		if err := json.Unmarshal(line, &record); err != nil {
			e.t.Fatal(err)
		}
		records = append(records, record)
	}
	return records
}

func same[T any](e *tournament, what string, got, want T) {
	e.t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		e.t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func (e *tournament) check() (gameCounts map[string]int) {
	same(e, "restarts, and players who are out", []int{e.restarts, len(e.lastRounds)}, []int{3, len(e.noShows) + 1})
	same(e, "a result was corrected", e.corrected != nil, true)

	var games []gameRecord
	pairings, points, met, gameCounts := map[string]float64{}, map[string]float64{}, map[[2]string]bool{}, map[string]int{}
	for _, g := range e.inOrder() {
		if g.played < len(g.points) && !g.abandoned {
			e.t.Errorf("game %d was cut short after %d moves", g.number, g.played)
		}
		result, score := []string{"black", "white"}[g.winner()], float64(1-g.winner())
		if g == e.corrected {
			result, score = "draw", 0.5
		}
		black, white := g.players[0], g.players[1]
		if met[g.players] {
			e.t.Errorf("%s and %s met twice", black, white)
		}
		met[g.players], met[[2]string{white, black}] = true, true
		games = append(games, gameRecord{g.number, black, white, strings.Join(g.points[:g.played], ""), result})
		pairings[fmt.Sprint(g.round, black, white)] = score
		points[black], points[white] = points[black]+score, points[white]+1-score
		gameCounts[black], gameCounts[white] = gameCounts[black]+1, gameCounts[white]+1
	}
	same(e, "games", exported[gameRecord](e, bot.ExportGames), games)

	record := exported[tournamentRecord](e, bot.ExportTournaments)[0]
	same(e, "finished after all its rounds", record.Finished && len(record.Rounds) == rounds, true)
	recorded := map[string]float64{}
	for i, round := range record.Rounds {
		var paired []string
		for _, p := range round {
			paired = append(paired, p.First)
			if p.Second == "" {
				points[p.First]++
			} else {
				paired, recorded[fmt.Sprint(i+1, p.First, p.Second)] = append(paired, p.Second), p.Score
			}
		}
		slices.Sort(paired)
		isOut := func(name string) bool { return e.lastRounds[name] != 0 && e.lastRounds[name] <= i }
		same(e, fmt.Sprint("the players of round ", i+1), paired, slices.DeleteFunc(slices.Clone(e.Players), isOut))
	}
	same(e, "pairings and their scores", recorded, pairings)

	standings := map[string]float64{}
	for _, row := range record.Standings {
		standings[row.Name] = row.Points
	}
	same(e, "points", standings, points)
	if !strings.Contains(e.podium, "🥇 "+record.Standings[0].Name) {
		e.t.Errorf("the podium lacks %s:\n%s", record.Standings[0].Name, e.podium)
	}
	return gameCounts
}

// report logs how late things were, and fails if an announcement never came.
func (e *tournament) report() {
	delay := func(words string, due time.Duration) time.Duration {
		for headline, at := range e.announced {
			if strings.Contains(headline, words) {
				return at - due
			}
		}
		e.t.Errorf("%q was never announced", words)
		return 0
	}
	var pairings, standings []time.Duration
	for i, began := range e.began {
		pairings = append(pairings, delay(fmt.Sprintf("round %d of %d", i+1, rounds), began))
		if i > 0 {
			standings = append(standings, delay(fmt.Sprint("after round ", i), began-pause))
		}
	}
	e.t.Logf("%d players, %d games, %s; waits, to the next second:", len(e.Players), len(e.games), e.now)
	e.t.Logf("first boards %s; later boards %s", spread(e.firstBoards), spread(e.laterBoards))
	e.t.Logf("pairings %v; standings %v; podium %s", pairings, standings, delay("is over", e.lastMove))
}

func spread(waits []time.Duration) string {
	slices.Sort(waits)
	return fmt.Sprintf("median %s, 95%% %s, longest %s", waits[len(waits)/2], waits[len(waits)*95/100], waits[len(waits)-1])
}
