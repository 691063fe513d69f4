package network

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"xobot/game"
	"xobot/game/engine/internal/position"
)

// randomNetwork has any bits at all in its heads if wild, so that sums overflow and saturate.
func randomNetwork(t *testing.T, random *rand.Rand, wild bool) *Network {
	t.Helper()
	content := New().Encode()
	rows := content[len(magic):][:DistinctWindows*RowLength]
	for i := range rows {
		rows[i] = byte(random.IntN(2*MaxRowEntry+1) - MaxRowEntry)
	}
	heads := content[len(magic)+len(rows):]
	for i := range heads {
		if at := i % (len(heads) / len(game.Rules())); at > 0 && (wild || at%2 == 1) {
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

func evaluatorOf(n *Network, rule game.Rule, k *kernels) *Evaluator {
	e := NewEvaluator()
	e.kernels = k
	e.Use(n, rule)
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
	for _, n := range []*Network{Embedded(), randomNetwork(t, random, false), randomNetwork(t, random, true)} {
		for _, rule := range game.Rules() {
			kept.Use(n, rule)
			keptPortable.Use(n, rule)
			p.Load(rule, nil, game.Black)
			wander(random, p, func() {
				want := ask(evaluatorOf(n, rule, &portable), p)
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
	e, p := evaluatorOf(New(), game.Renju, fastest), new(position.Position)
	p.Load(game.Renju, nil, game.Black)
	wander(rand.New(rand.NewPCG(1, 2)), p, func() {
		if got := ask(e, p); got != (answer{value: p.Evaluate()}) {
			t.Fatalf("%v, want only the score %d", got, p.Evaluate())
		}
	})
}

func TestMirrorImagesGetEqualAnswers(t *testing.T) {
	random, p := rand.New(rand.NewPCG(1, 3)), new(position.Position)
	e := evaluatorOf(randomNetwork(t, random, false), game.Renju, fastest)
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

func TestTheFileReadsBackAndFaultsAreNamed(t *testing.T) {
	if !bytes.Equal(Embedded().Encode(), embedded) || len(embedded) > 8<<20 {
		t.Errorf("the embedded file, of %d bytes, is too large or not written back as it is", len(embedded))
	}
	changed := func(at int, to byte) []byte {
		content := bytes.Clone(embedded)
		content[at] = to
		return content
	}
	firstRule := len(magic) + DistinctWindows*RowLength
	for _, c := range []struct {
		content []byte
		want    string
	}{
		{nil, "no network"},
		{embedded[:100], "cut short"},
		{embedded[:firstRule], "cut short"},
		{embedded[:len(embedded)-1], "cut short"},
		{changed(len(magic), MaxRowEntry+1), "beyond ±63"},
		{changed(firstRule, 99), "number 99"},
	} {
		if _, err := Decode(c.content); err == nil || !strings.Contains(err.Error(), c.want) {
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
				e, scores := evaluatorOf(Embedded(), game.Classic, k), new([256]int16)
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
