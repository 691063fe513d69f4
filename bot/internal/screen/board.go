package screen

import (
	"xobot/bot/internal/list"
	"xobot/game"
	"xobot/render"
)

// Point is a point's name, such as "h8".
type Point string

// Stone is "b" or "w" for the colour, and then a Point. A pass has no Point.
type Stone string

// Board is a render.Board for a page to draw.
type Board struct {
	// Setup has the stones that are not among the Moves.
	Setup    []Stone `json:"setup,omitempty"`
	Moves    []Stone `json:"moves,omitempty"`
	Numbered bool    `json:"numbered,omitempty"`
	// Zone, if set, has the points that an opening allows.
	Zone      []Point   `json:"zone,omitempty"`
	Offers    []Point   `json:"offers,omitempty"`
	Forbidden []Point   `json:"forbidden,omitempty"`
	Winning   []Point   `json:"winning,omitempty"`
	FoulLines [][]Point `json:"foulLines,omitempty"`
	// Marks has a short label for some points.
	Marks map[Point]string `json:"marks,omitempty"`
}

// BoardOf gives the board that a picture would show.
func BoardOf(picture render.Board) *Board {
	b := &Board{
		Numbered: picture.Numbered, Offers: Points(picture.Offers), Forbidden: Points(picture.Forbidden),
		Winning: Points(picture.Winning), FoulLines: list.Map(picture.FoulLines, Points), Marks: map[Point]string{},
	}
	b.Moves = make([]Stone, 0, len(picture.Moves))
	for _, move := range picture.Moves {
		if move.Pass {
			b.Moves = append(b.Moves, stone(move.Colour, ""))
		} else {
			b.Moves, picture.Stones[move.Point] = append(b.Moves, stone(move.Colour, point(move.Point))), game.Empty
		}
	}
	for p := range game.Point(game.Points) {
		if picture.Stones[p] != game.Empty {
			b.Setup = append(b.Setup, stone(picture.Stones[p], point(p)))
		}
		if picture.Zone.Side != 0 && picture.Zone.Contains(p) {
			b.Zone = append(b.Zone, point(p))
		}
	}
	for _, mark := range picture.Marks {
		b.Marks[point(mark.Point)] = mark.Label
	}
	return b
}

func point(p game.Point) Point { return Point(p.String()) }

func stone(colour game.Colour, at Point) Stone { return Stone(colour.String()[:1]) + Stone(at) }
