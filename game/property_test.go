package game_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"xobot/game"
)

// TestMain fixes rapid's defaults, so that a run is repeatable and quick. Flags still override them.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "25", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func forEveryGame(t *testing.T, property func(*rapid.T, *game.Game)) {
	for _, rule := range game.Rules() {
		for _, opening := range game.Openings() {
			t.Run(string(rule)+"/"+string(opening), rapid.MakeCheck(func(t *rapid.T) {
				g, err := game.New(game.Settings{
					Rule: rule, Opening: opening, RefuseFouls: rapid.Bool().Draw(t, "refuse fouls"),
					Clock: game.Clock{Total: time.Minute, Increment: time.Second},
				})
				if err != nil {
					t.Fatal(err)
				}
				property(t, g)
			}))
		}
	}
}

// offeredPlay draws one of the plays that the Turn offers. Points come from near the centre, where lines form.
func offeredPlay(t *rapid.T, g *game.Game) game.Action {
	turn := g.Turn()
	var plays []game.Action
	if turn.OnPoint != "" {
		var points []game.Point
		for _, zone := range []game.Zone{{Side: 7}, {}} {
			for p := range game.Point(game.Points) {
				if zone.Contains(p) && g.CheckPoint(p) == nil {
					points = append(points, p)
				}
			}
			if points != nil {
				break
			}
		}
		if points == nil {
			t.Fatalf("no point can be named after %s: %+v", g.Moves(), turn)
		}
		plays = append(plays, game.Action{Kind: turn.OnPoint, Point: rapid.SampledFrom(points).Draw(t, "point")})
	}
	if turn.Task == game.Swapping {
		plays = append(plays, game.Action{Kind: game.TakeColour, Colour: game.Black}, game.Action{Kind: game.TakeColour, Colour: game.White})
	}
	if turn.Branch != game.NoBranch {
		plays = append(plays, game.Action{Kind: game.TakeBranch})
	}
	for count := range turn.Most {
		plays = append(plays, game.Action{Kind: game.Declare, Count: count + 1})
	}
	if turn.MayPass && len(g.Moves())%7 < 2 {
		plays = append(plays, game.Action{Kind: game.Pass})
	}
	play := rapid.SampledFrom(plays).Draw(t, "play")
	play.Seat = turn.Seat
	return play
}

// anyAction draws an action with no regard to what is legal or even on the board.
func anyAction(t *rapid.T) game.Action {
	return game.Action{
		Kind: rapid.SampledFrom([]game.ActionKind{
			game.AskUndo, game.Place, game.Retract, game.Pass, game.TakeColour, game.TakeBranch, game.Declare, game.Offer,
			game.Choose, game.AskUndo, game.AskDraw, game.Decline, game.Flag, game.Credit, game.AddTime, "",
		}).Draw(t, "kind"),
		Seat:   game.Seat(rapid.IntRange(0, 2).Draw(t, "seat")),
		Point:  game.Point(rapid.Uint8().Draw(t, "point")),
		Colour: game.Colour(rapid.IntRange(0, 3).Draw(t, "colour")),
		Count:  rapid.IntRange(-1, 30).Draw(t, "count"),
		Time:   time.Duration(rapid.IntRange(-1, 5).Draw(t, "seconds")) * time.Second,
	}
}

// visible is all that a caller can learn of a game.
func visible(g *game.Game, at time.Duration) string {
	board := g.Board()
	stones := make([]byte, len(board))
	for p, colour := range board {
		stones[p] = ".XO"[colour]
	}
	return fmt.Sprintln(string(stones), g.Moves(), fmt.Sprintf("%v", g.Offers()), g.Declared(), len(g.Plays()), g.Revision(), g.Outcome(), g.Turn(),
		g.Request(), g.SeatOf(game.Black), g.TurnStart(), g.Left(seatA, at), g.Left(seatB, at))
}

