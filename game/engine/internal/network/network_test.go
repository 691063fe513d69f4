package network

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"xobot/game"
	"xobot/game/engine/internal/position"
)

// randomNetwork has any bits at all in its heads if wild, so that sums overflow and saturate.
func randomNetwork(t *testing.T, rule game.Rule, random *rand.Rand, wild bool) *Network {
	t.Helper()
	content := New(rule).Encode()
	rows, heads := content[len(magic)+1:][:DistinctWindows*RowLength], content[len(magic)+1+DistinctWindows*RowLength:]
	for i := range rows {
		rows[i] = byte(random.IntN(2*MaxRowEntry+1) - MaxRowEntry)
	}
	for i := range heads {
		if wild || i%2 == 0 {
			heads[i] = byte(random.Uint32())
		}
	}
	n, err := Decode(content)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

type answer struct {
	value  int
	policy [256]int16
}

func ask(e *Evaluator, p *position.Position) (a answer) {
	a.value = e.Evaluate(p)
	e.CorrectPolicy(p, p.Empty(), &a.policy)
	return a
}

func evaluatorOf(n *Network, k *kernels) *Evaluator {
	e := NewEvaluator()
	e.kernels = k
	e.Use(n)
	return e
}

func randomPoint(random *rand.Rand, points position.Set) game.Point {
	for {
		if point := game.Point(random.IntN(game.Points)); points.Has(point) {
			return point
		}
	}
}

// wander plays and takes back random stones, up to a nearly full board, and calls visit after every few.
func wander(random *rand.Rand, p *position.Position, visit func()) {
	for stones := 0; stones < game.Points-5; {
		if stones > 0 && random.IntN(3) == 0 {
			p.Undo()
			stones--
		} else {
			p.Play(randomPoint(random, p.Empty()))
			stones++
		}
		if random.IntN(4) == 0 {
			visit()
		}
	}
}

func TestUpdatesOnTheFastestKernelsEqualAFreshStartOnThePortableOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	kept, keptPortable, p := NewEvaluator(), NewEvaluator(), new(position.Position)
	keptPortable.kernels = &portable
	for _, rule := range game.Rules() {
		for _, n := range []*Network{Embedded(rule), randomNetwork(t, rule, random, false), randomNetwork(t, rule, random, true)} {
			kept.Use(n)
			keptPortable.Use(n)
			p.Load(rule, nil, game.Black)
			wander(random, p, func() {
				want := ask(evaluatorOf(n, &portable), p)
				if want.policy == (answer{}).policy {
					t.Fatal("the policy is blank")
				}
				// The second time, the value comes from the cache.
				for _, e := range []*Evaluator{kept, kept, keptPortable} {
					if got := ask(e, p); got != want {
						t.Fatalf("%s with %d empty points: %v, want %v", rule, new(p.Empty()).Len(), got, want)
					}
				}
			})
		}
	}
}

func TestANetworkOfZerosChangesNothing(t *testing.T) {
	e, p := evaluatorOf(New(game.Renju), fastest), new(position.Position)
	p.Load(game.Renju, nil, game.Black)
	wander(rand.New(rand.NewPCG(1, 2)), p, func() {
		if got := ask(e, p); got != (answer{value: p.Evaluate()}) {
			t.Fatalf("%v, want only the score %d", got, p.Evaluate())
		}
	})
}

func TestOnlyTheHeadOfAPositionsSituationAnswers(t *testing.T) {
	random, p := rand.New(rand.NewPCG(1, 6)), new(position.Position)
	n := randomNetwork(t, game.Renju, random, false)
	whole := evaluatorOf(n, fastest)
	p.Load(game.Renju, nil, game.Black)
	wander(random, p, func() {
		only, head := New(game.Renju), SituationOf(p).HeadIndex()
		only.Rows, only.Heads[head] = n.Rows, n.Heads[head]
		if got, want := ask(evaluatorOf(only, fastest), p), ask(whole, p); got != want {
			t.Fatalf("%+v: %v, want %v", SituationOf(p), got, want)
		}
	})
}

