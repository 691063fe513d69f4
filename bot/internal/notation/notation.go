// Package notation writes a position as one word, for a command, a button or an address. That is its moves, as in "h8i9--j10".
// With set-up stones it is Black's, White's, the side to move and the moves, joined by underscores: "h8j8_i9_w_k8".
// Links keep these words for good, so the form never changes.
package notation

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"xobot/game"
	"xobot/game/record"
)

// ErrUnreadable is the error for a word that is not in the notation.
var ErrUnreadable = errors.New("not a position")

const (
	separator = "_"
	pass      = "--"
)

var (
	sides        = map[string]game.Colour{"b": game.Black, "w": game.White}
	movePattern  = regexp.MustCompile(`[a-z]\d+|--`)
	movesPattern = regexp.MustCompile(`^(?:[a-z]\d+|--)*$`)
)

// Of gives the word for a game as it stands, which is "" for an empty board. An opening's swaps and offers are left out.
func Of(g *game.Game) string { return OfSetup(g.Settings().Setup) + g.Moves().String() }

// OfSetup gives the word for a start, to which moves can be added. For nil that is "".
func OfSetup(setup *game.Setup) string {
	if setup == nil {
		return ""
	}
	var stones [game.White + 1]string
	for point := range game.Point(game.Points) {
		if colour := setup.Stones[point]; colour != game.Empty {
			stones[colour] += point.String()
		}
	}
	return strings.Join([]string{stones[game.Black], stones[game.White], setup.Next.String()[:1], ""}, separator)
}

// Read gives the record that a word stands for, in any letter case. Only its Replay says whether the moves are legal.
func Read(word string) (record.Record, error) {
	r := record.Record{Settings: game.Settings{Opening: game.NoOpening, PlayOut: true}}
	parts, next := strings.Split(strings.ToLower(word), separator), game.Black
	if len(parts) > 1 {
		setup, ok := readSetup(parts[:len(parts)-1])
		if !ok {
			return r, ErrUnreadable
		}
		r.Settings.Setup, next = setup, setup.Next
	}
	moves, ok := readMoves(parts[len(parts)-1])
	if !ok {
		return r, ErrUnreadable
	}
	for _, move := range moves {
		play := game.Action{Kind: game.Place, Point: move.Point}
		if move.Pass {
			play.Kind = game.Pass
		}
		if next == game.White {
			play.Seat = game.Second
		}
		r.Plays, next = append(r.Plays, play), next.Other()
	}
	return r, nil
}

// Replay gives the game that a word stands for under a rule. The error is ErrUnreadable, and the game then nil, or else
// record.Record.Replay's, with the game as far as it is legal.
func Replay(rule game.Rule, word string) (*game.Game, error) {
	r, err := Read(word)
	if err != nil {
		return nil, err
	}
	return r.Replay(rule)
}

func readSetup(parts []string) (*game.Setup, bool) {
	if len(parts) != 3 || sides[parts[2]] == game.Empty {
		return nil, false
	}
	setup := &game.Setup{Next: sides[parts[2]]}
	for i, colour := range []game.Colour{game.Black, game.White} {
		stones, ok := readMoves(parts[i])
		if !ok || slices.ContainsFunc(stones, func(m game.Move) bool { return m.Pass || setup.Stones[m.Point] != game.Empty }) {
			return nil, false
		}
		for _, stone := range stones {
			setup.Stones[stone.Point] = colour
		}
	}
	return setup, true
}

// readMoves leaves their colours unset.
func readMoves(written string) (moves game.Moves, ok bool) {
	if !movesPattern.MatchString(written) {
		return nil, false
	}
	for _, name := range movePattern.FindAllString(written, -1) {
		point, isPoint := game.ParsePoint(name)
		if !isPoint && name != pass {
			return nil, false
		}
		moves = append(moves, game.Move{Point: point, Pass: !isPoint})
	}
	return moves, true
}
