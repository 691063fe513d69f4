package record

import (
	"strconv"
	"strings"

	"xobot/game"
	"xobot/game/record/internal/fault"
)

func cellsOf(text string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" \t\"", r) {
			return -1
		}
		return r
	}, text)
}

// isDigits reports whether a line is at least about a row of a board.
func isDigits(text string) bool {
	const minDigits = 10
	return !isLetter(text[0]) && span(cellsOf(text), isDigit) >= minDigits
}

// readDigits reads igGameCenter's board, in one line or wrapped.
func (rd *reader) readDigits() {
	r, first, cells := blank(), rd.line, cellsOf(rd.line.text)
	// A line of nearly a whole board is a board with a fault, and the next line is another.
	const longestWrapped = 200
	for len(cellsOf(first.text)) <= longestWrapped && len(cells) < game.Points && first.before == 0 && rd.advanceWithin() {
		more := cellsOf(rd.line.text)
		rd.held = span(more, isDigit) == 0 || len(more) > longestWrapped
		if rd.held {
			break
		}
		cells += more
	}
	err := r.setCells(cells)
	rd.emit(r, first.number, fault.At(first.number, err))
}

func (r *Record) setCells(cells string) error {
	var stones game.Board
	for i, cell := range cells {
		if cell < '0' || cell > '2' {
			return fault.Error{Kind: fault.WrongDigit, Value: strconv.Itoa(i + 1), Text: string(cell)}
		}
		if p, ok := fromTop(i%game.Size, i/game.Size); ok {
			stones[p] = game.Colour(cell - '0')
		}
	}
	if len(cells) != game.Points {
		return fault.DigitCount.Counting(len(cells))
	}
	r.setUp(stones, game.Empty)
	return nil
}

// setUp starts the record from a position. Unless next is given, White moves if Black has more stones.
func (r *Record) setUp(stones game.Board, next game.Colour) {
	if next == game.Empty {
		var count [game.White + 1]int
		for _, colour := range stones {
			count[colour]++
		}
		next = game.Black
		if count[game.Black] > count[game.White] {
			next = game.White
		}
	}
	if setup := (game.Setup{Stones: stones, Next: next}); setup != (game.Setup{Next: game.Black}) {
		r.Settings.Setup = &setup
	}
}

func (r *Record) digits() (string, error) {
	var stones game.Board
	if r.Settings.Setup != nil {
		stones = r.Settings.Setup.Stones
	}
	for i, move := range r.moves() {
		if move.Pass {
			continue
		}
		if stones[move.Point] != game.Empty {
			return "", fault.Taken.Of(move.String()).AtMove(i + 1)
		}
		stones[move.Point] = move.Colour
	}
	cells := make([]byte, game.Points)
	for i := range cells {
		p, _ := fromTop(i%game.Size, i/game.Size)
		cells[i] = '0' + byte(stones[p])
	}
	return string(cells) + "\n", nil
}
