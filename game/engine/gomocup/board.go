package gomocup

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"xobot/game"
)

// stone is one that the manager has told the engine of, or that the engine has played.
type stone struct {
	point game.Point
	owner owner
}

// board is the engine's view of a game: whose each stone is, with no word of colours.
type board []stone

func (b board) index(p game.Point) int {
	return slices.IndexFunc(b, func(s stone) bool { return s.point == p })
}

func (b *board) add(text string, whose owner) error {
	point, err := parsePoint(text)
	if err != nil {
		return err
	}
	if b.index(point) >= 0 {
		return fmt.Errorf("%s is taken", formatPoint(point))
	}
	*b = append(*b, stone{point, whose})
	return nil
}

// addOwned reads "x,y,who".
func (b *board) addOwned(line string) error {
	comma := strings.LastIndexByte(line, ',')
	who, _ := strconv.Atoi(strings.TrimSpace(line[comma+1:]))
	if strings.Count(line, ",") != 2 || owner(who) != own && owner(who) != opponents {
		return fmt.Errorf("%.40q is not x,y,1 or x,y,2", line)
	}
	return b.add(line[:comma], owner(who))
}

func (b *board) remove(text string) (stone, error) {
	point, err := parsePoint(text)
	if err != nil {
		return stone{}, err
	}
	i := b.index(point)
	if i < 0 {
		return stone{}, fmt.Errorf("%s is empty", formatPoint(point))
	}
	removed := (*b)[i]
	*b = slices.Delete(*b, i, i+1)
	return removed, nil
}

// swapped gives the opponent's view.
func (b board) swapped() board {
	b = slices.Clone(b)
	for i := range b {
		b[i].owner = own + opponents - b[i].owner
	}
	return b
}

// colour is the engine's, given that it is to move. The numbers of stones tell it, unless they could not
// come from play in turn; then the first stone is taken to be black.
func (b board) colour() game.Colour {
	lead := 0
	for _, s := range b {
		if s.owner == own {
			lead++
		} else {
			lead--
		}
	}
	if lead == 0 || lead != -1 && b[0].owner == own {
		return game.Black
	}
	return game.White
}

// setup gives the position with the engine to move. The order of the stones is not relied on.
func (b board) setup() *game.Setup {
	setup := &game.Setup{Next: b.colour()}
	for _, s := range b {
		setup.Stones[s.point] = setup.Next
		if s.owner == opponents {
			setup.Stones[s.point] = setup.Next.Other()
		}
	}
	return setup
}

// game plays each colour's stones in turn, in the order given. If no game goes that way, it sets them up.
func (b board) game(settings game.Settings) (*game.Game, error) {
	setup := b.setup()
	plays, placed := make([]game.Action, 2*len(b)+1), [2]int{}
	for _, s := range b {
		seat := game.First
		if setup.Stones[s.point] == game.White {
			seat = game.Second
		}
		plays[2*placed[seat]+int(seat)] = game.Action{Kind: game.Place, Seat: seat, Point: s.point}
		placed[seat]++
	}
	if g, err := game.Replay(settings, plays[:len(b)]); err == nil && !g.Over() && g.Turn().Stone == setup.Next {
		return g, nil
	}
	settings.Setup = setup
	return game.New(settings)
}

// fallbackMove is the move where the bot would resign or pass, which the protocol cannot say. It is an empty
// point, and no foul if that can be helped.
func fallbackMove(rule game.Rule, setup *game.Setup) (game.Point, error) {
	empty := slices.Index(setup.Stones[:], game.Empty)
	if empty < 0 {
		return 0, errors.New("the board is full")
	}
	if rule.HasFouls(setup.Next) {
		for point := range game.Point(game.Points) {
			if setup.Stones[point] == game.Empty && setup.Stones.Foul(point) == game.NoFoul {
				return point, nil
			}
		}
	}
	return game.Point(empty), nil
}
