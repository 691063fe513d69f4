package render_test

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"slices"
	"sync"
	"testing"

	"golang.org/x/image/draw"

	"xobot/game"
	"xobot/game/sharedtest"
	"xobot/render"
)

const side, margin, pitch = 800, 64, 48

func middle(p game.Point) image.Point {
	return image.Pt(margin+p.Column()*pitch, side-margin-p.Row()*pitch)
}

func around(at image.Point, reach int) image.Rectangle {
	return image.Rectangle{Min: at, Max: at}.Inset(-reach)
}

func decode(t *testing.T, file []byte) *image.Paletted {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return picture.(*image.Paletted)
}

func brightness(picture image.Image, at image.Point) int {
	return int(color.GrayModel.Convert(picture.At(at.X, at.Y)).(color.Gray).Y)
}

// differing counts the pixels of an area whose brightness differs by more than a margin.
func differing(a, b image.Image, area image.Rectangle, by int) int {
	count := 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if gap := brightness(a, image.Pt(x, y)) - brightness(b, image.Pt(x, y)); max(gap, -gap) > by {
				count++
			}
		}
	}
	return count
}

// stoneSeen looks beside a point's lines and marks.
func stoneSeen(picture image.Image, p game.Point) game.Colour {
	switch seen := brightness(picture, middle(p).Add(image.Pt(-6, 14))); {
	case seen < 70:
		return game.Black
	case seen > 215:
		return game.White
	default:
		return game.Empty
	}
}

func TestEachStoneIsAtItsPlace(t *testing.T) {
	for seed, stones := range []int{0, 1, 60, game.Points} {
		board := scattered(uint64(seed), stones)
		picture := decode(t, board.PNG())
		for p := range game.Point(game.Points) {
			if seen := stoneSeen(picture, p); seen != board.Stones[p] {
				t.Errorf("%d stones: %v shows %q, want %q", stones, p, seen, board.Stones[p])
			}
		}
	}
}

func TestA1IsAtTheBottomLeft(t *testing.T) {
	picture := decode(t, render.Board{Stones: played(points(t, "a1 o1")).Stones}.PNG())
	if left, right := brightness(picture, image.Pt(70, 740)), brightness(picture, image.Pt(730, 740)); left > 70 || right < 215 {
		t.Errorf("the bottom corners have brightness %d and %d, want black and white", left, right)
	}
}

func TestPictureIsOpaqueAndSmall(t *testing.T) {
	for i := range 8 {
		board := scattered(uint64(i), 60)
		board.Numbered, board.Look = i&1 != 0, render.Look{Dark: i&2 != 0, Paper: i&4 != 0, Highlight: i%3 == 0}
		file := board.PNG()
		if picture := decode(t, file); len(file) >= 100_000 || !picture.Opaque() || picture.Rect != image.Rect(0, 0, side, side) {
			t.Errorf("%d bytes, opaque %v, bounds %v", len(file), picture.Opaque(), picture.Rect)
		}
	}
}

func TestCoordinatesAreOnAllSides(t *testing.T) {
	picture := decode(t, render.Board{}.PNG())
	wood := image.NewUniform(picture.At(40, 40))
	for i := range game.Size {
		along := margin + i*pitch
		for _, at := range []image.Point{{along, 22}, {along, side - 22}, {22, along}, {side - 22, along}} {
			if ink := differing(picture, wood, around(at, 16), 90); ink < 50 {
				t.Errorf("%d pixels of ink at %v", ink, at)
			}
		}
	}
}

// A hard edge would have nothing but wood and stone, and a shadow never gets this dark.
func TestEdgesAreSmooth(t *testing.T) {
	picture := decode(t, render.Board{Stones: played(points(t, "h8")).Stones}.PNG())
	blends := map[int]bool{}
	for y := -24; y < -2; y++ {
		for x := -24; x < -2; x++ {
			if seen := brightness(picture, middle(game.Centre).Add(image.Pt(x, y))); x*x+y*y > 21*21 && seen > 70 && seen < 165 {
				blends[seen] = true
			}
		}
	}
	if len(blends) < 5 {
		t.Errorf("the lit edge of a black stone has %d shades between wood and stone", len(blends))
	}
}

const phoneWidth = 360

// onPhone is the part of a picture around h8 after a hard JPEG compression and shrinking.
func onPhone(t *testing.T, board render.Board) image.Image {
	t.Helper()
	const reach = 40
	var file bytes.Buffer
	part := decode(t, board.PNG()).SubImage(around(middle(game.Centre), reach))
	if err := jpeg.Encode(&file, part, &jpeg.Options{Quality: 60}); err != nil {
		t.Fatal(err)
	}
	compressed, err := jpeg.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	small := image.NewGray(around(image.Point{}, reach*phoneWidth/side))
	draw.BiLinear.Scale(small, small.Rect, compressed, compressed.Bounds(), draw.Src, nil)
	return small
}

func TestMarksDifferOnAPhoneWithoutColour(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	for name, look := range designs() {
		t.Run(name, func(t *testing.T) { testMarksDiffer(t, look) })
	}
}

