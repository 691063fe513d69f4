package gomocup

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"xobot/game"
	"xobot/game/engine/lab/fake"
)

func TestMain(m *testing.M) { fake.Main(m) }

func clientOf(t *testing.T, behaviour fake.Behaviour) (*Client, fake.Engine) {
	t.Helper()
	engine := fake.New(t, behaviour)
	client, err := NewClient(engine.CommandLine)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	return client, engine
}

// gameOf plays points, "--" for a pass and "two" for Swap2's branch.
func gameOf(t *testing.T, rule game.Rule, opening game.Opening, plays string) *game.Game {
	t.Helper()
	g, err := game.New(game.Settings{Rule: rule, Opening: opening})
	for word := range strings.FieldsSeq(plays) {
		point, _ := game.ParsePoint(word)
		action := game.Action{Kind: game.Place, Seat: g.Turn().Seat, Point: point}
		if kind, special := map[string]game.ActionKind{"--": game.Pass, "two": game.TakeBranch}[word]; special {
			action.Kind = kind
		}
		err = errors.Join(err, g.Apply(action))
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// turnOf describes the engine's turn, or gives its error.
func turnOf(ctx context.Context, client *Client, g *game.Game) string {
	answer, err := client.Play(ctx, g, 10*time.Millisecond)
	if err != nil {
		return err.Error()
	}
	var words []string
	for _, action := range answer.Actions {
		words = append(words, map[game.ActionKind]string{
			game.Place: action.Point.String(), game.TakeColour: action.Colour.String(), game.TakeBranch: "two",
		}[action.Kind])
	}
	return strings.Join(words, " ")
}

func TestAnswersAndFaults(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		behaviour   fake.Behaviour
		opening     game.Opening
		plays, want string
	}{
		{fake.Play, game.NoOpening, "", "a15"},
		{fake.Chatter, game.NoOpening, "a15", "b15"},
		{fake.Say("SUGGEST 1, 2"), game.NoOpening, "h8", "b13"},
		{fake.Hang, game.NoOpening, "h8", "it hung"},
		{fake.Crash, game.NoOpening, "h8", "it crashed (exit status 3)"},
		{fake.Say("ERROR no weights"), game.NoOpening, "h8", `it answered "ERROR no weights"`},
		{fake.Say("7,7"), game.NoOpening, "h8", "it played the illegal move"},
		{fake.Say("15,0"), game.NoOpening, "h8", "it played the illegal move"},
		{fake.Say("-1,-1"), game.NoOpening, "h8", "it played the illegal move"},
		{fake.Say("0,0 1,1"), game.NoOpening, "h8", "it played the illegal move"},
		{fake.Say("SWAP"), game.NoOpening, "h8", "it played the illegal move"},
		{fake.Say("7,7 8,6 9,9"), game.Swap2, "", "h8 i9 j6"},
		{fake.Say("7,7"), game.Swap2, "", "it played the illegal move"},
		{fake.Say("SWAP"), game.Swap2, "h8 i9 j6", "black"},
		{fake.Say("0,0"), game.Swap2, "h8 i9 j6", "a15"},
		{fake.Say("0,0 1,0"), game.Swap2, "h8 i9 j6", "two a15 b15"},
		{fake.Say("SWAP"), game.Swap2, "h8 i9 j6 two a1 a2", "black"},
		{fake.Say("0,0"), game.Swap2, "h8 i9 j6 two a1 a2", "a15"},
		{fake.Say("0,0 1,0"), game.Swap2, "h8 i9 j6 two a1 a2", "it played the illegal move"},
		{fake.Say("UNKNOWN SWAP2BOARD"), game.Swap2, "", ErrInexpressible.Error()},
		{fake.Play, game.Swap2, "h8", ErrInexpressible.Error()},
		{fake.Play, game.Pro, "h8 i9", ErrInexpressible.Error()},
		{fake.Play, game.RIF, "h8 i9 j6", ErrInexpressible.Error()},
		{fake.Play, game.NoOpening, "h8 i9 j6 a1 a3 a5 --", ErrInexpressible.Error()},
	} {
		t.Run(string(c.opening), func(t *testing.T) {
			t.Parallel()
			client, _ := clientOf(t, c.behaviour)
			got := turnOf(t.Context(), client, gameOf(t, game.Renju, c.opening, c.plays))
			if got != c.want && (!strings.HasPrefix(c.want, "it ") || !strings.HasPrefix(got, c.want)) {
				t.Errorf("%s after %q: got %q, want %q", c.behaviour, c.plays, got, c.want)
			}
		})
	}
}

func TestProcessIsKeptWhereThatIsSafe(t *testing.T) {
	t.Setenv("XOBOT_TELEGRAM_TOKEN", "secret")
	for behaviour, launches := range map[fake.Behaviour]int{fake.Play: 2, fake.OneGame: 3} {
		client, engine := clientOf(t, behaviour)
		for _, c := range []struct {
			rule        game.Rule
			plays, want string
		}{
			{game.Classic, "h8", "a15"},
			{game.Classic, "h8 a15 b15", "c15"},
			{game.Classic, "a15 h8 c15 h9 h10", "b15"},
			{game.Renju, "a15 h8 c15 h9 h10 b15 d15", "e15"},
		} {
			if got := turnOf(t.Context(), client, gameOf(t, c.rule, game.NoOpening, c.plays)); got != c.want {
				t.Errorf("%s after %s: got %q, want %s", behaviour, c.plays, got, c.want)
			}
		}
		client.Close()
		for line, want := range map[string]int{
			"launched": launches, "TURN 1,0": 1, "BOARD": 3, "7,7,2": 1, "7,7,1": 2, "INFO rule 1": 2, "INFO rule 4": 1,
			"INFO timeout_turn 10": 4, "XOBOT_": 0,
		} {
			if got := engine.Heard(line); got != want {
				t.Errorf("%s heard %q %d times, want %d", behaviour, line, got, want)
			}
		}
	}
}

func TestAnEngineThatKnowsSwap2IsAskedAgainAfterAFault(t *testing.T) {
	t.Parallel()
	client, _ := clientOf(t, fake.Say("SWAP"))
	g := gameOf(t, game.Classic, game.Swap2, "h8 i9 j6")
	turnOf(t.Context(), client, g)
	client.process.kill()
	turnOf(t.Context(), client, g)
	if got := turnOf(t.Context(), client, g); got != "black" {
		t.Errorf("after a crash: %s", got)
	}
}

func TestSwap2IsNotAskedForAgain(t *testing.T) {
	t.Parallel()
	for _, behaviour := range []fake.Behaviour{fake.Say("UNKNOWN"), fake.Say("ERROR what?")} {
		client, engine := clientOf(t, behaviour)
		g := gameOf(t, game.Classic, game.Swap2, "")
		turnOf(t.Context(), client, g)
		if got := turnOf(t.Context(), client, g); got != ErrInexpressible.Error() || engine.Heard("SWAP2BOARD") != 1 {
			t.Errorf("%s was asked %d times, and then: %s", behaviour, engine.Heard("SWAP2BOARD"), got)
		}
	}
}

func TestCancellingEndsTheWait(t *testing.T) {
	t.Parallel()
	client, _ := clientOf(t, fake.Hang)
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	_, err := client.Play(ctx, gameOf(t, game.Classic, game.NoOpening, "h8"), time.Hour)
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}
