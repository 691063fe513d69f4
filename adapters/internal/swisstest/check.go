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

func exported[Record any](tn *tournament, export func(context.Context, string, io.Writer) error) []Record {
	var output bytes.Buffer
	if err := export(tn.t.Context(), tn.Database, &output); err != nil {
		tn.t.Fatal(err)
	}
	var records []Record
	for line := range bytes.Lines(output.Bytes()) {
		var record Record
		if err := json.Unmarshal(line, &record); err != nil {
			tn.t.Fatal(err)
		}
		records = append(records, record)
	}
	return records
}

func same[T any](tn *tournament, what string, got, want T) {
	tn.t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		tn.t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func (tn *tournament) check() (gameCounts map[string]int) {
	same(tn, "restarts, and players who are out", []int{tn.restarts, len(tn.lastRounds)}, []int{3, len(tn.noShows) + 1})
	same(tn, "a result was corrected", tn.corrected != nil, true)

	var games []gameRecord
	pairings, points, met, gameCounts := map[string]float64{}, map[string]float64{}, map[[2]string]bool{}, map[string]int{}
	for _, g := range tn.inOrder() {
		if g.played < len(g.points) && !g.abandoned {
			tn.t.Errorf("game %d was cut short after %d moves", g.number, g.played)
		}
		result, score := []string{"black", "white"}[g.winner()], float64(1-g.winner())
		if g == tn.corrected {
			result, score = "draw", 0.5
		}
		black, white := g.players[0], g.players[1]
		if met[g.players] {
			tn.t.Errorf("%s and %s met twice", black, white)
		}
		met[g.players], met[[2]string{white, black}] = true, true
		games = append(games, gameRecord{g.number, black, white, strings.Join(g.points[:g.played], ""), result})
		pairings[fmt.Sprint(g.round, black, white)] = score
		points[black], points[white] = points[black]+score, points[white]+1-score
		gameCounts[black], gameCounts[white] = gameCounts[black]+1, gameCounts[white]+1
	}
	same(tn, "games", exported[gameRecord](tn, bot.ExportGames), games)

	record := exported[tournamentRecord](tn, bot.ExportTournaments)[0]
	same(tn, "finished after all its rounds", record.Finished && len(record.Rounds) == rounds, true)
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
		isOut := func(name string) bool { return tn.lastRounds[name] != 0 && tn.lastRounds[name] <= i }
		same(tn, fmt.Sprint("the players of round ", i+1), paired, slices.DeleteFunc(slices.Clone(tn.Players), isOut))
	}
	same(tn, "pairings and their scores", recorded, pairings)

	standings := map[string]float64{}
	for _, row := range record.Standings {
		standings[row.Name] = row.Points
	}
	same(tn, "points", standings, points)
	if !strings.Contains(tn.podium, "🥇 "+record.Standings[0].Name) {
		tn.t.Errorf("the podium lacks %s:\n%s", record.Standings[0].Name, tn.podium)
	}
	return gameCounts
}

// report logs how late things were, and fails if an announcement never came.
func (tn *tournament) report() {
	delay := func(words string, due time.Duration) time.Duration {
		for headline, at := range tn.announced {
			if strings.Contains(headline, words) {
				return at - due
			}
		}
		tn.t.Errorf("%q was never announced", words)
		return 0
	}
	var pairings, standings []time.Duration
	for i, began := range tn.began {
		pairings = append(pairings, delay(fmt.Sprintf("round %d of %d", i+1, rounds), began))
		if i > 0 {
			standings = append(standings, delay(fmt.Sprint("after round ", i), began-pause))
		}
	}
	tn.t.Logf("%d players, %d games, %s; waits, to the next second:", len(tn.Players), len(tn.games), tn.now)
	tn.t.Logf("first boards %s; later boards %s", spread(tn.firstBoards), spread(tn.laterBoards))
	tn.t.Logf("pairings %v; standings %v; podium %s", pairings, standings, delay("is over", tn.lastMove))
}

func spread(waits []time.Duration) string {
	slices.Sort(waits)
	return fmt.Sprintf("median %s, 95%% %s, longest %s", waits[len(waits)/2], waits[len(waits)*95/100], waits[len(waits)-1])
}