func testMarksDiffer(t *testing.T, look render.Look) {
	h8, line := points(t, "h8"), points(t, "g8 h8 i8")
	for _, stone := range []game.Colour{game.Empty, game.Black, game.White} {
		var stones game.Board
		stones[game.Centre] = stone
		moves := game.Moves{{Colour: stone, Point: game.Centre}, {Pass: true}}
		boards := map[string]render.Board{
			"bare":   {},
			"zone":   {Zone: game.Zone{Side: 1}},
			"foul":   {FoulLines: [][]game.Point{line}},
			"mark A": {Marks: []render.Mark{{Point: game.Centre, Label: "A"}}},
			"mark b": {Marks: []render.Mark{{Point: game.Centre, Label: "b"}}},
		}
		if stone == game.Empty {
			boards["offer"] = render.Board{Offers: h8}
			boards["forbidden"] = render.Board{Forbidden: h8}
		} else {
			boards["last"] = render.Board{Moves: moves[:1]}
			boards["winning"] = render.Board{Winning: line}
			boards["numbered"] = render.Board{Moves: moves, Numbered: true}
			boards["numbered last"] = render.Board{Moves: moves[:1], Numbered: true}
			boards["numbered winning"] = render.Board{Moves: moves, Numbered: true, Winning: line}
			boards["numbered foul"] = render.Board{Moves: moves, Numbered: true, FoulLines: [][]game.Point{line}}
		}
		seen := map[string]image.Image{}
		for name, board := range boards {
			board.Stones, board.Look = stones, look
			picture := onPhone(t, board)
			for otherName, other := range seen {
				if count := differing(picture, other, picture.Bounds(), 40); count < 15 {
					t.Errorf("on %q, %s and %s differ in only %d pixels", stone, name, otherName, count)
				}
			}
			seen[name] = picture
		}
	}
}

func TestWinningLineRunsFromEndToEnd(t *testing.T) {
	bare := decode(t, render.Board{}.PNG())
	for _, names := range []string{"a1 b1 c1 d1 e1", "o15 o14 o13 o12 o11", "k11 l12 m13 n14 o15", "a15 b14 c13 d12 e11 f10"} {
		line := points(t, names)
		picture := decode(t, render.Board{Winning: line}.PNG())
		for p := range game.Point(game.Points) {
			if drawn := differing(picture, bare, around(middle(p), 6), 0) > 0; drawn != slices.Contains(line, p) {
				t.Errorf("%s: drawn at %v is %v", names, p, drawn)
			}
		}
		for i, p := range line[1:] {
			between := middle(p).Add(middle(line[i])).Div(2)
			if red, green, _, _ := picture.At(between.X, between.Y).RGBA(); green < 2*red {
				t.Errorf("%s: broken before %v", names, p)
			}
		}
	}
}

func TestZoneShadesWhatItAllows(t *testing.T) {
	for _, zone := range []game.Zone{{}, {Side: 1}, {Side: 5}, {Side: 7, Outside: true}, {Side: 99}} {
		picture := decode(t, render.Board{Zone: zone}.PNG())
		for p := range game.Point(game.Points) {
			red, green, _, _ := picture.At(middle(p).X+12, middle(p).Y+12).RGBA()
			if want := zone.Side != 0 && zone.Contains(p); green > red != want {
				t.Errorf("%+v: shaded at %v is not %v", zone, p, want)
			}
		}
	}
}

func TestNonsenseIsLeftOut(t *testing.T) {
	nonsense := render.Board{
		Moves: game.Moves{{Point: 3}, {Point: 255}}, Numbered: true, Zone: game.Zone{Side: -4},
		Offers: []game.Point{225}, Forbidden: []game.Point{240}, Winning: []game.Point{225, 255},
		FoulLines: [][]game.Point{nil, {250}},
		Marks:     []render.Mark{{Point: 230, Label: "a"}, {Point: 0, Label: "\x1b\n五\xff"}},
	}
	nonsense.Stones[7] = 9
	for name, look := range designs() {
		look.Highlight = true
		empty := render.Board{Look: look}
		nonsense.Look, nonsense.Look.Desk = look, "no hex"
		if !bytes.Equal(nonsense.PNG(), empty.PNG()) {
			t.Errorf("%s: the picture is not that of an empty board", name)
		}
	}
	if got := nonsense.Drawing(false); got != (render.Board{}).Drawing(false) {
		t.Errorf("the drawing is\n%s", got)
	}
}

func TestEveryMarkerFitsInEveryCorner(t *testing.T) {
	corners := points(t, "a1 o15 a15 o1")
	board := played(corners[:2])
	board.Offers, board.Forbidden, board.Winning = corners, corners, corners[:2]
	board.FoulLines = [][]game.Point{corners[2:]}
	for _, p := range corners {
		board.Marks = append(board.Marks, render.Mark{Point: p, Label: "WWW"})
	}
	for name, look := range designs() {
		board.Look = look
		picture, bare := decode(t, board.PNG()), decode(t, render.Board{Look: look}.PNG())
		for _, edge := range []image.Rectangle{image.Rect(0, 0, 34, side), image.Rect(side-34, 0, side, side)} {
			if count := differing(picture, bare, edge, 0); count > 0 {
				t.Errorf("%s: %d pixels of the coordinates in %v are painted over", name, count, edge)
			}
		}
	}
}

func TestConcurrentPicturesDoNotMix(t *testing.T) {
	boards := []render.Board{annotated(t), {}, scattered(1, 60), scattered(2, 200)}
	boards[1].Look, boards[2].Look = render.Look{Desk: "2c9a2c"}, render.Look{Paper: true, Highlight: true}
	files := make([][]byte, 3*len(boards))
	var group sync.WaitGroup
	for i := range files {
		group.Go(func() { files[i] = boards[i%len(boards)].PNG() })
	}
	group.Wait()
	for i, file := range files {
		if !bytes.Equal(file, boards[i%len(boards)].PNG()) {
			t.Errorf("picture %d differs from the same board drawn alone", i)
		}
	}
}
