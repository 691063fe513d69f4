package explorer

import (
	"cmp"
	"encoding/binary"
	"errors"
	"slices"

	"xobot/bot/internal/list"
	"xobot/bot/internal/table"
	"xobot/game"
)

const mostExamples = 3

// merge adds other findings of the same position, whose counts may be negative.
func (f *Findings) merge(other Findings) {
	if f.Games() == 0 {
		*f = other
		return
	}
	f.add(other.Results)
	for _, move := range other.Moves {
		if i := slices.IndexFunc(f.Moves, func(m Move) bool { return m.Point == move.Point }); i >= 0 {
			f.Moves[i].add(move.Results)
		} else {
			f.Moves = append(f.Moves, move)
		}
	}
	f.Moves = slices.DeleteFunc(f.Moves, func(m Move) bool { return m.Games() == 0 })
	slices.SortFunc(f.Moves, func(a, b Move) int { return cmp.Or(b.Games()-a.Games(), cmp.Compare(a.Point, b.Point)) })
	f.addExamples(other.Examples)
}

func (f *Findings) addExamples(ids []table.ID) {
	f.Examples = append(f.Examples, ids...)
	slices.SortFunc(f.Examples, func(a, b table.ID) int { return cmp.Compare(b, a) })
	f.Examples = list.UpTo(slices.Compact(f.Examples), mostExamples)
}

func (r *Results) add(other Results) {
	for winner, games := range other {
		r[winner] += games
	}
}

// tally is Findings as they are stored. That is unsigned varints: the Results, the number of examples, the examples, and then
// each move's point and Results.
type tally Findings

func (t tally) encode() (encoded []byte) {
	put := func(numbers ...int) {
		for _, number := range numbers {
			encoded = binary.AppendUvarint(encoded, uint64(number))
		}
	}
	put(t.Results[:]...)
	put(len(t.Examples))
	for _, id := range t.Examples {
		put(int(id))
	}
	for _, move := range t.Moves {
		put(int(move.Point))
		put(move.Results[:]...)
	}
	return encoded
}

var errDamaged = errors.New("a position of the explorer is damaged")

// Scan implements sql.Scanner.
func (t *tally) Scan(value any) error {
	rest, whole := value.([]byte)
	next := func() int {
		number, length := binary.Uvarint(rest)
		if length <= 0 {
			whole = false
			return 0
		}
		rest = rest[length:]
		return int(number)
	}
	*t = tally{Results: Results{next(), next(), next()}}
	for examples := next(); whole && examples > 0; examples-- {
		t.Examples = append(t.Examples, table.ID(next()))
	}
	const leastMoveBytes = 1 + len(Results{})
	t.Moves = make([]Move, 0, len(rest)/leastMoveBytes)
	for whole && len(rest) > 0 {
		t.Moves = append(t.Moves, Move{game.Point(next()), Results{next(), next(), next()}})
	}
	if !whole {
		return errDamaged
	}
	return nil
}
