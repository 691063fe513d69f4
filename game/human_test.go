package game_test

import (
	"maps"
	"strings"
	"testing"

	"xobot/game"
	"xobot/game/sharedtest"
)

type humanGame struct {
	winner  game.Result
	actions []game.Action
}

func recordedRenju() game.Settings {
	return game.Settings{Rule: game.Renju, Opening: game.NoOpening, PlayOut: true}
}

// humanGames gives the recorded games without a pass, and those with one.
func humanGames(t testing.TB) (plain, passing []humanGame) {
	for line := range strings.Lines(string(sharedtest.Read(t, "data/human-renju-games.txt"))) {
		words := strings.Fields(line)
		record := humanGame{winner: game.Result(words[0])}
		for i, word := range words[1:] {
			action := game.Action{Kind: game.Pass, Seat: game.Seat(i % 2)}
			if word != "--" {
				action.Kind, action.Point = game.Place, point(t, word)
			}
			record.actions = append(record.actions, action)
		}
		if strings.Contains(line, "--") {
			passing = append(passing, record)
		} else {
			plain = append(plain, record)
		}
	}
	return plain, passing
}

func TestHumanGames(t *testing.T) {
	plain, passing := humanGames(t)
	endings := map[string]int{}
	for i, record := range append(plain, passing...) {
		g, err := game.Replay(recordedRenju(), record.actions)
		if err != nil {
			t.Errorf("game %v: %v", record.actions, err)
			continue
		}
		if outcome := g.Outcome(); i < len(plain) && outcome.Winner != game.Empty {
			endings[outcome.Winner.String()+" by "+string(outcome.Reason)]++
			if outcome.Result() != record.winner {
				t.Errorf("%s: %s won, but the record says %s", g.Moves(), outcome.Winner, record.winner)
			}
		}
	}
	want := map[string]int{
		"black by five": 220, "white by five": 121, "white by 3x3": 113, "white by 4x4": 21, "white by overline": 8,
	}
	if len(plain) != 3988 || len(passing) != 12 || !maps.Equal(endings, want) {
		t.Errorf("%d and %d games, ending %v; want 3988 and 12, ending %v", len(plain), len(passing), endings, want)
	}
}

func BenchmarkReplayHumanGames(b *testing.B) {
	games, _ := humanGames(b)
	b.ReportAllocs()
	for b.Loop() {
		for _, record := range games {
			if _, err := game.Replay(recordedRenju(), record.actions); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(float64(b.N*len(games))/b.Elapsed().Seconds(), "games/s")
}