func TestMirrorImagesGetEqualAnswers(t *testing.T) {
	random, p := rand.New(rand.NewPCG(1, 3)), new(position.Position)
	e := evaluatorOf(randomNetwork(t, game.Renju, random, false), fastest)
	// These two give all eight symmetries.
	for _, mirror := range []func(column, row int) (game.Point, bool){
		func(column, row int) (game.Point, bool) { return game.PointAt(row, column) },
		func(column, row int) (game.Point, bool) { return game.PointAt(game.Size-1-column, row) },
	} {
		var moves, mirrored game.Moves
		image := func(point game.Point) game.Point { point, _ = mirror(point.Column(), point.Row()); return point }
		for i, point := range random.Perm(game.Points)[:60] {
			colour := game.Black + game.Colour(i%2)
			moves = append(moves, game.Move{Colour: colour, Point: game.Point(point)})
			mirrored = append(mirrored, game.Move{Colour: colour, Point: image(game.Point(point))})
			p.Load(game.Renju, moves, colour.Other())
			first := ask(e, p)
			want := answer{value: first.value}
			for point := range game.Point(game.Points) {
				want.policy[image(point)] = first.policy[point]
			}
			p.Load(game.Renju, mirrored, colour.Other())
			if got := ask(e, p); got != want {
				t.Fatalf("after %s: %v, want %v", moves, got, want)
			}
		}
	}
}

func TestWindowsHoldTheStonesAroundAPoint(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 4))
	var board [game.Points]Digit
	var grid Grid
	grid.Clear()
	for point := range game.Point(game.Points) {
		board[point] = Digit(random.IntN(3))
		grid.Add(point, board[point])
	}
	for point := range game.Point(game.Points) {
		for direction := range 4 {
			window := Half(grid.Window(point, direction))
			for way, half := range map[int]Half{-1: window / Halves, 1: window % Halves} {
				digits := half.Digits()
				for i := range Reach {
					q, onBoard := position.Shift(point, direction, way*(i+1))
					if onBoard != (i < len(digits)) || onBoard && (digits[i] != board[q] || LineOf(q, direction) != LineOf(point, direction)) {
						t.Fatalf("%s, direction %d, way %d: %v", point, direction, way, digits)
					}
				}
			}
		}
	}
}

func TestTheFilesReadBackAndAreSmall(t *testing.T) {
	total := 0
	for _, rule := range game.Rules() {
		content, err := files.ReadFile("weights/" + string(rule) + ".bin")
		if err != nil || !bytes.Equal(Embedded(rule).Encode(), content) {
			t.Errorf("%s's file is not written back as it is: %v", rule, err)
		}
		total += len(content)
	}
	if total > 8<<20 {
		t.Errorf("the files have %d bytes", total)
	}
}

func TestAFilesFaultsAreNamed(t *testing.T) {
	whole := Embedded(game.Renju).Encode()
	changed := func(at int, to byte) []byte {
		content := bytes.Clone(whole)
		content[at] = to
		return content
	}
	for _, c := range []struct {
		content []byte
		want    string
	}{
		{nil, "no network"},
		{whole[:len(magic)], "cut short"},
		{changed(len(magicOfAnyLayout), '2'), "layout of another version"},
		{whole[:100], "cut short"},
		{whole[:len(Embedded(game.Classic).Encode())], "cut short"},
		{whole[:len(whole)-1], "cut short"},
		{slices.Concat(whole, []byte{0}), "longer than a network for renju"},
		{changed(len(magic), 99), "number 99"},
		{changed(len(magic)+1, MaxRowEntry+1), "beyond ±63"},
		{Embedded(game.Classic).Encode(), "for classic, and not for renju"},
	} {
		if _, err := DecodeFor(game.Renju, c.content); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v, want %q", err, c.want)
		}
	}
}

// BenchmarkKernels runs each version on the siblings of a middle game, as a search does: two stones change each time.
func BenchmarkKernels(b *testing.B) {
	random, p := rand.New(rand.NewPCG(1, 5)), new(position.Position)
	p.Load(game.Classic, game.Moves{{Colour: game.White, Point: game.Centre}}, game.Black)
	for range 20 {
		p.Play(randomPoint(random, p.Near().And(p.InLine(game.Centre))))
	}
	var moves []game.Point
	for point := range p.Near().All() {
		moves = append(moves, point)
	}
	for _, work := range []string{"value", "policy"} {
		for i, k := range []*kernels{&portable, fastest} {
			b.Run(work+"/"+[]string{"portable", "fastest"}[i], func(b *testing.B) {
				e, scores := evaluatorOf(Embedded(game.Classic), k), new([256]int16)
				for i := 0; b.Loop(); i++ {
					if work == "policy" {
						e.CorrectPolicy(p, p.Near(), scores)
						continue
					}
					p.Play(moves[i%len(moves)])
					e.cache[p.Hash()%cacheSize] = 0
					e.Evaluate(p)
					p.Undo()
				}
			})
		}
	}
}