func TestOfferedPlaysAreOneSeatsAndReachNormalPlay(t *testing.T) {
	const longestOpening = 27
	forEveryGame(t, func(t *rapid.T, g *game.Game) {
		for i := 0; i <= longestOpening && !g.Over(); i++ {
			play := offeredPlay(t, g)
			stolen := play
			stolen.Seat = play.Seat.Other()
			if code := codeOf(g.Apply(stolen)); code != game.NotYourTurn {
				t.Fatalf("%+v out of turn: refusal %q", stolen, code)
			}
			if err := g.Apply(play); err != nil {
				t.Fatalf("%+v: %v", play, err)
			}
		}
		if turn := g.Turn(); turn.InOpening || turn.Task != game.Placing || turn.Seat != g.SeatOf(turn.Stone) {
			t.Fatalf("no normal play after %s: %+v", g.Moves(), turn)
		}
		for i, move := range g.Moves() {
			if move.Colour != []game.Colour{game.Black, game.White}[i%2] {
				t.Fatalf("move %d of %s is %s", i+1, g.Moves(), move.Colour)
			}
		}
	})
}

func TestAGameIsItsAcceptedActions(t *testing.T) {
	forEveryGame(t, func(t *rapid.T, g *game.Game) {
		var accepted []game.Action
		var now time.Duration
		for i := 0; i < 50 && !g.Over(); i++ {
			action := anyAction(t)
			if i%3 == 0 {
				action = offeredPlay(t, g)
			}
			now += time.Duration(rapid.IntRange(0, 8).Draw(t, "wait")) * time.Second
			action.At = now
			before, clone := visible(g, now), g.Clone()
			if err := g.Apply(action); err == nil {
				accepted = append(accepted, action)
			} else if after := visible(g, now); after != before {
				t.Fatalf("%+v was %v, yet changed\n%sto\n%s", action, err, before, after)
			}
			if visible(clone, now) != before {
				t.Fatalf("%+v changed a clone", action)
			}
		}
		replayed, err := game.Replay(g.Settings(), accepted)
		if err != nil || visible(replayed, now) != visible(g, now) {
			t.Fatalf("the replay differs (%v) from %s", err, visible(g, now))
		}
		untimed := g.Settings()
		untimed.Clock = game.Clock{}
		if replayed, err = game.Replay(untimed, g.Plays()); err != nil || replayed.Board() != g.Board() || replayed.Turn() != g.Turn() {
			t.Fatalf("the plays that stand lead elsewhere (%v) than %s", err, visible(g, now))
		}
	})
}

func TestSymmetriesKeepRefusalsAndOutcomes(t *testing.T) {
	forEveryGame(t, func(t *rapid.T, g *game.Game) {
		var images [game.Symmetries]*game.Game
		for s := range images {
			images[s] = g.Clone()
		}
		for i := 0; i < 60 && !g.Over(); i++ {
			play, probe := offeredPlay(t, g), game.Point(rapid.IntRange(0, game.Points-1).Draw(t, "probe"))
			refusal := codeOf(g.CheckPoint(probe))
			if err := g.Apply(play); err != nil {
				t.Fatal(err)
			}
			for s := range game.Symmetries {
				if got := codeOf(images[s].CheckPoint(s.Of(probe))); got != refusal {
					t.Fatalf("symmetry %d of %s after %s: refusal %q, want %q", s, probe, g.Moves(), got, refusal)
				}
				image := play
				image.Point = s.Of(play.Point)
				err := images[s].Apply(image)
				if got, want := images[s].Outcome(), g.Outcome(); err != nil || got.Reason != want.Reason || got.Winner != want.Winner {
					t.Fatalf("symmetry %d of %s: %+v (%v), want %+v", s, g.Moves(), got, err, want)
				}
			}
		}
	})
}

func TestSymmetriesAreEightDifferentMaps(t *testing.T) {
	var images []string
	for s := range game.Symmetries {
		images = append(images, s.Of(point(t, "a2")).String())
	}
	slices.Sort(images)
	if got, want := fmt.Sprint(images), "[a14 a2 b1 b15 n1 n15 o14 o2]"; got != want {
		t.Errorf("the images of a2 are %s, want %s", got, want)
	}
}
