package network

import (
	"bytes"
	"embed"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync"

	"xobot/game"
)

// magic begins a network's file, and changes with its layout. The win rule's number follows in a byte, then the rows of the
// Distinct windows, and then the Heads. Numbers are little-endian.
const (
	magicOfAnyLayout = "xobot network "
	magic            = magicOfAnyLayout + "3\n"
)

//go:embed weights/*.bin
var files embed.FS

// Embedded gives the network that Xobot plays a win rule with, reading it on first use.
func Embedded(rule game.Rule) *Network { return embedded[rule]() }

var embedded = func() map[game.Rule]func() *Network {
	networks := map[game.Rule]func() *Network{}
	for _, rule := range game.Rules() {
		networks[rule] = sync.OnceValue(func() (n *Network) {
			content, err := files.ReadFile("weights/" + string(rule) + ".bin")
			if err == nil {
				n, err = DecodeFor(rule, content)
			}
			if err != nil {
				panic(fmt.Sprintf("the embedded network for %s is broken: %v", rule, err))
			}
			return n
		})
	}
	return networks
}()

// DistinctWindows is the number that Distinct yields.
const DistinctWindows = int(Halves * (Halves + 1) / 2)

// Distinct yields the halves of one window out of each two that are mirror images.
func Distinct() iter.Seq2[Half, Half] {
	return func(yield func(Half, Half) bool) {
		for before := range Halves {
			for after := range before + 1 {
				if !yield(before, after) {
					return
				}
			}
		}
	}
}

// Entries gives a row as one array.
func (r *Row) Entries() (entries [RowLength]int8) {
	copy(entries[:], r.Point[:])
	copy(entries[PointChannels:], r.AllLines[:])
	copy(entries[PointChannels+LineChannels:], r.OwnLine[:])
	return entries
}

// RowLength is the number of entries in a Row.
const RowLength = PointChannels + 2*LineChannels

// SetRow sets the row of a window and of its mirror image, from what Entries gives.
func (n *Network) SetRow(before, after Half, entries *[RowLength]int8) {
	row := Row{
		[PointChannels]int8(entries[:]), [LineChannels]int8(entries[PointChannels:]),
		[LineChannels]int8(entries[PointChannels+LineChannels:]),
	}
	n.Rows[WindowOf(before, after)], n.Rows[WindowOf(after, before)] = row, row
}

// Encode gives what Decode reads.
func (n *Network) Encode() []byte {
	// Writing numbers of fixed sizes to a buffer cannot fail.
	file := bytes.NewBufferString(magic)
	file.WriteByte(byte(n.Rule.Number()))
	for before, after := range Distinct() {
		entries := n.Rows[WindowOf(before, after)].Entries()
		_ = binary.Write(file, binary.LittleEndian, entries[:])
	}
	_ = binary.Write(file, binary.LittleEndian, n.Heads)
	return file.Bytes()
}

// Decode reads a network's file.
func Decode(content []byte) (*Network, error) {
	content, ok := bytes.CutPrefix(content, []byte(magic))
	switch {
	case !ok && bytes.HasPrefix(content, []byte(magicOfAnyLayout)):
		return nil, errors.New("it has the layout of another version of Xobot; use a network from this version's weights folder")
	case !ok:
		return nil, errors.New("it is no network")
	case len(content) == 0:
		return nil, errCutShort
	}
	rule, err := RuleNumbered(content[0])
	if err != nil {
		return nil, err
	}
	n, file, entries := New(rule), bytes.NewReader(content[1:]), make([]int8, DistinctWindows*RowLength)
	switch {
	case binary.Read(file, binary.LittleEndian, entries) != nil || binary.Read(file, binary.LittleEndian, n.Heads) != nil:
		return nil, errCutShort
	case file.Len() > 0:
		return nil, fmt.Errorf("it is longer than a network for %s", rule)
	case slices.Min(entries) < -MaxRowEntry || slices.Max(entries) > MaxRowEntry:
		return nil, fmt.Errorf("a row has an entry beyond ±%d", MaxRowEntry)
	}
	for before, after := range Distinct() {
		n.SetRow(before, after, (*[RowLength]int8)(entries))
		entries = entries[RowLength:]
	}
	return n, nil
}

// DecodeFor is Decode, but refuses a network for another win rule.
func DecodeFor(rule game.Rule, content []byte) (*Network, error) {
	n, err := Decode(content)
	if err == nil && n.Rule != rule {
		return nil, fmt.Errorf("it is for %s, and not for %s", n.Rule, rule)
	}
	return n, err
}

// RuleNumbered gives the win rule that a file of a network, or of its games, names by its game.Rule.Number.
func RuleNumbered(number byte) (game.Rule, error) {
	for _, rule := range game.Rules() {
		if rule.Number() == int(number) {
			return rule, nil
		}
	}
	return "", fmt.Errorf("no win rule has the number %d", number)
}

var errCutShort = errors.New("it is cut short")
